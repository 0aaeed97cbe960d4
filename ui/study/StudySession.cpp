#include "ui/study/StudySession.h"

#include "core/io/reports/StudyActions.h"
#include "core/study/Study.h"
#include "ui/jobs/Counting.h"
#include "ui/study/ChosenProjects.h"
#include "ui/widgets/Words.h"
#include <QFileInfo>

namespace icr::ui {

StudySession::StudySession(const Services& services)
    : m_document(services.document), m_running(services.jobs), m_restoring(services.jobs)
{
    connect(&m_document, &Document::studyReplaced, this, &StudySession::restore);
}

void StudySession::run(const StudyChoice& choice, Worth worth)
{
    m_failure.reset();
    m_progress = {};
    m_displaced = worth != Worth::Study                    ? nullptr
                  : m_report && !m_report->results.partial ? m_report
                                                           : m_earlier;
    m_clock.start();
    m_document.setStudyRunning(worth == Worth::Study);
    m_running.start(
        tr("Running the study"),
        [this, choice, open = m_document.snapshot()](JobControl& control) -> Result<Report> {
            const auto projects = projectsOf(choice, *open);
            ICR_TRY(projects);
            const StudyObserver observer{
                [&](StudyProgress progress) { control.setProgress(progress.done, progress.total); },
                [&](const StudyResults& live) {
                    control.post(
                        [this, choice, report = std::make_shared<const StudyReport>(live)] {
                            take(report, choice);
                            emit changed();
                        });
                }};
            auto results =
                runStudy(*projects, choice.settings, Threads::All, control.stop(), observer);
            ICR_TRY(results);
            return std::make_shared<const StudyReport>(*std::move(results));
        },
        [this, choice, worth](const Result<Report>& report) {
            m_document.setStudyRunning(false);
            if (!report) {
                m_failure = report.error();
            } else if (!(*report)->results.partial || (*report)->results.progress.done > 0) {
                m_seconds = static_cast<double>(m_clock.elapsed()) / 1000;
                take(*report, choice);
                keep(worth);
            }
            emit changed();
        });
    emit changed();
}

void StudySession::addActions(const QString& path)
{
    m_failure.reset();
    m_clock.start();
    m_running.start(
        tr("Carrying out another method's actions"),
        [path, report = m_report](JobControl& control) {
            return withActionsFile(report->results, pathOf(path),
                                   QFileInfo(path).completeBaseName().toStdString(),
                                   countingInto(control))
                .map([](StudyResults results) {
                    return std::make_shared<const StudyReport>(std::move(results));
                });
        },
        [this](const Result<Report>& report) {
            if (report) {
                take(*report, m_ran);
                keep(Worth::Study);
            } else if (report.error().kind != ErrorKind::Cancelled) {
                m_failure = report.error();
            }
            emit changed();
        });
    emit changed();
}

void StudySession::take(Report report, const StudyChoice& choice)
{
    m_restoring.abandon();
    m_earlier = std::exchange(m_displaced, std::nullopt).value_or(m_earlier);
    m_report = std::move(report);
    m_ran = choice;
    m_isKept = false;
    m_progress = m_report ? m_report->results.progress : StudyProgress();
    emit reportChanged();
}

void StudySession::keep(Worth worth)
{
    const std::optional<KeptStudy>& last = m_document.notebook().study;
    const bool isWorse = (last && !last->results->partial && m_report->results.partial) ||
                         (worth == Worth::Nothing && m_document.hasUnsavedStudy());
    if (!isWorse) {
        m_isKept = true;
        m_document.note(worth, [this](Notebook& notebook) {
            notebook.study = {m_ran, {m_report, &m_report->results}, m_seconds};
        });
    }
}

void StudySession::clear()
{
    m_document.note(Worth::Choice, [](Notebook& notebook) { notebook.study.reset(); });
    restore();
}

void StudySession::restore()
{
    m_running.abandon();
    m_document.setStudyRunning(false);
    m_failure.reset();
    m_displaced = nullptr;
    take(nullptr, {});
    if (const std::optional<KeptStudy>& kept = m_document.notebook().study) {
        m_restoring.start(
            tr("Summing the study up"),
            [results = kept->results](JobControl&) -> Result<Report> {
                return std::make_shared<const StudyReport>(*results);
            },
            [this, kept = *kept](const Result<Report>& report) {
                m_failure = report ? std::nullopt : std::optional(report.error());
                take(report.value_or(nullptr), kept.choice);
                m_isKept = true;
                m_seconds = kept.seconds;
                emit changed();
            });
    }
    emit changed();
}

bool StudySession::isOutdated() const
{
    return m_report && !holdsFor(m_report->results, m_ran, m_document.project());
}

StudyProgress StudySession::progress() const
{
    return isRunning() || !m_report ? m_progress : m_report->results.progress;
}

double StudySession::seconds() const
{
    return isRunning() ? static_cast<double>(m_clock.elapsed()) / 1000 : m_seconds;
}

} // namespace icr::ui
