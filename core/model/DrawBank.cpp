#include "core/model/DrawBank.h"

#include "core/model/Mechanism.h"

#include <boost/random/sobol.hpp>

#include <bit>

namespace icr {
namespace {

std::vector<std::uint64_t> sobolCoordinates(std::size_t dimension, std::size_t count)
{
    // Boost leaves out the origin, without which the first 2^m points are not evenly spread.
    std::vector<std::uint64_t> coordinates{0};
    boost::random::sobol engine(dimension + 1);
    while (coordinates.size() < count) {
        for (std::size_t skipped = 0; skipped < dimension; ++skipped) {
            engine();
        }
        coordinates.push_back(engine());
    }
    return coordinates;
}

/// Owen's nested scrambling (1995) of `count` equal cells, a power of two: the halves of every
/// dyadic interval swap with probability one half. Returns where each cell goes.
std::vector<std::size_t> scrambledCells(std::size_t count, Random& random)
{
    std::vector<std::size_t> cells{0};
    while (cells.size() < count) {
        std::vector<std::size_t> halves;
        for (const std::size_t cell : cells) {
            const std::size_t swap = random.below(2);
            halves.push_back(2 * cell + swap);
            halves.push_back(2 * cell + 1 - swap);
        }
        cells = std::move(halves);
    }
    return cells;
}

} // namespace

DrawBank::DrawBank(Model model, Seed seed)
    : m_model(std::move(model)), m_seed(seed), m_dimensions(m_model.size()),
      m_entries(m_model.size())
{
    // The first dimensions are the most even, so they go to variables that an action can reach.
    std::size_t next = 0;
    for (const NodeId node : m_model.order()) {
        if (node != m_model.outcome() && !m_model.graph().parents(node).empty()) {
            m_dimensions[node] = next++;
        }
    }
}

const std::vector<double>& DrawBank::column(NodeId node, Precision precision) const
{
    Entry& entry = m_entries[indexOf(node)][static_cast<std::size_t>(precision)];
    std::call_once(entry.made, [&] { entry.draws = make(node, precision); });
    return entry.draws;
}

std::vector<double> DrawBank::make(NodeId node, Precision precision) const
{
    const auto [replicates, count] = sampleSizeOf(precision);
    const std::vector<std::uint64_t> points = sobolCoordinates(m_dimensions[node], count);
    const int shift = 64 - std::countr_zero(count);
    Random random(
        derive(derive(m_seed, m_dimensions[node]), static_cast<std::uint64_t>(precision)));
    std::vector<double> draws;
    draws.reserve(replicates * count);
    for (std::size_t replicate = 0; replicate < replicates; ++replicate) {
        const std::vector<std::size_t> cells = scrambledCells(count, random);
        for (const std::uint64_t point : points) {
            const double uniform = (static_cast<double>(cells[point >> shift]) + random.uniform()) /
                                   static_cast<double>(count);
            draws.push_back(m_model.mechanism(node).prepareDraw(std::min(uniform, 1 - 0x1p-53)));
        }
    }
    return draws;
}

} // namespace icr
