#pragma once

#include "core/fit/FitRows.h"
#include "core/fit/NumericResponse.h"
#include "core/fit/ProbabilityTable.h"

namespace icr {

/// The scale on which a number's parents and noise add up.
enum class ResponseScale { Plain, Log };

/// One variable's equation as it is being fitted: a score, and for a number the spread of its noise
/// and the values that rounding and its domain's ends hid.
class EquationFit {
public:
    /// The data must outlive it. It starts with a line in each parent.
    EquationFit(const FoldedRows& data, std::vector<Regressor> parents, const Domain& domain,
                ResponseScale scale, std::stop_token stop);
    EquationFit(const EquationFit&) = delete;
    EquationFit& operator=(const EquationFit&) = delete;

    const FoldedRows& data() const { return m_data; }
    const std::vector<Regressor>& parents() const { return m_parents; }
    const Domain& domain() const { return m_domain; }
    ResponseScale scale() const { return m_scale; }
    bool isNumber() const { return m_numbers.has_value(); }
    /// Valid until the next fit.
    PredictorFitter fitter() const;

    const LinearPredictor& score() const { return m_score; }
    /// Takes a score that the fitter has fitted, and guesses the hidden values again.
    void adopt(LinearPredictor score);
    void fit(PredictorForm form) { adopt(fitter().fit(std::move(form), &m_score)); }

    /// None if the noise's spread is the same for everyone.
    const std::optional<LinearPredictor>& spread() const { return m_spread; }
    /// Each also fits the score again, with precise rows counting for more.
    void findSpread();
    void fitSpread(const PredictorForm& form);

    /// Of a number: on its scale and in its unit, each over its row's spread.
    std::vector<double> noise() const;
    const NumericResponse& numbers() const { return *m_numbers; }
    /// How much of a number's value the equation leaves open, in nats for each row. It can be
    /// compared between scales.
    double entropy() const;

    struct Validation {
        /// R² for a number, and for levels the share of the log loss that the parents remove.
        double score = 0;
        /// For each row: the expected number, or the chance of level 1 of two. Empty for more
        /// levels.
        std::vector<double> expected;
    };
    Validation validate(const LinearPredictor& score) const;

private:
    std::vector<double> residuals() const;
    bool downweightOutliers();
    void weighBy(std::optional<LinearPredictor> spread);
    std::vector<double> expected(std::span<const double> means) const;

    const FoldedRows& m_data;
    std::vector<Regressor> m_parents;
    Domain m_domain;
    ResponseScale m_scale;
    std::stop_token m_stop;
    std::vector<double> m_logs;
    std::optional<NumericResponse> m_numbers;
    LinearPredictor m_score;
    std::optional<LinearPredictor> m_spread;
    std::vector<double> m_spreads;
    std::vector<double> m_weights;
};

} // namespace icr
