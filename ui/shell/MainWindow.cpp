#include "ui/shell/MainWindow.h"

#include "ui/rules/FirstRules.h"
#include "ui/services/FileChoice.h"
#include "ui/shell/JobList.h"
#include "ui/shell/Menus.h"
#include "ui/shell/StartPage.h"
#include "ui/shell/Workspaces.h"
#include "ui/theme/Icons.h"
#include "ui/theme/StyleSheet.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>

namespace icr::ui {
namespace {

QAction* pageAction(Page page, QActionGroup* group)
{
    struct Words {
        const char* icon;
        QString name;
        QString purpose;
    };
    const std::array<Words, 7> pages{{
        {"start", MainWindow::tr("Start"), MainWindow::tr("Open or start a project")},
        {"model", MainWindow::tr("Model"),
         MainWindow::tr("Draw the causal graph and set its rules")},
        {"data", MainWindow::tr("Data"),
         MainWindow::tr("See the people, and how well the model fits them")},
        {"person", MainWindow::tr("Person"), MainWindow::tr("Explore recourse for one person")},
        {"study", MainWindow::tr("Study"), MainWindow::tr("Compare the methods over many people")},
        {"audit", MainWindow::tr("Audit"),
         MainWindow::tr("See whether the classifier can be gamed")},
        {"learn", MainWindow::tr("Learn"), MainWindow::tr("Short guided lessons")},
    }};
    const Words& words = pages[static_cast<std::size_t>(page)];
    QAction* action = group->addAction(icon(words.icon), words.name);
    action->setCheckable(true);
    action->setShortcut(Qt::CTRL | Qt::Key(Qt::Key_0 + static_cast<int>(page)));
    action->setToolTip(QString("%1 (%2)").arg(
        words.purpose, action->shortcut().toString(QKeySequence::NativeText)));
    return action;
}

} // namespace

MainWindow::MainWindow(const Services& services)
    : m_services(services), m_files(services, *this), m_workspaces(makeWorkspaces(services)),
      m_pages(new QStackedWidget), m_pageActions(new QActionGroup(this)),
      m_notice(new FittedLabel(services.theme, {.pixels = 12, .muted = true})),
      m_firstRules(new FirstRules(services, this))
{
    m_workspaces.insert(m_workspaces.begin(), new StartPage(services, m_files, m_recovery));
    for (Workspace* workspace : m_workspaces) {
        m_pages->addWidget(workspace);
        connect(pageAction(workspace->page(), m_pageActions), &QAction::triggered, this,
                [this, page = workspace->page()] { showPage(page); });
    }
    addMenus(*this, services, m_workspaces, m_pageActions->actions());
    setCentralWidget(new QWidget);
    auto* row = new QHBoxLayout(centralWidget());
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    m_rail = makeRail();
    row->addWidget(m_rail);
    auto* column = new QVBoxLayout;
    column->addWidget(m_pages, 1);
    for (const Workspace* workspace : m_workspaces) {
        if (QWidget* companion = workspace->companion()) {
            column->addWidget(companion);
        }
    }
    row->addLayout(column, 1);

    m_notice->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    statusBar()->setContentsMargins(6, 0, 0, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(m_notice, 1);
    // The bar's own hiding of it does not outlast a switch to full screen.
    connect(statusBar(), &QStatusBar::messageChanged, m_notice,
            [this](const QString& text) { m_notice->setHidden(!text.isEmpty()); });
    statusBar()->addPermanentWidget(new JobList(services.jobs));

    // Not before: under a style sheet, a widget is styled again whenever it or an ancestor gets a
    // parent, which would double the time to launch.
    applyStyleSheet(services.theme.look());

    connect(&services.navigator, &Navigator::pageRequested, this, &MainWindow::showPage);
    connect(&services.navigator, &Navigator::statusMessage, this,
            [this](const QString& text) { statusBar()->showMessage(text, 5000); });
    connect(&services.document, &Document::replaced, statusBar(), &QStatusBar::clearMessage);
    connect(&services.document, &Document::changed, this, &MainWindow::followDocument);
    connect(&services.document, &Document::fileStateChanged, this, &MainWindow::followDocument);
    // What is left of a screen of 1920 by 1080 at 200%.
    setMinimumSize(900, 480);
    setAcceptDrops(true);
    setWindowIcon(icon("icr-studio"));
    followDocument();
    showPage(Page::Start);
    m_pages->setFocus();
    restoreLayout();
}

MainWindow::~MainWindow()
{
    // The pages use the members, so they go first.
    delete takeCentralWidget();
}

QWidget* MainWindow::makeRail()
{
    auto* rail = new QFrame;
    rail->setProperty("style", "rail");
    auto* column = new QVBoxLayout(rail);
    column->setContentsMargins(5, 6, 6, 6);
    column->setSpacing(4);
    for (QAction* action : m_pageActions->actions()) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({22, 22});
        button->setMinimumWidth(52);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        column->addWidget(button);
    }
    column->addStretch();
    for (const char* name : {"undo", "redo"}) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setDefaultAction(menuBar()->findChild<QAction*>(name));
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        column->addWidget(button);
    }
    connect(&m_services.theme, &Theme::changed, rail,
            [this, rail] { rail->setHidden(m_services.theme.presenting()); });
    return rail;
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/)
{
    const bool low = height() < 600;
    m_rail->layout()->setSpacing(low ? 0 : 4);
    for (QToolButton* button : m_rail->findChildren<QToolButton*>()) {
        if (button->isCheckable()) {
            button->setIconSize(low ? QSize(16, 16) : QSize(22, 22));
        } else {
            button->setToolButtonStyle(low ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextUnderIcon);
        }
    }
}

