#include "core/base/DiagnosticPatterns.h"

#include "core/base/Text.h"

#include <fmt/args.h>
#include <fmt/ranges.h>

namespace icr {
namespace {

/// In a pattern, {v0} is the first variable, {all} all of them and {others} all but the first. {t0}
/// is the first text, {q0} the same in quotes and {texts} all of them. {n0} is the first number,
/// and {rows} the same as a count of rows. {where} lists the comparisons.
const std::map<DiagnosticCode, std::string_view> sentencePatterns{
    {DiagnosticCode::EncodingDetected, "The file's text is read as {t0}."},
    {DiagnosticCode::TotalRow, "The row {q0} sums up the others, and is left out."},
    {DiagnosticCode::Footnote, "The note under the table, {q0}, is left out."},
    {DiagnosticCode::TwinColumns,
     "The columns called {all} have the same values, and count as one."},
    {DiagnosticCode::SameLevel, "{q0} in {all} is read as {q1}."},
    {DiagnosticCode::UnitRead, "{all} is read as numbers with the unit {q0}."},
    {DiagnosticCode::DurationRead, "{all} {is} read in hours, so that 6:15 is 6.25."},
    {DiagnosticCode::RangesOrdered, "The levels of {all} are ranges, in the order {texts}."},
    {DiagnosticCode::DeclaredWeight, "The rows are weighed by {all}, as the file declares."},
    {DiagnosticCode::ScoresAgree, "The model's scores are those in {all} for all {n0:.0f} people."},
    {DiagnosticCode::Century, "{all} has dates such as {t0}. In which years do they lie?"},
    {DiagnosticCode::PointOrThousands,
     "{all} has {t0} beside whole hundreds. What does the point mark?"},
    {DiagnosticCode::ClockReading, "{all} has times such as {t0}. What are they?"},
    {DiagnosticCode::PercentScale,
     "The model reads the percentages in {all}, and its file does not say on which scale. What was "
     "it given for 50% when it was trained?"},
    {DiagnosticCode::GapFeeding, "The model's file does not say how it was told of missing values. "
                                 "What was it given for them when it was trained?"},
    {DiagnosticCode::GapMeaning, "{v0} has no value in {rows}{t0}. Is it unknown for those people, "
                                 "or does it not apply to them?"},
    {DiagnosticCode::SuspectCode,
     "{all} is {t0} in {rows}, apart from its other values. Is that a code for a missing value?"},
    {DiagnosticCode::GapOrLevel, "{all} is {q0} in {rows}, and its other levels are spelt alike. "
                                 "Is that a level or a missing value?"},
    {DiagnosticCode::OtherOutcomeValue,
     "The outcome {all} is {q0} in {rows}. Is their outcome unknown, or unfavourable?"},
    {DiagnosticCode::LimitValue,
     "{all} is {q0} in {rows}, among exact numbers. What does that count as?"},
    {DiagnosticCode::MixedPercent,
     "{all} has {t0} beside {t1}. What are its numbers without a percent sign?"},
    {DiagnosticCode::DateOrder,
     "{all} has dates such as {t0}, and none shows which part is the day. Which comes first?"},
    {DiagnosticCode::CategoryCodes, "The numbers of {all} tell far more about the outcome without "
                                    "their order. Are they codes for categories?"},
    {DiagnosticCode::WeightKind,
     "The weights in {all} are whole numbers. Do the {rows} stand for {n1:.0f} people who were all "
     "observed, or are they a survey's sample?"},
    {DiagnosticCode::RepeatedIdentifier,
     "{all} looks like an identifier, but its {rows} have only {n1:.0f} different values. Do the "
     "rows that share one belong together?"},
    {DiagnosticCode::FollowUpTime,
     "{v0} looks like the time for which each person was followed. Does {v1} record an event that "
     "those who left early may yet have had?"},
    {DiagnosticCode::MatrixDirection,
     "The matrix has an entry in the row {q0} and the column {q1}, and programs differ on what "
     "that means. Which one wrote it?"},
    {DiagnosticCode::LevelNumbering,
     "The model takes the levels of {all} as numbers, and its file does not say which. How were "
     "they numbered when it was trained?"},
    {DiagnosticCode::EarlyStopping,
     "The model was best at round {n0:.0f} of {n1:.0f}. The later rounds change its scores, and "
     "its decision for {n2:.0f} of {n3:.0f} people. XGBoost's scikit-learn and R interfaces leave "
     "them out, and Booster.predict does not. Which do you use?"},
    {DiagnosticCode::ReversedClass,
     "The model's chance of the class {q0} ranks these people worse than guessing (AUC {n0:.2f}). "
     "Which class is the favourable one?"},
    {DiagnosticCode::MayHarm,
     "The table does not show that this plan helps: it may be worse than doing nothing."},
    {DiagnosticCode::EffectTurnsRound, "The gain is small, and the effect of {v0} turns round "
                                       "nearby: this plan may be no better than doing nothing."},
    {DiagnosticCode::MisfitHigher, "The equation of {v0} misses something: where {where}, {v0} is "
                                   "higher than the equation expects."},
    {DiagnosticCode::MisfitLower, "The equation of {v0} misses something: where {where}, {v0} is "
                                  "lower than the equation expects."},
    {DiagnosticCode::MisfitWider, "The equation of {v0} misses something: where {where}, {v0} "
                                  "varies more than the equation expects."},
    {DiagnosticCode::MisfitNarrower, "The equation of {v0} misses something: where {where}, {v0} "
                                     "varies less than the equation expects."},
    {DiagnosticCode::MisfitMoreOften, "The equation of {v0} misses something: where {where}, {v0} "
                                      "is {q0} more often than the equation expects."},
    {DiagnosticCode::MisfitLessOften, "The equation of {v0} misses something: where {where}, {v0} "
                                      "is {q0} less often than the equation expects."},
    {DiagnosticCode::PersonBeyondRange, "This person's {v0} is {t0}, but in the data it runs only "
                                        "from {t1} to {t2}. The model is extrapolating."},
    {DiagnosticCode::BeyondRange, "This takes {v0} to {t0}, but in the data it runs only from {t1} "
                                  "to {t2}. The model is extrapolating."},
    {DiagnosticCode::UnseenCombination,
     "After this plan {where}, which holds for nobody in the data. The model is extrapolating."},
    {DiagnosticCode::NoStepShown,
     "The table does not show that any allowed change helps this person, so none is advised."},
    {DiagnosticCode::UnmetConstraint,
     "This person does not meet {t0}, so only a plan that mends that is advised."},
    {DiagnosticCode::NoIntervals, "There are no intervals: {t0}."},
    {DiagnosticCode::SearchOutOfRoom, "The search ended early, since it has no room for more than "
                                      "{n0:.0f} actions; a cheaper one may exist."},
    {DiagnosticCode::UndefinedActions,
     "Actions that lead where the model is not defined were left out; {t0}."},
    {DiagnosticCode::UnexplainedValue,
     "{v0} is {t0}, which its equation cannot give; its residual is used as it is."},
    {DiagnosticCode::WorthMeasuring, "Measuring {v0} would tell most: this plan gives {n0:.0f}% if "
                                     "it is {t0}, and {n1:.0f}% if it is {t1}."},
    {DiagnosticCode::GapsMatterLittle,
     "{all} {is} not known, which hardly changes what this plan gives."},
    {DiagnosticCode::StepFromGap,
     "this person has no value for {v0}, so no step can start from it"},
    {DiagnosticCode::GapsAsTypical,
     "The classifier cannot read a gap in {all}, and is given the typical value in its place."},
    {DiagnosticCode::RuleComputed, "{v0} is only ever computed from other variables"},
    {DiagnosticCode::RuleLocked, "{v0} is locked"},
    {DiagnosticCode::RuleOnlyUp, "{v0} may only go up"},
    {DiagnosticCode::RuleOnlyDown, "{v0} may only go down"},
    {DiagnosticCode::RuleMin, "{v0} may not be set below {n0:.9g}"},
    {DiagnosticCode::RuleMax, "{v0} may not be set above {n0:.9g}"},
    {DiagnosticCode::RuleBan, "{v0} may never go from {t0} to {t1}"},
    {DiagnosticCode::RuleSmallestMove, "{v0} moves by at least {n0:.9g}"},
    {DiagnosticCode::RuleLargestMove, "{v0} moves by at most {n0:.9g}"},
    {DiagnosticCode::RuleStep, "{v0} moves in steps of {n0:.9g}"},
    {DiagnosticCode::RuleOnlyValues, "{v0} moves only to values that occur, and {t1} does not"},
    {DiagnosticCode::RuleWithinData, "a plan must stay where the table has people"},
    {DiagnosticCode::AcceptanceOutOfReach, "No helpful plan was found that is also accepted with a "
                                           "chance of {n0:.4g}%, so this one aims at the "
                                           "real outcome alone."},
    {DiagnosticCode::AcceptanceNeedsIcr,
     "it adds acceptance to a plan for improvement, so it needs icr-ind or icr-sub, not {t0}"},
    {DiagnosticCode::WhyInPlan, "The plan does change {v0}."},
    {DiagnosticCode::WhyLocked, "The rules lock {v0}."},
    {DiagnosticCode::WhyComputed, "No plan sets {v0}, since it is computed from other variables."},
    {DiagnosticCode::WhyMissing,
     "This person has no value for {v0}, so no step can start from it."},
    {DiagnosticCode::WhyNoCause, "Changing {v0} would not help: it is no cause of the outcome."},
    {DiagnosticCode::WhyNotShown, "The table does not show that changing {v0} helps."},
    {DiagnosticCode::WhyNoRoom, "The rules leave this person no move in {v0}."},
    {DiagnosticCode::WhyNoHelp, "No change of {v0} that {t0} would help this person."},
    {DiagnosticCode::WhyDearer,
     "Changing {v0} from {t0} to {t1} gives {n0:.0f}% and costs {n1:.3g}, which is {n2:.2g} more "
     "than other changes need for as much."},
    {DiagnosticCode::WhyTooWeak, "Changing {v0} from {t0} to {t1} gives {n0:.0f}% for a cost of "
                                 "{n1:.3g}, and adding it would not make the plan cheaper."},
    {DiagnosticCode::RuleOneMember, "nobody can be in two members of one category"},
    {DiagnosticCode::RuleConstraint, "every plan must meet {t0}"},
    {DiagnosticCode::RuleMostChanges, "at most {n0:.0f} of the variables may change"},
    {DiagnosticCode::ImpossibleValue,
     "this person is impossible under the model: {v0} cannot be {t0} given its causes"},
    {DiagnosticCode::ImpossibleUnderOutcome,
     "this person is impossible under the model: neither value of {v0} fits that {where}"},
    {DiagnosticCode::ImpossibleUnderHidden,
     "this person is impossible under the model: no value of {v0} explains their features"},
    {DiagnosticCode::NoCauses,
     "the outcome {v0} has no causes in the graph, so no action can improve it"},
    {DiagnosticCode::CausesLocked,
     "{t0} acts only on causes of {v0}, and all of them are locked: {others}"},
    {DiagnosticCode::CautionNeedsIcr, "a cautious search asks the interval of improvement to reach "
                                      "the target, so it needs icr-ind or icr-sub, not {t0}"},
    {DiagnosticCode::NoPosterior,
     "a cautious search needs intervals, which come from equations that were fitted from a table"},
    {DiagnosticCode::NoRivalGraph, "a robust plan needs a rival graph, and the project keeps none"},
    {DiagnosticCode::RequiredButForbidden,
     "the arrow from {v0} to {v1} is required, but also forbidden"},
    {DiagnosticCode::RequiredAgainstTiers, "the arrow from {v0} to {v1} is required, but the tiers "
                                           "or the other required arrows put its effect first"},
    {DiagnosticCode::LevelsWithoutOrder,
     "the levels of {v0} have no order, so nothing can rise or fall"},
    {DiagnosticCode::EquationIsTyped,
     "the equation of {v0} is typed, and only a fit can be held to a direction"},
    {DiagnosticCode::EquationIsFitted, "the equation of {v0} comes from the table"},
    {DiagnosticCode::EquationIsInvalid, "the equation of {v0} must be valid first"},
    {DiagnosticCode::NoTermOfItsOwn,
     "{v0} has no term of its own in the equation of {v1}, so only typing can change it"},

    {DiagnosticCode::RowsSearched,
     "The search used {n0:.0f} of the {n1:.0f} rows, chosen at random."},
    {DiagnosticCode::ConstantColumns,
     "Left out, since the rows that were used have one value: {all}."},
    {DiagnosticCode::ArrowIntoUnchangeable,
     "An arrow leads into {all}. What nothing can change belongs in a first tier of its own."},
    {DiagnosticCode::InputsHeld,
     "The classifier reads {all}, which the graph does not connect. Such a variable is held at "
     "each person's value, whatever else changes."},
    {DiagnosticCode::InputFedTwice, "More than one input is fed {v0}."},
    {DiagnosticCode::InputCodes, "The model is given {texts} for the levels of {v0}."},
    {DiagnosticCode::UnseenLevels, "The model has never seen these levels of {v0}: {texts}."},
    {DiagnosticCode::AutomaticThreshold,
     "No threshold is given, so it is set to reject as many people as have the unfavourable "
     "outcome. Give the one that is really used."},
    {DiagnosticCode::LogOdds, "The model gives log-odds, so its score is their sigmoid."},
    {DiagnosticCode::Remark, "{t0}"},
};

} // namespace

std::string fillPattern(const Diagnostic& diagnostic, const VariableNames& names)
{
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    const auto add = [&](const std::string& name, const auto& value) {
        arguments.push_back(fmt::arg(name.c_str(), value));
    };
    const std::vector<std::string>& variables = diagnostic.variables;
    for (std::size_t at = 0; at < variables.size(); ++at) {
        add(fmt::format("v{}", at), names(variables[at]));
    }
    for (std::size_t at = 0; at < diagnostic.texts.size(); ++at) {
        add(fmt::format("t{}", at), diagnostic.texts[at]);
        add(fmt::format("q{}", at), quote(diagnostic.texts[at]));
    }
    for (std::size_t at = 0; at < diagnostic.numbers.size(); ++at) {
        add(fmt::format("n{}", at), diagnostic.numbers[at]);
    }
    if (!variables.empty()) {
        add("all", names.list(variables));
        add("others", names.list({variables.begin() + 1, variables.end()}));
        add("is", variables.size() > 1 ? "are" : "is");
    }
    if (!diagnostic.numbers.empty()) {
        const double count = diagnostic.numbers[0];
        add("rows", fmt::format("{:.0f} {}", count, count == 1 ? "row" : "rows"));
    }
    add("texts", fmt::format("{}", fmt::join(diagnostic.texts, ", ")));
    add("where", describe(diagnostic.where, names));
    return fmt::vformat(sentencePatterns.at(diagnostic.code), arguments);
}

std::string describe(const std::vector<Comparison>& where, const VariableNames& names)
{
    constexpr std::array<std::string_view, 5> kinds{"", "not ", "near ", "at most ", "above "};
    std::string text;
    for (const std::string* last = nullptr; const auto& [variable, kind, value] : where) {
        text += last != nullptr && *last == variable
                    ? " but "
                    : fmt::format("{}{} is ", last == nullptr ? "" : " and ", names(variable));
        text.append(kinds[static_cast<std::size_t>(kind)]).append(value);
        last = &variable;
    }
    return text;
}

} // namespace icr
