#pragma once

#include "ui/import/ImportSession.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace icr::ui {

/// The levels of one column, which the user puts in order by dragging or with buttons.
class LevelOrder : public QWidget {
    Q_OBJECT

public:
    explicit LevelOrder(ImportSession& session);

    void setColumn(std::optional<std::size_t> column);

private:
    void refresh();
    void enableButtons();
    void move(int places);
    void commit();

    ImportSession& m_session;
    std::optional<std::size_t> m_column;
    QLabel* m_hint;
    QListWidget* m_list;
    QPushButton* m_up;
    QPushButton* m_down;
};

} // namespace icr::ui
