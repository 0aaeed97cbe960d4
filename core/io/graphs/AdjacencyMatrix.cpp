#include "core/io/graphs/AdjacencyMatrix.h"

#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/io/graphs/EdgeMarks.h"
#include "core/io/tables/Records.h"

#include <algorithm>
#include <span>

namespace icr {
namespace {

std::optional<double> entryIn(std::string_view cell)
{
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma}) {
        if (const std::optional<double> number = cellNumber(cell, mark)) {
            return number;
        }
    }
    if (const std::string word = foldName(cell);
        word.empty() || word == "false" || word == "true") {
        return word == "true" ? 1 : 0;
    }
    return std::nullopt;
}

bool isEntry(std::string_view cell)
{
    return entryIn(cell).has_value();
}

/// Where the names and entries stand among the records.
struct Shape {
    bool hasHeader = false;
    bool hasRowNames = false;
    std::size_t size = 0;
};

Shape shapeOf(const std::vector<Record>& records)
{
    const std::vector<std::string_view>& first = records.front().cells;
    const std::size_t width = records.back().cells.size();
    const auto hasName = [](const Record& record) { return !isEntry(record.cells[0]); };
    const bool square = first.size() == width && width == records.size();
    const bool hasHeader = !std::all_of(first.begin() + 1, first.end(), isEntry) ||
                           records.size() == width + 1 || first.size() + 1 == width ||
                           (square && first[0].empty() && first.back() != "0");
    const std::size_t size = records.size() - (hasHeader ? 1 : 0);
    return {hasHeader, hasName(records.back()) || (hasHeader && width == size + 1), size};
}

struct Matrix {
    std::vector<std::string> names;
    /// Row by row.
    std::vector<double> entries;

    std::size_t size() const { return names.size(); }
    double& at(std::size_t row, std::size_t column) { return entries[row * size() + column]; }
    double at(std::size_t row, std::size_t column) const { return entries[row * size() + column]; }

    void transpose()
    {
        for (std::size_t i = 0; i < size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                std::swap(at(i, j), at(j, i));
            }
        }
    }
};

std::vector<std::string> namesOf(const std::vector<Record>& records, const Shape& shape)
{
    std::vector<std::string> names(shape.size);
    const std::vector<std::string_view>& header = records.front().cells;
    for (std::size_t index = 0; index < shape.size; ++index) {
        names[index] = shape.hasHeader     ? std::string(header[header.size() - shape.size + index])
                       : shape.hasRowNames ? std::string(records[index].cells[0])
                                           : fmt::format("V{}", index + 1);
    }
    return names;
}

Result<Matrix> readMatrix(const std::vector<Record>& records)
{
    const Shape shape = shapeOf(records);
    const std::span<const Record> rows = std::span(records).last(shape.size);
    const std::size_t skipped = shape.hasRowNames ? 1 : 0;
    for (const Record& record : records) {
        const bool omitsCorner = &record < rows.data() && record.cells.size() == shape.size;
        if (record.cells.size() != shape.size + skipped && !omitsCorner) {
            return fail("line {}: an adjacency matrix has as many columns as rows, but this has {} "
                        "and {}; is it a table of data?",
                        record.line, record.cells.size() - skipped, shape.size);
        }
    }
    Matrix matrix{namesOf(records, shape), std::vector<double>(shape.size * shape.size)};
    // Row numbers in place of names are what R and pandas write by default.
    const bool rowsAreNamed = shape.hasRowNames && std::ranges::any_of(rows, [](const Record& row) {
                                  return !isEntry(row.cells[0]);
                              });
    std::vector<bool> seen(shape.size);
    for (std::size_t index = 0; index < shape.size; ++index) {
        const Record& record = rows[index];
        const auto named = std::ranges::find(matrix.names, record.cells[0]);
        const auto row =
            rowsAreNamed ? static_cast<std::size_t>(named - matrix.names.begin()) : index;
        if (row == shape.size || seen[row]) {
            return fail("line {}: the row {} is {}", record.line, quote(record.cells[0]),
                        row == shape.size ? "not among the columns" : "there twice");
        }
        seen[row] = true;
        for (std::size_t column = 0; column < shape.size; ++column) {
            const std::optional<double> entry = entryIn(record.cells[skipped + column]);
            if (!entry) {
                return fail("line {}, {}: {} is not a number", record.line,
                            quote(matrix.names[column]), quote(record.cells[skipped + column]));
            }
            matrix.at(row, column) = *entry;
        }
    }
    return matrix;
}

enum class Coding { ZeroOne, Weights, Pcalg, CausalLearn };

bool holdsOnlyCodes(const Matrix& matrix, std::initializer_list<double> codes)
{
    return std::ranges::all_of(matrix.entries, [&](double entry) {
        return entry == 0 || std::ranges::count(codes, entry) > 0;
    });
}

