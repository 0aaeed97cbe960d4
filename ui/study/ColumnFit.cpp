#include "ui/study/ColumnFit.h"

#include <QEvent>
#include <QHeaderView>
#include <QTableView>

#include <numeric>

namespace icr::ui {
namespace {

class ColumnFit : public QObject {
public:
    ColumnFit(QTableView& table, std::optional<int> elastic)
        : QObject(&table), m_table(table), m_stretchColumn(elastic)
    {
        table.horizontalHeader()->setResizeContentsPrecision(100);
        table.viewport()->installEventFilter(this);
        connect(table.model(), &QAbstractItemModel::modelReset, this, &ColumnFit::fit);
        connect(table.model(), &QAbstractItemModel::dataChanged, this, &ColumnFit::fit);
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange) {
            fit();
        }
        return false;
    }

    int neededWidth(int column) const
    {
        constexpr int padding = 18;
        constexpr int widest = 360;
        const QHeaderView& header = *m_table.horizontalHeader();
        // The style sheet then keeps room for the arrow in every heading.
        const int arrow = header.isSortIndicatorShown() ? 10 : 0;
        const int heading = header.fontMetrics().horizontalAdvance(
            m_table.model()->headerData(column, Qt::Horizontal).toString());
        const int cells = column == m_stretchColumn
                              ? widest / 2
                              : static_cast<QAbstractItemView&>(m_table).sizeHintForColumn(column);
        return std::min(widest, std::max(heading + padding + arrow, cells + padding / 2));
    }

    void fit()
    {
        std::vector<int> widths(static_cast<std::size_t>(m_table.model()->columnCount()));
        const auto count = static_cast<int>(widths.size());
        std::iota(widths.begin(), widths.end(), 0);
        std::ranges::transform(widths, widths.begin(), [this](int at) { return neededWidth(at); });
        const int spare =
            std::max(0, m_table.viewport()->width() - std::reduce(widths.begin(), widths.end()));
        for (int column = 0; column < count; ++column) {
            const int share = !m_stretchColumn            ? spare / count
                              : column == m_stretchColumn ? spare
                                                          : 0;
            m_table.setColumnWidth(column, widths[static_cast<std::size_t>(column)] + share);
        }
    }

    QTableView& m_table;
    std::optional<int> m_stretchColumn;
};

} // namespace

void keepColumnsFitted(QTableView& table, std::optional<int> elastic)
{
    new ColumnFit(table, elastic);
}

} // namespace icr::ui
