#include "core/model/Tabulation.h"

#include "core/kernels/Kernels.h"

namespace icr {
namespace {

/// A table pays if it has so many lanes for each cell, and the equation so many operations.
constexpr std::size_t lanesPerCell = 4;
constexpr std::size_t fewestOperations = 16;
constexpr std::size_t mostCells = batchSize / lanesPerCell;
/// The widest vector, in numbers.
constexpr std::size_t wholeVector = 8;

} // namespace

Result<Parameters> Tabulation::parameters(NodeId node, ModelState& state, std::size_t count)
{
    const bool pays = count >= lanesPerCell * wholeVector &&
                      m_model.mechanism(node).program().operationCount() >= fewestOperations;
    if (const std::size_t cells = pays ? countCells(node, state, count) : 0; cells > 0) {
        Node& own = m_nodes[node];
        if (own.ranges != m_ranges) {
            // An equation may be undefined in a cell that no lane is in.
            own.table = runCells(node, state, cells).value_or(Parameters());
            own.ranges = m_ranges;
        }
        if (!own.table.empty()) {
            return cells == 1 ? own.table : lookUp(node, own.table, count);
        }
    }
    m_nodes[node].ranges.clear();
    return state.parameters(node, count);
}

const Tabulation::Node& Tabulation::coded(NodeId node, Lanes values, std::size_t count)
{
    Node& own = m_nodes[node];
    if (std::exchange(own.isCoded, true)) {
        return own;
    }
    own.span = 0;
    own.origin = values[0] - mostCells;
    if (m_model.kind(node) == ValueKind::Continuous ||
        !allWithin(values, own.origin, own.origin + 2 * mostCells, count)) {
        return own;
    }
    own.codes.resize(count);
    std::uint8_t* const codes = own.codes.data();
    const double origin = own.origin;
    int lowest = mostCells;
    int highest = mostCells;
    for (std::size_t lane = 0; lane < count; ++lane) {
        const auto code = static_cast<int>(values.column[lane] - origin);
        codes[lane] = static_cast<std::uint8_t>(code);
        lowest = std::min(lowest, code);
        highest = std::max(highest, code);
    }
    own.lowest = static_cast<std::uint8_t>(lowest);
    own.span = static_cast<std::size_t>(highest - lowest) + 1;
    return own;
}

std::size_t Tabulation::countCells(NodeId node, const ModelState& state, std::size_t count)
{
    m_varying.clear();
    m_ranges.clear();
    std::size_t cells = 1;
    for (const NodeId parent : m_model.graph().parents(node)) {
        const Lanes values = state.lanes()[parent];
        if (!values.varies()) {
            m_ranges.insert(m_ranges.end(), {values.constant, 1});
            continue;
        }
        const Node& own = coded(parent, values, count);
        cells *= own.span;
        if (cells == 0 || cells * lanesPerCell > count) {
            return 0;
        }
        m_varying.emplace_back(parent, values);
        m_ranges.insert(m_ranges.end(), {own.origin + own.lowest, static_cast<double>(own.span)});
    }
    return m_varying.empty() ? 0 : cells;
}

Result<Parameters> Tabulation::runCells(NodeId node, ModelState& state, std::size_t cells)
{
    const std::size_t padded = (cells + wholeVector - 1) / wholeVector * wholeVector;
    m_nodes[node].cells.resize(m_varying.size() * padded);
    double* column = m_nodes[node].cells.data();
    std::size_t stride = 1;
    for (const auto& [parent, values] : m_varying) {
        const Node& own = m_nodes[parent];
        const double least = own.origin + own.lowest;
        for (std::size_t cell = 0, step = 0; cell < padded; cell += stride) {
            std::fill_n(column + cell, std::min(stride, padded - cell),
                        least + static_cast<double>(step));
            step = step + 1 == own.span ? 0 : step + 1;
        }
        state.set(parent, own.span == 1 ? Lanes::of(least) : Lanes{column});
        column += padded;
        stride *= own.span;
    }
    auto table = state.parameters(node, padded);
    for (const auto& [parent, values] : m_varying) {
        state.set(parent, values);
    }
    return table;
}

Parameters Tabulation::lookUp(NodeId node, Parameters table, std::size_t count)
{
    // Whole batches, in bytes that wrap round, let the compiler use vectors.
    std::array<std::uint8_t, batchSize> cells{};
    std::array<std::uint8_t, batchSize> codes{};
    std::size_t stride = 1;
    for (const auto& [parent, values] : m_varying) {
        const Node& own = m_nodes[parent];
        std::ranges::copy(own.codes, codes.begin());
        const auto factor = static_cast<std::uint8_t>(stride);
        const std::uint8_t lowest = own.lowest;
        for (std::size_t lane = 0; lane < batchSize; ++lane) {
            cells[lane] = static_cast<std::uint8_t>(cells[lane] + factor * (codes[lane] - lowest));
        }
        stride *= own.span;
    }
    Node& own = m_nodes[node];
    own.parameters.assign(table.begin(), table.end());
    own.columns.resize(count *
                       static_cast<std::size_t>(std::ranges::count_if(table, &Lanes::varies)));
    double* column = own.columns.data();
    for (Lanes& parameter : own.parameters) {
        if (const double* values = parameter.column) {
#pragma GCC unroll 4
            for (std::size_t lane = 0; lane < count; ++lane) {
                column[lane] = values[cells[lane]];
            }
            parameter = {column};
            column += count;
        }
    }
    return own.parameters;
}

} // namespace icr