/// Codes for edge ends come in pairs, which the weights of an acyclic graph never do.
bool entriesArePaired(const Matrix& matrix)
{
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            if ((matrix.at(i, j) == 0) != (i == j || matrix.at(j, i) == 0)) {
                return false;
            }
        }
    }
    return true;
}

Coding codingOf(const Matrix& matrix)
{
    return holdsOnlyCodes(matrix, {1})          ? Coding::ZeroOne
           : !entriesArePaired(matrix)          ? Coding::Weights
           : holdsOnlyCodes(matrix, {1, 2, 3})  ? Coding::Pcalg
           : holdsOnlyCodes(matrix, {-1, 1, 2}) ? Coding::CausalLearn
                                                : Coding::Weights;
}

/// The programs that write such entries, the likeliest first.
std::vector<MatrixTool> possibleWriters(const Matrix& matrix, bool isOriented)
{
    using enum MatrixTool;
    const Coding coding = codingOf(matrix);
    if (coding == Coding::CausalLearn) {
        return {CausalLearn};
    }
    if (coding == Coding::Pcalg) {
        return holdsOnlyCodes(matrix, {1, 2}) ? std::vector{Pcalg, Tetrad, CausalLearn}
                                              : std::vector{Pcalg, Tetrad};
    }
    if (isOriented) {
        return {Networkx};
    }
    return coding == Coding::Weights
               ? std::vector{Lingam, Pcalg, Igraph, Networkx, Gcastle}
               : std::vector{Bnlearn, Igraph, Networkx, Dagitty, Gcastle, Pcalg, Tetrad, Lingam};
}

/// Transposes the matrix if the tool has the effect in the row.
Result<Coding> codingBy(MatrixTool tool, Matrix& matrix)
{
    if (tool == MatrixTool::CausalLearn) {
        if (!entriesArePaired(matrix) || !holdsOnlyCodes(matrix, {-1, 1, 2})) {
            return fail("causal-learn writes -1, 1 or 2 for both ends of each edge, and this "
                        "matrix does not");
        }
        return Coding::CausalLearn;
    }
    const Coding found = codingOf(matrix);
    const bool likePcalg = tool == MatrixTool::Pcalg || tool == MatrixTool::Tetrad;
    if (likePcalg && found == Coding::Pcalg) {
        return found;
    }
    if (likePcalg || tool == MatrixTool::Lingam) {
        matrix.transpose();
    }
    return found == Coding::ZeroOne ? found : Coding::Weights;
}

/// The edge that the entry in row i, column j stands for, from i to j.
EdgeMarks marksAt(const Matrix& matrix, Coding coding, std::size_t i, std::size_t j)
{
    const auto mark = [](double code, double arrow, double circle) {
        return code == arrow ? EndMark::Arrow : code == circle ? EndMark::Circle : EndMark::Tail;
    };
    if (coding == Coding::Pcalg) {
        return {mark(matrix.at(j, i), 2, 1), mark(matrix.at(i, j), 2, 1)};
    }
    if (coding == Coding::CausalLearn) {
        return {mark(matrix.at(i, j), 1, 2), mark(matrix.at(j, i), 1, 2)};
    }
    const bool mutual = coding == Coding::ZeroOne && i != j && matrix.at(j, i) != 0;
    return marksOf(mutual ? EdgeType::Undirected : EdgeType::Directed);
}

Result<Diagram> diagramBy(MatrixTool tool, Matrix matrix)
{
    Diagram diagram;
    for (const std::string& name : matrix.names) {
        if (diagram.find(name)) {
            return fail("two columns are called {}", quote(name));
        }
        ICR_TRY(diagram.addNode(name));
    }
    const Result<Coding> coding = codingBy(tool, matrix);
    ICR_TRY(coding);
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        for (std::size_t j = 0; j < matrix.size(); ++j) {
            if (matrix.at(i, j) != 0) {
                ICR_TRY(
                    addMarkedEdge(diagram, nodeAt(i), nodeAt(j), marksAt(matrix, *coding, i, j)));
            }
        }
    }
    return diagram;
}

std::set<DiagramEdge> edgeSetOf(const Diagram& diagram)
{
    return {diagram.edges().begin(), diagram.edges().end()};
}

/// One graph that the matrix may stand for, with the programs that would mean it.
struct MatrixReading {
    Diagram diagram;
    Answer writers{.choice = Choice::MatrixWriter};
};

Result<std::vector<MatrixReading>> readingsOf(const Matrix& matrix,
                                              std::span<const MatrixTool> tools)
{
    std::vector<MatrixReading> readings;
    for (const MatrixTool tool : tools) {
        Result<Diagram> diagram = diagramBy(tool, matrix);
        ICR_TRY(diagram);
        auto same = std::ranges::find_if(readings, [&](const MatrixReading& reading) {
            return edgeSetOf(reading.diagram) == edgeSetOf(*diagram);
        });
        if (same == readings.end()) {
            same = readings.insert(same, {*std::move(diagram)});
        }
        same->writers.values.emplace_back(matrixToolNames[static_cast<std::size_t>(tool)]);
    }
    return readings;
}

