#pragma once

#include <cstddef>

namespace icr {

/// The most draws that one batch holds. Its columns then stay in the processor's first cache.
inline constexpr std::size_t batchSize = 256;

/// A quantity across the draws of a batch: a borrowed column, or one constant for all of them.
/// Work on constants is done once, which is how what an action cannot change is folded away.
struct Lanes {
    const double* column = nullptr;
    double constant = 0;

    static Lanes of(double value) { return {nullptr, value}; }

    bool varies() const { return column != nullptr; }
    double operator[](std::size_t lane) const { return varies() ? column[lane] : constant; }
};

/// Room for a batch's results: `count` lanes, at most batchSize.
struct LaneBuffer {
    double* column = nullptr;
    std::size_t count = 1;

    /// Evaluates `valueAt(lane)` for every lane, or just once if no input varies.
    template <class Function>
    Lanes fill(bool varies, Function valueAt) const
    {
        if (!varies) {
            return Lanes::of(valueAt(std::size_t{0}));
        }
        for (std::size_t lane = 0; lane < count; ++lane) {
            column[lane] = valueAt(lane);
        }
        return {column};
    }
};

} // namespace icr
