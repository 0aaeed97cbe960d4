#include "core/learn/BoostedTrees.h"

namespace icr {
namespace {

constexpr std::size_t mostBoostingBins = 128;
constexpr double leafPenalty = 1;
constexpr std::size_t smallestBoostedLeaf = 20;

struct BinnedFeature {
    NodeId node;
    bool byLevel = false;
    /// What ends each bin but the last or, for levels without an order, each level.
    std::vector<double> cuts;
    std::vector<std::uint16_t> ofRow;
};

BinnedFeature binFeature(const Model& model, std::span<const Values> rows, NodeId node)
{
    BinnedFeature feature{node, model.kind(node) == ValueKind::Unordered};
    std::vector<double> sorted(rows.size());
    std::ranges::transform(rows, sorted.begin(), [node](const Values& row) { return row[node]; });
    std::ranges::sort(sorted);
    const std::size_t least = feature.byLevel ? 1 : 1 + rows.size() / mostBoostingBins;
    for (std::size_t at = 1, start = 0; at <= sorted.size(); ++at) {
        const double next = at < sorted.size() ? sorted[at] : Domain::unbounded;
        if (sorted[at - 1] < next && at - start >= least &&
            (feature.byLevel || at < sorted.size())) {
            feature.cuts.push_back(feature.byLevel ? sorted[at - 1]
                                                   : cutBetween(sorted[at - 1], next));
            start = at;
        }
    }
    for (const Values& row : rows) {
        feature.ofRow.push_back(static_cast<std::uint16_t>(
            std::ranges::lower_bound(feature.cuts, row[node]) - feature.cuts.begin()));
    }
    return feature;
}

/// Of the log-likelihood of some rows, were their log-odds shifted.
struct Derivatives {
    double slope = 0;
    double curvature = 0;
    std::size_t rows = 0;

    Derivatives plus(const Derivatives& other) const
    {
        return {slope + other.slope, curvature + other.curvature, rows + other.rows};
    }
    Derivatives without(const Derivatives& part) const
    {
        return {slope - part.slope, curvature - part.curvature, rows - part.rows};
    }
    double step() const { return slope / (curvature + leafPenalty); }
    double gain() const { return slope * step(); }
};

struct LogOddsBooster {
    const BoostingSettings& settings;
    std::vector<BinnedFeature> features;
    std::vector<double> logOdds;
    std::vector<Derivatives> ofRow;

    void grow(DecisionTree& tree, std::size_t at, std::span<std::size_t> rows, std::size_t depth)
    {
        Derivatives all;
        for (const std::size_t row : rows) {
            all = all.plus(ofRow[row]);
        }
        double most = all.gain() + 1e-9;
        const BinnedFeature* chosen = nullptr;
        std::size_t cut = 0;
        for (const BinnedFeature& feature :
             depth < settings.depth ? features : std::span<BinnedFeature>()) {
            std::vector<Derivatives> bins(feature.cuts.size() + 1);
            for (const std::size_t row : rows) {
                bins[feature.ofRow[row]] = bins[feature.ofRow[row]].plus(ofRow[row]);
            }
            Derivatives left;
            for (std::size_t bin = 0; bin < feature.cuts.size(); ++bin) {
                left = feature.byLevel ? bins[bin] : left.plus(bins[bin]);
                const Derivatives right = all.without(left);
                if (std::min(left.rows, right.rows) >= smallestBoostedLeaf &&
                    left.gain() + right.gain() > most) {
                    most = left.gain() + right.gain();
                    chosen = &feature;
                    cut = bin;
                }
            }
        }
        if (chosen == nullptr) {
            tree[at].value = settings.rate * all.step();
            std::ranges::for_each(rows, [&](std::size_t row) { logOdds[row] += tree[at].value; });
            return;
        }
        const std::size_t left = tree.size();
        tree.resize(left + 2);
        tree[at] = {static_cast<std::uint32_t>(left), chosen->node, chosen->byLevel,
                    chosen->cuts[cut]};
        const auto right = std::ranges::stable_partition(rows, [&](std::size_t row) {
            return chosen->byLevel ? chosen->ofRow[row] == cut : chosen->ofRow[row] <= cut;
        });
        grow(tree, left, rows.first(rows.size() - right.size()), depth + 1);
        grow(tree, left + 1, rows.last(right.size()), depth + 1);
    }
};

} // namespace

BoostedTrees::BoostedTrees(const Model& model, std::span<const Values> rows,
                           const BoostingSettings& settings, std::span<const NodeId> features,
                           const std::stop_token& stop)
{
    const NodeId y = model.outcome();
    const auto favourable = static_cast<double>(
        std::ranges::count(rows, 1.0, [y](const Values& row) { return row[y]; }));
    const double start = std::log(favourable / (static_cast<double>(rows.size()) - favourable));
    LogOddsBooster booster{
        settings, {}, std::vector(rows.size(), start), std::vector<Derivatives>(rows.size())};
    for (const NodeId feature : features) {
        booster.features.push_back(binFeature(model, rows, feature));
    }
    std::vector<DecisionTree> trees{{TreeNode{.value = start}}};
    std::vector<std::size_t> order(rows.size());
    while (trees.size() <= settings.trees && !stop.stop_requested()) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double p = sigmoid(booster.logOdds[row]);
            booster.ofRow[row] = {rows[row][y] - p, p * (1 - p), 1};
            order[row] = row;
        }
        booster.grow(trees.emplace_back(1), 0, order, 0);
    }
    m_logOdds = {std::move(trees), model.size()};
}

Lanes BoostedTrees::score(const PerNode<Lanes>& features, LaneBuffer out) const
{
    return compute(Operation::Sigmoid, m_logOdds.sum(features, out), {}, out);
}

Classifier::HighestScore BoostedTrees::highestScore(const PerNode<ValueRange>& features) const
{
    HighestScore highest;
    highest.score = enclose(Operation::Sigmoid, m_logOdds.range(features, highest.work)).high;
    return highest;
}

Classifier::HighestScores BoostedTrees::highestScores(const PerNode<LaneRange>& features,
                                                      LaneBuffer out) const
{
    HighestScores highest;
    highest.scores =
        compute(Operation::Sigmoid,
                m_logOdds.bound(TreeEnsemble::End::High, features, out, highest.work), {}, out);
    return highest;
}

} // namespace icr
