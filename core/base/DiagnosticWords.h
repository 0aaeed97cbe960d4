#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Result.h"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace icr {

/// What sentences call the variables. One without a wording keeps its own name.
class VariableNames {
public:
    VariableNames() = default;
    explicit VariableNames(std::map<std::string, std::string> wordings)
        : m_wordings(std::move(wordings))
    {
    }

    std::string plain(const std::string& variable) const;
    /// In double quotes.
    std::string operator()(const std::string& variable) const;
    /// Such as "a", "b" and "c".
    std::string list(std::vector<std::string> variables) const;

private:
    std::map<std::string, std::string> m_wordings;
};

/// In full sentences, or as a clause if it goes into an error or a list. A question ends with what
/// it asks.
std::string describe(const Diagnostic& diagnostic, const VariableNames& names = {});
std::string describe(const std::vector<Comparison>& all, const VariableNames& names = {});
std::string describe(const Error& error, const VariableNames& names);

std::string describeAll(std::span<const Diagnostic> diagnostics, std::string_view separator,
                        const VariableNames& names = {});

/// An error with this cause.
[[nodiscard]] tl::unexpected<Error> refuse(Diagnostic cause);
[[nodiscard]] tl::unexpected<Error> refuse(DiagnosticCode code,
                                           std::vector<std::string> variables = {},
                                           std::vector<std::string> texts = {});

/// A few words that fit on a button, for one of the question's answers.
std::string describe(const Answer& answer, const Diagnostic& question);

/// The notes and warnings, with those of one code and several columns said together.
std::vector<std::string> describeNotes(std::span<const Diagnostic> diagnostics);

/// An error that lists the open questions, if there are any.
[[nodiscard]] Result<void> checkAnswered(std::span<const Diagnostic> diagnostics);

} // namespace icr
