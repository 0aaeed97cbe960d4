#include "core/model/MechanismRanges.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

/// The share of the noise that is at most `cut`. It rises with the cut.
ValueRange shareUpTo(const Evidence* evidence, ValueRange cut)
{
    const double low = evidence != nullptr ? evidence->low : 0;
    const double high = evidence != nullptr ? evidence->high : 1;
    if (high <= low) {
        const double noise = std::max(high, std::numeric_limits<double>::min());
        return {noise <= cut.low ? 1.0 : 0.0, noise <= cut.high ? 1.0 : 0.0};
    }
    return {std::clamp((cut.low - low) / (high - low), 0.0, 1.0),
            std::clamp((cut.high - low) / (high - low), 0.0, 1.0)};
}

/// What the levels from `first` up to `last` have of all probability.
ValueRange shareOfLevels(std::span<const ValueRange> parameters, std::size_t first,
                         std::size_t last)
{
    ValueRange own{0, 0};
    ValueRange others{0, 0};
    for (std::size_t level = 0; level < parameters.size(); ++level) {
        ValueRange& sum = level >= first && level < last ? own : others;
        sum = {sum.low + std::clamp(parameters[level].low, 0.0, 1.0),
               sum.high + std::clamp(parameters[level].high, 0.0, 1.0)};
    }
    const double low = own.low > 0 ? own.low / (own.low + others.high) : 0;
    const double high = own.high > 0 ? own.high / (own.high + others.low) : 0;
    return {low * (1 - 1e-13), high * (1 + 1e-13)};
}

LaneRange encloseDrawnNumber(const Mechanism& mechanism, const Evidence* evidence,
                             std::span<const LaneRange> parameters, Lanes draws, RangeRoom& room)
{
    constexpr double far = 1e150;
    const std::array<ValueRange, 4> allowed{{{-far, far}, {0, far}, {1e-6, 1e9}, {1e-6, 1e9}}};
    unsigned wide = 0;
    for (unsigned at = 0; at < allowed.size(); ++at) {
        if (!parameters[at].isWithin(allowed[at].low, allowed[at].high)) {
            return LaneRange::of(ValueRange());
        }
        wide |= parameters[at].isPoint() ? 0 : 1U << at;
    }
    const auto valueAt = [&](unsigned corner, LaneBuffer out) {
        std::array<Lanes, 4> own;
        for (unsigned at = 0; at < own.size(); ++at) {
            own[at] = (corner >> at & 1U) != 0 ? parameters[at].high : parameters[at].low;
        }
        return mechanism.recompute(evidence, own, draws, out);
    };
    LaneRange values = LaneRange::of(valueAt(0, room.low()));
    // The value rises with the location, which is all that is wide in most equations.
    if (wide == 1) {
        return {values.low, valueAt(1, room.high())};
    }
    Scratch other;
    for (unsigned corner = wide; corner != 0; corner = (corner - 1) & wide) {
        values = joined(values, LaneRange::of(valueAt(corner, other.first(batchSize))), room);
    }
    return values;
}

/// The level is the number of tails that the noise is at most.
LaneRange encloseDrawnLevel(const Mechanism& mechanism, const RangeProgram::LaneOutputs& parameters,
                            Lanes noise, RangeRoom& room)
{
    using enum Operation;
    // The first output of a binary variable is the chance of level 1.
    const bool binary = mechanism.kind() == ValueKind::Binary;
    const auto levelAt = [&](Lanes LaneRange::*end, LaneBuffer out) {
        std::array<Scratch, 2> rooms;
        Lanes tail = Lanes::of(0);
        Lanes level = Lanes::of(0);
        for (std::size_t at = mechanism.levelCount() - 1; at > 0; --at) {
            tail = !parameters.tails.empty()
                       ? parameters.tails[at - 1].*end
                       : compute(Add, tail, parameters.outputs[binary ? 0 : at].*end,
                                 rooms[0].first(batchSize));
            level = compute(Add, level,
                            compute(LessOrEqual, noise, tail, rooms[1].first(batchSize)), out);
        }
        return level;
    };
    return {levelAt(&LaneRange::low, room.low()), levelAt(&LaneRange::high, room.high())};
}

} // namespace

