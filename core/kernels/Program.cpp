#include "core/kernels/Program.h"

#include "core/kernels/Kernels.h"

#include <algorithm>
#include <bit>

namespace icr {
namespace {

std::size_t at(Slot slot)
{
    return static_cast<std::size_t>(slot);
}

std::uint64_t bitOf(std::size_t input)
{
    return std::uint64_t{1} << (input % 64);
}

/// By bits, since 1 / 0 and 1 / -0 differ.
bool isSameConstant(Lanes a, Lanes b)
{
    return !a.varies() && !b.varies() &&
           std::bit_cast<std::uint64_t>(a.constant) == std::bit_cast<std::uint64_t>(b.constant);
}

} // namespace

Slot Program::addSlot(std::optional<double> value)
{
    m_constants.push_back(value);
    return static_cast<Slot>(m_constants.size() - 1);
}

Slot Program::number(double value)
{
    return addSlot(value);
}

Slot Program::variable(NodeId node)
{
    const auto known = std::ranges::find(m_inputs, node, &Input::node);
    if (known != m_inputs.end()) {
        return known->slot;
    }
    m_inputs.push_back({node, addSlot(std::nullopt)});
    return m_inputs.back().slot;
}

Slot Program::apply(Operation operation, Slot a, Slot b)
{
    using enum Operation;
    if (constant(a) && constant(b)) {
        return number(compute(operation, *constant(a), *constant(b)));
    }
    if (((operation == Add || operation == Subtract) && constant(b) == 0.0) ||
        (operation == Multiply && constant(b) == 1.0)) {
        return a;
    }
    if ((operation == Add && constant(a) == 0.0) || (operation == Multiply && constant(a) == 1.0)) {
        return b;
    }
    if (operation == Power && (constant(b) == 2.0 || constant(b) == 3.0)) {
        const Slot square = apply(Multiply, a, a);
        return constant(b) == 2.0 ? square : apply(Multiply, square, a);
    }
    m_instructions.push_back({operation, a, b, addSlot(std::nullopt)});
    return m_instructions.back().result;
}

Slot Program::addCubes(Slot sum, std::vector<Cube> cubes, Slot x)
{
    if (constant(sum) && constant(x)) {
        return number(
            icr::addCubes(Lanes::of(*constant(sum)), cubes, Lanes::of(*constant(x)), {}).constant);
    }
    m_instructions.push_back({.operation = Operation::Add,
                              .a = sum,
                              .b = x,
                              .result = addSlot(std::nullopt),
                              .firstCube = static_cast<std::uint32_t>(m_cubes.size()),
                              .cubeCount = static_cast<std::uint32_t>(cubes.size())});
    std::ranges::move(cubes, std::back_inserter(m_cubes));
    return m_instructions.back().result;
}

std::optional<double> Program::constant(Slot slot) const
{
    return m_constants[at(slot)];
}

void Program::setOutputs(std::vector<Slot> outputs)
{
    m_outputs = std::move(outputs);
    m_start.resize(m_constants.size());
    std::ranges::transform(m_constants, m_start.begin(), [](std::optional<double> value) {
        return Lanes::of(value.value_or(0));
    });

    std::vector<std::uint64_t> inputsOf(m_constants.size(), 0);
    for (std::size_t input = 0; input < m_inputs.size(); ++input) {
        inputsOf[at(m_inputs[input].slot)] = bitOf(input);
    }
    for (Instruction& step : m_instructions) {
        step.inputs = inputsOf[at(step.result)] = inputsOf[at(step.a)] | inputsOf[at(step.b)];
    }

    // A column is reused once its last reader has run, so long sums need only a few.
    std::vector<std::size_t> readers(m_constants.size(), 0);
    for (const Instruction& instruction : m_instructions) {
        ++readers[at(instruction.a)];
        ++readers[at(instruction.b)];
    }
    for (const Slot output : m_outputs) {
        ++readers[at(output)];
    }
    std::vector<std::optional<std::size_t>> columnOf(m_constants.size());
    std::vector<std::size_t> unused;
    for (Instruction& instruction : m_instructions) {
        for (const Slot read : {instruction.a, instruction.b}) {
            if (--readers[at(read)] == 0 && columnOf[at(read)]) {
                unused.push_back(*columnOf[at(read)]);
            }
        }
        if (unused.empty()) {
            unused.push_back(m_columnCount++);
        }
        instruction.column = static_cast<std::uint32_t>(unused.back());
        unused.pop_back();
        columnOf[at(instruction.result)] = instruction.column;
    }
}

std::span<const Lanes> Program::run(const PerNode<Lanes>& variables, std::size_t count,
                                    Workspace& workspace) const
{
    std::vector<Lanes>& slots = workspace.values;
    std::uint64_t changed = 0;
    if (slots.empty()) {
        changed = ~changed;
        slots = m_start;
        workspace.outputs.resize(m_outputs.size());
    }
    if (workspace.columns.size() < m_columnCount * count) {
        workspace.columns.resize(m_columnCount * count);
    }
    for (std::size_t input = 0; input < m_inputs.size(); ++input) {
        const auto [node, slot] = m_inputs[input];
        changed |= isSameConstant(slots[at(slot)], variables[node]) ? 0 : bitOf(input);
        slots[at(slot)] = variables[node];
    }
    if (changed == 0) {
        return workspace.outputs;
    }
    for (const Instruction& step : m_instructions) {
        if ((step.inputs & changed) != 0) {
            const Lanes a = slots[at(step.a)];
            const Lanes b = slots[at(step.b)];
            const LaneBuffer out{&workspace.columns[step.column * count], count};
            slots[at(step.result)] =
                step.cubeCount == 0
                    ? compute(step.operation, a, b, out)
                    : icr::addCubes(a, {&m_cubes[step.firstCube], step.cubeCount}, b, out);
        }
    }
    for (std::size_t output = 0; output < m_outputs.size(); ++output) {
        workspace.outputs[output] = slots[at(m_outputs[output])];
    }
    return workspace.outputs;
}

} // namespace icr
