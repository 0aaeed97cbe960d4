#include "core/advice/Advise.h"
#include "core/base/DiagnosticWords.h"
#include "core/project/document/OtherModels.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/Constraints.h"
#include "core/recourse/confidence/PosteriorDraws.h"
#include "core/recourse/confidence/Support.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

constexpr NodeId firstCause = nodeAt(0);
constexpr NodeId secondCause = nodeAt(1);

Project twoCauses()
{
    return typedProject({{"a", "normal(0, 1)"},
                         {"b", "normal(0, 1)"},
                         {"y", "bernoulli(sigmoid(0.5 + 1.8*a + 1.4*b))"}});
}

} // namespace

class IntervalsTest : public QObject {
    Q_OBJECT

    static std::optional<Diagnostic> extrapolation(const Scenario& scenario, Forecast& forecast,
                                                   const Action& action)
    {
        return scenario.support->extrapolation(forecast.person(), action,
                                               valuesAfter(forecast, action));
    }

private slots:
    void intervalIsTheBinomialOne_data()
    {
        QTest::addColumn<int>("rows");
        QTest::newRow("a small table") << 800;
        QTest::newRow("a large one") << 15'000;
    }

    /// With one binary cause, the improvement of the treated subgroup is a plain share.
    void intervalIsTheBinomialOne()
    {
        QFETCH(int, rows);
        const Project truth =
            typedProject({{"a", "bernoulli(0.5)"}, {"y", "bernoulli(0.3 + 0.5*a)"}});
        const Project fitted = fitSample(truth, static_cast<std::size_t>(rows), Seed{1});
        const Scenario scenario = must(prepare(fitted));
        const PosteriorDraws draws =
            must(drawPosterior(fitted, scenario.context, Threads::All, {}, 300));
        const Values person(2);
        const Plan plan = must(must(Forecast::of(scenario.context, person))
                                   .assess({{firstCause, 1}}, Method::IcrSubpopulation));
        const Interval interval =
            *PosteriorForecasts(draws, must(Abduction::of(draws.contexts.front().model, person)))
                 .intervals(plan, Method::IcrSubpopulation)
                 .confidence;
        const double width = 2 * 1.96 * std::sqrt(0.8 * 0.2 / (rows / 2.0));
        // 300 draws give the width to about 5%.
        CHECK_NEAR(interval.high - interval.low, width, 0.18 * width);
        CHECK_NEAR((interval.high + interval.low) / 2, plan.confidence.value, 0.12 * width);
    }

