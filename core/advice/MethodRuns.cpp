#include "core/advice/MethodRuns.h"
#include "core/recourse/Fronts.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace icr {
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

std::optional<Recommendation> MethodRun::recommendation(Method method, double target,
                                                        const std::optional<Aim>& aim) const
{
    if (recourse() == nullptr) {
        return std::nullopt;
    }
    auto found = recommendationFrom(*recourse(), method, target, aim);
    if (found && found->furthest) {
        found->plan = *std::exchange(found->furthest, std::nullopt);
    }
    return found;
}

MethodRuns runAllMethods(const Context& context, const Values& person, RecourseOptions options,
                         const std::stop_token& stop,
                         const std::function<void(const MethodRuns&, double)>& report)
{
    using Clock = std::chrono::steady_clock;
    auto order = allMethods;
    std::ranges::stable_partition(order, [&](Method method) { return method == options.method; });
    options.wholeFront = true;
    const std::size_t proofWork = std::exchange(options.proofWork, 0);

    MethodRuns runs;
    Clock::time_point lastReport = Clock::now();
    for (std::size_t done = 0; done < order.size() && (done == 0 || !stop.stop_requested());
         ++done) {
        options.method = order[done];
        const auto reportAt = [&](double share) {
            lastReport = Clock::now();
            report(runs, (static_cast<double>(done) + share) / static_cast<double>(order.size()));
        };
        Recorder recorder(runs[options.method], options.search.populationSize);
        const auto onGeneration = [&](SearchProgress progress) {
            const auto generation = static_cast<double>(progress.generation);
            recorder.add(std::move(progress));
            if (Clock::now() - lastReport > std::chrono::milliseconds(15)) {
                reportAt(generation / static_cast<double>(options.search.generations));
            }
        };
        runs[options.method].result = std::make_shared<const Result<Recourse>>(
            findRecourse(context, person, options, {stop, onGeneration}));
        reportAt(1);
    }
    if (!options.search.localSearch || proofWork == 0) {
        return runs;
    }
    // The plans are on show by now. The same search again ends in the same plan, and then proves it
    // or finds a cheaper one.
    options.proofWork = proofWork;
    for (const Method method : order) {
        if (stop.stop_requested() || runs[method].recourse() == nullptr) {
            continue;
        }
        options.method = method;
        if (auto proven = findRecourse(context, person, options, {stop}); !stop.stop_requested()) {
            runs[method].result = std::make_shared<const Result<Recourse>>(std::move(proven));
            report(runs, 1);
        }
    }
    return runs;
}

} // namespace icr
