#include "core/kernels/RangeProgram.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace icr {
namespace {

std::size_t placeOfSlot(Slot slot)
{
    return static_cast<std::size_t>(slot);
}

/// Each piece's slope is a quadratic, which is monotone on either side of its vertex.
std::vector<std::pair<double, double>> turnsOf(const Spline& spline)
{
    std::vector<std::pair<double, double>> turns;
    for (std::size_t at = 0; at + 1 < spline.knots.size(); ++at) {
        const double width = spline.knots[at + 1] - spline.knots[at];
        const double first = spline.curvatures[at];
        const double last = spline.curvatures[at + 1];
        const double start =
            (spline.values[at + 1] - spline.values[at]) / width - width * (2 * first + last) / 6;
        const auto slope = [&](double t) {
            return start + first * t + (last - first) * t * t / (2 * width);
        };
        const double vertex = first * last < 0 ? width * first / (first - last) : width;
        turns.emplace_back(spline.knots[at], spline.values[at]);
        for (auto [from, to] : {std::pair(0.0, vertex), {vertex, width}}) {
            const bool rises = slope(from) > 0;
            if (rises == (slope(to) > 0)) {
                continue;
            }
            for (int halving = 0; halving < 50; ++halving) {
                const double middle = (from + to) / 2;
                ((slope(middle) > 0) == rises ? from : to) = middle;
            }
            turns.emplace_back(spline.knots[at] + from, spline(spline.knots[at] + from));
        }
    }
    turns.emplace_back(spline.knots.back(), spline.values.back());
    return turns;
}

} // namespace

RangeProgram::RangeProgram(const Program& program)
    : m_program(&program), m_slots(program.m_constants.size()), m_outputs(program.m_outputs.size()),
      m_tails(program.m_tails.size())
{
    std::ranges::transform(program.m_constants, m_slots.begin(), [](std::optional<double> value) {
        return value ? ValueRange::of(*value) : ValueRange();
    });
    for (const Program::Instruction& step : program.m_instructions) {
        if (step.cubeCount > 0) {
            const auto noted =
                std::ranges::find(program.m_splines, step.result, &Program::NotedSpline::result);
            m_curves.push_back(noted == program.m_splines.end() ? Curve() : curveOf(step, *noted));
        }
    }
}

RangeProgram::Curve RangeProgram::curveOf(const Program::Instruction& step,
                                          const Program::NotedSpline& noted) const
{
    double size = std::abs(noted.spline.slopeAtStart()) + std::abs(noted.spline.slopeAtEnd());
    for (const double value : noted.spline.values) {
        size += std::abs(value);
    }
    for (const Cube& cube : std::span(m_program->m_cubes).subspan(step.firstCube, step.cubeCount)) {
        size += std::abs(cube.weight);
    }
    return {&noted, turnsOf(noted.spline), 1e-12 * size};
}

ValueRange RangeProgram::rangeOf(const Curve& curve, ValueRange x)
{
    constexpr double farthest = 1e100;
    if (curve.noted == nullptr || x.low < -farthest || x.high > farthest) {
        return {};
    }
    const Spline& spline = curve.noted->spline;
    ValueRange values = ValueRange::of(spline(x.low)).joined(ValueRange::of(spline(x.high)));
    for (const auto& [place, value] : curve.turns) {
        values = x.contains(place) ? values.joined({value, value}) : values;
    }
    const double error = curve.error * std::max({1.0, -x.low, x.high});
    return ValueRange::of(values.low - error).joined(ValueRange::of(values.high + error));
}