Page MainWindow::page() const
{
    return m_workspaces[static_cast<std::size_t>(m_pages->currentIndex())]->page();
}

void MainWindow::showPage(Page page)
{
    const auto found = std::ranges::find(m_workspaces, page, &Workspace::page);
    if (found != m_workspaces.end()) {
        m_pages->setCurrentWidget(*found);
        m_pageActions->actions().at(m_pages->currentIndex())->setChecked(true);
    }
    if (page == Page::Person || page == Page::Study || page == Page::Audit) {
        m_firstRules->offer();
    }
}

void MainWindow::runPage()
{
    // A field takes what was typed into it when it loses the focus.
    if (const QPointer<QWidget> field = focusWidget()) {
        field->clearFocus();
        if (field) {
            field->setFocus();
        }
    }
    if (!m_workspaces[static_cast<std::size_t>(m_pages->currentIndex())]->run() &&
        !m_services.document.project().outcome.empty()) {
        showPage(Page::Person);
    }
}

void MainWindow::followDocument()
{
    const Document& document = m_services.document;
    const Project& project = document.project();
    setWindowTitle(document.title().replace("[*]", "[*][*]") + "[*] – " + tr("ICR Studio"));
    setWindowModified(document.isModified());
    m_notice->say(qt(project.notice).simplified());
    m_notice->setToolTip(tip((qt(project.notice) + "\n\n" + qt(project.credit)).trimmed()));
}

void MainWindow::restoreLayout()
{
    const QSettings& settings = m_services.settings;
    if (!restoreGeometry(settings.value("layout/window").toByteArray())) {
        constexpr QSize titleBar(0, 36);
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - titleBar));
    }
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        if (!splitter->objectName().isEmpty()) {
            splitter->restoreState(
                settings.value("layout/" + splitter->objectName()).toByteArray());
        }
    }
}

void MainWindow::rememberLayout()
{
    m_services.settings.setValue("layout/window", saveGeometry());
    for (const QSplitter* splitter : m_pages->findChildren<QSplitter*>()) {
        // One that was never shown has no sizes worth keeping.
        if (!splitter->objectName().isEmpty() && splitter->testAttribute(Qt::WA_WState_Created) &&
            !splitter->testAttribute(Qt::WA_PendingResizeEvent)) {
            m_services.settings.setValue("layout/" + splitter->objectName(), splitter->saveState());
        }
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!std::ranges::all_of(m_workspaces, &Workspace::mayClose)) {
        return event->ignore();
    }
    if ((m_services.document.isModified() || m_services.document.isStudyRunning()) && !m_mayClose) {
        event->ignore();
        m_files.confirmLeaving([this] {
            m_mayClose = true;
            close();
        });
        return;
    }
    m_services.theme.setPresenting(false);
    rememberLayout();
    event->accept();
}

void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        m_services.theme.setPresenting(false);
    }
    QMainWindow::keyPressEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(*event->mimeData()).isEmpty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    if (const QStringList paths = localFiles(*event->mimeData()); !paths.isEmpty()) {
        event->acceptProposedAction();
        m_files.openOrImport(paths);
    }
}

} // namespace icr::ui
