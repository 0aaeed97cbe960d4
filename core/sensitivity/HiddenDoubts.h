#pragma once

#include "core/project/fitting/FitControl.h"
#include "core/sensitivity/OtherGraphs.h"

#include <array>

namespace icr {

/// Of one cause on a changed variable and on the outcome. See `strongestCorrelation`.
struct StrengthPair {
    double onStep = 0;
    double onOutcome = 0;
};

struct MeasuredCause {
    NodeId node{};
    /// Its direct effects, as if it were hidden.
    StrengthPair strengths;
};

/// The plan under a hidden cause of the outcome and of one variable that it changes.
struct HiddenDoubt {
    /// Along each strength, from 0 to the strongest.
    static constexpr std::size_t side = 7;

    NodeId step{};
    /// The sign of `onStep` is the one with which the cause flatters the plan.
    StrengthPair strongest;
    /// By the strength on the outcome, and then by that on the step.
    std::array<std::array<double, side>, side> improvements{};
    /// The weakest that takes away half of the gain, if any does. That is the one whose greater
    /// strength is least, with log-odds counting as their correlation with a logistic noise.
    std::optional<StrengthPair> tippingPoint;
    /// The strongest on the outcome first.
    std::vector<MeasuredCause> measured;

    /// Between the points of the grid. The sign of `onStep` is ignored.
    double improvementAt(StrengthPair strengths) const;
};

/// A project's model under one more hidden cause. What is fitted serves every person and plan, for
/// as long as the project's own model stays. Threads may share one.
class HiddenCauseSensitivity {
public:
    /// One for each step on a cause of the outcome, the one that tips soonest first. `before` is
    /// the person's chance if they do nothing. Fails if it is cancelled.
    [[nodiscard]] Result<std::vector<HiddenDoubt>> doubt(const Project& project,
                                                         const Context& context,
                                                         const DoubtedPlan& plan, double before,
                                                         const FitControl& control);

private:
    struct Grid {
        std::vector<Context> contexts;
        std::vector<MeasuredCause> measured;
    };
    /// The variable, whether the plan raises it, and its level if those have no order.
    Cache<std::tuple<NodeId, bool, std::size_t>, Grid> m_grids;
};

} // namespace icr
