#pragma once

#include "core/recourse/Forecast.h"

namespace icr {

/// What a search raises to its target: how sure it is that an action works for one person. For one
/// thread.
class ConfidenceSource {
public:
    virtual ~ConfidenceSource() = default;

    /// An estimate that is marked exact is never asked for again. Fails if the action leads to
    /// values for which an equation is not defined.
    [[nodiscard]] virtual Result<Estimate> estimate(const Action& action, Precision precision) = 0;
    /// Grows with the computing done so far, by the same amount on any machine. It bounds a search.
    virtual std::size_t work() const = 0;
    /// When the target is out of reach, cost is not spent on a smaller gain.
    virtual double negligibleGain() const { return 1e-6; }
};

/// A method's confidence under one model. The forecast must outlive it.
class ModelConfidence final : public ConfidenceSource {
public:
    ModelConfidence(Forecast& forecast, Method method) : m_forecast(forecast), m_method(method) {}

    Result<Estimate> estimate(const Action& action, Precision precision) override
    {
        return m_forecast.confidence(action, m_method, precision);
    }
    std::size_t work() const override { return m_forecast.work(); }

private:
    Forecast& m_forecast;
    Method m_method;
};

/// The lowest of several, such as one method's under several graphs on the same variables. There is
/// at least one, and they must outlive it.
class WorstConfidence final : public ConfidenceSource {
public:
    explicit WorstConfidence(std::vector<ConfidenceSource*> sources) : m_sources(std::move(sources))
    {
    }

    Result<Estimate> estimate(const Action& action, Precision precision) override;
    std::size_t work() const override;

private:
    std::vector<ConfidenceSource*> m_sources;
};

} // namespace icr
