#include "core/kernels/Spline.h"
#include "core/model/Distribution.h"
#include "core/model/ModelState.h"
#include "core/model/Sampling.h"
#include "tests/support/Checks.h"

#include <numbers>

using namespace icr;
using namespace icr::test;

namespace {

/// "v" has the equation, and may name x, `a b`, Größe and `it``s`.
Result<Model> modelWith(const std::string& equation, bool ordered = true)
{
    std::vector<VariableDefinition> variables{{"v", equation, ordered}, {"y", "bernoulli(0.5)"}};
    for (const char* name : {"x", "a b", "Größe", "it`s"}) {
        variables.push_back({name, "normal(0, 1)"});
    }
    return Model::build(variables, "y");
}

/// The first parameter: what a number's noise is added to.
double valueAt(const std::string& expression, double x = 3)
{
    const Model model = must(modelWith("(" + expression + ") + normal(0, 1)"));
    ModelState state(model);
    state.load(Values({0, 0, x, 5, 7, 11}));
    return must(state.parameters(nodeAt(0)))[0][0];
}

double likelihood(const std::string& equation, double value, double x = 3)
{
    const Model model = must(modelWith(equation));
    ModelState state(model);
    state.load(Values({0, 0, x, 5, 7, 11}));
    return std::exp(
        model.mechanism(nodeAt(0)).logLikelihood(must(state.parameters(nodeAt(0))), value));
}

} // namespace

class EquationTest : public QObject {
    Q_OBJECT

private slots:
    void computes_data()
    {
        QTest::addColumn<double>("expected");
        const std::vector<std::pair<const char*, double>> cases{
            {"1 + 2*x", 7},
            {"(1 + 2)*x", 9},
            {"10 - x - 2", 5},
            {"36/x/2", 6},
            {"-x^2", -9},
            {"(-x)^2", 9},
            {"2^x^2", 512},
            {"2^-x", 0.125},
            {"x**3", 27},
            {"x^0.5", std::sqrt(3)},
            {"2*-x", -6},
            {"+x - -x", 6},
            {"1.5e2 + .5 + 2E-1 + 3.", 153.7},
            {"x < 3", 0},
            {"x <= 3", 1},
            {"x > 2", 1},
            {"x >= 4", 0},
            {"x == 3", 1},
            {"x != 3", 0},
            {"1 + x > 2*2", 0},
            {"(x > 1)*(x < 5)", 1},
            {"sigmoid(x)", 1 / (1 + std::exp(-3))},
            {"exp(x)", std::exp(3)},
            {"log(x)", std::log(3)},
            {"sqrt(x + 1)", 2},
            {"abs(1 - x)", 2},
            {"tanh(x)", std::tanh(3)},
            {"min(x, 2)", 2},
            {"max(1, x, 2)", 3},
            {"`a b` + `x`", 8},
            {"Größe*`it``s`", 77},
            {"2 × x − 1", 5},
            {"x\n\t+ 1", 4},
        };
        for (const auto& [text, expected] : cases) {
            QTest::newRow(text) << expected;
        }
    }

    void computes()
    {
        QFETCH(double, expected);
        CHECK_NEAR(valueAt(QTest::currentDataTag()), expected, 1e-12);
    }

