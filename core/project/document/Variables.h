#pragma once

#include "core/base/DiagnosticWords.h"
#include "core/project/document/Project.h"

#include <stop_token>

// Looking variables up in a project that need not be a valid model.

namespace icr {

/// Null if there is none.
const ProjectVariable* findVariable(const Project& project, VariableId id);
ProjectVariable* findVariable(Project& project, VariableId id);
const ProjectVariable* findVariable(const Project& project, std::string_view name);

/// What its equation names from left to right, and then its new parents.
std::vector<std::string> parentNamesOf(const VariableDefinition& variable);
/// Those of them that exist.
std::vector<VariableId> parentsOf(const Project& project, const ProjectVariable& variable);
bool outcomeHasCauses(const Project& project);

/// Null if the project has no table, or the table has no column of that name.
const Column* columnOf(const Project& project, const ProjectVariable& variable);

/// What the effect's equation is required to do as this cause goes up.
Trend trendOf(const ProjectVariable& effect, VariableId cause);

/// Of those of its pooled causes that exist.
std::set<std::string> pooledNamesOf(const Project& project, const ProjectVariable& effect);

/// The level's name, or its code if it has none.
std::string levelName(const VariableDefinition& variable, std::size_t code);

/// Its wording's name, a label that is short enough to serve as one, or else its own name.
const std::string& readableName(const ProjectVariable& variable);

/// As within a sentence, in the project's wording. No two variables have the same.
std::string shownNameOf(const Project& project, const ProjectVariable& variable);
VariableNames variableNamesOf(const Project& project);

/// Those whose name, wording or label speaks of age, sex or the like.
std::vector<NodeId> unchangeableVariables(const Project& project);

/// Those that a given classifier reads and that are locked and without arrows. The graph claims
/// nothing about them.
std::vector<NodeId> heldInputs(const Project& project, const Model& model);

/// These variables in this order, and then a stand-in for the outcome, since a project's own may be
/// missing or broken.
[[nodiscard]] Result<Model> modelWithoutOutcome(std::vector<VariableDefinition> variables);

struct ValueShape {
    ValueKind kind = ValueKind::Continuous;
    /// 0 for a number.
    std::size_t levelCount = 0;
};

/// What the equation gives. While it does not parse, a guess from how it begins.
ValueShape shapeOf(const VariableDefinition& variable);

/// The variable's column without its gaps if it has one, and otherwise `rows` draws. Only the
/// variable and its ancestors need be valid.
[[nodiscard]] Result<std::vector<double>>
valuesOf(const Project& project, VariableId id, std::size_t rows, const std::stop_token& stop = {});

} // namespace icr
