#include "core/base/DiagnosticWords.h"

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

std::string describeQuestionOnUnits(const Diagnostic& diagnostic)
{
    const std::string names = quoteList(diagnostic.variables);
    const std::vector<std::string>& texts = diagnostic.texts;
    switch (diagnostic.code) {
    case DiagnosticCode::Century:
        return fmt::format("{} has dates such as {}. In which years do they lie?", names, texts[0]);
    case DiagnosticCode::PointOrThousands:
        return fmt::format("{} has {} beside whole hundreds. What does the point mark?", names,
                           texts[0]);
    case DiagnosticCode::ClockReading:
        return fmt::format("{} has times such as {}. What are they?", names, texts[0]);
    case DiagnosticCode::PercentScale:
        return fmt::format("The model reads the percentages in {}, and its file does not say on "
                           "which scale. What was it given for 50% when it was trained?",
                           names);
    default:
        return {};
    }
}

std::string describeQuestion(const Diagnostic& diagnostic)
{
    const auto& [code, severity, variables, texts, numbers, answers, given] = diagnostic;
    const std::string names = quoteList(variables);
    switch (code) {
    case DiagnosticCode::SuspectCode:
        return fmt::format("{} is {} in {}, apart from its other values. Is that a code for a "
                           "missing value?",
                           names, texts[0], rowsInWords(numbers[0]));
    case DiagnosticCode::StrayWord:
        return fmt::format("In row {:.0f}{}, {} has {}, which is not a number. What does it "
                           "stand for? If it is a slip, correct the file.",
                           numbers[1],
                           numbers[0] > 1 ? fmt::format(" and {:.0f} more", numbers[0] - 1) : "",
                           names, quote(texts[0]));
    case DiagnosticCode::GapOrLevel:
        return fmt::format("{} is {} in {}, and its other levels are spelt alike. Is that a level "
                           "or a missing value?",
                           names, quote(texts[0]), rowsInWords(numbers[0]));
    case DiagnosticCode::OtherOutcomeValue:
        return fmt::format("The outcome {} is {} in {}. Is their outcome unknown, or unfavourable?",
                           names, quote(texts[0]), rowsInWords(numbers[0]));
    case DiagnosticCode::LimitValue:
        return fmt::format("{} is {} in {}, among exact numbers. What does that count as?", names,
                           quote(texts[0]), rowsInWords(numbers[0]));
    case DiagnosticCode::MixedPercent:
        return fmt::format("{} has {} beside {}. What are its numbers without a percent sign?",
                           names, texts[0], texts[1]);
    case DiagnosticCode::DateOrder:
        return fmt::format("{} has dates such as {}, and none shows which part is the day. Which "
                           "comes first?",
                           names, texts[0]);
    case DiagnosticCode::ScaleOrder:
        return fmt::format("The levels of {} look like a scale. Is this their order: {}?", names,
                           fmt::join(answers[0].values, ", "));
    case DiagnosticCode::CategoryCodes:
        return fmt::format("The numbers of {} tell far more about the outcome without their order. "
                           "Are they codes for categories?",
                           names);
    case DiagnosticCode::WeightKind:
        return fmt::format("The weights in {} are whole numbers. Do the {} stand for {:.0f} people "
                           "who were all observed, or are they a survey's sample?",
                           names, rowsInWords(numbers[0]), numbers[1]);
    case DiagnosticCode::MatrixDirection:
        return fmt::format("The matrix has an entry in the row {} and the column {}, and programs "
                           "differ on what that means. Which one wrote it?",
                           quote(texts[0]), quote(texts[1]));
    case DiagnosticCode::LevelNumbering:
        return fmt::format("The model takes the levels of {} as numbers, and its file does not say "
                           "which. How were they numbered when it was trained?",
                           names);
    case DiagnosticCode::EarlyStopping:
        return fmt::format("The model was best at round {:.0f} of {:.0f}. The later rounds change "
                           "its scores, and its decision for {:.0f} of {:.0f} people. XGBoost's "
                           "scikit-learn and R interfaces leave them out, and Booster.predict does "
                           "not. Which do you use?",
                           numbers[0], numbers[1], numbers[2], numbers[3]);
    case DiagnosticCode::SeveralSheets:
        return fmt::format("The sheets {} all hold many rows. Which is the table?",
                           quoteList(texts));
    case DiagnosticCode::ReversedClass:
        return fmt::format("The model's chance of the class {} ranks these people worse than "
                           "guessing (AUC {:.2f}). Which class is the favourable one?",
                           quote(texts[0]), numbers[0]);
    default:
        return describeQuestionOnUnits(diagnostic);
    }
}

} // namespace

