#include "core/io/graphs/EdgeList.h"

#include "core/base/Text.h"
#include "core/io/graphs/EdgeMarks.h"
#include "core/io/tables/CsvWriter.h"
#include "core/io/tables/Records.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

constexpr std::size_t mostTitleRows = 20;

struct Columns {
    std::size_t from = 0;
    std::size_t to = 1;
    std::optional<std::size_t> type;
};

std::optional<std::size_t> findCell(const Record& record, std::string_view name)
{
    const auto found = std::ranges::find(record.cells, name, foldName);
    if (found == record.cells.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - record.cells.begin());
}

std::optional<Columns> headerColumns(const Record& record)
{
    using Names = std::array<std::string_view, 2>;
    constexpr std::array headers{Names{"from", "to"},      Names{"source", "target"},
                                 Names{"cause", "effect"}, Names{"parent", "child"},
                                 Names{"src", "dst"},      Names{"node1", "node2"}};
    for (const auto& [fromName, toName] : headers) {
        const std::optional<std::size_t> from = findCell(record, fromName);
        const std::optional<std::size_t> to = findCell(record, toName);
        if (from && to) {
            const std::optional<std::size_t> type = findCell(record, "type");
            return Columns{*from, *to,
                           type ? type : findCell(record, "e")}; // As R's dagitty has it.
        }
    }
    // Two variables could have these names, so the types must be there too.
    const std::array dagitty{findCell(record, "v"), findCell(record, "w"), findCell(record, "e")};
    if (dagitty[0] && dagitty[1] && dagitty[2]) {
        return Columns{*dagitty[0], *dagitty[1], dagitty[2]};
    }
    return std::nullopt;
}

std::optional<EdgeMarks> marksIn(std::string_view cell)
{
    const std::string word = foldName(cell);
    if (word.empty() || word == "directed") {
        return EdgeMarks{};
    }
    if (word == "undirected" || word == "bidirected") {
        return marksOf(word == "undirected" ? EdgeType::Undirected : EdgeType::Bidirected);
    }
    return parseEdgeMarks(word);
}

Result<Columns> headerlessColumns(const Record& record)
{
    const std::vector<std::string_view>& cells = record.cells;
    if (record.filledCount() <= 2 && (cells.size() < 3 || cells[2].empty())) {
        return Columns{};
    }
    if (record.filledCount() == 3 && parseEdgeMarks(cells[1])) {
        return Columns{0, 2, 1};
    }
    if (record.filledCount() == 3 && !cells[2].empty() && marksIn(cells[2])) {
        return Columns{0, 1, 2};
    }
    return fail("this is not an edge; with more than two columns, an edge list needs a header "
                "such as from,to");
}

Result<void> addRow(Diagram& diagram, const Record& record, const Columns& columns)
{
    const auto cell = [&](std::optional<std::size_t> column) {
        return column && *column < record.cells.size() ? record.cells[*column] : "";
    };
    if (cell(columns.from).empty()) {
        return fail("the edge has no cause");
    }
    if (cell(columns.to).empty()) {
        ICR_TRY(diagram.addNode(cell(columns.from)));
        return {};
    }
    const std::optional<EdgeMarks> marks = marksIn(cell(columns.type));
    if (!marks) {
        return fail("{} is not one of the edge types ->, <->, --, o-> and o-o",
                    quote(cell(columns.type)));
    }
    return addMarkedEdge(diagram, cell(columns.from), cell(columns.to), *marks);
}

struct Header {
    Separator separator;
    std::size_t line;
    std::size_t width;
    Columns columns;
};

std::optional<Header> findHeader(std::string_view text)
{
    for (const Separator separator : {Separator::Comma, Separator::Semicolon, Separator::Tab,
                                      Separator::Pipe, Separator::Spaces}) {
        RecordReader reader(text, separator);
        for (const Record& record : reader.take(mostTitleRows)) {
            const std::optional<Columns> columns = headerColumns(record);
            // A sentence may well contain "from" and "to".
            if (columns && (separator != Separator::Spaces || columns->from + columns->to == 1)) {
                return Header{separator, record.line, record.cells.size(), *columns};
            }
            if (record.filledCount() > 1 && separator != Separator::Spaces) {
                break;
            }
        }
    }
    return std::nullopt;
}

Result<void> addRow(Diagram& diagram, const Record& record, const std::optional<Header>& header)
{
    if (!header) {
        const Result<Columns> columns = headerlessColumns(record);
        ICR_TRY(columns);
        return addRow(diagram, record, *columns);
    }
    if (record.filledCount() > header->width) {
        return fail("there are {} cells, but the header has {}", record.filledCount(),
                    header->width);
    }
    return addRow(diagram, record, header->columns);
}

} // namespace

bool hasEdgeListHeader(std::string_view text)
{
    return findHeader(text).has_value();
}

bool hasEdgeTypeCell(std::string_view text)
{
    const Separator separator = detectSeparator(text);
    RecordReader reader(text, separator);
    const std::vector<Record> first = reader.take(1);
    return separator < Separator::Spaces && !first.empty() &&
           std::ranges::any_of(first[0].cells, [](std::string_view cell) {
               return parseEdgeMarks(cell).has_value();
           });
}

Result<ParsedGraph> parseEdgeList(std::string_view text)
{
    const std::optional<Header> header = findHeader(text);
    RecordReader reader(text, header ? header->separator : detectSeparator(text));
    ParsedGraph graph;
    Record record;
    for (Result<bool> more = reader.next(record); more != false; more = reader.next(record)) {
        ICR_TRY(more);
        if (!header || record.line > header->line) {
            ICR_TRY(atLine(record.line, addRow(graph.diagram, record, header)));
        }
    }
    if (!header && graph.diagram.edges().empty()) {
        return fail("it has no edge");
    }
    if (!header && !hasEdgeTypeCell(text)) {
        const std::vector<DiagramEdge>& edges = graph.diagram.edges();
        const std::array first{edges[0].from, edges[0].to};
        if (edges.size() > 1 &&
            std::none_of(edges.begin() + 1, edges.end(), [&](const DiagramEdge& edge) {
                return std::ranges::count(first, edge.from) + std::ranges::count(first, edge.to) >
                       0;
            })) {
            return fail("{} and {} are in no other row, so they may be a header that does not say "
                        "which is the cause; head the list with from,to or to,from",
                        quote(graph.diagram.name(first[0])), quote(graph.diagram.name(first[1])));
        }
        graph.warnings.emplace_back("the edge list has no header such as from,to, so every row was "
                                    "read as a cause and its effect");
    }
    return graph;
}

std::string writeEdgeList(const Diagram& diagram)
{
    CsvWriter csv;
    csv.text("from").text("to").text("type").endRow();
    for (const DiagramEdge& edge : diagram.edges()) {
        csv.text(diagram.name(edge.from)).text(diagram.name(edge.to));
        csv.symbol(edgeSymbol(edge.type)).endRow();
    }
    for (const NodeId node : diagram.isolatedNodes()) {
        csv.text(diagram.name(node)).blank().blank().endRow();
    }
    return csv.str();
}

} // namespace icr
