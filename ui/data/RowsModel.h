#pragma once

#include "ui/services/Services.h"

#include <QAbstractTableModel>

namespace icr::ui {

/// A table of any length. It is sorted in the background.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    RowsModel(const Services& services, QObject* parent);

    /// May be null.
    void setTable(std::shared_ptr<const Table> table);
    const std::shared_ptr<const Table>& table() const { return m_table; }
    /// The table's row that is shown at this place.
    std::size_t rowAt(int place) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Gaps come after the largest value. A column of -1 restores the table's order.
    void sort(int column, Qt::SortOrder order) override;

private:
    const Theme& m_theme;
    std::shared_ptr<const Table> m_table;
    /// Empty while it is the table's own.
    std::vector<std::size_t> m_order;
    JobSlot m_sorting;
};

} // namespace icr::ui
