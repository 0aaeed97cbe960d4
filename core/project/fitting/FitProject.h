#pragma once

#include "core/base/Inquiry.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/TextTable.h"
#include "core/project/document/Project.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/fitting/FitControl.h"

namespace icr {

/// What the user says about a column. Whatever is unset is detected.
struct ColumnChoice {
    std::string column;
    std::optional<ValueKind> kind;
    /// All of them, in order. Without a kind, they make the column ordered.
    std::vector<std::string> levels;
    MechanismChoice mechanism = MechanismChoice::Automatic;
    /// By default dates, age, sex and the like are locked.
    std::optional<Permission> permission;

    bool operator==(const ColumnChoice&) const = default;
};

/// A graph node whose column has another name. With no column, the node counts as latent.
struct NodeColumn {
    std::string node;
    std::string column;
};

struct FitOptions {
    /// A column that is also a node of the graph, or among `unconnected`.
    std::string outcome;
    /// One of the outcome's values, a comparison such as ">=10", or several with " or " between
    /// them.
    std::string favourable;
    std::vector<std::string> locked;
    std::vector<ColumnChoice> columns;
    std::vector<NodeColumn> matches;
    /// Columns to keep as variables without edges, although the graph does not name them.
    std::vector<std::string> unconnected;
    RuleStyle rules = RuleStyle::Realistic;
    /// Carried out before the fit. They may read any column, and add one that the graph names.
    std::vector<TableStep> steps;
    /// Columns that stay ordinary variables, although they look computed or one-hot. With wide
    /// rules, all do.
    std::vector<std::string> unlinked;
    /// What the user says about the cells, whether or not they would be asked.
    std::vector<Answer> answers;
    /// Whether an open question takes its proposed answer, and does not stop the fit.
    bool assume = false;
    /// Whether the weights that the file declares are set aside.
    bool unweighted = false;
};

struct GapCount {
    std::string column;
    std::size_t rows = 0;
};

struct FittedProject {
    Project project;
    /// Rows without any gap.
    std::size_t rowsUsed = 0;
    /// They count for each equation whose columns they have, but get no recommendation.
    std::size_t rowsWithGaps = 0;
    /// Only columns that have some.
    std::vector<GapCount> gaps;
    /// Columns that neither the graph nor a step names. They are not kept.
    std::vector<std::string> unusedColumns;
    /// About the columns of the project's table.
    std::vector<ColumnWarning> warnings;
    /// Sentences about linked columns and weights.
    std::vector<std::string> notes;
};

/// Fits an equation and default action rules for each node of the graph, from the column of its
/// name. The classifier's threshold is left to match the share of unfavourable outcomes. Cycles,
/// unresolved edges, latent nodes and positions are kept. Fails if it is cancelled, and if a
/// question is open.
[[nodiscard]] Result<FittedProject> fitProject(const TextTable& table, const Diagram& diagram,
                                               const FitOptions& options,
                                               const FitControl& control = {});
[[nodiscard]] Result<FittedProject> fitProject(const TextTable& table, const CausalGraph& graph,
                                               const FitOptions& options);
/// The inquiry gets the notes and questions, even if the fit fails.
[[nodiscard]] Result<FittedProject> fitProject(const TextTable& table, const Diagram& diagram,
                                               const FitOptions& options, Inquiry& inquiry,
                                               const FitControl& control);

/// Fits each of these variables again from its column, on the parents that its equation names and
/// in the form that it is set to. The project need not be a valid model. A parent without a column
/// stays in the equation with a weight of 0. Fails if it is cancelled.
[[nodiscard]] Result<Project> refitVariables(Project project, std::span<const VariableId> variables,
                                             const std::stop_token& stop = {});
[[nodiscard]] Result<Project> refitVariables(Project project, std::span<const VariableId> variables,
                                             const FitControl& control);

/// What was done about missing values, in a sentence or two. Empty if there are none.
std::string describeGaps(const Table& table);
/// Of the columns that the variables of a project with a table stand for.
std::string describeGaps(const Project& project);

/// Gives the variable the answers that its column was read by.
void keepAnswers(ProjectVariable& variable, const Inquiry& inquiry);

/// Refuses a project whose table has too few complete rows, or only one outcome.
[[nodiscard]] Result<void> checkFittable(const Project& project);

} // namespace icr
