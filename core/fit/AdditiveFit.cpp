#include "core/fit/AdditiveFit.h"

#include "core/fit/FitLimits.h"
#include "core/fit/Likelihood.h"
#include "core/fit/Matrix.h"
#include "core/fit/MissingInformation.h"
#include "core/fit/Sandwich.h"
#include "core/fit/TrendLimits.h"

#include <numeric>

namespace icr {
namespace {

/// Standard deviations of the normal priors, in log-odds or in standard deviations of the response.

constexpr double levelPrior = 1.5;
constexpr double gaussianPrior = 1;

/// With this smoothing weight a spline is all but straight, and with its inverse all but free.
constexpr double mostSmoothing = 1e7;
constexpr double firstSmoothing = 1e-2;

/// Newton's method stops when it expects to gain less log-likelihood than this.
constexpr double tolerance = 1e-3;
/// The same for a ridge fit, as a share of the loss.
constexpr double ridgeTolerance = 1e-11;
constexpr int mostSteps = 50;
/// The smoothing weights are held from this step on, so that the method converges.
constexpr int smoothingSteps = 4;

/// With more rows, one Newton step from the full fit is as good as fitting a fold afresh.
constexpr std::size_t fewRows = 1000;

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

class Solver {
public:
    Solver(const AdditiveProblem& problem, AdditiveFit start)
        : m_problem(problem), m_size(problem.size()), m_fit(std::move(start)), m_limits(problem)
    {
    }

    /// With these penalties in place of the priors, and to full precision.
    Solver(const AdditiveProblem& problem, Vector ridge)
        : m_problem(problem), m_size(problem.size()), m_fit{Vector(m_size, 0)},
          m_ridge(std::move(ridge)), m_limits(problem)
    {
    }

    const AdditiveFit& fit() const { return m_fit; }

    /// `leftOut` rows do not count.
    Expansion expand(RowRange leftOut = {}) const
    {
        Expansion sum = m_ridge ? Expansion() : expandPseudoRows(m_problem, m_fit.coefficients);
        for (const RowRange rows :
             {RowRange{0, leftOut.begin}, {leftOut.end, m_problem.basis.rows()}}) {
            if (rows.begin < rows.end) {
                sum.add(expandLoss(m_problem, m_fit.coefficients, rows));
            }
        }
        return sum;
    }

    void estimate()
    {
        Expansion here = expand();
        for (int step = 0; step < mostSteps && !m_problem.stop.stop_requested(); ++step) {
            if (step < smoothingSteps && !m_ridge) {
                tune(here);
            }
            if (!advance(here, {})) {
                break;
            }
        }
        const CaseWeights& cases = m_problem.cases;
        if (m_problem.stop.stop_requested() ||
            (cases.groupEnds.empty() && cases.filledRows.empty())) {
            return;
        }
        const Matrix supposed(m_size, m_size, m_fit.curvature);
        if (!cases.groupEnds.empty()) {
            allowForGroups(m_fit, m_problem, penalties());
        }
        if (!cases.filledRows.empty()) {
            allowForGaps(m_fit, m_problem, supposed);
        }
    }

    /// Of the terms from `first` on, whose coefficients are still 0.
    AddedTerms evidenceFrom(std::size_t first) const
    {
        const Basis& basis = m_problem.basis;
        const Expansion here = expand();
        const Vector penalty = penalties();
        const Matrix whole = curvature(here, penalty);
        const Matrix slope = descent(here, penalty);
        std::vector<std::size_t> added;
        for (const BasisTerm& term : std::span(basis.terms()).subspan(first)) {
            std::ranges::copy(m_problem.placesOf(term.first, term.width()),
                              std::back_inserter(added));
        }
        std::vector<std::size_t> old(m_size);
        std::iota(old.begin(), old.end(), std::size_t{0});
        std::erase_if(old, [&](std::size_t at) { return std::ranges::count(added, at) > 0; });
        const std::array<std::size_t, 1> only{0};
        const Matrix shared = submatrix(whole, old, added);
        const Matrix explained = solve(submatrix(whole, old, old), shared);
        AddedTerms result{submatrix(whole, added, added), Matrix(added.size(), 1)};
        result.information.addBlock(0, 0, crossProduct(shared, explained), -1);
        const double unit = 1 / std::sqrt(m_fit.dispersion);
        result.score.addBlock(0, 0, submatrix(slope, added, only), unit);
        result.score.addBlock(0, 0, crossProduct(explained, submatrix(slope, old, only)), -unit);
        return result;
    }

