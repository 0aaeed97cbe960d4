#pragma once

#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/TableReader.h"
#include "core/project/fitting/ColumnMatching.h"
#include "core/project/fitting/TableReview.h"
#include "ui/services/Services.h"

namespace icr::ui {

/// What the user has said about one column.
struct ColumnSetting {
    ColumnChoice choice;
    Permission permission = Permission::Any;
    /// Unset until they tick or clear it.
    std::optional<bool> use;
};

/// What stands between the user and the project.
struct ImportObstacle {
    enum class Step { Table, Graph, Outcome, Waiting };

    Step step = Step::Table;
    QString text;
    /// As opposed to something that is only not chosen yet.
    bool isError = false;
};

/// A table and a graph on their way to becoming a project. It reads and checks them in the
/// background, and never touches the document.
class ImportSession : public QObject {
    Q_OBJECT

public:
    explicit ImportSession(const Services& services, QObject* parent = nullptr);

    /// Tells tables from graphs by their content.
    void openFiles(const QStringList& paths);
    void openTable(const QString& path);
    void openGraph(const QString& path);
    /// The project's rules and labels carry over.
    void takeTableOf(const std::shared_ptr<const Project>& project);
    void removeTable();

    void setTableOptions(const TableOptions& options);
    void setGraphText(const QString& text);
    void setGraphOptions(const GraphOptions& options);
    void setSetting(std::size_t column, ColumnSetting setting);
    /// Ticks or clears every column that is not required.
    void useAll(bool use);
    void keepSpare(bool keep);
    /// An empty column says that the node was not measured. None takes the answer back.
    void setMatch(const std::string& node, std::optional<std::string> column);
    /// A column or, without a table, a node.
    void setOutcome(std::string name);
    void setFavourable(std::string value);

    /// Null until one is read.
    const ImportedTable* table() const { return m_table.get(); }
    const QString& tableName() const { return m_tableName; }
    bool tableIsFile() const { return m_tableBytes != nullptr; }
    const TableOptions& tableOptions() const { return m_tableOptions; }
    /// Null until the table is first reviewed. It may lag behind the settings.
    const TableReview* review() const { return m_review ? &*m_review : nullptr; }
    const ColumnSetting& setting(std::size_t column) const { return m_settings[column]; }
    /// Whether the graph or the outcome needs it.
    bool isRequired(std::size_t column) const;
    bool isUsed(std::size_t column) const;
    /// Whether the project is to keep the columns that are not used. By default a large table does
    /// not.
    bool keepsSpare() const;
    std::optional<std::size_t> outcomeColumn() const;

    const ImportedGraph* graph() const { return m_graph ? &*m_graph : nullptr; }
    const GraphOptions& graphOptions() const { return m_graphOptions; }
    /// The graph with default equations.
    const Project& graphPreview() const { return m_preview; }
    /// The nodes that no column is named after, each with the likely one.
    const std::vector<std::pair<std::string, NodeMatch>>& strangers() const { return m_strangers; }
    std::optional<std::string> matchOf(const std::string& node) const;

    const std::string& outcome() const { return m_outcome; }
    const std::string& favourable() const { return m_favourable; }

    /// The first, or none if the project can be made.
    std::optional<ImportObstacle> obstacle() const;
    /// For a job. It holds all that it needs by value.
    std::function<Result<Project>(JobControl&)> work() const;

signals:
    /// Another table, or none. `changed` follows.
    void tableReplaced();
    /// Another graph, or none. `changed` follows.
    void graphReplaced();
    /// From a file, for the editor to show.
    void graphTextLoaded(const QString& text);
    void changed();

private:
    void takeTableBytes(const QString& path, std::shared_ptr<const std::string> bytes);
    void takeGraphBytes(const QString& path, const Result<std::string>& text);
    void parseTable();
    void setTable(Result<std::shared_ptr<const ImportedTable>> table);
    void parseGraph();
    void matchNodes();
    void settleOutcome();
    void reviewTable();
    std::optional<ImportObstacle> tableObstacle() const;
    bool isUseless(std::size_t column) const;

    QString m_tableName;
    std::shared_ptr<const std::string> m_tableBytes;
    std::shared_ptr<const Project> m_base;
    TableOptions m_tableOptions;
    std::shared_ptr<const ImportedTable> m_table;
    std::optional<Error> m_tableError;
    std::vector<ColumnSetting> m_settings;
    std::optional<bool> m_keepSpare;
    std::optional<TableReview> m_review;

    QString m_graphName;
    std::string m_graphText;
    GraphOptions m_graphOptions;
    std::optional<ImportedGraph> m_graph;
    std::optional<Error> m_graphError;
    Project m_preview;

    std::vector<NodeColumn> m_givenMatches;
    Result<PerNode<NodeMatch>> m_matches;
    std::vector<std::pair<std::string, NodeMatch>> m_strangers;
    std::string m_outcome;
    std::string m_favourable;

    JobSlot m_sorting;
    JobSlot m_readingTable;
    JobSlot m_readingGraph;
    JobSlot m_reviewing;
};

} // namespace icr::ui
