#pragma once

#include "core/sensitivity/ArrowDoubts.h"
#include "core/sensitivity/HiddenDoubts.h"
#include "core/sensitivity/PartlyFollowed.h"

namespace icr {

struct RivalDoubt {
    std::string name;
    /// Or why there is none.
    Result<OtherForecast> forecast;
};

/// What becomes of one plan if the model is wrong, or the plan is not followed.
struct PlanDoubts {
    /// Under the project's own model: if nothing is done, and with the plan.
    double before = 0;
    double improvement = 0;
    std::vector<ArrowDoubt> arrows;
    std::vector<HiddenDoubt> hidden;
    std::vector<PartlyFollowed> partly;
    std::vector<RivalDoubt> rivals;

    double gain() const { return improvement - before; }
};

/// Doubts the plans of one model. It is slow for the first plan, and remembers what it has fitted.
/// Threads may share one.
class SensitivityAnalysis {
public:
    /// The project is that of the context, with the same model at every call. Fails if it is
    /// cancelled.
    [[nodiscard]] Result<PlanDoubts> doubt(const Project& project, const Context& context,
                                           const DoubtedPlan& plan, const FitControl& control = {});

private:
    OtherGraphs m_graphs;
    HiddenCauseSensitivity m_hidden;
    Cache<bool, std::vector<IndependenceTest>> m_rejected;
};

} // namespace icr
