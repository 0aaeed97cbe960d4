#include "ui/shell/JobList.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace icr::ui {

class JobList::Row : public QWidget {
public:
    explicit Row(JobRunner& jobs)
    {
        QToolButton* cancel = iconButton("close", JobList::tr("Cancel this job"));
        cancel->setObjectName("cancelJob");
        cancel->setIconSize({12, 12});
        connect(cancel, &QToolButton::clicked, this, [this, &jobs] { jobs.cancel(m_id); });
        m_bar->setFixedWidth(110);
        hbox(this, {{m_text, 1}, m_bar, cancel}, {.margins = noMargins});
    }

    void follow(const JobStatus& job)
    {
        m_id = job.id;
        const QString title = m_text->fontMetrics().elidedText(job.title, Qt::ElideMiddle, 340);
        m_text->setText(job.cancelling ? JobList::tr("%1, stopping").arg(title)
                        : job.secondsLeft
                            ? JobList::tr("%1, %2 left").arg(title, duration(*job.secondsLeft))
                            : title);
        m_bar->setRange(0, job.progress ? 1000 : 0);
        m_bar->setValue(qRound(1000 * job.progress.value_or(0)));
    }

private:
    JobId m_id{};
    QLabel* m_text = label({}, TextStyle::Muted);
    QProgressBar* m_bar = new QProgressBar;
};

JobList::JobList(JobRunner& jobs)
    : m_jobs(jobs), m_oldest(new Row(jobs)),
      m_button(iconButton("jobs", tr("List the jobs that are running"))), m_popup(card()),
      m_list(new QVBoxLayout(m_popup)), m_idle(label(tr("No job is running."), TextStyle::Muted))
{
    m_popup->setParent(this, Qt::Popup);
    m_list->setSizeConstraint(QLayout::SetFixedSize);
    m_list->addWidget(m_idle);
    m_button->setObjectName("jobList");
    m_button->setIconSize({12, 12});
    m_button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    hbox(this, {m_oldest, m_button}, {.margins = {0, 0, 4, 0}});
    connect(m_button, &QToolButton::clicked, this, &JobList::showAll);
    connect(&jobs, &JobRunner::changed, this, &JobList::refresh);
    refresh();
}

void JobList::refresh()
{
    std::vector<JobStatus> jobs = m_jobs.jobs();
    // Most jobs are over within a blink, and would only flicker.
    std::erase_if(jobs, [](const JobStatus& job) { return job.seconds < 0.15; });
    m_button->setText(jobs.size() > 1 ? tr("%1 jobs").arg(jobs.size()) : tr("Jobs"));
    m_oldest->setVisible(!jobs.empty());
    if (!jobs.empty()) {
        m_oldest->follow(jobs.front());
    }
    while (m_rows.size() < jobs.size()) {
        m_list->addWidget(m_rows.emplace_back(new Row(m_jobs)));
    }
    for (std::size_t at = 0; at < m_rows.size(); ++at) {
        m_rows[at]->setVisible(at < jobs.size());
        if (at < jobs.size()) {
            m_rows[at]->follow(jobs[at]);
        }
    }
    m_idle->setVisible(jobs.empty());
    if (m_popup->isVisible()) {
        showAll();
    }
}

void JobList::showAll()
{
    m_list->activate();
    m_popup->move(mapToGlobal(QPoint(width() - m_popup->width(), -m_popup->height() - 4)));
    m_popup->show();
}

} // namespace icr::ui
