#include "core/base/Random.h"
#include "core/kernels/Kernels.h"
#include "core/kernels/RangeProgram.h"
#include "core/model/Compiler.h"
#include "tests/support/Checks.h"

#include <limits>

using namespace icr;
using namespace icr::test;

namespace {

/// Mostly ordinary numbers, and often ones at which operations break.
double awkwardNumber(Random& random)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    constexpr std::array special{0.0,   1.0,  2.0,   3.0,   0.5,   1e-320, 1e-300,
                                 1e-17, 36.7, 709.8, 745.2, 1e154, 1e308,  infinity};
    const double sign = random.uniform() < 0.5 ? -1 : 1;
    return sign * (random.uniform() < 0.5
                       ? special[static_cast<std::size_t>(random.uniform() * special.size())]
                       : std::exp(8 * random.uniform() - 4));
}

struct RangeWithPoint {
    ValueRange range;
    double point;
};

RangeWithPoint awkwardRange(Random& random)
{
    std::array values{awkwardNumber(random), awkwardNumber(random), awkwardNumber(random)};
    std::ranges::sort(values);
    const double shape = random.uniform();
    return {
        {shape < 0.4 ? values[1] : values[0], shape > 0.2 && shape < 0.6 ? values[1] : values[2]},
        values[1]};
}

} // namespace

class ValueRangeTest : public QObject {
    Q_OBJECT

private slots:
    void everyOperationEnclosesItsPoints()
    {
        Random random(Seed{1});
        for (auto code = static_cast<int>(Operation::Add);
             code <= static_cast<int>(Operation::Tanh); ++code) {
            const auto operation = static_cast<Operation>(code);
            int bounded = 0;
            for (int trial = 0; trial < 40'000; ++trial) {
                const auto [a, x] = awkwardRange(random);
                const auto [b, y] = operation >= Operation::Negate ? RangeWithPoint{{0, 0}, 0}
                                                                   : awkwardRange(random);
                const double value = compute(operation, x, y);
                const ValueRange all = enclose(operation, a, b);
                QVERIFY2(
                    std::isnan(value) || all.contains(value),
                    fmt::format(
                        "operation {} of {} in [{}, {}] and {} in [{}, {}] is {}, not in [{}, {}]",
                        code, x, a.low, a.high, y, b.low, b.high, value, all.low, all.high)
                        .c_str());
                QVERIFY(encloseSquare(a).contains(x * x));
                bounded += std::isfinite(all.high - all.low) ? 1 : 0;
            }
            QVERIFY(bounded > 8000);
        }
    }

    /// An end that is NaN stands for anything, and the vector functions differ in their last bits.
    void everyOperationEnclosesItsLanes()
    {
        Random random(Seed{2});
        const auto someLanes = [&](RangeRoom& room, std::vector<double>& points) {
            const std::size_t shape = random.below(5);
            const RangeWithPoint first = awkwardRange(random);
            const LaneRange all = room.fill([&](std::size_t lane) {
                const auto [range, point] = shape < 2 ? first : awkwardRange(random);
                points[lane] = point;
                return range;
            });
            return shape == 0   ? LaneRange::of(first.range)
                   : shape == 1 ? LaneRange::of(Lanes::of(first.point))
                   : shape == 2 ? LaneRange::of(Lanes{points.data()})
                                : all;
        };
        std::array<RangeRoom, 4> rooms;
        std::vector<double> xs(batchSize);
        std::vector<double> ys(batchSize);
        for (auto code = static_cast<int>(Operation::Add);
             code <= static_cast<int>(Operation::Tanh); ++code) {
            const auto operation = static_cast<Operation>(code);
            int bounded = 0;
            for (int trial = 0; trial < 100; ++trial) {
                const LaneRange a = someLanes(rooms[0], xs);
                const LaneRange b =
                    operation >= Operation::Negate ? LaneRange() : someLanes(rooms[1], ys);
                const LaneRange all = enclose(operation, a, b, rooms[2]);
                const LaneRange squares = encloseSquare(a, rooms[3]);
                for (std::size_t lane = 0; lane < batchSize; ++lane) {
                    const double value =
                        compute(operation, xs[lane], operation >= Operation::Negate ? 0 : ys[lane]);
                    QVERIFY2(
                        std::isnan(value) || all[lane].padded(1e-12).contains(value),
                        fmt::format("operation {} of {} and {}", code, xs[lane], ys[lane]).c_str());
                    QVERIFY(!(all.low[lane] > ValueRange::of(all.high[lane]).padded(1e-12).high));
                    QVERIFY(squares[lane].contains(xs[lane] * xs[lane]));
                    bounded += std::isfinite(all[lane].high - all[lane].low) ? 1 : 0;
                }
            }
            QVERIFY(bounded > 4000);
        }
    }

    void splineIsEnclosedTightly()
    {
        CausalGraph graph;
        const NodeId x = must(graph.addNode("x"));
        const VariableDefinition variable{
            .name = "v", .equation = "spline(x, 0, 0, 1, 3, 2.5, -2, 3, 1, 7, 0.5) + normal(0, 1)"};
        const auto mechanism =
            compile(parseEquation(variable.equation).value(), variable, graph).value();
        RangeProgram ranges(mechanism->program());
        Random random(Seed{2});
        for (int trial = 0; trial < 300; ++trial) {
            const double low = 14 * random.uniform() - 4;
            const double width = 6 * random.uniform() * random.uniform();
            const ValueRange bound = ranges.run(PerNode<ValueRange>(1, {low, low + width}))[0];
            ValueRange seen{Domain::unbounded, -Domain::unbounded};
            Program::Workspace workspace;
            for (int step = 0; step <= 500; ++step) {
                PerNode<Lanes> point(1);
                point[x] = Lanes::of(std::lerp(low, low + width, step / 500.0));
                seen = seen.joined(
                    ValueRange::of(mechanism->program().run(point, 1, workspace)[0][0]));
            }
            QVERIFY(bound.contains(seen.low) && bound.contains(seen.high));
            CHECK_NEAR(bound.high - bound.low, seen.high - seen.low, 0.002);
        }
    }
};

ICR_TEST(ValueRangeTest)
#include "ValueRangeTest.moc"
