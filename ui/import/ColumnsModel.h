#pragma once

#include "ui/import/ImportSession.h"

#include <QAbstractTableModel>

namespace icr::ui {

/// The columns of the table to import, one to a row, with what the user may correct.
class ColumnsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Field { Name, Kind, Change, Values, Gaps, Note, FieldCount };

    ColumnsModel(ImportSession& session, const Theme& theme, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    /// Null until the column is reviewed.
    const ColumnReview* reviewOf(std::size_t column) const;
    std::optional<ValueKind> kindOf(std::size_t column) const;
    QString text(std::size_t column, Field field) const;
    QStringList choices(std::size_t column, Field field) const;

    ImportSession& m_session;
    const Theme& m_theme;
    int m_rows = 0;
};

} // namespace icr::ui