    void refitWithout(RowRange fold, Expansion here)
    {
        if (m_problem.basis.rows() > fewRows) {
            const Vector before = m_fit.coefficients;
            move(before, newtonStep(here, penalties()), 1);
            if (cutsRise()) {
                return;
            }
            m_fit.coefficients = before;
        }
        for (int step = 0; step < mostSteps && advance(here, fold); ++step) {
        }
    }

private:
    bool gaussian() const { return m_problem.family == Family::Gaussian; }

    bool cutsRise() const
    {
        const auto cuts = std::span(m_fit.coefficients).last(m_problem.cutCount());
        return std::ranges::adjacent_find(cuts, std::greater_equal()) == cuts.end();
    }

    template <class Visit>
    void forEachBend(const BasisTerm& term, Visit visit) const
    {
        for (std::size_t score = 0; score < m_problem.scoreCount(); ++score) {
            for (std::size_t bend = 0; bend < term.bends.size(); ++bend) {
                visit(score * m_problem.basis.width() + term.first + 1 + bend);
            }
        }
    }

    /// The objective is the loss plus half the sum of these times the squared coefficients.
    Vector penalties() const
    {
        if (m_ridge) {
            return *m_ridge;
        }
        const Basis& basis = m_problem.basis;
        // The floor keeps the equations solvable when collinear parents leave no residual.
        const double least = 1e-11 * m_problem.cases.people(basis.rows());
        Vector result(m_size, 0);
        for (std::size_t at = 0; at < basis.terms().size(); ++at) {
            const BasisTerm& term = basis.terms()[at];
            const double prior = term.priorWidening * (gaussian()        ? gaussianPrior
                                                       : term.isFactor() ? levelPrior
                                                                         : slopePrior);
            for (std::size_t score = 0; score < m_problem.scoreCount(); ++score) {
                std::fill_n(&result[score * basis.width() + term.first], term.width(),
                            (term.prior ? 1 / (*term.prior * *term.prior)
                                        : m_fit.dispersion / (prior * prior)) +
                                least);
            }
            forEachBend(term, [&](std::size_t bend) {
                result[bend] =
                    term.smoothing.value_or(m_fit.dispersion * m_fit.smoothing[at]) + least * 1e-6;
            });
        }
        if (m_problem.family == Family::OrderedLogit) {
            // The cuts take the intercept's place.
            result.front() = 1e12;
        }
        return result;
    }

    double objective(const Expansion& here, const Vector& penalty) const
    {
        double sum = here.loss;
        for (std::size_t at = 0; at < m_size; ++at) {
            sum += penalty[at] * m_fit.coefficients[at] * m_fit.coefficients[at] / 2;
        }
        return sum;
    }

    Matrix curvature(const Expansion& here, const Vector& penalty) const
    {
        Matrix result(m_size, m_size, here.hessian);
        for (std::size_t at = 0; at < m_size; ++at) {
            result(at, at) += penalty[at];
        }
        return result;
    }

    Matrix descent(const Expansion& here, const Vector& penalty) const
    {
        Matrix result(m_size, 1);
        for (std::size_t at = 0; at < m_size; ++at) {
            result(at, 0) = -here.gradient[at] - penalty[at] * m_fit.coefficients[at];
        }
        return result;
    }

    Vector newtonStep(const Expansion& here, const Vector& penalty) const
    {
        const Matrix curved = curvature(here, penalty);
        return m_limits.restrain(m_fit.coefficients,
                                 solve(curved, descent(here, penalty)).release(), curved);
    }

    void move(const Vector& from, const Vector& step, double length)
    {
        for (std::size_t at = 0; at < m_size; ++at) {
            m_fit.coefficients[at] = from[at] + length * step[at];
        }
    }

