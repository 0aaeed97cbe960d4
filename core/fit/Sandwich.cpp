#include "core/fit/Sandwich.h"

#include "core/fit/Likelihood.h"

namespace icr {

void allowForGroups(AdditiveFit& fit, const AdditiveProblem& problem,
                    std::span<const double> penalties)
{
    // A larger fit gets the plain sandwich, since the jackknife solves a system for each group.
    constexpr std::size_t mostJackknifed = 150;
    const std::size_t size = problem.size();
    const std::span<const std::size_t> ends = problem.cases.groupEnds;
    const Matrix curvature(size, size, fit.curvature);
    const Matrix supposed = inverse(curvature);

    Matrix steps(ends.size(), size);
    for (std::size_t group = 0; group < ends.size(); ++group) {
        const Expansion own =
            expandLoss(problem, fit.coefficients, {group == 0 ? 0 : ends[group - 1], ends[group]});
        const Matrix gradient(size, 1, own.gradient);
        Matrix rest = curvature;
        rest.addBlock(0, 0, Matrix(size, size, own.hessian), -1);
        const Matrix step = size <= mostJackknifed && ends.size() > 1 ? solve(rest, gradient)
                                                                      : product(supposed, gradient);
        steps.addBlock(group, 0, Matrix(1, size, {step.data(), size}),
                       1 / std::sqrt(fit.dispersion));
    }

    double freedom = 0;
    for (std::size_t at = 0; at < size; ++at) {
        freedom += 1 - penalties[at] * supposed(at, at);
    }
    const double share =
        std::min(1.0, freedom / static_cast<double>(ends.size())) / problem.cases.designEffect;
    Matrix covariance = gram(steps);
    covariance.addBlock(0, 0, supposed, share);
    covariance.addBlock(0, 0, gram(supposed, penalties), 1 - share);

    fit.varianceRatios.resize(size);
    for (std::size_t at = 0; at < size; ++at) {
        fit.varianceRatios[at] = covariance(at, at) / supposed(at, at);
    }
    fit.curvature = inverse(covariance).release();
}

} // namespace icr
