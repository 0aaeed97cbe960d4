#include "core/learn/DecisionTree.h"

#include <array>

namespace icr {
namespace {

/// A row of the bootstrap sample, with its value of the feature being tried.
struct Drawn {
    double value;
    std::uint32_t row;
    std::uint16_t times;
    bool favourable;
};

/// Counts stay whole, so that a split does not depend on the order in which ties were sorted.
struct Tally {
    std::array<std::size_t, 2> draws{};
    std::size_t rows = 0;

    void add(const Drawn& drawn)
    {
        draws[drawn.favourable ? 1 : 0] += drawn.times;
        ++rows;
    }

    Tally without(const Tally& part) const
    {
        return {{draws[0] - part.draws[0], draws[1] - part.draws[1]}, rows - part.rows};
    }
};

Tally tallyOf(std::span<const Drawn> sample)
{
    Tally tally;
    for (const Drawn& drawn : sample) {
        tally.add(drawn);
    }
    return tally;
}

class Grower {
public:
    Grower(const Model& model, std::span<const Values> rows, const ForestSettings& settings,
           Seed seed, std::span<const NodeId> features)
        : m_model(model), m_rows(rows), m_settings(settings), m_random(seed),
          m_features(features.begin(), features.end())
    {
    }

    DecisionTree grow()
    {
        std::vector<std::uint16_t> times(m_rows.size(), 0);
        for (std::size_t draw = 0; draw < m_rows.size(); ++draw) {
            ++times[m_random.below(m_rows.size())];
        }
        std::vector<Drawn> sample;
        for (std::uint32_t row = 0; row < m_rows.size(); ++row) {
            if (times[row] > 0) {
                sample.push_back({0, row, times[row], m_rows[row][m_model.outcome()] == 1});
            }
        }
        if (const Tally all = tallyOf(sample);
            m_settings.balanced && all.draws[0] * all.draws[1] > 0) {
            m_favourableWeight =
                static_cast<double>(all.draws[0]) / static_cast<double>(all.draws[1]);
        }
        m_tree.resize(1);
        growAt(0, sample, 0);
        return std::move(m_tree);
    }

private:
    struct Split {
        TreeNode node;
        double impurity = std::numeric_limits<double>::infinity();
    };

    double favourableShare(const Tally& tally) const
    {
        const double good = m_favourableWeight * static_cast<double>(tally.draws[1]);
        return good / (good + static_cast<double>(tally.draws[0]));
    }

    /// Half the Gini impurity, times the weight of the rows.
    double impurity(const Tally& tally) const
    {
        return favourableShare(tally) * static_cast<double>(tally.draws[0]);
    }

    void growAt(std::size_t at, std::span<Drawn> sample, std::size_t depth)
    {
        const Tally all = tallyOf(sample);
        m_tree[at].value = favourableShare(all);
        if (depth == m_settings.depth || all.draws[0] == 0 || all.draws[1] == 0) {
            return;
        }
        // Features that cannot split these rows do not count toward the square root.
        const auto wanted = static_cast<std::size_t>(std::sqrt(m_features.size()));
        m_random.shuffle(m_features);
        Split best;
        std::size_t tried = 0;
        for (auto feature = m_features.begin(); feature != m_features.end() && tried < wanted;
             ++feature) {
            tried += tryFeature(*feature, sample, all, best) ? 1 : 0;
        }
        if (std::isinf(best.impurity)) {
            return;
        }
        const std::size_t left = m_tree.size();
        m_tree.resize(left + 2);
        m_tree[at] = best.node;
        m_tree[at].left = static_cast<std::uint32_t>(left);
        const auto right = std::ranges::partition(sample, [&](const Drawn& drawn) {
            return best.node.sendsLeft(m_rows[drawn.row][best.node.feature]);
        });
        growAt(left, sample.first(sample.size() - right.size()), depth + 1);
        growAt(left + 1, sample.last(right.size()), depth + 1);
    }

    /// Returns whether the feature varies among the rows.
    bool tryFeature(NodeId feature, std::span<Drawn> sample, const Tally& all, Split& best) const
    {
        for (Drawn& drawn : sample) {
            drawn.value = m_rows[drawn.row][feature];
        }
        std::ranges::sort(sample, {}, &Drawn::value);
        const bool byLevel = m_model.kind(feature) == ValueKind::Unordered;
        Tally left;
        for (std::size_t at = 0; at < sample.size(); ++at) {
            left.add(sample[at]);
            const double value = sample[at].value;
            const double next = at + 1 < sample.size() ? sample[at + 1].value : Domain::unbounded;
            if (next == value) {
                continue;
            }
            const Tally right = all.without(left);
            if (std::min(left.rows, right.rows) >= m_settings.smallestLeaf &&
                impurity(left) + impurity(right) < best.impurity) {
                best = {{0, feature, byLevel, byLevel ? value : cutBetween(value, next)},
                        impurity(left) + impurity(right)};
            }
            left = byLevel ? Tally() : left;
        }
        return sample.front().value < sample.back().value;
    }

    const Model& m_model;
    std::span<const Values> m_rows;
    const ForestSettings& m_settings;
    Random m_random;
    std::vector<NodeId> m_features;
    double m_favourableWeight = 1;
    DecisionTree m_tree;
};

} // namespace

DecisionTree growTree(const Model& model, std::span<const Values> rows,
                      const ForestSettings& settings, Seed seed, std::span<const NodeId> features)
{
    return Grower(model, rows, settings, seed, features.empty() ? model.features() : features)
        .grow();
}

} // namespace icr
