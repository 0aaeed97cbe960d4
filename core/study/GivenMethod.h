#pragma once

#include "core/project/fitting/FitControl.h"
#include "core/study/StudyResults.h"

namespace icr {

/// One of a study's people. The people of a counted row share one.
struct StudyPlace {
    std::size_t project = 0;
    std::size_t run = 0;
    std::size_t row = 0;

    auto operator<=>(const StudyPlace&) const = default;
};

/// The study with these actions as a further method, in place of any earlier given one. They are
/// carried out with the same noise as those of the other methods. Whoever has none does nothing.
/// Fails if it is cancelled.
[[nodiscard]] Result<StudyResults> withGivenMethod(StudyResults results, const std::string& name,
                                                   const std::map<StudyPlace, Action>& actions,
                                                   const FitControl& control = {});

/// Means over those who acted by the given method.
struct GivenSummary {
    struct Comparison {
        std::size_t people = 0;
        double cost = gap;
        double cheapest = gap;
    };
    std::size_t acted = 0;
    /// Each is over those for whom the rules allow a plan that does as well.
    Comparison improvement;
    Comparison acceptance;
    std::size_t proven = 0;
    std::size_t breakingRules = 0;
};

GivenSummary summarizeGivenMethod(const ProjectResults& project);

/// Its cost beside the cheapest. Empty if the study has no given method, or nobody acted by it.
std::string givenMethodInWords(const StudyResults& results, std::size_t project);

} // namespace icr
