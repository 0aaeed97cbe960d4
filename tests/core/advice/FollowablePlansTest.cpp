#include "core/advice/Advise.h"
#include "core/advice/Reasons.h"
#include "core/advice/Survey.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/document/Unchangeable.h"
#include "core/project/document/Variables.h"
#include "core/project/fitting/Rewiring.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/actions/EmpiricalCdf.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/recourse/confidence/Support.h"
#include "tests/support/Checks.h"
#include "tests/support/IcrRunner.h"
#include "tests/support/PlainModels.h"
#include "tests/support/TrueModel.h"

using namespace icr;
using namespace icr::test;

/// Plans that a person could follow: the default rules, the aim, and what is said about a plan.
class FollowablePlansTest : public QObject {
    Q_OBJECT

    IcrRunner m_icr{"advice"};

    Project fitCase(const QString& name, const QString& more = {})
    {
        return m_icr.fit(
            QString("--data %1.csv --graph %1.edges.csv --outcome ok --favourable 1 %2")
                .arg(name, more));
    }

    static Recommendation bestFor(const Context& context, const Values& person,
                                  const RecourseOptions& options = {})
    {
        return must(findRecourse(context, person, options)).recommendations.front();
    }

    /// Of the first 40 rejected people, after their plans.
    static std::vector<Values> afterPlans(const Project& project)
    {
        const Scenario scenario = must(prepare(project));
        std::vector<Person> people = scenario.rejected();
        std::vector<Values> all;
        for (Person& person : std::span(people).first(40)) {
            const Action action = bestFor(scenario.context, person.values).plan.action;
            Forecast forecast = must(Forecast::of(scenario.context, person.values));
            for (const Consequence& follows : must(forecast.consequences(action))) {
                person.values[follows.node] = std::round(follows.value);
            }
            for (const Change& change : action) {
                person.values[change.node] = change.value;
            }
            all.push_back(person.values);
        }
        return all;
    }

    /// The least cost over two grids of values, each beside the person's own.
    static double leastCost(const Context& context, const Values& person,
                            const std::array<std::vector<double>, 2>& grids,
                            const std::function<bool(const Plan&)>& suffices)
    {
        Forecast forecast = must(Forecast::of(context, person));
        double least = HUGE_VAL;
        for (std::size_t cell = 0; cell < (grids[0].size() + 1) * (grids[1].size() + 1); ++cell) {
            Action action;
            for (std::size_t at = 0, rest = cell; at < 2; rest /= grids[at++].size() + 1) {
                if (const std::size_t place = rest % (grids[at].size() + 1);
                    place > 0 && grids[at][place - 1] != person[nodeAt(at)]) {
                    action.push_back({nodeAt(at), grids[at][place - 1]});
                }
            }
            if (const Plan plan = must(forecast.assess(action, Method::IcrIndividual));
                plan.cost < least && suffices(plan) &&
                brokenRules(context, person, action).empty()) {
                least = plan.cost;
            }
        }
        return least;
    }

    static std::vector<double> wholeNumbers(int from, int to)
    {
        std::vector<double> values(static_cast<std::size_t>(to - from + 1));
        std::iota(values.begin(), values.end(), from);
        return values;
    }

