#include "ui/study/StudyWorkspace.h"

#include "ui/study/AuditTab.h"
#include "ui/study/ClaimsTab.h"
#include "ui/study/FigureParts.h"
#include "ui/study/FiguresTab.h"
#include "ui/study/Invitation.h"
#include "ui/study/MeasureFigures.h"
#include "ui/study/ResultsTab.h"
#include "ui/study/StudyPanel.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Questions.h"
#include "ui/widgets/Views.h"
#include "ui/widgets/Words.h"

#include "ui/services/FileChoice.h"
#include <QComboBox>
#include <QMenu>
#include <QProgressBar>
#include <QScrollArea>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabWidget>

namespace icr::ui {

StudyWorkspace::StudyWorkspace(const Services& services)
    : Workspace(Page::Study), m_services(services), m_study(services),
      m_panel(new StudyPanel(services)), m_banner(new Banner), m_pages(new QStackedWidget),
      m_exports(new StudyExports(services, *this, [this] { return m_audit->grouped(m_view); }))
{
    m_side = card(scrolling(m_panel), 1);
    m_side->setFixedWidth(256);
    m_pages->addWidget(makeInvitation([this] {
        m_published->setCurrentIndex(1 + static_cast<int>(Publication::Reproduction));
        run(publishedChoice());
    }));
    m_pages->addWidget(makeTabs());
    QBoxLayout* right = vbox({m_banner, {m_pages, 1}});
    right->setSpacing(4);
    QBoxLayout* row = hbox({m_side, {right, 1}});
    row->setContentsMargins(8, 8, 8, 8);
    row->setSpacing(8);
    vbox(this, {makeBar(), {row, 1}}, {.margins = noMargins, .spacing = 0});

    connect(m_panel, &StudyPanel::edited, this, [this] {
        rememberChoice(Worth::Choice);
        m_study.forgetFailure();
        followState();
    });
    connect(&m_study, &StudySession::reportChanged, this, &StudyWorkspace::present);
    connect(&m_study, &StudySession::changed, this, &StudyWorkspace::followState);
    connect(&services.document, &Document::studyReplaced, this, &StudyWorkspace::restoreChoice);
    connect(&services.document, &Document::changed, this, &StudyWorkspace::followDocument);
    followState();
}

QWidget* StudyWorkspace::makeBar()
{
    QToolButton* settings = iconButton("settings", tr("Show or hide the settings"));
    settings->setCheckable(true);
    settings->setChecked(true);
    connect(settings, &QToolButton::toggled, m_side, &QWidget::setVisible);
    connect(&m_services.theme, &Theme::changed, settings,
            [this, settings, presenting = false]() mutable {
                const Theme& theme = m_services.theme;
                m_side->setFixedWidth(qRound(256 * theme.look().scale));
                if (std::exchange(presenting, theme.presenting()) != theme.presenting()) {
                    settings->setChecked(!presenting);
                }
            });
    m_run = primaryButton({});
    m_run->setObjectName("runStudy");
    m_run->setMinimumWidth(120);
    connect(m_run, &QPushButton::clicked, this,
            [this] { isRunning() ? cancel() : start(Worth::Study); });
    connect(new QShortcut(Qt::Key_F5, this), &QShortcut::activated, this, [this] { run(); });
    m_bar = new QProgressBar;
    m_bar->setFixedWidth(60);
    m_status = new FittedLabel(m_services.theme, {11, 2, QFont::Normal, true});
    m_status->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_status->setObjectName("studyStatus");

    m_choices = makeChoices();

    QFrame* bar = topBar();
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QBoxLayout* row = hbox({settings, m_run, m_bar, {m_status, 1}});
    row->setSpacing(8);
    m_barRows = hbox(bar, {{row, 1}, m_choices}, {.margins = {8, 5, 8, 5}});
    return bar;
}

void StudyWorkspace::resizeEvent(QResizeEvent* /*event*/)
{
    m_barRows->setDirection(width() < 1200 * m_services.theme.look().scale
                                ? QBoxLayout::TopToBottom
                                : QBoxLayout::LeftToRight);
}

QWidget* StudyWorkspace::makeChoices()
{
    m_project = comboBox("studyProject", 22);
    m_project->setToolTip(tip(tr("The model that the tabs show")));
    m_target = comboBox("studyTarget", 9);
    m_target->setToolTip(tip(tr("The target of the charts that show only one")));
    m_base = comboBox("studyBase", 13);
    m_base->addItems({tr("Those who acted"), tr("All the rejected")});
    m_base->setToolTip(tip(
        tr("Whom the rates are over. Among all the rejected, whoever got no plan does nothing.")));
    connect(m_base, &QComboBox::activated, this, [this] { m_baseChosen = true; });
    m_published = comboBox("studyPublished", 16);
    m_published->addItems(
        {tr("No published values"), tr("With the reproduction"), tr("With the original paper")});
    m_published->setToolTip(tip(tr("Lay published values over ours, as hollow markers. They are "
                                   "over those who acted, and exist "
                                   "for the study models as they ship.")));
    QToolButton* save = iconButton("export", tr("Export the tables, or everything"));
    save->setText(tr("Export"));
    save->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    save->setPopupMode(QToolButton::InstantPopup);
    save->setMenu(new QMenu(save));
    save->menu()->addActions(m_exports->actions());
    m_addActions = save->menu()->addAction(tr("Add another method's actions…"), this, [this] {
        askToOpen(m_services, *this, tr("Open the actions. The method gets the file's name"), {},
                  [this](const QString& path) { m_study.addActions(path); });
    });
    m_addActions->setObjectName("addActions");
    save->menu()->addSeparator();
    m_clear =
        save->menu()->addAction(tr("Clear these results…"), this, &StudyWorkspace::confirmClearing);
    m_clear->setObjectName("clearStudy");
    for (QComboBox* box : {m_project, m_target, m_base, m_published}) {
        box->setMinimumWidth(90);
        connect(box, &QComboBox::activated, this, &StudyWorkspace::followChoices);
    }
    return hboxWidget({m_project, m_target, m_base, m_published, save});
}

QWidget* StudyWorkspace::makeTabs()
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("studyTabs");
    const auto add = [&](const char* id, StudyTab* tab, const QString& name,
                         const QString& purpose) {
        addView(*tabs, id, m_tabs.emplace_back(tab), name, purpose);
    };
    const auto addFigures = [&](const char* id, const QString& name, const QString& purpose) {
        add(id, new FiguresTab(m_services, id), name, purpose);
    };
    auto* results = new ResultsTab(m_services);
    connect(results, &ResultsTab::personChosen, &m_services.navigator, &Navigator::personRequested);
    addFigures("charts", tr("Charts"),
               tr("Improvement, acceptance, acceptance after refits, and cost"));
    add("results", results, tr("Results"), tr("The table, and the people behind each cell"));
    add("claims", new ClaimsTab(m_services), tr("Claims"),
        tr("Whether the published claims hold here"));
    addFigures("variables", tr("Variables"), tr("Which causes and non-causes each method acts on"));
    addFigures(
        "retraining", tr("Retraining"),
        tr("Whether advice still works once the classifier has learnt from those who followed it"));
    add("groups", m_audit = new AuditTab(m_services), tr("Groups"), tr("Reach and cost by group"));
    // Those two are always for the target nearest to 0.9.
    connect(tabs, &QTabWidget::currentChanged, this, [this, tabs](int at) {
        const QString view = viewAt(*tabs->tabBar(), at);
        m_target->setEnabled(view != "claims" && view != "retraining");
    });
    return tabs;
}

