#pragma once

#include "ui/theme/Theme.h"

#include <QAbstractTableModel>

#include <optional>

class QTableView;

namespace icr::ui {

struct Cell {
    /// Plain, as is the tip.
    QString text;
    /// What CSV holds in place of the text.
    std::optional<double> number;
    QString tip;
    /// Of a dot in front of the text.
    std::optional<Ink> dot;
    /// What CSV holds in place of words that stand for column names.
    QString key;
};

struct Heading {
    QString text;
    QString tip;
    /// Numbers are aligned to the right.
    bool numeric = false;
};

/// A small table as plain data. Each row has a cell for every heading.
struct Grid {
    std::vector<Heading> headings;
    std::vector<std::vector<Cell>> rows;
    /// What the figures assume. If there is one, CSV has it in a last column.
    QString note;
};

std::string gridAsCsv(const Grid& grid);

class GridModel : public QAbstractTableModel {
    Q_OBJECT

public:
    GridModel(const Theme& theme, QObject* parent);

    /// A grid of the same shape keeps the views' selection.
    void setGrid(Grid grid);
    const Grid& grid() const { return m_grid; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const Theme& m_theme;
    Grid m_grid;
};

/// A view that selects whole rows, and has no row numbers.
QTableView* rowView(QAbstractItemModel* model, const char* id = "",
                    const QString& accessibleName = {});

} // namespace icr::ui
