#include "ui/data/RowsModel.h"

#include "core/data/TableText.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Words.h"

#include <numeric>

namespace icr::ui {
namespace {

constexpr int rightAligned = (Qt::AlignVCenter | Qt::AlignRight).toInt();

} // namespace

RowsModel::RowsModel(const Services& services, QObject* parent)
    : QAbstractTableModel(parent), m_theme(services.theme), m_sorting(services.jobs)
{
}

void RowsModel::setTable(std::shared_ptr<const Table> table)
{
    m_sorting.abandon();
    beginResetModel();
    m_table = std::move(table);
    m_order.clear();
    endResetModel();
}

std::size_t RowsModel::rowAt(int place) const
{
    const auto at = static_cast<std::size_t>(place);
    return m_order.empty() ? at : m_order[at];
}

int RowsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : static_cast<int>(m_table->rowCount());
}

int RowsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : static_cast<int>(m_table->columns.size());
}

QVariant RowsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Column& column = m_table->columns[static_cast<std::size_t>(index.column())];
    const std::size_t row = rowAt(index.row());
    const double value = column.values[row];
    switch (role) {
    case Qt::DisplayRole:
        return isGap(value)             ? tr("missing")
               : hasLevels(column.kind) ? qt(cellText(column, row))
                                        : number(value, 6);
    case Qt::ForegroundRole:
        return isGap(value) ? m_theme.colors().of(Ink::Warning) : QVariant();
    case Qt::TextAlignmentRole:
        return rightAligned;
    default:
        return {};
    }
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool across = orientation == Qt::Horizontal;
    if (section < 0 || section >= (across ? columnCount() : rowCount())) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return rightAligned;
    }
    if (!across) {
        return role == Qt::DisplayRole ? QString::number(m_table->fileRow(rowAt(section)) + 1)
                                       : QVariant();
    }
    const Column& column = m_table->columns[static_cast<std::size_t>(section)];
    return role == Qt::DisplayRole   ? qt(column.name)
           : role == Qt::ToolTipRole ? tip(qt(column.name) + '\n' + DataWords::kind(column.kind))
                                     : QVariant();
}

void RowsModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= columnCount()) {
        return setTable(m_table);
    }
    m_sorting.start(
        tr("Sorting the table"),
        [table = m_table, column, order](JobControl&) -> Result<std::vector<std::size_t>> {
            const std::vector<double>& values =
                table->columns[static_cast<std::size_t>(column)].values;
            const double sign = order == Qt::AscendingOrder ? 1 : -1;
            std::vector<std::size_t> rows(values.size());
            std::iota(rows.begin(), rows.end(), std::size_t{0});
            std::ranges::stable_sort(rows, {}, [&](std::size_t row) {
                return sign * (isGap(values[row]) ? Domain::unbounded : values[row]);
            });
            return rows;
        },
        [this](Result<std::vector<std::size_t>> rows) {
            beginResetModel();
            m_order = std::move(rows).value_or(std::vector<std::size_t>());
            endResetModel();
        });
}

} // namespace icr::ui
