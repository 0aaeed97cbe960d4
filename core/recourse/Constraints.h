#pragma once

#include "core/recourse/ConfidenceSource.h"

#include "core/recourse/StepEvidence.h"
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace icr {

/// Refuses what is no condition on the model's features.
[[nodiscard]] Result<std::vector<std::shared_ptr<const Formula>>>
parseConstraints(std::span<const std::string> texts, const Model& model);

/// The texts of the context's constraints that do not hold after an action. A variable that follows
/// counts with its mean, or its likeliest level. Doing nothing breaks none.
std::vector<std::string> unmetConstraints(Forecast& forecast, const Action& action);

/// Another source, with no confidence at all for an action that breaks a constraint, enters two
/// members of a category or has a clash. The source and the forecast must outlive it.
class WithinConstraints final : public ConfidenceSource {
public:
    WithinConstraints(ConfidenceSource& source, Forecast& forecast, std::vector<Clash> clashes)
        : m_source(source), m_forecast(forecast), m_clashes(std::move(clashes))
    {
    }

    Result<Estimate> estimate(const Action& action, Precision precision) override;
    std::size_t work() const override { return m_source.work(); }
    double negligibleGain() const override { return m_source.negligibleGain(); }

private:
    ConfidenceSource& m_source;
    Forecast& m_forecast;
    std::vector<Clash> m_clashes;
};

} // namespace icr
