#include "core/fit/FormChoice.h"

#include "core/data/Summary.h"
#include "core/fit/FitLimits.h"
#include "core/fit/FittedEquation.h"
#include "core/fit/InteractionSearch.h"

#include <algorithm>
#include <cmath>

namespace icr {

namespace {

using Use = PredictorForm::Use;

/// A fit takes time with the cube of its number of coefficients.
constexpr std::size_t mostCoefficients = 2000;
/// A table this small reads better than the products that would stand for it.
constexpr std::size_t smallTable = 36;
/// Of deviance.
constexpr double clearlyLess = 4;

double skewnessOf(const std::vector<double>& values, const CaseWeights& cases)
{
    const Summary summary = summarize(values, cases.weights);
    double cubes = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double z = (values[row] - summary.mean) / summary.scale();
        cubes += cases[row] * z * z * z;
    }
    return cubes / cases.people(values.size());
}

/// Small counts are left out, since their logarithms are mostly rounding.
bool isSkewedAndPositive(const Column& column, const CaseWeights& cases)
{
    const auto isLarge = [](double value) { return value >= 10; };
    return !hasLevels(column.kind) && column.values.size() >= fewestRowsForShape &&
           std::ranges::min(column.values) > 0 &&
           (column.kind != ValueKind::Whole ||
            2 * std::ranges::count_if(column.values, isLarge) >= std::ssize(column.values)) &&
           skewnessOf(column.values, cases) > 1;
}

std::vector<Regressor> regressorsOf(const FoldedRows& data, const EquationForm& form)
{
    std::vector<Regressor> parents;
    for (const Column& column : data.predictors) {
        const std::size_t at = parents.size();
        const Regressor plain(column, data.expressions[at], form.trends[at],
                              data.rows.size() - data.filledRows.size() * (data.copies - 1));
        parents.push_back(form.logarithms[at] ? plain.logarithm() : plain);
    }
    return parents;
}

std::size_t coefficientCount(const Column& response, std::span<const Regressor> parents, Use use)
{
    std::size_t width = 1;
    for (const Regressor& parent : parents) {
        width += (use == Use::Curve ? parent.curve() : parent.line).width();
    }
    const std::size_t others = std::max<std::size_t>(response.levels.size(), 2) - 1;
    return response.kind == ValueKind::Ordered ? width + others : width * others;
}

class FormChooser {
public:
    FormChooser(const FoldedRows& data, const Domain& domain, EquationForm form,
                std::vector<Regressor> parents, const std::stop_token& stop)
        : m_form(std::move(form)),
          m_fit(std::make_unique<EquationFit>(data, std::move(parents), domain, m_form.scale, stop))
    {
    }

    const EquationFit& fit() const { return *m_fit; }

    void allowCurves(std::size_t most)
    {
        const std::vector<Regressor>& parents = m_fit->parents();
        const std::size_t size = coefficientCount(m_fit->data().response, parents, Use::Curve);
        if (size <= most && size > coefficientCount(m_fit->data().response, parents, Use::Line)) {
            m_fit->fit(m_fit->score().form.with(Use::Curve));
        }
    }

    /// What a scale must be judged with.
    void sketch()
    {
        std::unique_ptr<EquationFit> other = withLogarithms();
        allowCurves(mostFlexibleCoefficients);
        if (other) {
            other->fit(m_fit->score().form);
            if (other->fitter().criterion(other->score()) <
                m_fit->fitter().criterion(m_fit->score()) - clearlyLess) {
                m_fit = std::move(other);
            } else {
                m_form.logarithms.assign(m_form.logarithms.size(), false);
            }
        }
        if (m_fit->isNumber()) {
            m_fit->findSpread();
        }
    }

    ChosenForm refine() &&
    {
        const std::optional<ProbabilityTable> table = ProbabilityTable::of(m_fit->fitter());
        const auto needsTable = [&] {
            return table->isNeededBeside(
                table->expectedBy(m_fit->score(), m_fit->score().fit.coefficients));
        };
        m_form.isTable = table &&
                         (table->cellCount() <= smallTable || m_fit->parents().size() <= 2) &&
                         needsTable();
        std::vector<InteractionTerm> runnersUp =
            m_form.isTable ? std::vector<InteractionTerm>() : findInteractions();
        LinearPredictor curved = m_fit->score();
        if (!m_form.isTable) {
            dropUnprovenCurves();
        }
        if (table && !m_form.isTable && needsTable()) {
            m_form.isTable = true;
            m_fit->adopt(curved);
        }
        ChosenForm chosen = std::move(*this).finish();
        chosen.curved = std::move(curved);
        chosen.runnersUp = std::move(runnersUp);
        return chosen;
    }

    ChosenForm finish() &&
    {
        m_form.score = m_fit->score().form;
        m_form.spread = m_fit->spread() ? std::optional(m_fit->spread()->form) : std::nullopt;
        LinearPredictor curved = m_fit->score();
        return {std::move(m_form), std::move(m_fit), std::move(curved)};
    }

private:
    /// Of each skewed parent whose logarithm gives the better straight line. Null if there is none.
    std::unique_ptr<EquationFit> withLogarithms()
    {
        std::vector<Regressor> parents = m_fit->parents();
        PredictorFitter fitter = m_fit->fitter();
        fitter.parents = parents;
        double deviance = fitter.deviance(m_fit->score());
        for (std::size_t at = 0; at < parents.size(); ++at) {
            if (isSkewedAndPositive(parents[at].column(), fitter.cases)) {
                parents[at] = parents[at].logarithm();
                const double own =
                    fitter.deviance(fitter.fit(m_fit->score().form, &m_fit->score()));
                m_form.logarithms[at] = own < deviance - clearlyLess;
                deviance = m_form.logarithms[at] ? own : deviance;
                parents[at] = m_form.logarithms[at] ? parents[at] : m_fit->parents()[at];
            }
        }
        if (std::ranges::count(m_form.logarithms, true) == 0) {
            return nullptr;
        }
        return std::make_unique<EquationFit>(m_fit->data(), std::move(parents), m_fit->domain(),
                                             m_form.scale, fitter.stop);
    }

