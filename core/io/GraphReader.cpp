#include "core/io/GraphReader.h"

#include "core/io/Encoding.h"
#include "core/io/Files.h"
#include "core/io/graphs/EdgeList.h"

namespace icr {

Result<Diagram> readDiagram(const std::filesystem::path& path)
{
    const Result<std::string> bytes = readFile(path);
    ICR_TRY(bytes);
    Result<Diagram> diagram = decodeText(*bytes).and_then(
        [](const DecodedText& decoded) { return parseEdgeList(decoded.text); });
    if (!diagram) {
        return failAt(path.string(), diagram.error());
    }
    return diagram;
}

} // namespace icr
