#include "core/advice/Alternatives.h"
#include "core/advice/Appraisal.h"
#include "core/advice/BindingConstraints.h"
#include "core/advice/FrontHypervolume.h"
#include "core/expression/Parser.h"
#include "core/model/Abduction.h"
#include "core/model/Compiler.h"
#include "core/plotdata/FeatureMap.h"
#include "core/plotdata/Histogram.h"
#include "core/plotdata/NoisePath.h"
#include "core/project/document/PeopleFilter.h"
#include "core/project/document/Variables.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

double logistic(double x)
{
    return 1 / (1 + std::exp(-x));
}

/// Three causes of falling strength, and steps of 0.1. Nothing follows from the outcome.
Project threeCauses()
{
    Project project = typedProject({{"a", "normal(0, 1)"},
                                    {"b", "normal(0, 1)"},
                                    {"c", "normal(0, 1)"},
                                    {"y", "bernoulli(sigmoid(4*a + 2*b + c))"}});
    for (ProjectVariable& variable : project.variables) {
        variable.rule.step = 0.1;
    }
    return project;
}

const Values average(4, 0);

} // namespace

class ExploreTest : public QObject {
    Q_OBJECT

private slots:
    // The log odds must rise from 0 to 2.197, which each cause does alone at its own price.
    void alternativesUseEachCauseInTurn()
    {
        const auto plans =
            must(findAlternatives(must(prepare(threeCauses())).context, average, {}, {}, 5));
        QCOMPARE(plans.size(), 3U);
        const std::array costs{0.6, 1.1, 2.2};
        for (std::size_t at = 0; at < plans.size(); ++at) {
            QCOMPARE(plans[at].action.size(), 1U);
            QCOMPARE(plans[at].action[0].node, nodeAt(at));
            CHECK_NEAR(plans[at].cost, costs[at], 1e-9);
        }
    }

    void hindrancesAreRulesWhoseLiftingReachesTarget()
    {
        Project project = threeCauses();
        project.variables[0].rule.max = 0.1;
        project.variables[0].rule.min = -1;
        project.variables[1].rule.change = Permission::Down;
        project.variables[2].rule.change = Permission::Locked;
        const auto found =
            findBindingConstraints(must(prepare(project)).context, average, {}, {}, logistic(0.4));
        QCOMPARE(found.size(), 3U);
        QCOMPARE(found[0].rule, BindingConstraint::Rule::Max);
        QCOMPARE(found[1].rule, BindingConstraint::Rule::Direction);
        QCOMPARE(found[2].rule, BindingConstraint::Rule::Lock);
        CHECK_NEAR(found[2].without.plan.cost, 0.1 + 1.8, 1e-9);
    }

    void noRuleOnAgeOrSexIsAHindrance()
    {
        for (const Permission rule : {Permission::Locked, Permission::Down}) {
            Project project = typedProject({{"RIDAGEYR", "normal(0, 1)"},
                                            {"sex", "normal(0, 1)"},
                                            {"y", "bernoulli(sigmoid(4*RIDAGEYR + 4*sex))"}});
            project.variables[0].rule.change = project.variables[1].rule.change = rule;
            const Context context = must(prepare(project)).context;
            const auto blamed = [&] {
                return findBindingConstraints(context, Values(3, 0), {}, {}, 0.5, {},
                                              unchangeableVariables(project));
            };
            QCOMPARE(blamed().size(), 1U);
            project.variables[0].wording.name = "age";
            QVERIFY(blamed().empty());
        }
    }

    void hypervolumeIsTheAreaUpToAFixedCost()
    {
        CHECK_NEAR(frontHypervolume({{0, 0.2}, {1, 0.6}, {3, 0.9}, {5, 1}}, 4),
                   (0.2 + 2 * 0.6 + 0.9) / 4, 1e-12);
        Project project = threeCauses();
        project.variables[2].rule.change = Permission::Locked;
        CHECK_NEAR(referenceCost(must(prepare(project)).context, average), 2 * 2, 0.3);
    }

    void noiseIsReadOffAndKept()
    {
        const Context context = must(prepare(typedProject({{"a", "normal(0, 1)"},
                                                           {"b", "3*a + normal(1, 1)"},
                                                           {"y", "bernoulli(sigmoid(b))"}})))
                                    .context;
        const Values person({1, 2.5, 0});
        const Appraisal appraisal =
            must(appraise(context, person, {{nodeAt(0), 2}}, Method::IcrIndividual));
        const NoisePath path = must(traceNoise(context, person, appraisal, nodeAt(1)));
        CHECK_NEAR(path.now.typical, 4, 1e-9);
        CHECK_NEAR(path.after.value().typical, 7, 1e-9);
        CHECK_NEAR(path.after.value().own, 5.5, 1e-9);
        CHECK_CONTAINS(errorOf(traceNoise(context, person, appraisal, nodeAt(0))),
                       "cannot be drawn");
    }

