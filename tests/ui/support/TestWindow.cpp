#include "tests/ui/support/TestWindow.h"

namespace icr::test {

TestWindow::TestWindow()
{
    window.resize(1280, 720);
    window.show();
    if (!QTest::qWaitForWindowActive(&window)) {
        qFatal("The window did not appear");
    }
}

void TestWindow::open(const QString& nameOrPath)
{
    window.files().open(nameOrPath);
    settle();
}

void TestWindow::settle()
{
    // A job's result may queue a refresh, which may start another job in turn.
    const auto idle = [this] {
        for (int round = 0; round < 4; ++round) {
            QCoreApplication::processEvents();
            if (!services.jobs.isIdle()) {
                return false;
            }
        }
        return true;
    };
    if (!QTest::qWaitFor(idle, 300'000)) {
        qFatal("The jobs did not end");
    }
}

void drag(QWidget& widget, QPoint from, QPoint to)
{
    constexpr int steps = 4;
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    for (int step = 1; step <= steps; ++step) {
        QTest::mouseMove(&widget, from + (to - from) * step / steps);
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

} // namespace icr::test
