#include "core/base/Inquiry.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>

namespace icr {
namespace {

/// The first of the choices that exclude one another.
Choice topicOf(Choice choice)
{
    switch (choice) {
    case Choice::Missing:
    case Choice::NotMissing:
    case Choice::CountsAs:
        return Choice::Missing;
    case Choice::LevelOrder:
    case Choice::Unordered:
    case Choice::Amounts:
        return Choice::LevelOrder;
    case Choice::BarePercent:
    case Choice::BareFraction:
        return Choice::BarePercent;
    case Choice::DayFirst:
    case Choice::MonthFirst:
        return Choice::DayFirst;
    case Choice::CountWeights:
    case Choice::SamplingWeights:
        return Choice::CountWeights;
    case Choice::AlphabeticalCodes:
    case Choice::OrderedCodes:
    case Choice::DeclaredCodes:
        return Choice::AlphabeticalCodes;
    case Choice::BestRound:
    case Choice::AllRounds:
        return Choice::BestRound;
    case Choice::MatrixWriter:
        break;
    }
    return choice;
}

bool isSameValue(std::string_view a, std::string_view b)
{
    const std::optional<double> number = parseNumber(trim(a));
    return number ? number == parseNumber(trim(b)) : foldName(a) == foldName(b);
}

/// Regardless of the column.
bool isSameTopic(const Answer& a, const Answer& b)
{
    const Choice topic = topicOf(a.choice);
    return topic == topicOf(b.choice) &&
           (topic != Choice::Missing ||
            (!a.values.empty() && !b.values.empty() && isSameValue(a.values[0], b.values[0])));
}

} // namespace

Answer Inquiry::ask(Diagnostic question)
{
    const Answer proposed = question.answers.front();
    question.severity = Severity::Question;
    for (Answer& answer : answersFor(proposed.column)) {
        if (isSameTopic(answer, proposed)) {
            answer.column = proposed.column;
            question.given = std::move(answer);
        }
    }
    Answer taken = question.given.value_or(proposed);
    tell(std::move(question));
    return taken;
}

void Inquiry::tell(Diagnostic diagnostic)
{
    if (std::ranges::count(m_diagnostics, diagnostic) == 0) {
        m_diagnostics.push_back(std::move(diagnostic));
    }
}

void Inquiry::append(const Inquiry& other)
{
    for (const Diagnostic& diagnostic : other.m_diagnostics) {
        tell(diagnostic);
    }
}

std::vector<Answer> Inquiry::answersFor(std::string_view column) const
{
    const std::string key = foldName(column);
    std::vector<Answer> answers;
    for (const bool general : {true, false}) {
        for (const Answer& answer : m_given) {
            if (general ? answer.column.empty()
                        : !answer.column.empty() && foldName(answer.column) == key) {
                std::erase_if(answers, [&](const Answer& old) { return isSameTopic(old, answer); });
                answers.push_back(answer);
            }
        }
    }
    return answers;
}

bool isSameQuestion(const Answer& a, const Answer& b)
{
    return isSameTopic(a, b) && foldName(a.column) == foldName(b.column);
}

void putAnswer(std::vector<Answer>& answers, Answer answer)
{
    std::erase_if(answers, [&](const Answer& old) { return isSameQuestion(old, answer); });
    answers.push_back(std::move(answer));
}

std::vector<Answer> proposalsOf(std::span<const Diagnostic> diagnostics)
{
    std::vector<Answer> proposals;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.isOpen()) {
            proposals.push_back(diagnostic.answers.front());
        }
    }
    return proposals;
}

} // namespace icr
