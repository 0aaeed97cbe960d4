#include "ui/graph/GraphView.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/EquationText.h"
#include "tests/support/Checks.h"
#include "ui/export/Rendering.h"
#include "ui/graph/GraphFigure.h"
#include "ui/graph/GraphThumbnail.h"

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

class GraphViewTest : public QObject {
    Q_OBJECT

    static bool shows(const QImage& image, const QColor& color)
    {
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (image.pixel(x, y) == color.rgb()) {
                    return true;
                }
            }
        }
        return false;
    }

private slots:
    void laysOutInBackgroundWithoutOverlap()
    {
        const Theme theme;
        JobRunner jobs;
        GraphView view(theme, jobs);
        view.show();
        const Project project = must(openProject("wcgs")).project;
        view.setProject(project);
        QVERIFY(view.positions().empty());
        QTRY_COMPARE(view.positions().size(), project.variables.size());
        for (const ProjectVariable& first : project.variables) {
            QVERIFY(QRectF(view.rect()).contains(view.rectOf(first.id)));
            for (const ProjectVariable& second : project.variables) {
                QCOMPARE(view.rectOf(first.id).intersects(view.rectOf(second.id)),
                         first.id == second.id);
            }
        }
        CHECK_CONTAINS(view.explanationAt(view.rectOf(project.variables[0].id).center()), "Locked");
    }

    void edgeBowsAroundVariableInItsWay()
    {
        const Sketch sketch(*readEquationText({}, "a = normal(0, 1)\nb = normal(0, 1)\n"
                                                  "c = a + normal(0, 1)")
                                 .project);
        const GraphGeometry geometry = geometryOf(sketch, Positions{{VariableId{1}, {0, 0}},
                                                                    {VariableId{2}, {0, 100}},
                                                                    {VariableId{3}, {0, 200}}});
        const Curve& curve = geometry.curves.at(0);
        for (int step = 0; step <= 100; ++step) {
            QVERIFY(geometry.boxes[1].distanceTo(curve.at(step / 100.0)) > 0);
        }
        CHECK_NEAR(geometry.boxes[0].distanceTo(curve.start), 0, 3);
        CHECK_NEAR(geometry.boxes[2].distanceTo(curve.end), 0, 3);
    }

    void edgeFindsItsWayAcrossAGrid()
    {
        std::string text = "failures = normal(0, 1)\nG1 = failures + normal(0, 1)\n";
        Positions positions{{VariableId{1}, {240, 0}}, {VariableId{2}, {0, 140}}};
        for (int place = 0; place < 9; ++place) {
            if (const int row = place / 3; place != 2 && place != 6) {
                text += fmt::format("other{} = normal(0, 1)\n", place);
                positions.emplace(static_cast<VariableId>(positions.size() + 1),
                                  QPointF(place % 3 * 120, row * 70));
            }
        }
        const GraphGeometry geometry =
            geometryOf(Sketch(*readEquationText({}, text).project), positions);
        for (const NodeBox& box : geometry.boxes) {
            for (int step = 0; step <= 100; ++step) {
                QVERIFY(box.distanceTo(geometry.curves.at(0).at(step / 100.0)) > -2);
            }
        }
    }

    void figureHoldsTitleLegendAndAction()
    {
        const Project project = must(openProject("7var-covid")).project;
        Artwork artwork =
            graphArtwork(project, {.action = {.set = {findVariable(project, "appetite_loss")->id}},
                                   .curves = must(traceArrows(project))});
        artwork.title = "<b>Title</b>";
        const QByteArray svg =
            QByteArray::fromStdString(must(renderFile(artwork, FileFormat::Svg)()));
        for (const char* text :
             {"&lt;b&gt;Title", "Covid shots", "can be gamed", ">Cut<", ">Lowers<"}) {
            QVERIFY2(svg.contains(text), text);
        }
    }

    void binaryVariableNamesTheLevelOfItsSigns()
    {
        Project project = must(openProject("wcgs")).project;
        const auto outcome = [&] {
            return shownName(*Sketch(project).find(findVariable(project, "chd69")->id));
        };
        QCOMPARE(outcome(), "Staying free of heart disease");
        findVariable(project, findVariable(project, "chd69")->id)->wording.phrase.clear();
        QCOMPARE(outcome(), "Heart disease by 1969 = no");
        project.showsColumnNames = true;
        QCOMPARE(outcome(), "chd69 = 0");
    }

    void thumbnailShowsRoles()
    {
        const Theme theme;
        JobRunner jobs;
        GraphThumbnail thumbnail(theme, jobs);
        thumbnail.resize(thumbnail.sizeHint());
        thumbnail.setProject(must(openProject("7var-covid")).project);
        QTRY_VERIFY(jobs.isIdle());
        const QImage image = thumbnail.grab().toImage();
        QVERIFY(shows(image, theme.colors().tint(Ink::Cause, 0.13)));
        QVERIFY(shows(image, theme.colors().tint(Ink::Effect, 0.13)));
        QVERIFY(!shows(image, theme.colors().tint(Ink::Other, 0.13)));
    }
};

ICR_TEST(GraphViewTest)
#include "GraphViewTest.moc"
