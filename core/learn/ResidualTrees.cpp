#include "core/learn/ResidualTrees.h"

#include "core/base/Random.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t treeBins = 24;
constexpr std::size_t treeDepth = 3;
constexpr std::size_t mostTreeRounds = 60;
constexpr double learningRate = 0.4;
/// A leaf is shrunk as if this much variance said that it is 0, and must have more of its own.
constexpr double leafPrior = 3;
/// What each split must gain in deviance, on average.
constexpr double priceOfSplit = 11;

using Binned = ResidualTrees::Binned;

Binned binForTrees(const Column& column)
{
    Binned binned{.nominal =
                      column.kind == ValueKind::Unordered || column.kind == ValueKind::Binary};
    std::vector<double> sorted = column.values;
    std::ranges::sort(sorted);
    const std::size_t count = hasLevels(column.kind) ? sorted.size() : treeBins;
    for (std::size_t bin = 1; bin <= count; ++bin) {
        if (const double top = sorted[(bin * sorted.size() - 1) / count];
            binned.tops.empty() || top > binned.tops.back()) {
            binned.tops.push_back(top);
        }
    }
    for (const double value : column.values) {
        binned.ofRow.push_back(static_cast<std::uint8_t>(
            std::ranges::lower_bound(binned.tops, value) - binned.tops.begin()));
    }
    return binned;
}

struct SlopeSum {
    double slope = 0;
    double variance = 0;

    void add(SlopeSum other, double factor = 1)
    {
        slope += factor * other.slope;
        variance += factor * other.variance;
    }
    double shift() const { return slope / (variance + leafPrior); }
    double gain() const { return slope * shift(); }
};

/// Grows trees on one half of the rows, and shifts both.
class Booster {
public:
    Booster(std::span<const Binned> predictors, const Leftovers& leftovers,
            std::vector<std::uint32_t> seen, std::vector<std::uint32_t> unseen)
        : m_predictors(predictors), m_leftovers(leftovers), m_seen(std::move(seen)),
          m_unseen(std::move(unseen)), m_shifts(leftovers.slopes.size(), 0)
    {
    }

    /// Each predictor in turn is made the root, which finds what only two of them show together.
    void boost(const std::stop_token& stop)
    {
        std::size_t idle = 0;
        for (std::size_t round = 0;
             round < mostTreeRounds && idle < m_predictors.size() && !stop.stop_requested();
             ++round) {
            const Growth tree = grow(m_seen, m_unseen, {}, round % m_predictors.size());
            idle = tree.leaves.size() > 1 ? 0 : idle + 1;
            for (const Leaf& leaf : idle == 0 ? std::span(tree.leaves) : std::span<const Leaf>()) {
                apply(leaf);
            }
        }
    }

    /// Of each unseen row's log-likelihood, to second order.
    void addGains(std::vector<double>& gains) const
    {
        for (const std::uint32_t row : m_unseen) {
            gains.push_back(m_shifts[row] * (m_leftovers.slopes[row] -
                                             m_leftovers.variances[row] * m_shifts[row] / 2));
        }
    }

    /// With the deviance by which unseen rows bear its leaf out as the gain.
    const TreeFinding& clearest() const { return m_clearest; }

private:
    using Rows = std::span<std::uint32_t>;
    struct Leaf {
        Rows seen;
        Rows unseen;
        std::vector<RowCondition> where;
        double shift = 0;
    };
    struct Growth {
        std::vector<Leaf> leaves;
        double profit = 0;
    };
    struct Fork {
        std::size_t predictor = 0;
        std::size_t bin = 0;
        double worth = -1;
    };

    SlopeSum leftIn(std::uint32_t row) const
    {
        return {m_leftovers.slopes[row] - m_leftovers.variances[row] * m_shifts[row],
                m_leftovers.variances[row]};
    }

    /// A root is drawn towards an even split, since its own gain may be nothing.
    void tryForks(std::size_t predictor, Rows rows, SlopeSum all, bool isRoot, Fork& best) const
    {
        const Binned& binned = m_predictors[predictor];
        std::vector<SlopeSum> bins(binned.tops.size());
        for (const std::uint32_t row : rows) {
            bins[binned.ofRow[row]].add(leftIn(row));
        }
        SlopeSum left;
        for (std::size_t bin = 0; bin < bins.size(); ++bin) {
            left = binned.nominal ? SlopeSum() : left;
            left.add(bins[bin]);
            SlopeSum right = all;
            right.add(left, -1);
            const double smaller = std::min(left.variance, right.variance);
            const double worth = left.gain() + right.gain() +
                                 (isRoot ? 2 * priceOfSplit * smaller / all.variance : 0);
            if (smaller > leafPrior && worth > best.worth) {
                best = {predictor, bin, worth};
            }
        }
    }

