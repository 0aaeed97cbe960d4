#pragma once

#include "core/base/Result.h"
#include "core/fit/EquationFit.h"
#include "core/fit/FitLimits.h"
#include "core/fit/MechanismChoice.h"

namespace icr {

/// All that is decided about an equation before its coefficients.
struct EquationForm {
    ResponseScale scale = ResponseScale::Plain;
    /// For each parent.
    std::vector<Trend> trends;
    std::vector<bool> logarithms;
    PredictorForm score;
    std::optional<PredictorForm> spread;
    /// Whether it is a probability table, shrunk towards the score.
    bool isTable = false;
};

struct ChosenForm {
    EquationForm form;
    std::unique_ptr<EquationFit> fit;
    /// With a curve in every parent that may have one, however little it bends.
    LinearPredictor curved;
    /// Products that did not enter, but that the data do not rule out.
    std::vector<InteractionTerm> runnersUp;
};

/// Linear and Smooth are sums of one term for each parent. Automatic takes curves, products,
/// logarithms, a changing spread and a table wherever the data clearly ask for them. `trends` has
/// one for each parent. The data must outlive the result.
[[nodiscard]] Result<ChosenForm> chooseForm(const FoldedRows& data, const Domain& domain,
                                            MechanismChoice choice, std::span<const Trend> trends,
                                            const std::stop_token& stop);

/// The same form on other rows of the same columns.
std::unique_ptr<EquationFit> fitInForm(const EquationForm& form, const FoldedRows& data,
                                       const Domain& domain, const std::stop_token& stop);

/// For these coefficients of its score, with as few digits as change no advice.
Expression expressionOf(const EquationForm& form, const EquationFit& fit,
                        std::span<const double> coefficients);

} // namespace icr
