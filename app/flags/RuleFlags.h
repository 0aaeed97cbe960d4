#pragma once

#include "app/flags/Flags.h"
#include "app/flags/Pairs.h"
#include "core/project/document/Project.h"
#include "core/project/editing/DefaultRules.h"

namespace icr::cli {

/// What the flags of `icr fit` say about how each variable may be changed.
struct RuleArguments {
    RuleStyle style = RuleStyle::Realistic;
    bool unprovenSteps = false;
    bool leavesData = false;
    /// If there are any, all others are locked.
    Words levers;
    Words locked;
    Words onlyUp;
    Words onlyDown;
    Words unlocked;
    /// Each NAME=VALUE.
    Words mins;
    Words maxes;
    Words costs;
    Words steps;
    Words smallestMoves;
    Words largestMoves;
    Words pricings;
    Words never;
    Words allowed;
    Words anyValue;
    Words constraints;
    Words unlinked;
};

void addRules(const Flags& flags, RuleArguments& rules);

[[nodiscard]] Result<void> applyRules(const RuleArguments& rules, Project& project);

} // namespace icr::cli
