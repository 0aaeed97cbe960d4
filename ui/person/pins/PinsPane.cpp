#include "ui/person/pins/PinsPane.h"

#include "core/io/reports/PinsCsv.h"
#include "ui/export/ExportButton.h"
#include "ui/person/pins/PinDialog.h"
#include "ui/person/pins/PinGrid.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>

namespace icr::ui {

PinsPane::PinsPane(PersonSession& session)
    : m_session(session), m_document(session.services().document),
      m_model(new GridModel(session.services().theme, this)),
      m_table(rowView(m_model, "pins", tr("Pinned plans"))),
      m_empty(paragraph(
          tr("Pin a plan to keep it with the project, and to compare it with others here."),
          TextStyle::Muted)),
      m_removed(new Banner), m_open(new QPushButton(tr("Show"))),
      m_edit(new QPushButton(tr("Name and note…"))), m_remove(new QPushButton(tr("Remove"))),
      m_controls(makeControls()), m_reviewing(session.services().jobs)
{
    m_table->setSelectionBehavior(QAbstractItemView::SelectColumns);
    m_table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->setWordWrap(true);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_empty->setAlignment(Qt::AlignCenter);
    m_removed->setObjectName("pinRemoved");

    vbox(this, {{m_empty, 1}, {m_table, 1}, m_removed, m_controls}, {.margins = {6, 2, 6, 6}});

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &PinsPane::followSelection);
    connect(m_table, &QTableView::activated, m_open, &QPushButton::click);
    connect(&m_document, &Document::notebookChanged, this, &PinsPane::outdate);
    connect(&m_document, &Document::scenarioChanged, this, &PinsPane::outdate);
    connect(&m_document, &Document::replaced, this, [this] {
        m_removedPins.clear();
        offerLastRemoved();
    });
    connect(&session.services().theme, &Theme::changed, this, &Pane::invalidate);
}

QWidget* PinsPane::makeControls()
{
    m_open->setObjectName("openPin");
    m_open->setToolTip(
        tip(tr("Go to this plan's person, and work the plan out under the model as it is now")));
    m_edit->setObjectName("editPin");
    m_remove->setObjectName("removePin");
    m_export = tableExportButton(m_session.services(), tr("Pinned plans"),
                                 [this] { return pinsCsv(pins(), m_reviews); });
    connect(m_open, &QPushButton::clicked, this,
            [this] { m_session.open(PinnedPlan(pins()[m_selected])); });
    connect(m_edit, &QPushButton::clicked, this,
            [this] { editPin(m_document, m_selected, *this); });
    connect(m_remove, &QPushButton::clicked, this, &PinsPane::remove);

    return hboxWidget({m_open, m_edit, m_remove, Stretch{}, m_export});
}

void PinsPane::outdate()
{
    m_reviewing.abandon();
    m_reviews.clear();
    followSelection();
    invalidate();
}

void PinsPane::refresh()
{
    showGrid();
    if (!m_reviews.empty() || pins().empty() || !(m_document.scenario() || m_document.problem())) {
        return;
    }
    m_reviewing.start(
        tr("Checking the pinned plans"),
        [pins = pins(), project = m_document.snapshot(), scenario = m_document.scenario(),
         problem = m_document.problem()](JobControl&) -> Result<std::vector<PinReview>> {
            const auto context =
                scenario ? Result<const Context*>(&scenario->context) : fail(*problem);
            std::vector<PinReview> reviews(pins.size());
            std::ranges::transform(pins, reviews.begin(), [&](const PinnedPlan& pin) {
                return reviewPin(pin, *project, context);
            });
            return reviews;
        },
        [this](const Result<std::vector<PinReview>>& reviews) {
            m_reviews = reviews
                            ? *reviews
                            : std::vector(pins().size(), PinReview{true, fail(reviews.error())});
            showGrid();
        });
}

void PinsPane::showGrid()
{
    const bool any = !pins().empty();
    m_empty->setVisible(!any);
    m_table->setVisible(any);
    m_controls->setVisible(any);
    const bool grown = pins().size() > std::exchange(m_shownCount, pins().size());
    const std::size_t selected = !any    ? 0
                                 : grown ? pins().size() - 1
                                         : std::min(m_selected, pins().size() - 1);
    m_model->setGrid(any ? pinsGrid(pins(), m_reviews, m_document.project()) : Grid());
    const double scale = m_session.services().theme.look().scale;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        m_table->setColumnWidth(column, qRound((column == 0 ? 150 : 228) * scale));
    }
    m_table->selectColumn(static_cast<int>(selected) + 1);
    followSelection();
}

void PinsPane::followSelection()
{
    const QModelIndexList chosen = m_table->selectionModel()->selectedColumns();
    const int column = chosen.isEmpty() ? 0 : chosen.first().column();
    const bool isPin = column > 0 && std::cmp_less_equal(column, pins().size());
    m_selected = isPin ? static_cast<std::size_t>(column - 1) : m_selected;
    m_open->setEnabled(isPin && !m_reviews.empty() && m_reviews[m_selected].now);
    m_edit->setEnabled(isPin);
    m_remove->setEnabled(isPin);
    m_export->setEnabled(!m_reviews.empty());
}

void PinsPane::remove()
{
    const auto place = static_cast<std::ptrdiff_t>(m_selected);
    m_removedPins.push_back({pins()[m_selected], place});
    m_document.note(Worth::Notes, [place](Notebook& notebook) {
        notebook.pins.erase(notebook.pins.begin() + place);
    });
    offerLastRemoved();
}

void PinsPane::offerLastRemoved()
{
    if (m_removedPins.empty()) {
        return m_removed->clear();
    }
    m_removed->say(Tone::Info, tr("“%1” was removed.").arg(qt(m_removedPins.back().pin.name)));
    m_removed
        ->offer(tr("Put it back"),
                [this] {
                    m_document.note(
                        Worth::Notes, [&last = m_removedPins.back()](Notebook& notebook) {
                            notebook.pins.insert(notebook.pins.begin() + last.place, last.pin);
                        });
                    m_removedPins.pop_back();
                    offerLastRemoved();
                })
        ->setObjectName("restorePin");
}

} // namespace icr::ui