// The value is monotone in the location, the spread and the shape, so the corners hold it.
ValueRange encloseValue(const Mechanism& mechanism, const Evidence& evidence,
                        std::span<const ValueRange> parameters)
{
    constexpr double largest = 1e150;
    const ValueRange location = parameters[0];
    const ValueRange spread{std::max(parameters[1].low, 0.0), std::max(parameters[1].high, 0.0)};
    const ValueRange shape{std::clamp(parameters[2].low, 1e-6, 1e9),
                           std::clamp(parameters[2].high, 1e-6, 1e9)};
    if (location.low < -largest || location.high > largest || spread.high > largest) {
        return {};
    }
    const std::array ends{location, spread, shape};
    std::optional<ValueRange> values;
    for (unsigned corner = 0; corner < 8; ++corner) {
        std::array<Lanes, 4> own{{{}, {}, {}, Lanes::of(parameters[3].low)}};
        bool repeated = false;
        for (unsigned at = 0; at < ends.size(); ++at) {
            const bool upper = (corner >> at & 1U) != 0;
            repeated = repeated || (upper && ends[at].isPoint());
            own[at] = Lanes::of(upper ? ends[at].high : ends[at].low);
        }
        if (!repeated) {
            double room = 0;
            const ValueRange value =
                ValueRange::of(mechanism.recompute(&evidence, own, Lanes::of(0.5), {&room, 1})[0]);
            values = values ? values->joined(value) : value;
        }
    }
    const bool exact = location.isPoint() && spread.isPoint() && shape.isPoint();
    return exact || mechanism.kind() == ValueKind::Whole ? *values : values->padded(1e-10);
}

void encloseChances(const Mechanism& mechanism, const Evidence* evidence,
                    std::span<const ValueRange> parameters, std::span<ValueRange> chances,
                    std::span<const ValueRange> tails)
{
    const std::size_t count = chances.size();
    if (mechanism.kind() == ValueKind::Binary) {
        chances[1] = shareUpTo(evidence, parameters[0]);
        chances[0] = {1 - chances[1].high, 1 - chances[1].low};
    } else if (mechanism.kind() == ValueKind::Ordered) {
        ValueRange from{1, 1};
        for (std::size_t level = 0; level < count; ++level) {
            const ValueRange above =
                level + 1 < count
                    ? shareUpTo(evidence, tails.empty()
                                              ? shareOfLevels(parameters, level + 1, count)
                                              : tails[level].padded(1e-13))
                    : ValueRange{0, 0};
            chances[level] = {std::max(0.0, from.low - above.high),
                              std::max(0.0, from.high - above.low)};
            from = above;
        }
    } else if (evidence == nullptr) {
        for (std::size_t level = 0; level < count; ++level) {
            chances[level] = shareOfLevels(parameters, level, level + 1);
        }
    } else {
        // The Gumbel coupling is not monotone in the probabilities, so only points are worked out.
        std::vector<Lanes> point(count);
        std::ranges::transform(parameters, point.begin(),
                               [](ValueRange own) { return Lanes::of(own.low); });
        const bool known =
            std::ranges::all_of(parameters, &ValueRange::isPoint) && !mechanism.flaw(point, 1);
        for (std::size_t level = 0; level < count; ++level) {
            double room = 0;
            chances[level] =
                known ? ValueRange::of(mechanism.chanceOf(static_cast<double>(level), evidence,
                                                          point, {&room, 1})[0])
                      : ValueRange{0, 1};
        }
    }
}

LaneRange encloseDrawn(const Mechanism& mechanism, const Evidence* evidence,
                       const RangeProgram::LaneOutputs& parameters, Lanes draws, RangeRoom& room)
{
    if (mechanism.levelCount() == 0) {
        return encloseDrawnNumber(mechanism, evidence, parameters.outputs, draws, room);
    }
    if (mechanism.kind() != ValueKind::Unordered || evidence == nullptr) {
        Scratch column;
        const Lanes noise = evidence == nullptr ? draws
                                                : addScaled(Lanes::of(evidence->low),
                                                            evidence->high - evidence->low, draws,
                                                            column.first(batchSize));
        return encloseDrawnLevel(mechanism, parameters, noise, room);
    }
    // The Gumbel coupling again.
    std::vector<Lanes> point(parameters.outputs.size());
    std::ranges::transform(parameters.outputs, point.begin(), &LaneRange::low);
    return std::ranges::all_of(parameters.outputs, &LaneRange::isPoint) &&
                   !mechanism.flaw(point, batchSize)
               ? LaneRange::of(mechanism.recompute(evidence, point, draws, room.low()))
               : LaneRange::of(ValueRange());
}

} // namespace icr
