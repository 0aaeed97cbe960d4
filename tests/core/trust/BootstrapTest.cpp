#include "core/recourse/ActionSpace.h"
#include "core/trust/Cautious.h"
#include "core/trust/Support.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

constexpr NodeId first = nodeAt(0);
constexpr NodeId second = nodeAt(1);

Project twoCauses()
{
    return typedProject({{"a", "normal(0, 1)"},
                         {"b", "normal(0, 1)"},
                         {"y", "bernoulli(sigmoid(0.5 + 1.8*a + 1.4*b))"}});
}

} // namespace

class BootstrapTest : public QObject {
    Q_OBJECT

private slots:
    void intervalIsTheBinomialOne_data()
    {
        QTest::addColumn<int>("rows");
        QTest::newRow("whole table resampled") << 800;
        QTest::newRow("part of it resampled") << 40'000;
    }

    /// With one binary cause, the improvement of the treated subgroup is a plain share.
    void intervalIsTheBinomialOne()
    {
        QFETCH(int, rows);
        const Project truth =
            typedProject({{"a", "bernoulli(0.5)"}, {"y", "bernoulli(0.3 + 0.5*a)"}});
        const Project fitted = fitSample(truth, static_cast<std::size_t>(rows), Seed{1});
        const Scenario scenario = must(prepare(fitted));
        const ModelRefits refits = must(refitModel(fitted, scenario.context, {}, 300));
        const Values person(2);
        const Plan plan = must(must(Forecast::of(scenario.context, person))
                                   .assess({{first, 1}}, Method::IcrSubpopulation));
        const Interval interval =
            *RefitForecasts(refits, person).intervals(plan, Method::IcrSubpopulation).confidence;
        const double width = 2 * 1.96 * std::sqrt(0.8 * 0.2 / (rows / 2.0));
        // 300 refits give the width to about 5%.
        CHECK_NEAR(interval.high - interval.low, width, 0.18 * width);
        CHECK_NEAR((interval.high + interval.low) / 2, plan.confidence.value, 0.12 * width);
    }

    void cautiousPlanIsAsCheapAsBruteForce()
    {
        Project fitted = fitSample(twoCauses(), 300, Seed{3});
        fitted.variables[0].rule.step = fitted.variables[1].rule.step = 0.2;
        const Scenario scenario = must(prepare(fitted));
        const Context& context = scenario.context;
        const ModelRefits refits = must(refitModel(fitted, context));
        const std::vector<Person> rejected = scenario.rejected();
        for (const Person& person : std::span(rejected).first(12)) {
            const Recommendation advice =
                must(findCautiousRecourse(context, refits, person.values, {})).recommendations[0];
            Forecast own = must(Forecast::of(context, person.values));
            RefitForecasts forecasts(refits, person.values);
            const ActionSpace space(context, person.values, Method::IcrIndividual);
            double cheapest = Domain::unbounded;
            Action action;
            for (Move a = 0; a <= space.axes()[0].highest(); ++a) {
                for (Move b = 0; b <= space.axes()[1].highest(); ++b) {
                    space.translate(std::array{a, b}, action);
                    const double estimate = must(own.improvement(action, Scope::Individual)).value;
                    if (forecasts.interval(action, Scope::Individual, estimate).low >= 0.9) {
                        cheapest = std::min(cheapest, own.cost(action));
                    }
                }
            }
            QCOMPARE(advice.status, Status::Found);
            QVERIFY(forecasts.intervals(advice.plan, Method::IcrIndividual).improvement.low >= 0.9);
            QVERIFY(brokenRules(context, person.values, advice.plan.action).empty());
            CHECK_NEAR(advice.plan.cost, cheapest, 0.02 * cheapest);
        }
    }

