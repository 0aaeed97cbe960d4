#include "core/model/Program.h"

#include "core/model/Kernels.h"

#include <algorithm>

namespace icr {
namespace {

std::size_t at(Slot slot)
{
    return static_cast<std::size_t>(slot);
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

std::optional<double> Program::constant(Slot slot) const
{
    return m_constants[at(slot)];
}

void Program::setOutputs(std::vector<Slot> outputs)
{
    m_outputs = std::move(outputs);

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
        instruction.column = unused.back();
        unused.pop_back();
        columnOf[at(instruction.result)] = instruction.column;
    }
}

std::span<const Lanes> Program::run(const PerNode<Lanes>& variables, std::size_t count,
                                    Workspace& workspace) const
{
    std::vector<Lanes>& slots = workspace.values;
    if (slots.empty()) {
        for (const std::optional<double>& value : m_constants) {
            slots.push_back(Lanes::of(value.value_or(0)));
        }
        workspace.outputs.resize(m_outputs.size());
    }
    if (workspace.columns.size() < m_columnCount * count) {
        workspace.columns.resize(m_columnCount * count);
    }
    for (const Input& input : m_inputs) {
        slots[at(input.slot)] = variables[input.node];
    }
    for (const Instruction& step : m_instructions) {
        const Lanes a = slots[at(step.a)];
        const Lanes b = slots[at(step.b)];
        slots[at(step.result)] =
            a.varies() || b.varies()
                ? compute(step.operation, a, b, {&workspace.columns[step.column * count], count})
                : Lanes::of(compute(step.operation, a.constant, b.constant));
    }
    for (std::size_t output = 0; output < m_outputs.size(); ++output) {
        workspace.outputs[output] = slots[at(m_outputs[output])];
    }
    return workspace.outputs;
}

} // namespace icr