std::string describe(const Diagnostic& diagnostic)
{
    const auto& [code, severity, variables, texts, numbers, answers, given] = diagnostic;
    const std::string names = quoteList(variables);
    const bool several = variables.size() > 1;
    switch (code) {
    case DiagnosticCode::SheetChosen:
        return fmt::format("The table is that of the sheet {}{}.", quote(texts[0]),
                           texts.size() == 1 ? ""
                                             : "; hidden sheets are passed over: " +
                                                   quoteList({texts.begin() + 1, texts.end()}));
    case DiagnosticCode::EncodingDetected:
        return fmt::format("The file's text is read as {}.", texts[0]);
    case DiagnosticCode::LabelRows:
        return fmt::format("The header has {} of labels, which {} no people.",
                           rowsInWords(numbers[0]), numbers[0] == 1 ? "holds" : "hold");
    case DiagnosticCode::TotalRow:
        return fmt::format("The row {} sums up the others, and is left out.", quote(texts[0]));
    case DiagnosticCode::Footnote:
        return fmt::format("The note under the table, {}, is left out.", quote(texts[0]));
    case DiagnosticCode::TwinColumns:
        return fmt::format("The columns called {} have the same values, and count as one.", names);
    case DiagnosticCode::ReadAsGaps:
        return fmt::format("{} in {} {} read as a missing value ({:.0f} {}).", quoteList(texts),
                           names, texts.size() == 1 ? "is" : "are", numbers[0],
                           numbers[0] == 1 ? "cell" : "cells");
    case DiagnosticCode::SameLevel:
        return fmt::format("{} in {} is read as {}.", quote(texts[0]), names, quote(texts[1]));
    case DiagnosticCode::UnitRead:
        return fmt::format("{} is read as numbers with the unit {}.", names, quote(texts[0]));
    case DiagnosticCode::DurationRead:
        return fmt::format("{} {} read in hours, so that 6:15 is 6.25.", names,
                           several ? "are" : "is");
    case DiagnosticCode::DatesRead:
        return fmt::format("{} {} dates, which are read in years.", names,
                           several ? "hold" : "holds");
    case DiagnosticCode::RangesOrdered:
        return fmt::format("The levels of {} are ranges, in the order {}.", names,
                           fmt::join(texts, ", "));
    case DiagnosticCode::DeclaredWeight:
        return fmt::format("The rows are weighed by {}, as the file declares.", names);
    case DiagnosticCode::Locked:
        return fmt::format("{} {} locked, since nobody can change {}.", names,
                           several ? "are" : "is", several ? "them" : "it");
    case DiagnosticCode::ScoresAgree:
        return fmt::format("The model's scores are those in {} for all {:.0f} people.", names,
                           numbers[0]);
    default:
        return describeQuestion(diagnostic);
    }
}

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
    case Choice::DayFirst:
        return "The day";
    case Choice::MonthFirst:
        return "The month";
    case Choice::CountWeights:
        return "Counts of people";
    case Choice::SamplingWeights:
        return "Sampling weights";
    case Choice::MatrixWriter: {
        const auto at = static_cast<std::size_t>(std::ranges::find(question.answers, answer) -
                                                 question.answers.begin());
        const std::string writers = fmt::format("{}", fmt::join(answer.values, ", "));
        return at + 2 < question.texts.size()
                   ? fmt::format("{} ({})", question.texts[at + 2], writers)
                   : writers;
    }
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

} // namespace icr