    static std::vector<double> allowedValues(const Context& context, double origin)
    {
        const Axis axis(context, Values(std::vector{origin, 0.0}), nodeAt(0));
        std::vector<double> values;
        for (Move move = axis.lowest(); move <= axis.highest(); ++move) {
            values.insert(values.end(), move == 0 ? 0 : 1, axis.value(move));
        }
        return values;
    }

private slots:
    void someoneFarOutMayStopOnTheWayAndAnyoneMayReachTheEndOfTheScale()
    {
        Context context =
            must(prepare(typedProject({{"x", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(x))"}})))
                .context;
        context.summaries[nodeAt(0)].min = 0;
        context.summaries[nodeAt(0)].max = 30;
        ActionRule& rule = context.rules[nodeAt(0)];
        rule = {.step = 10, .min = 0, .max = 30, .smallestMove = 10, .usualMin = 0, .usualMax = 30};
        using List = std::vector<double>;
        QCOMPARE(allowedValues(context, 55), (List{0, 5, 15, 25, 35, 45}));
        QCOMPARE(allowedValues(context, 3), (List{0, 13, 23, 30}));
        QVERIFY(brokenRules(context, Values(std::vector{55.0, 0.0}), {{nodeAt(0), 45}}).empty());
        QVERIFY(brokenRules(context, Values(std::vector{3.0, 0.0}), {{nodeAt(0), 0}}).empty());
        // A bound that the user has set is a limit.
        rule.max = 31;
        QCOMPARE(allowedValues(context, 55), (List{0, 5, 15, 25}));
        rule.only = {0, 7, 30, 60};
        QCOMPARE(allowedValues(context, 18), (List{0, 7, 30}));
        QCOMPARE(brokenRules(context, Values(std::vector{18.0, 0.0}), {{nodeAt(0), 8}}).at(0).code,
                 DiagnosticCode::RuleOnlyValues);
    }

    void softBoundsAreThoseOfPeopleWithTheSameLockedCauses()
    {
        Project project = must(withTable(
            typedProject({{"age", "uniform(20, 80)", {.change = Permission::Locked}},
                          {"pressure",
                           "normal(100 + 0.5*age, 10)",
                           {.step = 0.5, .min = 103, .max = 147, .usualMin = 103, .usualMax = 147}},
                          {"y", "bernoulli(sigmoid(6 - 0.05*pressure))"}},
                         8000),
            {}));
        project.staysInData = true;
        Context context = must(prepare(project)).context;
        const auto lowestFor = [&](double age) {
            const Values person({age, 160, 0});
            return bestFor(context, person, {.targets = {0.99}}).plan.action.at(0).value;
        };
        // The 5th percentile of the normal distribution at that age.
        for (const double age : {60.0, 75.0}) {
            CHECK_NEAR(lowestFor(age), 100 + 0.5 * age - 16.45, 2.5);
        }
        QCOMPARE(lowestFor(25), 103);
        QCOMPARE(lowestFor(gap), 103);
        QCOMPARE(brokenRules(context, Values({75, 160, 0}), {{nodeAt(1), 110}}).at(0).code,
                 DiagnosticCode::RuleMin);
        // A cause that is merely left alone narrows nothing.
        Context free = context;
        free.rules[nodeAt(0)] = {.cost = 1e6};
        const Values old({75, 160, 0});
        QCOMPARE(
            ActionSpace(free, old, Method::IcrIndividual, &context).axes().at(0).outerValue(-200),
            103);
        QCOMPARE(
            must(whyNot(nodeAt(1), {.status = Status::Unreachable}, free, old, {})).texts.at(1),
            "103");
        // A bound that the user has set is the same for everyone.
        context.rules[nodeAt(1)].min = 105;
        QCOMPARE(lowestFor(75), 105);
    }

    void scatteredCodesAreSetOnlyToThoseThatOccur()
    {
        const Project project = fitCase("wide-codes", "--kind course=whole");
        const std::vector<double>& codes = project.table->find("course")->values;
        const auto strays = [&](const Project& own) {
            return std::ranges::count_if(afterPlans(own), [&](const Values& person) {
                return std::ranges::count(codes, person[nodeAt(0)]) == 0;
            });
        };
        QCOMPARE(strays(project), 0);
        QVERIFY(strays(fitCase("wide-codes",
                               "--kind course=whole --any-value course --leave-data")) > 10);
    }

    void aPartStaysWithinItsTotal()
    {
        const auto excesses = [](const Project& own) {
            return std::ranges::count_if(afterPlans(own), [](const Values& person) {
                return person[nodeAt(1)] > person[nodeAt(0)];
            });
        };
        const Project project = fitCase("part-of", "--leave-data");
        QCOMPARE(project.constraints, std::vector<std::string>{"passed <= enrolled"});
        QCOMPARE(excesses(project), 0);
        QVERIFY(excesses(fitCase("part-of", "--leave-data --unlink passed")) > 10);
        // The total may rise to make room.
        const Action action =
            bestFor(must(prepare(project)).context, Values({3, 1, 0})).plan.action;
        QCOMPARE(action.size(), 2U);
    }

    void eachAdvisedChangeIsListedAndCanBeStruck()
    {
        fitCase("past");
        CHECK_CONTAINS(m_icr.messages(),
                       "lower \"times late last 2 years\", as far as 0 (helps 30 of 30");
        CHECK_CONTAINS(m_icr.messages(), "change \"disability\" from Y to N");
        const Project project = fitCase("past", "--change disability");
        const Survey survey = surveyAdvice(must(prepare(project)));
        QCOMPARE(survey.changes.size(), 1U);
        QCOMPARE(survey.changes[0].node, nodeAt(1));
        // Few can do much with that alone.
        QVERIFY(project.aim && project.aim->value < 0.5);
        QVERIFY(!fitCase("past", "--change disability --target 0.8").aim);
    }

    void theAimNeedsNoNumberBeyondTheMiddleHalf()
    {
        // From the median, the upper quartile is 0.67 away and the end of the range far more.
        Project project =
            typedProject({{"x", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(0.5*x - 1))"}});
        project.classifier.threshold.reset();
        const Scenario scenario = must(prepare(project));
        const Survey survey = surveyAdvice(scenario);
        const auto shareReaching = [&](double cut) {
            const std::vector<Person> people = scenario.rejected();
            return static_cast<double>(std::ranges::count_if(
                       people,
                       [&](const Person& own) {
                           const auto risk = [](double x) {
                               return 1 / (1 + std::exp(0.5 * x - 1));
                           };
                           return risk(0.674) <= (1 - cut) * risk(own.values[nodeAt(0)]);
                       })) /
                   static_cast<double>(people.size());
        };
        QVERIFY(survey.aim == Aim(Aim::Kind::RiskCut, 0.1) && shareReaching(0.2) < 0.5);
        CHECK_NEAR(static_cast<double>(survey.reaching) / 30, shareReaching(0.1), 0.2);
    }

    void plansStayInTheDataAndMatchBruteForce()
    {
        // Nobody has much of both, and the fit goes on rising there.
        Project truth = typedProject({{"a", "uniform(-0.5, 12.5)"},
                                      {"b", "(13 - a)*uniform(0, 1)"},
                                      {"y", "bernoulli(sigmoid(0.3*a + 0.4*b - 3))"}});
        truth.variables[0].definition.domain =
            truth.variables[1].definition.domain = {.whole = true, .min = 0};
        Project project = must(withTable(truth, {}));
        project.variables[1].definition.equation = "normal(3, 3)";
        project.staysInData = true;
        const Scenario scenario = must(prepare(project));
        Context free = scenario.context;
        free.support.reset();
        int held = 0;
        for (const double target : {0.6, 0.75, 0.85}) {
            for (const Values& person : {Values({9, 1, 0}), Values({5, 2, 0}), Values({1, 6, 0})}) {
                const Recommendation best =
                    bestFor(scenario.context, person, {.targets = {target}});
                const double least =
                    leastCost(scenario.context, person, {wholeNumbers(0, 15), wholeNumbers(0, 15)},
                              [&](const Plan& plan) { return plan.confidence.value >= target; });
                QCOMPARE(best.status == Status::Found ? best.plan.cost : HUGE_VAL, least);
                held += bestFor(free, person, {.targets = {target}}).plan.cost < least ? 1 : 0;
            }
        }
        QVERIFY(held >= 2);
    }

    void aTreatmentThatNoOldPersonHadIsNotForTheOldestEither()
    {
        Project project =
            must(withTable(typedProject({{"age", "normal(55, 12)"},
                                         {"drug", "bernoulli(0.4*(age < 60))"},
                                         {"y", "bernoulli(sigmoid(drug - 0.05*(age - 55)))"}},
                                        3000),
                           {}));
        project.staysInData = true;
        const Scenario scenario = must(prepare(project));
        const auto departs = [&](double age) {
            return scenario.context.support
                ->departure(Values({age, 0, 0}), {{nodeAt(1), 1}}, Values({age, 1, 0}))
                .has_value();
        };
        QVERIFY(!departs(45));
        QVERIFY(departs(72));
        QVERIFY(departs(scenario.context.summaries[nodeAt(0)].max));
    }

    void beingUpToDateIsNoDate()
    {
        QVERIFY(!soundsUnchangeable("fees up to date"));
        QVERIFY(soundsUnchangeable("start date"));
    }

    void whatIfHoldsAPlanAgainstTheProjectsAim()
    {
        const auto targetOf = [this](const QString& command) {
            m_icr.run(command + " german-credit --row 916 --refits 0");
            return std::string(m_icr.table().cell(0, 2));
        };
        const std::string advised = targetOf("recourse");
        QVERIFY(advised != "0.9");
        QCOMPARE(targetOf("whatif --set credit_amount=5008 --method icr-ind"), advised);
    }

    void oneSearchImprovesAndIsAccepted()
    {
        Project project =
            typedProject({{"a", "normal(0, 2)", {.step = 1, .min = -5, .max = 6}},
                          {"b", "normal(0, 2)", {.cost = 3, .step = 1, .min = -5, .max = 6}},
                          {"y", "bernoulli(sigmoid(a + 0.5*b))"},
                          {"z", "y + normal(0, 1)"}});
        project.classifier.kind = ClassifierKind::Formula;
        project.classifier.formula = "sigmoid(b + z - 2.5)";
        const Context context = must(prepare(project)).context;
        for (const double accepted : {0.3, 0.95}) {
            for (const Values& person : {Values({-1, -2, 0, -0.2}), Values({4, 0, 0, 1.2})}) {
                const Recommendation best = bestFor(context, person, {.accepted = accepted});
                QVERIFY(best.status == Status::Found && best.plan.acceptance.value >= accepted);
                QCOMPARE(best.proof.kind, Proof::Kind::Complete);
                QVERIFY(best.plan.cost > bestFor(context, person).plan.cost);
                QCOMPARE(best.plan.cost,
                         leastCost(context, person, {wholeNumbers(-5, 6), wholeNumbers(-5, 6)},
                                   [&](const Plan& plan) {
                                       return plan.confidence.value >= 0.9 &&
                                              plan.acceptance.value >= accepted;
                                   }));
            }
        }
        const Recourse hopeless =
            must(findRecourse(context, Values({-1, -2, 0, -6}), {.accepted = 0.9}));
        QCOMPARE(hopeless.diagnostics.back().code, DiagnosticCode::AcceptanceOutOfReach);
        QCOMPARE(hopeless.recommendations[0].status, Status::Unreachable);
        QVERIFY(hopeless.recommendations[0].plan.confidence.value >= 0.9);
    }

    void acceptanceIsNotBoughtWithALossOfTheRealChance()
    {
        // The cheapest way past the classifier lowers b, and so the chance from 50% to 38%.
        Project project =
            typedProject({{"a", "normal(0, 2)", {.step = 1, .min = -5, .max = 2}},
                          {"b", "normal(0, 2)", {.cost = 0.1, .step = 1, .min = -5, .max = 1}},
                          {"y", "bernoulli(sigmoid(a + 0.5*b))"}});
        project.classifier.kind = ClassifierKind::Formula;
        project.classifier.formula = "sigmoid(a - 4*b - 1.5)";
        Context context = must(prepare(project)).context;
        RecourseOptions options{.outOfReach = OutOfReach::BestValue, .accepted = 0.9};
        const Values person(3, 0.0);
        const Plan both = bestFor(context, person, options).plan;
        QVERIFY(both.improvement.value > 0.5 && both.acceptance.value == 1);
        context.rules[nodeAt(0)].change = Permission::Locked;
        for (const std::optional<Aim>& aim : {std::optional<Aim>(), {Aim{Aim::Kind::Budget, 1}}}) {
            options.aim = aim;
            const Recourse alone = must(findRecourse(context, person, options));
            QVERIFY(alone.recommendations[0].plan.improvement.value > 0.5);
            QCOMPARE(alone.diagnostics.back().code, DiagnosticCode::AcceptanceOutOfReach);
        }
    }

    void saysWhyAVariableIsLeftAloneAndHowFarAStepMayGo()
    {
        const Context context =
            must(prepare(typedProject({{"a", "normal(0, 2)", {.step = 0.5, .max = 8}},
                                       {"b", "normal(0, 2)", {.cost = 3, .step = 0.5}},
                                       {"c", "normal(0, 1)", {.change = Permission::Locked}},
                                       {"d", "normal(0, 1)", {.change = Permission::Down}},
                                       {"y", "bernoulli(sigmoid(a + b + c + d))"},
                                       {"z", "normal(0, 1) + 0*y"}})))
                .context;
        const Values person(6, 0.0);
        const Recommendation best = bestFor(context, person);
        const auto why = [&](std::size_t at) {
            return must(whyNot(nodeAt(at), best, context, person, {}));
        };
        QCOMPARE(why(0).code, DiagnosticCode::WhyInPlan);
        // Either must rise by 2.5.
        QCOMPARE(why(1).code, DiagnosticCode::WhyDearer);
        QCOMPARE(why(1).numbers.at(2), 5.0);
        QCOMPARE(why(2).code, DiagnosticCode::WhyLocked);
        QCOMPARE(why(3).code, DiagnosticCode::WhyNoHelp);
        QCOMPARE(why(5).code, DiagnosticCode::WhyNoCause);
        const Slack open = slackOf(best.plan.action, Method::IcrIndividual, context, person).at(0);
        QVERIFY(open.isOpen && open.furthest == 8);

        const Context peaked =
            must(prepare(typedProject({{"a", "normal(0, 2)", {.step = 1, .max = 9}},
                                       {"y", "bernoulli(sigmoid(4 - (a - 4)^2/3))"}})))
                .context;
        const Slack bounded =
            slackOf({{nodeAt(0), 2}}, Method::IcrIndividual, peaked, Values(std::vector{0.0, 0.0}))
                .at(0);
        QVERIFY(!bounded.isOpen && bounded.furthest == 6);
        // One standard deviation leaves 15.87% ahead.
        CHECK_NEAR(shareAfterEffort(std::log(0.5 / 0.158655) + 0.25), 0.158655, 1e-5);
    }

    void theHeaviestSmokersAndHighestPressuresAreToldToLowerThem()
    {
        const Scenario scenario = must(prepare(must(openProject("wcgs")).project));
        const NodeId smoking = *scenario.context.model.graph().find("ncigs0");
        const NodeId pressure = *scenario.context.model.graph().find("sbp0");
        double advised = 0;
        double told = 0;
        for (const Person* person : scenario.everyone()) {
            if (const bool smokes = person->values[smoking] >= 60;
                smokes || person->values[pressure] >= 195) {
                const Action action = bestFor(scenario.context, person->values).plan.action;
                advised += action.empty() ? 0 : 1;
                told += static_cast<double>(
                    std::ranges::count(action, smokes ? smoking : pressure, &Change::node));
            }
        }
        QVERIFY(advised >= 20 && told >= 0.85 * advised);
    }
};

ICR_TEST(FollowablePlansTest)
#include "FollowablePlansTest.moc"
