#include "ui/shell/Menus.h"

#include "ui/help/Manual.h"
#include "ui/shell/MainWindow.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Words.h"

#include "core/base/Release.h"
#include "ui/shell/ReportDialog.h"
#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>

namespace icr::ui {
namespace {

void addRecent(QMenu& menu, ProjectFiles& files)
{
    const auto fill = [&menu, &files] {
        menu.clear();
        for (const QString& path : files.recent()) {
            menu.addAction(withoutMnemonic(path), &files, [&files, path] { files.open(path); });
        }
        menu.setEnabled(!menu.isEmpty());
    };
    QObject::connect(&files, &ProjectFiles::recentChanged, &menu, fill);
    fill();
}

void addFileMenu(MainWindow& window, const Services& services,
                 const std::vector<Workspace*>& workspaces)
{
    ProjectFiles* files = &window.files();
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&File"));
    menu->addAction(QObject::tr("&New"), QKeySequence::New, files, &ProjectFiles::createNew);
    menu->addAction(QObject::tr("&Open…"), QKeySequence::Open, files, &ProjectFiles::chooseAndOpen);
    addRecent(*menu->addMenu(QObject::tr("Open &recent")), *files);
    menu->addSeparator();
    menu->addAction(QObject::tr("&Save"), QKeySequence::Save, files, [files] { files->save(); });
    menu->addAction(QObject::tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, files,
                    [files] { files->saveAs(); });
    menu->addAction(QObject::tr("Save a &copy to share…"), files, &ProjectFiles::share);
    for (const auto actionsOf : {&Workspace::importActions, &Workspace::exportActions}) {
        menu->addSeparator();
        for (const Workspace* workspace : workspaces) {
            menu->addActions((workspace->*actionsOf)());
        }
    }
    QAction* report =
        menu->addAction(QObject::tr("Write a re&port…"), &window,
                        [services, &window] { (new ReportDialog(services, window))->open(); });
    report->setObjectName("writeReport");
    report->setEnabled(false);
    QObject::connect(&services.document, &Document::changed, report,
                     [report, &document = services.document] {
                         report->setEnabled(!document.project().outcome.empty());
                     });
    menu->addSeparator();
    menu->addAction(QObject::tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);
}

void addEditMenu(MainWindow& window, const Services& services)
{
    QUndoStack& stack = services.document.undoStack();
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Edit"));
    QAction* undo = menu->addAction({}, QKeySequence::Undo, &stack, &QUndoStack::undo);
    QAction* redo = menu->addAction({}, &stack, &QUndoStack::redo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setIcon(icon("undo"));
    redo->setIcon(icon("redo"));
    undo->setIconText(QObject::tr("Undo"));
    redo->setIconText(QObject::tr("Redo"));
    const auto follow = [undo, redo, &stack] {
        undo->setText(QObject::tr("&Undo %1").arg(withoutMnemonic(stack.undoText())).trimmed());
        redo->setText(QObject::tr("&Redo %1").arg(withoutMnemonic(stack.redoText())).trimmed());
        undo->setToolTip(tip(QObject::tr("Undo %1").arg(stack.undoText())));
        redo->setToolTip(tip(QObject::tr("Redo %1").arg(stack.redoText())));
        undo->setEnabled(stack.canUndo());
        redo->setEnabled(stack.canRedo());
    };
    QObject::connect(&stack, &QUndoStack::indexChanged, menu, follow);
    follow();
    menu->addSeparator();
    QAction* rules = menu->addAction(QObject::tr("&What can people change?…"), &services.navigator,
                                     &Navigator::rulesRequested);
    rules->setEnabled(false);
    QObject::connect(&services.document, &Document::changed, rules,
                     [rules, &document = services.document] {
                         rules->setEnabled(document.project().variables.size() > 1);
                     });
}

void addColumnNames(QMenu& menu, Document& document)
{
    QAction* names = menu.addAction(
        QObject::tr("Show &column names"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, &document,
        [&document](bool on) {
            document.set(QObject::tr("switch column names"), &Project::showsColumnNames, on);
        });
    names->setObjectName("showColumnNames");
    names->setCheckable(true);
    QObject::connect(&document, &Document::changed, names, [names, &document] {
        names->setChecked(document.project().showsColumnNames);
    });
}

void addViewMenu(MainWindow& window, const Services& services, const QList<QAction*>& pageActions)
{
    Theme& theme = services.theme;
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&View"));
    menu->addActions(pageActions);
    menu->addAction(QObject::tr("&Run this page"), Qt::CTRL | Qt::Key_R, &window,
                    &MainWindow::runPage);
    menu->addSeparator();
    addColumnNames(*menu, services.document);
    QAction* dark =
        menu->addAction(QObject::tr("&Dark theme"), Qt::CTRL | Qt::SHIFT | Qt::Key_D, &theme,
                        [&theme](bool on) { theme.setShade(on ? Shade::Dark : Shade::Light); });
    QAction* presenting = menu->addAction(QObject::tr("&Presentation mode"), Qt::Key_F11, &theme,
                                          &Theme::setPresenting);
    dark->setCheckable(true);
    presenting->setCheckable(true);
    dark->setChecked(theme.shade() == Shade::Dark);
    QObject::connect(&theme, &Theme::changed, &window, [&window, &theme, dark, presenting] {
        dark->setChecked(theme.shade() == Shade::Dark);
        presenting->setChecked(theme.presenting());
        if (theme.presenting() != window.isFullScreen()) {
            window.setWindowState(window.windowState() ^ Qt::WindowFullScreen);
            // A menu bar that is hidden outright loses its shortcuts.
            window.menuBar()->setMaximumHeight(theme.presenting() ? 0 : QWIDGETSIZE_MAX);
            window.statusBar()->showMessage(
                theme.presenting() ? QObject::tr("Esc or F11 leaves presentation mode.")
                                   : QString(),
                5000);
        }
    });
}

void addHelpMenu(MainWindow& window)
{
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Help"));
    menu->addAction(QObject::tr("&Manual"), Qt::Key_F1, &window, [&window] {
        constexpr std::array topics{"tour.md",  "modelling.md",       "your-data.md", "tour.md",
                                    "study.md", "your-classifier.md", "lessons.md"};
        static_assert(topics.size() == static_cast<std::size_t>(Page::Learn) + 1);
        showManual(window, topics[static_cast<std::size_t>(window.page())]);
    });
    menu->addAction(QObject::tr("&Glossary"), &window,
                    [&window] { showManual(window, "glossary.md"); });
    menu->addSeparator();
    menu->addAction(
            QObject::tr("&About ICR Studio"), &window,
            [&window] {
                auto* box = new QMessageBox(
                    QMessageBox::NoIcon, QObject::tr("About ICR Studio"),
                    QObject::tr(
                        "ICR Studio %1\n\nFinds the cheapest action that changes the real outcome, "
                        "by the "
                        "method of König, Freiesleben and Grosse-Wentrup, Improvement-Focused "
                        "Causal "
                        "Recourse (ICR), AAAI 2023.\n\nFree software under the GNU General Public "
                        "License, version 3. It comes without any warranty.")
                        .arg(qt(programVersion())),
                    QMessageBox::Close, &window);
                QPushButton* copy =
                    box->addButton(QObject::tr("Copy the BibTeX"), QMessageBox::ActionRole);
                copy->setObjectName("copyCitation");
                QObject::connect(copy, &QPushButton::clicked, box, [] {
                    QApplication::clipboard()->setText(qt(citationAsBibtex()));
                });
                box->setAttribute(Qt::WA_DeleteOnClose);
                box->open();
            })
        ->setObjectName("about");
}

} // namespace

void addMenus(MainWindow& window, const Services& services,
              const std::vector<Workspace*>& workspaces, const QList<QAction*>& pageActions)
{
    addFileMenu(window, services, workspaces);
    addEditMenu(window, services);
    addViewMenu(window, services, pageActions);
    addHelpMenu(window);
}

} // namespace icr::ui
