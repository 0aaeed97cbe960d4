#pragma once

#include "core/io/reports/StudyReport.h"
#include "ui/services/Services.h"

#include <QElapsedTimer>

namespace icr::ui {

/// Runs a study, and keeps the one on show in step with the project's notebook.
class StudySession : public QObject {
    Q_OBJECT

public:
    explicit StudySession(const Services& services);

    /// Supersedes a study that is running. One that fails to start leaves the last one in place.
    void run(const StudyChoice& choice, Worth worth);
    /// Adds the actions of a file to the report, as a method with the file's name.
    void addActions(const QString& path);
    /// Keeps what is finished.
    void cancel() { m_running.cancel(); }
    /// Takes the results out of the project.
    void clear();
    /// Gives up any other study, and shows the one that the project keeps, if any.
    void restore();

    bool isRunning() const { return m_running.isRunning(); }
    /// Null until a study has results.
    const std::shared_ptr<const StudyReport>& report() const { return m_report; }
    /// The finished study that this one has followed on the screen, if any.
    const std::shared_ptr<const StudyReport>& earlier() const { return m_earlier; }
    /// What the report's study was started with.
    const StudyChoice& choice() const { return m_ran; }
    /// Whether the open project took part, and has changed since.
    bool isOutdated() const;
    /// False if it would displace a better one: a finished study by a cancelled one, or the user's
    /// unsaved
    /// study by a lesson's.
    bool isKept() const { return m_isKept; }
    /// Of the study that is running, or else of the report.
    StudyProgress progress() const;
    double seconds() const;
    const std::optional<Error>& failure() const { return m_failure; }
    void forgetFailure() { m_failure.reset(); }

signals:
    /// `changed` follows.
    void reportChanged();
    void changed();

private:
    using Report = std::shared_ptr<const StudyReport>;

    void take(Report report, const StudyChoice& choice);
    void keep(Worth worth);

    Document& m_document;
    Report m_report;
    Report m_earlier;
    /// Becomes the earlier one as soon as the study that is running has results.
    std::optional<Report> m_displaced;
    StudyChoice m_ran;
    bool m_isKept = false;
    StudyProgress m_progress;
    QElapsedTimer m_clock;
    double m_seconds = 0;
    std::optional<Error> m_failure;
    JobSlot m_running;
    JobSlot m_restoring;
};

} // namespace icr::ui
