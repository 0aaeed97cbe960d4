#pragma once

#include "core/model/Model.h"

#include <vector>

namespace icr {

/// Values that a model's hidden variables may have for one person.
struct HiddenPoint {
    /// In the order of `Model::hidden`.
    std::vector<double> values;
    double weight = 0;
    /// The chance of the favourable outcome, given these values and the features that are seen.
    double favourable = 0;
};

/// A quadrature of the hidden variables given the person's features, apart from those in `unseen`,
/// which must include their own descendants. The weights add up to 1. Levels and counts are
/// enumerated. Numbers get an even grid, which is moved and turned until it covers what the
/// features leave possible.
[[nodiscard]] Result<std::vector<HiddenPoint>>
hiddenPoints(const Model& model, const Values& person, const NodeSet& unseen);

} // namespace icr