    void cautionKeepsMorePromises()
    {
        const Project truth = twoCauses();
        Promises plain;
        Promises cautious;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            Project fitted = fitSample(truth, 300, Seed{seed});
            plain.add(tryRecommendations(truth, fitted, 3));
            fitted.cautious = true;
            cautious.add(tryRecommendations(truth, fitted, 3));
        }
        QVERIFY(cautious.kept.size() >= 50);
        QVERIFY(cautious.shareReaching(0.9) >= 0.85);
        QVERIFY(plain.shareReaching(0.9) < 0.8);
    }

    void saysWhenCautionIsOutOfReach()
    {
        const Project truth =
            typedProject({{"a", "bernoulli(0.5)"}, {"y", "bernoulli(0.3 + 0.5*a)"}});
        Project fitted = fitSample(truth, 100, Seed{1});
        const Context context = must(prepare(fitted)).context;
        const Values person(2);
        const double best = must(must(Forecast::of(context, person))
                                     .improvement({{firstCause, 1}}, Scope::Individual))
                                .value;
        fitted.cautious = true;
        fitted.target = best - 0.01;
        const Recommendation advice = must(advise(person, fitted)).plans[0].recommendation;
        QCOMPARE(advice.status, Status::Unreachable);
        QVERIFY(advice.plan.action == (Action{{firstCause, 1}}));
    }

    void drawsOnlyWhatWasFitted()
    {
        QVERIFY(!hasPosterior(twoCauses(), must(buildModel(twoCauses()))));
        Project fitted = fitSample(healthModel(), 200, Seed{1});
        fitted.variables[2].fitted = false;
        const Context context = must(prepare(fitted)).context;
        const Model one =
            must(drawPosterior(fitted, context, Threads::One, {}, 40)).contexts[7].model;
        const Model all =
            must(drawPosterior(fitted, context, Threads::All, {}, 40)).contexts[7].model;
        QVERIFY(&one.mechanism(nodeAt(2)) == &context.model.mechanism(nodeAt(2)));
        const Values person = must(prepare(fitted)).heldOut.front().values;
        const auto chance = [&](const Model& model) {
            return must(Abduction::of(model, person)).chanceOf(Outcome::Favourable);
        };
        QVERIFY(chance(one) != chance(context.model));
        QCOMPARE(chance(one), chance(all));

        const std::stop_source source;
        source.request_stop();
        QCOMPARE(errorOf(drawPosterior(fitted, context, Threads::All, source.get_token())),
                 "cancelled");
    }

    void warnsWhereTheDataHasNoOne()
    {
        const Project truth = typedProject({{"a", "uniform(-2, 2)"},
                                            {"b", "a + normal(0, 0.2)"},
                                            {"y", "bernoulli(sigmoid(a + b))"}});
        const Scenario scenario = must(prepare(fitSample(truth, 1000, Seed{1})));
        Forecast forecast = must(Forecast::of(scenario.context, Values({-1, -1.1, 0})));
        QVERIFY(!extrapolation(scenario, forecast, {}));
        QVERIFY(!extrapolation(scenario, forecast, {{firstCause, 1.5}}));
        const Diagnostic beyond = extrapolation(scenario, forecast, {{firstCause, 2.5}}).value();
        QCOMPARE(beyond.code, DiagnosticCode::BeyondRange);
        CHECK_CONTAINS(describe(beyond).c_str(), "takes \"a\" to 2.5");

        Forecast beyondAll = must(Forecast::of(scenario.context, Values({2.6, 2.6, 0})));
        QCOMPARE(extrapolation(scenario, beyondAll, {}).value().code,
                 DiagnosticCode::PersonBeyondRange);

        // Each value is common, but nobody has both.
        const Diagnostic unseen = extrapolation(scenario, forecast, {{secondCause, 1.5}}).value();
        QCOMPARE(unseen.code, DiagnosticCode::UnseenCombination);
        QVERIFY(unseen.where == (std::vector<Comparison>{{"b", Comparison::Kind::Near, "1.5"},
                                                         {"a", Comparison::Kind::Near, "-1"}}));
        CHECK_CONTAINS(describe(unseen, VariableNames({{"a", "age"}, {"b", "weight"}})).c_str(),
                       R"("weight" is near 1.5 and "age" is near -1)");
    }

    void warnsOfLevelsThatNobodyHasTogether()
    {
        // Any two of the three occur together, and all three never.
        const Project truth = typedProject({{"a", "bernoulli(0.5)"},
                                            {"b", "bernoulli(0.5)"},
                                            {"c", "bernoulli(0.5*(1 - a*b))"},
                                            {"m", "a + b + c + normal(0, 1)"},
                                            {"y", "bernoulli(sigmoid(m - 1))"}});
        const Scenario scenario = must(prepare(fitSample(truth, 1000, Seed{1})));
        Forecast forecast = must(Forecast::of(scenario.context, Values({1, 0, 0, 0, 0})));
        QVERIFY(!extrapolation(scenario, forecast, {{nodeAt(2), 1}}));
        QCOMPARE(extrapolation(scenario, forecast, {{secondCause, 1}, {nodeAt(2), 1}})
                     .value()
                     .where.size(),
                 3U);
    }
};

ICR_TEST(IntervalsTest)
#include "IntervalsTest.moc"
