#include "core/classifier/Classifier.h"
#include "core/model/Sampling.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/Recourse.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

#include <map>
#include <random>

using namespace icr;
using namespace icr::test;

namespace {

/// A cause, a mediator of three levels, the outcome, a binary symptom and one of three levels.
enum Place : std::uint32_t { A, M, Y, S, T };
using Levels = std::array<int, 5>;

/// Idle children of the cause make the combinations too many to enumerate, and change nothing else.
Project discreteProject(bool ordered, std::size_t idle = 0)
{
    std::vector<TypedVariable> variables(
        {{"a", "categorical(0.4, 0.3, 0.3)"},
         {"m", "categorical(0.6 - 0.25*a, 0.3 - 0.05*a, 0.1 + 0.3*a)", {}, ordered},
         {"y", "bernoulli(0.15 + 0.1*a + 0.2*(m == 1) + 0.55*(m == 2))"},
         {"s", "bernoulli(0.7 - 0.5*y + 0.1*a)"},
         {"t", "categorical(0.5 - 0.4*y, 0.3 + 0.1*y - 0.1*s, 0.2 + 0.3*y + 0.1*s)", {}, ordered}});
    for (std::size_t at = 0; at < idle; ++at) {
        variables.push_back({fmt::format("idle{}", at), "bernoulli(0*a)"});
    }
    return typedProject(variables);
}

/// The same model with its noise in the open.
class OpenWorld {
public:
    OpenWorld(bool ordered, std::mt19937_64& engine) : m_ordered(ordered)
    {
        for (auto& ofVariable : m_noise) {
            for (double& uniform : ofVariable) {
                uniform = (static_cast<double>(engine() >> 12U) + 0.5) * 0x1p-52;
            }
        }
    }

    Levels live(const Action& action) const
    {
        Levels x{};
        const auto settle = [&](Place place, int natural) {
            const auto set = std::ranges::find(action, NodeId{place}, &Change::node);
            x[place] = set == action.end() ? natural : static_cast<int>(set->value);
        };
        settle(A, pick(A, {0.4, 0.3, 0.3}));
        settle(M, pick(M, {0.6 - 0.25 * x[A], 0.3 - 0.05 * x[A], 0.1 + 0.3 * x[A]}));
        settle(Y, m_noise[Y][0] <= 0.1 * x[A] + std::array{0.15, 0.35, 0.7}[std::size_t(x[M])]);
        settle(S, m_noise[S][0] <= 0.7 - 0.5 * x[Y] + 0.1 * x[A]);
        settle(T, pick(T, {0.5 - 0.4 * x[Y], 0.3 + 0.1 * (x[Y] - x[S]),
                           0.2 + 0.3 * x[Y] + 0.1 * x[S]}));
        return x;
    }

private:
    int pick(Place place, std::array<double, 3> p) const
    {
        const std::array<double, 3>& u = m_noise[place];
        if (m_ordered) {
            return u[0] < p[0] ? 0 : u[0] < p[0] + p[1] ? 1 : 2;
        }
        for (std::size_t level = 0; level < p.size(); ++level) {
            p[level] = std::log(p[level]) - std::log(-std::log(u[level]));
        }
        return static_cast<int>(std::ranges::max_element(p) - p.begin());
    }

    bool m_ordered;
    std::array<std::array<double, 3>, 5> m_noise{};
};

Values valuesOf(const Levels& levels, const Context& context)
{
    std::vector<double> values(levels.begin(), levels.end());
    values.resize(context.model.size());
    return Values(std::move(values));
}

struct Share {
    double hits = 0;
    double count = 0;

    void add(bool hit)
    {
        hits += hit ? 1 : 0;
        ++count;
    }

    /// Within 4.5 standard errors, which one in 150,000 fair comparisons is not.
    bool fits(double p) const
    {
        return std::abs(hits / count - p) <= 4.5 * std::sqrt(p * (1 - p) / count) + 1 / count;
    }
};

} // namespace

#define CHECK_FITS(share, probability)                                                             \
    QVERIFY2((share).fits(probability),                                                            \
             fmt::format("{} of {}, but {}", (share).hits, (share).count, probability).c_str())

class CounterfactualTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithRejectionSampling_data()
    {
        QTest::addColumn<bool>("ordered");
        QTest::addColumn<int>("idle");
        QTest::newRow("ordered") << true << 0;
        QTest::newRow("unordered") << false << 0;
        QTest::newRow("ordered, drawn") << true << 6;
        QTest::newRow("unordered, drawn") << false << 6;
    }

    void agreesWithRejectionSampling()
    {
        QFETCH(bool, ordered);
        QFETCH(int, idle);
        const Context context = must(prepare(discreteProject(ordered, std::size_t(idle)))).context;
        const std::vector<std::pair<Levels, Action>> cases{
            {{0, 0, 0, 1, 0}, {{NodeId{A}, 2}}},
            {{0, 1, 0, 1, 1}, {{NodeId{A}, 1}}},
            {{2, 2, 0, 0, 2}, {{NodeId{A}, 0}}},
            {{1, 0, 0, 1, 0}, {{NodeId{M}, 2}}},
            {{0, 0, 0, 1, 1}, {{NodeId{A}, 2}, {NodeId{S}, 0}}},
            {{0, 0, 0, 1, 1}, {{NodeId{S}, 0}}}};
        std::mt19937_64 engine(5);
        std::vector<OpenWorld> worlds;
        std::vector<Levels> lives;
        while (worlds.size() < 300'000) {
            lives.push_back(worlds.emplace_back(ordered, engine).live({}));
        }
        for (const auto& [person, action] : cases) {
            Share favourable;
            Share improved;
            Share accepted;
            Share symptomMoved;
            std::map<Levels, Share> improvedGivenFeatures;
            for (std::size_t at = 0; at < worlds.size(); ++at) {
                Levels seen = lives[at];
                const int before = std::exchange(seen[Y], 0);
                if (seen != person) {
                    continue;
                }
                Levels after = worlds[at].live(action);
                const int afterwards = std::exchange(after[Y], 0);
                favourable.add(before == 1);
                improved.add(afterwards == 1);
                accepted.add(context.classifier->scoreOf(valuesOf(after, context)) >=
                             context.threshold);
                symptomMoved.add(after[T] != person[T]);
                improvedGivenFeatures[after].add(afterwards == 1);
            }
            QVERIFY(improved.count > 2000);
            Forecast forecast = must(Forecast::of(context, valuesOf(person, context)));
            CHECK_FITS(favourable, forecast.abduction().chanceOf(Outcome::Favourable));
            CHECK_FITS(improved, must(forecast.improvement(action, Scope::Individual)).value);
            CHECK_FITS(accepted, must(forecast.acceptance(action, Scope::Individual)).value);
            const std::vector<Consequence> effects = must(forecast.consequences(action));
            CHECK_FITS(symptomMoved,
                       std::ranges::find(effects, NodeId{T}, &Consequence::node)->chanceOfChange);
            const auto explained = must(forecast.explain(action, Method::IcrIndividual));
            CHECK_FITS(accepted, explained.plan.acceptance.value);
            CHECK_FITS(symptomMoved,
                       std::ranges::find(explained.consequences, NodeId{T}, &Consequence::node)
                           ->chanceOfChange);
            for (const auto& [after, share] : improvedGivenFeatures) {
                CHECK_FITS(share, must(forecast.abduction().predictAfter(
                                      action, valuesOf(after, context))));
            }
        }
    }

    void subpopulationAgreesWithRejectionSampling_data() { agreesWithRejectionSampling_data(); }

    void subpopulationAgreesWithRejectionSampling()
    {
        QFETCH(bool, ordered);
        QFETCH(int, idle);
        const Context context = must(prepare(discreteProject(ordered, std::size_t(idle)))).context;
        const Levels person{1, 0, 0, 1, 2};
        Forecast forecast = must(Forecast::of(context, valuesOf(person, context)));
        // Each action with the features that it neither sets nor reaches.
        const std::vector<std::pair<Action, std::vector<Place>>> cases{
            {{{NodeId{A}, 2}}, {}},
            {{{NodeId{M}, 2}}, {A}},
            {{{NodeId{S}, 0}}, {A, M}},
            {{{NodeId{T}, 0}}, {A, M, S}},
            {{}, {A, M, S, T}}};
        std::mt19937_64 engine(6);
        for (const auto& one : cases) {
            const Action& action = one.first;
            Share improved;
            Share accepted;
            for (int draw = 0; draw < 100'000; ++draw) {
                const Levels after = OpenWorld(ordered, engine).live(action);
                if (std::ranges::all_of(one.second,
                                        [&](Place at) { return after[at] == person[at]; })) {
                    improved.add(after[Y] == 1);
                    accepted.add(context.classifier->scoreOf(valuesOf(after, context)) >=
                                 context.threshold);
                }
            }
            CHECK_FITS(improved, must(forecast.improvement(action, Scope::Subpopulation)).value);
            CHECK_FITS(accepted, must(forecast.acceptance(action, Scope::Subpopulation)).value);
        }
    }

    /// Seven binary mediators have too many combinations to enumerate, and y needs all of them to
    /// be 1. Each turns 1 with chance (0.9 - 0.2) / (1 - 0.2).
    void drawsWhereThereAreTooManyCombinations()
    {
        std::vector<TypedVariable> variables{{"a", "bernoulli(0.5)"}};
        std::string product = "0.8";
        for (int at = 0; at < 7; ++at) {
            variables.push_back({fmt::format("m{}", at), "bernoulli(0.2 + 0.7*a)"});
            product += fmt::format("*m{}", at);
        }
        variables.push_back({"y", fmt::format("bernoulli({})", product)});
        const Context context = must(prepare(typedProject(variables))).context;
        Forecast forecast = must(Forecast::of(context, Values(variables.size())));
        const Estimate estimate = must(forecast.improvement({{nodeAt(0), 1}}, Scope::Individual));
        QVERIFY(!estimate.exact);
        QVERIFY(estimate.standardError > 0 && estimate.standardError < 0.005);
        CHECK_NEAR(estimate.value, 0.8 * std::pow(0.875, 7), 4 * estimate.standardError);
    }

    void predictorAveragesToImprovement_data()
    {
        QTest::addColumn<QString>("name");
        for (const std::string& name : plainModelNames()) {
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    /// Over each person's possible futures exactly, and over true lives by sampling.
    void predictorAveragesToImprovement()
    {
        QFETCH(QString, name);
        const Project project = plainModel(name.toStdString()).project;
        const Scenario scenario = must(prepare(project));
        const Context& context = scenario.context;
        const std::vector<Person> people = scenario.rejected();
        QVERIFY(people.size() >= 100);
        Share improved;
        double promised = 0;
        for (const Person& person : std::span(people).first(100)) {
            const Plan plan =
                must(findRecourse(context, person.values,
                                  {.targets = {0.8}, .search = {.localSearch = false}}))
                    .recommendations.front()
                    .plan;
            const Abduction abduction = must(Abduction::of(context.model, person.values));
            double total = 0;
            double mean = 0;
            double accepted = 0;
            must(
                Propagation(abduction, *context.draws, Scope::Individual, Reach::Everything)
                    .run(plan.action, Precision::Search, [&](const CounterfactualSamples& samples) {
                        Values after;
                        for (const Lanes& lanes : samples.values) {
                            after.append(lanes[0]);
                        }
                        const double predicted = must(abduction.predictAfter(plan.action, after));
                        total += samples.weights[0];
                        mean += samples.weights[0] * predicted;
                        accepted += predicted >= 0.5 ? samples.weights[0] : 0;
                    }));
            CHECK_NEAR(total, 1, 1e-9);
            CHECK_NEAR(mean, plan.improvement.value, 1e-9);
            QVERIFY(accepted >= acceptanceBound(plan.improvement.value, 0.5) - 1e-9);

            const Seed noise = noiseOfRow(sampleSeedOf(project), person.row);
            QVERIFY(must(simulate(context.model, noise)) == person.values);
            improved.add(
                must(simulate(context.model, noise, plan.action))[context.model.outcome()] == 1);
            promised += plan.improvement.value;
        }
        CHECK_FITS(improved, promised / improved.count);
    }

    void predictorRefusesFeaturesThatCannotFollow()
    {
        const Model model = must(buildModel(plainModel("3var-noncausal").project));
        const Abduction abduction = must(Abduction::of(model, Values({0, 0, 0, 0.5})));
        CHECK_CONTAINS(errorOf(abduction.predictAfter({{nodeAt(1), 1}}, Values({0, 1, 0, 1.7}))),
                       "cannot lead to");
    }

    void acceptanceBoundAndItsTargetAreInverse()
    {
        CHECK_NEAR(acceptanceBound(0.95, 0.5), 0.9, 1e-15);
        QCOMPARE(acceptanceBound(0.3, 0.5), 0.0);
        CHECK_NEAR(acceptanceBound(targetForAcceptance(0.8, 0.3), 0.3), 0.8, 1e-15);
    }

    /// Rounding hides too little of so wide a noise to be drawn.
    void passesOnValuesFromTheDomain()
    {
        Project project = typedProject({{"a", "normal(0, 1)"},
                                        {"n", "5 + 1.3*a + normal(0, 5)"},
                                        {"y", "bernoulli(sigmoid(2 - 0.5*n))"}});
        project.variables[1].definition.domain = {.whole = true, .min = 0};
        const Context context = must(prepare(project)).context;
        Forecast forecast = must(Forecast::of(context, Values({0, 4, 0})));
        for (const auto& [a, n] : {std::pair{-1.0, 3.0}, {-2.0, 1.0}, {-9.0, 0.0}}) {
            QCOMPARE(must(forecast.consequences({{nodeAt(0), a}})).front().value, n);
            CHECK_NEAR(must(forecast.improvement({{nodeAt(0), a}}, Scope::Individual)).value,
                       1 / (1 + std::exp(0.5 * n - 2)), 1e-12);
        }
    }
};

ICR_TEST(CounterfactualTest)
#include "CounterfactualTest.moc"
