#pragma once

#include "ui/person/session/PersonSession.h"

#include <deque>

namespace icr::ui {

/// What is left of a finished search.
struct KeptRun {
    /// From 1.
    int number = 0;
    SearchOptions options;
    /// Of NSGA-II's last generation.
    std::vector<TradeOff> front;
    /// The best hypervolume until each generation.
    std::vector<Point> convergence;
    /// Of the costs that its charts need.
    double dearest = 0;
    std::size_t evaluations = 0;
    /// Without its history.
    MethodRun run;
};

/// Of a search that may still be under way.
KeptRun summarizeRun(const PersonCase& person, const MethodRun& run);

/// The last few searches of the same problem: one person, method and set of rules.
class RunLog : public QObject {
    Q_OBJECT
public:
    explicit RunLog(const PersonSession& session);

    /// The oldest first. No two have the same settings.
    const std::deque<KeptRun>& runs() const { return m_runs; }
    /// Whether it is the one that the session shows.
    bool isCurrent(const KeptRun& run) const { return run.options == m_person->project->search; }

signals:
    void changed();

private:
    void follow();

    const PersonSession& m_session;
    std::shared_ptr<const PersonCase> m_person;
    Method m_method = Method::IcrIndividual;
    std::deque<KeptRun> m_runs;
    int m_count = 0;
};

} // namespace icr::ui
