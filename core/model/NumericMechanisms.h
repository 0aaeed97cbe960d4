#pragma once

#include "core/kernels/Domain.h"
#include "core/model/Distribution.h"
#include "core/model/Mechanism.h"

#include <memory>

namespace icr {

struct AddedNoise {
    NoiseLaw law = NoiseLaw::Normal;
    /// -1 if it is subtracted.
    double sign = 1;
    /// The noise before scaling, unless its shape depends on the parents.
    std::optional<Distribution> fixed;
    /// Whether the equation multiplies it by something.
    bool hasFactor = false;
    /// Whether the value is exp of the sum.
    bool isLogScale = false;
};

/// value = location + sign * spread * noise, moved into the domain. The program gives location,
/// spread, and the shape and rate of the noise's Distribution.
///
/// Fixed noise keeps its value in a counterfactual. Noise whose shape depends on the parents, as in
/// poisson(exp(x)), keeps its quantile instead. A value at an end of the domain, or a rounded one,
/// leaves an interval of noise, from which a counterfactual draws.
std::unique_ptr<Mechanism> makeNumericMechanism(Program program, const AddedNoise& noise,
                                                const Domain& domain);

} // namespace icr
