#pragma once

#include "tests/support/Checks.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Studio.h"

#include <QSettings>
#include <QTemporaryDir>

namespace icr::test {

/// The real window, shown at 1280 by 720, with settings and a folder of its own.
struct TestWindow {
    TestWindow();

    /// Opens a built-in project or a file, and waits until every job is done.
    void open(const QString& nameOrPath);
    /// Waits until no job is left. Ends the test program if that takes minutes.
    void settle();

    /// The first widget of this type, with this object name if one is given. There must be one.
    template <class Widget>
    Widget& find(const QString& name = {})
    {
        auto* widget = window.findChild<Widget*>(name);
        if (widget == nullptr) {
            qFatal("No %s is called \"%s\"", Widget::staticMetaObject.className(),
                   qPrintable(name));
        }
        return *widget;
    }

    QTemporaryDir folder;
    QSettings settings{folder.filePath("settings.ini"), QSettings::IniFormat};
    ui::Studio studio{settings};
    ui::Services services = studio.services();
    ui::Document& document = services.document;
    ui::MainWindow window{services};
};

/// Presses the left button at one place, moves to another in a few steps, and lets go.
void drag(QWidget& widget, QPoint from, QPoint to);

} // namespace icr::test
