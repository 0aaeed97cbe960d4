#include "core/data/ColumnWarnings.h"
#include "core/data/Extremes.h"
#include "core/expression/EquationTraits.h"
#include "tests/core/fit/FitFixture.h"

using namespace icr;
using namespace icr::test;

using namespace icr::test::fixture;

class RichFitTest : public QObject {
    Q_OBJECT

private slots:
    void additiveTruthGetsAnAdditiveEquation_data()
    {
        QTest::addColumn<QString>("equation");
        QTest::newRow("number") << "x^2 + tanh(z) + (g == 1) + normal(0, 1)";
        QTest::newRow("skewed noise") << "3 + x + 0.1*z + gamma(2, 1)";
        QTest::newRow("binary") << "bernoulli(sigmoid(sqrt(1 + x^2) - z + (g == 2) - 1))";
    }

    void additiveTruthGetsAnAdditiveEquation()
    {
        QFETCH(QString, equation);
        const Model truth = modelWith({.equation = equation.toStdString()});
        int rich = 0;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            rich += traitsOf(fitFirst(sampleColumns(truth, 1500, Seed{seed})).definition.equation)
                            .isPlainSum()
                        ? 0
                        : 1;
        }
        QVERIFY2(rich <= 2, qPrintable(QString::number(rich)));
    }

    void findsWhatASumMisses_data()
    {
        QTest::addColumn<QString>("equation");
        QTest::addColumn<QString>("written");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("two numbers") << "bernoulli(sigmoid(x + 1.2*x*z))"
                                     << "*x*z" << 0.02;
        QTest::newRow("number and level") << "z + 2*x*(g == 1) + normal(0, 1)"
                                          << "*x*(g == 1)" << 0.06;
        QTest::newRow("step") << "2*(z > 0.7) + normal(0, 1)"
                              << "(z > 0.7" << 0.06;
        QTest::newRow("log scale") << "exp(0.5*x + 0.3*z + normal(0, 0.4))"
                                   << "exp(" << 0.04;
    }

    void findsWhatASumMisses()
    {
        QFETCH(QString, equation);
        QFETCH(QString, written);
        QFETCH(double, tolerance);
        const Model truth = modelWith({.equation = equation.toStdString()});
        const std::vector<Column> columns = sampleColumns(truth, 4000);
        const VariableDefinition fitted = fitFirst(columns).definition;
        CHECK_CONTAINS(QString::fromStdString(fitted.equation), written);
        // Twice the error of a fit that knows the form.
        CHECK_NEAR(distance(truth, fitted), 0, tolerance);
        QVERIFY(distance(truth, fitFirst(columns, {MechanismChoice::Smooth}).definition) >
                2 * tolerance);
    }

    void writesARatioAsOne()
    {
        std::vector<Column> columns{{"v"}, {"debt"}, {"income"}};
        Random random(Seed{1});
        for (int row = 0; row < 2000; ++row) {
            const double debt = columns[1].values.emplace_back(50 * random.uniform());
            columns[0].values.push_back(
                3 * debt / columns[2].values.emplace_back(20 + 60 * random.uniform()) +
                random.uniform());
        }
        CHECK_CONTAINS(QString::fromStdString(
                           must(fitMechanism(columns[0], std::array<const Column*, 2>{&columns[1],
                                                                                      &columns[2]}))
                               .definition.equation),
                       "*debt/max(income, ");
    }

    void spreadFollowsTheParents()
    {
        const Model fitted = modelWith(
            fitFirst(sampleColumns(modelWith({.equation = "z + normal(0, exp(0.6*x))"}), 4000))
                .definition);
        for (const double at : {-1.5, 0.0, 1.5}) {
            std::vector<double> values;
            for (std::uint64_t draw = 0; draw < 4000; ++draw) {
                values.push_back(must(simulate(fitted, Seed{draw}, {{x, at}, {z, 0}}))[v]);
            }
            CHECK_NEAR(summarize(values).deviation / std::exp(0.6 * at), 1, 0.08);
        }
    }

    void tableHoldsWhatNoSumOfLevelsCan()
    {
        const auto modelOf = [](const VariableDefinition& own) {
            return must(Model::build({own,
                                      {"a", "categorical(0.3, 0.4, 0.3)", false},
                                      {"b", "categorical(0.5, 0.49, 0.01)", false}},
                                     "v"));
        };
        const std::vector<Column> columns =
            sampleColumns(modelOf({"v", "bernoulli(0.2 + 0.7*(a == b))"}), 4000);
        const FittedMechanism fitted =
            must(fitMechanism(columns[0], std::array{&columns[1], &columns[2]}, {.scored = true}));
        QVERIFY(fitted.score > fitted.linearScore + 0.1);
        const Model model = modelOf(fitted.definition);
        for (const double a : {0, 1, 2}) {
            for (const double b : {0, 1, 2}) {
                const double chance = expectedAt(model, {a, b})[1];
                // Three standard errors, of some 600 rows or of 12. A dozen rows never make a
                // certainty.
                CHECK_NEAR(chance, a == b ? 0.9 : 0.2, b < 2 ? 0.05 : 0.35);
                QVERIFY(chance > 0.01 && chance < 0.99);
            }
        }
    }

    void keepsToARequiredTrend_data()
    {
        QTest::addColumn<QString>("equation");
        QTest::newRow("number") << "x^2 + x*z + normal(0, 1)";
        QTest::newRow("binary") << "bernoulli(sigmoid(1.5*x^2 - 2))";
        QTest::newRow("ordered") << "ordered_logit(x^2 + z, 0, 1, 2)";
    }

    void keepsToARequiredTrend()
    {
        QFETCH(QString, equation);
        const std::vector<Column> columns =
            sampleColumns(modelWith({.equation = equation.toStdString()}), 2000);
        for (const Trend trend : {Trend::Rises, Trend::Falls}) {
            const Model model = modelWith(fitFirst(columns, {.trends = {trend}}).definition);
            for (const double other : {-3, 0, 3}) {
                std::vector<double> curve;
                for (int tenths = -40; tenths <= 40; ++tenths) {
                    const double place = (trend == Trend::Rises ? 0.1 : -0.1) * tenths;
                    curve.push_back(expectedAt(model, {place, other, 0}).back());
                    QVERIFY(curve.size() == 1 || curve.back() >= curve[curve.size() - 2] - 1e-5);
                }
                // The half of the U that obeys is still followed.
                QVERIFY(curve[60] > curve[40] + 0.03);
            }
        }
    }

    void heavyTailsDecideNothing()
    {
        std::vector<Column> columns{{"v"}, {"x"}, {"ok", ValueKind::Binary, {"0", "1"}}};
        Random random(Seed{1});
        for (int row = 0; row < 4000; ++row) {
            const double cause = columns[1].values.emplace_back(4 * random.uniform());
            const double value = columns[0].values.emplace_back(
                cause + std::tan(std::numbers::pi * (random.uniform() - 0.5)));
            columns[2].values.push_back(random.chance(1 / (1 + std::exp(-value))) ? 1 : 0);
        }
        for (const auto& [effect, cause] : {std::pair{0U, 1U}, {2U, 0U}}) {
            const std::string equation =
                must(fitMechanism(columns[effect], std::array<const Column*, 1>{&columns[cause]}))
                    .definition.equation;
            QVERIFY2(traitsOf(equation).isPlainSum(), equation.c_str());
            const QString slope = QRegularExpression(R"(([-+] )?[\d.]+(?=\*[xv]))")
                                      .match(QString::fromStdString(equation))
                                      .captured()
                                      .remove(' ');
            CHECK_NEAR(slope.toDouble(), 1, 0.15);
        }
    }

    void extremeValueDecidesNothing()
    {
        const Model truth = modelWith({.equation = "bernoulli(sigmoid(1.5*x))"});
        const std::vector<Column> clean = sampleColumns(truth, 600);
        std::vector<Column> spoilt = clean;
        spoilt[1].values[41] = 9999;
        CHECK_NEAR(distance(modelWith(fitFirst(clean).definition), fitFirst(spoilt).definition), 0,
                   0.005);
        CHECK_NEAR(summarizeUsual(spoilt[1]).deviation, summarize(clean[1].values).deviation, 0.01);
        CHECK_CONTAINS(QString::fromStdString(columnWarnings({spoilt}, "v").at(0).message),
                       "9999 in row 42");
        QVERIFY(
            columnWarnings({sampleColumns(modelWith({.equation = "exp(normal(0, 1))"}), 600)}, "y")
                .empty());
    }

    /// Far values in many rows leave a line with nothing, and a curve with a single bend.
    void writesTheCurveThatFarValuesCallFor()
    {
        std::vector<Column> columns =
            sampleColumns(modelWith({.equation = "bernoulli(sigmoid(2*x))"}), 1000);
        for (std::size_t row = 0; row < 1000; row += 20) {
            columns[1].values[row] = 999;
        }
        const FittedMechanism fitted = fitFirst(columns, {.scored = true});
        QVERIFY(fitted.score > fitted.linearScore + 0.1);
        QVERIFY(fitted.score > fitted.smoothScore.value() - 0.02);
    }
};

ICR_TEST(RichFitTest)
#include "RichFitTest.moc"
