#include "core/advice/Advise.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/ProjectFile.h"
#include "core/kernels/Kernels.h"
#include "core/project/document/Scenario.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/sensitivity/SensitivityWords.h"
#include "tests/support/Checks.h"
#include "tests/support/Confounded.h"
#include "tests/support/PlainModels.h"

#include <numeric>
#include <ranges>

using namespace icr;
using namespace icr::test;

namespace {

const ArrowDoubt& doubtOn(const PlanDoubts& doubts, ArrowDoubt::Change change, std::size_t cause,
                          std::size_t effect)
{
    const auto found = std::ranges::find_if(doubts.arrows, [&](const ArrowDoubt& own) {
        return own.change == change && own.edge == Edge{nodeAt(cause), nodeAt(effect)};
    });
    return doubts.arrows.at(static_cast<std::size_t>(found - doubts.arrows.begin()));
}

Project withOutcomeEquation(Project project, const std::string& equation)
{
    const VariableId outcome = idNamed(project, "y");
    return setEquation(std::move(project), outcome, equation);
}

} // namespace

class PlanDoubtsTest : public QObject {
    Q_OBJECT

private slots:
    void reversedArrowTurnsAStepIntoGaming()
    {
        const Project project = fittedWithoutLatent(
            typedProject({{"x", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(2*x))"}}));
        const Scenario scenario = must(prepare(project));
        const PlanDoubts doubts = must(SensitivityAnalysis().doubt(
            project, scenario.context, {Values(2, -0.5), {{nodeAt(0), 1.5}}}));
        const ArrowDoubt& reversed = doubtOn(doubts, ArrowDoubt::Change::Reversed, 0, 1);
        QCOMPARE(reversed.gamingSteps, std::vector{nodeAt(0)});
        QVERIFY(!reversed.contradicted);
        CHECK_NEAR(reversed.improvement, sigmoid(-1), 0.04);
        const ArrowDoubt& removed = doubtOn(doubts, ArrowDoubt::Change::Removed, 0, 1);
        QVERIFY(removed.contradicted);
        CHECK_NEAR(removed.improvement, 0.5, 0.02);
        CHECK_CONTAINS(weakestPoint(doubts, scenario.context.model).c_str(),
                       "could then only game the classifier");

        Project timed = project;
        timed.variables[0].tier = 0;
        timed.variables[1].tier = 1;
        QCOMPARE(must(SensitivityAnalysis().doubt(timed, scenario.context,
                                                  {Values(2, -0.5), {{nodeAt(0), 1.5}}}))
                     .arrows.size(),
                 1);
    }

    void addsTheArrowThatATestAsksFor()
    {
        const Project right =
            fittedWithoutLatent(typedProject({{"z", "normal(0, 1)"},
                                              {"x", "z + normal(0, 1)"},
                                              {"y", "bernoulli(sigmoid(0.3*x + 2*z))"}}));
        const Project wrong = must(refitOutdated(
            right, removeEdge(right, {idNamed(right, "z"), idNamed(right, "y")}), {}));
        const PlanDoubts doubts = must(SensitivityAnalysis().doubt(
            wrong, must(prepare(wrong)).context, {Values({-0.5, -0.5, 0}), {{nodeAt(1), 2}}}));
        QVERIFY(doubts.improvement > 0.8);
        CHECK_NEAR(doubtOn(doubts, ArrowDoubt::Change::Added, 0, 2).improvement, sigmoid(0.6 - 1),
                   0.06);
        QVERIFY(std::ranges::is_sorted(doubts.arrows, std::greater(), [&](const ArrowDoubt& own) {
            return std::abs(own.gain() - doubts.gain());
        }));
    }

    void partOfAStepHasItsClosedForm()
    {
        const Project project = typedProject({{"x", "normal(0, 1)"},
                                              {"b", "bernoulli(0.5)"},
                                              {"y", "bernoulli(sigmoid(x + 2*b - 1))"}});
        const auto curves = must(followPartly(
            must(prepare(project)).context, {Values({0, 0, 0}), {{nodeAt(0), 2}, {nodeAt(1), 1}}}));
        CHECK_NEAR(curves.at(0).improvements[3], 0.7 * sigmoid(-0.4) + 0.3 * sigmoid(1.6), 1e-9);
        CHECK_NEAR(curves.at(1).improvements[5], sigmoid(2), 1e-9);
        CHECK_NEAR(curves.at(2).improvements[0], sigmoid(1), 1e-9);
    }

    void rivalsFollowEditsAndTheFile()
    {
        Project project = typedProject(
            {{"x", "normal(0, 1)"}, {"w", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(x))"}});
        project = must(keepRival(project, "both",
                                 withOutcomeEquation(project, "bernoulli(sigmoid(0.5*x + w))")));
        CHECK_CONTAINS(errorOf(keepRival(project, " both", project)), "already");
        project = must(renameVariable(project, idNamed(project, "x"), "hours"));
        project =
            must(parseProject(serializeProject(must(switchToRival(project, "both"))))).project;
        QCOMPARE(project.variables[2].definition.equation, "bernoulli(sigmoid(0.5*hours + w))");
        QCOMPARE(rivalNames(project), std::vector<std::string>{"main"});
        const PlanDoubts doubts = must(
            SensitivityAnalysis().doubt(project, must(prepare(project)).context,
                                        {Values({0, 0, 0}), {{nodeAt(0), 1}, {nodeAt(1), 1}}}));
        CHECK_NEAR(doubts.rivals.at(0).forecast.value().improvement, sigmoid(1), 1e-9);
        QCOMPARE(removeVariables(project, {idNamed(project, "hours")})
                     .variables[1]
                     .rivals.at("main")
                     .text.find("hours"),
                 std::string::npos);
    }

    void aHigherStartDoesNotHideALostGain()
    {
        Project project = typedProject({{"x", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(x))"}});
        project = must(keepRival(project, "rosy", withOutcomeEquation(project, "bernoulli(0.9)")));
        const Scenario scenario = must(prepare(project));
        const PlanDoubts doubts = must(SensitivityAnalysis().doubt(
            project, scenario.context, {Values(2, 0), {{nodeAt(0), 1}}}));
        QCOMPARE(weakestPoint(doubts, scenario.context.model),
                 "Under the graph “rosy”, the plan gains nothing: the chance is 90% with it or "
                 "without. Changing \"x\" could "
                 "then only game the classifier.");
    }

    void rivalFromAFileIsFitted()
    {
        const Project project = fittedWithoutLatent(typedProject(
            {{"z", "normal(0, 1)"}, {"x", "z + normal(0, 1)"}, {"y", "bernoulli(sigmoid(x))"}}));
        const Project other =
            must(rewireTo(project, must(importGraph("[X][Z|X][y|X]")).diagram, {}));
        // Regressing z on x gives half the slope.
        const Scenario scenario = must(prepare(other));
        Forecast forecast = must(Forecast::of(scenario.context, Values(3, 0)));
        CHECK_NEAR(must(forecast.consequences({{nodeAt(1), 2}})).at(0).value, 1, 0.05);
        CHECK_CONTAINS(errorOf(rewireTo(project, must(importGraph("q -> y")).diagram, {})),
                       "no variable \"q\"");
    }

    // All effects rise, so a person's chance afterwards is the sigmoid itself.
    void robustPlanMatchesBruteForce()
    {
        Random random(Seed{3});
        for (int turn = 0; turn < 40; ++turn) {
            std::array<std::array<double, 3>, 3> weights{};
            std::vector<TypedVariable> variables;
            for (std::size_t at = 0; at < 3; ++at) {
                variables.push_back(
                    {fmt::format("x{}", at),
                     "normal(0, 1)",
                     {.cost = 0.5 + random.uniform(), .step = 0.5, .min = 0, .max = 4}});
                for (std::size_t graph = 0; graph < 3; ++graph) {
                    weights[graph][at] = graph == at || random.chance(0.4)
                                             ? 0.25 * static_cast<double>(1 + random.below(6))
                                             : 0;
                }
            }
            const auto equationOf = [&](std::size_t graph) {
                std::string score = "-0.5";
                for (std::size_t at = 0; at < 3; ++at) {
                    score += weights[graph][at] > 0
                                 ? fmt::format(" + {}*x{}", weights[graph][at], at)
                                 : "";
                }
                return fmt::format("bernoulli(sigmoid({}))", score);
            };
            variables.push_back({"y", equationOf(0)});
            Project project = typedProject(variables, 200);
            for (const std::size_t graph : {1U, 2U}) {
                project = must(keepRival(project, std::to_string(graph),
                                         withOutcomeEquation(project, equationOf(graph))));
            }
            const auto worstOf = [&](const std::array<double, 3>& values) {
                return sigmoid(std::ranges::min(
                    weights | std::views::transform([&](const auto& own) {
                        return std::inner_product(own.begin(), own.end(), values.begin(), -0.5);
                    })));
            };
            double cheapest = HUGE_VAL;
            for (int code = 0; code < 9 * 9 * 9; ++code) {
                const std::array values{code % 9 * 0.5,
                                        std::floor(code / 9.0) / 2 - 4.5 * std::floor(code / 81.0),
                                        std::floor(code / 81.0) / 2};
                const double cost = values[0] * variables[0].rule.cost +
                                    values[1] * variables[1].rule.cost +
                                    values[2] * variables[2].rule.cost;
                cheapest = worstOf(values) >= 0.9 ? std::min(cheapest, cost) : cheapest;
            }
            project.robust = true;
            const Recommendation found = must(advise(Values(4), project)).plans[0].recommendation;
            std::array<double, 3> values{};
            std::ranges::for_each(found.plan.action, [&](const Change& change) {
                values[indexOf(change.node)] = change.value;
            });
            CHECK_NEAR(found.plan.confidence.value, worstOf(values), 1e-9);
            QCOMPARE(found.status == Status::Found, std::isfinite(cheapest));
            CHECK_NEAR(std::isfinite(cheapest) ? found.plan.cost - cheapest : 0, 0, 1e-9);
        }
    }

    void doubtingCanBeCancelled()
    {
        const Project project = confoundedProject();
        std::stop_source source;
        source.request_stop();
        QCOMPARE(SensitivityAnalysis()
                     .doubt(project, must(prepare(project)).context,
                            {Values({0, 0, 0, 0}), {{nodeAt(1), 2}}}, {.stop = source.get_token()})
                     .error()
                     .kind,
                 ErrorKind::Cancelled);
    }
};

ICR_TEST(PlanDoubtsTest)
#include "PlanDoubtsTest.moc"
