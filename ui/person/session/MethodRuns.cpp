#include "ui/person/session/MethodRuns.h"

#include <QElapsedTimer>

namespace icr::ui {
namespace {

/// Keeps every generation until they would take too much memory, and from then on ever fewer.
class Recorder {
public:
    Recorder(MethodRun& run, std::size_t population)
        : m_history(run.history), m_most(std::clamp<std::size_t>(600'000 / population, 50, 1200))
    {
    }

    void add(SearchProgress progress)
    {
        if (!m_history.empty() && m_history.back()->generation % m_stride != 0) {
            m_history.pop_back();
        }
        if (m_history.size() >= m_most) {
            m_stride *= 2;
            std::erase_if(m_history,
                          [this](const auto& kept) { return kept->generation % m_stride != 0; });
        }
        m_history.push_back(std::make_shared<const SearchProgress>(std::move(progress)));
    }

private:
    std::vector<std::shared_ptr<const SearchProgress>>& m_history;
    std::size_t m_most;
    std::size_t m_stride = 1;
};

} // namespace

std::optional<Recommendation> MethodRun::recommendation(Method method, double target) const
{
    if (recourse() == nullptr) {
        return std::nullopt;
    }
    const Recommendation& own = recourse()->recommendations.front();
    if (method == Method::Ce || own.target == target) {
        return own;
    }
    return recourse()->front.empty() ? std::nullopt
                                     : std::optional(pickFromFront(recourse()->front, target));
}

MethodRuns runAllMethods(const PersonCase& person, RecourseOptions options, JobControl& control,
                         const std::function<void(const MethodRuns&)>& report)
{
    auto order = allMethods;
    std::ranges::stable_partition(order, [&](Method method) { return method == options.method; });
    options.wholeFront = true;
    MethodRuns runs;
    QElapsedTimer sinceReport;
    sinceReport.start();
    for (std::size_t done = 0; done < order.size() && (done == 0 || !control.stopped()); ++done) {
        options.method = order[done];
        Recorder recorder(runs[options.method], options.search.populationSize);
        const auto onGeneration = [&](SearchProgress progress) {
            const double share = static_cast<double>(progress.generation) /
                                 static_cast<double>(options.search.generations);
            control.setProgress((static_cast<double>(done) + share) /
                                static_cast<double>(order.size()));
            recorder.add(std::move(progress));
            if (sinceReport.elapsed() > 15) {
                sinceReport.restart();
                report(runs);
            }
        };
        runs[options.method].result = std::make_shared<const Result<Recourse>>(
            findRecourse(person.context(), person.values, options, control.stop(), onGeneration));
        report(runs);
    }
    return runs;
}

} // namespace icr::ui
