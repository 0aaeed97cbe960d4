#include "core/sensitivity/SensitivityWords.h"

#include "core/base/Text.h"

namespace icr {

namespace {

/// Less than this is no gain to doubt, and no change to speak of.
constexpr double slightChange = 0.005;

std::string wholePercent(double chance)
{
    return chance > 0 && chance < 0.005    ? "under 1%"
           : chance < 1 && chance >= 0.995 ? "over 99%"
                                           : fmt::format("{:.0f}%", 100 * chance);
}

bool hasGain(const PlanDoubts& doubts)
{
    return doubts.gain() > slightChange;
}

/// Nearly any arrow into the outcome moves the chance at the start, so only the gain counts.
double harmOf(const ArrowDoubt& doubt, const PlanDoubts& doubts)
{
    return doubts.gain() - doubt.gain();
}

/// Under a rival graph, a lower chance in the end counts too.
double harmOf(const OtherForecast& other, const PlanDoubts& doubts)
{
    return std::max(doubts.gain() - other.gain(), doubts.improvement - other.improvement);
}

/// Null if there is none. One that turns a step into gaming is worse than any other.
const ArrowDoubt* worstArrow(const PlanDoubts& doubts, bool contradicted)
{
    const auto rank = [&](const ArrowDoubt& own) {
        return std::pair(!own.gamingSteps.empty(), harmOf(own, doubts));
    };
    const ArrowDoubt* worst = nullptr;
    for (const ArrowDoubt& doubt : doubts.arrows) {
        if (doubt.contradicted == contradicted && harmOf(doubt, doubts) > slightChange &&
            (worst == nullptr || rank(doubt) > rank(*worst))) {
            worst = &doubt;
        }
    }
    return worst;
}

const RivalDoubt* worstRival(const PlanDoubts& doubts)
{
    const auto worst = std::ranges::max_element(doubts.rivals, {}, [&](const RivalDoubt& rival) {
        return rival.forecast ? harmOf(*rival.forecast, doubts) : -1;
    });
    return worst == doubts.rivals.end() || !worst->forecast ? nullptr : &*worst;
}

/// The second half of a sentence that has named the other graph.
std::string consequenceOf(const OtherForecast& other, const PlanDoubts& doubts, const Model& model,
                          const VariableNames& names)
{
    const std::string text =
        std::abs(other.gain()) < slightChange
            ? fmt::format("the plan gains nothing: the chance is {} with it or without",
                          wholePercent(other.before))
        : std::abs(other.before - doubts.before) < slightChange
            ? fmt::format("the plan brings {} instead of {}", wholePercent(other.improvement),
                          wholePercent(doubts.improvement))
            : fmt::format("the plan takes the chance from {} to {}, instead of from {} to {}",
                          wholePercent(other.before), wholePercent(other.improvement),
                          wholePercent(doubts.before), wholePercent(doubts.improvement));
    std::vector<std::string> steps(other.gamingSteps.size());
    std::ranges::transform(other.gamingSteps, steps.begin(),
                           [&](NodeId node) { return model.name(node); });
    return text + (steps.empty() ? "."
                                 : fmt::format(". Changing {} could then only game the classifier.",
                                               names.list(steps)));
}

std::string sentenceOn(const ArrowDoubt& doubt, const PlanDoubts& doubts, const Model& model,
                       const VariableNames& names)
{
    constexpr std::array<std::string_view, 3> suppositions{
        "If {1} causes {0}, and not the other way round, {2}",
        "If {0} has no direct effect on {1}, {2}", "If {0} also affects {1}, {2}"};
    return fmt::format(fmt::runtime(suppositions[static_cast<std::size_t>(doubt.change)]),
                       names(model.name(doubt.edge.cause)), names(model.name(doubt.edge.effect)),
                       consequenceOf(doubt, doubts, model, names));
}

} // namespace

std::string describe(const ArrowDoubt& doubt, const Model& model, const VariableNames& names)
{
    constexpr std::array<std::string_view, 3> changes{"Reversed", "Removed", "Added"};
    return fmt::format("{}: {} → {}", changes[static_cast<std::size_t>(doubt.change)],
                       names.plain(model.name(doubt.edge.cause)),
                       names.plain(model.name(doubt.edge.effect)));
}

std::string verdictOnArrows(const PlanDoubts& doubts, const Model& model,
                            const VariableNames& names)
{
    const ArrowDoubt* allowed = worstArrow(doubts, false);
    const ArrowDoubt* contradicted = worstArrow(doubts, true);
    if (allowed != nullptr) {
        return sentenceOn(*allowed, doubts, model, names);
    }
    if (contradicted != nullptr) {
        return sentenceOn(*contradicted, doubts, model, names) +
               " But the table speaks against that, and against every other change of one arrow "
               "that would weaken the plan.";
    }
    return hasGain(doubts) ? "No change of a single arrow weakens this plan."
                           : "The plan brings no real gain even if every arrow is right.";
}

std::string verdictOnHidden(const HiddenDoubt& doubt, const Model& model,
                            const VariableNames& names)
{
    const std::string step = names(model.name(doubt.step));
    if (!doubt.tippingPoint) {
        return fmt::format("Even a very strong hidden cause of {} and the outcome leaves more than "
                           "half of the gain.",
                           step);
    }
    const auto [onStep, onOutcome] = *doubt.tippingPoint;
    const ValueKind kind = model.kind(doubt.step);
    std::string text = fmt::format(
        "Half of the gain would be lost if a hidden cause existed that {} {} ({} "
        "{:.2g}) and favours the good outcome (log-odds {:.2g}).",
        kind == ValueKind::Unordered ? "shifts"
        : onStep > 0                 ? "raises"
                                     : "lowers",
        step, hasLevels(kind) ? "log-odds" : "correlation", std::abs(onStep), onOutcome);
    if (!doubt.measured.empty()) {
        const auto& [node, strengths] = doubt.measured.front();
        text += fmt::format(" The strongest other cause that is measured, {}, has log-odds {:.2f}.",
                            names(model.name(node)), strengths.onOutcome);
    }
    return text;
}

std::string verdictOnHidden(const PlanDoubts& doubts, const Model& model,
                            const VariableNames& names)
{
    return !hasGain(doubts) ? "The plan has no gain that a hidden cause could take away."
           : doubts.hidden.empty()
               ? "No further hidden cause can be fitted for the steps of this plan."
           : !doubts.hidden.front().tippingPoint && doubts.hidden.size() > 1
               ? "Even a very strong hidden cause of one step and the outcome leaves more than "
                 "half of the gain."
               : verdictOnHidden(doubts.hidden.front(), model, names);
}

std::string verdictOnFollowing(const PlanDoubts& doubts, const Model& model,
                               const VariableNames& names)
{
    if (doubts.partly.empty()) {
        return "A part of this plan leads where the model is not defined.";
    }
    std::string text = fmt::format(
        "Going half the way brings {}, against {} for all of it and {} for doing nothing.",
        wholePercent(doubts.partly.front().improvements[PartlyFollowed::tenths / 2]),
        wholePercent(doubts.improvement), wholePercent(doubts.before));
    if (const std::span steps = std::span(doubts.partly).subspan(1);
        !steps.empty() && hasGain(doubts)) {
        const PartlyFollowed& needed = *std::ranges::min_element(
            steps, {}, [](const PartlyFollowed& own) { return own.improvements.front(); });
        text +=
            fmt::format(" The step that matters most is {}: without it, the plan brings {}.",
                        names(model.name(*needed.step)), wholePercent(needed.improvements.front()));
    }
    return text;
}

std::string verdictOnRivals(const PlanDoubts& doubts, const Model& model,
                            const VariableNames& names)
{
    std::string text = doubts.rivals.empty() ? "The project keeps no other graph." : "";
    if (const RivalDoubt* worst = worstRival(doubts)) {
        text = harmOf(*worst->forecast, doubts) > slightChange
                   ? fmt::format("Under the graph “{}”, {}", worst->name,
                                 consequenceOf(*worst->forecast, doubts, model, names))
                   : "The plan does as well under every other graph that could be scored.";
    }
    for (const RivalDoubt& rival : doubts.rivals) {
        text += rival.forecast ? ""
                               : fmt::format(" There is no figure for “{}”: {}.", rival.name,
                                             rival.forecast.error().message);
    }
    return std::string(trim(text));
}

DoubtKind weakestKind(const PlanDoubts& doubts)
{
    const ArrowDoubt* arrow = worstArrow(doubts, false);
    const RivalDoubt* rival = worstRival(doubts);
    const double ofArrow = arrow != nullptr ? harmOf(*arrow, doubts) : 0;
    const double ofRival = rival != nullptr ? harmOf(*rival->forecast, doubts) : 0;
    const double harm = std::max(ofArrow, ofRival);
    const bool tips = !doubts.hidden.empty() && doubts.hidden.front().tippingPoint;
    if (harm <= slightChange || (tips && harm < doubts.gain() / 2)) {
        return DoubtKind::Hidden;
    }
    return ofRival >= ofArrow ? DoubtKind::Rival : DoubtKind::Arrow;
}

std::string weakestPoint(const PlanDoubts& doubts, const Model& model, const VariableNames& names)
{
    const DoubtKind kind = weakestKind(doubts);
    return !hasGain(doubts)           ? ""
           : kind == DoubtKind::Arrow ? verdictOnArrows(doubts, model, names)
           : kind == DoubtKind::Rival ? verdictOnRivals(doubts, model, names)
                                      : verdictOnHidden(doubts, model, names);
}

} // namespace icr
