#include "core/fit/AddedTerms.h"
#include "core/fit/EquationSampler.h"
#include "core/fit/FitTask.h"
#include "core/fit/FormChoice.h"
#include "core/fit/PooledEffects.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/StepEvidence.h"
#include "tests/support/Checks.h"

#include "tests/support/TrueModel.h"

#include <bit>

using namespace icr;
using namespace icr::test;

namespace {

struct Slope {
    double value = 0;
    double variance = 0;
};

/// The posterior means of four independent slopes, by a sum over every subset and scale.
std::array<double, 4> enumerateMeans(const std::array<Slope, 4>& slopes)
{
    // Half is spread evenly over the five sizes, and half goes to the full set.
    constexpr std::array priorOfSubset{0.1, 0.1 / 4, 0.1 / 6, 0.1 / 4, 0.6};
    std::array<double, 4> means{};
    double total = 0;
    for (unsigned subset = 0; subset < 16; ++subset) {
        for (int step = 0; step < 14; ++step) {
            const double scale = 0.03 * std::pow(2.5 / 0.03, step / 13.0);
            const auto priorOf = [&](std::size_t at) {
                return (subset >> at & 1U) != 0 ? scale * scale : 0;
            };
            double weight = priorOfSubset[static_cast<std::size_t>(std::popcount(subset))];
            for (std::size_t at = 0; at < 4; ++at) {
                const double variance = slopes[at].variance + priorOf(at);
                weight *=
                    std::exp(-std::pow(slopes[at].value, 2) / variance / 2) / std::sqrt(variance);
            }
            total += weight;
            for (std::size_t at = 0; at < 4; ++at) {
                means[at] +=
                    weight * slopes[at].value * priorOf(at) / (priorOf(at) + slopes[at].variance);
            }
        }
    }
    std::ranges::for_each(means, [&](double& mean) { mean /= total; });
    return means;
}

std::size_t tablesThatAdvise(const TrueModel& truth, std::size_t rows, std::uint64_t tables)
{
    std::size_t count = 0;
    for (std::uint64_t table = 1; table <= tables; ++table) {
        count += scorePlans(truth, Seed{table}, rows, Method::IcrIndividual, 2).empty() ? 0 : 1;
    }
    return count;
}

} // namespace

class PosteriorTest : public QObject {
    Q_OBJECT

private slots:
    void pooledMeansAreThoseOfTheEnumeratedPosterior()
    {
        // A factorial design, whose slopes are independent.
        std::array<Column, 4> causes{{{"a"}, {"b"}, {"c"}, {"d"}}};
        constexpr std::array truth{0.4, 0.12, 0.05, 0.0};
        Column y{"y"};
        Dice dice{Random(Seed{3})};
        for (unsigned row = 0; row < 160; ++row) {
            double& value = y.values.emplace_back(dice.normal());
            for (std::size_t at = 0; at < 4; ++at) {
                value +=
                    truth[at] * causes[at].values.emplace_back((row >> at & 1U) != 0 ? 1.5 : -1.5);
            }
        }
        std::vector<const Column*> parents(causes.size());
        std::ranges::transform(causes, parents.begin(), [](const Column& own) { return &own; });
        const FitTask task = must(prepareFit(y, parents, {}));
        const FoldedRows data(y, parents, task);
        const ChosenForm chosen =
            must(chooseForm(data, task.domain, MechanismChoice::Linear, task.trends, {}));
        const LinearPredictor& score = chosen.fit->score();
        const Matrix curvature(5, 5, score.fit.curvature);
        std::array<Slope, 4> slopes;
        for (std::size_t at = 0; at < 4; ++at) {
            slopes[at] = {score.fit.coefficients[at + 1],
                          score.fit.dispersion / curvature(at + 1, at + 1)};
        }
        const PredictorFitter fitter = chosen.fit->fitter();
        const std::vector<double> pooled =
            PooledEffects(fitter, score, {"a", "b", "c", "d"}).mean();
        const std::array<double, 4> expected = enumerateMeans(slopes);
        for (std::size_t at = 0; at < 4; ++at) {
            CHECK_NEAR(pooled[at + 1], expected[at], 0.02 * std::sqrt(slopes[at].variance));
        }
        QVERIFY(std::abs(pooled[1]) < std::abs(slopes[0].value));
    }

    /// Under a prior of scale s, the z-score of a term with information n has the variance 1 + n
    /// s².
    void addedTermsGetTheScaleThatExplainsTheirScores()
    {
        constexpr std::size_t terms = 12;
        constexpr double information = 400;
        for (const double z : {2.0, 5.0, 20.0}) {
            AddedTerms added{Matrix(terms, terms), Matrix(terms, 1)};
            for (std::size_t at = 0; at < terms; ++at) {
                added.information(at, at) = information;
                added.score(at, 0) = (at % 2 == 0 ? z : -z) * std::sqrt(information);
            }
            CHECK_NEAR(added.gainOfEach(terms).back(), z * z, 1e-9);
            // Within half a step of the grid.
            CHECK_NEAR(std::log(added.likeliestScale()), std::log((z * z - 1) / information) / 2,
                       0.18);
        }
    }

