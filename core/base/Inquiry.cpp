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
    case Choice::Clustered:
    case Choice::IndependentRows:
        return Choice::Clustered;
    case Choice::Censored:
    case Choice::Uncensored:
        return Choice::Censored;
    case Choice::AlphabeticalCodes:
    case Choice::OrderedCodes:
    case Choice::DeclaredCodes:
    case Choice::FittedCodes:
        return Choice::AlphabeticalCodes;
    case Choice::BestRound:
    case Choice::AllRounds:
        return Choice::BestRound;
    case Choice::FedPercent:
    case Choice::FedFraction:
        return Choice::FedPercent;
    case Choice::FedGaps:
    case Choice::FedGapCodes:
    case Choice::FedZerosAsGaps:
        return Choice::FedGaps;
    case Choice::GapsUnknown:
    case Choice::GapsDoNotApply:
        return Choice::GapsUnknown;
    case Choice::YearsFrom:
    case Choice::Points:
    case Choice::Clock:
    case Choice::Sheet:
    case Choice::Unit:
    case Choice::FavourableClass:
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

void Inquiry::give(Answer answer)
{
    putAnswer(m_given, std::move(answer));
}

Answer Inquiry::ask(Diagnostic question)
{
    const Answer proposed = question.answers.front();
    question.severity = Severity::Question;
    question.given = answerTo(proposed);
    Answer taken = question.given.value_or(proposed);
    tell(std::move(question));
    return taken;
}

void Inquiry::decide(Answer answer)
{
    if (!answerTo(answer)) {
        putAnswer(m_decided, std::move(answer));
    }
}

std::optional<Answer> Inquiry::answerTo(const Answer& like) const
{
    for (Answer& answer : answersFor(like.column)) {
        if (isSameTopic(answer, like)) {
            answer.column = like.column;
            return std::move(answer);
        }
    }
    return std::nullopt;
}

std::vector<Answer> Inquiry::takenFor(const std::string& column) const
{
    std::vector<Answer> taken = answersFor(column);
    std::ranges::for_each(taken, [&](Answer& answer) { answer.column = column; });
    for (const std::vector<Answer>& others : {m_decided, proposalsOf(m_diagnostics)}) {
        std::ranges::copy_if(others, std::back_inserter(taken),
                             [&](const Answer& answer) { return answer.column == column; });
    }
    // The others say how the table or the project was made, and not how a cell is read.
    std::erase_if(taken, [](const Answer& answer) { return !isAboutColumn(answer.choice); });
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
    std::ranges::for_each(other.m_decided, [this](const Answer& answer) { decide(answer); });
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