    /// One damped Newton step. Returns whether another is worth taking.
    bool advance(Expansion& here, RowRange leftOut)
    {
        const Vector penalty = penalties();
        const Vector from = m_fit.coefficients;
        const Vector step = newtonStep(here, penalty);
        const double before = objective(here, penalty);
        const double enough = m_ridge ? ridgeTolerance * (1 + before) : tolerance;
        m_fit.loss = here.loss;
        m_fit.curvature = curvature(here, penalty).release();
        if (gaussian() || dot(step, descent(here, penalty).release()) < 2 * enough) {
            move(from, step, 1);
            const Vector curved =
                product(Matrix(m_size, m_size, here.hessian), Matrix(m_size, 1, step)).release();
            m_fit.loss += dot(step, here.gradient) + dot(step, curved) / 2;
            return false;
        }
        for (int halvings = 0; halvings < 20; ++halvings) {
            move(from, step, std::ldexp(1.0, -halvings));
            if (Expansion there = expand(leftOut); objective(there, penalty) <= before) {
                here = std::move(there);
                return true;
            }
        }
        m_fit.coefficients = from;
        return false;
    }

    /// Maximises the marginal likelihood of the loss's quadratic approximation, by the update of
    /// Fellner and Schall: a spline's weight becomes its degrees of freedom over its roughness.
    void tune(const Expansion& here)
    {
        const Basis& basis = m_problem.basis;
        const bool hasFreeBends = std::ranges::any_of(basis.terms(), [](const BasisTerm& term) {
            return !term.bends.empty() && !term.smoothing;
        });
        for (int round = 0; round < 30 && (gaussian() || hasFreeBends); ++round) {
            const Vector penalty = penalties();
            const Matrix covariance = inverse(curvature(here, penalty));
            const Matrix step = product(covariance, descent(here, penalty));
            const auto freedom = [&](std::size_t at) {
                return 1 - penalty[at] * covariance(at, at);
            };
            double change = 0;
            if (gaussian()) {
                const Matrix curved = product(Matrix(m_size, m_size, here.hessian), step);
                double squares = 2 * here.loss;
                double left = m_problem.cases.people(basis.rows());
                for (std::size_t at = 0; at < m_size; ++at) {
                    squares += step(at, 0) * (2 * here.gradient[at] + curved(at, 0));
                    left -= freedom(at) / m_problem.cases.designEffect;
                }
                const double next = std::max(squares / std::max(left, 1.0), 1e-12);
                change = std::abs(std::log(next / std::exchange(m_fit.dispersion, next)));
            }
            for (std::size_t term = 0; term < basis.terms().size(); ++term) {
                double used = 0;
                double roughness = 0;
                forEachBend(basis.terms()[term], [&](std::size_t at) {
                    used += freedom(at);
                    roughness += std::pow(m_fit.coefficients[at] + step(at, 0), 2);
                });
                change = std::max(change, std::abs(used - m_fit.effectiveFreedom[term]));
                m_fit.effectiveFreedom[term] = used;
                m_fit.smoothing[term] =
                    used > 0 && roughness > 0
                        ? std::clamp(used / roughness, 1 / mostSmoothing, mostSmoothing)
                        : mostSmoothing;
            }
            if (change < 0.01 || m_problem.stop.stop_requested()) {
                break;
            }
        }
    }

