#pragma once

#include "ui/data/Findings.h"
#include "ui/services/Services.h"

#include <QWidget>

class QTableView;

namespace icr::ui {

class Banner;
class RowsModel;

/// The table itself, with what is to be said about its gaps and its columns.
class RowsPane : public QWidget {
    Q_OBJECT

public:
    explicit RowsPane(const Services& services);

    /// Null clears the pane.
    void setFindings(const Findings* findings);

private:
    void openPerson(const QModelIndex& cell);

    Services m_services;
    Banner* m_remarks;
    RowsModel* m_model;
    QTableView* m_view;
};

} // namespace icr::ui
