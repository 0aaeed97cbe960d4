#pragma once

#include <limits>
#include <span>
#include <vector>

namespace icr {

struct Gene {
    enum class Kind {
        Real,
        /// A whole number that rests at 0, which its range includes. Leaving it at rest is a choice
        /// of its own, not just a small value.
        Steps,
        /// As Steps, but no value is closer to one than to another.
        Choice,
    };

    Kind kind = Kind::Real;
    double low = 0;
    double high = 1;
    /// For Steps: a typical distance to mutate by.
    double spread = 1;
};

/// Both are minimised, and neither is NaN.
struct Objectives {
    double first = 0;
    double second = 0;

    bool operator==(const Objectives&) const = default;
};

using Genome = std::vector<double>;

/// All that the optimiser knows of what it optimises.
struct Problem {
    /// At least one.
    std::vector<Gene> genes;
    /// How many Steps and Choice genes may be away from rest at once.
    std::size_t mostActive = std::numeric_limits<std::size_t>::max();
    /// Valid genomes that compete for a place in the first population.
    std::vector<Genome> seeds;
};

} // namespace icr
