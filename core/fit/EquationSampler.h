#pragma once

#include "core/fit/Coefficients.h"
#include "core/fit/FormChoice.h"
#include "core/fit/MechanismFit.h"

namespace icr {

/// Other equations for one variable that its data allow as well. They have a curve wherever the
/// data cannot rule one out, so they allow for the choice of form and for shrinkage too.
/// Threads may share one.
///
/// The draws come from the Laplace approximation of a penalised fit's posterior, as for the
/// Bayesian intervals of an additive model (Wood, 2017, section 6.10).
class EquationSampler {
public:
    /// Takes what `fitMechanism` takes. The columns must outlive it.
    [[nodiscard]] static Result<EquationSampler> of(const Column& column,
                                                    std::span<const Column* const> parents,
                                                    const MechanismOptions& options);

    /// From a normal approximation of the posterior, whose mean is the written equation. Products
    /// that nearly entered may have a weight, and steps may shift. It knows at most
    /// `mostRowsToChooseOn` rows.
    std::vector<Expression> draw(std::size_t count, Seed seed) const;

    /// For each group of parents, by their names: the p-value of its having no effect at all.
    std::vector<double> pValues(const std::vector<std::set<std::string>>& groups) const;

    /// Whether the written equation has this parent in one straight line, and nowhere else.
    bool hasOneSlope(std::string_view parent) const;

    std::vector<Coefficient> coefficients() const
    {
        return coefficientsOf(*m_chosen.fit, m_pooled);
    }
    const EquationForm& form() const { return m_chosen.form; }
    /// Those that the written equation is fitted on.
    std::size_t rows() const { return m_rows; }

private:
    std::size_t m_rows = 0;
    EquationSampler() = default;
    LinearPredictor widened() const;
    Matrix drawCoefficients(const LinearPredictor& wide, std::size_t count, Random& random,
                            double inflation) const;

    MechanismChoice m_choice = MechanismChoice::Automatic;
    std::set<std::string> m_pooled;
    std::stop_token m_stop;
    std::unique_ptr<const FoldedRows> m_data;
    ChosenForm m_chosen;
};

} // namespace icr
