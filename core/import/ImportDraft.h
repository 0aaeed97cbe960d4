#pragma once

#include "core/import/ImportOrder.h"
#include "core/io/graphs/GraphReader.h"
#include "core/project/fitting/ColumnMatching.h"
#include "core/project/fitting/TableReview.h"

namespace icr {

/// What the user has said about one column.
struct ColumnSetting {
    ColumnChoice choice;
    /// Unset until they tick or clear it.
    std::optional<bool> use;
};

/// What stands between the user and the project.
struct ImportObstacle {
    enum class Step { Table, Graph, Outcome, Questions, Waiting };

    Step step = Step::Table;
    /// For the user.
    std::string text;
    /// As opposed to something that is only not chosen yet.
    bool isError = false;
};

/// A node that no column is named after.
struct UnmatchedNode {
    std::string name;
    /// Has the likely column, if there is one.
    NodeMatch match;
};

/// A table and a graph on their way to becoming a project, with all that the user has chosen.
/// Nothing here is slow: reading, reviewing and fitting are left to the caller.
class ImportDraft {
public:
    void removeTable();
    /// Forgets the table's settings. A base is the project that the coming table is taken from,
    /// whose rules and labels carry over.
    void expectTable(std::shared_ptr<const Project> base = nullptr);
    /// Null for one that could not be read. What was set for a column outlasts a change of the
    /// format.
    void setTable(std::shared_ptr<const ImportedTable> table);
    /// With what its reading has asked.
    void setGraph(std::optional<ImportedGraph> graph, std::vector<Diagnostic> questions = {});
    void setReview(TableReview review) { m_review = std::move(review); }

    void setSetting(std::size_t column, ColumnSetting setting)
    {
        m_settings[column] = std::move(setting);
    }
    /// Ticks or clears every column that is not required.
    void useAll(bool use);
    /// To one of `questions`. The files must then be reviewed or read again.
    void answer(const Answer& answer);
    /// In place of those that the column had.
    void setMissingCodes(std::size_t column, const std::vector<std::string>& codes);
    /// The column that weighs the rows, or none if it is empty.
    void setWeight(std::string column) { m_weight = std::move(column); }
    /// The column of the people's ids, likewise.
    void setIdColumn(std::string column) { m_idColumn = std::move(column); }
    /// An empty column says that the node was not measured. None takes the answer back.
    void setMatch(const std::string& node, std::optional<std::string> column);
    /// A column or, without a table, a node.
    void setOutcome(std::string name);
    void setFavourable(std::string value) { m_favourable = std::move(value); }

    /// Null until one is read.
    const ImportedTable* table() const { return m_table.get(); }
    /// Null until the table is first reviewed. It may lag behind the settings.
    const TableReview* review() const { return m_review ? &*m_review : nullptr; }
    const ColumnSetting& setting(std::size_t column) const { return m_settings[column]; }
    /// Whether the graph or the outcome needs it.
    bool isRequired(std::size_t column) const;
    bool isUsed(std::size_t column) const;
    /// As chosen, or else as a fit would have it.
    Permission permission(std::size_t column) const;
    std::vector<std::string> missingCodes(std::size_t column) const;
    const std::vector<Answer>& answers() const { return m_answers; }
    /// About the graph and the columns in use, whether open or answered.
    std::vector<Diagnostic> questions() const;
    std::optional<std::size_t> outcomeColumn() const;

    const ImportedGraph* graph() const { return m_graph ? &*m_graph : nullptr; }
    const std::vector<UnmatchedNode>& unmatchedNodes() const { return m_unmatched; }
    std::optional<std::string> matchOf(const std::string& node) const;
    const std::string& weight() const { return m_weight; }
    const std::string& idColumn() const { return m_idColumn; }
    /// The answer about clusters or about censoring, as given or else as proposed. Its first value
    /// is the column, if it has one.
    std::optional<Answer> designAnswer(Choice topic) const;
    /// Whether it holds the ids, the weights, the clusters or the follow-up time.
    bool isOfDesign(std::size_t column) const;
    /// Whether the table comes from a project that has any of the three. They then stay as they
    /// are, since its outcome may have been cut at a horizon.
    bool hasFixedDesign() const;
    const std::string& outcome() const { return m_outcome; }
    const std::string& favourable() const { return m_favourable; }
    /// Of the outcome, if a Bayesian network is to run on its own tables.
    std::vector<std::string> networkStates() const;

    /// The first, or none if the project can be made. A table needs an up-to-date review.
    std::optional<ImportObstacle> obstacle() const;
    /// For a draft with a table. It holds all that it needs by value.
    std::function<Result<TableReview>(const FitControl&)> reviewing() const;
    /// The name is for a project that has no base.
    ImportOrder order(std::string name) const;

private:
    void matchNodes();
    void settleOutcome();
    std::optional<ImportObstacle> columnObstacle() const;
    bool isRead(std::size_t column) const;
    bool isUseless(std::size_t column) const;
    /// Whether it would leave most people without advice, or only people of one outcome with it.
    bool hasHarmfulGaps(std::size_t column) const;

    bool m_expectsTable = false;
    std::shared_ptr<const Project> m_base;
    std::shared_ptr<const ImportedTable> m_table;
    std::vector<ColumnSetting> m_settings;
    std::vector<Answer> m_answers;
    /// An answer may remove its question's cause. The question stays, so that it can be changed.
    std::vector<Diagnostic> m_answered;
    std::optional<TableReview> m_review;

    std::optional<ImportedGraph> m_graph;
    std::vector<Diagnostic> m_graphQuestions;
    std::vector<NodeColumn> m_givenMatches;
    Result<PerNode<NodeMatch>> m_matches;
    std::vector<UnmatchedNode> m_unmatched;

    std::string m_outcome;
    std::string m_favourable;
    std::string m_weight;
    std::string m_idColumn;
};

} // namespace icr
