#include "core/graph/Layout.h"
#include "tests/support/Checks.h"

#include <random>
#include <thread>

using namespace icr;
using namespace icr::test;

namespace {

CausalGraph randomGraph(std::size_t nodes, std::size_t edges)
{
    CausalGraph graph;
    for (std::size_t node = 0; node < nodes; ++node) {
        must(graph.addNode(fmt::format("x{}", node)));
    }
    std::mt19937 random(7);
    for (std::size_t edge = 0; edge < edges; ++edge) {
        const std::size_t a = random() % nodes;
        const std::size_t b = random() % nodes;
        if (a != b) {
            must(graph.addEdge({nodeAt(std::min(a, b)), nodeAt(std::max(a, b))}));
        }
    }
    return graph;
}

PerNode<Size> unevenSizes(std::size_t nodes, double unit)
{
    PerNode<Size> sizes;
    for (std::size_t node = 0; node < nodes; ++node) {
        sizes.append({unit * static_cast<double>(60 + node % 5 * 40), unit * 40});
    }
    return sizes;
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void putsCausesFirstWithoutOverlap_data()
    {
        QTest::addColumn<int>("nodes");
        QTest::addColumn<int>("edges");
        QTest::addColumn<double>("unit");
        QTest::addColumn<bool>("down");
        QTest::newRow("one node") << 1 << 0 << 1.0 << true;
        QTest::newRow("no edges") << 5 << 0 << 1.0 << true;
        QTest::newRow("down") << 15 << 30 << 1.0 << true;
        QTest::newRow("right") << 15 << 30 << 1.0 << false;
        QTest::newRow("tiny units") << 15 << 30 << 0.001 << true;
        QTest::newRow("dense") << 60 << 900 << 1.0 << true;
        QTest::newRow("large") << 500 << 2000 << 1.0 << false;
    }

    void putsCausesFirstWithoutOverlap()
    {
        QFETCH(int, nodes);
        QFETCH(int, edges);
        QFETCH(double, unit);
        QFETCH(bool, down);
        const CausalGraph graph =
            randomGraph(static_cast<std::size_t>(nodes), static_cast<std::size_t>(edges));
        const PerNode<Size> sizes = unevenSizes(graph.size(), unit);
        const PerNode<Point> at = must(layOut(graph, sizes, {down ? Flow::Down : Flow::Right}));
        for (const auto& [cause, effect] : graph.edges()) {
            QVERIFY(down ? at[cause].y < at[effect].y : at[cause].x < at[effect].x);
        }
        Point corner{HUGE_VAL, HUGE_VAL};
        for (const NodeId a : graph.nodes()) {
            corner.x = std::min(corner.x, at[a].x - sizes[a].width / 2);
            corner.y = std::min(corner.y, at[a].y - sizes[a].height / 2);
            for (const NodeId b : graph.nodes()) {
                QVERIFY(a == b ||
                        2 * std::abs(at[a].x - at[b].x) > sizes[a].width + sizes[b].width ||
                        2 * std::abs(at[a].y - at[b].y) > sizes[a].height + sizes[b].height);
            }
        }
        CHECK_NEAR(corner.x, 0, 1e-9);
        CHECK_NEAR(corner.y, 0, 1e-9);
    }

    void givesEveryThreadTheSameDrawing()
    {
        const CausalGraph graph = randomGraph(12, 20);
        const PerNode<Size> sizes = unevenSizes(graph.size(), 1);
        std::vector<PerNode<Point>> drawings(4);
        {
            std::vector<std::jthread> threads(drawings.size());
            for (std::size_t i = 0; i < drawings.size(); ++i) {
                threads[i] = std::jthread([&, i] { drawings[i] = must(layOut(graph, sizes)); });
            }
        }
        QCOMPARE(std::ranges::count(drawings, must(layOut(graph, sizes))), 4);
    }

    void takesAnEmptyGraphButNoEmptyNode()
    {
        QCOMPARE(must(layOut({}, {})).size(), 0U);
        CHECK_CONTAINS(errorOf(layOut(randomGraph(1, 0), PerNode<Size>(1))), "size of 0 by 0");
    }
};

ICR_TEST(LayoutTest)
#include "LayoutTest.moc"
