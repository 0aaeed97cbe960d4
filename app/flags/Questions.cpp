#include "app/flags/Questions.h"

#include "app/flags/Console.h"
#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

std::vector<FlagValue> flagsOf(const Answer& answer)
{
    using Given = std::vector<FlagValue>;
    const auto pair = [&](const char* flag, const std::string& value) {
        return Given{{flag, answer.column, value}};
    };
    const auto plain = [](const char* flag, std::optional<std::string> value = {}) {
        return Given{{flag, {}, std::move(value)}};
    };
    const std::vector<std::string>& values = answer.values;
    switch (answer.choice) {
    case Choice::Missing:
        return pair("missing", values[0]);
    case Choice::NotMissing:
        return pair("not-missing", values[0]);
    case Choice::CountsAs:
        return pair("read-as", values[0] + "->" + values[1]);
    case Choice::LevelOrder: {
        const bool hasComma = std::ranges::any_of(
            values, [](const std::string& level) { return level.find(',') != std::string::npos; });
        return pair("levels", fmt::format("{}", fmt::join(values, hasComma ? "|" : ",")));
    }
    case Choice::Unordered:
        return pair("kind", "unordered");
    case Choice::Amounts:
        return pair("kind", "whole");
    case Choice::BarePercent:
        return pair("bare-numbers", "percent");
    case Choice::BareFraction:
        return pair("bare-numbers", "fraction");
    case Choice::Unit:
        return pair("unit", values[0]);
    case Choice::DayFirst:
        return pair("dates", "day-first");
    case Choice::MonthFirst:
        return pair("dates", "month-first");
    case Choice::YearsFrom:
        return pair("years-from", values[0]);
    case Choice::Points:
        return pair("points", values[0]);
    case Choice::Clock:
        return pair("clock", values[0]);
    case Choice::FedPercent:
        return plain("classifier-percents", "percent");
    case Choice::FedFraction:
        return plain("classifier-percents", "fraction");
    case Choice::FedGaps:
        return plain("classifier-gaps", "gap");
    case Choice::FedGapCodes:
        return plain("classifier-gaps", "code");
    case Choice::FedZerosAsGaps:
        return plain("classifier-gaps", "zero");
    case Choice::GapsUnknown:
        return pair("gaps", "unknown");
    case Choice::GapsDoNotApply:
        return pair("gaps", "not-applicable");
    case Choice::Sheet:
        return plain("sheet", values[0]);
    case Choice::CountWeights:
        return plain("weight-kind", "counts");
    case Choice::SamplingWeights:
        return plain("weight-kind", "sampling");
    case Choice::Clustered:
        return plain("cluster", values[0]);
    case Choice::IndependentRows:
        return plain("independent");
    case Choice::Censored:
        return {{"time", {}, values[0]}, {"horizon", {}, values[1]}};
    case Choice::Uncensored:
        return plain("uncensored");
    case Choice::MatrixWriter:
        return plain("matrix", values[0]);
    case Choice::AlphabeticalCodes:
        return plain("level-codes", "alphabet");
    case Choice::OrderedCodes:
        return plain("level-codes", "project");
    case Choice::DeclaredCodes:
        return plain("level-codes", "file");
    case Choice::FittedCodes:
        return plain("level-codes", "fitted");
    case Choice::FavourableClass:
        return plain("classifier-favourable", values[0]);
    case Choice::BestRound:
        return plain("classifier-rounds", "best");
    case Choice::AllRounds:
        return plain("classifier-rounds", "all");
    }
    return {};
}

OpenQuestion inWords(const Diagnostic& question)
{
    OpenQuestion open{describe(question)};
    for (const Answer& answer : question.answers) {
        open.replies.push_back({flagsOf(answer), describe(answer, question)});
    }
    return open;
}

} // namespace

Result<void> settle(std::span<const Diagnostic> diagnostics, bool assume)
{
    std::ranges::for_each(describeNotes(diagnostics), note);
    std::vector<OpenQuestion> open;
    for (const Diagnostic& question : diagnostics) {
        if (question.isOpen() && assume) {
            host().assume(inWords(question));
        } else if (question.isOpen()) {
            open.push_back(inWords(question));
        }
    }
    return open.empty() ? Result<void>() : fail(Error{host().ask(open), ErrorKind::OpenQuestion});
}

} // namespace icr::cli
