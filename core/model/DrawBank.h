#pragma once

#include "core/base/Random.h"
#include "core/model/Model.h"

#include <array>
#include <deque>
#include <mutex>

namespace icr {

/// How many draws an estimate uses. The samples are independent of one another. A search takes
/// Search, Confirm, Refine and Settle in turn. Rough is for each of the many models behind an
/// interval.
enum class Precision : std::uint8_t { Search, Confirm, Settle, Rough, Refine };

struct SampleSize {
    /// Independently scrambled point sets, whose spread gives the standard error.
    std::size_t replicates;
    std::size_t drawsEach;
};

inline constexpr std::size_t maxReplicates = 8;

constexpr SampleSize sampleSizeOf(Precision precision)
{
    switch (precision) {
    case Precision::Search:
        return {1, 256};
    case Precision::Confirm:
        return {maxReplicates, 512};
    case Precision::Refine:
        return {maxReplicates, 2048};
    case Precision::Rough:
        return {1, 64};
    case Precision::Settle:
        break;
    }
    return {maxReplicates, 8192};
}

/// Scrambled Sobol points, one dimension for each variable, as its mechanism prepares them. Every
/// person and action uses the same ones, so an estimate is a smooth function of the action.
/// Columns are made on first use, from any thread.
class DrawBank {
public:
    DrawBank(Model model, Seed seed);

    /// The replicates, one after another.
    const std::vector<double>& column(NodeId node, Precision precision) const;

private:
    struct Entry {
        std::once_flag made;
        std::vector<double> draws;
    };

    std::vector<double> make(NodeId node, Precision precision) const;

    Model m_model;
    Seed m_seed;
    PerNode<std::size_t> m_dimensions;
    mutable std::deque<std::array<Entry, 5>> m_entries;
};

} // namespace icr
