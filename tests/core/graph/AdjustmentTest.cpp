#include "core/graph/Adjustment.h"
#include "core/base/Random.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

using NodePath = std::vector<NodeId>;

void collectPaths(const CausalGraph& graph, NodePath path, NodeId end, std::vector<NodePath>& paths)
{
    if (path.back() == end) {
        return paths.push_back(std::move(path));
    }
    for (const NodeId next : graph.nodes()) {
        if (std::ranges::count(path, next) == 0 &&
            (graph.hasEdge({path.back(), next}) || graph.hasEdge({next, path.back()}))) {
            NodePath longer = path;
            longer.push_back(next);
            collectPaths(graph, std::move(longer), end, paths);
        }
    }
}

/// Path by path: the set has no descendant of a variable on a causal path, other than through the
/// cause alone, and blocks every other path.
bool meetsCriterion(const CausalGraph& graph, Edge effect, const NodePath& adjusted)
{
    const auto isAdjusted = [&](NodeId node) { return std::ranges::count(adjusted, node) > 0; };
    const auto leadsToAdjusted = [&](NodeId node) {
        return isAdjusted(node) || std::ranges::any_of(adjusted, [&](NodeId own) {
                   return bool(graph.ancestors(own)[node]);
               });
    };
    std::vector<NodePath> paths;
    collectPaths(graph, {effect.cause}, effect.effect, paths);
    return std::ranges::all_of(paths, [&](const NodePath& path) {
        bool isCausal = graph.hasEdge({path[0], path[1]});
        bool isBlocked = false;
        for (std::size_t at = 1; at + 1 < path.size(); ++at) {
            isCausal = isCausal && graph.hasEdge({path[at], path[at + 1]});
            const bool collides =
                graph.hasEdge({path[at - 1], path[at]}) && graph.hasEdge({path[at + 1], path[at]});
            isBlocked = isBlocked || (collides ? !leadsToAdjusted(path[at]) : isAdjusted(path[at]));
        }
        return isCausal ? std::none_of(path.begin() + 1, path.end(), leadsToAdjusted) : isBlocked;
    });
}

} // namespace

class AdjustmentTest : public QObject {
    Q_OBJECT

private slots:
    void setsMatchTheDefinitionOnRandomGraphs()
    {
        constexpr std::size_t size = 7;
        std::array<int, 3> seen{};
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            Random random(Seed{seed});
            CausalGraph graph;
            for (std::size_t to = 0; to < size; ++to) {
                must(graph.addNode(std::to_string(to)));
                for (std::size_t from = 0; from < to; ++from) {
                    must(random.chance(0.4) ? graph.addEdge({nodeAt(from), nodeAt(to)})
                                            : Result<void>());
                }
            }
            const Edge effect{nodeAt(2 + random.below(2)), nodeAt(4 + random.below(3))};
            const std::array unobserved{nodeAt(random.below(2))};
            std::vector<NodePath> allowed;
            for (unsigned subset = 0; subset < 1U << size; ++subset) {
                NodePath adjusted = graph.nodes();
                std::erase_if(adjusted,
                              [&](NodeId node) { return (subset >> indexOf(node) & 1U) == 0; });
                if (std::ranges::count(adjusted, effect.cause) +
                        std::ranges::count(adjusted, effect.effect) >
                    0) {
                    continue;
                }
                const bool isValid = meetsCriterion(graph, effect, adjusted);
                QCOMPARE(isAdjustmentSet(graph, effect, adjusted), isValid);
                if (isValid && std::ranges::count(adjusted, unobserved[0]) == 0) {
                    allowed.push_back(adjusted);
                }
            }
            const auto minimal = minimalAdjustment(graph, effect, unobserved);
            QCOMPARE(minimal.has_value(), !allowed.empty());
            if (minimal) {
                QCOMPARE(std::ranges::count(allowed, *minimal), 1);
                QCOMPARE(std::ranges::count_if(allowed,
                                               [&](const NodePath& own) {
                                                   return std::ranges::includes(*minimal, own);
                                               }),
                         1);
            }
            ++seen[!minimal ? 0 : minimal->empty() ? 1 : 2];
        }
        QVERIFY(std::ranges::min(seen) >= 10);
    }
};

ICR_TEST(AdjustmentTest)
#include "AdjustmentTest.moc"
