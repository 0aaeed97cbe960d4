// Measures dragging and editing in a large graph. It needs a display.

#include "core/project/editing/DiagramProject.h"
#include "tests/support/Checks.h"
#include "ui/model/ModelCanvas.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Studio.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

namespace {

using namespace icr;
using namespace icr::ui;

/// Each variable has two causes among the twenty before it.
Project randomProject(std::size_t count)
{
    Random random(Seed{1});
    Diagram diagram;
    for (std::size_t to = 0; to < count; ++to) {
        test::must(diagram.addNode(fmt::format("variable {}", to)));
        const std::size_t reach = std::min<std::size_t>(to, 20);
        while (diagram.edges().size() + 2 < 2 * to) {
            test::must(diagram.addEdge({nodeAt(to - 1 - random.below(reach)), nodeAt(to)}));
        }
    }
    diagram.markOutcome(nodeAt(count * 4 / 5));
    return projectFromDiagram(diagram);
}

/// Until the window has been painted.
double millisecondsFor(const std::function<void()>& input)
{
    QElapsedTimer clock;
    clock.start();
    input();
    QCoreApplication::processEvents();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

void measureDrag(ModelCanvas& canvas, const char* what)
{
    constexpr int frames = 300;
    const std::vector<SketchNode>& nodes = canvas.sketch().nodes();
    QPoint place = canvas.rectOf(nodes[nodes.size() / 2].id).center().toPoint();
    const QPoint start = place;
    QTest::mousePress(&canvas, Qt::LeftButton, {}, start);
    std::vector<double> times;
    for (int frame = 1; frame <= frames; ++frame) {
        place =
            start +
            QPointF(frame * std::cos(frame / 20.0), frame * std::sin(frame / 20.0)).toPoint() / 2;
        times.push_back(millisecondsFor([&] { QTest::mouseMove(&canvas, place); }));
    }
    const double drop =
        millisecondsFor([&] { QTest::mouseRelease(&canvas, Qt::LeftButton, {}, place); });
    std::ranges::sort(times);
    fmt::print("{}x{},{},{},{},{:.1f},{:.1f},{:.1f}\n", canvas.window()->width(),
               canvas.window()->height(), nodes.size(), canvas.sketch().edges().size(), what,
               times[frames / 2], times[frames * 95 / 100], drop);
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    Studio studio(settings);
    const Services services = studio.services();
    MainWindow window(services);
    window.show();
    window.showPage(Page::Model);
    ModelCanvas& canvas = *window.findChild<ModelCanvas*>();
    const auto settle = [&] {
        QTest::qWait(200);
        return QTest::qWaitFor([&] { return services.jobs.isIdle(); }, 60'000);
    };

    fmt::print("window,variables,edges,dragged,median frame ms,95th percentile ms,drop ms\n");
    for (const QSize size : {QSize(1280, 720), QSize(1920, 1080)}) {
        window.resize(size);
        services.document.replace(randomProject(100));
        if (!QTest::qWaitForWindowExposed(&window) || !settle()) {
            return 1;
        }
        measureDrag(canvas, "one");
        canvas.findChild<QAction*>("selectAll")->trigger();
        if (!settle()) {
            return 1;
        }
        measureDrag(canvas, "all");
    }
    return 0;
}
