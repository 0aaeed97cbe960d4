#include "core/advice/Advise.h"
#include "core/recourse/ConfidenceSource.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

class AdviseTest : public QObject {
    Q_OBJECT

    static Project modelWith(const std::string& score)
    {
        const ActionRule rule{.step = 0.25, .min = -3, .max = 4};
        return typedProject({{"a", "normal(0, 1)", rule},
                             {"b", "normal(0, 1)", rule},
                             {"y", "bernoulli(sigmoid(" + score + "))"}});
    }

    const Project m_fitted = fitSample(modelWith("0.5 + 1.8*a + 1.4*b"), 300, Seed{3});
    const Values m_person{{-1, -0.5, 0}};

private slots:
    void takesAProjectToAPlanWithItsInterval()
    {
        Project project = m_fitted;
        const PersonAdvice plain = must(advise(m_person, project));
        project.cautious = true;
        const PersonAdvice careful = must(advise(m_person, project));
        QVERIFY(!plain.cautious && careful.cautious);
        QVERIFY(plain.plans[0].recommendation.plan.improvement.value >= 0.9);
        QVERIFY(plain.plans[0].trust.intervals.value().improvement.low < 0.9);
        QVERIFY(careful.plans[0].trust.intervals.value().improvement.low >= 0.9);
    }

    void anEarlierSearchGivesTheSameAdvice()
    {
        const Scenario scenario = must(prepare(m_fitted));
        const Safeguards safeguards = makeSafeguards(m_fitted, scenario, 40);
        const Recourse earlier =
            must(findRecourse(scenario.context, m_person, {.wholeFront = true}));
        for (const Caution caution : {Caution::Off, Caution::Required}) {
            const auto actionWith = [&](const Recourse* search) {
                return must(advise(m_person, scenario.context, safeguards, {{}, caution, search}))
                    .plans[0]
                    .recommendation.plan.action;
            };
            QVERIFY(actionWith(&earlier) == actionWith(nullptr));
        }
    }

    void cautionThatFailsIsNeverDroppedInSilence()
    {
        const Scenario scenario = must(prepare(m_fitted));
        const Safeguards failed = makeSafeguards(m_fitted, scenario, 10);
        QVERIFY(missingIntervals(failed).value().ends_with("at least 40 refits, not 10"));
        const auto adviceWith = [&](Caution caution) {
            return advise(m_person, scenario.context, failed, {.caution = caution});
        };
        QVERIFY(must(adviceWith(Caution::Off)).warnings.empty());
        QVERIFY(!must(adviceWith(Caution::WherePossible)).cautious);
        QVERIFY(must(adviceWith(Caution::WherePossible))
                    .warnings.at(0)
                    .starts_with("the plan is not cautious"));
        CHECK_CONTAINS(errorOf(adviceWith(Caution::Required)), "at least 40 refits");
    }

    /// Without effects of the outcome, γ is the outcome's own probability wherever that rises.
    void oneSearchServesTheWorstOfTwoGraphs()
    {
        const Context first = must(prepare(modelWith("2*a"))).context;
        const Context both = must(prepare(modelWith("0.4*a + 1.5*b"))).context;
        Forecast underFirst = must(Forecast::of(first, m_person));
        Forecast underBoth = must(Forecast::of(both, m_person));
        ModelConfidence one(underFirst, Method::IcrIndividual);
        ModelConfidence other(underBoth, Method::IcrIndividual);
        WorstConfidence worst({&one, &other});
        const Plan plan = must(searchWith(worst, underBoth, {})).recommendations[0].plan;

        double cheapest = Domain::unbounded;
        for (int stepsOfA = 0; stepsOfA <= 20; ++stepsOfA) {
            for (int stepsOfB = 0; stepsOfB <= 18; ++stepsOfB) {
                const double a = -1 + 0.25 * stepsOfA;
                const double b = -0.5 + 0.25 * stepsOfB;
                if (std::min(2 * a, 0.4 * a + 1.5 * b) >= std::log(9.0)) {
                    cheapest = std::min(cheapest, 0.25 * (stepsOfA + stepsOfB));
                }
            }
        }
        CHECK_NEAR(plan.cost, cheapest, 1e-12);
        QCOMPARE(plan.action.size(), 2U);
    }
};

ICR_TEST(AdviseTest)
#include "AdviseTest.moc"
