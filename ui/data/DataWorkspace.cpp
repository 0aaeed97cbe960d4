#include "ui/data/DataWorkspace.h"

#include "ui/data/GraphTestsPane.h"
#include "ui/data/RowsPane.h"
#include "ui/data/VariablesPane.h"
#include "ui/export/GraphExportMenu.h"
#include "ui/jobs/Counting.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Views.h"
#include "ui/widgets/Words.h"

#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

namespace icr::ui {
namespace {

enum Tab { Equations, Rows, GraphTests };

} // namespace

DataWorkspace::DataWorkspace(const Services& services)
    : Workspace(Page::Data), m_services(services),
      m_graphExport(graphExportMenu(services, *this)->menuAction()), m_tabs(new QTabBar),
      m_summary(new ElidedLabel(TextStyle::Muted)), m_state(new Banner),
      m_panes(new QStackedWidget), m_variables(new VariablesPane(services)),
      m_rows(new RowsPane(services)), m_examining(services.jobs)
{
    using enum ImportDialog::Part;
    m_importActions = {new QAction(tr("&Import your data…"), this),
                       new QAction(tr("Import or paste a gra&ph…"), this)};
    m_importActions[0]->setShortcut(Qt::CTRL | Qt::Key_I);
    connect(m_importActions[0], &QAction::triggered, this, [this] { startImport({}, Table); });
    connect(m_importActions[1], &QAction::triggered, this, [this] { startImport({}, Graph); });
    connect(&services.navigator, &Navigator::importRequested, this,
            [this](const QStringList& paths) { startImport(paths, Table); });

    connect(&services.navigator, &Navigator::checksRequested, this,
            [this](std::optional<VariableId> variable) {
                m_tabs->setCurrentIndex(variable ? Equations : GraphTests);
                if (variable) {
                    m_variables->select(*variable);
                }
            });

    auto* tests = new GraphTestsPane(services);
    m_state->setObjectName("dataState");
    for (QWidget* pane : std::array<QWidget*, 3>{m_variables, m_rows, tests}) {
        m_panes->addWidget(pane);
    }
    QBoxLayout* body = vbox({m_state, {m_panes, 1}, Stretch{}});
    body->setContentsMargins(8, 8, 8, 8);
    body->setSpacing(8);
    vbox(this, {makeBar(), {body, 1}}, {.margins = noMargins, .spacing = 0});

    connect(tests, &GraphTestsPane::rejectedCountChanged, this, [this](std::size_t count) {
        m_tabs->setTabText(GraphTests, count == 0 ? tr("Graph tests")
                                                  : tr("Graph tests (%1 rejected)").arg(count));
    });
    connect(&services.document, &Document::replaced, this, [this] { setFindings(nullptr); });
    connect(&services.document, &Document::scenarioChanged, this, &DataWorkspace::invalidate);
    connect(&services.document, &Document::changed, this, &DataWorkspace::invalidate);
    showState();
}

QWidget* DataWorkspace::makeBar()
{
    m_tabs->setObjectName("dataTabs");
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    addView(*m_tabs, "equations", tr("Equations"),
            tr("Each variable's distribution, and how well its equation describes it"));
    addView(*m_tabs, "table", tr("Table"), tr("The people, one to a row"));
    addView(*m_tabs, "graph-tests", tr("Graph tests"),
            tr("Whether the table contradicts the graph, and what cannot be tested"));
    connect(m_tabs, &QTabBar::currentChanged, m_panes, &QStackedWidget::setCurrentIndex);
    auto* import = new QPushButton(icon("import"), tr("Import…"));
    import->setToolTip(tip(tr("Start a project from a table, a causal graph, or both")));
    connect(import, &QPushButton::clicked, m_importActions[0], &QAction::trigger);
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QFrame* bar = topBar();
    hbox(bar, {m_tabs, {m_summary, 1}, import}, {.margins = {8, 4, 8, 4}, .spacing = 12});
    return bar;
}

void DataWorkspace::startImport(const QStringList& paths, ImportDialog::Part part)
{
    if (!m_import || !m_import->isVisible()) {
        m_import = new ImportDialog(m_services, window());
        m_import->open();
    }
    m_import->showPart(part);
    if (!paths.isEmpty()) {
        m_import->session().openFiles(paths);
    }
}

void DataWorkspace::showEvent(QShowEvent* event)
{
    Workspace::showEvent(event);
    examineIfShown();
}

bool DataWorkspace::run()
{
    m_services.document.scenario() ? invalidate() : m_services.document.prepareScenario();
    return true;
}

void DataWorkspace::invalidate()
{
    m_stale = true;
    m_examining.abandon();
    examineIfShown();
}

void DataWorkspace::examineIfShown()
{
    const Document& document = m_services.document;
    if (m_stale && isVisible() && !m_examining.isRunning() &&
        (document.scenario() || document.problem())) {
        m_examining.start(
            tr("Checking the equations"),
            [project = document.snapshot(), scenario = document.scenario(),
             earlier = m_findings](JobControl& control) {
                return examine(project, scenario.get(), earlier.get(), countingInto(control));
            },
            [this](Result<Findings> findings) {
                m_stale = !findings;
                findings ? setFindings(std::make_shared<const Findings>(*std::move(findings)))
                         : showState();
            });
    }
    showState();
}

void DataWorkspace::setFindings(std::shared_ptr<const Findings> findings)
{
    m_findings = std::move(findings);
    m_variables->setFindings(m_findings);
    m_rows->setFindings(m_findings.get());
    showState();
}

void DataWorkspace::showState()
{
    const Document& document = m_services.document;
    const Project& project = document.project();
    const bool working = m_examining.isRunning() || document.isPreparing();
    const bool filled = m_findings && !m_findings->variables.empty();
    m_graphExport->setEnabled(!project.variables.empty());
    m_panes->setVisible(filled);
    m_tabs->setEnabled(filled);
    QString summary = project.table ? tr("%1 rows").arg(DataWords::count(project.table->rowCount()))
                                    : tr("No table: %1 people are sampled from the equations")
                                          .arg(DataWords::count(project.rows));
    if (const auto scenario = document.scenario(); scenario && scenario->rowsWithGaps > 0) {
        summary += tr(", %1 with a gap").arg(DataWords::count(scenario->rowsWithGaps));
    }
    m_summary->setFullText(project.variables.empty() ? QString()
                           : working && filled       ? tr("Checking again…")
                                                     : summary);
    if (project.variables.empty()) {
        m_state->say(Tone::Info,
                     tr("There is no data yet. Import a table, or draw a model to sample from."));
    } else if (working) {
        m_state->say(Tone::Info,
                     filled ? QString() : tr("Checking the equations against the data…"));
    } else if (document.problem()) {
        m_state->say(Tone::Warning, tr("The equations are checked once the model runs. ") +
                                        sentence(*document.problem()));
        m_state->offer(tr("Open the model"),
                       [this] { emit m_services.navigator.pageRequested(Page::Model); });
    } else if (m_stale) {
        m_state->say(Tone::Warning,
                     tr("The equations have not been checked since the last change."));
        m_state->offer(tr("Check them"), [this] { examineIfShown(); });
    } else {
        m_state->clear();
    }
}

} // namespace icr::ui