std::ptrdiff_t directCauseCount(const Diagram& diagram, std::string_view name)
{
    const std::string key = foldName(name);
    return std::ranges::count_if(diagram.edges(), [&](const DiagramEdge& edge) {
        return edge.type == EdgeType::Directed && foldName(diagram.name(edge.to)) == key;
    });
}

/// The question shows the readings by one entry on which the first two differ.
Diagnostic directionQuestion(const Matrix& matrix, const std::vector<MatrixReading>& readings)
{
    const std::vector<DiagramEdge>& proposed = readings[0].diagram.edges();
    const std::set<DiagramEdge> other = edgeSetOf(readings[1].diagram);
    const auto differing =
        std::ranges::find_if(proposed, [&](const DiagramEdge& e) { return !other.contains(e); });
    const DiagramEdge& example = differing == proposed.end() ? proposed.front() : *differing;
    std::size_t row = indexOf(example.from);
    std::size_t column = indexOf(example.to);
    if (matrix.at(row, column) == 0) {
        std::swap(row, column);
    }
    Diagnostic question{.code = DiagnosticCode::MatrixDirection,
                        .texts = {matrix.names[row], matrix.names[column]}};
    for (const auto& [diagram, writers] : readings) {
        const auto edge = std::ranges::find_if(diagram.edges(), [&](const DiagramEdge& e) {
            return std::minmax(e.from, e.to) == std::minmax(example.from, example.to);
        });
        question.texts.push_back(fmt::format("{} {} {}", diagram.name(edge->from),
                                             edgeSymbol(edge->type), diagram.name(edge->to)));
        question.answers.push_back(writers);
    }
    return question;
}

Result<MatrixTool> writerOf(const Matrix& matrix, const GraphOptions& options, Inquiry& inquiry)
{
    if (options.tool) {
        return *options.tool;
    }
    const std::vector<MatrixTool> tools = possibleWriters(matrix, options.orientation.has_value());
    auto readings = readingsOf(matrix, tools);
    ICR_TRY(readings);
    if (readings->size() == 1) {
        return tools.front();
    }
    // Tables tend to end with their outcome, but weights are better evidence of LiNGAM.
    const std::string& outcome = options.outcome.empty() && tools.front() != MatrixTool::Lingam
                                     ? matrix.names.back()
                                     : options.outcome;
    std::ranges::stable_sort(*readings, std::greater(), [&](const MatrixReading& reading) {
        return directCauseCount(reading.diagram, outcome);
    });
    const Answer answer = inquiry.ask(directionQuestion(matrix, *readings));
    const auto* name = std::ranges::find_first_of(matrixToolNames, answer.values);
    if (name == matrixToolNames.end()) {
        return fail("the answer names no program whose matrices are read");
    }
    return static_cast<MatrixTool>(name - matrixToolNames.begin());
}

} // namespace

bool isAdjacencyMatrix(std::string_view text)
{
    RecordReader reader(text, detectSeparator(text));
    const std::vector<Record> records = reader.take(4);
    if (records.size() < 2) {
        return false;
    }
    const std::vector<std::string_view>& last = records.back().cells;
    if (last.size() < 2 || !std::all_of(last.begin() + 1, last.end(), isEntry)) {
        return false;
    }
    if (last.size() > 2) {
        return records.back().filledCount() > 1 || records.front().filledCount() > 2;
    }
    const Record& first = records[records.size() - 2];
    return records.size() <= 3 && entryIn(first.cells[0]) == 0.0 && entryIn(last[1]) == 0.0;
}

Result<ParsedGraph> parseAdjacencyMatrix(std::string_view text, const GraphOptions& options,
                                         Inquiry& inquiry)
{
    RecordReader reader(text, detectSeparator(text));
    const std::vector<Record> records = reader.take(Diagram::mostNodes + 1);
    Record further;
    const Result<bool> more = reader.next(further);
    ICR_TRY(more);
    if (*more || records.size() < 2) {
        return fail("an adjacency matrix has from 2 to {} rows; is this a table of data?",
                    Diagram::mostNodes);
    }
    Result<Matrix> matrix = readMatrix(records);
    ICR_TRY(matrix);
    if (options.orientation == MatrixOrientation::RowIsEffect) {
        matrix->transpose();
    }
    return writerOf(*matrix, options, inquiry)
        .and_then([&](MatrixTool tool) { return diagramBy(tool, *std::move(matrix)); })
        .map([](Diagram diagram) { return ParsedGraph{std::move(diagram)}; });
}

} // namespace icr
