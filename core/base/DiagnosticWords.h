#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Result.h"

#include <span>

namespace icr {

/// In full sentences. A question ends with what it asks.
std::string describe(const Diagnostic& diagnostic);

/// A few words that fit on a button, for one of the question's answers.
std::string describe(const Answer& answer, const Diagnostic& question);

/// The notes and warnings, with those of one code and several columns said together.
std::vector<std::string> describeNotes(std::span<const Diagnostic> diagnostics);

/// An error that lists the open questions, if there are any.
[[nodiscard]] Result<void> checkAnswered(std::span<const Diagnostic> diagnostics);

} // namespace icr
