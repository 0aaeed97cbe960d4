#include "core/model/Sampling.h"
#include "core/model/DrawBank.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

#include <set>

using namespace icr;
using namespace icr::test;

namespace {

Model modelAround(const std::string& equation, bool ordered = true)
{
    return must(buildModel(typedProject(
        {{"a", "normal(1, 2)"}, {"x", equation, {}, ordered}, {"y", "bernoulli(0.5)"}})));
}

} // namespace

class SamplingTest : public QObject {
    Q_OBJECT

private slots:
    void matchesClosedFormMoments_data()
    {
        QTest::addColumn<QString>("equation");
        QTest::addColumn<double>("mean");
        QTest::addColumn<double>("variance");
        const auto row = [](const char* equation, double mean, double variance) {
            QTest::newRow(equation) << equation << mean << variance;
        };
        row("normal(3, 0.5)", 3, 0.25);
        row("2*a - normal(1, 3)", 1, 25);
        row("a^2 + uniform(-1, 3)", 6, 48 + 16.0 / 12);
        row("gamma(4, 4/3)", 3, 2.25);
        row("poisson(2.5)", 2.5, 2.5);
        row("poisson(1000)", 1000, 1000);
        row("gamma_poisson(8, 8/3)", 3, 3 + 9.0 / 8);
        row("poisson(1 + 4*(a > 1))", 3, 7);
        row("bernoulli(0.39)", 0.39, 0.39 * 0.61);
        row("bernoulli(sigmoid(a - 1))", 0.5, 0.25);
        row("categorical(0.4, 0.2, 0.3, 0.1)", 1.1, 2.3 - 1.21);
    }

    void matchesClosedFormMoments()
    {
        QFETCH(QString, equation);
        QFETCH(double, mean);
        QFETCH(double, variance);
        for (const bool ordered : {true, false}) {
            constexpr double count = 20'000;
            std::array<double, 5> moments{};
            for (const Values& row :
                 must(sample(modelAround(equation.toStdString(), ordered), count, Seed{3}))) {
                for (std::size_t power = 1; power < moments.size(); ++power) {
                    moments[power] += std::pow(row[nodeAt(1)] - mean, power) / count;
                }
            }
            // Four standard errors of each moment.
            CHECK_NEAR(moments[1], 0, 4 * std::sqrt(variance / count));
            CHECK_NEAR(moments[2], variance,
                       1e-9 +
                           4 * std::sqrt(std::abs(moments[4] - moments[2] * moments[2]) / count));
        }
    }

    void anInterventionKeepsTheNoiseAndCutsTheParents()
    {
        const Model model = modelAround("3*a + gamma(2, 1)");
        const Values before = must(simulate(model, Seed{8}));
        const Values after = must(simulate(model, Seed{8}, {{nodeAt(0), before[nodeAt(0)] + 2}}));
        CHECK_NEAR(after[nodeAt(1)], before[nodeAt(1)] + 6, 1e-12);
        const Values cut = must(simulate(model, Seed{8}, {{nodeAt(0), 9}, {nodeAt(1), -1}}));
        QCOMPARE(cut[nodeAt(1)], -1.0);
    }

    void aLongerSampleExtendsAShorterOne()
    {
        const Model model = modelAround("a + normal(0, 1)");
        const std::vector<Values> few = must(sample(model, 5, Seed{1}));
        QVERIFY(std::ranges::equal(few, std::span(must(sample(model, 9, Seed{1})).data(), 5)));
        QVERIFY(few != must(sample(model, 5, Seed{2})));
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(must(sample(model, 5, Seed{1}, stop.get_token())).empty());
    }

    /// The first two Sobol dimensions put one point into each cell of any dyadic grid.
    void drawsAreStratified()
    {
        const Model model = must(buildModel(typedProject({{"a", "normal(0, 1)"},
                                                          {"u", "a + uniform(0, 1)"},
                                                          {"v", "a + uniform(0, 1)"},
                                                          {"y", "bernoulli(0.5)"}})));
        const DrawBank bank(model, Seed{4});
        const std::vector<double>& u = bank.column(nodeAt(1), Precision::Search);
        const std::vector<double>& v = bank.column(nodeAt(2), Precision::Search);
        for (std::size_t across = 1; across <= u.size(); across *= 2) {
            std::set<std::pair<int, int>> cells;
            const std::size_t down = u.size() / across;
            for (std::size_t at = 0; at < u.size(); ++at) {
                cells.emplace(u[at] * static_cast<double>(across),
                              v[at] * static_cast<double>(down));
            }
            QCOMPARE(cells.size(), u.size());
        }
        QVERIFY(bank.column(nodeAt(1), Precision::Confirm).front() != u.front());
    }
};

ICR_TEST(SamplingTest)
#include "SamplingTest.moc"
