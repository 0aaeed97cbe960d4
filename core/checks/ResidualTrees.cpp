#include "core/checks/ResidualTrees.h"

#include "core/base/Random.h"
#include "core/data/Weighting.h"

#include "core/fit/FitLimits.h"
#include "core/kernels/Domain.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t treeBins = 24;

constexpr std::size_t mostTreeRounds = 60;
constexpr double learningRate = 0.4;
/// A leaf is shrunk as if this much variance said that it is 0, and must have more of its own.
constexpr double leafPrior = 3;
/// What each split must gain in deviance, on average.
constexpr double priceOfSplit = 11;

/// Grows trees on one half of the rows, and shifts both.
class ResidualBooster {
public:
    ResidualBooster(std::span<const BinnedFeature> predictors,
                    std::span<const Derivatives> derivatives, std::vector<std::uint32_t> seen,
                    std::vector<std::uint32_t> unseen)
        : m_predictors(predictors), m_first(derivatives),
          m_left(derivatives.begin(), derivatives.end()), m_seen(std::move(seen)),
          m_unseen(std::move(unseen)), m_shifts(derivatives.size(), 0)
    {
    }

    /// Each predictor in turn is made the root, which finds what only two of them show together.
    void boost(const std::stop_token& stop)
    {
        std::vector<std::size_t> all(m_predictors.size());
        std::iota(all.begin(), all.end(), std::size_t{0});
        std::size_t idle = 0;
        for (std::size_t round = 0;
             round < mostTreeRounds && idle < all.size() && !stop.stop_requested(); ++round) {
            const auto features = [&](std::size_t depth) {
                return depth == 0 ? std::span(all).subspan(round % all.size(), 1) : all;
            };
            GrownTree grown = growTree(m_predictors, m_left, m_seen, {leastWorth, worth, features});
            prune(grown, 0);
            idle = grown.tree.front().isLeaf() ? idle + 1 : 0;
            if (idle == 0) {
                apply(grown, 0, m_unseen, {});
            }
        }
    }

    /// Of the log-likelihood of each cluster's unseen rows, to second order.
    void addGains(std::vector<double>& gains, std::span<const std::size_t> clusters) const
    {
        for (const std::uint32_t row : m_unseen) {
            gains[clusters[row]] +=
                m_shifts[row] * (m_first[row].gradient - m_first[row].hessian * m_shifts[row] / 2);
        }
    }

    /// With the deviance by which unseen rows bear its leaf out as the gain.
    const TreeFinding& clearest() const { return m_clearest; }

private:
    /// Below the root, a split that gains next to nothing is not worth following.
    static double leastWorth(const Derivatives& all, std::size_t depth)
    {
        return depth == 0            ? -1
               : depth < mostFactors ? all.gain(leafPrior) + priceOfSplit / 2
                                     : Domain::unbounded;
    }

    /// A root is drawn towards an even split, since its own gain may be nothing.
    static double worth(const Derivatives& left, const Derivatives& right, std::size_t depth)
    {
        const double smaller = std::min(left.hessian, right.hessian);
        const double evenness = depth == 0 ? smaller / (left + right).hessian : 0;
        return smaller > leafPrior
                   ? left.gain(leafPrior) + right.gain(leafPrior) + 2 * priceOfSplit * evenness
                   : -Domain::unbounded;
    }

    /// Cost-complexity pruning. Returns what the node gains, less the price of its splits.
    static double prune(GrownTree& grown, std::size_t at)
    {
        TreeNode& node = grown.tree[at];
        const double asLeaf = grown.nodes[at].sum.gain(leafPrior);
        const double asSplit =
            node.isLeaf() ? asLeaf
                          : prune(grown, node.left) + prune(grown, node.left + 1) - priceOfSplit;
        node.left = asSplit > asLeaf ? node.left : 0;
        return std::max(asLeaf, asSplit);
    }

    void apply(const GrownTree& grown, std::size_t at, std::span<std::uint32_t> unseen,
               std::vector<RowCondition> where)
    {
        using enum Comparison::Kind;
        const GrownTree::Node& node = grown.nodes[at];
        if (const std::size_t left = grown.tree[at].left; left != 0) {
            const BinnedFeature& feature = *node.feature;
            const auto right = std::ranges::stable_partition(
                unseen, [&](std::uint32_t row) { return feature.sendsLeft(row, node.bin); });
            where.push_back(
                {indexOf(feature.node), feature.byLevel ? Is : AtMost, feature.highest[node.bin]});
            apply(grown, left, unseen.first(unseen.size() - right.size()), where);
            where.back().test = feature.byLevel ? IsNot : Above;
            return apply(grown, left + 1, unseen.last(right.size()), where);
        }
        const double shift = node.sum.step(leafPrior);
        Derivatives borne;
        for (const std::uint32_t row : unseen) {
            borne = borne + m_first[row];
        }
        if (borne.gradient * shift > 0 && borne.gain(leafPrior) > m_clearest.gain) {
            m_clearest = {.gain = borne.gain(leafPrior), .where = where, .tooLow = shift > 0};
        }
        for (const std::span<std::uint32_t> rows : {node.rows, unseen}) {
            for (const std::uint32_t row : rows) {
                m_shifts[row] += learningRate * shift;
                m_left[row].gradient = m_first[row].gradient - m_first[row].hessian * m_shifts[row];
            }
        }
    }

    std::span<const BinnedFeature> m_predictors;
    std::span<const Derivatives> m_first;
    /// After the shifts so far.
    std::vector<Derivatives> m_left;
    std::vector<std::uint32_t> m_seen;
    std::vector<std::uint32_t> m_unseen;
    std::vector<double> m_shifts;
    TreeFinding m_clearest;
};

} // namespace

ResidualTrees::ResidualTrees(std::span<const Column> predictors)
{
    for (const Column& column : predictors) {
        m_predictors.emplace_back(nodeAt(m_predictors.size()), column.values,
                                  column.kind == ValueKind::Unordered ||
                                      column.kind == ValueKind::Binary,
                                  hasLevels(column.kind) ? 1 : column.values.size() / treeBins);
    }
}

TreeFinding ResidualTrees::challenge(std::vector<Derivatives> derivatives,
                                     const Weighting& weighting, const std::stop_token& stop) const
{
    std::array<std::vector<std::uint32_t>, 2> halves;
    Random random(Seed{1});
    const std::vector<std::size_t> clusters = clusterNumbers(weighting, derivatives.size());
    std::vector<std::size_t> halfOfCluster(clusters.size());
    std::ranges::generate(halfOfCluster, [&] { return random.below(2); });
    for (std::uint32_t row = 0; row < derivatives.size(); ++row) {
        halves[halfOfCluster[clusters[row]]].push_back(row);
        derivatives[row].gradient *= weighting.weight(row);
        derivatives[row].hessian *= weighting.weight(row);
    }
    TreeFinding finding;
    std::vector<double> gains(clusters.size(), 0);
    for (const std::size_t half : {0U, 1U}) {
        ResidualBooster booster(m_predictors, derivatives, halves[half], halves[1 - half]);
        booster.boost(stop);
        booster.addGains(gains, clusters);
        finding = booster.clearest().gain > finding.gain ? booster.clearest() : finding;
    }
    finding.gain = std::accumulate(gains.begin(), gains.end(), 0.0);
    finding.zScore = finding.gain /
                     std::sqrt(std::inner_product(gains.begin(), gains.end(), gains.begin(), 1e-9));
    return finding;
}

} // namespace icr
