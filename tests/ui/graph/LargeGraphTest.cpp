#include "core/base/Random.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"
#include "ui/export/ArtworkStyle.h"
#include "ui/export/Rendering.h"
#include "ui/graph/Arrangement.h"
#include "ui/graph/GraphFigure.h"
#include "ui/graph/GraphPainting.h"

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

class LargeGraphTest : public QObject {
    Q_OBJECT

    /// Each variable is caused by the one before, and by an earlier one.
    static Project longProject(std::uint64_t seed)
    {
        Random random(Seed{seed});
        std::vector<TypedVariable> variables{{"account_0", "normal(0, 1)"}};
        for (int at = 1; at < 23; ++at) {
            variables.push_back({fmt::format("account_{}", at),
                                 fmt::format("account_{} + account_{} + normal(0, 1)", at - 1,
                                             static_cast<int>(random.uniform() * at))});
        }
        variables.push_back({"y", "bernoulli(sigmoid(account_22 + account_3 + account_9))"});
        return typedProject(variables);
    }

private slots:
    void opensLegiblyWithNoArrowUnderABox()
    {
        const QSizeF space(880, 400);
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            const Project project = longProject(seed);
            const GraphGeometry geometry =
                geometryOf(Sketch(project), positionsFor(project, space));
            QVERIFY(fitting(boundsOf(geometry), {{}, space}, 1).m11() > 0.7);
            for (const Curve& curve : geometry.curves) {
                for (int step = 0; step <= 200; ++step) {
                    QVERIFY(std::ranges::all_of(geometry.boxes, [&](const NodeBox& box) {
                        return box.distanceTo(curve.at(step / 200.0)) > 0;
                    }));
                }
            }
        }
    }

    void anExportKeepsItsTypeOrSaysThatItCannot()
    {
        const Artwork graph = graphArtwork(longProject(1));
        QCOMPARE(errorOf(checkRoom(styled(graph, {.layout = PageLayout::TwoColumns}))), "no error");
        CHECK_CONTAINS(
            errorOf(checkRoom(styled(graph, {.layout = PageLayout::OneColumn, .typePoints = 9}))),
            "does not fit");
    }

    void thePlainStyleHasNoColour()
    {
        const Artwork graph = graphArtwork(longProject(1));
        QVERIFY(!renderImage(styled(graph, {.title = QString()}), 50).allGray());
        QVERIFY(renderImage(styled(graph, {.title = QString(), .plain = true}), 50).allGray());
    }
};

ICR_TEST(LargeGraphTest)
#include "LargeGraphTest.moc"
