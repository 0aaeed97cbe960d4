#pragma once

#include "core/lesson/Readings.h"

namespace icr {

/// The first of the exercise's requirements that does not hold, or null if it is solved. The answer
/// is what the user typed, if the exercise asks for a number.
[[nodiscard]] Result<const Requirement*>
firstUnmet(const Exercise& exercise, const Readings& readings, std::string_view answer);

struct ModelAnswer {
    double value = 0;
    /// It is then typed as a percentage.
    bool isProbability = false;
};

/// None for an exercise that asks for no number.
[[nodiscard]] Result<std::optional<ModelAnswer>> modelAnswer(const Exercise& exercise,
                                                             const Readings& readings);

} // namespace icr
