#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/study/Enactment.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"
#include "tests/support/TrueModel.h"

using namespace icr;
using namespace icr::test;

namespace {

/// One mechanism as an equation, and in C++ before its domain is applied.
struct HidingCase {
    const char* name;
    const char* equation;
    Domain domain;
    std::function<double(double, Dice&)> result;
    /// Seen where its cause is 0.
    double seen = 0;
    double causeAfterwards = 1;
};

/// By inversion, so that the same noise keeps its quantile under another rate.
double poissonCount(double rate, Dice& dice)
{
    double left = dice.uniform();
    double chance = std::exp(-rate);
    double count = 0;
    for (; left > chance; chance *= rate / ++count) {
        left -= chance;
    }
    return count;
}

const std::vector<HidingCase>& hidingCases()
{
    static const std::vector<HidingCase> cases{
        {"floor",
         "5*a - 5 + normal(0, 5)",
         {.min = 0},
         [](double a, Dice& d) { return 5 * a - 5 + d.normal(5); },
         0,
         0.85},
        {"ceiling",
         "4 - 3*a + normal(0, 2)",
         {.max = 4},
         [](double a, Dice& d) { return 4 - 3 * a + d.normal(2); },
         4},
        {"short scale",
         "2 + 0.6*a + normal(0, 1)",
         {true, 0, 5},
         [](double a, Dice& d) { return 2 + 0.6 * a + d.normal(); },
         1},
        {"subtracted",
         "1 + 3*a - gamma(2, 1)",
         {.min = 0},
         [](double a, Dice& d) { return 1 + 3 * a - d.gamma(2); }},
        {"changing spread",
         "2*a + exp(0.5*a)*normal(0, 1)",
         {.min = 0},
         [](double a, Dice& d) { return 2 * a + std::exp(0.5 * a) * d.normal(); }},
        {"log scale",
         "exp(1 - a + normal(0, 0.7))",
         {.max = 3},
         [](double a, Dice& d) { return std::exp(1 - a + d.normal(0.7)); },
         3},
        {"capped count",
         "poisson(3) - 2*a",
         {true, -9, 3},
         [](double a, Dice& d) { return poissonCount(3, d) - 2 * a; },
         3},
        {"capped count by rate",
         "poisson(3*exp(-a))",
         {true, 0, 3},
         [](double a, Dice& d) { return poissonCount(3 * std::exp(-a), d); },
         3}};
    return cases;
}

Context contextWith(const std::vector<TypedVariable>& variables, const Domain& ofSecond)
{
    Project project = typedProject(variables);
    project.variables[1].definition.domain = ofSecond;
    return must(prepare(project)).context;
}

double intoRange(double result, const Domain& domain)
{
    return std::clamp(domain.whole ? std::round(result) : result, domain.min, domain.max);
}

} // namespace

class HiddenNoiseTest : public QObject {
    Q_OBJECT

private slots:
    void forecastAndStudyAgreeWithRejectionSampling_data()
    {
        QTest::addColumn<std::size_t>("place");
        for (std::size_t at = 0; at < hidingCases().size(); ++at) {
            QTest::newRow(hidingCases()[at].name) << at;
        }
    }

    void forecastAndStudyAgreeWithRejectionSampling()
    {
        QFETCH(std::size_t, place);
        const HidingCase& own = hidingCases()[place];
        double kept = 0;
        double favourable = 0;
        for (std::uint64_t draw = 0; kept < 40'000; ++draw) {
            Dice before{Random(derive(Seed{1}, draw))};
            Dice after = before;
            if (intoRange(own.result(0, before), own.domain) == own.seen) {
                favourable +=
                    logistic(intoRange(own.result(own.causeAfterwards, after), own.domain) - 2);
                ++kept;
            }
        }
        const Context context = contextWith(
            {{"a", "normal(0, 1)"}, {"m", own.equation}, {"y", "bernoulli(sigmoid(m - 2))"}},
            own.domain);
        const Values person({0, own.seen, 0});
        const Action action{{nodeAt(0), own.causeAfterwards}};
        const Estimate forecast =
            must(must(Forecast::of(context, person)).improvement(action, Scope::Individual));
        // The sampling errors are at most 0.0013, and 0.004 for the simulated people.
        CHECK_NEAR(forecast.value, favourable / kept, 0.005);
        QVERIFY(!forecast.exact);

        double simulated = 0;
        for (std::uint64_t draw = 0; draw < 4000; ++draw) {
            simulated += logistic(must(enactUnderModel(context.model, person, Seed{draw},
                                                       action))[nodeAt(1)] -
                                  2) /
                         4000;
        }
        CHECK_NEAR(simulated, favourable / kept, 0.015);
    }

    void predictorKeepsTheIntervalOfASymptom()
    {
        const Context context = contextWith({{"a", "normal(0, 1)"},
                                             {"s", "1 - 2*y + a + normal(0, 1)"},
                                             {"y", "bernoulli(sigmoid(a))"}},
                                            {.min = 0});
        // Among people with no symptom before: those who again have none, and those who have about
        // 0.5.
        std::array<double, 2> counts{};
        std::array<double, 2> favourable{};
        Dice dice{Random(Seed{1})};
        for (int draw = 0; draw < 1'000'000; ++draw) {
            const double luck = dice.uniform();
            const double noise = dice.normal();
            const double y = luck < logistic(1.5) ? 1 : 0;
            const double after = 2.5 - 2 * y + noise;
            if (1 - (luck < 0.5 ? 2 : 0) + noise <= 0 &&
                (after <= 0 || std::abs(after - 0.5) < 0.05)) {
                counts[after <= 0 ? 0 : 1] += 1;
                favourable[after <= 0 ? 0 : 1] += y;
            }
        }
        const Abduction abduction = must(Abduction::of(context.model, Values({0, 0, 0})));
        for (const std::size_t at : {0U, 1U}) {
            CHECK_NEAR(must(abduction.predictAfter({{nodeAt(0), 1.5}},
                                                   Values({1.5, at == 0 ? 0 : 0.5, 0}))),
                       favourable[at] / counts[at], 0.005);
        }
    }

    void valueWithinItsDomainKeepsItsNoiseInUnitsOfTheSpread()
    {
        const Context context = contextWith({{"a", "normal(0, 1)"},
                                             {"m", "exp(a + (1 + a^2)*normal(0, 0.5))"},
                                             {"y", "bernoulli(pick(m > 20, 0.25, 0.75))"}},
                                            {.min = 0});
        Forecast forecast = must(Forecast::of(context, Values({0, 3, 0})));
        CHECK_NEAR(must(forecast.consequences({{nodeAt(0), 1}})).front().value, 9 * std::exp(1),
                   1e-9);
        const Estimate estimate = must(forecast.improvement({{nodeAt(0), 1}}, Scope::Individual));
        QVERIFY(estimate.exact);
        CHECK_NEAR(estimate.value, 0.75, 1e-12);
    }
};

ICR_TEST(HiddenNoiseTest)
#include "HiddenNoiseTest.moc"
