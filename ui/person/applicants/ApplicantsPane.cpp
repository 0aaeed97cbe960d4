#include "ui/person/applicants/ApplicantsPane.h"

#include "ui/export/ExportButton.h"
#include "ui/jobs/Counting.h"
#include "ui/person/applicants/ApplicantGrid.h"
#include "ui/person/applicants/LetterDialog.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include "core/base/DiagnosticWords.h"
#include <QCollator>
#include <QComboBox>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QTableView>
#include <QToolButton>

namespace icr::ui {
namespace {

constexpr std::size_t mostApplicants = 20'000;

/// Sorts figures by their values, and the digits within words as numbers.
class SortedGrid : public QSortFilterProxyModel {
public:
    explicit SortedGrid(GridModel& model) : QSortFilterProxyModel(&model), m_grid(model.grid())
    {
        m_collator.setNumericMode(true);
        setSourceModel(&model);
        setFilterKeyColumn(-1);
        setFilterCaseSensitivity(Qt::CaseInsensitive);
    }

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override
    {
        const auto cellAt = [this](const QModelIndex& index) -> const Cell& {
            return m_grid.rows[static_cast<std::size_t>(index.row())]
                              [static_cast<std::size_t>(index.column())];
        };
        const Cell& first = cellAt(left);
        const Cell& second = cellAt(right);
        return first.number || second.number ? first.number < second.number
                                             : m_collator(first.text, second.text);
    }

private:
    const Grid& m_grid;
    QCollator m_collator{QLocale(QLocale::English)};
};

} // namespace

ApplicantsPane::ApplicantsPane(PersonSession& session)
    : m_session(session), m_source(new PeopleSource(session.services())), m_banner(new Banner),
      m_model(new GridModel(session.services().theme, this)), m_sorted(new SortedGrid(*m_model)),
      m_table(rowView(m_sorted, "applicants", tr("The people of the file"))), m_ids(new QComboBox),
      m_letters(primaryButton(tr("Letters…"))), m_job(session.services().jobs)
{
    m_source->setObjectName("applicantsFile");
    m_banner->setObjectName("applicantsState");
    m_table->sortByColumn(-1, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);
    m_table->verticalHeader()->setDefaultSectionSize(24);
    m_table->horizontalHeader()->setResizeContentsPrecision(30);
    m_table->horizontalHeader()->setMaximumSectionSize(440);
    m_table->horizontalHeader()->setStretchLastSection(true);
    vbox(this, {makeControls(), m_source, m_banner, {m_table, 1}}, {.margins = {10, 8, 6, 6}});

    const Document* document = &session.services().document;
    connect(&session.services().theme, &Theme::changed, m_table,
            &QTableView::resizeColumnsToContents, Qt::QueuedConnection);
    connect(m_table, &QTableView::clicked, this, &ApplicantsPane::open);
    connect(m_table, &QTableView::activated, this, &ApplicantsPane::open);
    connect(m_source, &PeopleSource::changed, this, &ApplicantsPane::startOver);
    connect(document, &Document::scenarioChanged, this, &ApplicantsPane::startOver);
    connect(document, &Document::changed, this, [this](Invalidation invalid) {
        if (invalid.scenario() || invalid.search || invalid.aim || invalid.criterion ||
            invalid.words) {
            startOver();
        }
    });
}

QLayout* ApplicantsPane::makeControls()
{
    auto* filter = new QLineEdit;
    filter->setObjectName("applicantsFilter");
    filter->setClearButtonEnabled(true);
    filter->setAccessibleName(tr("Filter"));
    filter->setPlaceholderText(tr("Filter by any words in a row, such as: rejected"));
    m_ids->setObjectName("idColumn");
    m_ids->setAccessibleName(tr("Ids"));
    m_ids->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_ids->setMinimumContentsLength(12);
    m_letters->setObjectName("letters");
    QToolButton* save = tableExportButton(m_session.services(), [this] {
        return TableExport{
            tr("Plans"), [results = m_results] { return results.applicants->csvOf(results.rows); }};
    });
    save->setObjectName("saveApplicants");
    m_exports = hboxWidget({m_letters, save});
    QToolButton* close = iconButton("close", tr("Close the file"));
    connect(filter, &QLineEdit::textChanged, m_sorted,
            &QSortFilterProxyModel::setFilterFixedString);
    connect(m_ids, &QComboBox::activated, this,
            [this](int at) { m_source->setIdColumn(at == 0 ? "" : m_ids->currentText()); });
    connect(m_letters, &QPushButton::clicked, this, &ApplicantsPane::writeLetters);
    connect(close, &QToolButton::clicked, this, [this] { m_source->setPath({}); });
    return hbox(
        {{filter, 1}, label(m_ids->accessibleName(), TextStyle::Muted), m_ids, m_exports, close});
}

void ApplicantsPane::startOver()
{
    m_job.abandon();
    m_source->abandon();
    take({});
    invalidate();
}

void ApplicantsPane::refresh()
{
    const Document& document = m_session.services().document;
    m_exports->setEnabled(false);
    m_banner->say(Tone::Info, document.problem() ? sentence(*document.problem())
                                                 : tr("Reading %1…").arg(m_source->fileName()));
    if (!m_source->isOpen() || !document.scenario()) {
        return;
    }
    m_source->read([this](const Result<PeopleSource::Reading>& reading) {
        m_banner->say(Tone::Danger, reading ? QString() : sentence(reading.error()));
        if (!reading || !reading->file) {
            return;
        }
        m_notes = qtList(describeNotes(reading->diagnostics));
        m_ids->clear();
        m_ids->addItems(QStringList{tr("Row numbers")} + reading->columns);
        m_ids->setCurrentIndex(
            1 + static_cast<int>(reading->columns.indexOf(qt(reading->file->idColumn))));
        reading->file->rowCount <= mostApplicants
            ? advise(reading->file)
            : m_banner->say(Tone::Warning, tr("The window takes up to %1 people, and the file has "
                                              "%2. Split it, or give it to icr recourse --people.")
                                               .arg(mostApplicants)
                                               .arg(reading->file->rowCount));
    });
}

void ApplicantsPane::advise(const std::shared_ptr<const PeopleFile>& file)
{
    const Document& document = m_session.services().document;
    m_banner->say(Tone::Info, tr("Working out the plans of %1 people…").arg(file->people.size()));
    m_banner->offer(tr("Cancel"), [this] { m_job.cancel(); });
    m_job.start(
        tr("Advising the people of a file"),
        [this, file, project = document.snapshot(),
         scenario = document.scenario()](JobControl& control) -> Result<Results> {
            Results results{.rows = decltype(Results::rows)(file->rowCount),
                            .grid = emptyApplicantGrid(*file)};
            const auto showSoFar = [&] { control.post([this, results] { take(results); }); };
            showSoFar();
            results.applicants =
                std::make_shared<const Applicants>(project, scenario, file, countingInto(control));
            std::mutex mutex;
            std::atomic<std::size_t> next = 0;
            QElapsedTimer clock;
            clock.start();
            forEachCounted(file->rowCount, countingInto(control), [&](std::size_t) {
                const auto applicant = std::make_shared<const Applicant>(
                    results.applicants->advise(next++, control.stop()));
                std::vector<Cell> cells = applicantRow(*applicant);
                const std::scoped_lock lock(mutex);
                if (!control.stopped()) {
                    results.rows[applicant->row] = applicant;
                    results.grid.rows[applicant->row] = std::move(cells);
                }
                if (clock.elapsed() > 200 + static_cast<qint64>(file->rowCount) / 10) {
                    showSoFar();
                    clock.start();
                }
            });
            return results;
        },
        [this](const Result<Results>& results) {
            take(results.value_or(Results()));
            if (!results || std::ranges::count(results->rows, nullptr) > 0) {
                m_banner->say(Tone::Info, results
                                              ? tr("It was cancelled before everyone had a plan.")
                                              : sentence(results.error()));
                m_banner->offer(tr("Start again"), [this] { startOver(); });
                return;
            }
            const auto countOf = [&](const auto& holds) {
                return std::ranges::count_if(results->rows, holds);
            };
            const auto skipped = countOf([](const auto& own) { return !own->plan; });
            const auto rejected = countOf(
                [](const auto& own) { return own->plan && scoreInWords(*own->plan).rejected; });
            m_banner->say(
                skipped > 0 ? Tone::Warning : Tone::Info,
                tr("%1 has %2 rows: %3 rejected, %4 accepted, and %5 that cannot be "
                   "used. Click someone to open them.")
                        .arg(m_source->fileName(), QString::number(results->rows.size()),
                             QString::number(rejected),
                             QString::number(std::ssize(results->rows) - rejected - skipped),
                             QString::number(skipped)) +
                    (m_notes.isEmpty() ? "" : '\n' + m_notes.mid(0, 3).join(' ')));
            m_exports->setEnabled(true);
            m_letters->setEnabled(skipped < std::ssize(results->rows));
        });
}

void ApplicantsPane::take(Results results)
{
    m_model->setGrid(std::exchange(results.grid, {}));
    m_results = std::move(results);
    m_exports->setEnabled(false);
    m_table->resizeColumnsToContents();
    m_table->setColumnWidth(applicantPlanColumn,
                            std::max(m_table->columnWidth(applicantPlanColumn), 300));
}

void ApplicantsPane::open(const QModelIndex& index)
{
    const auto& applicant =
        m_results.rows[static_cast<std::size_t>(m_sorted->mapToSource(index).row())];
    if (applicant && applicant->plan) {
        m_session.open(*applicant->plan);
        emit personOpened();
    }
}

void ApplicantsPane::writeLetters()
{
    const auto sample = std::ranges::max(m_results.rows, {}, [](const auto& own) {
        return !own->plan ? 0 : scoreInWords(*own->plan).rejected ? 2 : 1;
    });
    (new LetterDialog(m_session.services(), m_results.rows, sample, *this))->open();
}

} // namespace icr::ui
