#pragma once

#include "core/kernels/RangeProgram.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/recourse/confidence/StepEvidence.h"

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
class BoxBound {
public:
    virtual ~BoxBound() = default;

    /// Doing nothing does not count, and nor does a clash. The box has a range for each axis. Only
    /// actions count that cost at most `spare` more than its nearest corner.
    double over(std::span<const MoveRange> box, double spare = Domain::unbounded);

    /// Grows with the computing done so far, by the same amount on any machine.
    virtual std::size_t work() const;

protected:
    BoxBound(const Forecast& forecast, const ActionSpace& space, Method method,
             std::vector<Clash> clashes);

    /// To how many of the box's actions something applies.
    enum class Extent : std::uint8_t { Never, Maybe, Surely };

    /// A variable that an action may change and the method looks at.
    struct Step {
        NodeId node;
        std::vector<NodeId> parents;
        RangeProgram program;
        /// Whether the box sets it, and to what.
        Extent set = Extent::Never;
        ValueRange setTo;
        /// Whether a parent is set or follows.
        Extent reach = Extent::Never;
    };

    /// For the box that the steps now describe.
    virtual double bound(std::span<const MoveRange> box, double spare) = 0;

    const Forecast& forecast() const { return m_forecast; }
    const Model& model() const { return m_forecast.context().model; }
    const ActionSpace& space() const { return m_space; }
    Method method() const { return m_method; }
    /// Causes first.
    std::span<Step> steps() { return m_steps; }
    /// The person's own value, or what stands in for a gap. Where the equations and the classifier
    /// read different things for it, it is the gap.
    double startOf(NodeId node) const;
    /// Null where noise is fresh.
    const Evidence* evidenceOf(NodeId node, Outcome before) const;
    void addWork(std::size_t work) { m_work += work; }

private:
    void impose(std::span<const MoveRange> box);

    const Forecast& m_forecast;
    const ActionSpace& m_space;
    Method m_method;
    std::vector<Clash> m_clashes;
    std::vector<Step> m_steps;
    PerNode<Extent> m_set;
    PerNode<ValueRange> m_setTo;
    /// Whether it is set or follows.
    PerNode<Extent> m_altered;
    std::size_t m_work = 0;
};

} // namespace icr
