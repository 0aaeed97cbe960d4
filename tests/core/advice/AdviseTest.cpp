#include "core/advice/Advise.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/recourse/confidence/ConfidenceSource.h"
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
        for (const bool cautious : {false, true}) {
            const auto actionWith = [&](const Recourse* search) {
                return must(advise(m_person, scenario.context, safeguards, {.cautious = cautious},
                                   {.earlier = search}))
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
        const PersonAdvice plain = must(advise(m_person, scenario.context, failed, {}));
        QCOMPARE(plain.search.diagnostics.at(0).code, DiagnosticCode::NoIntervals);
        CHECK_CONTAINS(errorOf(advise(m_person, scenario.context, failed, {.cautious = true})),
                       "at least 40");
    }

    /// Only a small window of actions helps at all, which NSGA-II often misses.
    void aBudgetAndARivalKeepTheGlobalStep()
    {
        const ActionRule rule{.step = 0.1};
        Project project = typedProject(
            {{"a", "normal(0, 1)", rule},
             {"b", "normal(0, 1)", rule},
             {"y", "bernoulli(sigmoid(5*(abs(a - 1.5) < 0.25)*(abs(b - 1.5) < 0.25) - 2))"}});
        project = must(keepRival(project, "the same", project));
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            project.seed = Seed{seed};
            project.robust = seed % 2 == 0;
            project.aim = seed > 2 ? std::optional(Aim{Aim::Kind::Budget, 2.65}) : std::nullopt;
            const Plan plan = must(advise(Values(3), project)).plans[0].recommendation.plan;
            CHECK_NEAR(plan.cost, 2.6, 1e-9);
            CHECK_NEAR(plan.confidence.value, 1 / (1 + std::exp(-3)), 1e-6);
        }
    }

    void theBestValueStandsInForATargetOutOfReach()
    {
        Project project = modelWith("tanh(a) + tanh(b)");
        const Recommendation advice = must(advise(m_person, project)).plans[0].recommendation;
        QCOMPARE(advice.status, Status::Unreachable);
        const Plan& furthest = advice.furthest.value();
        CHECK_NEAR(furthest.confidence.value, 1 / (1 + std::exp(-2 * std::tanh(4))), 1e-5);
        const double before = 1 / (1 + std::exp(std::tanh(1) + std::tanh(0.5)));
        QVERIFY((advice.plan.confidence.value - before) / advice.plan.cost >
                1.5 * (furthest.confidence.value - before) / furthest.cost);
    }
};

ICR_TEST(AdviseTest)
#include "AdviseTest.moc"