    Growth grow(Rows seen, Rows unseen, std::vector<RowCondition> where, std::size_t root) const
    {
        SlopeSum all;
        for (const std::uint32_t row : seen) {
            all.add(leftIn(row));
        }
        Growth stump{{{seen, unseen, where, all.shift()}}, all.gain()};
        Fork fork;
        for (std::size_t at = 0; at < m_predictors.size() && where.size() < treeDepth; ++at) {
            if (!where.empty() || at == root) {
                tryForks(at, seen, all, where.empty(), fork);
            }
        }
        // Below the root, a split that gains next to nothing is not worth following.
        if (fork.worth < 0 || (!where.empty() && fork.worth - stump.profit < priceOfSplit / 2)) {
            return stump;
        }
        const Binned& binned = m_predictors[fork.predictor];
        const auto divide = [&](Rows rows) {
            const auto goesLeft = [&](std::uint32_t row) {
                return binned.nominal ? binned.ofRow[row] == fork.bin
                                      : binned.ofRow[row] <= fork.bin;
            };
            return rows.size() - std::ranges::stable_partition(rows, goesLeft).size();
        };
        const std::size_t seenLeft = divide(seen);
        const std::size_t unseenLeft = divide(unseen);
        using Test = RowCondition::Test;
        where.push_back(
            {fork.predictor, binned.nominal ? Test::Is : Test::UpTo, binned.tops[fork.bin]});
        Growth tree = grow(seen.first(seenLeft), unseen.first(unseenLeft), where, root);
        where.back().test = binned.nominal ? Test::IsNot : Test::Above;
        const Growth right = grow(seen.subspan(seenLeft), unseen.subspan(unseenLeft), where, root);
        tree.leaves.insert(tree.leaves.end(), right.leaves.begin(), right.leaves.end());
        tree.profit += right.profit - priceOfSplit;
        return tree.profit > stump.profit ? tree : stump;
    }

    void apply(const Leaf& leaf)
    {
        SlopeSum borne;
        for (const std::uint32_t row : leaf.unseen) {
            borne.add({m_leftovers.slopes[row], m_leftovers.variances[row]});
        }
        if (borne.slope * leaf.shift > 0 && borne.gain() > m_clearest.gain) {
            m_clearest = {.gain = borne.gain(), .where = leaf.where, .tooLow = leaf.shift > 0};
        }
        for (const Rows rows : {leaf.seen, leaf.unseen}) {
            for (const std::uint32_t row : rows) {
                m_shifts[row] += learningRate * leaf.shift;
            }
        }
    }

    std::span<const Binned> m_predictors;
    const Leftovers& m_leftovers;
    std::vector<std::uint32_t> m_seen;
    std::vector<std::uint32_t> m_unseen;
    std::vector<double> m_shifts;
    TreeFinding m_clearest;
};

} // namespace

ResidualTrees::ResidualTrees(std::span<const Column> predictors)
{
    std::ranges::transform(predictors, std::back_inserter(m_predictors), binForTrees);
}

TreeFinding ResidualTrees::challenge(const Leftovers& leftovers, const std::stop_token& stop) const
{
    std::array<std::vector<std::uint32_t>, 2> halves;
    Random random(Seed{1});
    for (std::uint32_t row = 0; row < leftovers.slopes.size(); ++row) {
        halves[random.below(2)].push_back(row);
    }
    TreeFinding finding;
    std::vector<double> gains;
    for (const std::size_t half : {0U, 1U}) {
        Booster booster(m_predictors, leftovers, halves[half], halves[1 - half]);
        booster.boost(stop);
        booster.addGains(gains);
        finding = booster.clearest().gain > finding.gain ? booster.clearest() : finding;
    }
    finding.gain = std::accumulate(gains.begin(), gains.end(), 0.0);
    finding.clarity = finding.gain / std::sqrt(std::inner_product(gains.begin(), gains.end(),
                                                                  gains.begin(), 1e-9));
    return finding;
}

} // namespace icr
