#include "core/advice/Advise.h"
#include "core/checks/MechanismCheck.h"
#include "core/io/project/ProjectFile.h"
#include "core/kernels/Kernels.h"
#include "core/model/Sampling.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/HiddenCauses.h"
#include "core/project/editing/Obstacles.h"
#include "core/sensitivity/SensitivityAnalysis.h"
#include "tests/support/Checks.h"
#include "tests/support/Confounded.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

Project supposing(const Project& project, const std::map<std::string, double>& strengths)
{
    SupposedCause cause;
    for (const auto& [name, strength] : strengths) {
        cause.strengths[idNamed(project, name)] = strength;
    }
    return must(refitOutdated(project, must(supposeHidden(project, cause)), {}));
}

/// Given a and x, u is normal with a mean of 0.6 (x - a / 2) and a variance of 0.64.
double trueChanceAt(double a, double x, double next)
{
    double sum = 0;
    double total = 0;
    for (int step = -100; step <= 100; ++step) {
        const double z = step / 20.0;
        sum += std::exp(-z * z / 2) *
               sigmoid(-0.3 + 0.8 * next - 0.5 * a + 1.5 * (0.6 * (x - a / 2) + 0.8 * z));
        total += std::exp(-z * z / 2);
    }
    return sum / total;
}

/// Of raising x by 3, over the first rejected people.
double meanErrorOf(const Project& project)
{
    const Scenario scenario = must(prepare(project));
    const std::vector<Person> people = scenario.rejected();
    double sum = 0;
    for (const Person& person : std::span(people).first(100)) {
        const double x = person.values[nodeAt(1)];
        sum += std::abs(*improvementUnder(scenario.context, {person.values, {{nodeAt(1), x + 3}}}) -
                        trueChanceAt(person.values[nodeAt(0)], x, x + 3));
    }
    return sum / 100;
}

} // namespace

class HiddenCauseTest : public QObject {
    Q_OBJECT

private slots:
    void typedLatentMatchesItsIntegral() { QVERIFY(meanErrorOf(confoundedProject()) < 1e-5); }

