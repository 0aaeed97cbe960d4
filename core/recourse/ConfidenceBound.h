#pragma once

#include "core/model/RangeProgram.h"
#include "core/recourse/ActionSpace.h"
#include "core/recourse/Forecast.h"
#include "core/recourse/StepEvidence.h"

namespace icr {

/// The moves of one axis from `low` to `high`.
struct MoveRange {
    Move low = 0;
    Move high = 0;

    bool holdsZero() const { return low <= 0 && high >= 0; }
    /// The move that costs least.
    Move nearest() const { return std::clamp(0, low, high); }
};

/// Bounds a method's confidence from above over a box of actions, by running the equations on
/// ranges. For one thread. The forecast and the space must outlive it.
class ConfidenceBound {
public:
    ConfidenceBound(const Forecast& forecast, const ActionSpace& space, Method method,
                    std::vector<Clash> clashes = {});

    /// No action in the box is more confident, but for rounding of about 1e-12. Doing nothing does
    /// not count, and nor does a clash. The box has a range for each axis.
    double over(std::span<const MoveRange> box);

    /// Grows with the computing done so far, by the same amount on any machine.
    std::size_t work() const;

private:
    enum class Extent : std::uint8_t { Never, Maybe, Surely };

    struct Step {
        NodeId node;
        std::vector<NodeId> parents;
        RangeProgram program;
    };

    /// Where a walk through the steps stands.
    struct Walk {
        std::size_t step = 0;
        Outcome before = Outcome::Unfavourable;
        double combinations = 1;
    };

    void impose(std::span<const MoveRange> box);
    double walk(Walk path);
    Extent reachOf(const Step& step) const;
    ValueRange follow(Step& step, Extent reach, Outcome before);
    double overOutcome(Walk path);
    double overLevels(Walk path, const Evidence* evidence);
    double finish();
    const Evidence* evidenceOf(NodeId node, Outcome before) const;

    const Forecast& m_forecast;
    const Model& m_model;
    const ActionSpace& m_space;
    Method m_method;
    std::vector<Clash> m_clashes;
    /// Whatever an action may change and the method looks at, causes first.
    std::vector<Step> m_steps;
    /// Whether the box sets a variable, and to what.
    PerNode<Extent> m_set;
    PerNode<ValueRange> m_setTo;
    /// Whether it is set or follows, and its value then.
    PerNode<Extent> m_altered;
    PerNode<ValueRange> m_values;
    std::size_t m_work = 0;
};

} // namespace icr
