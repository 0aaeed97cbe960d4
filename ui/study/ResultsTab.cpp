#include "ui/study/ResultsTab.h"

#include "core/io/reports/StudyTypeset.h"
#include "core/study/Study.h"
#include "ui/export/ExportButton.h"
#include "ui/export/Saving.h"
#include "ui/study/ColumnFit.h"
#include "ui/study/FigureParts.h"
#include "ui/study/MeasureWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include "core/paper/Formats.h"
#include "core/study/GivenMethod.h"
#include <QHeaderView>
#include <QShortcut>
#include <QTableView>

namespace icr::ui {
namespace {

constexpr int firstFigureColumn = 3;
constexpr std::array tabledMeasures{
    Measure::Recommended,   Measure::Confidence, Measure::ExpectedImprovement,
    Measure::Improved,      Measure::Accepted,   Measure::AcceptedIndividualized,
    Measure::AcceptedRefit, Measure::Cost};

QString figureText(const ArmSummary* summary, Measure measure)
{
    if (summary == nullptr || !(*summary)[measure]) {
        return {};
    }
    const bool observed = measure != Measure::Recommended && measure != Measure::Confidence &&
                          measure != Measure::ExpectedImprovement;
    const Spread& spread = *(*summary)[measure];
    return spreadInWords(observed ? spread : Spread{spread.mean}, measure);
}

std::vector<Cell> resultsRow(const StudyView& view, StudyCell cell)
{
    const ArmSummary& ours = view.report->summaries[cell.project].over(view.base)[cell.arm];
    const ArmSummary* published =
        findArm(view.report->published(cell.project, view.overlay()), ours.arm);
    const Method method = ours.arm.method;
    std::vector<Cell> row{
        {.text = projectName(view, cell.project), .tip = projectName(view, cell.project)},
        {.text = view.nameOf(method),
         .tip = method == Method::Given ? qt(givenMethodInWords(view.results(), cell.project))
                                        : longName(method),
         .dot = inkOf(method)},
        {ours.arm.target ? roundPercent(*ours.arm.target) : QString()}};
    for (const Measure measure : tabledMeasures) {
        const QString theirs = figureText(published, measure);
        row.push_back(
            {figureText(&ours, measure) + (theirs.isEmpty() ? "" : "\n(" + theirs + ')')});
    }
    return row;
}

std::vector<Cell> idleRow(const StudyView& view, std::size_t project)
{
    std::vector<Cell> row{{.text = projectName(view, project), .tip = projectName(view, project)},
                          {.text = ResultsTab::tr("Nothing"),
                           .tip = ResultsTab::tr("If none of the rejected acted"),
                           .dot = Ink::Muted},
                          {}};
    for (const Measure measure : tabledMeasures) {
        row.push_back({figureText(&view.report->summaries[project].idle, measure)});
    }
    return row;
}

} // namespace

ResultsTab::ResultsTab(const Services& services)
    : m_results(new GridModel(services.theme, this)),
      m_resultsView(rowView(m_results, "results", tr("Results"))),
      m_resultsHeading(paragraph({}, TextStyle::Muted)), m_people(new ParticipantsModel(this)),
      m_peopleView(rowView(m_people, "participants", tr("People"))),
      m_peopleHeading(label({}, TextStyle::Heading)), m_listing(services.jobs)
{
    QWidget* results = makeResults(services);
    QSplitter* split =
        splitter("studyResults", Qt::Vertical, results, makePeople(services), {3000, 2000});
    split->setChildrenCollapsible(false);
    setParts({split});
}

QWidget* ResultsTab::makeResults(const Services& services)
{
    keepColumnsFitted(*m_resultsView);
    connect(m_resultsView->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &ResultsTab::chooseCell);
    std::vector<QWidget*> buttons;
    for (const auto& [name, save] :
         {std::pair(tr("CSV"), &exportResultsCsv), std::pair(tr("LaTeX"), &exportResultsLatex)}) {
        QToolButton* button =
            iconButton("export", tr("Save the results of all models as %1").arg(name));
        button->setText(name);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(button, &QToolButton::clicked, this,
                [this, services, save = save] { save(services, *this, view()); });
        buttons.push_back(button);
    }
    return titledCard(m_resultsHeading, buttons, m_resultsView);
}

QWidget* ResultsTab::makePeople(const Services& services)
{
    m_peopleView->viewport()->setCursor(Qt::PointingHandCursor);
    QHeaderView* header = m_peopleView->horizontalHeader();
    keepColumnsFitted(*m_peopleView, ParticipantsModel::actionColumn);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &ResultsTab::listPeople);
    connect(m_peopleView, &QTableView::clicked, this, &ResultsTab::openPerson);
    auto* enter = new QShortcut(m_peopleView);
    enter->setKeys({Qt::Key_Return, Qt::Key_Enter});
    enter->setContext(Qt::WidgetShortcut);
    connect(enter, &QShortcut::activated, this,
            [this] { openPerson(m_peopleView->currentIndex()); });
    m_peopleExport = tableExportButton(services, [this] {
        return TableExport{tr("people"),
                           [report = m_people->list().report, cell = m_people->list().cell] {
                               return peopleCsv(*report, cell);
                           }};
    });
    return titledCard(m_peopleHeading, {m_peopleExport}, m_peopleView);
}

