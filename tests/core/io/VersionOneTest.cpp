#include "core/advice/Advise.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class VersionOneTest : public QObject {
    Q_OBJECT

    static double chanceAt(double logOdds) { return 1 / (1 + std::exp(-logOdds)); }

private slots:
    void aTypedProjectKeepsItsMeaning()
    {
        const auto [project, warnings] =
            must(readProject(sourcePath("tests/data/version1/typed.icr")));
        QVERIFY(warnings.empty());
        QCOMPARE(project.variables[0].id, VariableId{4});
        QVERIFY(project.variables[0].position == (Point{10, -20.5}));
        QVERIFY(project.variables[1].rule == (ActionRule{2, 0.5, 0, 40, Permission::Up}));
        QCOMPARE(project.variables[2].definition.levels.back(), "café");
        QVERIFY(
            project.classifier ==
            (ClassifierSettings{ClassifierKind::Forest, {std::nullopt}, {7, 4, 2, false}, 0.6}));
        QVERIFY(project.search == (SearchOptions{20, 30, 0.8, 0.25, 5}));
        QCOMPARE(must(findPreset(project, "long")).generations, 600U);
        QVERIFY(project.seed == Seed{42} && project.maxChanges == 2U);

        // 0.85 needs log-odds of 1.735. From -1.2, the library adds 2 and two more hours 1.2.
        const Scenario scenario = must(prepare(project));
        QCOMPARE(scenario.heldOut.size(), 250U);
        const Plan plan = must(findRecourse(scenario.context, Values({22, 8, 2, 0, 0}),
                                            requestOf(project, scenario.context.model).search))
                              .recommendations.front()
                              .plan;
        QCOMPARE(plan.action, (Action{{nodeAt(1), 10}, {nodeAt(2), 1}}));
        QCOMPARE(plan.cost, 7.0);
        CHECK_NEAR(plan.confidence.value, chanceAt(2), 1e-12);
    }

    void aFittedProjectKeepsItsMeaning()
    {
        const auto [project, warnings] =
            must(readProject(sourcePath("tests/data/version1/fitted.icr")));
        QVERIFY(warnings.empty());
        QVERIFY(std::ranges::all_of(project.variables, &ProjectVariable::fitted));
        QVERIFY(!project.classifier.threshold);
        QCOMPARE(project.table->rowCount(), 160U);
        QCOMPARE(project.table->find("hours")->values[1], 5.7);
        QVERIFY(isGap(project.table->find("debt")->values[7]));

        // From 5.5 to 8 hours, the debt falls by 8.56 and is rounded. A grade of 2 stood for 1.5
        // to 2.5, and rises by 0.5825, so it becomes 3 from 1.9175 on.
        const Scenario scenario = must(prepare(project));
        QCOMPARE(scenario.rowsWithGaps, 1U);
        Forecast forecast = must(Forecast::of(scenario.context, Values({5.5, 1, 2, 20, 0, 1})));
        const double p0 = chanceAt(-0.882 + 0.1897 * 5.5 - 0.21 + 0.597 * 2 - 0.1262 * 20);
        const double afterwards = -0.882 + 0.1897 * 8 - 0.21 - 0.1262 * 11;
        const double passed = p0 * chanceAt(0.57 - 1.301);
        const double q = passed / (passed + (1 - p0) * chanceAt(0.57));
        const auto below = [](double grade) {
            return std::erfc((1.13 + 0.233 * 5.5 - grade) / 0.645 / std::sqrt(2));
        };
        const double rises = (below(2.5) - below(1.9175)) / (below(2.5) - below(1.5));
        const double p1 =
            std::lerp(chanceAt(afterwards + 0.597 * 2), chanceAt(afterwards + 0.597 * 3), rises);
        CHECK_NEAR(must(forecast.improvement({{nodeAt(0), 8}}, Scope::Individual)).value,
                   q + (1 - q) * (p1 - p0) / (1 - p0), 1e-3);
    }
};

ICR_TEST(VersionOneTest)
#include "VersionOneTest.moc"