void StudyWorkspace::run(const StudyChoice& choice, Worth worth)
{
    m_panel->setChoice(choice);
    start(worth);
}

bool StudyWorkspace::run()
{
    if (!isRunning()) {
        start(Worth::Study);
    }
    return true;
}

void StudyWorkspace::start(Worth worth)
{
    if (worth == Worth::Study) {
        rememberChoice(Worth::Nothing);
    }
    const Result<StudyChoice> choice = m_panel->choice();
    choice ? m_study.run(*choice, worth) : followState();
}

void StudyWorkspace::rememberChoice(Worth worth)
{
    if (const auto choice = m_panel->choice()) {
        m_services.document.note(worth,
                                 [&](Notebook& notebook) { notebook.studyChoice = *choice; });
    }
}

void StudyWorkspace::restoreChoice()
{
    const Notebook& notebook = m_services.document.notebook();
    m_panel->setChoice(notebook.studyChoice ? *notebook.studyChoice
                       : notebook.study     ? notebook.study->choice
                                            : quickChoice());
}

void StudyWorkspace::confirmClearing()
{
    QMessageBox* box =
        questionBox(*window(), tr("Clear the results"),
                    tr("Take these results out of the project? That cannot be undone."));
    addAnswer(*box, tr("Clear"), QMessageBox::DestructiveRole, [this] { m_study.clear(); });
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

void StudyWorkspace::present()
{
    m_view.report = m_study.report();
    m_view.earlier = m_study.earlier();
    m_view.project.reset();
    if (!m_view.report) {
        return m_pages->setCurrentIndex(0);
    }
    QStringList projects = projectAxis(m_view).categories;
    if (projects.size() > 1) {
        projects.prepend(tr("All models"));
    }
    setItems(*m_project, projects);
    const StudySettings& settings = m_view.results().settings;
    const auto entryOf = [](double target) { return tr("Target %1").arg(roundPercent(target)); };
    QStringList targets;
    std::ranges::transform(settings.targets, std::back_inserter(targets), entryOf);
    const bool kept = targets.contains(m_target->currentText());
    setItems(*m_target, targets);
    if (!kept) {
        m_target->setCurrentText(entryOf(mainTarget(settings)));
    }
    m_target->setVisible(!settings.aim);
    followChoices();
    m_pages->setCurrentIndex(1);
}

void StudyWorkspace::followChoices()
{
    const int project = m_project->currentIndex() - (m_project->count() > 1 ? 1 : 0);
    const int source = m_published->currentIndex() - 1;
    m_view.project = project < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(project));
    m_view.target =
        m_view.results().settings.targets[static_cast<std::size_t>(m_target->currentIndex())];
    m_view.published = source < 0 ? std::nullopt : std::optional(static_cast<Publication>(source));
    if (!m_baseChosen) {
        m_base->setCurrentIndex(
            static_cast<int>(m_view.published ? Base::Acted : fairBase(m_view)));
    }
    m_view.base = static_cast<Base>(m_base->currentIndex());
    m_published->setEnabled(
        m_view.base == Base::Acted &&
        std::ranges::any_of(m_view.projects(), [this](std::size_t shown) {
            return !m_view.report->published(shown, Publication::Reproduction).empty();
        }));
    for (StudyTab* tab : m_tabs) {
        tab->setView(m_view);
    }
}