void ResultsTab::refresh()
{
    Grid grid{{{tr("Model")}, {tr("Method")}, {tr("Target"), tr("CE has none."), true}}};
    std::ranges::transform(tabledMeasures, std::back_inserter(grid.headings), headingOf);
    bool published = false;
    m_cells.clear();
    for (const std::size_t project : view().projects()) {
        published = published || !view().report->published(project, view().overlay()).empty();
        for (std::size_t arm = 0; arm < view().results().arms.size(); ++arm) {
            grid.rows.push_back(resultsRow(view(), *m_cells.emplace_back(StudyCell{project, arm})));
        }
        m_cells.emplace_back();
        grid.rows.push_back(idleRow(view(), project));
    }
    m_results->setGrid(std::move(grid));
    m_resultsHeading->setText(
        studyNote(view(), {spreadRemark(view()), baseRemark(view()),
                           published ? tr("Published figures in brackets.") : ""}));
    m_resultsHeading->setToolTip(tip(m_resultsHeading->text()));
    m_resultsView->verticalHeader()->setDefaultSectionSize(
        fontMetrics().height() * (published ? 2 : 1) + 8);
    m_peopleView->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    listPeople();
}

void ResultsTab::chooseCell(const QModelIndex& index)
{
    const int figure = index.column() - firstFigureColumn;
    m_peopleView->horizontalHeader()->setSortIndicator(
        figure < 0 ? 0
                   : ParticipantsModel::columnOf(tabledMeasures[static_cast<std::size_t>(figure)]),
        Qt::AscendingOrder);
    m_peopleView->scrollToTop();
    listPeople();
}

void ResultsTab::listPeople()
{
    const QModelIndex current = m_resultsView->currentIndex();
    if (!current.isValid() || !m_cells[static_cast<std::size_t>(current.row())]) {
        m_listing.abandon();
        m_people->setList({});
        m_peopleExport->setEnabled(false);
        return m_peopleHeading->setText(tr("Click a cell to list its people"));
    }
    const QHeaderView* header = m_peopleView->horizontalHeader();
    m_listing.start(
        tr("Listing people"),
        [report = view().report, cell = *m_cells[static_cast<std::size_t>(current.row())],
         order = ParticipantOrder{header->sortIndicatorSection(), header->sortIndicatorOrder()}](
            JobControl&) { return Result<ParticipantList>(listParticipants(report, cell, order)); },
        [this](Result<ParticipantList> list) {
            if (!list) {
                return m_peopleHeading->setText(sentence(list.error()));
            }
            const StudyResults& results = list->report->results;
            m_peopleHeading->setText(
                tr("%1, %2: %3 people")
                    .arg(qt(list->report->title(list->cell.project)),
                         armName(results.arms[list->cell.arm], results.settings),
                         QString::number(list->entries.size())));
            m_people->setList(*std::move(list));
            m_peopleExport->setEnabled(true);
        });
}

void ResultsTab::openPerson(const QModelIndex& index)
{
    if (!index.isValid()) {
        return;
    }
    const ParticipantList& list = m_people->list();
    const auto [run, participant] = list.entries[static_cast<std::size_t>(index.row())];
    const StudyResults& results = list.report->results;
    const Arm& arm = results.arms[list.cell.arm];
    emit personChosen(
        {std::make_shared<const Project>(projectOfRun(results.projects[list.cell.project], run)),
         participant->person.values,
         tr("Person %1 of run %2").arg(participant->person.row + 1).arg(run + 1),
         arm.method == Method::Given ? std::nullopt : std::optional(arm.method), arm.target});
}

void exportResultsCsv(const Services& services, QWidget& parent, const StudyView& view)
{
    saveAs(services, parent, ResultsTab::tr("results"), "csv",
           [view] { return resultsCsv(*view.report, view.published); });
}

void exportResultsLatex(const Services& services, QWidget& parent, const StudyView& view)
{
    saveAs(services, parent, ResultsTab::tr("results"), "tex", [view] {
        return paper::latexTablesOf(resultsDocument(*view.report, view.overlay(), view.base));
    });
}

} // namespace icr::ui
