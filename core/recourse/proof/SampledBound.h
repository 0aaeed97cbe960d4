#pragma once

#include "core/model/NarrowedDraws.h"
#include "core/recourse/proof/BoxBound.h"

namespace icr {

/// Bounds the confidence that the search's fixed draws give, one draw at a time. It says nothing
/// beyond that sample. Not for CE, which draws nothing.
class SampledBound final : public BoxBound {
public:
    SampledBound(const Forecast& forecast, const ActionSpace& space, Method method,
                 std::vector<Clash> clashes = {});

private:
    double bound(std::span<const MoveRange> box, double spare) override;
    /// The bound in each lane, from this step on.
    Lanes walk(std::size_t first, Outcome before, LaneBuffer out);
    LaneRange follow(Step& step, Outcome before, RangeRoom& room);
    Lanes overOutcome(std::size_t at, LaneBuffer out);
    /// Given the outcome before, if the method keeps its noise.
    Lanes afterOutcome(std::size_t at, Outcome before, LaneBuffer out);
    LaneRange favourableChance(Step& step, Outcome before, RangeRoom& room);
    Lanes accepts(LaneBuffer out);

    NarrowedDraws m_narrowed;
    /// An outcome that the person may have had, for noise that is the same under either.
    Outcome m_possible;
    PerNode<LaneRange> m_values;
    /// One for each step.
    std::deque<RangeRoom> m_rooms;
    std::deque<RangeRoom> m_programRooms;
};

} // namespace icr