    void namesThePlaceAndCause_data()
    {
        QTest::addColumn<int>("character");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* text, int character, const char* cause) {
            QTest::newRow(text) << character << cause;
        };
        add(" ", 2, "ends where a number or a name should be");
        add("x + 1", 1, "needs exactly one noise term");
        add("normal(0, 1) + uniform(0, 1)", 16, "second noise term");
        add("normal(normal(0, 1), 1)", 1, "second noise term");
        add("x*poisson(2)", 3, "must be added to the rest");
        add("x/normal(0, 1)", 3, "must be added to the rest");
        add("0*normal(0, 1)", 3, "must be above 0");
        add("1 + exp(normal(0, 1))", 9, "must be added to the rest");
        add("spline(normal(0, 1), 0, 0, 1, 1)", 8, "must be added to the rest");
        add("1 + bernoulli(0.5)", 5, "must be the whole equation");
        add("categorical(0.5, 0.5) - 1", 1, "must be the whole equation");
        add("Größe + größe + normal(0, 1)", 9, "did you mean Größe?");
        add("a b + normal(0, 1)", 3, "a name with spaces goes in backticks");
        add("`a b + normal(0, 1)", 1, "never closed");
        add("v = x + normal(0, 1)", 3, "only the right-hand side");
        add("x % 2 + normal(0, 1)", 3, "has no meaning");
        add("2x + normal(0, 1)", 2, "where an operator should be");
        add("(x + normal(0, 1)", 18, "where \")\" should be");
        add("sin(x) + normal(0, 1)", 1, "no function \"sin\"");
        add("x + normal(0)", 5, "normal(mean, sd) takes 2 values, not 1");
        add("(1 < x < 2) + normal(0, 1)", 8, "do not chain");
        add("1.2.3 + normal(0, 1)", 1, "not a finite number");
        add("1e999 + normal(0, 1)", 1, "not a finite number");
        add("x + normal(0, -1)", 5, "sd of normal(mean, sd) must be above 0");
        add("uniform(2, 1)", 1, "low below high");
        add("gamma(0, 1)", 1, "shape of gamma");
        add("gamma(1, 0)", 1, "rate of gamma");
        add("poisson(-1)", 1, "rate of poisson");
        add("gamma_poisson(2, 0)", 1, "rate of gamma_poisson");
        add("bernoulli(1.5)", 1, "from 0 to 1, not 1.5");
        add("categorical(0.5, 0.4)", 1, "add up to 1, not 0.9");
        add("log(-1) + normal(0, 1)", 11, "not a number");
        add("ordered_logit(x, 1, 0)", 21, "rising order");
        add("spline(x, 0, 0, 1, 1, 2) + normal(0, 1)", 23, "no partner");
        add("spline(x, 1, 0, 1, 1) + normal(0, 1)", 17, "rising order");
        add("spline(x, 0, x, 1, 1) + normal(0, 1)", 14, "must be numbers");
        add("quantiles(0, 1, 0.5, 2)", 11, "between 0 and 1");
        add("quantiles(0.1, 1, 0.5, 1)", 24, "above the one before");
    }

    void namesThePlaceAndCause()
    {
        QFETCH(int, character);
        QFETCH(QString, cause);
        const QString message = errorOf(modelWith(QTest::currentDataTag()));
        QVERIFY2(message.contains(QString("equation of \"v\", character %1:").arg(character)),
                 qPrintable(message));
        QVERIFY2(message.contains(cause), qPrintable(message));
    }

    void refusesWhatIsTooDeepOrTooLong()
    {
        CHECK_CONTAINS(errorOf(modelWith(std::string(5000, '(') + "x")), "nest at most");
        CHECK_CONTAINS(errorOf(modelWith(std::string(5000, '-') + "x")), "nest at most");
        CHECK_CONTAINS(errorOf(modelWith(std::string(maxEquationLength + 1, ' '))), "at most");
    }

    void spellsOutACycle()
    {
        CHECK_CONTAINS(
            errorOf(Model::build({{"a", "y + normal(0, 1)"}, {"y", "bernoulli(sigmoid(a))"}}, "y")),
            R"("y" -> "a" -> "y")");
    }

    void namesTheVariableThatYieldsNan()
    {
        const QString message =
            errorOf(sample(must(modelWith("log(x) + normal(0, 1)")), 100, Seed{1}));
        QVERIFY2(message.contains("\"v\""), qPrintable(message));
        QVERIFY2(message.contains("NaN"), qPrintable(message));
    }

    void quotesOnlyNamesThatNeedIt()
    {
        QCOMPARE(quoteName("Größe_2.b"), "Größe_2.b");
        for (const std::string name : {"hours-per-week", "2nd", "a`b", "x > 1", "a−b", "normal"}) {
            const auto equation = parseEquation(quoteName(name) + " + normal(0, 1)");
            QVERIFY(equation && equation->names() == std::vector{name});
        }
    }

    void lawsHaveTheirTextbookDensities()
    {
        const double root = std::sqrt(2 * std::numbers::pi);
        CHECK_NEAR(likelihood("x + normal(1, 2)", 6), std::exp(-0.5) / 2 / root, 1e-12);
        CHECK_NEAR(likelihood("x + uniform(1, 5)", 6), 0.25, 1e-12);
        CHECK_NEAR(likelihood("x + uniform(1, 5)", 3.5), 0, 0);
        CHECK_NEAR(likelihood("gamma(2, 3)", 1), 9 * std::exp(-3), 1e-12);
        CHECK_NEAR(likelihood("x - gamma(2, 3)", 2), 9 * std::exp(-3), 1e-12);
        CHECK_NEAR(likelihood("poisson(x)", 2), 4.5 * std::exp(-3), 1e-12);
        CHECK_NEAR(likelihood("poisson(x)", 2.5), 0, 0);
        CHECK_NEAR(likelihood("gamma_poisson(1, 3)", 2), 0.75 * 0.25 * 0.25, 1e-12);
        CHECK_NEAR(likelihood("bernoulli(x/10)", 0), 0.7, 1e-12);
        CHECK_NEAR(likelihood("categorical(0.2, 0.3, 0.5)", 1), 0.3, 1e-12);
        CHECK_NEAR(likelihood("ordered_logit(x, 3, 4)", 1), 0.5 - 1 / (1 + std::exp(1)), 1e-12);
        CHECK_NEAR(likelihood("categorical_logit(0, log(x), 0)", 1), 0.6, 1e-12);
    }

    void kindFollowsTheLaw()
    {
        const auto kind = [](const char* text, bool ordered) {
            return must(modelWith(text, ordered)).kind(nodeAt(0));
        };
        QCOMPARE(kind("bernoulli(0.3)", true), ValueKind::Binary);
        QCOMPARE(kind("categorical(0.2, 0.3, 0.5)", true), ValueKind::Ordered);
        QCOMPARE(kind("categorical(0.2, 0.3, 0.5)", false), ValueKind::Unordered);
        QCOMPARE(kind("normal(0, 1)", true), ValueKind::Continuous);
    }

    void splineIsTheNaturalOne()
    {
        // Through (0, 0), (1, 1) and (2, 0) it is 1.5 x - 0.5 x^3 up to 1, and symmetric.
        const std::string hill = "spline(x, 0, 0, 1, 1, 2, 0)";
        CHECK_NEAR(valueAt(hill, 0.5), 0.6875, 1e-12);
        CHECK_NEAR(valueAt(hill, 1.5), 0.6875, 1e-12);
        CHECK_NEAR(valueAt(hill, -2), -3, 1e-12);
        CHECK_NEAR(valueAt(hill, 1e9), -1.5 * (1e9 - 2), 1e-5);

        const Spline uneven = Spline::through({-3, 0.5, 1, 4, 10}, {2, -1, 0, 5, 4});
        for (int quarter = -24; quarter < 56; ++quarter) {
            const double x = quarter / 4.0;
            CHECK_NEAR(valueAt("spline(x, -3, 2, 0.5, -1, 1, 0, 4, 5, 10, 4)", x), uneven(x),
                       1e-11);
        }
        CHECK_NEAR(uneven(4), 5, 1e-12);
    }

    void quantilesHoldAndTheirDensityAddsUp()
    {
        const std::string law = "quantiles(0.1, -1, 0.5, 0, 0.9, 4)";
        double mass = 0;
        const Model model = must(modelWith(law));
        ModelState state(model);
        state.load(Values(6));
        const Parameters parameters = must(state.parameters(nodeAt(0)));
        for (int step = -1000; step < 3000; ++step) {
            mass +=
                std::exp(model.mechanism(nodeAt(0)).logLikelihood(parameters, (step + 0.5) / 100));
            if (step == -101 || step == -1 || step == 399) {
                CHECK_NEAR(mass / 100, step < -1 ? 0.1 : step < 0 ? 0.5 : 0.9, 1e-4);
            }
        }
        CHECK_NEAR(mass / 100, 1, 1e-4);
        const std::vector<Values> rows = must(sample(model, 20'000, Seed{1}));
        const auto above =
            std::ranges::count_if(rows, [](const Values& row) { return row[nodeAt(0)] > 4; });
        // Four standard errors.
        CHECK_NEAR(static_cast<double>(above) / 20'000, 0.1, 0.0085);
    }
};

ICR_TEST(EquationTest)
#include "EquationTest.moc"
