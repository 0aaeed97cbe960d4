#include "core/io/graphs/DotScreening.h"

#include "core/base/Text.h"
#include "core/io/graphs/ParsedGraph.h"

#include <algorithm>
#include <utility>

namespace icr {
namespace {

constexpr auto npos = std::string_view::npos;

/// The length of the token at the start of the text, or npos if it never ends.
std::size_t tokenLength(std::string_view text)
{
    if (text[0] == '"') {
        for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
            if (text[at] == '"') {
                return at + 1;
            }
        }
        return npos;
    }
    if (text[0] == '<') {
        std::size_t depth = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            depth += text[at] == '<' ? 1 : 0;
            if (text[at] == '>' && --depth == 0) {
                return at + 1;
            }
        }
        return npos;
    }
    if (text.starts_with("/*")) {
        return npos;
    }
    if (text.starts_with("->") || text.starts_with("--")) {
        return 2;
    }
    const auto end = std::ranges::find_if_not(text, isNameCharacter);
    return std::max<std::size_t>(1, static_cast<std::size_t>(end - text.begin()));
}

/// An upper bound on what the statements expand to: `{a b} -> {c d}` makes four edges.
class Expansion {
public:
    Result<void> add(std::string_view token)
    {
        if (m_inAttributes || token == "[") {
            m_inAttributes = token != "]";
        } else if (token == "{") {
            m_open.push_back({m_tails, m_names, m_afterSubgraph});
            m_tails = 0;
            m_afterSubgraph = false;
            ++m_groups;
        } else if (token == "}" && !m_open.empty()) {
            // A named subgraph may be an earlier one, with all that it held.
            const Group group = m_open.back();
            m_open.pop_back();
            m_operand = m_names - (group.mayBeReopened ? 0 : group.namesBefore);
            m_edges += group.tails * m_operand;
            m_tails = 0;
            m_closed = m_open.empty();
        } else if (token == "->" || token == "--") {
            m_tails = m_operand;
            m_operand = 0;
            m_continues = true;
        } else if (token == "," || token == ":" || token == "+" || token == "-") {
            m_continues = true;
        } else if (foldName(token) == "subgraph") {
            m_afterSubgraph = true;
            m_tails = m_continues ? m_tails : 0;
        } else if (!m_afterSubgraph) {
            addName();
        }
        if (m_open.size() > deepestNesting) {
            return fail("braces nest more than {} deep", deepestNesting);
        }
        if (m_groups > Diagram::mostNodes * 5 || m_edges > Diagram::mostEdges * 10) {
            return fail("the graph has more edges or subgraphs than can be read");
        }
        return {};
    }

    bool closed() const { return m_closed; }

private:
    struct Group {
        std::size_t tails;
        std::size_t namesBefore;
        bool mayBeReopened;
    };

    void addName()
    {
        if (!std::exchange(m_continues, false)) {
            m_tails = 0;
            m_operand = 0;
        }
        ++m_names;
        ++m_operand;
        m_edges += m_tails;
    }

    std::vector<Group> m_open;
    std::size_t m_names = 0;
    std::size_t m_groups = 0;
    std::size_t m_edges = 0;
    /// The sizes of the operands before the last edge sign, and after it.
    std::size_t m_tails = 0;
    std::size_t m_operand = 0;
    bool m_continues = false;
    bool m_afterSubgraph = false;
    bool m_inAttributes = false;
    bool m_closed = false;
};

} // namespace

Result<std::string> screenDot(std::string_view text)
{
    std::string screened;
    Expansion expansion;
    for (std::string_view rest = text; !afterDotComments(rest).empty();) {
        const std::string_view start = afterDotComments(rest);
        const auto refuse = [&](std::string_view problem) {
            return fail("line {}: {}", lineAt(text, text.size() - start.size()), problem);
        };
        const std::size_t length = tokenLength(start);
        if (start.starts_with("<-")) {
            return refuse("DOT has no <- or <->; use -> with dir=back or dir=both");
        }
        if (length == npos) {
            return refuse("a string or comment is opened and not closed");
        }
        if (start[0] == '@') {
            return refuse("a name with @ needs double quotes"); // Graphviz takes it for the end.
        }
        const std::string_view token = start.substr(0, length);
        if (!expansion.closed()) {
            if (const Result<void> added = expansion.add(token); !added) {
                return refuse(added.error().message);
            }
            const std::string_view skipped = rest.substr(0, rest.size() - start.size());
            screened.append(static_cast<std::size_t>(std::ranges::count(skipped, '\n')), '\n');
            screened += skipped.empty() ? "" : " ";
            screened += token.starts_with("\"%") ? "\" " + std::string(token.substr(1)) : token;
        } else if (token != ";") {
            return refuse("there is more text after the end of the graph");
        }
        rest = start.substr(length);
    }
    return screened;
}

std::string_view afterDotComments(std::string_view text)
{
    while (!text.empty()) {
        if (isSpace(text[0])) {
            text.remove_prefix(1);
        } else if (text[0] == '#' || text.starts_with("//")) {
            text.remove_prefix(std::min(text.find('\n'), text.size()));
        } else if (const auto end = text.starts_with("/*") ? text.find("*/", 2) : npos;
                   end != npos) {
            text.remove_prefix(end + 2);
        } else {
            break;
        }
    }
    return text;
}

} // namespace icr
