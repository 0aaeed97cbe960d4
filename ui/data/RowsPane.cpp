#include "ui/data/RowsPane.h"

#include "core/data/TableText.h"
#include "core/io/tables/CsvWriter.h"
#include "ui/data/RowsModel.h"
#include "ui/data/StepList.h"
#include "ui/export/ExportButton.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QTableView>

namespace icr::ui {
namespace {

std::string csvOf(const Table& table)
{
    CsvWriter csv;
    for (const Column& column : table.columns) {
        csv.text(column.name);
    }
    csv.endRow();
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (const Column& column : table.columns) {
            hasLevels(column.kind) ? csv.text(cellText(column, row))
                                   : csv.exact(column.values[row]);
        }
        csv.endRow();
    }
    return csv.str();
}

} // namespace

RowsPane::RowsPane(const Services& services)
    : m_services(services), m_remarks(new Banner), m_model(new RowsModel(services, this)),
      m_view(rowView(m_model, "dataRows", tr("The table")))
{
    m_remarks->setObjectName("tableRemarks");
    m_view->verticalHeader()->show();
    m_view->verticalHeader()->setHighlightSections(false);
    m_view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_view->verticalHeader()->setDefaultSectionSize(26);
    m_view->verticalHeader()->setStyleSheet(
        "QHeaderView::section { border: none; padding: 0 6px; }");
    m_view->horizontalHeader()->setResizeContentsPrecision(30);
    m_view->horizontalHeader()->setMinimumSectionSize(80);
    m_view->horizontalHeader()->setSortIndicatorClearable(true);
    m_view->setSortingEnabled(true);
    connect(&services.theme, &Theme::changed, m_view, &QTableView::resizeColumnsToContents,
            Qt::QueuedConnection);
    connect(m_view, &QTableView::activated, this, &RowsPane::openPerson);

    QBoxLayout* footer = hbox(
        {{label(tr("Double-click a row to find that person's recourse. Click a heading "
                   "to sort."),
                TextStyle::Muted),
          1},
         tableExportButton(services, [this] {
             return TableExport{qt(m_services.document.project().name) + " table",
                                [table = m_model->table()] { return table ? csvOf(*table) : ""; }};
         })});
    footer->setContentsMargins(6, 0, 0, 0);
    QWidget* content = vboxWidget({{m_view, 1}, footer});
    vbox(this, {m_remarks, new StepList(services), {card(content), 1}}, {.margins = noMargins});
}

void RowsPane::setFindings(const Findings* findings)
{
    constexpr std::size_t mostRemarks = 5;
    const QStringList remarks = findings != nullptr ? sentences(findings->remarks) : QStringList();
    m_remarks->say(Tone::Warning, remarks.mid(0, mostRemarks).join('\n'));
    if (const auto table = findings != nullptr ? findings->table : nullptr;
        table != m_model->table()) {
        m_model->setTable(table);
        m_view->sortByColumn(-1, Qt::AscendingOrder);
        m_view->resizeColumnsToContents();
    }
}

void RowsPane::openPerson(const QModelIndex& cell)
{
    const auto scenario = m_services.document.scenario();
    if (!scenario) {
        emit m_services.navigator.statusMessage(tr("The model is not ready to run."));
        return;
    }
    const Model& model = scenario->context.model;
    const std::size_t row = m_model->rowAt(cell.row());
    const std::size_t fileRow = m_model->table()->fileRow(row);
    Values values(model.size());
    for (const NodeId node : model.features()) {
        const Column* column = m_model->table()->find(model.name(node));
        values[node] = column != nullptr ? column->values[row] : gap;
        if (const auto valid = model.checkValue(node, values[node]);
            !valid && !isGap(values[node])) {
            emit m_services.navigator.statusMessage(tr("Row %1 can get no recommendation: %2.")
                                                        .arg(fileRow + 1)
                                                        .arg(qt(valid.error().message)));
            return;
        }
    }
    emit m_services.navigator.personRequested(
        {m_services.document.snapshot(),
         std::move(values),
         tr("Row %1").arg(fileRow + 1),
         {},
         {},
         scenario->inRow(fileRow) != nullptr ? std::optional(fileRow) : std::nullopt});
}

} // namespace icr::ui
