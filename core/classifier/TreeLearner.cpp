#include "core/classifier/TreeLearner.h"

#include "core/kernels/Domain.h"
#include <algorithm>
#include <numeric>

namespace icr {
namespace {

/// The cut between two neighbouring values. It lies a hair above their middle, so that rounding
/// does not decide for a value that is just the middle.
double cutBetween(double low, double high)
{
    const double cut = low / 2 + high / 2 + (1e-7 * high - 1e-7 * low);
    return cut < high ? cut : low;
}

class TreeGrower {
public:
    TreeGrower(std::span<const BinnedFeature> features, std::span<const Derivatives> ofRow,
               const SplitRules& rules)
        : m_features(features), m_ofRow(ofRow), m_rules(rules), m_all(features.size())
    {
        std::iota(m_all.begin(), m_all.end(), std::size_t{0});
    }

    GrownTree grow(std::span<std::uint32_t> rows) &&
    {
        m_grown = {DecisionTree(1), {{.rows = rows}}};
        growAt(0, 0);
        return std::move(m_grown);
    }

private:
    struct Split {
        double worth = 0;
        const BinnedFeature* feature = nullptr;
        std::size_t bin = 0;
        std::size_t nextBin = 0;
    };

    void growAt(std::size_t at, std::size_t depth)
    {
        const std::span<std::uint32_t> rows = m_grown.nodes[at].rows;
        Derivatives all;
        for (const std::uint32_t row : rows) {
            all = all + m_ofRow[row];
        }
        m_grown.nodes[at].sum = all;
        Split best{m_rules.leastWorth(all, depth)};
        if (best.worth == Domain::unbounded) {
            return;
        }
        std::size_t tried = 0;
        for (const std::size_t place : m_rules.features ? m_rules.features(depth) : m_all) {
            if (tried < m_rules.mostFeatures) {
                sumByBin(m_features[place], rows);
                tryBins(m_features[place], all, depth, best);
                tried += m_bins.size() > 1 ? 1 : 0;
            }
        }
        if (best.feature == nullptr) {
            return;
        }
        const BinnedFeature& feature = *best.feature;
        const std::size_t left = m_grown.tree.size();
        const double top = feature.highest[best.bin];
        m_grown.tree[at] = {static_cast<std::uint32_t>(left), feature.node, feature.byLevel,
                            feature.byLevel ? top : cutBetween(top, feature.lowest[best.nextBin])};
        m_grown.nodes[at] = {all, rows, &feature, best.bin};
        const auto right = std::ranges::stable_partition(
            rows, [&](std::uint32_t row) { return feature.sendsLeft(row, best.bin); });
        m_grown.tree.resize(left + 2);
        m_grown.nodes.push_back({.rows = rows.first(rows.size() - right.size())});
        m_grown.nodes.push_back({.rows = rows.last(right.size())});
        growAt(left, depth + 1);
        growAt(left + 1, depth + 1);
    }

    /// Leaves the bins that the rows have, in order. Few rows among many bins are sorted.
    void sumByBin(const BinnedFeature& feature, std::span<const std::uint32_t> rows)
    {
        m_bins.clear();
        if (feature.highest.size() <= 8 * rows.size()) {
            m_histogram.assign(feature.highest.size(), {});
            for (const std::uint32_t row : rows) {
                m_histogram[feature.ofRow[row]] = m_histogram[feature.ofRow[row]] + m_ofRow[row];
            }
            for (std::size_t bin = 0; bin < m_histogram.size(); ++bin) {
                if (m_histogram[bin].rows > 0) {
                    m_bins.emplace_back(bin, m_histogram[bin]);
                }
            }
            return;
        }
        m_sorted.assign(rows.begin(), rows.end());
        std::ranges::sort(m_sorted, {},
                          [&](std::uint32_t row) { return std::pair(feature.ofRow[row], row); });
        for (const std::uint32_t row : m_sorted) {
            if (m_bins.empty() || m_bins.back().first != feature.ofRow[row]) {
                m_bins.emplace_back(feature.ofRow[row], Derivatives());
            }
            m_bins.back().second = m_bins.back().second + m_ofRow[row];
        }
    }

    void tryBins(const BinnedFeature& feature, const Derivatives& all, std::size_t depth,
                 Split& best) const
    {
        Derivatives left;
        for (std::size_t at = 0; at + (feature.byLevel ? 0 : 1) < m_bins.size(); ++at) {
            const auto& [bin, sum] = m_bins[at];
            left = feature.byLevel ? sum : left + sum;
            if (const double worth = m_rules.worth(left, all - left, depth); worth > best.worth) {
                const bool centres = m_rules.centresCuts && !feature.byLevel;
                best = {worth, &feature, bin, centres ? m_bins[at + 1].first : bin + 1};
            }
        }
    }

    std::span<const BinnedFeature> m_features;
    std::span<const Derivatives> m_ofRow;
    const SplitRules& m_rules;
    std::vector<std::size_t> m_all;
    GrownTree m_grown;
    std::vector<Derivatives> m_histogram;
    std::vector<std::uint32_t> m_sorted;
    std::vector<std::pair<std::size_t, Derivatives>> m_bins;
};

} // namespace

BinnedFeature::BinnedFeature(NodeId own, std::span<const double> values, bool unordered,
                             std::size_t fewestRows)
    : node(own), byLevel(unordered)
{
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    for (std::size_t end = 1, start = 0; end <= sorted.size(); ++end) {
        if (end == sorted.size() ||
            (sorted[end - 1] < sorted[end] && (byLevel || end - start >= fewestRows))) {
            lowest.push_back(sorted[std::exchange(start, end)]);
            highest.push_back(sorted[end - 1]);
        }
    }
    for (const double value : values) {
        ofRow.push_back(
            static_cast<std::uint32_t>(std::ranges::lower_bound(highest, value) - highest.begin()));
    }
}

std::vector<BinnedFeature> binFeatures(const Model& model, std::span<const Values> rows,
                                       std::span<const NodeId> features, std::size_t fewestRows)
{
    std::vector<BinnedFeature> binned;
    std::vector<double> values(rows.size());
    for (const NodeId node : features) {
        std::ranges::transform(rows, values.begin(),
                               [node](const Values& row) { return row[node]; });
        binned.emplace_back(node, values, model.kind(node) == ValueKind::Unordered, fewestRows);
    }
    return binned;
}

GrownTree growTree(std::span<const BinnedFeature> features, std::span<const Derivatives> ofRow,
                   std::span<std::uint32_t> rows, const SplitRules& rules)
{
    return TreeGrower(features, ofRow, rules).grow(rows);
}

} // namespace icr
