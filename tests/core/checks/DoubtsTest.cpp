#include "core/advice/Advise.h"
#include "core/base/DiagnosticWords.h"
#include "core/checks/ArrowEffects.h"
#include "core/checks/ModelFaults.h"
#include "core/io/graphs/GraphReader.h"
#include "core/project/document/OtherModels.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"
#include "core/recourse/confidence/StepEvidence.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"
#include "tests/support/TrueModel.h"

using namespace icr;
using namespace icr::test;

namespace {

Project fittedWithGraph(const Project& truth, std::string_view graph)
{
    return must(fitProject(sampleTable(truth, 3000, Seed{1}), must(importGraph(graph)).diagram,
                           {"y", "1"}))
        .project;
}

ModelFaults faultsOf(const Project& project)
{
    return must(findFaults(project, must(buildModel(project))));
}

Project retyped(Project project, std::size_t variable, std::string equation)
{
    const VariableId id = project.variables[variable].id;
    return setEquation(std::move(project), id, std::move(equation));
}

/// The kinds of doubt about an action for someone who is 0 in everything.
QString doubtsOf(const Project& project, const Action& action)
{
    const Scenario scenario = must(prepare(project));
    const Values person(project.variables.size());
    const Plan plan =
        must(must(Forecast::of(scenario.context, person)).assess(action, Method::IcrIndividual));
    const auto trust = must(trustIn({&plan, 1}, Method::IcrIndividual, person, scenario.context,
                                    makeSafeguards(project, scenario)));
    QStringList kinds;
    for (const Doubt& doubt : trust.front().doubts) {
        kinds << QStringList{"graph", "equation",
                             "gain"}[static_cast<int>(topicOfDoubt(doubt.code))];
    }
    return kinds.join(' ');
}

} // namespace

