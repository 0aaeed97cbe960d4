#include "core/doubt/DoubtWords.h"

#include "core/base/Text.h"

#include <numeric>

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
    return doubts.improvement > doubts.before + slightChange;
}

/// Null if there is none.
const ArrowDoubt* worstArrow(const PlanDoubts& doubts, bool contradicted)
{
    const ArrowDoubt* worst = nullptr;
    for (const ArrowDoubt& doubt : doubts.arrows) {
        // Of two that do the same harm, the one that turns a step into gaming tells more.
        const auto harm = [](const ArrowDoubt& own) {
            return -own.improvement + (own.gamingSteps.empty() ? 0 : 4 * slightChange);
        };
        if (doubt.contradicted == contradicted &&
            doubt.improvement < doubts.improvement - slightChange &&
            (worst == nullptr || harm(doubt) > harm(*worst))) {
            worst = &doubt;
        }
    }
    return worst;
}

const RivalDoubt* worstRival(const PlanDoubts& doubts)
{
    const auto worst = std::ranges::min_element(
        doubts.rivals, {}, [](const RivalDoubt& rival) { return rival.improvement.value_or(2); });
    return worst == doubts.rivals.end() || !worst->improvement ? nullptr : &*worst;
}

std::string sentenceOn(const ArrowDoubt& doubt, const PlanDoubts& doubts, const Model& model)
{
    constexpr std::array<std::string_view, 3> suppositions{
        "If {1} causes {0}, and not the other way round", "If {0} has no direct effect on {1}",
        "If {0} also affects {1}"};
    std::string text =
        fmt::format(fmt::runtime(suppositions[static_cast<std::size_t>(doubt.change)]),
                    quote(model.name(doubt.edge.cause)), quote(model.name(doubt.edge.effect)));
    text += fmt::format(", the plan brings {} instead of {}", wholePercent(doubt.improvement),
                        wholePercent(doubts.improvement));
    if (std::abs(doubt.before - doubts.before) >= 0.03) {
        text += fmt::format(" (from a start of {} instead of {})", wholePercent(doubt.before),
                            wholePercent(doubts.before));
    }
    std::vector<std::string> steps(doubt.gamingSteps.size());
    std::ranges::transform(doubt.gamingSteps, steps.begin(),
                           [&](NodeId node) { return model.name(node); });
    return text + (steps.empty() ? "."
                                 : fmt::format(", and changing {} could only game the classifier.",
                                               quoteList(steps)));
}

} // namespace

std::string describe(const ArrowDoubt& doubt, const Model& model)
{
    constexpr std::array<std::string_view, 3> changes{"reversed", "removed", "added"};
    return fmt::format("{} → {} {}", quote(model.name(doubt.edge.cause)),
                       quote(model.name(doubt.edge.effect)),
                       changes[static_cast<std::size_t>(doubt.change)]);
}

std::string verdictOnArrows(const PlanDoubts& doubts, const Model& model)
{
    const ArrowDoubt* allowed = worstArrow(doubts, false);
    const ArrowDoubt* contradicted = worstArrow(doubts, true);
    if (allowed != nullptr) {
        return sentenceOn(*allowed, doubts, model);
    }
    if (contradicted != nullptr) {
        return sentenceOn(*contradicted, doubts, model) +
               " But the table speaks against that, and against every other change of one arrow "
               "that would weaken the plan.";
    }
    return "No change of a single arrow weakens this plan.";
}

std::string verdictOnHidden(const HiddenDoubt& doubt, const Model& model)
{
    const std::string step = quote(model.name(doubt.step));
    if (!doubt.tippingPoint) {
        return fmt::format("Even a very strong hidden cause of {} and the outcome leaves more than "
                           "half of the gain.",
                           step);
    }
    const auto [onStep, onOutcome] = *doubt.tippingPoint;
    std::string text =
        fmt::format("A hidden cause of {} and the outcome would take away half of the gain if it "
                    "had a strength of {:.1f} on the outcome and {:.2g} on {}.",
                    step, onOutcome, std::abs(onStep), step);
    if (!doubt.measured.empty()) {
        const auto& [node, strengths] = doubt.measured.front();
        text += fmt::format(" For comparison, the strongest other cause that is measured, {}, has "
                            "{:.1f} on the outcome{}.",
                            quote(model.name(node)), strengths.onOutcome,
                            strengths.onStep < 0.005
                                ? ""
                                : fmt::format(" and {:.2f} on {}", strengths.onStep, step));
    }
    return text;
}

std::string verdictOnHidden(const PlanDoubts& doubts, const Model& model)
{
    return !hasGain(doubts) ? "The plan has no gain that a hidden cause could take away."
           : doubts.hidden.empty()
               ? "No further hidden cause can be fitted for the steps of this plan."
           : !doubts.hidden.front().tippingPoint && doubts.hidden.size() > 1
               ? "Even a very strong hidden cause of one step and the outcome leaves more than "
                 "half of the gain."
               : verdictOnHidden(doubts.hidden.front(), model);
}

std::string verdictOnFollowing(const PlanDoubts& doubts, const Model& model)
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
                        quote(model.name(*needed.step)), wholePercent(needed.improvements.front()));
    }
    return text;
}

std::string verdictOnRivals(const PlanDoubts& doubts)
{
    std::string text = doubts.rivals.empty() ? "The project keeps no other graph." : "";
    if (const RivalDoubt* worst = worstRival(doubts)) {
        text = *worst->improvement < doubts.improvement - slightChange
                   ? fmt::format("Under the graph “{}”, the plan brings {} instead of {}.",
                                 worst->name, wholePercent(*worst->improvement),
                                 wholePercent(doubts.improvement))
                   : "The plan does as well under every other graph that could be scored.";
    }
    for (const RivalDoubt& rival : doubts.rivals) {
        text += rival.improvement ? ""
                                  : fmt::format(" There is no figure for “{}”: {}.", rival.name,
                                                rival.improvement.error().message);
    }
    return std::string(trim(text));
}

DoubtKind weakestKind(const PlanDoubts& doubts)
{
    const ArrowDoubt* arrow = worstArrow(doubts, false);
    const RivalDoubt* rival = worstRival(doubts);
    const double ofArrow = arrow != nullptr ? arrow->improvement : 1;
    const double ofRival = rival != nullptr ? *rival->improvement : 1;
    const double lowest = std::min(ofArrow, ofRival);
    const bool tips = !doubts.hidden.empty() && doubts.hidden.front().tippingPoint;
    if (lowest > std::midpoint(doubts.before, doubts.improvement) &&
        (tips || lowest >= doubts.improvement - slightChange)) {
        return DoubtKind::Hidden;
    }
    return ofRival <= ofArrow ? DoubtKind::Rival : DoubtKind::Arrow;
}

std::string weakestPoint(const PlanDoubts& doubts, const Model& model)
{
    const DoubtKind kind = weakestKind(doubts);
    return !hasGain(doubts)           ? ""
           : kind == DoubtKind::Arrow ? verdictOnArrows(doubts, model)
           : kind == DoubtKind::Rival ? verdictOnRivals(doubts)
                                      : verdictOnHidden(doubts, model);
}

} // namespace icr
