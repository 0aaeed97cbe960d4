#pragma once

#include "ui/jobs/JobRunner.h"

#include <QWidget>

class QBoxLayout;
class QFrame;
class QToolButton;

namespace icr::ui {

/// For the status bar: the oldest job with its progress and Cancel, and a button that lists all.
class JobList : public QWidget {
    Q_OBJECT

public:
    explicit JobList(JobRunner& jobs);

private:
    class Row;

    void refresh();
    void showAll();

    JobRunner& m_jobs;
    Row* m_oldest;
    QToolButton* m_button;
    QFrame* m_popup;
    QBoxLayout* m_list;
    QWidget* m_idle;
    std::vector<Row*> m_rows;
};

} // namespace icr::ui
