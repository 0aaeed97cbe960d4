#pragma once

#include "core/import/ImportDraft.h"
#include "core/import/ImportFiles.h"
#include "ui/services/Services.h"

#include <list>

namespace icr::ui {

/// Reads and checks the files of an import draft in the background. It never touches the document.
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

    // As those of the draft. The table is then checked again, if need be.
    void setSetting(std::size_t column, ColumnSetting setting);
    void useAll(bool use);
    void answer(const std::vector<Answer>& answers);
    void setMissingCodes(std::size_t column, const std::vector<std::string>& codes);
    void setWeight(std::string column);
    void setIdColumn(std::string column);
    void setMatch(const std::string& node, std::optional<std::string> column);
    void setOutcome(std::string name);
    void setFavourable(std::string value);

    const ImportDraft& draft() const { return m_draft; }
    const QString& tableName() const { return m_tableName; }
    bool tableIsFile() const { return m_tableBytes != nullptr; }
    const TableOptions& tableOptions() const { return m_tableOptions; }
    const GraphOptions& graphOptions() const { return m_graphOptions; }
    /// The graph with default equations.
    const Project& graphPreview() const { return m_preview; }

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
    /// Numbers what the user asks for, so that a slow file never replaces one that was given later.
    enum class Turn : std::uint64_t {};

    Turn nextTurn() { return Turn{++m_turns}; }
    void read(std::function<Result<ImportFiles>()> reading);
    void takeFiles(Turn turn, const Result<ImportFiles>& files);
    void takeTable(const TableFile& file);
    void takeGraph(const GraphFile& file);
    void forgetTable();
    void parseTable();
    void setTable(Result<std::shared_ptr<const ImportedTable>> table);
    void parseGraph();
    void reviewTable();

    JobRunner& m_jobs;
    ImportDraft m_draft;
    std::uint64_t m_turns = 0;

    Turn m_tableTurn{};
    QString m_tableName;
    std::shared_ptr<const std::string> m_tableBytes;
    TableOptions m_tableOptions;
    std::optional<Error> m_tableError;

    Turn m_graphTurn{};
    QString m_graphName;
    std::string m_graphText;
    GraphOptions m_graphOptions;
    std::optional<Error> m_graphError;
    Project m_preview;

    /// One for each request, since a dropped graph must not stop a table that is still being read.
    std::list<JobSlot> m_reading;
    JobSlot m_parsingTable;
    JobSlot m_parsingGraph;
    JobSlot m_reviewing;
};

} // namespace icr::ui
