#include "core/fit/MechanismFit.h"
#include "core/fit/AdditiveFit.h"
#include "core/fit/Likelihood.h"
#include "core/model/Sampling.h"
#include "tests/core/fit/FitFixture.h"

using namespace icr;
using namespace icr::test;
using namespace icr::test::fixture;

namespace {

double shareAtMost(const Column& column, double value)
{
    return static_cast<double>(
               std::ranges::count_if(column.values, [&](double one) { return one <= value; })) /
           static_cast<double>(column.values.size());
}

QString equationOf(const FittedMechanism& fitted)
{
    return QString::fromStdString(fitted.definition.equation);
}

} // namespace

class MechanismFitTest : public QObject {
    Q_OBJECT

private slots:
    void recoversTheMechanism_data()
    {
        QTest::addColumn<bool>("smooth");
        QTest::addColumn<bool>("ordered");
        QTest::addColumn<double>("tolerance");
        // Two to three times the standard error, sd * sqrt(coefficients / 5,000).
        QTest::newRow("1 + 2*x - z + (g == 2) + normal(0, 1)") << false << true << 0.06;
        QTest::newRow("x^2 + 2*tanh(z) + normal(0, 1)") << true << true << 0.09;
        QTest::newRow("bernoulli(sigmoid(x - z + (g == 0)))") << false << true << 0.025;
        QTest::newRow("bernoulli(sigmoid(1 - x^2 + z))") << true << true << 0.03;
        QTest::newRow("ordered_logit(x + 0.5*z, -1, 0, 2)") << false << true << 0.015;
        QTest::newRow("ordered_logit(x^2 - z, 0, 1, 3)") << true << true << 0.02;
        QTest::newRow("categorical_logit(0, x, 1 - z)") << false << false << 0.025;
        QTest::newRow("categorical_logit(0, x^2 - 1, z)") << true << false << 0.03;
    }

    void recoversTheMechanism()
    {
        QFETCH(bool, smooth);
        QFETCH(bool, ordered);
        QFETCH(double, tolerance);
        const Model truth = modelWith({.equation = QTest::currentDataTag(), .ordered = ordered});
        const FittedMechanism fitted = fitFirst(sampleColumns(truth, 5000));
        QCOMPARE(fitted.form == MechanismChoice::Smooth, smooth);
        QCOMPARE(modelWith(fitted.definition).kind(v), truth.kind(v));
        CHECK_NEAR(distance(truth, fitted.definition), 0, tolerance);
    }

    void derivativesMatchFiniteDifferences()
    {
        const auto columns =
            sampleColumns(modelWith({.equation = "ordered_logit(x, -1, 0, 1)"}), 300);
        Basis basis(300);
        basis.add(columns[1], 4);
        basis.add(columns[3]);
        for (const Family family : {Family::Gaussian, Family::Multinomial, Family::OrderedLogit}) {
            const AdditiveProblem problem{basis, columns[0].values, family, 4};
            std::vector<double> at(problem.size());
            std::ranges::generate(at, [next = -0.5]() mutable { return next += 0.1; });
            const Expansion here = expandLoss(problem, at, {0, 300});
            for (std::size_t moved = 0; moved < at.size(); ++moved) {
                std::vector<double> near = at;
                near[moved] += 1e-6;
                Expansion change = expandLoss(problem, near, {0, 300});
                near[moved] -= 2e-6;
                change.add(expandLoss(problem, near, {0, 300}), -1);
                CHECK_NEAR(change.loss / 2e-6, here.gradient[moved], 1e-4);
                for (std::size_t other = 0; other < at.size(); ++other) {
                    CHECK_NEAR(change.gradient[other] / 2e-6,
                               here.hessian[moved * at.size() + other], 1e-4);
                }
            }
        }
    }

    void keepsEquationsShort()
    {
        const QString text = equationOf(
            fitFirst(sampleColumns(modelWith({.equation = "x^2 + 2*z + normal(0, 1)"}), 2000)));
        QVERIFY2(text.contains("spline(x,"), qPrintable(text));
        QVERIFY2(text.contains("*z"), qPrintable(text));
        QVERIFY2(text.contains("normal(0, "), qPrintable(text));
        QVERIFY2(text.size() < 200, qPrintable(text));
    }

    void followsTheUsersChoice()
    {
        const auto curved = sampleColumns(modelWith({.equation = "x^2 + normal(0, 1)"}), 500);
        QVERIFY(!equationOf(fitFirst(curved, {MechanismChoice::Linear})).contains("spline"));
        const auto straight = sampleColumns(modelWith({.equation = "x + normal(0, 1)"}), 500);
        QCOMPARE(equationOf(fitFirst(straight, {MechanismChoice::Smooth})).count("spline"), 2);
    }

    void heldOutScoreIsTheTrueShareOfVariance()
    {
        // Var(x^2) = 64/45 for x uniform on -2 to 2, and x^2 is uncorrelated with x.
        const FittedMechanism fitted = fitFirst(
            sampleColumns(modelWith({.equation = "x^2 + normal(0, 1)"}), 5000), {.scored = true});
        CHECK_NEAR(*fitted.smoothScore, 64.0 / (64 + 45), 0.03);
        CHECK_NEAR(fitted.linearScore, 0, 0.005);
    }

