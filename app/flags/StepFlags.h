#pragma once

#include "app/flags/Flags.h"
#include "app/flags/Pairs.h"
#include "core/base/Diagnostic.h"
#include "core/data/TableStep.h"
#include "core/data/TextTable.h"

namespace icr::cli {

/// What the flags do to a table before it is used.
struct StepArguments {
    /// Each NAME=A,B->C.
    Words merges;
    /// Each NAME=FORMULA.
    Words formulas;
    Words filters;
    std::string weight;
    WeighRows::Kind weightKind = WeighRows::Kind::Automatic;
    bool unweighted = false;
    std::string cluster;
    bool independent = false;
    /// Only a fit has these.
    std::string time;
    std::string horizon;
    bool uncensored = false;

    bool operator==(const StepArguments&) const = default;
};

void addSteps(const Flags& flags, StepArguments& steps);
void addFollowUp(const Flags& flags, StepArguments& steps);

/// What the flags say about clusters and censoring.
[[nodiscard]] Result<std::vector<Answer>> designOf(const StepArguments& arguments);

/// In the order of the members.
[[nodiscard]] Result<std::vector<TableStep>> stepsOf(const StepArguments& arguments,
                                                     const TextTable& table);

/// The items between commas or, if there is one, between bars.
Words listIn(std::string_view text);

} // namespace icr::cli
