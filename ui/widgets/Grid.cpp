#include "ui/widgets/Grid.h"

#include "core/io/tables/CsvWriter.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QTableView>

namespace icr::ui {
namespace {

QVariant alignmentOf(const Heading& heading)
{
    return (Qt::AlignVCenter | (heading.numeric ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

std::string gridAsCsv(const Grid& grid)
{
    CsvWriter csv;
    for (const Heading& heading : grid.headings) {
        csv.text(heading.text.simplified().toStdString());
    }
    const auto endRow = [&](const QString& note) {
        (grid.note.isEmpty() ? csv : csv.text(note.toStdString())).endRow();
    };
    endRow("note");
    for (const std::vector<Cell>& row : grid.rows) {
        for (const Cell& cell : row) {
            cell.number ? csv.number(*cell.number)
                        : csv.text((cell.key.isEmpty() ? cell.text : cell.key).toStdString());
        }
        endRow(grid.note);
    }
    return csv.str();
}

GridModel::GridModel(const Theme& theme, QObject* parent)
    : QAbstractTableModel(parent), m_theme(theme)
{
}

void GridModel::setGrid(Grid grid)
{
    if (grid.rows.size() != m_grid.rows.size() || grid.headings.size() != m_grid.headings.size() ||
        grid.rows.empty()) {
        beginResetModel();
        m_grid = std::move(grid);
        return endResetModel();
    }
    m_grid = std::move(grid);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int GridModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_grid.rows.size());
}

int GridModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_grid.headings.size());
}

QVariant GridModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const auto column = static_cast<std::size_t>(index.column());
    const Cell& cell = m_grid.rows[static_cast<std::size_t>(index.row())][column];
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case Qt::ToolTipRole:
        return tip(cell.tip);
    case Qt::TextAlignmentRole:
        return alignmentOf(m_grid.headings[column]);
    case Qt::DecorationRole:
        return cell.dot ? icon("dot", m_theme.colors().of(*cell.dot)) : QVariant();
    default:
        return {};
    }
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const Heading& heading = m_grid.headings[static_cast<std::size_t>(section)];
    return role == Qt::DisplayRole         ? heading.text
           : role == Qt::ToolTipRole       ? tip(heading.tip)
           : role == Qt::TextAlignmentRole ? alignmentOf(heading)
                                           : QVariant();
}

QTableView* rowView(QAbstractItemModel* model, const char* id, const QString& accessibleName)
{
    auto* view = new QTableView;
    view->setObjectName(id);
    view->setAccessibleName(accessibleName);
    view->setModel(model);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->setTabKeyNavigation(false);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->verticalHeader()->hide();
    view->horizontalHeader()->setHighlightSections(false);
    return view;
}

} // namespace icr::ui