class DoubtsTest : public QObject {
    Q_OBJECT

private slots:
    void aSlightGainNearATurnIsInDoubt()
    {
        const Context context =
            must(prepare(typedProject(
                     {{"x", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(1 - (x - 1)^2))"}})))
                .context;
        const PosteriorDraws refits{std::vector<Context>(40, context)};
        const Values person(2);
        Forecast own = must(Forecast::of(context, person));
        PosteriorForecasts others(refits,
                                  must(Abduction::of(refits.contexts.front().model, person)));
        const auto doubted = [&](double x, Interval interval) {
            return doubtGain({{nodeAt(0), x}}, Scope::Individual, interval, own, others)
                .has_value();
        };
        // From 0.5 to 0.73 at the peak, and to 0.62 well before it.
        QVERIFY(doubted(1, {0.55, 0.85}));
        QVERIFY(!doubted(1, {0.68, 0.78}));
        QVERIFY(!doubted(0.3, {0.55, 0.85}));
    }

    void loanModelKeepsItsPromise()
    {
        double error = 0;
        double covered = 0;
        const std::vector<ScoredPlan> plans =
            scorePlans(loanModel(), Seed{1}, 5000, Method::IcrIndividual, 20);
        for (const ScoredPlan& plan : plans) {
            error += std::abs(plan.reported - plan.actual);
            covered +=
                plan.interval.low <= plan.actual && plan.actual <= plan.interval.high ? 1 : 0;
            QVERIFY(plan.actual > plan.withoutActing);
        }
        // A sum without the interaction errs by over 0.2.
        QVERIFY(plans.size() >= 15 && error < 0.04 * static_cast<double>(plans.size()));
        QVERIFY(covered >= 0.75 * static_cast<double>(plans.size()));
    }

    void fewOutcomesAmongManyRowsGetTheirBinomialInterval()
    {
        Project project =
            fitSample(typedProject({{"a", "bernoulli(0.5)"}, {"y", "bernoulli(0.3 + 0.4*a)"}}),
                      100'000, Seed{1});
        Table table = *project.table;
        std::fill(table.columns[1].values.begin() + 150, table.columns[1].values.end(), gap);
        project.table = std::make_shared<const Table>(std::move(table));
        project = must(refitVariables(project, std::array{project.variables[1].id}));
        const Context context = must(prepare(project)).context;
        const Values person(2);
        const Plan plan = must(
            must(Forecast::of(context, person)).assess({{nodeAt(0), 1}}, Method::IcrSubpopulation));
        const double width = 2 * 1.96 * std::sqrt(0.7 * 0.3 / 75);
        const PosteriorDraws models = must(drawPosterior(project, context, Threads::All, {}));
        const Interval interval =
            PosteriorForecasts(models, must(Abduction::of(models.contexts.front().model, person)))
                .intervals(plan, Method::IcrSubpopulation)
                .confidence.value();
        // Some 100 models give the width to about 10%, and it is meant to err on the wide side.
        CHECK_NEAR(interval.high - interval.low, 1.1 * width, 0.3 * width);
    }

    void trueGraphWithInteractionsRaisesNoDoubt()
    {
        const Project truth = typedProject({{"a", "categorical(0.3, 0.4, 0.3)"},
                                            {"b", "bernoulli(0.5)"},
                                            {"x", "normal(0, 1)"},
                                            {"c", "bernoulli(0.1 + 0.8*(a == b))"},
                                            {"d", "bernoulli(0.15 + 0.7*(a == b))"},
                                            {"m", "2*x*b + normal(0, 1)"},
                                            {"y", "bernoulli(sigmoid(2*x*b - x))"}});
        int doubted = 0;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const ModelFaults faults = faultsOf(fitSample(truth, 1500, Seed{seed}));
            doubted += faults.rejected.empty() && faults.misfits.empty() ? 0 : 1;
        }
        // At a level of 5%, more than 3 of 20 happens twice in 100.
        QVERIFY2(doubted <= 3, qPrintable(QString::number(doubted)));
    }

    void challengerSaysWhereAnEquationIsOff()
    {
        const Project fitted =
            fitSample(typedProject({{"a", "uniform(-2, 2)"},
                                    {"b", "uniform(-2, 2)"},
                                    {"m", "a + normal(0, 1 + 2*(a > 1))"},
                                    {"y", "bernoulli(sigmoid(m + 3*(a > 0)*(b > 0)))"}}),
                      3000, Seed{1});
        const Project plain = retyped(retyped(fitted, 2, "a + normal(0, 1.5)"), 3,
                                      "bernoulli(sigmoid(m + 0*a + 0*b))");
        const std::vector<Misfit> misfits = faultsOf(plain).misfits;
        QCOMPARE(misfits.size(), 2U);
        CHECK_CONTAINS(describe(misfits[0].finding).c_str(),
                       QRegularExpression(
                           R"("a" is (above [01]\..*varies more|at most [01]\..*varies less))"));
        for (const char* part : {R"("a" is above)", R"("b" is above)", R"(is "1" more often)"}) {
            CHECK_CONTAINS(describe(misfits[1].finding).c_str(), part);
        }
    }

    void suggestsTheReversalThatMendsATest()
    {
        const Project collider = typedProject({{"a", "normal(0, 1)"},
                                               {"b", "normal(0, 1)"},
                                               {"m", "a + b + normal(0, 1)"},
                                               {"y", "bernoulli(sigmoid(m))"}});
        const ModelFaults chain = faultsOf(fittedWithGraph(collider, "dag { a -> m -> b m -> y }"));
        QVERIFY(chain.rejected.at(0).reversal == (Edge{nodeAt(2), nodeAt(1)}));

        const Project triangle = retyped(collider, 1, "2*a + normal(0, 1)");
        const ModelFaults lacking =
            faultsOf(fittedWithGraph(triangle, "dag { a -> m <- b m -> y }"));
        QVERIFY(lacking.rejected.size() == 1 && !lacking.rejected[0].reversal);
    }

    void doubtGoesOnlyWithThePlansThatItBearsOn()
    {
        const Project truth = typedProject({{"a", "normal(0, 1)"},
                                            {"b", "normal(0, 1)"},
                                            {"m", "a + 0.3*a^2 + normal(0, 1)"},
                                            {"charm", "normal(0, 1)"},
                                            {"s", "m + normal(0, 1)"},
                                            {"y", "bernoulli(sigmoid(m + b))"}});
        const Project project =
            retyped(fittedWithGraph(truth, "dag { a -> m -> y b -> y charm -> y s }"), 2,
                    "a + normal(0, 1)");
        QCOMPARE(doubtsOf(project, {{nodeAt(0), 1}}), "graph equation");
        const Project mended =
            retyped(fittedWithGraph(truth, "dag { a -> m -> y b -> y charm -> y m -> s }"), 2,
                    "a + normal(0, 1)");
        QCOMPARE(doubtsOf(mended, {{nodeAt(0), 1}}), "equation");
        QCOMPARE(doubtsOf(mended, {{nodeAt(1), 1}}), "");
        QCOMPARE(doubtsOf(mended, {{nodeAt(3), 1}}), "gain");
        QCOMPARE(doubtsOf(mended, {}), "");
    }

    void arrowThatWorksBothWaysIsSeldomSure()
    {
        const Project truth = typedProject({{"a", "normal(0, 1)"},
                                            {"b", "normal(0, 1)"},
                                            {"c", "a*b + normal(0, 1)"},
                                            {"y", "bernoulli(0.5)"}});
        int sure = 0;
        for (std::uint64_t seed = 0; seed < 15; ++seed) {
            const Project project = fitSample(truth, 2000, Seed{seed});
            for (const ArrowEffect& effect :
                 must(measureArrows(project, must(buildModel(project)), nodeAt(2)))) {
                sure += effect.isSignUnsure() ? 0 : 1;
                CHECK_NEAR(effect.opposed, 0.39, 0.05);
            }
        }
        QVERIFY(sure <= 4);
    }

    /// The slopes lie about two standard errors from 0, where two rules would often differ.
    void aStraightEffectIsSureJustIfItsCauseIsAdvised()
    {
        const TrueModel truth = leversModel("", {0.16, 0.16});
        std::set<bool> seen;
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            const Project project = truth.fit(Seed{seed}, 1000);
            const Context context = must(prepare(project)).context;
            const Model& model = context.model;
            const PerNode<ActionRule> rules = context.evidence->narrow(context);
            for (const ArrowEffect& effect : must(measureArrows(project, model, model.outcome()))) {
                if (const NodeId cause = effect.edge.cause;
                    effect.hasOneSlope && context.rules[cause].change != Permission::Locked) {
                    QCOMPARE(effect.isSignUnsure(), rules[cause].change == Permission::Locked);
                    seen.insert(effect.isSignUnsure());
                }
            }
        }
        QCOMPARE(seen.size(), 2U);
    }

    void arrowsHaveTheEffectAndIntervalOfALinearModel()
    {
        const Project truth = typedProject({{"a", "bernoulli(0.5)"},
                                            {"b", "uniform(0, 4)"},
                                            {"c", "normal(0, 1)"},
                                            {"m", "3*a - 0.5*b + 0*c + normal(0, 2)"},
                                            {"y", "bernoulli(0.2 + 0.5*a)"}});
        const Project project = fitSample(truth, 4000, Seed{1});
        const std::vector<ArrowEffect> effects =
            must(measureAllArrows(project, must(buildModel(project))));
        QCOMPARE(effects.size(), 4U);
        const double error = 2 * std::sqrt(4.0 / 4000);
        CHECK_NEAR(effects[0].change, 3, 3 * error);
        CHECK_NEAR(effects[0].interval->high - effects[0].interval->low, 4.4 * error, 1.2 * error);
        CHECK_NEAR(effects[1].to - effects[1].from, 2, 0.15);
        CHECK_NEAR(effects[1].change, -1, 0.2);
        CHECK_NEAR(effects[3].change, 0.5, 0.04);
        QVERIFY(!effects[0].isSignUnsure() && !effects[1].isSignUnsure() &&
                effects[2].isSignUnsure());
    }
};

ICR_TEST(DoubtsTest)
#include "DoubtsTest.moc"
