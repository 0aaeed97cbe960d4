#include "tests/ui/support/PersonWindow.h"

#include "ui/widgets/Banner.h"

#include <QAbstractButton>
#include <QLabel>
#include <QTabBar>

namespace icr::test {

PersonWindow::PersonWindow(const QString& project)
{
    if (!project.isEmpty()) {
        open(project);
        workspace.playback().seek(workspace.playback().frameCount());
        settle();
    }
}

void PersonWindow::click(const QString& buttonName)
{
    QTest::mouseClick(&part<QAbstractButton>(buttonName), Qt::LeftButton);
    settle();
}

void PersonWindow::showTab(const QString& title)
{
    auto& bar = part<QTabBar>({});
    for (int tab = 0; tab < bar.count(); ++tab) {
        if (bar.tabText(tab) == title) {
            QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(tab).center());
        }
    }
    settle();
}

void PersonWindow::edit(const std::function<void(Project&)>& change)
{
    document.edit("test", change);
    settle();
}

void PersonWindow::type(const QString& fieldName, const QString& text)
{
    auto& field = part<QWidget>(fieldName);
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Enter);
    settle();
}

QString PersonWindow::stepOn(const QString& variable)
{
    return part<QWidget>("feature " + variable).findChild<QLabel*>("value")->text();
}

QString PersonWindow::banner(const QString& name)
{
    return part<ui::Banner>(name).text();
}

} // namespace icr::test
