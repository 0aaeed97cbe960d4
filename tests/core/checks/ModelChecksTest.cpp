#include "core/checks/Independence.h"
#include "core/checks/MechanismCheck.h"
#include "core/fit/NumericResponse.h"
#include "core/io/graphs/GraphReader.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

/// Curved, skewed, and with every kind of variable.
Project mixedModel()
{
    Project project = typedProject({{"a", "normal(0, 1)"},
                                    {"b", "a^2 + gamma(2, 2)"},
                                    {"c", "2*tanh(a) + normal(0, 0.5 + 0.3*abs(a))"},
                                    {"g", "categorical_logit(0, c, b - 2, -2)", {}, false},
                                    {"y", "bernoulli(sigmoid(c - 0.7*b + 1))"},
                                    {"n", "poisson(1 + 2*y)"},
                                    {"s", "bernoulli(sigmoid(b - c - 2))"}});
    project.variables[3].definition.levels = {"east", "north", "south", "west"};
    return project;
}

IndependenceReport tested(const Project& project)
{
    return must(testIndependences(project, must(buildModel(project))));
}

Project fitOn(const Project& truth, std::size_t rows, std::string_view graph)
{
    return must(fitProject(sampleTable(truth, rows, Seed{1}), must(importGraph(graph)).diagram,
                           {"y", "1"}))
        .project;
}

} // namespace

class ModelChecksTest : public QObject {
    Q_OBJECT

private slots:
    void seldomRejectsTheTrueGraph_data()
    {
        QTest::addColumn<int>("rows");
        QTest::newRow("100") << 100;
        QTest::newRow("1000") << 1000;
    }

    void seldomRejectsTheTrueGraph()
    {
        QFETCH(int, rows);
        int graphs = 0;
        double small = 0;
        double count = 0;
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            const IndependenceReport report =
                tested(fitSample(mixedModel(), static_cast<std::size_t>(rows), Seed{seed}));
            graphs += report.rejectedCount() > 0 ? 1 : 0;
            for (const IndependenceTest& test : report.tests) {
                small += test.pValue < 0.05 ? 1 : 0;
                ++count;
            }
        }
        // At a level of 5%, more than 7 of 60 happens once in 100.
        QVERIFY2(graphs <= 7, qPrintable(QString::number(graphs)));
        CHECK_NEAR(small / count, 0.04, 0.03);
    }

    void findsAMissingEdgeThatHasNoCorrelation()
    {
        const Project truth = typedProject({{"a", "normal(0, 1)"},
                                            {"b", "0.5*a^2 + normal(0, 1)"},
                                            {"c", "normal(0, 1)"},
                                            {"y", "bernoulli(sigmoid(b + c))"}});
        const Project project = fitOn(truth, 1000, "dag { a b -> y c -> y }");
        const IndependenceReport report = tested(project);
        QCOMPARE(report.tests.size(), 4U);
        QCOMPARE(report.rejectedCount(), 1U);
        QVERIFY(std::minmax(report.tests[0].first, report.tests[0].second).second == nodeAt(1));
        CHECK_NEAR(report.tests[1].adjustedP, std::min(1.0, 3 * report.tests[1].pValue), 1e-12);
        CHECK_CONTAINS(QString::fromStdString(verdictOf(report)), "rejects 1 of the 4");
        CHECK_CONTAINS(QString::fromStdString(
                           verdictOf(tested(fitOn(truth, 1000, "dag { a -> b -> y <- c }")))),
                       "not rejected");
    }

    void curvesAndScoresMatchTheTruth()
    {
        const Project project = fitSample(mixedModel(), 5000, Seed{1});
        const auto checks = must(checkMechanisms(project, must(buildModel(project))));
        const MechanismCheck& b = checks[nodeAt(1)];
        // Var(a^2) = 2, and the noise's is 1/2.
        CHECK_NEAR(b.score, 0.8, 0.02);
        QVERIFY(b.heldOut && *b.linearScore < 0.01);
        const EffectCurve& curve = b.curves.front();
        for (std::size_t at = 0; at < curve.places.size(); ++at) {
            CHECK_NEAR(curve.lines[0][at], curve.places[at] * curve.places[at] + 1, 0.25);
        }
        for (const NodeId node : {nodeAt(3), nodeAt(4)}) {
            QVERIFY(checks[node].calibration.size() >= 9);
            for (const BinMean& bin : checks[node].calibration) {
                CHECK_NEAR(bin.y, bin.x, 4 * bin.standardError);
            }
        }
        QCOMPARE(checks[nodeAt(3)].curves.front().lines.size(), 4U);
    }

    void showsThatATypedEquationIsWrong()
    {
        Project project = fitSample(mixedModel(), 2000, Seed{1});
        project.variables[4].definition.equation = "bernoulli(sigmoid(-c))";
        project.variables[4].fitted = false;
        const MechanismCheck check =
            must(checkMechanisms(project, must(buildModel(project))))[nodeAt(4)];
        QVERIFY(check.score < 0 && !check.linearScore);
        QVERIFY(check.calibration.front().y > 0.5);
        QVERIFY(check.curves[0].data.back().y > check.curves[0].lines[0].back() + 0.3);
    }

    void hugeValuesScoreLikeOrdinaryOnes()
    {
        for (const double unit : {1.0, 1e300}) {
            CHECK_NEAR(explainedVariance(std::array{-unit, 0.0, unit}, std::array{-unit, 0.0, 0.0}),
                       0.5, 1e-12);
            CHECK_NEAR(binMeans({{0, unit}, {0, 3 * unit}}, 1).at(0).standardError / unit, 1,
                       1e-12);
        }
    }

    void groupsKeepTiesTogether()
    {
        const auto means = binMeans({{2, 1}, {1, 4}, {2, 3}, {2, 5}, {7, 0}}, 3);
        QCOMPARE(means.size(), 3U);
        QCOMPARE(means[1].y, 3.0);
        CHECK_NEAR(means[1].standardError, 2 / std::sqrt(3), 1e-12);
    }
};

ICR_TEST(ModelChecksTest)
#include "ModelChecksTest.moc"
