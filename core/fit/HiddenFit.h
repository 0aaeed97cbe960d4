#pragma once

#include "core/data/Table.h"
#include "core/fit/HiddenAdjustment.h"
#include "core/fit/Matrix.h"
#include "core/fit/MechanismChoice.h"
#include "core/model/Variable.h"

#include <optional>
#include <span>
#include <stop_token>

namespace icr {

/// A hidden cause is standard normal. Its strength on a number is its correlation with the
/// residual. On levels it is log-odds for each standard deviation: of a higher level or, without an
/// order, of any level against a reference.
inline constexpr double strongestCorrelation = 0.95;
inline constexpr double strongestLogOdds = 5;

/// A variable that hidden causes act on. The columns must outlive all that is made from it.
struct HiddenEffect {
    /// Without the hidden causes. It names no other variables than the parents.
    VariableDefinition ordinary;
    const Column* column = nullptr;
    std::vector<const Column*> parents;
    /// Of levels without an order.
    std::size_t reference = 0;
    /// For each parent, or for none.
    std::vector<Trend> trends;
};

/// One variable's equation for any strengths. Threads may share one.
class HiddenEquation {
public:
    /// There is a strength for each hidden cause. Those with none are not named.
    [[nodiscard]] Result<HiddenAdjustment>
    adjustment(std::span<const std::optional<double>> strengths) const;

private:
    friend class HiddenBelief;

    Expression shiftOf(std::span<const std::optional<double>> strengths, double factor,
                       double relief) const;

    HiddenEffect m_effect;
    std::vector<std::string> m_causes;
    /// For each cause: what the parents tell about it. None if they tell nothing.
    std::vector<std::optional<Expression>> m_proxyScores;
    /// With a row for each row that is used.
    Matrix m_proxies;
    Matrix m_means;
    std::vector<Matrix> m_covariances;
    Matrix m_chances;
    std::vector<HiddenAdjustment::Direction> m_directions;
};

/// What each row of a table tells about hidden causes, as a normal law. The likelihood of a row is
/// a product over its variables, so these are fitted one at a time, causes first, each with the
/// hidden causes integrated out under what the earlier ones have told.
///
/// This is assumed density filtering (Minka, 2001), with the variables in the place of time.
class HiddenBelief {
public:
    HiddenBelief(std::vector<std::string> causes, std::vector<std::size_t> rows);

    [[nodiscard]] Result<HiddenEquation> equationOf(const HiddenEffect& effect,
                                                    const std::stop_token& stop) const;
    /// Takes in what the variable's values tell under its adjusted equation.
    [[nodiscard]] Result<void> observe(const HiddenEffect& effect, std::string equation,
                                       std::span<const std::optional<double>> strengths);

private:
    std::vector<std::size_t> placesWith(std::span<const Column* const> columns) const;

    std::vector<std::string> m_causes;
    std::vector<std::size_t> m_rows;
    Matrix m_means;
    std::vector<Matrix> m_covariances;
};

} // namespace icr
