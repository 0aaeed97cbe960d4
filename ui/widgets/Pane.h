#pragma once

#include <QWidget>

namespace icr::ui {

/// A view that does its work only while it is seen, and once for any number of changes in a row.
class Pane : public QWidget {
    Q_OBJECT

public:
    void invalidate();

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

private:
    void refreshIfDue();

    bool m_due = true;
};

} // namespace icr::ui
