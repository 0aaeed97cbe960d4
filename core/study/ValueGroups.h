#pragma once

#include "core/model/Model.h"

namespace icr {

struct ValueGroup {
    std::string name;
    /// Its stretch of the sorted values.
    std::size_t start = 0;
    std::size_t count = 0;
};

/// A group for each level that occurs. Numbers are cut into at most `bins` groups of about equal
/// size, and equal values stay together.
std::vector<ValueGroup> groupValues(const Model& model, NodeId variable, std::vector<double> sorted,
                                    std::size_t bins);

} // namespace icr
