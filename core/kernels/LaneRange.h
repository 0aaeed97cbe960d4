#pragma once

#include "core/kernels/Kernels.h"
#include "core/kernels/ValueRange.h"

namespace icr {

/// A range of values for each draw of a batch. Unlike a ValueRange it is not rounded outward, and
/// an end may be NaN, which stands for anything.
struct LaneRange {
    Lanes low;
    Lanes high;

    static LaneRange of(ValueRange range) { return {Lanes::of(range.low), Lanes::of(range.high)}; }
    static LaneRange of(Lanes point) { return {point, point}; }

    bool varies() const { return low.varies() || high.varies(); }
    bool isPoint() const { return low.column == high.column && low.constant == high.constant; }
    /// Whether all ends are numbers from `least` to `most`.
    bool isWithin(double least, double most) const
    {
        return allWithin(low, least, most, batchSize) &&
               (isPoint() || allWithin(high, least, most, batchSize));
    }
    ValueRange operator[](std::size_t lane) const
    {
        return ValueRange::of(low[lane]).joined(ValueRange::of(high[lane]));
    }
};

/// An operation on a LaneRange takes about as long as this many on a ValueRange.
inline constexpr std::size_t columnWork = 16;

/// The two columns of a LaneRange.
class RangeRoom {
public:
    LaneBuffer low() { return m_low.first(batchSize); }
    LaneBuffer high() { return m_high.first(batchSize); }

    /// Evaluates `rangeAt(lane)` for every lane.
    template <class Function>
    LaneRange fill(Function rangeAt)
    {
        for (std::size_t lane = 0; lane < batchSize; ++lane) {
            const ValueRange range = rangeAt(lane);
            low().column[lane] = range.low;
            high().column[lane] = range.high;
        }
        return {{low().column}, {high().column}};
    }

private:
    Scratch m_low;
    Scratch m_high;
};

/// Holds both. Either may lie in the room.
LaneRange joined(LaneRange a, LaneRange b, RangeRoom& room);

/// `enclose` in each lane. Neither may lie in the room.
LaneRange enclose(Operation operation, LaneRange a, LaneRange b, RangeRoom& room);

LaneRange encloseSquare(LaneRange a, RangeRoom& room);

} // namespace icr
