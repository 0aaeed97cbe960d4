#pragma once

#include "core/data/TextTable.h"
#include "core/project/document/Project.h"
#include "core/project/fitting/FitControl.h"

namespace icr {

class Inquiry;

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
    /// A table with the same rows, whose weights, clusters and censoring are taken over.
    std::shared_ptr<const Table> designOf;
    /// Whether each column is locked that is given no permission, unless it is computed.
    bool locksOthers = false;
    /// A column whose cells the project keeps as its people's ids.
    std::string idColumn;
};

struct FittedProject {
    Project project;

    std::size_t rowsWithGaps = 0;
    /// Columns that neither the graph nor a step names. They are not kept.
    std::vector<std::string> unusedColumns;
    /// About the columns of the project's table.
    std::vector<ColumnWarning> warnings;
    /// Sentences about linked columns, weights, clusters and censoring.
    std::vector<std::string> notes;
};

/// Fits an equation and default action rules for each node of the graph, from the column of its
/// name. The classifier's threshold is left to match the share of unfavourable outcomes. Cycles,
/// unresolved edges, latent nodes and positions are kept. Fails if it is cancelled, and if a
/// question is open.
[[nodiscard]] Result<FittedProject> fitProject(const TextTable& table, const Diagram& diagram,
                                               const FitOptions& options,
                                               const FitControl& control = {});
/// The inquiry gets the notes and questions, even if the fit fails.
[[nodiscard]] Result<FittedProject> fitProject(const TextTable& table, const Diagram& diagram,
                                               const FitOptions& options, Inquiry& inquiry,
                                               const FitControl& control);

/// Which causes a refit pools. One that is to be compared with the earlier fit keeps those of that.
enum class Pooling { ByLocks, AsBefore };

/// Fits each of these variables again from its column, on the parents that its equation names and
/// in the form that it is set to. The project need not be a valid model. A parent without a column
/// stays in the equation with a weight of 0. Fails if it is cancelled.
[[nodiscard]] Result<Project> refitVariables(Project project, std::span<const VariableId> variables,
                                             const FitControl& control = {},
                                             Pooling pooling = Pooling::ByLocks);

/// Gives the variable the answers that its column was read by.
void keepAnswers(ProjectVariable& variable, const Inquiry& inquiry);

} // namespace icr
