#include "core/io/graphs/GraphReader.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Encoding.h"
#include "core/io/files/Files.h"
#include "core/io/graphs/AdjacencyMatrix.h"
#include "core/io/graphs/Dagitty.h"
#include "core/io/graphs/DagittyLegacy.h"
#include "core/io/graphs/Dot.h"
#include "core/io/graphs/DotScreening.h"
#include "core/io/graphs/EdgeList.h"
#include "core/io/graphs/Formulas.h"
#include "core/io/graphs/Gml.h"
#include "core/io/graphs/ModelString.h"
#include "core/io/graphs/Networks.h"
#include "core/io/graphs/Tetrad.h"

#include <algorithm>
#include <set>

namespace icr {
namespace {

/// The first word, if a brace follows it at once or after a name or two, as in `strict digraph G
/// {`.
std::string headingWord(std::string_view text)
{
    text = afterDotComments(text);
    if (text.find('{') == std::string_view::npos) {
        return {};
    }
    return foldName({text.begin(), std::ranges::find_if(text, [](char c) {
                         return isSpace(c) || c == '{' || c == '"';
                     })});
}

GraphFormat detectFormat(std::string_view text)
{
    const std::string heading = headingWord(text);
    const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
    if (const auto network = networkFormatOf(text)) {
        return *network;
    }
    if (isTetrad(text)) {
        return GraphFormat::Tetrad;
    }
    if (isGml(text)) {
        return GraphFormat::Gml;
    }
    if (heading == "digraph" || heading == "strict" ||
        (heading == "graph" && !trim(text).starts_with("graph ["))) {
        return GraphFormat::Dot;
    }
    if (heading == "dag" || heading == "pdag" || heading == "mag" || heading == "pag" ||
        isLegacyDagitty(text)) {
        return GraphFormat::Dagitty;
    }
    if (isModelString(text)) {
        return GraphFormat::ModelString;
    }
    if (isFormulas(text)) {
        return GraphFormat::Formulas;
    }
    if (hasEdgeListHeader(text) || hasEdgeTypeCell(text)) {
        return GraphFormat::Edges;
    }
    if (isAdjacencyMatrix(text) && !has(" -> ")) {
        return GraphFormat::Matrix;
    }
    return has("->") || has("<-") || has("--") || has("@-") ? GraphFormat::Dagitty
                                                            : GraphFormat::Edges;
}

Result<ParsedGraph> parse(std::string_view text, GraphFormat format, const GraphOptions& options,
                          Inquiry& inquiry)
{
    using enum GraphFormat;
    if (format == Matrix) {
        return parseAdjacencyMatrix(text, options, inquiry);
    }
    if (format == Dagitty && isLegacyDagitty(text)) {
        return parseLegacyDagitty(text);
    }
    const std::map<GraphFormat, Result<ParsedGraph> (*)(std::string_view)> parsers{
        {Edges, parseEdgeList},    {Dagitty, parseDagitty}, {Dot, parseDot},
        {Gml, parseGml},           {Tetrad, parseTetrad},   {ModelString, parseModelString},
        {Formulas, parseFormulas}, {Bif, parseBif},         {Hugin, parseHugin},
        {Xdsl, parseXdsl}};
    return parsers.at(format)(text);
}

/// People often paste the address of DAGitty's page along with the code. The line end stays.
bool removeWebAddress(std::string& text)
{
    const std::string_view line = trim(std::string_view(text).substr(0, text.find('\n')));
    const bool isAddress = (line.starts_with("http://") || line.starts_with("https://")) &&
                           line.find_first_of(",; \t") == std::string_view::npos;
    if (isAddress) {
        text.erase(0, text.find('\n'));
    }
    return isAddress;
}

/// Of Markdown, only the fenced code is the graph. The line ends stay.
void keepFencedCode(std::string& text)
{
    if (text.find("```") == text.npos || text.starts_with("```mermaid")) {
        return;
    }
    std::string code;
    std::size_t fences = 0;
    for (const std::string_view line : split(text, '\n')) {
        const bool isFence = trim(line).starts_with("```");
        fences += isFence ? 1 : 0;
        code.append(!isFence && fences % 2 == 1 ? line : "").push_back('\n');
    }
    if (fences > 0) {
        text = std::move(code);
    }
}

constexpr std::string_view formatsRead =
    "a graph can be read from DAGitty, DOT, GML or Tetrad text, an edge list, an adjacency matrix, "
    "a bnlearn model string, formulas such as y ~ a + b, or a BIF, Hugin or GeNIe network";

bool isMermaid(std::string_view text)
{
    const std::vector<std::string_view> words =
        splitWords(text.substr(0, text.find_first_of(";\n")));
    const std::set<std::string_view> directions{"TB", "TD", "BT", "LR", "RL"};
    return text.starts_with("```mermaid") ||
           (words.size() == 2 && (words[0] == "flowchart" || words[0] == "graph") &&
            directions.contains(words[1]) && text.find("-->") != std::string_view::npos);
}

/// Text that says nothing of its format is tried as the likeliest, whose complaint may be beside
/// the point.
Error unknownFormat(std::string_view text, GraphFormat tried, const Error& error)
{
    const std::set<std::string> headings{"dag", "pdag", "mag", "pag", "graph", "digraph"};
    const bool guessed = tried == GraphFormat::Edges
                             ? !hasEdgeListHeader(text) && !hasEdgeTypeCell(text)
                             : tried == GraphFormat::Dagitty &&
                                   !headings.contains(headingWord(text)) && !isLegacyDagitty(text);
    return !guessed
               ? error
               : Error{fmt::format(
                     "this is not a graph in a format that is read; {} (tried as {}: {})",
                     formatsRead,
                     tried == GraphFormat::Edges ? "an edge list without a header" : "bare arrows",
                     error.message)};
}

Result<void> refuseOtherLanguages(std::string_view text)
{
    text = trim(text);
    if (text.empty()) {
        return fail("there is no graph: the text is empty");
    }
    const bool xml =
        (text.starts_with("<?xml") || text.starts_with("<graphml")) && !networkFormatOf(text);
    if (xml || isMermaid(text) ||
        (text.starts_with('{') && text.find("\":") != std::string_view::npos)) {
        return fail("this is {}, a format that is not read; {}",
                    xml               ? "XML"
                    : isMermaid(text) ? "Mermaid"
                                      : "JSON",
                    formatsRead);
    }
    return {};
}

void warnOfLookalikes(const Diagram& diagram, std::vector<std::string>& warnings)
{
    std::map<std::string, std::string_view> firstByKey;
    for (const DiagramNode& node : diagram.nodes()) {
        if (const auto [first, isNew] = firstByKey.emplace(foldName(node.name), node.name);
            !isNew) {
            warnings.push_back(fmt::format("{} and {} are two nodes, though they differ only in "
                                           "letter case or in how a character is encoded",
                                           quote(first->second), quote(node.name)));
        }
    }
}

} // namespace

Result<ImportedGraph> importGraph(std::string_view bytes, const GraphOptions& options,
                                  Inquiry& inquiry)
{
    if (bytes.size() > largestGraphFile) {
        return fail("the graph is larger than the limit of {} MB", largestGraphFile >> 20);
    }
    Result<DecodedText> decoded = decodeText(bytes);
    ICR_TRY(decoded);
    std::string& text = decoded->text;
    const bool hadAddress = removeWebAddress(text);
    keepFencedCode(text);
    ICR_TRY(refuseOtherLanguages(text));

    GraphFormat format = options.format ? *options.format : detectFormat(text);
    Result<ParsedGraph> parsed = parse(text, format, options, inquiry);
    if (!parsed && !options.format && format == GraphFormat::Dot) {
        // DAGitty code may be headed `graph` or `digraph` too.
        if (Result<ParsedGraph> dagitty = parseDagitty(text);
            dagitty && headingWord(text) != "strict") {
            parsed = std::move(dagitty);
            format = GraphFormat::Dagitty;
        }
    }
    if (!parsed) {
        return fail(options.format ? parsed.error() : unknownFormat(text, format, parsed.error()));
    }
    if (parsed->diagram.nodes().empty()) {
        return fail("the graph has no nodes");
    }
    std::vector<std::string>& warnings = parsed->warnings;
    warnOfLookalikes(parsed->diagram, warnings);
    if (hadAddress) {
        warnings.emplace(warnings.begin(), "line 1 is a web address and was skipped");
    }
    constexpr std::size_t mostWarnings = 20;
    if (const std::size_t count = warnings.size(); count > mostWarnings + 1) {
        warnings.resize(mostWarnings);
        warnings.push_back(fmt::format("there are {} more warnings", count - mostWarnings));
    }
    return ImportedGraph{std::move(parsed->diagram), format, std::move(warnings)};
}

Result<ImportedGraph> readGraph(const std::filesystem::path& path, const GraphOptions& options,
                                Inquiry& inquiry)
{
    const Result<std::string> bytes = readFile(path, largestGraphFile);
    ICR_TRY(bytes);
    Result<ImportedGraph> graph = atPlace(textOfPath(path), importGraph(*bytes, options, inquiry));
    ICR_TRY(graph);
    for (std::string& warning : graph->warnings) {
        warning = fmt::format("{}: {}", textOfPath(path), warning);
    }
    return graph;
}

Result<ImportedGraph> importGraph(std::string_view bytes, const GraphOptions& options)
{
    Inquiry inquiry;
    Result<ImportedGraph> graph = importGraph(bytes, options, inquiry);
    ICR_TRY(checkAnswered(inquiry.diagnostics()));
    return graph;
}

Result<ImportedGraph> readGraph(const std::filesystem::path& path, const GraphOptions& options)
{
    Inquiry inquiry;
    Result<ImportedGraph> graph = readGraph(path, options, inquiry);
    const Result<void> answered = checkAnswered(inquiry.diagnostics());
    return answered ? std::move(graph) : failAt(textOfPath(path), answered.error());
}

} // namespace icr
