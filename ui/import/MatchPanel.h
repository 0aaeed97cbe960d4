#pragma once

#include "ui/import/ImportSession.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStandardItemModel;
class QTableView;

namespace icr::ui {

/// Nodes without a column, for the user to match, and columns without a node.
class MatchPanel : public QWidget {
    Q_OBJECT

public:
    explicit MatchPanel(ImportSession& session);

    /// Answers for each open node that has a likely column.
    void acceptLikely();

private:
    void listUnmatchedNodes();
    void refresh();
    void choose(const QModelIndex& cell);

    ImportSession& m_session;
    /// The columns that no node is named after.
    std::vector<std::string> m_free;
    QStandardItemModel* m_model;
    QTableView* m_view;
    QPushButton* m_accept;
    QLabel* m_summary;
};

} // namespace icr::ui
