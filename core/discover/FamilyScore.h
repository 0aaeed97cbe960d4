#pragma once

#include "core/data/Table.h"
#include "core/fit/Matrix.h"

#include <bitset>
#include <span>
#include <unordered_map>

namespace icr {

inline constexpr std::size_t mostSuggestedColumns = 128;

/// Columns by their places.
using ColumnSet = std::bitset<mostSuggestedColumns>;

/// Columns without gaps, ready to be scored. Threads may share them.
struct ScoredColumns {
    /// There are at most `mostSuggestedColumns`. One with only a few different numbers counts as
    /// levels.
    explicit ScoredColumns(std::span<const Column> columns);

    /// A column's place in the design: its line or an indicator for each level but one, and then
    /// its bends.
    struct Block {
        std::size_t first = 0;
        std::size_t straight = 0;
        std::size_t bends = 0;
        /// 0 for a number.
        std::size_t levels = 0;
        std::vector<std::uint8_t> codes;
        /// The share of its values that were not filled in.
        double known = 1;
    };
    /// For each row, or none if all are 1: its weight over the design effect of the clusters. That
    /// of a pair of columns is at most the smaller of their own, so the second largest is taken.
    std::vector<double> weightsUnder(const Weighting& weighting) const;

    std::vector<Block> blocks;
    Matrix design;
};

/// How well a column is explained by a set of parents, less a penalty for their parameters. Higher
/// is better. For one thread.
///
/// Levels with parents that have levels get the quotient normalised maximum likelihood of their
/// table (Silander and others, 2018). All else gets the BIC of a regression, with an indicator for
/// each level. Where two columns are clearly related beyond a line, each one's line and bends are
/// regressed on the other's (Ramsey, Andrews and Spirtes, 2025), so that neither direction is
/// favoured. That takes only the design's Gram matrix, however many rows there are.
class FamilyScore {
public:
    /// Each row counts as often as its weight says, or once if there are none. The columns must
    /// outlive it.
    explicit FamilyScore(const ScoredColumns& columns, std::span<const double> weights = {});

    std::size_t size() const { return m_columns.blocks.size(); }
    /// Against no parents.
    double of(std::size_t child, const ColumnSet& parents);
    /// The same, but with lines alone where the bends do not pay, so that a cause does not lose to
    /// a stand-in that needs only a line. This favours some directions, so it cannot choose an
    /// order.
    double givenTheOrder(std::size_t child, const ColumnSet& parents);

    struct Regression {
        /// The log-likelihood above that without the parents.
        double gain = 0;
        double parameters = 0;
    };
    Regression regress(std::size_t child, const ColumnSet& parents)
    {
        return regress(child, parents, m_curved[child]);
    }

    /// Grows with the computing done so far, by the same amount on any machine.
    std::size_t work() const { return m_work; }

private:
    double scoreOf(std::size_t child, const ColumnSet& parents, const ColumnSet& bent);
    Regression regress(std::size_t child, const ColumnSet& parents, const ColumnSet& bent);
    double ofTable(const ColumnSet& columns);
    double penalty() const;
    void findCurves();

    const ScoredColumns& m_columns;
    double m_rows = 0;
    Matrix m_gram;
    ColumnSet m_withLevels;
    /// Of the rows that count at all.
    std::vector<std::vector<std::uint8_t>> m_codes;
    std::vector<double> m_weights;
    /// k ln k for each whole count k up to the number of rows.
    std::vector<double> m_entropies;
    std::vector<std::uint16_t> m_cells;
    std::vector<double> m_counts;
    std::unordered_map<ColumnSet, double> m_tables;
    std::vector<std::unordered_map<ColumnSet, double>> m_known;
    std::vector<ColumnSet> m_curved;
    std::size_t m_work = 0;
};

} // namespace icr
