#include "core/classifier/RandomForest.h"
#include "core/model/Sampling.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

Model mixedModel()
{
    return must(
        buildModel(typedProject({{"a", "normal(0, 1)"},
                                 {"b", "1000*a + normal(5000, 2000)"},
                                 {"k", "categorical(0.3, 0.3, 0.4)", {}, false},
                                 {"n", "poisson(3)"},
                                 {"y", "bernoulli(sigmoid(a + 0.0005*b - 2*(k == 1) - 0.3*n))"}})));
}

double walkTree(const DecisionTree& tree, const Values& row, std::size_t at = 0)
{
    const TreeNode& node = tree[at];
    if (node.left == 0) {
        return node.value;
    }
    const bool left =
        node.byLevel ? row[node.feature] == node.value : row[node.feature] <= node.value;
    return walkTree(tree, row, left ? node.left : node.left + 1);
}

int depthOf(const DecisionTree& tree, std::size_t at = 0)
{
    const std::size_t left = tree[at].left;
    return left == 0 ? 0 : 1 + std::max(depthOf(tree, left), depthOf(tree, left + 1));
}

} // namespace

class ClassifierTest : public QObject {
    Q_OBJECT

    const Model m_model = mixedModel();
    const std::vector<Values> m_rows = must(sample(m_model, 600, Seed{1}));

private slots:
    /// The loss is convex, so it is least where C times the sum of (y - h) x equals the slope.
    void logisticRegressionSitsAtItsOptimum()
    {
        for (const std::optional<double> c : {std::optional(1.0), {0.01}, {}}) {
            const auto h = must(train(m_model, m_rows, {.logistic = {c}}, Seed{1}));
            const auto logOdds = [&](const Values& row) {
                return std::log(h->scoreOf(row) / (1 - h->scoreOf(row)));
            };
            const auto gradient = [&](const auto& column) {
                double sum = 0;
                for (const Values& row : m_rows) {
                    sum += (row[m_model.outcome()] - h->scoreOf(row)) * column(row);
                }
                return sum;
            };
            const auto slope = [&](NodeId node) {
                Values row(m_model.size());
                row[node] = 1;
                return logOdds(row) - logOdds(Values(m_model.size()));
            };
            const double penalty = c ? 1 / *c : 0;
            CHECK_NEAR(gradient([](const Values&) { return 1; }), 0, 1e-4);
            for (const auto& [at, scale] : {std::pair{0U, 1}, {1U, 5000}, {3U, 3}}) {
                const NodeId node{at};
                CHECK_NEAR(gradient([&](const Values& row) { return row[node]; }),
                           penalty * slope(node), 1e-4 * scale);
            }
            CHECK_NEAR(gradient([](const Values& row) {
                           return int(row[nodeAt(2)] == 1) - int(row[nodeAt(2)] == 0);
                       }),
                       penalty * slope(nodeAt(2)), 1e-4);
        }
    }

    void separableRowsGiveFiniteScores()
    {
        std::vector<Values> rows = m_rows;
        for (Values& row : rows) {
            row[m_model.outcome()] = row[nodeAt(0)] > 0 ? 1 : 0;
        }
        const auto h = must(train(m_model, rows, {.logistic = {std::nullopt}}, Seed{1}));
        for (const Values& row : rows) {
            QCOMPARE(h->scoreOf(row) > 0.5, row[nodeAt(0)] > 0);
        }
        const double extreme = h->scoreOf(Values({1e308, -1e308, 0, 1e308, 0}));
        QVERIFY(extreme >= 0 && extreme <= 1);
    }

