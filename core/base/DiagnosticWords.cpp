#include "core/base/DiagnosticWords.h"

#include "core/base/DiagnosticPatterns.h"
#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <fmt/ranges.h>

namespace icr {
namespace {

std::string rowsInWords(double count)
{
    return fmt::format("{:.0f} {}", count, count == 1 ? "row" : "rows");
}

std::string farValuesInWords(const Diagnostic& far, const VariableNames& names)
{
    std::vector<std::string> parts(far.variables.size());
    for (std::size_t at = 0; at < parts.size(); ++at) {
        parts[at] =
            fmt::format("{} is {}, where the others have {} to {}", names(far.variables[at]),
                        far.texts[3 * at], far.texts[3 * at + 1], far.texts[3 * at + 2]);
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

/// Of the codes whose sentence holds for several columns at once.
void mergeInto(Diagnostic& all, const Diagnostic& one)
{
    for (const auto list : {&Diagnostic::variables, &Diagnostic::texts}) {
        std::ranges::copy_if(
            one.*list, std::back_inserter(all.*list),
            [&](const std::string& item) { return std::ranges::count(all.*list, item) == 0; });
    }
    if (!all.numbers.empty()) {
        all.numbers[0] += one.numbers[0];
    }
}

} // namespace

std::string VariableNames::plain(const std::string& variable) const
{
    const auto found = m_wordings.find(variable);
    return found == m_wordings.end() ? variable : found->second;
}

std::string VariableNames::operator()(const std::string& variable) const
{
    return quote(plain(variable));
}

std::string VariableNames::list(std::vector<std::string> variables) const
{
    for (std::string& variable : variables) {
        variable = plain(variable);
    }
    return quoteList(variables);
}

std::string describe(const Diagnostic& diagnostic, const VariableNames& names)
{
    const std::vector<std::string>& texts = diagnostic.texts;
    const std::vector<double>& numbers = diagnostic.numbers;
    const std::string all = names.list(diagnostic.variables);
    const bool several = diagnostic.variables.size() > 1;
    switch (diagnostic.code) {
    case DiagnosticCode::SheetChosen:
        return fmt::format("The table is that of the sheet {}{}.", quote(texts[0]),
                           texts.size() == 1 ? ""
                                             : "; hidden sheets are passed over: " +
                                                   quoteList({texts.begin() + 1, texts.end()}));
    case DiagnosticCode::LabelRows:
        return fmt::format("The header has {} of labels, which {} no people.",
                           rowsInWords(numbers[0]), numbers[0] == 1 ? "holds" : "hold");
    case DiagnosticCode::ReadAsGaps:
        return fmt::format("{} in {} {} read as a missing value ({:.0f} {}).", quoteList(texts),
                           all, texts.size() == 1 ? "is" : "are", numbers[0],
                           numbers[0] == 1 ? "cell" : "cells");
    case DiagnosticCode::DatesRead:
        return fmt::format("{} {} dates, which are read in years.", all,
                           several ? "hold" : "holds");
    case DiagnosticCode::Locked:
        return fmt::format("{} {} locked, since nobody can be asked to change {}.", all,
                           several ? "are" : "is", several ? "them" : "it");
    case DiagnosticCode::SeveralSheets:
        return fmt::format("The sheets {} all hold many rows. Which is the table?",
                           quoteList(texts));
    case DiagnosticCode::StrayWord:
        return fmt::format("In row {:.0f}{}, {} has {}, which is not a number. What does it "
                           "stand for? If it is a slip, correct the file.",
                           numbers[1],
                           numbers[0] > 1 ? fmt::format(" and {:.0f} more", numbers[0] - 1) : "",
                           all, quote(texts[0]));
    case DiagnosticCode::ScaleOrder:
        return fmt::format("The levels of {} look like a scale. Is this their order: {}?", all,
                           fmt::join(diagnostic.answers[0].values, ", "));
    case DiagnosticCode::RejectedGraph:
        return fmt::format(
            "With {} between {}, the chance would be {:.0f}%, not {:.0f}%.",
            numbers[2] == 1
                ? std::string("the missing arrow")
                : fmt::format("the {:.0f} missing arrows, the clearest of them", numbers[2]),
            all, 100 * numbers[0], 100 * numbers[1]);
    case DiagnosticCode::FarOutside:
        return "this person lies far outside the table, so it tells nothing of their chances: " +
               farValuesInWords(diagnostic, names);
    default:
        return fillPattern(diagnostic, names);
    }
}

std::string describe(const Error& error, const VariableNames& names)
{
    return error.cause ? describe(*error.cause, names) : error.message;
}

tl::unexpected<Error> refuse(DiagnosticCode code, std::vector<std::string> variables,
                             std::vector<std::string> texts)
{
    return refuse(warning(code, std::move(variables), std::move(texts)));
}

tl::unexpected<Error> refuse(Diagnostic cause)
{
    std::string message = describe(cause);
    return fail(Error{std::move(message), ErrorKind::BadInput,
                      std::make_shared<const Diagnostic>(std::move(cause))});
}

namespace {

std::string matrixWritersInWords(const Answer& answer, const Diagnostic& question)
{
    const auto at = static_cast<std::size_t>(std::ranges::find(question.answers, answer) -
                                             question.answers.begin());
    const std::string writers = fmt::format("{}", fmt::join(answer.values, ", "));
    return at + 2 < question.texts.size() ? fmt::format("{} ({})", question.texts[at + 2], writers)
                                          : writers;
}

} // namespace

std::string describe(const Answer& answer, const Diagnostic& question)
{
    const bool ofOutcome = question.code == DiagnosticCode::OtherOutcomeValue;
    const auto withAuc = [&](std::string_view words) {
        const auto at = static_cast<std::size_t>(
            std::ranges::find(question.answers, answer.choice, &Answer::choice) -
            question.answers.begin());
        return at < question.numbers.size()
                   ? fmt::format("{} (AUC {:.3f})", words, question.numbers[at])
                   : std::string(words);
    };
    switch (answer.choice) {
    case Choice::Missing:
        return ofOutcome ? "Unknown" : "A missing value";
    case Choice::NotMissing:
        return ofOutcome                                     ? "Unfavourable"
               : question.code == DiagnosticCode::GapOrLevel ? "A level"
                                                             : "A real value";
    case Choice::CountsAs:
        return "Counts as " + answer.values[1];
    case Choice::LevelOrder:
        return "In this order";
    case Choice::Unordered:
        return "Categories without an order";
    case Choice::Amounts:
        return "Amounts";
    case Choice::BarePercent:
        return "Percentages too";
    case Choice::BareFraction:
        return "Fractions of 1";
    case Choice::YearsFrom:
        return fmt::format("From {} on", answer.values[0]);
    case Choice::Points:
        return answer.values[0] == "thousands" ? "Thousands" : "Decimals";
    case Choice::Clock:
        return answer.values[0] == "night"     ? "Times that go on past midnight"
               : answer.values[0] == "minutes" ? "Minutes and seconds"
                                               : "Hours and minutes";
    case Choice::FedPercent:
        return withAuc("50");
    case Choice::FedFraction:
        return withAuc("0.5");
    case Choice::FedGaps:
        return withAuc("A gap");
    case Choice::FedGapCodes:
        return withAuc("The table's code");
    case Choice::FedZerosAsGaps:
        return withAuc("It took every 0 for one");
    case Choice::GapsUnknown:
        return "It is unknown";
    case Choice::GapsDoNotApply:
        return "It does not apply";
    case Choice::DayFirst:
        return "The day";
    case Choice::MonthFirst:
        return "The month";
    case Choice::CountWeights:
        return "Counts of people";
    case Choice::SamplingWeights:
        return "Sampling weights";
    case Choice::Clustered:
        return "They are one cluster";
    case Choice::IndependentRows:
        return "They are independent";
    case Choice::Censored:
        return fmt::format("The outcome is no event by {} = {}", answer.values[0],
                           answer.values[1]);
    case Choice::Uncensored:
        return "Take the outcome as it is";
    case Choice::MatrixWriter:
        return matrixWritersInWords(answer, question);
    case Choice::AlphabeticalCodes:
        return withAuc("By the alphabet");
    case Choice::OrderedCodes:
        return withAuc("In the project's order");
    case Choice::DeclaredCodes:
        return withAuc("As in the table's file");
    case Choice::FittedCodes:
        return withAuc(fmt::format("In the order {}", fmt::join(question.texts, "; ")));
    case Choice::Unit:
    case Choice::Sheet:
    case Choice::FavourableClass:
        return answer.values[0];
    case Choice::BestRound:
        return "Cut at the best round";
    case Choice::AllRounds:
        return "All rounds";
    }
    return {};
}

std::vector<std::string> describeNotes(std::span<const Diagnostic> diagnostics)
{
    constexpr std::array together{DiagnosticCode::ReadAsGaps, DiagnosticCode::DurationRead,
                                  DiagnosticCode::DatesRead, DiagnosticCode::Locked};
    std::vector<Diagnostic> notes;
    for (const Diagnostic& one : diagnostics) {
        const auto same = std::ranges::find(notes, one.code, &Diagnostic::code);
        if (same != notes.end() && std::ranges::count(together, one.code) > 0) {
            mergeInto(*same, one);
        } else if (one.severity != Severity::Question) {
            notes.push_back(one);
        }
    }
    std::vector<std::string> sentences(notes.size());
    std::ranges::transform(notes, sentences.begin(),
                           [](const Diagnostic& note) { return describe(note); });
    return sentences;
}

Result<void> checkAnswered(std::span<const Diagnostic> diagnostics)
{
    std::vector<std::string> open;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.isOpen()) {
            open.push_back(describe(diagnostic));
        }
    }
    if (open.empty()) {
        return {};
    }
    return fail(Error{fmt::format("{}", fmt::join(open, "\n")), ErrorKind::OpenQuestion});
}

std::string describeAll(std::span<const Diagnostic> diagnostics, std::string_view separator,
                        const VariableNames& names)
{
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += fmt::format("{}{}", text.empty() ? "" : separator, describe(diagnostic, names));
    }
    return text;
}

} // namespace icr
