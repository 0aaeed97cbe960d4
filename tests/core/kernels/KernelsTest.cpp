#include "core/kernels/Kernels.h"
#include "core/base/Random.h"
#include "tests/support/Checks.h"

#include <hwy/targets.h>

using namespace icr;

namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// Ordinary numbers, with a run of one extreme after every few, in a batch of any length.
std::vector<double> testColumn(Random& random, std::size_t count, bool finite)
{
    constexpr std::array extremes{0.0,    1.0,    0.5,     2.5,     36.0,       104.5, 299.0,
                                  699.9,  709.7,  710.0,   746.0,   1e-9,       1e16,  1e300,
                                  1e-300, 5e-324, 1.7e308, endless, double(NAN)};
    const double scale = std::pow(10, random.below(4));
    const double shift = random.chance(0.5) ? 0.5 : 0;
    std::vector<double> column(count);
    for (double& value : column) {
        value = random.chance(0.9) ? scale * (random.uniform() - shift)
                                   : (random.chance(0.5) ? 1 : -1) *
                                         extremes[random.below(extremes.size() - (finite ? 2 : 0))];
    }
    return column;
}

/// Equal but for a few last bits, or both NaN.
bool isAlike(double a, double b)
{
    return a == b || (std::isnan(a) && std::isnan(b)) ||
           (std::isfinite(b) && std::abs(a - b) <= 2e-15 * std::abs(b));
}

} // namespace

class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("target");
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
        }
    }

    void init()
    {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void dispatchesOnTheInstructionSet()
    {
        QFETCH_GLOBAL(qint64, target);
        if ((target & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SCALAR | HWY_EMU128)) != 0) {
            QCOMPARE(&fastestKernels() == &scalarKernels(),
                     (target & (HWY_SCALAR | HWY_EMU128)) != 0);
        }
    }

    void operationsAgreeWithTheCLibrary()
    {
        Random random(Seed{1});
        for (int round = 0; round < 6000; ++round) {
            const auto operation = static_cast<Operation>(int(Operation::Add) + round % 20);
            const std::size_t count = 1 + random.below(batchSize);
            const std::vector<double> as = testColumn(random, count, false);
            const std::vector<double> bs = testColumn(random, count, false);
            const Lanes a = round % 7 == 0 ? Lanes::of(as[0]) : Lanes{as.data()};
            const Lanes b = round % 7 == 1 ? Lanes::of(bs[0]) : Lanes{bs.data()};
            std::vector<double> out = as;
            const Lanes got =
                compute(operation, a.varies() ? Lanes{out.data()} : a, b, {out.data(), count});
            for (std::size_t lane = 0; lane < count; ++lane) {
                QVERIFY2(isAlike(got[lane], compute(operation, a[lane], b[lane])),
                         fmt::format("operation {} of {} and {} gives {}", int(operation), a[lane],
                                     b[lane], got[lane])
                             .c_str());
            }
        }
    }

    void otherKernelsFollowTheirDefinitions()
    {
        Random random(Seed{2});
        for (int round = 0; round < 2000; ++round) {
            const std::size_t count = 1 + random.below(round % 2 == 0 ? batchSize : 12);
            const std::vector<double> xs = testColumn(random, count, true);
            const std::vector<double> wild = testColumn(random, count, false);
            std::vector<double> out(count);
            const LaneBuffer room{out.data(), count};
            const auto holds = [&](Lanes got, auto expected) {
                for (std::size_t lane = 0; lane < count; ++lane) {
                    if (!isAlike(got[lane], expected(xs[lane], wild[lane]))) {
                        return false;
                    }
                }
                return true;
            };
            QVERIFY(holds(addScaled(Lanes::of(3), 8, {xs.data()}, room), [](double x, double) {
                return 3 + std::max(-1e300, std::min(8 * x, 1e300));
            }));
            constexpr std::array<Cube, 2> cubes{{{-1, 2}, {0.5, 0.25}}};
            QVERIFY(holds(addCubes(Lanes::of(3), cubes, {wild.data()}, room), [](double, double w) {
                return 3 + (w < -1 ? 0 : 2 * std::pow(w + 1, 3)) +
                       (w < 0.5 ? 0 : std::pow(w - 0.5, 3) / 4);
            }));
            const bool either = random.chance(0.5);
            QVERIFY(holds(
                choose({xs.data(), xs[0], either}, {wild.data()}, Lanes::of(7), room),
                [&](double x, double w) { return x == xs[0] || (!either && x < xs[0]) ? w : 7; }));
            const Domain domain{either, -3, 40};
            QVERIFY(holds(nearestIn(domain, {wild.data()}, room),
                          [&](double, double w) { return domain.nearest(w); }));
            QCOMPARE(allWithin({wild.data()}, -500, 1000, count),
                     std::ranges::all_of(wild, [](double w) { return w >= -500 && w <= 1000; }));

            std::iota(out.begin(), out.end(), 1);
            const auto n = static_cast<double>(count);
            QCOMPARE(dot({out.data()}, {out.data()}, count), n * (n + 1) * (2 * n + 1) / 6);
            QCOMPARE(dot(Lanes::of(2), {out.data()}, count), n * (n + 1));
        }
    }
};

ICR_TEST(KernelsTest)
#include "KernelsTest.moc"