std::span<const ValueRange> RangeProgram::run(const PerNode<ValueRange>& variables)
{
    std::uint64_t changed = std::exchange(m_hasRun, true) ? 0 : ~std::uint64_t{0};
    for (std::size_t input = 0; const auto& [node, slot] : m_program->m_inputs) {
        const ValueRange before = std::exchange(m_slots[placeOfSlot(slot)], variables[node]);
        const bool same = before.low == variables[node].low && before.high == variables[node].high;
        changed |= same ? 0 : std::uint64_t{1} << (input % 64);
        ++input;
    }
    m_work += m_program->m_inputs.size();
    if (changed == 0) {
        return m_outputs;
    }
    auto curve = m_curves.begin();
    for (const Program::Instruction& step : m_program->m_instructions) {
        if ((step.inputs & changed) != 0) {
            const ValueRange a = m_slots[placeOfSlot(step.a)];
            m_slots[placeOfSlot(step.result)] =
                step.cubeCount > 0 ? rangeOf(*curve, curve->noted != nullptr
                                                         ? m_slots[placeOfSlot(curve->noted->x)]
                                                         : ValueRange())
                : step.operation == Operation::Multiply && step.a == step.b
                    ? encloseSquare(a)
                    : enclose(step.operation, a, m_slots[placeOfSlot(step.b)]);
            m_work += 1 + step.cubeCount;
        }
        curve += step.cubeCount > 0 ? 1 : 0;
    }
    const auto read = [this](Slot slot) { return m_slots[placeOfSlot(slot)]; };
    std::ranges::transform(m_program->m_outputs, m_outputs.begin(), read);
    std::ranges::transform(m_program->m_tails, m_tails.begin(), read);
    return m_outputs;
}

bool RangeProgram::addsApart(std::size_t output, NodeId variable, const NodeSet& changing) const
{
    struct Reads {
        bool own = false;
        bool others = false;
        bool mixed = false;
    };
    std::vector<Reads> slots(m_slots.size());
    for (const auto& [node, slot] : m_program->m_inputs) {
        slots[placeOfSlot(slot)] = {node == variable, node != variable && changing[node]};
    }
    for (const Program::Instruction& step : m_program->m_instructions) {
        const Reads a = slots[placeOfSlot(step.a)];
        const Reads b = slots[placeOfSlot(step.b)];
        const bool adds = step.operation == Operation::Add ||
                          step.operation == Operation::Subtract ||
                          step.operation == Operation::Negate;
        Reads& result = slots[placeOfSlot(step.result)] = {a.own || b.own, a.others || b.others};
        result.mixed = adds ? a.mixed || b.mixed || (step.cubeCount > 0 && b.own && b.others)
                            : result.own && result.others;
    }
    return output < m_outputs.size() && !slots[placeOfSlot(m_program->m_outputs[output])].mixed;
}

double RangeProgram::roundingOfSums() const
{
    double size = 0;
    for (const ValueRange slot : m_slots) {
        size += std::max(-slot.low, slot.high);
    }
    for (const Curve& curve : m_curves) {
        size += 1e14 * curve.error;
    }
    return 1e-14 * size;
}

const RangeProgram::LaneOutputs& RangeProgram::run(const PerNode<LaneRange>& variables,
                                                   std::deque<RangeRoom>& rooms)
{
    if (m_laneSlots.empty()) {
        for (const Lanes start : m_program->m_start) {
            m_laneSlots.push_back(LaneRange::of(start));
        }
        m_laneOutputs = {std::vector<LaneRange>(m_outputs.size()),
                         std::vector<LaneRange>(m_tails.size())};
    }
    const auto read = [this](Slot slot) { return m_laneSlots[placeOfSlot(slot)]; };
    for (const auto& [node, slot] : m_program->m_inputs) {
        m_laneSlots[placeOfSlot(slot)] = variables[node];
    }
    auto curve = m_curves.begin();
    std::size_t used = 0;
    for (const Program::Instruction& step : m_program->m_instructions) {
        RangeRoom& room = used < rooms.size() ? rooms[used] : rooms.emplace_back();
        LaneRange& result = m_laneSlots[placeOfSlot(step.result)];
        if (step.cubeCount > 0) {
            const LaneRange x = curve->noted != nullptr ? read(curve->noted->x) : LaneRange();
            const auto rangeAt = [&](std::size_t lane) { return rangeOf(*curve, x[lane]); };
            result = x.varies() ? room.fill(rangeAt) : LaneRange::of(rangeAt(0));
            m_work += x.varies() ? batchSize * step.cubeCount : step.cubeCount;
            ++curve;
        } else {
            result = step.operation == Operation::Multiply && step.a == step.b
                         ? encloseSquare(read(step.a), room)
                         : enclose(step.operation, read(step.a), read(step.b), room);
        }
        used += result.varies() ? 1 : 0;
        m_work += result.varies() ? columnWork : 1;
    }
    std::ranges::transform(m_program->m_outputs, m_laneOutputs.outputs.begin(), read);
    std::ranges::transform(m_program->m_tails, m_laneOutputs.tails.begin(), read);
    return m_laneOutputs;
}

} // namespace icr
