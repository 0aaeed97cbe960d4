#include "core/import/ImportFiles.h"

#include "core/base/Inquiry.h"
#include "core/base/Paths.h"
#include "core/io/files/Encoding.h"
#include "core/io/files/Files.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/Arff.h"

#include <unicode/regex.h>

namespace icr {
namespace {

Result<std::string> graphTextOf(const std::string& bytes)
{
    if (bytes.size() > largestGraphFile) {
        return fail("a graph file may have at most {} MB", largestGraphFile >> 20U);
    }
    return decodeText(bytes).map([](DecodedText decoded) { return std::move(decoded.text); });
}

bool containsPattern(const icu::UnicodeString& text, const char16_t* pattern)
{
    UErrorCode status = U_ZERO_ERROR;
    return icu::RegexMatcher(pattern, text, UREGEX_CASE_INSENSITIVE, status).find(status) != 0;
}

bool isGraphFile(const std::filesystem::path& path, const std::string& bytes)
{
    if (bytes.size() > largestGraphFile || isArff(bytes)) {
        return false;
    }
    const icu::UnicodeString start(icu::UnicodeString::fromUTF8(graphTextOf(bytes).value_or("")), 0,
                                   200);
    if (containsPattern(icu::UnicodeString::fromUTF8(textOfPath(path)),
                        uR"(\.(dot|gv|gml|dag|dagitty|bif|net|xdsl|edges\.csv)$)") ||
        containsPattern(
            start,
            uR"(^\W*((strict\s+)?(p?dag|mag|pag|(di)?graph)\b[^,;\n]*[\{\[]|graph nodes:))")) {
        return true;
    }
    // Any table of two columns would pass for an edge list without a header.
    Inquiry unasked;
    const auto graph = importGraph(bytes, {}, unasked);
    return graph && (graph->format != GraphFormat::Edges ||
                     containsPattern(start, uR"(^\W*(from|source|cause|parent)\b|->)"));
}

} // namespace

TableFile readTableFile(const std::filesystem::path& path)
{
    return {path, readFile(path).map([](std::string bytes) {
                return std::make_shared<const std::string>(std::move(bytes));
            })};
}

GraphFile readGraphFile(const std::filesystem::path& path)
{
    return {path, readFile(path, largestGraphFile).and_then(graphTextOf)};
}

Result<ImportFiles> readImportFiles(const std::vector<std::filesystem::path>& paths)
{
    ImportFiles files;
    for (const std::filesystem::path& path : paths) {
        const TableFile file = readTableFile(path);
        ICR_TRY(file.bytes);
        const bool isGraph = isGraphFile(path, **file.bytes);
        if (isGraph ? files.graph.has_value() : files.table.has_value()) {
            return fail("an import takes one table and one graph, but these files hold more; "
                        "choose each with its button");
        }
        if (isGraph) {
            files.graph = {path, graphTextOf(**file.bytes)};
        } else {
            files.table = file;
        }
    }
    return files;
}

} // namespace icr
