#pragma once

#include <cstddef>
#include <vector>

namespace icr {

struct Observation {
    double x = 0;
    double y = 0;
    double weight = 1;
};

struct BinMean {
    double x = 0;
    double y = 0;
    double standardError = 0;
    std::size_t count = 0;
};

/// The means of at most `most` groups of about equal size, by rising x. Equal x stay together, and
/// if there are no more than `most` different ones, each is a group.
std::vector<BinMean> binMeans(std::vector<Observation> observations, std::size_t most);

/// Observed shares against predicted chances, given as x with 0 or 1 as y. The standard error is
/// the one that the prediction implies, so it is not 0 for a group that is all alike.
std::vector<BinMean> calibrationOf(std::vector<Observation> observations);

} // namespace icr