    /// Returns the runners-up. A missing product looks like a changing spread, and the reverse, so
    /// the two take turns.
    std::vector<InteractionTerm> findInteractions()
    {
        SearchedPredictor searched;
        for (int turn = 0; turn < 2; ++turn) {
            searched = addInteractions(m_fit->fitter(), m_fit->score());
            if (searched.score.form.products == m_fit->score().form.products) {
                break;
            }
            m_fit->adopt(std::move(searched.score));
            if (!m_fit->isNumber()) {
                break;
            }
            m_fit->findSpread();
        }
        return std::move(searched.runnersUp);
    }

    /// The held-out log-likelihood must gain what BIC asks of one more coefficient, so that a near
    /// tie goes to the shorter equation.
    void dropUnprovenCurves()
    {
        if (!m_fit->score().basis.hasBends()) {
            return;
        }
        const PredictorFitter fitter = m_fit->fitter();
        LinearPredictor score = fitter.dropWeakSplines(m_fit->score());
        if (score.basis.hasBends()) {
            const auto heldOutLoss = [&](const LinearPredictor& own) {
                return crossValidate(fitter.problem(own.basis), own.fit, m_fit->data().foldEnds)
                    .loss;
            };
            LinearPredictor straight = fitter.fit(score.form.with(Use::Line), &score);
            const double gain = (heldOutLoss(straight) - heldOutLoss(score)) / score.fit.dispersion;
            if (!(gain > std::log(fitter.people()) / 2)) {
                score = std::move(straight);
            }
        }
        m_fit->adopt(std::move(score));
    }

    EquationForm m_form;
    std::unique_ptr<EquationFit> m_fit;
};

/// The log scale must explain the values better. A tie goes to it only if it takes the skew out of
/// the noise, and needs no changing spread for that.
bool suitsBetter(const EquationFit& logarithmic, const EquationFit& plain)
{
    const CaseWeights cases = plain.data().cases();
    const bool evens = !logarithmic.spread() && std::abs(skewnessOf(logarithmic.noise(), cases)) <
                                                    skewnessOf(plain.noise(), cases) / 3;
    return plain.entropy() - logarithmic.entropy() > (evens ? -0.01 : 0.02);
}

} // namespace

Result<ChosenForm> chooseForm(const FoldedRows& data, const Domain& domain, MechanismChoice choice,
                              std::span<const Trend> trends, const std::stop_token& stop)
{
    EquationForm form{.trends = {trends.begin(), trends.end()},
                      .logarithms = std::vector(data.predictors.size(), false)};
    form.trends.resize(data.predictors.size());
    const std::vector<Regressor> parents = regressorsOf(data, form);
    if (const std::size_t size = coefficientCount(data.response, parents, Use::Line);
        size > mostCoefficients) {
        return fail("its equation would have {} coefficients, and at most {} can be fitted; "
                    "merge some of its levels or its causes' levels",
                    size, mostCoefficients);
    }
    FormChooser plain(data, domain, form, parents, stop);
    if (choice != MechanismChoice::Automatic) {
        if (choice == MechanismChoice::Smooth) {
            plain.allowCurves(mostCoefficients);
        }
        return std::move(plain).finish();
    }
    plain.sketch();
    if (isSkewedAndPositive(data.response, data.cases())) {
        form.scale = ResponseScale::Log;
        FormChooser logarithmic(data, domain, form, parents, stop);
        logarithmic.sketch();
        if (!stop.stop_requested() && suitsBetter(logarithmic.fit(), plain.fit())) {
            // The log scale may only have stood in for an interaction.
            ChosenForm onLogs = std::move(logarithmic).refine();
            ChosenForm asItIs = std::move(plain).refine();
            return suitsBetter(*onLogs.fit, *asItIs.fit) ? std::move(onLogs) : std::move(asItIs);
        }
    }
    return std::move(plain).refine();
}

std::unique_ptr<EquationFit> fitInForm(const EquationForm& form, const FoldedRows& data,
                                       const Domain& domain, const std::stop_token& stop)
{
    auto fit =
        std::make_unique<EquationFit>(data, regressorsOf(data, form), domain, form.scale, stop);
    fit->fit(form.score);
    for (int turn = 0; turn < 2 && form.spread; ++turn) {
        fit->fitSpread(*form.spread);
    }
    return fit;
}

Expression expressionOf(const EquationForm& form, const EquationFit& fit,
                        std::span<const double> coefficients)
{
    if (const auto table = form.isTable ? ProbabilityTable::of(fit.fitter()) : std::nullopt) {
        return table->expression(table->expectedBy(fit.score(), coefficients));
    }
    return FittedEquation(fit, FittedEquation::Digits::Few)
        .with(fit.score().basis, coefficients,
              fit.spread() ? fit.spread()->fit.coefficients : std::span<const double>());
}

} // namespace icr
