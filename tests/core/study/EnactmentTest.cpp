#include "core/study/Enactment.h"
#include "core/model/Sampling.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

class EnactmentTest : public QObject {
    Q_OBJECT

private slots:
    // Over many people, noise drawn from its posterior is as good as the true noise: the joint
    // distribution of values before and after must agree. A cell's standard error is under 0.005.
    void agreesWithTrueCounterfactuals()
    {
        const Model model = must(buildModel(studyProject(R"~(
            {"name": "x", "equation": "normal(0, 1)"},
            {"name": "apart", "equation": "normal(0, 1)"},
            {"name": "follows", "equation": "2*x + gamma(2, 1)"},
            {"name": "kind", "ordered": false,
             "equation": "categorical(0.8*sigmoid(x), 0.2, 0.8 - 0.8*sigmoid(x))"},
            {"name": "y", "equation": "bernoulli(sigmoid(x + (kind == 0) - 1))"},
            {"name": "sign", "equation": "bernoulli(0.2 + 0.6*y)"})~")));
        constexpr std::size_t people = 10'000;
        std::map<std::array<double, 3>, double> excess;
        for (std::size_t row = 0; row < people; ++row) {
            const Seed noise = noiseOfRow(Seed{3}, row);
            const Values before = must(simulate(model, noise));
            const Action action{{nodeAt(0), before[nodeAt(0)] + 1}};
            const Values truth = must(simulate(model, noise, action));
            const Values after = must(enactUnderModel(model, before, Seed{row}, action));
            QCOMPARE(after[nodeAt(1)], before[nodeAt(1)]);
            CHECK_NEAR(after[nodeAt(2)], truth[nodeAt(2)], 1e-9);
            for (const std::size_t at : {3U, 4U, 5U}) {
                const auto variable = static_cast<double>(at);
                excess[{variable, before[nodeAt(at)], truth[nodeAt(at)]}] -= 1.0 / people;
                excess[{variable, before[nodeAt(at)], after[nodeAt(at)]}] += 1.0 / people;
            }
        }
        // Gumbel noise never leaves a level that only grows likelier, nor binary noise a 1.
        QVERIFY(!excess.contains({3, 0, 2}) && !excess.contains({4, 1, 0}));
        QVERIFY(excess.contains({3, 2, 0}) && excess.contains({5, 0, 1}));
        for (const auto& [cell, difference] : excess) {
            CHECK_NEAR(difference, 0, 0.015);
        }
    }

    void setsAsideAnOutcomeThatTheModelRulesOut()
    {
        const Model model = must(buildModel(studyProject(R"~(
            {"name": "x", "equation": "normal(0, 1)"},
            {"name": "y", "equation": "bernoulli(x > 0)"})~")));
        const Values row(std::vector{-1.0, 1.0});
        QCOMPARE(must(enactUnderModel(model, row, Seed{1}, {{nodeAt(0), -0.5}}))[nodeAt(1)], 0.0);
        QCOMPARE(must(enactUnderModel(model, row, Seed{1}, {{nodeAt(0), 0.5}}))[nodeAt(1)], 1.0);
    }
};

ICR_TEST(EnactmentTest)
#include "EnactmentTest.moc"
