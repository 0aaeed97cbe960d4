#include "core/project/document/Scenario.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "tests/support/BruteForce.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class EffortTest : public QObject {
    Q_OBJECT

private slots:
    void effortIsTheLogOfTheSharesLeftBehind()
    {
        std::vector<double> values(99);
        std::iota(values.begin(), values.end(), 1.0);
        const EmpiricalCdf cdf(values);
        const double deviation = std::sqrt(99.0 * 100 / 12);
        CHECK_NEAR(cdf.effort(79, 19), std::log(4) + 15 / deviation, 1e-12);
        CHECK_NEAR(cdf.effort(99.5, 119.5), 5 / deviation, 1e-12);
    }

    void axisKeepsToMovesAndBans()
    {
        const ActionRule moves{.step = 1, .min = -6, .smallestMove = 2.5, .largestMove = 8};
        const ActionRule bans{.never = {{.to = 2}, {1, 0}, {.from = 4}}};
        const Context context =
            must(prepare(typedProject({{"a", "normal(0, 3)", moves},
                                       {"b", "categorical(0.2, 0.2, 0.2, 0.2, 0.2)", bans},
                                       {"y", "bernoulli(sigmoid(a + b))"}})))
                .context;
        const auto valuesFrom = [&](NodeId node, double origin) {
            const Axis axis(context, Values({origin, origin, 0}), node);
            std::vector<double> values;
            for (Move move = axis.lowest(); move <= axis.highest(); ++move) {
                values.push_back(axis.value(move));
            }
            return values;
        };
        QCOMPARE(valuesFrom(nodeAt(0), -2), (std::vector<double>{-6, -5, -2, 1, 2, 3, 4, 5, 6}));
        QCOMPARE(valuesFrom(nodeAt(1), 1), (std::vector<double>{1, 3, 4}));
        QCOMPARE(valuesFrom(nodeAt(1), 3), (std::vector<double>{0, 1, 3, 4}));
        QCOMPARE(valuesFrom(nodeAt(1), 4), (std::vector<double>{4}));
        QCOMPARE(brokenRules(context, Values({0, 1, 0}), {{nodeAt(0), 1}, {nodeAt(1), 2}}).size(),
                 2U);
    }

    void plansUnderEffortMatchBruteForce_data()
    {
        QTest::addColumn<QString>("name");
        for (const std::string& name : plainModelNames()) {
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    void plansUnderEffortMatchBruteForce()
    {
        QFETCH(QString, name);
        PlainModel model = plainModel(name.toStdString());
        // The oracle counts everyone, and the engine at most 5,000.
        model.project.rows = std::min<std::size_t>(model.project.rows, 4000);
        const Context before = must(prepare(model.project)).context;
        for (const NodeId node : before.model.features()) {
            ActionRule& rule = model.project.variables[indexOf(node)].rule;
            const double deviation = before.summaries[node].deviation;
            rule.pricing = Pricing::Effort;
            rule.cost = 1 / deviation;
            rule.largestMove = std::max(1.0, 3 * deviation);
            if (!hasLevels(before.model.kind(node))) {
                rule.smallestMove = deviation / 4;
            } else if (before.model.levels(node).size() > 2) {
                rule.never = {{.to = 1}};
            }
        }
        Audit audit;
        auditRecourse(model, {.people = 3}, audit);
        QVERIFY2(audit.recommendations == 6 && audit.cheapest == 6 && audit.valid == 6,
                 audit.findings.c_str());
    }
};

ICR_TEST(EffortTest)
#include "EffortTest.moc"
