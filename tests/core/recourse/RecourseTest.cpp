#include "core/base/DiagnosticWords.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/Fronts.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

/// y follows 2a + b, and b is twice as dear.
Project twoCauses(ActionRule a, ActionRule b = {.cost = 2, .step = 0.5})
{
    return typedProject({{"a", "normal(0, 1)", a},
                         {"b", "normal(0, 1)", b},
                         {"y", "bernoulli(sigmoid(2*a + b))"},
                         {"e", "y + normal(0, 1)", {.change = Permission::Locked}}});
}

Result<Recourse> solve(const Project& project, std::vector<double> person,
                       const RecourseOptions& options = {})
{
    return prepare(project).and_then([&](const Scenario& scenario) {
        return findRecourse(scenario.context, Values(std::move(person)), options);
    });
}

Recommendation forGroup(const Project& project, std::vector<double> person)
{
    return must(solve(project, std::move(person), {Method::IcrSubpopulation})).recommendations[0];
}

bool isProbability(const Estimate& estimate)
{
    return estimate.value >= 0 && estimate.value <= 1 && estimate.standardError >= 0 &&
           estimate.standardError <= 1;
}

} // namespace

class RecourseTest : public QObject {
    Q_OBJECT

private slots:
    /// For a group, 0.9 needs 2a + b of at least log 9 = 2.197.
    void keepsEachRule()
    {
        const auto actionUnder = [](const ActionRule& a, double start = 0) {
            return forGroup(twoCauses(a), {start, 0, 0, 0}).plan.action;
        };
        const NodeId a = nodeAt(0);
        const NodeId b = nodeAt(1);
        QCOMPARE(actionUnder({.step = 0.25}), (Action{{a, 1.25}}));
        QCOMPARE(actionUnder({.step = 0.25}, -0.125), (Action{{a, 1.125}}));
        QCOMPARE(actionUnder({.cost = 9, .step = 0.25}), (Action{{b, 2.5}}));
        QCOMPARE(actionUnder({.step = 0.25, .max = 0.6}), (Action{{a, 0.5}, {b, 1.5}}));
        QCOMPARE(actionUnder({.step = 0.25, .change = Permission::Down}), (Action{{b, 2.5}}));
        QCOMPARE(actionUnder({.change = Permission::Locked}), (Action{{b, 2.5}}));

        Project capped = twoCauses({.step = 0.25, .max = 0.6});
        capped.maxChanges = 1;
        QCOMPARE(forGroup(capped, {0, 0, 0, 0}).plan.action, (Action{{b, 2.5}}));
    }

    void keepsTheBoundsForSomeoneWhoStartsOutside()
    {
        const Recommendation below = forGroup(twoCauses({.step = 0.5, .min = 1.6}), {-1, 0, 0, 0});
        QCOMPARE(below.plan.action, (Action{{nodeAt(0), 2}}));
        QCOMPARE(below.plan.cost, 3.0);
        // Above the bounds a may stay, but any new value would be lower.
        QCOMPARE(forGroup(twoCauses({.step = 0.5, .max = -1}), {0.5, 0, 0, 0}).plan.action,
                 (Action{{nodeAt(1), 1.5}}));
    }

    void namesTheRulesThatAnActionBreaks()
    {
        Project project = twoCauses({.step = 0.5, .max = 2, .change = Permission::Up});
        project.maxChanges = 1;
        const Context context = must(prepare(project)).context;
        const auto broken = [&](const Action& action) {
            const auto rules = brokenRules(context, Values(4), action);
            return rules.size() == 1 ? QString::fromStdString(describe(rules[0]))
                                     : QString::number(rules.size());
        };
        QCOMPARE(broken({{nodeAt(0), 2}}), "0");
        CHECK_CONTAINS(broken({{nodeAt(0), -1}}), "may only go up");
        CHECK_CONTAINS(broken({{nodeAt(0), 2.5}}), "above 2");
        CHECK_CONTAINS(broken({{nodeAt(0), 0.7}}), "steps of 0.5");
        CHECK_CONTAINS(broken({{nodeAt(3), 1}}), "is locked");
        CHECK_CONTAINS(broken({{nodeAt(0), 1}, {nodeAt(1), 1}}), "at most 1");
    }

