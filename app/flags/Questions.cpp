#include "app/flags/Questions.h"

#include "app/flags/Console.h"
#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

std::string shellWord(const std::string& word)
{
    const auto isPlain = [](char c) {
        return !isAscii(c) || isAsciiLetter(c) || isDigit(c) ||
               std::string_view("=,._+-/:").find(c) != std::string_view::npos;
    };
    return std::ranges::all_of(word, isPlain) ? word : "'" + replaceAll(word, "'", "'\\''") + "'";
}

std::string flagOf(const Answer& answer)
{
    const auto pair = [&](std::string_view flag, std::string_view value) {
        return fmt::format("{} {}", flag, shellWord(fmt::format("{}={}", answer.column, value)));
    };
    const std::vector<std::string>& values = answer.values;
    switch (answer.choice) {
    case Choice::Missing:
        return pair("--missing", values[0]);
    case Choice::NotMissing:
        return pair("--not-missing", values[0]);
    case Choice::CountsAs:
        return pair("--read-as", values[0] + "->" + values[1]);
    case Choice::LevelOrder: {
        const bool hasComma = std::ranges::any_of(
            values, [](const std::string& level) { return level.find(',') != std::string::npos; });
        return pair("--levels", fmt::format("{}", fmt::join(values, hasComma ? "|" : ",")));
    }
    case Choice::Unordered:
        return pair("--kind", "unordered");
    case Choice::Amounts:
        return pair("--kind", "whole");
    case Choice::BarePercent:
        return pair("--bare-numbers", "percent");
    case Choice::BareFraction:
        return pair("--bare-numbers", "fraction");
    case Choice::Unit:
        return pair("--unit", values[0]);
    case Choice::DayFirst:
        return pair("--dates", "day-first");
    case Choice::MonthFirst:
        return pair("--dates", "month-first");
    case Choice::YearsFrom:
        return pair("--years-from", values[0]);
    case Choice::Points:
        return pair("--points", values[0]);
    case Choice::Clock:
        return pair("--clock", values[0]);
    case Choice::FedPercent:
        return "--classifier-percents percent";
    case Choice::FedFraction:
        return "--classifier-percents fraction";
    case Choice::FedGaps:
        return "--classifier-gaps gap";
    case Choice::FedGapCodes:
        return "--classifier-gaps code";
    case Choice::FedZerosAsGaps:
        return "--classifier-gaps zero";
    case Choice::GapsUnknown:
        return pair("--gaps", "unknown");
    case Choice::GapsDoNotApply:
        return pair("--gaps", "not-applicable");
    case Choice::Sheet:
        return "--sheet " + shellWord(values[0]);
    case Choice::CountWeights:
        return "--weight-kind counts";
    case Choice::SamplingWeights:
        return "--weight-kind sampling";
    case Choice::Clustered:
        return "--cluster " + shellWord(values[0]);
    case Choice::IndependentRows:
        return "--independent";
    case Choice::Censored:
        return fmt::format("--time {} --horizon {}", shellWord(values[0]), values[1]);
    case Choice::Uncensored:
        return "--uncensored";
    case Choice::MatrixWriter:
        return "--matrix " + values[0];
    case Choice::AlphabeticalCodes:
        return "--level-codes alphabet";
    case Choice::OrderedCodes:
        return "--level-codes project";
    case Choice::DeclaredCodes:
        return "--level-codes file";
    case Choice::FittedCodes:
        return "--level-codes fitted";
    case Choice::FavourableClass:
        return "--classifier-favourable " + shellWord(values[0]);
    case Choice::BestRound:
        return "--classifier-rounds best";
    case Choice::AllRounds:
        return "--classifier-rounds all";
    }
    return {};
}

std::string listed(const Diagnostic& question)
{
    std::string text = describe(question);
    for (const Answer& answer : question.answers) {
        text += fmt::format("\n     {:<30}  {}{}", flagOf(answer), describe(answer, question),
                            &answer == question.answers.data() ? " (proposed)" : "");
    }
    return text;
}

} // namespace

Result<void> settle(std::span<const Diagnostic> diagnostics, bool assume)
{
    std::ranges::for_each(describeNotes(diagnostics), note);
    std::vector<std::string> open;
    for (const Diagnostic& question : diagnostics) {
        if (question.isOpen() && assume) {
            note(fmt::format("{} Assumed: {} ({}).", describe(question),
                             describe(question.answers[0], question), flagOf(question.answers[0])));
        } else if (question.isOpen()) {
            open.push_back(fmt::format("{}. {}", open.size() + 1, listed(question)));
        }
    }
    if (open.empty()) {
        return {};
    }
    return fail(Error{fmt::format("{} open. Answer with the flags, or take what is proposed with "
                                  "--assume.\n{}",
                                  open.size() == 1 ? "1 question is"
                                                   : fmt::format("{} questions are", open.size()),
                                  fmt::join(open, "\n")),
                      ErrorKind::OpenQuestion});
}

} // namespace icr::cli