    void cautionKeepsMorePromises()
    {
        const Project truth = twoCauses();
        Promises plain;
        Promises cautious;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            const Project fitted = fitSample(truth, 300, Seed{seed});
            plain.add(tryRecommendations(truth, fitted, 3, Caution::Off));
            cautious.add(tryRecommendations(truth, fitted, 3, Caution::Required));
        }
        QVERIFY(cautious.kept.size() >= 50);
        QVERIFY(cautious.shareReaching(0.9) >= 0.85);
        QVERIFY(plain.shareReaching(0.9) < 0.8);
    }

    void saysWhenCautionIsOutOfReach()
    {
        const Project truth =
            typedProject({{"a", "bernoulli(0.5)"}, {"y", "bernoulli(0.3 + 0.5*a)"}});
        const Project fitted = fitSample(truth, 100, Seed{1});
        const Context context = must(prepare(fitted)).context;
        const ModelRefits refits = must(refitModel(fitted, context));
        const Values person(2);
        const double best =
            must(must(Forecast::of(context, person)).improvement({{first, 1}}, Scope::Individual))
                .value;
        const Recommendation advice =
            must(findCautiousRecourse(context, refits, person, {.targets = {best - 0.01}}))
                .recommendations[0];
        QCOMPARE(advice.status, Status::Unreachable);
        QVERIFY(advice.plan.action == (Action{{first, 1}}));
        CHECK_CONTAINS(errorOf(findCautiousRecourse(context, refits, person, {Method::Ce})),
                       "needs icr-ind or icr-sub");
    }

    void refitsOnlyWhatWasFitted()
    {
        const Project truth = twoCauses();
        CHECK_CONTAINS(errorOf(refitModel(truth, must(prepare(truth)).context)), "from a table");
        Project fitted = fitSample(healthModel(), 200, Seed{1});
        fitted.variables[2].fitted = false;
        const Context context = must(prepare(fitted)).context;
        const Model one = must(refitModel(fitted, context, {Threads::One}, 40)).contexts[7].model;
        const Model all = must(refitModel(fitted, context, {Threads::All}, 40)).contexts[7].model;
        QVERIFY(one.definition(nodeAt(2)) == context.model.definition(nodeAt(2)));
        QVERIFY(one.definition(one.outcome()) != context.model.definition(one.outcome()));
        QVERIFY(one.definition(one.outcome()) == all.definition(one.outcome()));

        const std::stop_source source;
        source.request_stop();
        QCOMPARE(errorOf(refitModel(fitted, context, {.stop = source.get_token()})), "cancelled");
    }

    void warnsWhereTheDataHasNoOne()
    {
        const Project truth = typedProject({{"a", "uniform(-2, 2)"},
                                            {"b", "a + normal(0, 0.2)"},
                                            {"y", "bernoulli(sigmoid(a + b))"}});
        const Scenario scenario = must(prepare(fitSample(truth, 1000, Seed{1})));
        const Support support(scenario);
        Forecast forecast = must(Forecast::of(scenario.context, Values({-1, -1.1, 0})));
        const auto warning = [&](const Action& action) {
            return QString::fromStdString(support.warning(forecast, action).value_or("none"));
        };
        QCOMPARE(warning({}), "none");
        QCOMPARE(warning({{first, 1.5}}), "none");
        CHECK_CONTAINS(warning({{first, 2.5}}), "takes \"a\" to 2.5");
        // Each value is common, but nobody has both.
        CHECK_CONTAINS(warning({{second, 1.5}}), R"(has "b" near 1.5 and "a" near -1,)");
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
        const Support support(scenario);
        Forecast forecast = must(Forecast::of(scenario.context, Values({1, 0, 0, 0, 0})));
        QVERIFY(!support.warning(forecast, {{nodeAt(2), 1}}));
        CHECK_CONTAINS(QString::fromStdString(
                           support.warning(forecast, {{second, 1}, {nodeAt(2), 1}}).value()),
                       R"("a" at 1 and "b" at 1 and "c" at 1)");
    }
};

ICR_TEST(BootstrapTest)
#include "BootstrapTest.moc"