    void abductionUnderOtherEquationsEqualsAFreshOne()
    {
        const Model model = must(buildModel(typedProject({{"a", "normal(0, 1)"},
                                                          {"b", "a + normal(0, 1)"},
                                                          {"y", "bernoulli(sigmoid(b))"},
                                                          {"sign", "2*y + normal(0, 1)"}})));
        const Values person({1, 0.5, 0, 1.4});
        const Abduction first = must(Abduction::of(model, person));
        for (const auto& [node, equation] : {std::pair(nodeAt(2), "bernoulli(sigmoid(3*b))"),
                                             {nodeAt(3), "0.5*y + normal(0, 1)"}}) {
            const Model other = must(
                model.withEquations({{node, parseExpression(tokenize(equation).value()).value()}}));
            const double fresh = must(Abduction::of(other, person)).chanceOf(Outcome::Favourable);
            QVERIFY(std::abs(fresh - first.chanceOf(Outcome::Favourable)) > 0.01);
            CHECK_NEAR(must(first.under(other)).chanceOf(Outcome::Favourable), fresh, 1e-12);
        }
    }

    void limitOfModelIsNoBindingConstraint()
    {
        const Scenario scenario =
            must(prepare(typedProject({{"a", "bernoulli(0.5)"}, {"y", "bernoulli(0.2 + 0.4*a)"}})));
        QVERIFY(findBindingConstraints(scenario.context, Values(2, 0), {}, {}, 0.6).empty());
    }

    // With no effect of the outcome to tell more, the individualized chance is the model's own.
    void mapIsTheOutcomesEquation()
    {
        const Scenario scenario = must(prepare(threeCauses()));
        const FeatureMap map =
            must(mapFeatures(scenario.context, average, {nodeAt(0), -1, 1}, {nodeAt(2), 0, 2}, 3));
        for (std::size_t row = 0; row < 3; ++row) {
            for (std::size_t column = 0; column < 3; ++column) {
                const std::size_t cell = 3 * row + column;
                CHECK_NEAR(map.improvement[cell], logistic(4 * (double(column) - 1) + double(row)),
                           1e-9);
                QCOMPARE(map.acceptance[cell], map.score[cell] >= 0.5 ? 1.0 : 0.0);
            }
        }
    }

    void consequencesFollowEquations()
    {
        const Scenario scenario = must(prepare(typedProject({{"a", "normal(0, 1)"},
                                                             {"b", "3*a + normal(0, 1)"},
                                                             {"c", "0*a + normal(0, 1)"},
                                                             {"y", "bernoulli(sigmoid(b))"}})));
        const Appraisal after =
            must(appraise(scenario.context, average, {{nodeAt(0), 0.5}}, Method::IcrIndividual));
        QCOMPARE(after.consequences.size(), 1U);
        CHECK_NEAR(after.valueAfter(nodeAt(1), average), 1.5, 1e-12);
    }

    // An effect that gives the outcome away lets the predictor accept exactly those who improve.
    void predictorAcceptsWhoVisiblyImproves()
    {
        const Scenario scenario = must(prepare(typedProject({{"a", "normal(0, 1)"},
                                                             {"y", "bernoulli(sigmoid(a))"},
                                                             {"sign", "y + uniform(0, 1)"}})));
        const Values ill(std::vector<double>{0, 0, 0.5});
        CHECK_NEAR(must(acceptanceByPredictor(scenario.context, ill, {{nodeAt(0), 1}})),
                   (logistic(1) - 0.5) / 0.5, 1e-9);
    }

    void gamingIsAcceptanceWithoutARealGain()
    {
        const Plan plan{.action = {{nodeAt(0), 1}}, .improvement = {0.6}, .acceptance = {1}};
        QVERIFY(gamesClassifier(plan, 0.58, 0.9));
        QVERIFY(!gamesClassifier(plan, 0.3, 0.9));
        QVERIFY(!gamesClassifier(plan, 0.58, 0.55));
        QVERIFY(!gamesClassifier({plan.action, 1, {}, {0.6}, {0.2}}, 0.58, 0.9));
    }

    void histogramGivesWholeNumbersEqualBins()
    {
        const std::vector<double> values{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
        const Histogram histogram = countInto(binsFor(summarize(values), 4), values);
        QCOMPARE(histogram.width, 3.0);
        const std::array shares{0.3, 0.3, 0.3, 0.1};
        QCOMPARE(histogram.shares.size(), shares.size());
        for (std::size_t bin = 0; bin < shares.size(); ++bin) {
            CHECK_NEAR(histogram.shares[bin], shares[bin], 1e-12);
        }
    }

    void filterReadsConditions()
    {
        const Model model = must(buildModel(threeCauses()));
        const Person person{11, Values(std::vector<double>{1, -2, 0, 0}), 0.25};
        const auto matches = [&](const char* text) {
            return must(PeopleFilter::parse(text, model)).matches(person);
        };
        QVERIFY(matches(" A >= 1, b<-1, score < 30%, 12,"));
        QVERIFY(!matches("a > 1"));
        QVERIFY(!matches("row != 12"));
        CHECK_CONTAINS(errorOf(PeopleFilter::parse("y = 1", model)), "no feature \"y\"");
        CHECK_CONTAINS(errorOf(PeopleFilter::parse("a", model)), "needs a comparison");
        CHECK_CONTAINS(errorOf(PeopleFilter::parse("a > 1,5", model)), "\"1,5\" is not a number");
        CHECK_CONTAINS(errorOf(PeopleFilter::parse("a > x", model)), "no variable \"x\"");
    }
};

ICR_TEST(ExploreTest)
#include "ExploreTest.moc"
