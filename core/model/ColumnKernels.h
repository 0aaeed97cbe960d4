#pragma once

#include "core/model/Domain.h"
#include "core/model/Equation.h"
#include "core/model/Lanes.h"
#include <cstdint>
#include <span>

namespace icr {

/// A test that sends each lane one of two ways.
struct Fork {
    const double* column = nullptr;
    double value = 0;
    /// Whether the first way is for lanes that equal the value, or for all up to it.
    bool exactly = false;
};

/// weight * max(x - knot, 0)^3, one of the terms that a spline is the sum of.
struct Cube {
    double knot = 0;
    double weight = 0;
};

/// A small whole number for each of a full batch's lanes, or one for all of them.
struct Codes {
    const std::int16_t* column = nullptr;
    std::int16_t constant = 0;
};

/// The loops over a column that nearly all sampling time is spent in. Kernels.h says what each
/// does, and keeps constants away from them. The output may be one of the inputs.
struct ColumnKernels {
    void (*compute)(Operation operation, Lanes a, Lanes b, LaneBuffer out);
    void (*addScaled)(Lanes sum, double slope, Lanes values, LaneBuffer out);
    void (*choose)(const Fork& fork, Lanes first, Lanes second, LaneBuffer out);
    void (*nearestIn)(const Domain& domain, Lanes values, LaneBuffer out);
    double (*dot)(Lanes a, Lanes b, std::size_t count);
    bool (*allWithin)(Lanes values, double low, double high, std::size_t count);
    void (*addCubes)(Lanes sum, std::span<const Cube> cubes, Lanes x, LaneBuffer out);
    /// `first` where the bin is at most the cut, and otherwise `second`, for a full batch.
    void (*chooseCodes)(const std::int16_t* bins, std::int16_t cut, Codes first, Codes second,
                        std::int16_t* out);
};

/// What addScaled limits a product to.
inline constexpr double largestTerm = 1e300;

/// Plain loops over the C library's functions: the reference.
const ColumnKernels& scalarKernels();

/// For the widest vectors that this processor has, or the reference if it has none. They differ
/// from it only in the last bits of sums, sigmoid, exp, log and tanh.
const ColumnKernels& fastestKernels();

} // namespace icr