    void findsAnActionFarOutsideThePopulation()
    {
        const Project project = typedProject(
            {{"a", "normal(0, 1)", {.step = 1}}, {"y", "bernoulli(sigmoid(0.001*a))"}});
        QCOMPARE(forGroup(project, {0, 0}).plan.action, (Action{{nodeAt(0), 2198}}));
    }

    void reportsTheBestConfidenceWhenTheTargetIsOutOfReach()
    {
        const Recommendation bounded = forGroup(
            twoCauses({.step = 0.25, .min = -1, .max = 0.5}, {.step = 0.5, .min = -1, .max = 0.5}),
            {0, 0, 0, 0});
        QCOMPARE(bounded.status, Status::Unreachable);
        QVERIFY(bounded.exhaustive);
        CHECK_NEAR(bounded.plan.confidence.value, 1 / (1 + std::exp(-1.5)), 1e-12);

        const Recourse unbounded =
            must(solve(typedProject({{"a", "normal(0, 1)"}, {"y", "bernoulli(0.8*sigmoid(a))"}}),
                       {0, 0}, {Method::IcrSubpopulation}));
        QCOMPARE(unbounded.recommendations[0].status, Status::Unreachable);
        CHECK_NEAR(unbounded.recommendations[0].plan.confidence.value, 0.8, 1e-5);
        QVERIFY(unbounded.recommendations[0].plan.cost < 20);
        QVERIFY(unbounded.generations <= SearchOptions().generations);
    }

    void asksNothingOfSomeoneWhoIsThereAlready()
    {
        const Recommendation already = forGroup(twoCauses({}), {2, 2, 0, 1});
        QCOMPARE(already.status, Status::Already);
        QVERIFY(already.plan.action.empty());
    }

    void refusesWhenThereIsNothingToActOn()
    {
        const ActionRule locked{.change = Permission::Locked};
        Project project = twoCauses(locked, locked);
        for (const Method method : allMethods) {
            CHECK_CONTAINS(errorOf(solve(project, {0, 0, 0, 0}, {method})),
                           "every feature is locked");
        }
        project.variables[3].rule = {};
        CHECK_CONTAINS(errorOf(solve(project, {0, 0, 0, 0})), "all of them are locked: \"a\"");
        CHECK_CONTAINS(
            errorOf(
                solve(typedProject({{"y", "bernoulli(0.5)"}, {"e", "y + normal(0, 1)"}}), {0, 0})),
            "\"y\" has no causes");
    }

    void namesThePlaceOfAFault_data()
    {
        QTest::addColumn<QString>("equation");
        QTest::addColumn<QString>("message");
        QTest::newRow("cycle") << "y + normal(0, 1)"
                               << "cycle";
        QTest::newRow("itself") << "b + normal(0, 1)"
                                << "equation of \"b\"";
        QTest::newRow("unknown name") << "c + normal(0, 1)"
                                      << "no variable \"c\"";
        QTest::newRow("bad constant") << "normal(0, -1)"
                                      << "sd of normal";
        QTest::newRow("bad for some") << "normal(0, a)"
                                      << "sd of normal";
        QTest::newRow("bad probability") << "bernoulli(a)"
                                         << "from 0 to 1";
        QTest::newRow("NaN") << "sqrt(a) + normal(0, 1)"
                             << "NaN";
        QTest::newRow("NaN in a comparison") << "(log(a) > 0) + normal(0, 1)"
                                             << "NaN";
        QTest::newRow("NaN in a sigmoid") << "bernoulli(sigmoid(sqrt(a)))"
                                          << "NaN";
        QTest::newRow("overflow") << "exp(1000*a) + normal(0, 1)"
                                  << "infinite";
    }

