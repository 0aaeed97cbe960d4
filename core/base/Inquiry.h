#pragma once

#include "core/base/Diagnostic.h"

#include <span>
#include <string_view>

namespace icr {

/// Carries the user's answers into the reading of their files, and its notes and questions out.
/// Reading goes on past an open question as if the proposal were taken, so that all questions come
/// to light at once. The caller must not use the result while one is open.
class Inquiry {
public:
    Inquiry() = default;
    explicit Inquiry(std::vector<Answer> given) : m_given(std::move(given)) {}

    /// Adds one of the user's answers, in place of any other to its question.
    void give(Answer answer);
    /// Records the question. Returns the user's answer, or else the proposed one.
    Answer ask(Diagnostic question);
    /// Keeps what was clear without a question, unless the user has said otherwise.
    void decide(Answer answer);
    /// Records a note or a warning, unless it has been said.
    void tell(Diagnostic diagnostic);

    /// Takes over what another has recorded.
    void append(const Inquiry& other);

    /// The user's answers that hold for the column. One for all columns yields to one for this.
    std::vector<Answer> answersFor(std::string_view column) const;
    /// The user's answer to the question that this one answers.
    std::optional<Answer> answerTo(const Answer& like) const;
    /// What the column was read by: answers, decisions and proposals, each under the column's name.
    std::vector<Answer> takenFor(const std::string& column) const;
    const std::vector<Answer>& given() const { return m_given; }
    const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics; }

private:
    std::vector<Answer> m_given;
    std::vector<Answer> m_decided;
    std::vector<Diagnostic> m_diagnostics;
};

/// Whether both answer the same question, so that only one of them can hold.
bool isSameQuestion(const Answer& a, const Answer& b);

/// Adds the answer in place of any other to its question.
void putAnswer(std::vector<Answer>& answers, Answer answer);

/// The proposed answer of each open question.
std::vector<Answer> proposalsOf(std::span<const Diagnostic> diagnostics);

} // namespace icr
