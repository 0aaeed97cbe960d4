#include "core/io/graphs/ModelString.h"

#include "core/base/Text.h"

namespace icr {

namespace {

/// Without what R prints around a string.
std::string_view withoutRPrintout(std::string_view text)
{
    text = trim(text);
    if (text.starts_with("[1] ")) {
        text = trim(text.substr(4));
    }
    const bool quoted = text.size() > 1 && (text.front() == '"' || text.front() == '\'') &&
                        text.back() == text.front();
    return quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

} // namespace

bool isModelString(std::string_view text)
{
    text = withoutRPrintout(text);
    return text.starts_with('[') && text.ends_with(']') &&
           text.find_first_of(",;\t") == std::string_view::npos && !text.starts_with("[[");
}

Result<ParsedGraph> parseModelString(std::string_view text)
{
    ParsedGraph graph;
    for (std::string_view rest = withoutRPrintout(text); !rest.empty();) {
        const std::size_t line = lineAt(text, static_cast<std::size_t>(rest.data() - text.data()));
        const std::size_t end = rest.find_first_of("[]", 1);
        if (rest[0] != '[' || end == std::string_view::npos || rest[end] != ']') {
            return fail("line {}: expected a node in brackets such as [c|a:b], but found {}", line,
                        quote(rest));
        }
        const std::string_view family = rest.substr(1, end - 1);
        const std::size_t bar = family.find('|');
        const auto child = atLine(line, graph.diagram.addNode(family.substr(0, bar)));
        ICR_TRY(child);
        for (const std::string_view name : bar == std::string_view::npos
                                               ? std::vector<std::string_view>()
                                               : split(family.substr(bar + 1), ':')) {
            ICR_TRY(atLine(line, graph.diagram.addNode(name).and_then([&](NodeId parent) {
                return graph.diagram.addEdge({parent, *child});
            })));
        }
        rest = trim(rest.substr(end + 1));
    }
    return graph;
}

} // namespace icr
