#pragma once

#include "ui/import/ImportSession.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSpinBox;
class QStackedWidget;
class QTableView;

namespace icr::ui {

class ElidedLabel;
class GridModel;

/// The import's table: how its file is read, its first rows, and its columns.
class TablePage : public QWidget {
    Q_OBJECT

public:
    TablePage(const Services& services, ImportSession& session);

private:
    QWidget* makeInvitation();
    QWidget* makeFormatRow();
    QWidget* makeColumns();
    QLayout* makeTickRow(QTableView& columns);

    void chooseFile();
    void applyFormat();
    void showTable();
    void refresh();

    Services m_services;
    ImportSession& m_session;
    QStackedWidget* m_stack;
    ElidedLabel* m_title;
    QWidget* m_formatRow = nullptr;
    QComboBox* m_sheet = nullptr;
    QComboBox* m_separator = nullptr;
    QComboBox* m_encoding = nullptr;
    QComboBox* m_decimal = nullptr;
    QComboBox* m_header = nullptr;
    QSpinBox* m_titleRows = nullptr;
    QLabel* m_notes;
    GridModel* m_preview;
    QTableView* m_previewView;
};

} // namespace icr::ui
