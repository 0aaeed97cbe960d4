#include "ui/person/search/SearchPane.h"

#include "ui/charts/FigureView.h"
#include "ui/export/ExportButton.h"
#include "ui/person/search/ReplayView.h"
#include "ui/person/search/RunFigures.h"
#include "ui/person/search/SearchForm.h"
#include "ui/person/search/SweepDialog.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QTableView>
#include <QToolButton>

namespace icr::ui {

SearchPane::SearchPane(PersonSession& session, Playback& playback)
    : m_session(session), m_playback(playback), m_log(session),
      m_convergence(new FigureView(session.services())),
      m_runs(new GridModel(session.services().theme, this)), m_job(session.services().jobs)
{
    m_convergence->setObjectName("convergence");
    m_convergence->setMinimumWidth(150);
    QTableView* table = rowView(m_runs, "runs", tr("The last runs"));
    table->setToolTip(tip(tr("Double-click a run to go back to its settings.")));
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    QToolButton* save = tableExportButton(session.services(), tr("Runs"),
                                          [this] { return gridAsCsv(m_runs->grid()); });
    QWidget* runs = hboxWidget({{table, 1}, {save, 0, Qt::AlignTop}});
    QBoxLayout* charts = hbox({{new ReplayView(session, playback, m_log), 5}, {m_convergence, 3}});
    hbox(this, {makeSide(), {vbox({{charts, 1}, runs}), 1}}, {.margins = {2, 4, 6, 4}});

    connect(m_runs, &GridModel::modelReset, table, [table] {
        if (table->model()->columnCount() > 1) {
            table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
        }
    });
    connect(table, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (const auto row = static_cast<std::size_t>(index.row()); row < m_log.runs().size()) {
            m_session.services().document.set(tr("go back to a run's settings"), &Project::search,
                                              SearchOptions(m_log.runs()[row].options));
        }
    });
    connect(&playback, &Playback::moved, this, &Pane::invalidate);
    connect(&m_log, &RunLog::changed, this, &Pane::invalidate);
}

QWidget* SearchPane::makeSide()
{
    auto* watch = new QPushButton(tr("Watch from a random start"));
    auto* sweep = new QPushButton(tr("Sweep a setting…"));
    watch->setObjectName("watchRandomStart");
    watch->setToolTip(tip(tr("Search again without scouting, and go through it step by step")));
    sweep->setObjectName("sweep");
    sweep->setToolTip(tip(tr("Run NSGA-II over several values of one setting, and several seeds")));
    QScrollArea* side =
        scrolling(vboxWidget({new SearchForm(m_session.services().document),
                              vboxWidget({watch, sweep}, {.margins = {10, 0, 6, 0}}), Stretch{}}));
    side->setObjectName("searchSettings");
    side->setFixedWidth(236);
    const Theme* theme = &m_session.services().theme;
    connect(theme, &Theme::changed, side,
            [side, theme] { side->setFixedWidth(qRound(236 * theme->look().scale)); });
    connect(watch, &QPushButton::clicked, this, &SearchPane::watchRandomStart);
    connect(sweep, &QPushButton::clicked, this, [this] {
        if (m_session.person()) {
            (new SweepDialog(m_session.services(), m_session.question(), *this))->open();
        }
    });
    return side;
}

void SearchPane::watchRandomStart()
{
    m_playback.seek(0);
    m_playback.showPhase(GenerationPhase::Ranks);
    if (m_session.services().document.project().search.scouting) {
        m_playback.previewNextSearch();
        m_session.services().document.edit(
            tr("start at random"), [](Project& project) { project.search.scouting = false; });
    }
}

void SearchPane::askBestCost()
{
    const Question question = m_session.question();
    const auto isSameProblem = [&](const Question& other) {
        return other.person->scenario == question.person->scenario &&
               isSamePerson(other.person->values, question.person->values) &&
               other.method == question.method && other.target == question.target &&
               other.aim == question.aim;
    };
    if (m_asked && isSameProblem(*m_asked)) {
        return;
    }
    m_asked = question;
    m_best.reset();
    m_job.start(
        tr("Seeking the cheapest plan"),
        [question](JobControl& control) {
            return bestCostOf(question.person->context(), question.person->values,
                              question.request().search, control.stop());
        },
        [this](const Result<BestCost>& best) {
            m_best = best ? std::optional(*best) : std::nullopt;
            invalidate();
        });
}

void SearchPane::refresh()
{
    if (const SearchProgress* generation = m_playback.generation()) {
        askBestCost();
        m_convergence->setFigure(convergenceFigure(*m_session.person(), m_session.method(),
                                                   m_session.run(), *generation, m_log));
    } else {
        m_convergence->setPlaceholder({});
    }
    m_runs->setGrid(runsGrid(m_log, m_session.question(), m_best));
}

} // namespace icr::ui
