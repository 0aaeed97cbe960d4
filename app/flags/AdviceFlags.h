#pragma once

#include "app/flags/ClassifierFlags.h"
#include "app/flags/DoubtFlags.h"

#include <map>

namespace icr {
struct SearchSetting;
}

namespace icr::cli {

/// All that decides the advice. Each overrides the project's own setting.
struct AdviceArguments {
    std::vector<Method> methods;
    std::vector<double> targets;
    /// More than one is refused, and so is one beside a target.
    std::vector<Aim> aims;
    bool cautious = false;
    bool robust = false;
    std::optional<double> accepted;
    RivalArguments rivals;
    /// Whether the command has a use for rival graphs beside a robust plan.
    bool scoresRivals = false;

    std::optional<std::string> preset;
    std::map<const SearchSetting*, double> search;
    bool unprovenSteps = false;
    bool leavesData = false;
    std::optional<std::size_t> maxChanges;
    std::vector<std::string> locked;
    ClassifierArguments classifier;
};

/// The method, the target and the classifier, which the figures of any action depend on.
void addAppraisal(const Flags& flags, AdviceArguments& advice);

void addTargets(const Flags& flags, AdviceArguments& advice);
/// What takes the place of a target, and --accepted.
void addAims(const Flags& goal, AdviceArguments& advice);
/// Those, and all that only a search depends on.
void addAdvice(const Flags& flags, AdviceArguments& advice);

/// The project gets the first of several methods or targets. It refuses what it cannot use.
[[nodiscard]] Result<void> applyAdvice(const AdviceArguments& advice, Project& project,
                                       bool assume);

/// Only its target, aim and chance of acceptance.
[[nodiscard]] Result<void> applyGoal(const AdviceArguments& advice, Project& project);

/// Refuses several methods or targets, and says who does.
[[nodiscard]] Result<void> checkOneGoal(const AdviceArguments& advice, std::string_view user);

/// Refuses --cautious and --accepted unless one of the methods is ICR.
[[nodiscard]] Result<void> checkCaution(const AdviceArguments& advice,
                                        const std::vector<Method>& methods);

} // namespace icr::cli
