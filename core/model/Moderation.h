#pragma once

#include "core/model/Formula.h"
#include "core/model/Mechanism.h"

namespace icr {

/// Makes the outcome's chance its mean under a normal posterior of the score, as
/// sigmoid(score / sqrt(1 + pi variance / 8)) (MacKay, 1992). That falls towards one half where
/// the table says little.
struct Moderation {
    /// That of the equation as it is written.
    std::shared_ptr<const Mechanism> plain;
    /// The square root.
    Formula divisor;
};

} // namespace icr
