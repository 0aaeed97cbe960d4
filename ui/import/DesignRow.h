#pragma once

#include "ui/import/ImportSession.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace icr::ui {

/// The choice of the columns that hold the rows' ids, weights, clusters and follow-up time.
class DesignRow : public QWidget {
    Q_OBJECT

public:
    explicit DesignRow(ImportSession& session);

private:
    /// The pattern has a place for a column's name. The data of each entry is that name.
    QComboBox* makeChoice(const char* id, const QString& purpose, const QString& none,
                          const QString& pattern);
    void applyFollowUp();
    void refresh();

    ImportSession& m_session;
    QComboBox* m_id;
    QComboBox* m_weight;
    QComboBox* m_cluster;
    QComboBox* m_time;
    QLineEdit* m_horizon;
};

} // namespace icr::ui
