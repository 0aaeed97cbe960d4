#include "core/base/Numbers.h"
#include "core/io/project/BuiltInProjects.h"
#include "tests/support/Checks.h"
#include "tests/support/IcrRunner.h"
#include "tests/support/TestRegistry.h"

using namespace icr;
using namespace icr::test;

class GoalFlagsTest : public QObject {
    Q_OBJECT

    IcrRunner m_icr{"advice"};

    /// A column of what the command prints. A cell that is no number is a gap.
    std::vector<double> numbersOf(const char* column) const
    {
        const TextTable table = m_icr.table();
        std::vector<double> numbers(table.rowCount());
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            numbers[row] =
                parseNumber(table.cell(row, table.findColumn(column).value())).value_or(gap);
        }
        return numbers;
    }

    bool isFound(std::size_t row) const
    {
        const TextTable table = m_icr.table();
        return table.cell(row, table.findColumn("status").value()) == "found";
    }

private slots:
    void aRobustPlanKeepsTheProjectsCaution()
    {
        Project project = must(openProject("wcgs")).project;
        project.cautious = true;
        m_icr.put("cautious.icr", serializeProject(project));
        m_icr.put("rival.txt", "chd69 ~ age0 + chol0 + ncigs0 + sbp0\n");
        QCOMPARE(
            m_icr.run("recourse cautious.icr --limit 4 --target 0.8 --against rival.txt --robust"),
            0);
        int found = 0;
        for (std::size_t row = 0; const double low : numbersOf("improvement_low")) {
            found += isFound(row) ? 1 : 0;
            QVERIFY(!isFound(row++) || low >= 0.8);
        }
        QVERIFY(found > 0);
    }

    void aCutOfTheRiskHoldsForThePerson()
    {
        for (const QString people : {"--row 588", "--limit 6"}) {
            QCOMPARE(m_icr.run("recourse wcgs --method icr-sub --risk-cut 0.5 " + people), 0);
            const std::vector<double> before = numbersOf("q");
            for (std::size_t row = 0; const double after : numbersOf("improvement")) {
                QVERIFY(!isFound(row) || 1 - after <= 0.5 * (1 - before[row]) + 0.002);
                ++row;
            }
        }
        QVERIFY(isFound(0));
    }

    void aCautiousSearchCanDoWithoutItsLocalSearch()
    {
        const QString command = "recourse wcgs --limit 4 --target 0.8 --cautious";
        const auto total = [&] {
            const std::vector<double> costs = numbersOf("cost");
            return std::accumulate(costs.begin(), costs.end(), 0.0);
        };
        QCOMPARE(m_icr.run(command), 0);
        const double refined = total();
        QCOMPARE(m_icr.run(command + " --no-local-search --population 4 --generations 1"), 0);
        QVERIFY(total() > 1.01 * refined);
    }

    void aStudyTakesABudgetFromAFlagOrItsProject()
    {
        Project project = must(openProject("3var-causal")).project;
        project.aim = Aim{Aim::Kind::Budget, 0.7};
        m_icr.put("budget.icr", serializeProject(project));
        const QString study = " --runs 1 --individuals 8 --method icr-ind --table people";
        for (const QString start : {"study 3var-causal --budget 0.7", "study budget.icr"}) {
            QCOMPARE(m_icr.run(start + study), 0);
            const std::vector<double> costs = numbersOf("cost");
            QCOMPARE(costs.size(), 8U);
            QVERIFY(std::ranges::max(costs) <= 0.7 + 1e-9 && std::ranges::max(costs) > 0.6);
        }
        QCOMPARE(m_icr.run("study budget.icr 5var-skill" + study), 2);
        CHECK_CONTAINS(m_icr.messages(), "different aims");
    }

    void whatIsWrittenUnderABudgetSaysSo()
    {
        QCOMPARE(m_icr.run("recourse 3var-causal --limit 1 --budget 0.5 --front"), 0);
        const std::vector<double> costs = numbersOf("cost");
        QVERIFY(costs.back() > 0.5);
        for (std::size_t row = 0; row < costs.size(); ++row) {
            QVERIFY(costs[row] <= 0.5 + 1e-9 || !isFound(row));
        }
        QCOMPARE(
            m_icr.run("study 3var-noncausal --runs 1 --individuals 5 --budget 1 --table claims"),
            0);
        CHECK_CONTAINS(m_icr.output(), "plans within a budget of 1");
        CHECK_CONTAINS(m_icr.output(), "which this study lacks");
        QVERIFY(!m_icr.output().contains("too few"));
    }

    void refusesWhatItCannotUse_data()
    {
        QTest::addColumn<QString>("reason");
        QTest::newRow("recourse wcgs --cautious --method ce") << "--cautious";
        QTest::newRow("recourse 3var-causal --cautious") << "--cautious";
        QTest::newRow("recourse wcgs --cautious --refits 0") << "--refits 0 gives none";
        QTest::newRow("recourse 3var-causal --robust") << "--robust";
        QTest::newRow("study wcgs --cautious --method cr-ind") << "--cautious";
        QTest::newRow("study 3var-causal --budget 1 --target 0.9") << "give one of them";
        QTest::newRow("audit 3var-causal --method ce") << "--method";
        QTest::newRow("doubt wcgs --set chol0=200 --budget 1") << "--set";
        QTest::newRow("doubt wcgs --set chol0=200 --population 10") << "--set";
        QTest::newRow("recourse wcgs --no-local-search --proof 5") << "--proof";
    }

    void refusesWhatItCannotUse()
    {
        QFETCH(QString, reason);
        QCOMPARE(m_icr.run(QTest::currentDataTag()), 2);
        CHECK_CONTAINS(m_icr.messages(), reason);
    }
};

ICR_TEST(GoalFlagsTest)
#include "GoalFlagsTest.moc"