    void namesThePlaceOfAFault()
    {
        QFETCH(QString, equation);
        QFETCH(QString, message);
        Project project = twoCauses({}, {});
        project.variables[1].definition.equation = equation.toStdString();
        CHECK_CONTAINS(errorOf(prepare(project)), message);
        CHECK_CONTAINS(errorOf(prepare(project)), "\"b\"");
    }

    void leavesOutActionsForWhichTheModelIsNotDefined()
    {
        const Project project = typedProject(
            {{"a", "uniform(0.5, 2)", {.step = 0.125}}, {"y", "bernoulli(sigmoid(-2*log(a)))"}});
        const Recourse recourse =
            must(solve(project, {1, 0}, {.method = Method::IcrSubpopulation, .wholeFront = true}));
        QCOMPARE(recourse.recommendations[0].plan.action, (Action{{nodeAt(0), 0.25}}));
        QCOMPARE(
            must(solve(project, {1, 0}, {Method::IcrSubpopulation})).recommendations[0].plan.action,
            (Action{{nodeAt(0), 0.25}}));
        QCOMPARE(recourse.diagnostics.at(0).code, DiagnosticCode::UndefinedActions);
    }

    void refusesAnImpossiblePerson()
    {
        const Project covid = plainModel("7var-covid").project;
        CHECK_CONTAINS(errorOf(solve(covid, {3, 0, 0, 0, 0, 2.5, 1, 0})),
                       "\"appetite_loss\" is 2.5");
        CHECK_CONTAINS(errorOf(solve(covid, {3, 0, 1.5, 0, 0, 0.5, 1, 0})), "\"covid_shots\": 1.5");
        CHECK_CONTAINS(errorOf(solve(covid, {INFINITY, 0, 1, 0, 0, 0.5, 1, 0})), "pop_density");
    }

    void extremesGiveFiniteResults_data()
    {
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<double>("cost");
        QTest::addColumn<double>("value");
        QTest::newRow("zero costs") << "sigmoid(a + b)" << 0.0 << -1.0;
        QTest::newRow("huge costs") << "sigmoid(a + b)" << 1e100 << -1.0;
        QTest::newRow("certain outcome") << "a + b > 0" << 1.0 << -1.0;
        QTest::newRow("saturated outcome") << "sigmoid(1e6*(a + b))" << 1.0 << -1.0;
        QTest::newRow("1e300") << "sigmoid(a + b)" << 1.0 << 1e300;
        QTest::newRow("-1e300") << "sigmoid(a + b)" << 1e100 << -1e300;
        QTest::newRow("1e-300") << "sigmoid(a + b)" << 1e-300 << 1e-300;
    }

    void extremesGiveFiniteResults()
    {
        QFETCH(QString, outcome);
        QFETCH(double, cost);
        QFETCH(double, value);
        const Context context =
            must(prepare(typedProject({{"a", "normal(0, 1)", {cost}},
                                       {"b", "0.5*a + normal(0, 1)", {cost}},
                                       {"y", "bernoulli(" + outcome.toStdString() + ")"},
                                       {"s", "bernoulli(0.2 + 0.8*y)", {cost}}})))
                .context;
        for (const Method method : allMethods) {
            const Recourse recourse = must(
                findRecourse(context, Values({value, value, 0, value > 0 ? 1.0 : 0.0}),
                             {.method = method, .wholeFront = true},
                             {{}, [](const SearchProgress& progress) {
                                  QVERIFY(std::isfinite(progress.hypervolume));
                                  for (const auto [spent, confidence] : progress.front) {
                                      QVERIFY(std::isfinite(spent) && isProbability({confidence}));
                                  }
                              }}));
            QVERIFY(isProbability({recourse.score}) && isProbability({recourse.favourable}));
            std::vector<Plan> plans = recourse.front;
            QVERIFY(!plans.empty());
            plans.push_back(recourse.recommendations[0].plan);
            QVERIFY(value != -1 || recourse.recommendations[0].status == Status::Found);
            for (const Plan& plan : plans) {
                QVERIFY(std::isfinite(plan.cost) && isProbability(plan.confidence) &&
                        isProbability(plan.improvement) && isProbability(plan.acceptance));
                for (const Change& change : plan.action) {
                    QVERIFY(std::isfinite(change.value));
                }
            }
        }
    }