    const AdditiveProblem& m_problem;
    std::size_t m_size;
    AdditiveFit m_fit;
    std::optional<Vector> m_ridge;
    TrendLimits m_limits;
};

AdditiveFit blankFit(const AdditiveProblem& problem)
{
    const std::size_t terms = problem.basis.terms().size();
    return {Vector(problem.size(), 0), Vector(terms, firstSmoothing), Vector(terms, 0)};
}

AdditiveFit carryOver(const AdditiveProblem& problem, const Basis& earlierBasis,
                      const AdditiveFit& earlier)
{
    AdditiveFit start = blankFit(problem);
    start.dispersion = earlier.dispersion;
    start.coefficients = inBasisOf(problem, earlierBasis, earlier.coefficients);
    const std::vector<BasisTerm>& terms = problem.basis.terms();
    for (std::size_t at = 0; at < terms.size(); ++at) {
        // Only a line is sure to keep to a trend.
        if (terms[at].trend != Trend::Free) {
            for (const std::size_t place :
                 problem.placesOf(terms[at].first + 1, terms[at].width() - 1)) {
                start.coefficients[place] = 0;
            }
        }
        const auto old =
            std::ranges::find(earlierBasis.terms(), terms[at].expression, &BasisTerm::expression);
        if (old != earlierBasis.terms().end() && !old->bends.empty()) {
            start.smoothing[at] =
                earlier.smoothing[static_cast<std::size_t>(old - earlierBasis.terms().begin())];
        }
    }
    return start;
}

AdditiveFit estimateFrom(const AdditiveProblem& problem, AdditiveFit start)
{
    Solver solver(problem, std::move(start));
    solver.estimate();
    return solver.fit();
}

} // namespace

std::vector<std::size_t> AdditiveProblem::placesOf(std::size_t first, std::size_t count) const
{
    std::vector<std::size_t> places;
    for (std::size_t score = 0; score < scoreCount(); ++score) {
        for (std::size_t at = first; at < first + count; ++at) {
            places.push_back(score * basis.width() + at);
        }
    }
    return places;
}

AdditiveFit fitAdditive(const AdditiveProblem& problem)
{
    AdditiveFit start = blankFit(problem);
    if (problem.family == Family::Gaussian) {
        return estimateFrom(problem, std::move(start));
    }
    Vector counts(problem.levelCount, 0.5);
    for (std::size_t row = 0; row < problem.response.size(); ++row) {
        counts[static_cast<std::size_t>(problem.response[row])] += problem.cases[row];
    }
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double below = 0;
    for (std::size_t level = 1; level < counts.size(); ++level) {
        below += counts[level - 1];
        if (problem.family == Family::Multinomial) {
            start.coefficients[(level - 1) * problem.basis.width()] =
                std::log(counts[level] / counts[0]);
        } else {
            start.coefficients[problem.basis.width() + level - 1] =
                std::log(below / (total - below));
        }
    }
    return estimateFrom(problem, std::move(start));
}

AdditiveFit fitAdditive(const AdditiveProblem& problem, const Basis& earlierBasis,
                        const AdditiveFit& earlier)
{
    return estimateFrom(problem, carryOver(problem, earlierBasis, earlier));
}

std::vector<double> inBasisOf(const AdditiveProblem& problem, const Basis& other,
                              std::span<const double> coefficients)
{
    const Basis& basis = problem.basis;
    std::vector<double> result(problem.size(), 0);
    for (std::size_t score = 0; score < problem.scoreCount(); ++score) {
        result[score * basis.width()] = coefficients[score * other.width()];
    }
    for (const BasisTerm& term : basis.terms()) {
        const auto same = std::ranges::find(other.terms(), term.expression, &BasisTerm::expression);
        for (std::size_t score = 0; same != other.terms().end() && score < problem.scoreCount();
             ++score) {
            std::copy_n(&coefficients[score * other.width() + same->first],
                        std::min(same->width(), term.width()),
                        &result[score * basis.width() + term.first]);
        }
    }
    std::ranges::copy(coefficients.last(problem.cutCount()),
                      std::span(result).last(problem.cutCount()).begin());
    return result;
}

AddedTerms evidenceOfAdding(const AdditiveProblem& problem, const Basis& earlierBasis,
                            const AdditiveFit& earlier)
{
    return Solver(problem, carryOver(problem, earlierBasis, earlier))
        .evidenceFrom(earlierBasis.terms().size());
}

std::vector<double> fitWithRidge(const AdditiveProblem& problem, std::vector<double> penalties)
{
    Solver solver(problem, std::move(penalties));
    solver.estimate();
    return solver.fit().coefficients;
}

std::vector<double> scoresOf(const AdditiveProblem& problem, const AdditiveFit& fit)
{
    Vector scores;
    measureLoss(problem, fit.coefficients, {0, problem.basis.rows()}, scores);
    return scores;
}

HeldOut crossValidate(const AdditiveProblem& problem, const AdditiveFit& fit,
                      std::span<const std::size_t> foldEnds)
{
    std::vector<RowRange> folds;
    std::vector<Expansion> parts;
    Expansion all = expandPseudoRows(problem, fit.coefficients);
    for (const std::size_t end : foldEnds) {
        folds.push_back({folds.empty() ? 0 : folds.back().end, end});
        all.add(parts.emplace_back(expandLoss(problem, fit.coefficients, folds.back())));
    }
    HeldOut result;
    for (std::size_t at = 0; at < folds.size(); ++at) {
        Expansion rest = all;
        rest.add(parts[at], -1);
        Solver solver(problem, fit);
        solver.refitWithout(folds[at], std::move(rest));
        result.loss += measureLoss(problem, solver.fit().coefficients, folds[at], result.scores);
    }
    return result;
}

} // namespace icr
