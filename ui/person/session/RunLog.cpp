#include "ui/person/session/RunLog.h"

#include "core/advice/FrontHypervolume.h"

namespace icr::ui {

KeptRun summarizeRun(const PersonCase& person, const MethodRun& run)
{
    const double reference = referenceCost(person.context(), person.values);
    KeptRun kept{.options = person.project->search,
                 .front = run.history.back()->front,
                 .evaluations = run.history.back()->evaluations,
                 .run = {.result = run.result}};
    double best = 0;
    for (const auto& generation : run.history) {
        best = std::max(best, frontHypervolume(generation->front, reference));
        kept.convergence.push_back({static_cast<double>(generation->generation), best});
    }
    kept.dearest = kept.front.empty() ? 0 : kept.front.back().cost;
    if (const Recourse* found = run.recourse(); found != nullptr && !found->front.empty()) {
        kept.dearest = found->front.back().cost;
    }
    for (const TradeOff& member : run.history.front()->dominated) {
        kept.dearest = std::max(kept.dearest, kept.options.scouting ? 0 : member.cost);
    }
    return kept;
}

RunLog::RunLog(const PersonSession& session) : m_session(session)
{
    connect(&session, &PersonSession::personChanged, this, &RunLog::follow);
    connect(&session, &PersonSession::runsChanged, this, &RunLog::follow);
}

void RunLog::follow()
{
    constexpr std::size_t mostRuns = 5;
    const auto before = std::exchange(m_person, m_session.person());
    if (std::exchange(m_method, m_session.method()) != m_method || !before || !m_person ||
        before->scenario != m_person->scenario || !isSamePerson(before->values, m_person->values)) {
        m_runs.clear();
        m_count = 0;
    }
    const MethodRun& run = m_session.run();
    if (!m_person || run.recourse() == nullptr || run.history.empty() ||
        (!m_runs.empty() && m_runs.back().run.result == run.result)) {
        return;
    }
    const auto earlier = std::ranges::find(m_runs, m_person->project->search, &KeptRun::options);
    const int number = earlier == m_runs.end() ? ++m_count : earlier->number;
    std::erase_if(m_runs, [&](const KeptRun& kept) { return kept.number == number; });
    m_runs.emplace_back(summarizeRun(*m_person, run)).number = number;
    if (m_runs.size() > mostRuns) {
        m_runs.pop_front();
    }
    emit changed();
}

} // namespace icr::ui