    void hugeStepsCostWhatTheyShould()
    {
        const Context context = must(prepare(typedProject({{"a", "normal(0, 1e300)"},
                                                           {"y", "bernoulli(sigmoid(a/1e300))"}})))
                                    .context;
        const Plan plan = must(findRecourse(context, Values(std::vector{-1e300, 0.0}), {}))
                              .recommendations[0]
                              .plan;
        CHECK_NEAR(plan.cost / (plan.action.at(0).value + 1e300), 1, 1e-9);
    }

    void freeVariableWithoutBoundGoesOnlyAsFarAsNeeded()
    {
        const Context context =
            must(prepare(typedProject({{"a", "normal(0, 1)", {.cost = 0, .step = 0.1}},
                                       {"y", "bernoulli(sigmoid(a))"}})))
                .context;
        const Recourse recourse =
            must(findRecourse(context, Values(std::vector{-1.0, 0.0}), {.wholeFront = true}));
        // The first steps past logit(0.9) = 2.197 and logit(0.995) = 5.293.
        CHECK_NEAR(recourse.recommendations[0].plan.action.at(0).value, 2.2, 1e-9);
        CHECK_NEAR(recourse.front.back().action.at(0).value, 5.3, 1e-9);
    }

    void reportsProgressAndCanBeCancelled()
    {
        const Context context = must(prepare(twoCauses({}))).context;
        std::stop_source stop;
        std::size_t calls = 0;
        const Recourse recourse = must(findRecourse(
            context, Values(4), {.search = {.patience = 0}, .wholeFront = true},
            {stop.get_token(), [&](const SearchProgress& progress) {
                 QCOMPARE(progress.generation, calls++);
                 QVERIFY(std::ranges::is_sorted(progress.front, {}, &TradeOff::confidence));
                 QCOMPARE(progress.front.at(0).cost, 0.0);
                 if (calls == 3) {
                     stop.request_stop();
                 }
             }}));
        QCOMPARE(calls, 3U);
        QCOMPARE(recourse.stopReason, StopReason::Cancelled);
        QVERIFY(recourse.front.empty() && !recourse.recommendations[0].exhaustive);
    }

    /// With a thousand genes and nothing but mutation, each generation adds 4 MB of new actions.
    void endsWhenItsMemoryIsUsedUp()
    {
        std::vector<TypedVariable> variables{{"y", "bernoulli(sigmoid(a0))"}};
        while (variables.size() < maxVariables) {
            variables.push_back({fmt::format("a{}", variables.size() - 1), "normal(0, 1)"});
        }
        Project project = typedProject(variables, 20);
        project.classifier.kind = ClassifierKind::Forest;
        const Recourse recourse =
            must(solve(project, std::vector<double>(maxVariables),
                       {Method::Ce, {0.5}, {1000, maxGenerations, 0, 0.01, 0}, true}));
        QVERIFY(recourse.generations < 100);
        QCOMPARE(recourse.stopReason, StopReason::Generations);
        QCOMPARE(recourse.diagnostics.at(0).code, DiagnosticCode::SearchOutOfRoom);
    }

    void oneFrontAnswersEveryTarget()
    {
        const Scenario scenario = must(prepare(plainModel("ridge").project));
        const Values person = scenario.rejected().front().values;
        const Recourse recourse = must(findRecourse(
            scenario.context, person, {.targets = {0.6, 0.8, 0.95}, .wholeFront = true}));
        for (const Recommendation& recommendation : recourse.recommendations) {
            QCOMPARE(pickFromFront(recourse.front, recommendation.target).plan.action,
                     recommendation.plan.action);
        }
    }
};

ICR_TEST(RecourseTest)
#include "RecourseTest.moc"
