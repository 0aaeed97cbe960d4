#include "core/io/graphs/DagittyTokens.h"

#include "core/base/Text.h"
#include "core/io/graphs/ParsedGraph.h"

#include <algorithm>

namespace icr {
namespace {

using Token = DagittyToken;

class Scanner {
public:
    explicit Scanner(std::string_view text) : m_rest(text) {}

    Result<std::vector<Token>> tokens()
    {
        std::vector<Token> all;
        do {
            const bool afterSeparator = skipSeparators();
            all.push_back({.line = m_line, .afterSeparator = afterSeparator});
            ICR_TRY(atLine(all.back().line, scan(all.back())));
        } while (all.back().kind != Token::Kind::End);
        return all;
    }

private:
    bool skipSeparators()
    {
        bool afterSeparator = false;
        for (; !m_rest.empty() && (isSpace(m_rest[0]) || m_rest[0] == ';');
             m_rest.remove_prefix(1)) {
            afterSeparator = afterSeparator || m_rest[0] == '\n' || m_rest[0] == ';';
            m_line += m_rest[0] == '\n' ? 1 : 0;
        }
        return afterSeparator;
    }

    void take(Token& token, Token::Kind kind, std::size_t length)
    {
        token.kind = kind;
        token.text = m_rest.substr(0, length);
        m_rest.remove_prefix(length);
    }

    Result<void> scan(Token& token)
    {
        if (m_rest.empty()) {
            return {};
        }
        for (const std::string_view edge :
             {"<->", "<-@", "@->", "@-@", "@--", "--@", "->", "<-", "--"}) {
            if (m_rest.starts_with(edge)) {
                take(token, Token::Kind::Edge, edge.size());
                return {};
            }
        }
        if (std::string_view("{}[]=,").find(m_rest[0]) != std::string_view::npos) {
            take(token, Token::Kind::Punctuation, 1);
            return {};
        }
        if (m_rest[0] == '#' || m_rest.starts_with("//")) {
            return fail("DAGitty code cannot have comments");
        }
        return m_rest[0] == '"' ? scanQuoted(token) : scanBare(token);
    }

    Result<void> scanBare(Token& token)
    {
        const auto start = m_rest.begin() + (m_rest[0] == '-' ? 1 : 0);
        const auto end = std::find_if_not(start, m_rest.end(), isNameCharacter);
        const auto word = [&] {
            return quote({m_rest.begin(), std::ranges::find_if(m_rest, isSpace)});
        };
        if (end == start) {
            return fail("{} is not an edge or a plain name; other names need double quotes",
                        word());
        }
        if (m_rest.end() - end > 1 && end[0] == '-' && isNameCharacter(end[1])) {
            return fail("put double quotes around {}: DAGitty would split it at the hyphen",
                        word());
        }
        take(token, Token::Kind::BareName, static_cast<std::size_t>(end - m_rest.begin()));
        return {};
    }

    Result<void> scanQuoted(Token& token)
    {
        token.kind = Token::Kind::QuotedName;
        for (std::size_t at = 1; at < m_rest.size(); ++at) {
            if (m_rest[at] != '"') {
                at += m_rest.substr(at).starts_with("\\\"") ? 1 : 0;
                m_line += m_rest[at] == '\n' ? 1 : 0;
                token.text += m_rest[at];
                continue;
            }
            const std::size_t plus = m_rest.find_first_not_of(' ', at + 1);
            const bool joins = plus != std::string_view::npos && m_rest[plus] == '+';
            const std::size_t next = joins ? m_rest.find_first_not_of(' ', plus + 1) : plus;
            if (!joins || next == std::string_view::npos || m_rest[next] != '"') {
                m_rest.remove_prefix(at + 1);
                return {};
            }
            at = next;
        }
        return fail("a quotation mark is opened and not closed");
    }

    std::string_view m_rest;
    std::size_t m_line = 1;
};

} // namespace

Result<std::vector<DagittyToken>> scanDagitty(std::string_view text)
{
    return Scanner(text).tokens();
}

} // namespace icr
