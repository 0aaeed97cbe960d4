#pragma once

#include "core/recourse/Recourse.h"
#include "core/trust/Bootstrap.h"

namespace icr {

/// Refuses a method that does not aim at improvement.
[[nodiscard]] Result<void> checkCautious(Method method);

/// A cheap action whose interval lies wholly at or above the target. The search starts from the
/// person's ordinary front (Recourse::front) and moves on the step grid, so it may miss a cheaper
/// one. If it finds none, the status is Unreachable and the plan has the highest lower end found.
/// After a stop request the result is the best until then.
[[nodiscard]] Result<Recommendation> recommendCautiously(const Context& context,
                                                         const ModelRefits& refits,
                                                         const Values& person, Method method,
                                                         std::span<const Plan> front, double target,
                                                         const std::stop_token& stop = {});

/// The same for the options' first target or, within their budget, for the highest lower end.
[[nodiscard]] Result<Recommendation>
recommendCautiously(const Context& context, const ModelRefits& refits, const Values& person,
                    const RecourseOptions& options, std::span<const Plan> front,
                    const std::stop_token& stop = {});

/// The costs of these plans and the lower ends of their intervals, without those that a cheaper one
/// matches. By rising cost.
std::vector<TradeOff> cautiousFront(const ModelRefits& refits, const Values& person, Method method,
                                    std::vector<Plan> plans);

/// `findRecourse`, with a cautious recommendation for each target. The front is the ordinary one.
[[nodiscard]] Result<Recourse>
findCautiousRecourse(const Context& context, const ModelRefits& refits, const Values& person,
                     RecourseOptions options, const std::stop_token& stop = {},
                     const std::function<void(SearchProgress)>& onGeneration = {});

} // namespace icr
