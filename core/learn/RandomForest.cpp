#include "core/learn/RandomForest.h"

#include "core/model/Kernels.h"

namespace icr {

RandomForest::RandomForest(const Model& model, std::span<const Values> rows,
                           const ForestSettings& settings, Seed seed, const std::stop_token& stop)
    : m_cuts(model.size())
{
    do {
        m_trees.push_back(growTree(model, rows, settings, derive(seed, m_trees.size())));
        for (const TreeNode& node : m_trees.back()) {
            if (!node.isLeaf() && !node.byLevel) {
                m_cuts[node.feature].push_back(node.value);
            }
        }
    } while (m_trees.size() < settings.trees && !stop.stop_requested());

    for (const NodeId feature : model.features()) {
        std::vector<double>& cuts = m_cuts[feature];
        std::ranges::sort(cuts);
        cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
}

Lanes RandomForest::score(const PerNode<Lanes>& features, LaneBuffer out) const
{
    Lanes sum = Lanes::of(0);
    for (const DecisionTree& tree : m_trees) {
        // All lanes go the same way until the first split on a feature that varies.
        const TreeNode* shared = tree.data();
        while (!shared->isLeaf() && !features[shared->feature].varies()) {
            shared = &tree[shared->childFor(features[shared->feature].constant)];
        }
        sum = out.fill(sum.varies() || !shared->isLeaf(), [&](std::size_t lane) {
            const TreeNode* node = shared;
            while (!node->isLeaf()) {
                node = &tree[node->childFor(features[node->feature][lane])];
            }
            return sum[lane] + node->value;
        });
    }
    return compute(Operation::Divide, sum, Lanes::of(static_cast<double>(m_trees.size())), out);
}

} // namespace icr
