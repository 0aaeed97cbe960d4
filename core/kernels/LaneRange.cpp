#include "core/kernels/LaneRange.h"

namespace icr {
namespace {

LaneRange lanesOverCorners(Operation operation, LaneRange a, LaneRange b, RangeRoom& room)
{
    LaneRange result = LaneRange::of(compute(operation, a.low, b.low, room.low()));
    Scratch corner;
    const auto add = [&](Lanes x, Lanes y) {
        const Lanes value = compute(operation, x, y, corner.first(batchSize));
        result.high = compute(Operation::Max, result.high, value, room.high());
        result.low = compute(Operation::Min, result.low, value, room.low());
    };
    add(a.high, b.high);
    if (!a.isPoint() && !b.isPoint()) {
        add(a.low, b.high);
        add(a.high, b.low);
    }
    return result;
}

LaneRange sizesOf(LaneRange a, RangeRoom& room)
{
    using enum Operation;
    const Lanes below = compute(Negate, a.high, {}, room.low());
    return {compute(Max, compute(Max, below, a.low, room.low()), Lanes::of(0), room.low()),
            compute(Max, compute(Negate, a.low, {}, room.high()), a.high, room.high())};
}

} // namespace

LaneRange joined(LaneRange a, LaneRange b, RangeRoom& room)
{
    // A point that lies in the room has its one column in the low half.
    const Lanes high = compute(Operation::Max, a.high, b.high, room.high());
    return {compute(Operation::Min, a.low, b.low, room.low()), high};
}

LaneRange encloseSquare(LaneRange a, RangeRoom& room)
{
    if (a.isPoint()) {
        return LaneRange::of(compute(Operation::Multiply, a.low, a.low, room.low()));
    }
    const auto [low, high] = sizesOf(a, room);
    return {compute(Operation::Multiply, low, low, room.low()),
            compute(Operation::Multiply, high, high, room.high())};
}

LaneRange enclose(Operation operation, LaneRange a, LaneRange b, RangeRoom& room)
{
    using enum Operation;
    if (a.isPoint() && b.isPoint()) {
        return LaneRange::of(compute(operation, a.low, b.low, room.low()));
    }
    if (!a.varies() && !b.varies()) {
        return LaneRange::of(enclose(operation, a[0], b[0]));
    }
    const auto monotone = [&](bool risesWithA, bool risesWithB) {
        return LaneRange{compute(operation, risesWithA ? a.low : a.high,
                                 risesWithB ? b.low : b.high, room.low()),
                         compute(operation, risesWithA ? a.high : a.low,
                                 risesWithB ? b.high : b.low, room.high())};
    };
    const auto isNumber = [](LaneRange range) { return range.isPoint() && !range.varies(); };
    switch (operation) {
    case Add:
    case Min:
    case Max:
    case Sigmoid:
    case Tanh:
    case Exp:
        return monotone(true, true);
    case Subtract:
    case Greater:
    case GreaterOrEqual:
        return monotone(true, false);
    case Negate:
    case Less:
    case LessOrEqual:
        return monotone(false, true);
    case Abs:
        return sizesOf(a, room);
    case Multiply:
        return isNumber(a) || isNumber(b) ? monotone(b.low.constant >= 0, a.low.constant >= 0)
                                          : lanesOverCorners(operation, a, b, room);
    case Divide:
        if (b.isWithin(std::numeric_limits<double>::min(), Domain::unbounded)) {
            return lanesOverCorners(operation, a, b, room);
        }
        break;
    default:
        break;
    }
    return room.fill([&](std::size_t lane) { return enclose(operation, a[lane], b[lane]); });
}

} // namespace icr
