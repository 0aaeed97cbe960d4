#include "core/data/Summary.h"
#include "core/fit/Censoring.h"
#include "core/fit/FitTask.h"
#include "core/fit/FormChoice.h"
#include "core/kernels/Kernels.h"
#include "core/model/Distribution.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

/// What weights, clusters and censoring do to one fit.
class SandwichTest : public QObject {
    Q_OBJECT

    struct Slope {
        double value = 0;
        double error = 0;
    };

    static double normal(Random& random) { return Distribution().quantile(random.uniform()); }
    static Column binary(const char* name) { return {name, ValueKind::Binary, {"0", "1"}}; }

    /// In a straight fit, by the posterior that the draws are made from.
    static Slope slopeOf(const Column& y, const Column& x, const Weighting& weighting)
    {
        const std::array parents{&x};
        const FitTask task = must(prepareFit(y, parents, {.weighting = weighting}));
        const FoldedRows data(y, parents, task);
        const ChosenForm chosen =
            must(chooseForm(data, task.domain, MechanismChoice::Linear, task.trends, {}));
        const LinearPredictor& score = chosen.fit->score();
        const std::size_t size = score.fit.coefficients.size();
        const double unit = (chosen.fit->isNumber() ? chosen.fit->numbers().unit() : 1) /
                            score.basis.terms()[0].unit;
        return {unit * score.fit.coefficients[1],
                unit * std::sqrt(score.fit.dispersion *
                                 inverse(Matrix(size, size, score.fit.curvature))(1, 1))};
    }

private slots:
    void countsGiveTheOddsRatioAndWoolfsError()
    {
        Column x = binary("x");
        Column y = binary("y");
        x.values = {0, 0, 1, 1};
        y.values = {0, 1, 0, 1};
        const Slope slope = slopeOf(y, x, {.counts = {900'000, 3000, 2000, 500}});
        // The prior moves it by 0.002.
        CHECK_NEAR(slope.value, std::log(900'000.0 * 500 / 3000 / 2000), 0.005);
        CHECK_NEAR(slope.error, std::sqrt(1 / 9e5 + 1 / 3e3 + 1 / 2e3 + 1 / 5e2), 1e-4);
    }

    void countsGiveTheFitOfTheExpandedTable_data()
    {
        QTest::addColumn<ValueKind>("kind");
        QTest::newRow("continuous") << ValueKind::Continuous;
        QTest::newRow("whole") << ValueKind::Whole;
        QTest::newRow("ordered") << ValueKind::Ordered;
        QTest::newRow("unordered") << ValueKind::Unordered;
    }

    void countsGiveTheFitOfTheExpandedTable()
    {
        QFETCH(ValueKind, kind);
        Column x{"x"};
        Column y{"y", kind};
        if (hasLevels(kind)) {
            y.levels = {"a", "b", "c"};
        }
        Weighting weighting;
        std::vector<std::size_t> expanded;
        for (int row = 0; row < 15; ++row) {
            const double cause = x.values.emplace_back(row / 3);
            const double effect =
                y.values.emplace_back(row % 3 + (kind == ValueKind::Continuous ? cause / 7 : 0));
            weighting.counts.push_back(
                std::round(400 * std::exp(-std::pow(effect - 0.4 * cause, 2) / 2)) + 1);
            expanded.insert(expanded.end(), static_cast<std::size_t>(weighting.counts.back()),
                            x.values.size() - 1);
        }
        const Slope counted = slopeOf(y, x, weighting);
        const Slope repeated = slopeOf(gather(y, expanded), gather(x, expanded), {});
        // What rounding and the ends hid of a number is guessed, and differently in the two tables.
        CHECK_NEAR(counted.value, repeated.value, (hasLevels(kind) ? 0.02 : 0.5) * repeated.error);
        CHECK_NEAR(counted.error, repeated.error, (hasLevels(kind) ? 0.02 : 0.06) * repeated.error);
    }

    void intervalsCoverThePopulationsSlopeUnderSamplingWeights()
    {
        constexpr int tables = 200;
        int covered = 0;
        for (std::uint64_t table = 0; table < tables; ++table) {
            Random random(Seed{table});
            Column x{"x"};
            Column y = binary("y");
            Weighting weighting;
            while (x.values.size() < 600) {
                const double cause = normal(random);
                const bool good = random.chance(sigmoid(0.8 * cause));
                // Who is sampled depends on both, so that a fit without weights is far off.
                if (const double chance = good && cause > 0 ? 0.1 : 0.8; random.chance(chance)) {
                    x.values.push_back(cause);
                    y.values.push_back(good ? 1 : 0);
                    weighting.weights.push_back(1000 / chance);
                }
            }
            const Slope slope = slopeOf(y, x, weighting);
            covered += std::abs(slope.value - 0.8) < 1.96 * slope.error ? 1 : 0;
        }
        qInfo("covered: %d of %d", covered, tables);
        QVERIFY(covered >= 0.91 * tables && covered < tables);
    }

    void aPlaceboOfWholeClustersIsSeldomSignificant_data()
    {
        QTest::addColumn<int>("clusters");
        QTest::addColumn<int>("size");
        QTest::addColumn<int>("treated");
        QTest::newRow("8 of 40") << 8 << 40 << 4;
        QTest::newRow("60 of 20") << 60 << 20 << 30;
        QTest::newRow("321 of 5") << 321 << 5 << 160;
        QTest::newRow("3 of 30 treated") << 30 << 20 << 3;
    }

    void aPlaceboOfWholeClustersIsSeldomSignificant()
    {
        QFETCH(int, clusters);
        QFETCH(int, size);
        QFETCH(int, treated);
        constexpr int tables = 200;
        int significant = 0;
        int withoutClusters = 0;
        for (std::uint64_t table = 0; table < tables; ++table) {
            Random random(Seed{table});
            Column x = binary("x");
            Column y = binary("y");
            Weighting weighting;
            for (int cluster = 0; cluster < clusters; ++cluster) {
                const double chance = sigmoid(1.5 * normal(random));
                for (int row = 0; row < size; ++row) {
                    x.values.push_back(cluster < treated ? 1 : 0);
                    y.values.push_back(random.chance(chance) ? 1 : 0);
                    weighting.clusters.push_back(static_cast<std::size_t>(cluster));
                }
            }
            const auto isClear = [](Slope slope) {
                return std::abs(slope.value) > 1.96 * slope.error;
            };
            significant += isClear(slopeOf(y, x, weighting)) ? 1 : 0;
            withoutClusters += isClear(slopeOf(y, x, {})) ? 1 : 0;
        }
        qInfo("significant: %d of %d, and %d without clusters", significant, tables,
              withoutClusters);
        // So few treated clusters tell little about their own spread.
        QVERIFY(significant <= (treated > 3 ? 0.08 : 0.15) * tables &&
                withoutClusters > 0.15 * tables);
    }

    void clustersGiveNoCurveToNoiseAndKeepAnEffectWithinThem()
    {
        int curved = 0;
        for (std::uint64_t table = 0; table < 10; ++table) {
            Random random(Seed{table});
            Column placebo{"placebo"};
            Column x{"x"};
            Column y{"y"};
            Weighting weighting;
            for (std::size_t cluster = 0; cluster < 40; ++cluster) {
                const double level = normal(random);
                placebo.values.resize(placebo.values.size() + 30, normal(random));
                weighting.clusters.resize(placebo.values.size(), cluster);
                while (y.values.size() < placebo.values.size()) {
                    y.values.push_back(level + 0.3 * x.values.emplace_back(normal(random)) +
                                       normal(random));
                }
            }
            const std::string equation =
                must(fitMechanism(y, std::array{&std::as_const(placebo)}, {.weighting = weighting}))
                    .definition.equation;
            curved += equation.find("placebo") != equation.rfind("placebo") ||
                              equation.find("spline") != std::string::npos
                          ? 1
                          : 0;
            const Slope within = slopeOf(y, x, weighting);
            CHECK_NEAR(within.error, std::sqrt(2.0 / 1200), 0.02);
        }
        QVERIFY(curved <= 1);
    }

    void withoutCovariatesCensoringWeightsGiveKaplanAndMeier()
    {
        Column well = binary("well");
        well.values = {0, 1, 0, 1, 0, 1, 1, 0};
        const Column time{.name = "time", .values = {1, 2, 2, 3, 4, 5, 6, 7}};
        const Column known = outcomeAtHorizon(well, time, 5, {}, {});
        QCOMPARE(std::ranges::count_if(known.values, isGap), 2);
        CHECK_NEAR(summarize(known.values, known.censoringWeights).mean, 7.0 / 8 * 6 / 7 * 3 / 4,
                   1e-5);
    }

    void shorterFollowUpOfTheTreatedLeavesTheirOddsRatio()
    {
        Random random(Seed{1});
        Column treated = binary("treated");
        Column well = binary("well");
        Column time{"time"};
        for (int row = 0; row < 20'000; ++row) {
            const double event = -std::log(random.uniform()) / (row % 2 == 1 ? 0.08 : 0.1);
            const double loss = -std::log(random.uniform()) / (row % 2 == 1 ? 0.2 : 0.04);
            treated.values.push_back(row % 2);
            well.values.push_back(loss < event ? 1 : 0);
            time.values.push_back(std::min(event, loss));
        }
        const Slope slope = slopeOf(
            outcomeAtHorizon(well, time, 5, std::array{&std::as_const(treated)}, {}), treated, {});
        CHECK_NEAR(slope.value, std::log(std::expm1(0.5) / std::expm1(0.4)), 0.08);
        QVERIFY(slopeOf(well, treated, {}).value > 1);
    }
};

ICR_TEST(SandwichTest)
#include "SandwichTest.moc"
