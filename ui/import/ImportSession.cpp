#include "ui/import/ImportSession.h"

#include "core/base/Text.h"
#include "core/data/TableText.h"
#include "core/io/files/Files.h"
#include "core/project/editing/DiagramProject.h"
#include "ui/import/ImportWork.h"
#include "ui/widgets/Words.h"

#include <QFileInfo>

namespace icr::ui {
namespace {

using SharedTable = std::shared_ptr<const ImportedTable>;
using SharedBytes = std::shared_ptr<const std::string>;

struct GraphWithPreview {
    ImportedGraph graph;
    Project preview;
};

struct SortedFile {
    QString path;
    SharedBytes bytes;
    /// Decoded, if it is a graph.
    std::optional<Result<std::string>> graph;
};

Result<SharedBytes> readShared(const QString& path)
{
    return readFile(pathOf(path)).map([](std::string bytes) {
        return std::make_shared<const std::string>(std::move(bytes));
    });
}

} // namespace

ImportSession::ImportSession(const Services& services, QObject* parent)
    : QObject(parent), m_sorting(services.jobs), m_readingTable(services.jobs),
      m_readingGraph(services.jobs), m_reviewing(services.jobs)
{
}

void ImportSession::openFiles(const QStringList& paths)
{
    const auto work = [paths](JobControl&) -> Result<std::vector<SortedFile>> {
        std::vector<SortedFile> files;
        for (const QString& path : paths) {
            const auto bytes = readShared(path);
            ICR_TRY(bytes);
            SortedFile file{path, *bytes};
            if (isGraphFile(path, **bytes)) {
                file.graph = graphTextOf(**bytes);
            }
            if (files.size() > 1 ||
                (!files.empty() && files[0].graph.has_value() == file.graph.has_value())) {
                return fail("an import takes one table and one graph, but these files hold more; "
                            "choose each with its button");
            }
            files.push_back(std::move(file));
        }
        return files;
    };
    m_sorting.start(tr("Reading the files"), work, [this](Result<std::vector<SortedFile>> files) {
        if (!files) {
            removeTable();
            return setTable(fail(files.error()));
        }
        for (const SortedFile& file : *files) {
            file.graph ? takeGraphBytes(file.path, *file.graph)
                       : takeTableBytes(file.path, file.bytes);
        }
    });
    emit changed();
}

void ImportSession::openTable(const QString& path)
{
    m_readingTable.start(
        tr("Reading the table"), [path](JobControl&) { return readShared(path); },
        [this, path](const Result<SharedBytes>& bytes) {
            if (bytes) {
                return takeTableBytes(path, *bytes);
            }
            removeTable();
            setTable(fail(bytes.error()));
        });
    emit changed();
}

void ImportSession::openGraph(const QString& path)
{
    m_readingGraph.start(
        tr("Reading the graph"),
        [path](JobControl&) {
            return readFile(pathOf(path), largestGraphFile).and_then(graphTextOf);
        },
        [this, path](const Result<std::string>& text) { takeGraphBytes(path, text); });
    emit changed();
}

void ImportSession::takeTableOf(const std::shared_ptr<const Project>& project)
{
    removeTable();
    m_base = project;
    m_tableName = qt(project->name);
    m_readingTable.start(
        tr("Reading the table"),
        [project](JobControl&) -> Result<SharedTable> {
            return std::make_shared<const ImportedTable>(ImportedTable{textOf(*project->table)});
        },
        [this](Result<SharedTable> table) { setTable(std::move(table)); });
    emit changed();
}

void ImportSession::removeTable()
{
    m_readingTable.abandon();
    m_tableName.clear();
    m_tableBytes.reset();
    m_base.reset();
    m_tableOptions = {};
    m_settings.clear();
    setTable(nullptr);
}

void ImportSession::takeTableBytes(const QString& path, SharedBytes bytes)
{
    removeTable();
    m_tableName = QFileInfo(path).fileName();
    m_tableBytes = std::move(bytes);
    parseTable();
}

void ImportSession::takeGraphBytes(const QString& path, const Result<std::string>& text)
{
    m_graphName = QFileInfo(path).fileName();
    m_graphText = text.value_or("");
    m_graphOptions = {};
    emit graphTextLoaded(qt(m_graphText));
    parseGraph();
    if (!text) {
        m_graphError = text.error();
        emit changed();
    }
}

void ImportSession::setTableOptions(const TableOptions& options)
{
    m_tableOptions = options;
    parseTable();
}

void ImportSession::parseTable()
{
    m_readingTable.start(
        tr("Reading the table"),
        [bytes = m_tableBytes, options = m_tableOptions](JobControl&) {
            return importTable(*bytes, options).map([](ImportedTable table) {
                return std::make_shared<const ImportedTable>(std::move(table));
            });
        },
        [this](Result<SharedTable> table) { setTable(std::move(table)); });
    emit changed();
}

void ImportSession::setTable(Result<SharedTable> table)
{
    m_table = table.value_or(nullptr);
    m_tableError = table ? std::nullopt : std::optional(table.error());
    m_review.reset();
    if (m_table) {
        // What was set for a column outlasts a change of the format.
        const std::vector<ColumnSetting> earlier =
            m_base ? settingsOf(*m_base) : std::exchange(m_settings, {});
        for (const std::string& name : m_table->table.names()) {
            const auto same = std::ranges::find(
                earlier, name, [](const ColumnSetting& one) { return one.choice.column; });
            m_settings.push_back(same == earlier.end() ? ColumnSetting{{name}} : *same);
        }
    }
    if (const Column* outcome = m_base && m_table ? m_base->table->find(m_base->outcome) : nullptr;
        outcome != nullptr && outcome->levels.size() == 2) {
        m_outcome = outcome->name;
        m_favourable = outcome->levels.back();
    }
    m_givenMatches.clear();
    matchNodes();
    settleOutcome();
    emit tableReplaced();
    reviewTable();
}

void ImportSession::setGraphText(const QString& text)
{
    m_graphText = text.toStdString();
    parseGraph();
}

void ImportSession::setGraphOptions(const GraphOptions& options)
{
    m_graphOptions = options;
    parseGraph();
}

void ImportSession::parseGraph()
{
    const auto take = [this](std::optional<GraphWithPreview> read, std::optional<Error> error) {
        m_graphError = std::move(error);
        m_graph = read ? std::optional(std::move(read->graph)) : std::nullopt;
        m_preview = read ? std::move(read->preview) : Project();
        matchNodes();
        settleOutcome();
        emit graphReplaced();
        reviewTable();
    };
    if (trim(m_graphText).empty()) {
        m_readingGraph.abandon();
        return take({}, {});
    }
    m_readingGraph.start(
        tr("Reading the graph"),
        [text = m_graphText, options = m_graphOptions](JobControl&) {
            return importGraph(text, options).map([](const ImportedGraph& graph) {
                return GraphWithPreview{graph, projectFromDiagram(graph.diagram)};
            });
        },
        [take](Result<GraphWithPreview> read) {
            read ? take(*std::move(read), {}) : take({}, read.error());
        });
    emit changed();
}

void ImportSession::matchNodes()
{
    m_strangers.clear();
    m_matches = PerNode<NodeMatch>();
    if (!m_table || !m_graph) {
        return;
    }
    const Diagram& diagram = m_graph->diagram;
    std::erase_if(m_givenMatches, [&](const NodeColumn& one) { return !diagram.find(one.node); });
    m_matches = icr::matchNodes(m_table->table, diagram, m_givenMatches);
    const auto byName = icr::matchNodes(m_table->table, diagram).value_or(PerNode<NodeMatch>());
    for (std::size_t at = 0; at < byName.size(); ++at) {
        if (!byName[nodeAt(at)].column && !diagram.nodes()[at].latent) {
            m_strangers.emplace_back(diagram.name(nodeAt(at)), byName[nodeAt(at)]);
        }
    }
}

void ImportSession::settleOutcome()
{
    const bool holds = m_table ? outcomeColumn().has_value()
                               : m_graph && m_graph->diagram.find(m_outcome).has_value();
    if (holds || (!m_table && m_tableBytes)) {
        m_outcome = m_table ? m_table->table.names()[*outcomeColumn()] : m_outcome;
        return;
    }
    m_outcome.clear();
    m_favourable.clear();
    if (const auto marked = m_graph ? m_graph->diagram.outcome() : std::nullopt) {
        if (!m_table) {
            m_outcome = m_graph->diagram.name(*marked);
        } else if (m_matches && (*m_matches)[*marked].column) {
            m_outcome = m_table->table.names()[*(*m_matches)[*marked].column];
        }
    }
}

void ImportSession::reviewTable()
{
    m_reviewing.abandon();
    if (m_table) {
        std::vector<ColumnChoice> choices(m_settings.size());
        std::ranges::transform(m_settings, choices.begin(), &ColumnSetting::choice);
        m_reviewing.start(
            tr("Checking the columns"),
            [table = m_table, choices = std::move(choices), outcome = outcomeColumn(),
             favourable = m_favourable](JobControl& control) {
                return icr::reviewTable(table->table, choices, outcome, favourable,
                                        {.stop = control.stop()});
            },
            [this](Result<TableReview> review) {
                m_tableError = review ? std::nullopt : std::optional(review.error());
                if (review) {
                    m_review = *std::move(review);
                }
                emit changed();
            });
    }
    emit changed();
}

void ImportSession::setSetting(std::size_t column, ColumnSetting setting)
{
    const bool retyped = setting.choice != m_settings[column].choice;
    m_settings[column] = std::move(setting);
    retyped ? reviewTable() : emit changed();
}

void ImportSession::useAll(bool use)
{
    for (ColumnSetting& setting : m_settings) {
        setting.use = use;
    }
    emit changed();
}

void ImportSession::keepSpare(bool keep)
{
    m_keepSpare = keep;
    emit changed();
}

void ImportSession::setMatch(const std::string& node, std::optional<std::string> column)
{
    std::erase_if(m_givenMatches, [&](const NodeColumn& one) { return one.node == node; });
    if (column) {
        m_givenMatches.push_back({node, *std::move(column)});
    }
    matchNodes();
    settleOutcome();
    reviewTable();
}

std::optional<std::string> ImportSession::matchOf(const std::string& node) const
{
    const auto given = std::ranges::find(m_givenMatches, node, &NodeColumn::node);
    return given == m_givenMatches.end() ? std::nullopt : std::optional(given->column);
}

void ImportSession::setOutcome(std::string name)
{
    if (name != m_outcome) {
        m_outcome = std::move(name);
        m_favourable.clear();
        reviewTable();
    }
}

void ImportSession::setFavourable(std::string value)
{
    if (value != m_favourable) {
        m_favourable = std::move(value);
        reviewTable();
    }
}

std::optional<std::size_t> ImportSession::outcomeColumn() const
{
    return m_table && !m_outcome.empty() ? m_table->table.findColumn(m_outcome) : std::nullopt;
}

bool ImportSession::isRequired(std::size_t column) const
{
    return m_table->table.names()[column] == m_outcome ||
           (m_matches && std::ranges::count(*m_matches, column, &NodeMatch::column) > 0);
}

bool ImportSession::isUseless(std::size_t column) const
{
    const auto warning = m_review ? m_review->columns[column].warning : std::nullopt;
    return warning && (warning->concern == ColumnConcern::Identifier ||
                       warning->concern == ColumnConcern::Constant);
}

bool ImportSession::isUsed(std::size_t column) const
{
    return isRequired(column) || m_settings[column].use.value_or(!m_graph && !isUseless(column));
}

bool ImportSession::keepsSpare() const
{
    constexpr std::size_t mostCells = 1'000'000;
    return m_keepSpare.value_or(
        m_table && m_table->table.rowCount() * m_table->table.columnCount() <= mostCells);
}

std::optional<ImportObstacle> ImportSession::obstacle() const
{
    using Step = ImportObstacle::Step;
    if (m_sorting.isRunning() || m_readingTable.isRunning() || m_readingGraph.isRunning()) {
        return ImportObstacle{Step::Waiting, tr("Reading…")};
    }
    if (m_tableError) {
        return ImportObstacle{Step::Table,
                              tr("The table cannot be read. ") + sentence(*m_tableError), true};
    }
    if (m_graphError) {
        return ImportObstacle{Step::Graph,
                              tr("The graph cannot be read. ") + sentence(*m_graphError), true};
    }
    if (m_table) {
        return tableObstacle();
    }
    if (!m_graph) {
        return ImportObstacle{Step::Table, tr("Give a table, a causal graph, or both.")};
    }
    if (m_outcome.empty()) {
        return ImportObstacle{Step::Outcome, tr("Choose the outcome: what people want to change.")};
    }
    return std::nullopt;
}

std::optional<ImportObstacle> ImportSession::tableObstacle() const
{
    using Step = ImportObstacle::Step;
    if (m_reviewing.isRunning() || !m_review) {
        return ImportObstacle{Step::Waiting, tr("Checking the columns…")};
    }
    if (!m_matches) {
        return ImportObstacle{Step::Graph, sentence(m_matches.error()), true};
    }
    std::vector<std::string> open;
    for (const auto& [node, match] : m_strangers) {
        if (!matchOf(node)) {
            open.push_back(node);
        }
    }
    if (!open.empty()) {
        return ImportObstacle{Step::Graph, tr("The table has no column called %1. Say what each "
                                              "such node stands for.")
                                               .arg(qt(quoteList(open)))};
    }
    for (std::size_t column = 0; column < m_settings.size(); ++column) {
        if (const auto& error = m_review->columns[column].error; error && isUsed(column)) {
            return ImportObstacle{Step::Table, sentence(*error), true};
        }
    }
    if (m_outcome.empty()) {
        return ImportObstacle{Step::Outcome, tr("Choose the outcome: what people want to change.")};
    }
    if (m_review->outcomeError) {
        return ImportObstacle{Step::Outcome, sentence(*m_review->outcomeError), true};
    }
    if (m_favourable.empty()) {
        return ImportObstacle{Step::Outcome, tr("Choose the outcome's favourable value, or type a "
                                                "cut-off such as >=10.")};
    }
    return std::nullopt;
}

std::function<Result<Project>(JobControl&)> ImportSession::work() const
{
    ImportOrder order{
        .name =
            m_base
                ? m_base->name
                : QFileInfo(m_table ? m_tableName : m_graphName).completeBaseName().toStdString(),
        .table = m_table,
        .diagram = m_graph ? m_graph->diagram : Diagram(),
        .options = {.outcome = m_outcome, .favourable = m_favourable, .matches = m_givenMatches},
        .base = m_base};
    for (std::size_t column = 0; m_table && column < m_settings.size(); ++column) {
        if (isUsed(column)) {
            order.settings.push_back(m_settings[column]);
        } else if (keepsSpare() && !isUseless(column)) {
            order.spare.push_back(m_settings[column].choice);
        }
    }
    return [order = std::move(order)](JobControl& control) { return makeProject(order, control); };
}

} // namespace icr::ui