    /// The table bends too little for a curve to be written, but the draws may bend.
    void theDrawsAreCentredOnTheWrittenEquation()
    {
        Column x{"x"};
        Column y{.name = "y", .kind = ValueKind::Binary, .levels = {"0", "1"}};
        Dice dice{Random(Seed{5})};
        for (int row = 0; row < 600; ++row) {
            const double value = x.values.emplace_back(dice.normal());
            y.values.push_back(dice.flip(logistic(0.8 * value - 0.08 * value * value)));
        }
        const auto oddsAt = [](const Expression& equation, double value) {
            const Model model =
                must(Model::build({{"x", "normal(0, 1)"}, {"y", toString(equation)}}, "y"));
            const double chance = must(Abduction::of(model, Values(std::vector{value, 0.0})))
                                      .chanceOf(Outcome::Favourable);
            return std::log(chance / (1 - chance));
        };
        const std::array<const Column*, 1> parents{&x};
        const FittedMechanism written = must(fitMechanism(y, parents, {}));
        QCOMPARE(written.form, MechanismChoice::Linear);
        const std::vector<Expression> draws =
            must(EquationSampler::of(y, parents, {})).draw(42, Seed{1});
        for (const double value : {-3.0, 0.0, 3.0}) {
            double mean = 0;
            for (const Expression& draw : draws) {
                mean += oddsAt(draw, value) / 42;
            }
            CHECK_NEAR(mean, oddsAt(written.equation, value), 0.01);
        }
        QVERIFY(std::abs(oddsAt(draws[0], -3) + oddsAt(draws[0], 3) - 2 * oddsAt(draws[0], 0)) >
                1e-3);
    }

    void leversAreJudgedTogetherAndApartFromWhatIsLocked()
    {
        const Context context =
            must(prepare(leversModel("", {0, 0, 0, 0}).fit(Seed{1}, 100))).context;
        const auto unshown = [&](const std::vector<double>& pValues) {
            std::map<Edge, double> tests;
            for (const double p : pValues) {
                const NodeId cause =
                    context.model.graph().find(fmt::format("x{}", tests.size())).value();
                tests.emplace(Edge{cause, context.model.outcome()}, p);
            }
            return unshownArrows(context.model, context.rules, tests).size();
        };
        // Among four, the limits are 0.01, 0.02, 0.03 and 0.04.
        QCOMPARE(unshown({0, 0, 0.011, 0.5, 0.5, 0.5}), 4U);
        QCOMPARE(unshown({0, 0, 0.009, 0.5, 0.5, 0.5}), 3U);
        QCOMPARE(unshown({0, 0, 0.025, 0.025, 0.025, 0.5}), 1U);
    }

    void noiseIsSeldomAdvisedAndAnEffectIs()
    {
        QVERIFY(tablesThatAdvise(leversModel("", std::vector(8, 0.0)), 300, 20) <= 3);
        QCOMPARE(tablesThatAdvise(leversModel("", {0.6, 0, 0, 0, 0, 0, 0, 0}), 1000, 4), 4U);
    }

    void theChanceIsTheMeanOverAnUnsureScore()
    {
        const Model model = must(Model::build(
            {{"x", "normal(0, 1)"},
             {.name = "y", .equation = "bernoulli(sigmoid(0.4*x))", .variance = "0.04*x^2"}},
            "y"));
        for (const double x : {-2.0, 1.0, 5.0, 10.0}) {
            double mean = 0;
            for (int step = -100; step <= 100; ++step) {
                const double z = step / 20.0;
                mean += std::exp(-z * z / 2) / 20 / std::sqrt(2 * std::numbers::pi) *
                        logistic((0.4 + 0.2 * z) * x);
            }
            CHECK_NEAR(must(Abduction::of(model, Values(std::vector{x, 0.0})))
                           .chanceOf(Outcome::Favourable),
                       mean, 0.01);
        }
    }

    void aFittedScoreIsLessSureAwayFromTheRows()
    {
        const Model model = must(buildModel(leversModel("", {0.8}).fit(Seed{1}, 200)));
        const auto oddsAt = [&](double x) {
            Values person(model.size());
            person[nodeAt(model.size() - 2)] = x;
            const double chance = must(Abduction::of(model, person)).chanceOf(Outcome::Favourable);
            return std::log(chance / (1 - chance));
        };
        QVERIFY(oddsAt(10) - oddsAt(9) < 0.7 * (oddsAt(1) - oddsAt(0)));
    }

    void aSavedProjectKeepsWhatWasPooled()
    {
        const Project project = leversModel("", {0.5, 0, 0}).fit(Seed{1}, 200);
        const LoadedProject loaded = must(parseProject(serializeProject(project)));
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(loaded.project.variables.back().pooled.size(), 3U);
    }
};

ICR_TEST(PosteriorTest)
#include "PosteriorTest.moc"
