#include "ui/import/ImportSession.h"

#include "core/advice/Survey.h"
#include "core/base/Inquiry.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/data/TableText.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/DiagramProject.h"
#include "ui/jobs/Counting.h"
#include "ui/widgets/Words.h"

#include <QFileInfo>

namespace icr::ui {
namespace {

using SharedTable = std::shared_ptr<const ImportedTable>;

struct GraphWithPreview {
    ImportedGraph graph;
    Project preview;
    std::vector<Diagnostic> questions;
};

} // namespace

ImportSession::ImportSession(const Services& services, QObject* parent)
    : QObject(parent), m_jobs(services.jobs), m_parsingTable(m_jobs), m_parsingGraph(m_jobs),
      m_reviewing(m_jobs)
{
}

void ImportSession::openFiles(const QStringList& paths)
{
    std::vector<std::filesystem::path> files;
    std::ranges::transform(paths, std::back_inserter(files), pathOf);
    read([files] { return readImportFiles(files); });
}

void ImportSession::openTable(const QString& path)
{
    read([path] { return ImportFiles{.table = readTableFile(pathOf(path))}; });
}

void ImportSession::openGraph(const QString& path)
{
    read([path] { return ImportFiles{.graph = readGraphFile(pathOf(path))}; });
}

void ImportSession::read(std::function<Result<ImportFiles>()> reading)
{
    m_reading.remove_if([](const JobSlot& slot) { return !slot.isRunning(); });
    m_reading.emplace_back(m_jobs).start(
        tr("Reading the files"), [reading = std::move(reading)](JobControl&) { return reading(); },
        [this, turn = nextTurn()](const Result<ImportFiles>& files) { takeFiles(turn, files); });
    emit changed();
}

void ImportSession::takeFiles(Turn turn, const Result<ImportFiles>& files)
{
    if ((!files || files->table) && turn > m_tableTurn) {
        m_tableTurn = turn;
        takeTable(files ? *files->table : TableFile{{}, fail(files.error())});
    }
    if (files && files->graph && turn > m_graphTurn) {
        m_graphTurn = turn;
        takeGraph(*files->graph);
    }
    emit changed();
}

void ImportSession::takeTableOf(const std::shared_ptr<const Project>& project)
{
    removeTable();
    m_draft.expectTable(project);
    m_tableName = qt(project->name);
    m_parsingTable.start(
        tr("Reading the table"),
        [project](JobControl&) -> Result<SharedTable> {
            return std::make_shared<const ImportedTable>(ImportedTable{textOf(*project->table)});
        },
        [this](Result<SharedTable> table) { setTable(std::move(table)); });
    emit changed();
}

void ImportSession::removeTable()
{
    m_tableTurn = nextTurn();
    forgetTable();
}

void ImportSession::forgetTable()
{
    m_parsingTable.abandon();
    m_tableName.clear();
    m_tableBytes.reset();
    m_tableOptions = {};
    m_draft.removeTable();
    setTable(nullptr);
}

void ImportSession::takeTable(const TableFile& file)
{
    forgetTable();
    if (!file.bytes) {
        return setTable(fail(file.bytes.error()));
    }
    m_draft.expectTable();
    m_tableName = qt(textOfPath(file.path.filename()));
    m_tableBytes = *file.bytes;
    parseTable();
}

void ImportSession::takeGraph(const GraphFile& file)
{
    m_graphName = qt(textOfPath(file.path.filename()));
    m_graphText = file.text.value_or("");
    m_graphOptions = {};
    m_draft.setGraph(std::nullopt);
    emit graphTextLoaded(qt(m_graphText));
    parseGraph();
    if (!file.text) {
        m_graphError = file.text.error();
    }
}

void ImportSession::setTableOptions(const TableOptions& options)
{
    m_tableOptions = options;
    parseTable();
}

void ImportSession::parseTable()
{
    m_parsingTable.start(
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
    m_tableError = table ? std::nullopt : std::optional(table.error());
    m_draft.setTable(table.value_or(nullptr));
    emit tableReplaced();
    reviewTable();
}

void ImportSession::setGraphText(const QString& text)
{
    m_graphTurn = nextTurn();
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
        m_draft.setGraph(read ? std::optional(std::move(read->graph)) : std::nullopt,
                         read ? read->questions : std::vector<Diagnostic>());
        m_preview = read ? std::move(read->preview) : Project();
        emit graphReplaced();
        reviewTable();
    };
    if (trim(m_graphText).empty()) {
        m_parsingGraph.abandon();
        return take({}, {});
    }
    GraphOptions options = m_graphOptions;
    options.outcome = m_draft.outcome();
    m_parsingGraph.start(
        tr("Reading the graph"),
        [text = m_graphText, options, answers = m_draft.answers()](JobControl&) {
            Inquiry inquiry(answers);
            return importGraph(text, options, inquiry).map([&](const ImportedGraph& graph) {
                return GraphWithPreview{graph, projectFromDiagram(graph.diagram),
                                        inquiry.diagnostics()};
            });
        },
        [take](Result<GraphWithPreview> read) {
            read ? take(*std::move(read), {}) : take({}, read.error());
        });
    emit changed();
}

void ImportSession::reviewTable()
{
    m_reviewing.abandon();
    if (m_draft.table() != nullptr) {
        m_reviewing.start(
            tr("Checking the columns"),
            [review = m_draft.reviewing()](JobControl& control) {
                return review({.stop = control.stop()});
            },
            [this](Result<TableReview> review) {
                m_tableError = review ? std::nullopt : std::optional(review.error());
                if (review) {
                    m_draft.setReview(*std::move(review));
                }
                emit changed();
            });
    }
    emit changed();
}

void ImportSession::setSetting(std::size_t column, ColumnSetting setting)
{
    const ColumnChoice& old = m_draft.setting(column).choice;
    const bool retyped = setting.choice.kind != old.kind || setting.choice.levels != old.levels;
    m_draft.setSetting(column, std::move(setting));
    retyped ? reviewTable() : emit changed();
}

void ImportSession::useAll(bool use)
{
    m_draft.useAll(use);
    emit changed();
}

void ImportSession::answer(const std::vector<Answer>& answers)
{
    // The other questions were about the sheet that was shown.
    if (const auto sheet = std::ranges::find(answers, Choice::Sheet, &Answer::choice);
        sheet != answers.end()) {
        m_tableOptions.sheet = sheet->values.front();
        return parseTable();
    }
    std::ranges::for_each(answers, [this](const Answer& one) { m_draft.answer(one); });
    std::ranges::count(answers, Choice::MatrixWriter, &Answer::choice) > 0 ? parseGraph()
                                                                           : reviewTable();
}

void ImportSession::setMissingCodes(std::size_t column, const std::vector<std::string>& codes)
{
    m_draft.setMissingCodes(column, codes);
    reviewTable();
}

void ImportSession::setWeight(std::string column)
{
    m_draft.setWeight(std::move(column));
    reviewTable();
}

void ImportSession::setIdColumn(std::string column)
{
    m_draft.setIdColumn(std::move(column));
    reviewTable();
}

void ImportSession::setMatch(const std::string& node, std::optional<std::string> column)
{
    m_draft.setMatch(node, std::move(column));
    reviewTable();
}

void ImportSession::setOutcome(std::string name)
{
    if (name != m_draft.outcome()) {
        m_draft.setOutcome(std::move(name));
        // The outcome decides which direction is proposed for a matrix.
        const bool isMatrix =
            m_draft.graph() != nullptr && m_draft.graph()->format == GraphFormat::Matrix;
        isMatrix ? parseGraph() : reviewTable();
    }
}

void ImportSession::setFavourable(std::string value)
{
    if (value != m_draft.favourable()) {
        m_draft.setFavourable(std::move(value));
        reviewTable();
    }
}

std::optional<ImportObstacle> ImportSession::obstacle() const
{
    using Step = ImportObstacle::Step;
    const auto saying = [](Step step, const QString& text) {
        return ImportObstacle{step, text.toStdString(), step != Step::Waiting};
    };
    if (std::ranges::any_of(m_reading, &JobSlot::isRunning) || m_parsingTable.isRunning() ||
        m_parsingGraph.isRunning()) {
        return saying(Step::Waiting, tr("Reading…"));
    }
    if (m_tableError) {
        return saying(Step::Table, tr("The table cannot be read. ") + sentence(*m_tableError));
    }
    if (m_graphError) {
        return saying(Step::Graph, tr("The graph cannot be read. ") + sentence(*m_graphError));
    }
    if (m_draft.table() != nullptr && (m_reviewing.isRunning() || m_draft.review() == nullptr)) {
        return saying(Step::Waiting, tr("Checking the columns…"));
    }
    return m_draft.obstacle();
}

std::function<Result<Project>(JobControl&)> ImportSession::work() const
{
    const QFileInfo file(m_draft.table() != nullptr ? m_tableName : m_graphName);
    return [order = m_draft.order(file.completeBaseName().toStdString())](JobControl& control) {
        Inquiry inquiry;
        return makeProject(order, inquiry, countingInto(control)).map([&](FittedProject made) {
            return order.table && !(order.base && outcomeHasCauses(*order.base))
                       ? withReachableAim(std::move(made.project), control.stop())
                       : std::move(made.project);
        });
    };
}

} // namespace icr::ui