void StudyWorkspace::followState()
{
    const bool running = isRunning();
    m_run->setText(running ? tr("Cancel") : tr("Run study"));
    m_run->setIcon(iconOnAccent(running ? "stop" : "play"));
    m_run->setToolTip(running ? tr("Stop, and keep what is finished")
                              : tr("Run the study (Ctrl+R)"));
    m_run->setEnabled(running || m_panel->choice());
    m_choices->setVisible(m_view.report != nullptr);
    for (QAction* action : m_exports->actions()) {
        action->setEnabled(m_view.report != nullptr);
    }
    m_addActions->setEnabled(!running);
    m_clear->setEnabled(!running && m_study.isKept());

    const StudyProgress progress = m_study.progress();
    m_bar->setVisible(running);
    m_bar->setRange(0, static_cast<int>(progress.total));
    m_bar->setValue(static_cast<int>(progress.done));
    const bool retrains = m_view.report && m_view.results().settings.rounds > 0;
    const QString count =
        (retrains ? tr("%L1 of %L2 people and later applicants") : tr("%L1 of %L2 people"))
            .arg(progress.done)
            .arg(progress.total);
    if (progress.done == 0) {
        m_status->say(running ? tr("Preparing…") : QString());
    } else if (running) {
        const double each = m_study.seconds() / static_cast<double>(progress.done);
        const auto left = static_cast<double>(progress.total - progress.done);
        m_status->say(tr("%1, about %2 left").arg(count, duration(each * left)));
    } else {
        m_status->say(m_view.results().partial
                          ? tr("Partial: cancelled after %1").arg(count)
                          : tr("Finished in %1").arg(duration(m_study.seconds())));
    }
    explain();
}

void StudyWorkspace::explain()
{
    const Result<StudyChoice> choice = m_panel->choice();
    if (m_study.failure() || !choice) {
        return m_banner->say(Tone::Danger, sentence(choice ? *m_study.failure() : choice.error()));
    }
    if (!m_view.report || isRunning()) {
        return m_banner->clear();
    }
    QStringList remarks = sentences(m_view.results().warnings);
    constexpr qsizetype mostWarnings = 3;
    if (remarks.size() > mostWarnings) {
        remarks = remarks.first(mostWarnings)
                  << tr("The study's export lists %1 more.").arg(remarks.size() - mostWarnings);
    }
    const Tone tone = remarks.isEmpty() ? Tone::Info : Tone::Warning;
    if (m_study.isKept() && hasTableFromFile(m_study.choice(), m_view.results())) {
        remarks << tr("These results are saved with this project, and with them the rows of the "
                      "project files that you added.");
    }
    if (m_study.isOutdated()) {
        remarks.prepend(
            tr("The project has changed since. Run the study again to update these results."));
    } else if (*choice != m_study.choice()) {
        remarks.prepend(
            tr("These results are for earlier settings. Run the study again to update them."));
    }
    if (!m_study.isKept()) {
        remarks.prepend(tr("The project keeps your last finished study, and not this one."));
    }
    m_banner->say(tone, remarks.join('\n'));
    if (!m_study.isKept()) {
        m_banner
            ->offer(tr("Show that one"),
                    [this] {
                        if (const auto& kept = m_services.document.notebook().study) {
                            m_panel->setChoice(kept->choice);
                        }
                        m_study.restore();
                    })
            ->setObjectName("showKeptStudy");
    }
}

void StudyWorkspace::followDocument(Invalidation invalid)
{
    // Until the user chooses, a project of their own is what they would study.
    const Document& document = m_services.document;
    if ((invalid.scenario() || invalid.aim) && !document.notebook().studyChoice &&
        !document.notebook().study) {
        StudyChoice choice = quickChoice();
        if (publishedResults(document.project(), Publication::Reproduction).empty()) {
            choice.openProject = true;
            choice.projects.clear();
            choice.settings.aim = document.project().aim;
        }
        m_panel->setChoice(choice);
    }
    followState();
}

} // namespace icr::ui
