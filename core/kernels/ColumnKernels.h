#pragma once

#include "core/expression/Expression.h"
#include "core/kernels/Domain.h"
#include "core/kernels/Lanes.h"
#include <algorithm>
#include <array>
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

/// A split of a tree whose nodes and cuts are numbered in single bytes.
struct ByteFork {
    /// Where its input's bins start.
    std::uint32_t column = 0;
    /// The highest bin that goes left.
    std::int8_t cut = 0;
    std::int8_t place = 0;
    /// The right child follows it.
    std::int8_t left = 0;
};

/// Some columns of equal length, so far apart.
struct ColumnBlock {
    const double* first = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;

    /// Past the last column it is the last.
    const double* operator[](std::size_t column) const
    {
        return first + std::min(column, count - 1) * stride;
    }
};

/// The sums of products of four columns with four others, one of the first after another.
using ProductTile = std::array<std::array<double, 4>, 4>;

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
    /// The leaf that each lane of a full batch reaches from place 0. Every fork follows its parent.
    void (*findLeaves)(std::span<const ByteFork> forks, const std::int8_t* bins,
                       std::int8_t* places);
    /// Over so many rows. Nearly all of a fit's time goes here.
    ProductTile (*sumProducts)(ColumnBlock a, ColumnBlock b, std::size_t rows);
};

/// What addScaled limits a product to.
inline constexpr double largestTerm = 1e300;

/// Plain loops over the C library's functions: the reference.
const ColumnKernels& scalarKernels();

/// For the widest vectors that this processor has, or the reference if it has none. They differ
/// from it only in the last bits of sums, sigmoid, exp, log and tanh.
const ColumnKernels& fastestKernels();

} // namespace icr
