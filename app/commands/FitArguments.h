#pragma once

#include "app/flags/AdviceFlags.h"
#include "app/flags/ClassifierFlags.h"
#include "app/flags/ColumnFlags.h"
#include "app/flags/DoubtFlags.h"
#include "app/flags/GraphFlags.h"
#include "app/flags/RuleFlags.h"
#include "app/flags/SharedFlags.h"
#include "app/flags/WordingFlags.h"

namespace icr::cli {

/// For a project from a table, a Bayesian network or typed equations.
struct FitArguments {
    std::string data;
    std::string graph;
    ColumnArguments columns;
    GraphFileArguments graphFile;
    std::string outcome;
    std::string id;
    Words favourable;
    RuleArguments rules;
    /// Each NAME=VALUE.
    Words mechanisms;
    Words equations;
    Words matches;
    WordingArguments wording;
    ClassifierArguments classifier;
    /// Each CAUSE=EFFECT.
    Words raises;
    Words lowers;
    Words hidden;
    RivalArguments rivals;
    /// Only its goal.
    AdviceArguments goal;
    /// For its name, description, credit and notice.
    Project about;
};

void addAbout(const Flags& flags, Project& project);
RivalArguments rivalsOf(const FitArguments& arguments);
/// Applies the rules, the wording, typed equations and the goal.
[[nodiscard]] Result<void> adjustProject(Project& project, const FitArguments& arguments);
/// Applies all flags to a project whose people are simulated, and checks that it runs.
[[nodiscard]] Result<Project> finishWithoutTable(Project project, const FitArguments& arguments,
                                                 const CommonArguments& common);

} // namespace icr::cli
