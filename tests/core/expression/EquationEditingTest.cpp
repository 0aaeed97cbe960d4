#include "core/expression/EquationEditing.h"
#include "core/model/Sampling.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class EquationEditingTest : public QObject {
    Q_OBJECT

    static void addColumns()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
    }

    static void addCase(const char* before, const char* after)
    {
        QTest::newRow(before) << before << after;
    }

private slots:
    void findsNamesInBrokenText()
    {
        using Names = std::vector<std::string>;
        QCOMPARE(namesIn("2*a + exp(`b c`) + a + normal(0, 1)"), Names({"a", "b c"}));
        QCOMPARE(namesIn("a + $ (b = Größe"), Names({"a", "b", "Größe"}));
        QCOMPARE(namesIn("a + `b + 1.2.3 + c"), Names({"a", "b", "c"}));
        QCOMPARE(namesIn("exp + exp(1e3)"), Names({"exp"}));
    }

    void renamesWholeNamesOnly()
    {
        QCOMPARE(withNameChanged("exp  + exp(`exp`)*exp2 +", "exp", "a`b"),
                 "`a``b`  + exp(`a``b`)*exp2 +");
    }

    void addsTerm_data()
    {
        addColumns();
        addCase("normal(0, 1)", "2*x + normal(0, 1)");
        addCase("3*a  -gamma(2,1)", "3*a + 2*x  -gamma(2,1)");
        addCase("normal(0, 1) + a", "normal(0, 1) + a + 2*x");
        addCase("bernoulli(0.5)", "bernoulli(sigmoid(2*x))");
        addCase("bernoulli(0.2)", "bernoulli(sigmoid(-1.39 + 2*x))");
        addCase("bernoulli( sigmoid(1-a) )", "bernoulli( sigmoid(1-a + 2*x) )");
        addCase("bernoulli(sigmoid(a > 1))", "bernoulli(sigmoid((a > 1) + 2*x))");
        addCase("ordered_logit(0, -1, 1)", "ordered_logit(2*x, -1, 1)");
        addCase("categorical_logit(0, a, 1)", "categorical_logit(0, a, 1 + 2*x)");
        addCase("a + `b", "2*x + a + `b");
    }

    void addsTerm()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QCOMPARE(QString::fromStdString(withTerm(before.toStdString(), "2*x", true)), after);
    }

    void keepsProbabilitiesWhereTermIsZero()
    {
        const std::vector<std::pair<std::string, std::vector<double>>> cases{
            {"categorical(0.2, 0.5, 0.3)", {0.2, 0.5, 0.3}},
            {"categorical(1/4, 0, 3/4)", {0.25, 0, 0.75}},
            {"bernoulli(1 - 0.7)", {0.7, 0.3}},
            {"bernoulli(1)", {0, 1}}};
        constexpr std::size_t rows = 10'000;
        for (const auto& [equation, shares] : cases) {
            const Model model = must(Model::build(
                {{"v", withTerm(equation, "0*y", true)}, {"y", "bernoulli(0.5)"}}, "y"));
            std::vector<double> seen(shares.size());
            for (const Values& person : must(sample(model, rows, Seed{3}))) {
                seen.at(static_cast<std::size_t>(person[nodeAt(0)])) += 1.0 / rows;
            }
            for (std::size_t level = 0; level < shares.size(); ++level) {
                CHECK_NEAR(seen[level], shares[level], 0.02); // Four standard errors.
            }
        }
    }

    void dropsName_data()
    {
        addColumns();
        addCase("2*x + normal(0, 1)", "normal(0, 1)");
        addCase("x - a + normal(0,1)", "-a + normal(0,1)");
        addCase("a - 3*sigmoid(-2*x) + x^2  + normal(0, 1)", "a  + normal(0, 1)");
        addCase("a*(1 + x) + normal(0, 1)", "a*(1 + (-1.5)) + normal(0, 1)");
        addCase("normal(x, 1)", "normal((-1.5), 1)");
        addCase("bernoulli(sigmoid(2*x))", "bernoulli(0.5)");
        addCase("bernoulli(sigmoid(3 - x + a))", "bernoulli(sigmoid(3 + a))");
        addCase("categorical_logit(0, x, 1 + 2*(x == 1))", "categorical_logit(0, 0, 1)");
        addCase("a + x + (", "a + (-1.5) + (");
    }

    void dropsName()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QCOMPARE(QString::fromStdString(withoutName(before.toStdString(), "x", -1.5)), after);
    }

    void changesOnlyAnExactTerm()
    {
        QCOMPARE(withTermChanged("2*x + 12*x - 2*x + 2*x*a + normal(0, 1)", "2*x", "x"),
                 "x + 12*x - 2*x + 2*x*a + normal(0, 1)");
    }
};

ICR_TEST(EquationEditingTest)
#include "EquationEditingTest.moc"