    /// With one feature, a stump must take the best of all cuts of its bootstrap sample.
    void aStumpTakesTheBestGiniCut()
    {
        const Model model = must(buildModel(
            typedProject({{"a", "poisson(20)"}, {"y", "bernoulli(sigmoid(0.4*a - 9.5))"}})));
        const std::vector<Values> rows = must(sample(model, 200, Seed{2}));
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            Random random(derive(Seed{seed}, 0));
            std::vector<Values> drawn;
            std::array<double, 2> totals{};
            while (drawn.size() < rows.size()) {
                ++totals[std::size_t(
                    drawn.emplace_back(rows[random.below(rows.size())])[nodeAt(1)])];
            }
            const bool balanced = seed % 2 == 0;
            const auto side = [&](double cut, bool left) {
                std::array<double, 2> weights{};
                for (const Values& row : drawn) {
                    const auto y = std::size_t(row[nodeAt(1)]);
                    weights[y] += (row[nodeAt(0)] <= cut) != left ? 0
                                  : balanced                      ? 1 / totals[y]
                                                                  : 1;
                }
                const double all = weights[0] + weights[1];
                const double p = all > 0 ? weights[1] / all : 0;
                return std::pair(p, all * (1 - p * p - (1 - p) * (1 - p)));
            };
            const auto gini = [&](double cut) {
                return side(cut, true).second + side(cut, false).second;
            };
            const DecisionTree tree =
                RandomForest(model, rows, {.trees = 1, .depth = 1, .balanced = balanced},
                             Seed{seed})
                    .trees()
                    .front();
            QCOMPARE(tree.size(), 3U);
            for (int cut = 0; cut < 50; ++cut) {
                QVERIFY(gini(tree[0].value) <= gini(cut) + 1e-9);
            }
            CHECK_NEAR(tree[1].value, side(tree[0].value, true).first, 1e-12);
            CHECK_NEAR(tree[2].value, side(tree[0].value, false).first, 1e-12);
        }
    }

    void aForestAveragesItsTrees()
    {
        for (const ForestSettings& settings : {ForestSettings(), originalPaperForest}) {
            const RandomForest forest(m_model, m_rows, settings, Seed{1});
            QCOMPARE(forest.trees().size(), settings.trees);
            for (const DecisionTree& tree : forest.trees()) {
                QVERIFY(depthOf(tree) >= 3 && depthOf(tree) <= static_cast<int>(settings.depth));
            }
            std::vector<ScoredOutcome> scored;
            std::vector<ScoredOutcome> ideal;
            for (const Values& row : must(sample(m_model, 500, Seed{2}))) {
                double sum = 0;
                for (const DecisionTree& tree : forest.trees()) {
                    sum += walkTree(tree, row);
                }
                CHECK_NEAR(forest.scoreOf(row), sum / static_cast<double>(settings.trees), 1e-14);
                scored.push_back({forest.scoreOf(row), row[m_model.outcome()] == 1});
                ideal.push_back({row[nodeAt(0)] + 0.0005 * row[nodeAt(1)] -
                                     2 * (row[nodeAt(2)] == 1) - 0.3 * row[nodeAt(3)],
                                 scored.back().favourable});
            }
            CHECK_NEAR(*measureQuality(scored, 0.5).auc, *measureQuality(ideal, 0).auc, 0.08);
        }
    }

    void aBatchScoresLikeItsRows()
    {
        for (const ClassifierSettings& settings :
             {ClassifierSettings(), ClassifierSettings{ClassifierKind::Forest},
              ClassifierSettings{.kind = ClassifierKind::Forest, .forest = originalPaperForest}}) {
            const auto h = must(train(m_model, m_rows, settings, Seed{1}));
            // Each subset of the features varies, in a batch that ends in a partial vector.
            for (unsigned varying = 0; varying < 16; ++varying) {
                constexpr std::size_t count = batchSize - 3;
                std::vector<Values> rows(count, m_rows[varying]);
                std::vector<std::vector<double>> columns(m_model.size());
                PerNode<Lanes> features;
                for (std::size_t at = 0; at < m_model.size(); ++at) {
                    for (std::size_t lane = 0; lane < count && (varying >> at & 1U) != 0; ++lane) {
                        columns[at].push_back(rows[lane][nodeAt(at)] = m_rows[lane][nodeAt(at)]);
                    }
                    features.append({columns[at].data(), rows[0][nodeAt(at)]});
                }
                std::vector<double> room(count);
                const Lanes scores = h->score(features, {room.data(), count});
                for (std::size_t lane = 0; lane < count; ++lane) {
                    CHECK_NEAR(scores[lane], h->scoreOf(rows[lane]), 1e-14);
                }
            }
        }
    }

    void measuresQualityAsDefined()
    {
        Random random(Seed{7});
        std::vector<ScoredOutcome> rows;
        while (rows.size() < 300) {
            const double score = static_cast<double>(random.below(20)) / 20;
            rows.push_back({score, random.chance(score)});
        }
        double right = 0;
        double pairs = 0;
        double ordered = 0;
        for (const ScoredOutcome& good : rows) {
            right += (good.score >= 0.4) == good.favourable ? 1 : 0;
            for (const ScoredOutcome& bad : rows) {
                if (good.favourable && !bad.favourable) {
                    ++pairs;
                    ordered += good.score == bad.score ? 0.5 : double(good.score > bad.score);
                }
            }
        }
        CHECK_NEAR(measureQuality(rows, 0.4).accuracy, right / 300, 1e-14);
        CHECK_NEAR(*measureQuality(rows, 0.4).auc, ordered / pairs, 1e-14);
        QVERIFY(!measureQuality({{0.2, true}, {0.7, true}}, 0.5).auc);
    }

    void automaticThresholdTakesTheNearerSideOfATie()
    {
        const auto threshold = [](std::vector<ScoredOutcome> rows) {
            return thresholdFor(std::nullopt, std::move(rows));
        };
        QCOMPARE(threshold({{0.9, false}, {0.5, true}, {0.7, true}, {0.8, true}}), 0.6);
        QCOMPARE(threshold({{0.6, false}, {0.6, true}, {0.6, true}, {0.8, true}}), 0.3);
        QCOMPARE(threshold({{0.6, false}, {0.6, false}, {0.6, true}, {0.8, true}}), 0.7);
        QCOMPARE(threshold({{0.2, false}, {0.6, false}, {0.6, false}, {0.6, true}}), 0.8);
        // Rounding alone would let it reject exactly one.
        QCOMPARE(threshold({{0.6, false}, {0.6 + 1e-8, true}, {0.6 + 2e-8, true}}), 0.3);
    }

    void refusesWhatCannotBeTrained()
    {
        const auto refusal = [&](const ClassifierSettings& settings, std::size_t rows = 600) {
            return errorOf(train(m_model, std::span(m_rows).first(rows), settings, Seed{1}));
        };
        CHECK_CONTAINS(refusal({}, 0), "no rows");
        CHECK_CONTAINS(refusal({}, 1), "needs both of its values");
        CHECK_CONTAINS(refusal({.threshold = 1}), "threshold must lie between 0 and 1");
        CHECK_CONTAINS(refusal({.logistic = {NAN}}), "C must be above 0");
        CHECK_CONTAINS(refusal({.forest = {.trees = 1001}}), "from 1 to 1000, not 1001");
        CHECK_CONTAINS(refusal({.forest = {.depth = 0}}), "depth must be");
    }
};

ICR_TEST(ClassifierTest)
#include "ClassifierTest.moc"
