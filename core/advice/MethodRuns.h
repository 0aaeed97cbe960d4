#pragma once

#include "core/recourse/Recourse.h"

namespace icr {

/// How many classifiers are trained again to judge one person's plans.
inline constexpr std::size_t refitsPerPerson = 5;

/// One method's search for one person, as far as it has come.
struct MethodRun {
    /// Starts and ends with the first and latest generation. A very long search is thinned out.
    std::vector<std::shared_ptr<const SearchProgress>> history;
    /// Null until it has ended.
    std::shared_ptr<const Result<Recourse>> result;

    const Recourse* recourse() const { return result && *result ? &**result : nullptr; }
    bool wasCancelled() const
    {
        return recourse() && recourse()->stopReason == StopReason::Cancelled;
    }
    /// The search's own if it aimed at this target, and otherwise one picked from its front. For a
    /// target that is out of reach, it is the most confident plan.
    std::optional<Recommendation>
    recommendation(Method method, double target,
                   const std::optional<Aim>& aim = std::nullopt) const;
};

class MethodRuns {
public:
    MethodRun& operator[](Method method) { return m_runs[static_cast<std::size_t>(method)]; }
    const MethodRun& operator[](Method method) const
    {
        return m_runs[static_cast<std::size_t>(method)];
    }

private:
    std::array<MethodRun, allMethods.size()> m_runs;
};

/// Searches with every method, starting with the options' own. `report` is called on the calling
/// thread, after each method and about once a frame, with the share that is done. The proofs come
/// last, and each replaces its method's result.
MethodRuns runAllMethods(const Context& context, const Values& person, RecourseOptions options,
                         const std::stop_token& stop,
                         const std::function<void(const MethodRuns&, double)>& report);

} // namespace icr