    void heldOutScoreSeesThroughOverfitting()
    {
        double sum = 0;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const Model model = modelWith({.equation = "bernoulli(0.5)"});
            sum += fitFirst(sampleColumns(model, 40, Seed{seed}), {.scored = true}).linearScore;
        }
        QVERIFY(sum / 20 < -0.05);
    }

    void simulatesTheColumnItWasFittedOn_data()
    {
        QTest::addColumn<bool>("whole");
        QTest::addColumn<double>("least");
        QTest::addColumn<double>("most");
        const double far = Domain::unbounded;
        QTest::newRow("0.2*x + gamma(1, 1)") << false << -far << far;
        QTest::newRow("8*x - 2 + normal(0, 12)") << true << 0.0 << far;
        QTest::newRow("3 + x + normal(0, 0.6)") << true << 1.0 << 5.0;
    }

    void simulatesTheColumnItWasFittedOn()
    {
        QFETCH(bool, whole);
        QFETCH(double, least);
        QFETCH(double, most);
        const Domain domain{whole, least, most};
        const Model truth = modelWith({.equation = QTest::currentDataTag(), .domain = domain});
        const std::vector<Column> real = sampleColumns(truth, 5000);
        const VariableDefinition fitted = fitFirst(real).definition;
        QVERIFY(fitted.domain == domain);
        const Column simulated = sampleColumns(modelWith(fitted), 20'000, Seed{2})[0];
        // Three standard errors of a share.
        for (const double value : {-0.3, 0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 10.0, 25.0}) {
            CHECK_NEAR(shareAtMost(simulated, value), shareAtMost(real[0], value), 0.025);
        }
    }

    void survivesSeparationCollinearityAndRareLevels()
    {
        std::vector<Column> columns =
            sampleColumns(modelWith({.equation = "bernoulli(x > 0)"}), 200);
        columns[2].values = columns[1].values;
        std::ranges::fill(columns[3].values, 0);
        columns[3].values[7] = 1;
        const Model model = modelWith(fitFirst(columns).definition);
        for (const double level : {0.0, 1.0, 2.0}) {
            const double chance = expectedAt(model, {1, 1, level})[1];
            QVERIFY(chance > 0.97 && chance < 1);
            // The twins share the effect, and do not get huge weights that cancel.
            CHECK_NEAR(expectedAt(model, {1, -1, level})[1], 0.5, 0.3);
        }
    }

    void keepsALevelThatNeverOccursPossible()
    {
        for (const bool ordered : {true, false}) {
            const Model truth =
                modelWith({.equation = "categorical(0, 0.5, 0, 0.5)", .ordered = ordered});
            const Model model = modelWith(fitFirst(sampleColumns(truth, 300)).definition);
            const std::vector<double> chances = expectedAt(model, {0, 0, 1});
            QVERIFY(chances[0] > 0 && chances[0] < 0.005 && chances[2] > 0 && chances[2] < 0.005);
        }
    }

    void unitsChangeNothing()
    {
        const Model truth = modelWith({.equation = "x^2 + z + normal(0, 1)"});
        std::vector<Column> columns = sampleColumns(truth, 1000);
        const double plain = *fitFirst(columns, {.scored = true}).smoothScore;
        std::ranges::for_each(columns[0].values, [](double& one) { one = 1e12 + one * 1e6; });
        std::ranges::for_each(columns[1].values, [](double& one) { one *= 1e-9; });
        CHECK_NEAR(*fitFirst(columns, {.scored = true}).smoothScore, plain, 1e-6);
    }

    void fitsAnExactRelationAndAConstant()
    {
        const Model truth = modelWith({.equation = "0.123456*x - z + normal(0, 1e-300)"});
        std::vector<Column> columns = sampleColumns(truth, 200);
        CHECK_NEAR(distance(truth, fitFirst(columns).definition), 0, 1e-6);
        std::ranges::fill(columns[0].values, 2.5);
        CHECK_NEAR(
            distance(modelWith({.equation = "normal(2.5, 1)"}), fitFirst(columns).definition), 0,
            1e-6);
    }

    void usesTheRowsThatItsColumnsHave()
    {
        std::vector<Column> columns =
            sampleColumns(modelWith({.equation = "x + normal(0, 1)"}), 12);
        columns[0].values[0] = columns[1].values[1] = columns[4].values[2] = gap;
        QCOMPARE(fitFirst(columns).rows, 10U);
        columns[1].values[3] = gap;
        CHECK_CONTAINS(errorOf(fitMechanism(columns[0], std::array{&std::as_const(columns[1])})),
                       "only 9 rows have a value for \"v\" and all of its causes");
    }

    void canBeCancelled()
    {
        const std::stop_source source;
        source.request_stop();
        const auto columns = sampleColumns(modelWith({.equation = "ordered_logit(x, 0, 1)"}), 500);
        QCOMPARE(errorOf(fitMechanism(columns[0], std::array{&columns[1]},
                                      {.scored = true, .stop = source.get_token()})),
                 "cancelled");
    }
};

ICR_TEST(MechanismFitTest)
#include "MechanismFitTest.moc"
