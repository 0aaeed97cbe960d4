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

Coding codingOf(const Matrix& matrix)
{
    const auto holdsOnly = [&](std::initializer_list<double> codes) {
        return holdsOnlyCodes(matrix, codes);
    };
    if (holdsOnly({1})) {
        return Coding::ZeroOne;
    }
    // Codes for edge ends come in pairs, which the weights of an acyclic graph never do.
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            if ((matrix.at(i, j) == 0) != (i == j || matrix.at(j, i) == 0)) {
                return Coding::Weights;
            }
        }
    }
    return holdsOnly({1, 2, 3})    ? Coding::Pcalg
           : holdsOnly({-1, 1, 2}) ? Coding::CausalLearn
                                   : Coding::Weights;
}

/// Transposes the matrix if the tool has the effect in the row.
Result<Coding> codingBy(MatrixTool tool, Matrix& matrix)
{
    const Coding found = codingOf(matrix);
    const bool likePcalg = tool == MatrixTool::Pcalg || tool == MatrixTool::Tetrad;
    bool paired = true;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            paired = paired && (matrix.at(i, j) == 0) == (matrix.at(j, i) == 0);
            if (tool == MatrixTool::Lingam || (likePcalg && found != Coding::Pcalg)) {
                std::swap(matrix.at(i, j), matrix.at(j, i));
            }
        }
    }
    if (tool != MatrixTool::CausalLearn) {
        return found == Coding::ZeroOne || (likePcalg && found == Coding::Pcalg) ? found
                                                                                 : Coding::Weights;
    }
    if (!paired || !holdsOnlyCodes(matrix, {-1, 1, 2})) {
        return fail(
            "causal-learn writes -1, 1 or 2 for both ends of each edge, and this matrix does not");
    }
    return Coding::CausalLearn;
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

std::string explain(const Diagram& diagram, Coding coding, MatrixOrientation orientation,
                    std::optional<MatrixTool> tool)
{
    const bool transposed = orientation == MatrixOrientation::RowIsEffect;
    std::string reading = transposed ? "each row as the effect" : "each row as the cause";
    if (coding == Coding::Pcalg || coding == Coding::CausalLearn) {
        reading = fmt::format("{}'s codes for edge ends{}",
                              coding == Coding::Pcalg ? "pcalg" : "causal-learn",
                              transposed ? ", transposed" : "");
    }
    if (tool) {
        reading = fmt::format("{}'s convention{}", matrixToolNames[static_cast<std::size_t>(*tool)],
                              transposed ? ", transposed" : "");
    }
    const DiagramEdge& edge = diagram.edges().front();
    return fmt::format("the matrix was read with {}, which gives {} {} {}{}", reading,
                       quote(diagram.name(edge.from)), edgeSymbol(edge.type),
                       quote(diagram.name(edge.to)),
                       tool ? ""
                            : "; if that is the wrong way round, transpose it or name the tool "
                              "that wrote it, since pcalg and LiNGAM have the effect in the row");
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

Result<ParsedGraph> parseAdjacencyMatrix(std::string_view text, MatrixOrientation orientation,
                                         std::optional<MatrixTool> tool)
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
    ParsedGraph graph;
    for (std::size_t i = 0; i < matrix->size(); ++i) {
        if (graph.diagram.find(matrix->names[i])) {
            return fail("two columns are called {}", quote(matrix->names[i]));
        }
        ICR_TRY(graph.diagram.addNode(matrix->names[i]));
        for (std::size_t j = 0; j < i && orientation == MatrixOrientation::RowIsEffect; ++j) {
            std::swap(matrix->at(i, j), matrix->at(j, i));
        }
    }
    const Result<Coding> chosen = tool ? codingBy(*tool, *matrix) : codingOf(*matrix);
    ICR_TRY(chosen);
    const Coding coding = *chosen;
    for (std::size_t i = 0; i < matrix->size(); ++i) {
        for (std::size_t j = 0; j < matrix->size(); ++j) {
            if (matrix->at(i, j) != 0) {
                ICR_TRY(addMarkedEdge(graph.diagram, nodeAt(i), nodeAt(j),
                                      marksAt(*matrix, coding, i, j)));
            }
        }
    }
    if (!graph.diagram.edges().empty()) {
        graph.warnings.push_back(explain(graph.diagram, coding, orientation, tool));
    }
    if (!tool && coding == Coding::Pcalg && holdsOnlyCodes(*matrix, {1, 2})) {
        graph.warnings.emplace_back(
            "the matrix is ambiguous: 2 is an arrowhead in pcalg, as it was read here, but a "
            "circle in causal-learn; name the tool that wrote it (--matrix on the command line)");
    }
    return graph;
}

} // namespace icr