    void typedLatentsAgreeWithRejectionSampling_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::newRow("two numbers") << "normal(0, 1)"
                                     << "gamma(2, 2)";
        QTest::newRow("levels and a number") << "categorical(0.5, 0.3, 0.2)"
                                             << "uniform(-1, 2)";
        QTest::newRow("a count and a coin") << "poisson(0.8)"
                                            << "bernoulli(0.3)";
    }

    // Every feature has levels, so people who look the same can be picked out exactly.
    void typedLatentsAgreeWithRejectionSampling()
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        Project project = typedProject({{"x", "bernoulli(sigmoid(2*u - 1))"},
                                        {"w", "bernoulli(sigmoid(u - 2*v + 1))"},
                                        {"m", "bernoulli(sigmoid(2*x + v - 1.5))"},
                                        {"y", "bernoulli(sigmoid(1.5*m + x + 1.5*u - v - 1))"},
                                        {"s", "bernoulli(sigmoid(2*y + u - 1))"},
                                        {"u", first.toStdString()},
                                        {"v", second.toStdString()}});
        project.variables[5].latent = project.variables[6].latent = true;
        const Scenario scenario = must(prepare(project));
        const Model& model = scenario.context.model;
        QCOMPARE(model.features().size(), 4);
        const Values person({0, 1, 0, 0, 1, 0, 0});
        const Action action{{nodeAt(0), 1}};
        std::array<double, 2> alike{};
        std::array<double, 2> improved{};
        double before = 0;
        const std::vector<Values> people = must(sample(model, 120'000, Seed{5}));
        for (std::size_t row = 0; row < people.size(); ++row) {
            const auto same = [&](std::size_t at) {
                return people[row][nodeAt(at)] == person[nodeAt(at)];
            };
            const bool individual = same(0) && same(1) && same(2) && same(4);
            if (individual || (same(1) && row < 40'000)) {
                const double after =
                    must(simulate(model, noiseOfRow(Seed{5}, row), action))[model.outcome()];
                for (const std::size_t scope : {0U, 1U}) {
                    const double counts = (scope == 0 ? individual : row < 40'000) ? 1 : 0;
                    alike[scope] += counts;
                    improved[scope] += counts * after;
                }
                before += individual ? people[row][model.outcome()] : 0;
            }
        }
        Forecast forecast = must(Forecast::of(scenario.context, person));
        // Three standard errors, at most.
        CHECK_NEAR(forecast.abduction().chanceOf(Outcome::Favourable), before / alike[0],
                   1.5 / std::sqrt(alike[0]));
        CHECK_NEAR(must(forecast.improvement(action, Scope::Individual)).value,
                   improved[0] / alike[0], 1.5 / std::sqrt(alike[0]));
        CHECK_NEAR(must(forecast.improvement(action, Scope::Subpopulation)).value,
                   improved[1] / alike[1], 1.5 / std::sqrt(alike[1]));
    }

    void gridFollowsANarrowPosterior()
    {
        Project project = typedProject({{"x", "u + v + normal(0, 0.01)"},
                                        {"y", "bernoulli(sigmoid(u + v))"},
                                        {"u", "normal(0, 1)"},
                                        {"v", "normal(0, 1)"}});
        project.variables[2].latent = project.variables[3].latent = true;
        const Model model = must(buildModel(project));
        CHECK_NEAR(
            must(Abduction::of(model, Values({1.234, 0, 0, 0}))).chanceOf(Outcome::Favourable),
            sigmoid(1.234), 1e-3);
    }

    void trueStrengthsMendTheFit()
    {
        const Project plain = fittedWithoutLatent(confoundedProject());
        const double ordinary = meanErrorOf(plain);
        const double supposed = meanErrorOf(supposing(plain, {{"x", 0.6}, {"y", 1.5}}));
        qInfo("mean error %.4f, and with the true strengths %.4f", ordinary, supposed);
        QVERIFY(ordinary > 0.15);
        QVERIFY(supposed < 0.02);
        CHECK_NEAR(meanErrorOf(supposing(plain, {{"x", 0}, {"y", 0}})), ordinary, 1e-9);
    }

    void aRequiredDirectionHolds()
    {
        const auto gainUnder = [](Trend trend) {
            Project plain = fittedWithoutLatent(confoundedProject());
            plain.variables[2].trends[idNamed(plain, "x")] = trend;
            const Context context =
                must(prepare(supposing(plain, {{"x", 0.85}, {"y", 4}}))).context;
            const Values person({0, 0, 0});
            return *improvementUnder(context, {person, {{nodeAt(1), 2}}}) -
                   *improvementUnder(context, {person, {}});
        };
        QVERIFY(gainUnder(Trend::Free) < -0.02);
        CHECK_NEAR(gainUnder(Trend::Rises), 0, 0.005);
    }

    void anEffectOfAnyFormThatIsTurnedRoundEndsFlat()
    {
        Project typed = confoundedProject();
        typed.variables[2].definition.equation =
            "bernoulli(sigmoid(-1 + (1 + 0.5*a)*max(x, 0) - 0.5*a))";
        Project plain = fittedWithoutLatent(typed);
        plain.variables[2].trends[idNamed(plain, "x")] = Trend::Rises;
        const Context context = must(prepare(supposing(plain, {{"x", 0.85}, {"y", 4}}))).context;
        const Values person({0, 0, 0});
        for (const double next : {-2.0, -1.0, 1.0, 2.0}) {
            CHECK_NEAR(*improvementUnder(context, {person, {{nodeAt(1), next}}}),
                       *improvementUnder(context, {person, {}}), 0.005);
        }
    }

    void trueStrengthsMendAFitOfLevels_data()
    {
        QTest::addColumn<QString>("equation");
        QTest::addColumn<bool>("ordered");
        QTest::newRow("binary") << "bernoulli(sigmoid(0.5*a + 2*u))" << true;
        QTest::newRow("ordered") << "ordered_logit(0.5*a + 2*u, -1, 1)" << true;
        QTest::newRow("unordered") << "categorical_logit(0, a + 2*u, 2*u - a)" << false;
    }

    void trueStrengthsMendAFitOfLevels()
    {
        QFETCH(QString, equation);
        QFETCH(bool, ordered);
        Project typed = confoundedProject();
        typed.variables[1].definition = {"x", equation.toStdString(), ordered};
        typed.variables[2].definition.equation =
            "bernoulli(sigmoid(-0.5 + 0.8*(x > 0) - 0.5*a + 1.5*u))";
        const Project plain = fittedWithoutLatent(typed);
        const DoubtedPlan plan{Values({0.2, 0, 0}), {{nodeAt(1), 1}}};
        const auto under = [&](const Project& project) {
            return *improvementUnder(must(prepare(project)).context, plan);
        };
        QVERIFY(under(plain) > under(typed) + 0.12);
        CHECK_NEAR(under(supposing(plain, {{"x", 2}, {"y", 1.5}})), under(typed), 0.04);
    }

    void supposedProjectSavesRunsAndGoesBack()
    {
        Project plain = fittedWithoutLatent(confoundedProject());
        plain.unresolvedEdges = {{idNamed(plain, "x"), idNamed(plain, "y"), EdgeType::Bidirected}};
        QVERIFY(obstaclesOf(plain, Sketch(plain), 1).front().canBeSupposed);
        const Project project =
            must(parseProject(serializeProject(supposing(plain, {{"x", 0.6}, {"y", 1.5}}))))
                .project;
        QCOMPARE(project.variables[1].strengths.at(idNamed(project, "hidden")), 0.6);
        QVERIFY(obstaclesOf(project, Sketch(project), 1).empty());
        const AdvisedPlan advised = must(advise(Values({0, -1, 0, 0}), project)).plans.front();
        const Plan& plan = advised.recommendation.plan;
        QCOMPARE(plan.action.size(), 1);
        QCOMPARE(advised.recommendation.proof.kind, Proof::Kind::None);
        const double truth = trueChanceAt(0, -1, plan.action.front().value);
        QVERIFY(advised.trust.intervals->improvement.low < truth &&
                truth < advised.trust.intervals->improvement.high);
        QVERIFY(must(checkMechanisms(project, must(buildModel(project))))[nodeAt(2)].score > 0.1);

        const Project back = must(
            refitOutdated(project, removeVariables(project, {idNamed(project, "hidden")}), {}));
        QCOMPARE(back.variables[2].definition.equation, plain.variables[2].definition.equation);
    }

    void refusesWhatCannotBeSupposed()
    {
        const Project plain = fittedWithoutLatent(confoundedProject());
        CHECK_CONTAINS(errorOf(supposeHidden(plain, {{}, {{idNamed(plain, "x"), 1.5}}})),
                       "a correlation");
        CHECK_CONTAINS(errorOf(markHidden(plain, idNamed(plain, "a"), true)), "has a column");
        Project typed = confoundedProject();
        typed.constraints = {"u > 0"};
        CHECK_CONTAINS(errorOf(prepare(typed)), "hidden");
        typed.variables.back().definition.equation = "a + normal(0, 1)";
        CHECK_CONTAINS(errorOf(prepare(typed)), "latent");
    }

    void tippingPointTakesHalfOfTheGain()
    {
        const Project plain = fittedWithoutLatent(confoundedProject());
        const DoubtedPlan plan{Values({0, -1, 0}), {{nodeAt(1), 2}}};
        const PlanDoubts doubts =
            must(SensitivityAnalysis().doubt(plain, must(prepare(plain)).context, plan));
        const HiddenDoubt& hidden = doubts.hidden.at(0);
        CHECK_NEAR(hidden.improvements[0][0], doubts.improvement, 1e-9);
        CHECK_NEAR(hidden.improvementAt({0.6, 1.5}), trueChanceAt(0, -1, 2), 0.04);
        const auto [onStep, onOutcome] = hidden.tippingPoint.value();
        CHECK_NEAR(
            *improvementUnder(
                must(prepare(supposing(plain, {{"x", onStep}, {"y", onOutcome}}))).context, plan),
            std::midpoint(doubts.before, doubts.improvement), 0.025);
        // a explains a variance of 0.25 beside a residual one of 1.
        CHECK_NEAR(hidden.measured.at(0).strengths.onStep, std::sqrt(0.25 / 1.25), 0.04);
    }
};

ICR_TEST(HiddenCauseTest)
#include "HiddenCauseTest.moc"
