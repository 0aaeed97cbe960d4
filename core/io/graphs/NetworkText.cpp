#include "core/io/graphs/NetworkText.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>
#include <utility>

namespace icr {

Result<std::vector<double>> NetworkText::Statement::numbersFrom(std::size_t first) const
{
    std::vector<double> numbers;
    for (std::size_t at = first; at < words.size(); ++at) {
        const std::optional<double> number = parseNumber(words[at]);
        if (!number) {
            return fail("line {}: {} is not a number", line, quote(words[at]));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

std::string_view NetworkText::take(std::size_t length)
{
    const std::string_view taken = m_rest.substr(0, length);
    m_rest.remove_prefix(taken.size());
    m_line += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
    return taken;
}

void NetworkText::skipBlanks(std::string_view separators)
{
    const bool hugin = m_dialect == Dialect::Hugin;
    while (!m_rest.empty()) {
        if (isSpace(m_rest[0]) || separators.find(m_rest[0]) != std::string_view::npos) {
            take(1);
        } else if (m_rest.starts_with(hugin ? "%" : "//")) {
            take(m_rest.find('\n'));
        } else if (!hugin && m_rest.starts_with("/*")) {
            take(std::min(m_rest.find("*/", 2), m_rest.size()) + 2);
        } else {
            break;
        }
    }
}

std::string_view NetworkText::next()
{
    const bool hugin = m_dialect == Dialect::Hugin;
    skipBlanks(hugin ? ",|=" : ",|[]");
    if (!m_rest.starts_with('"')) {
        return take(std::max<std::size_t>(
            1, m_rest.find_first_of(hugin ? "{}();,|=%\" \t\r\n" : "{}();,|[]\" \t\r\n")));
    }
    std::size_t end = 1;
    while (end < m_rest.size() && m_rest[end] != '"') {
        end += m_rest[end] == '\\' ? 2 : 1;
    }
    return take(end + 1);
}

std::string_view NetworkText::nextState()
{
    skipBlanks(",|");
    int brackets = 0;
    const auto* end = std::ranges::find_if(m_rest, [&](char c) {
        if (std::string_view(brackets > 0 ? "{};\"\n" : "{};\"\n\r\t ,|)").find(c) !=
            std::string_view::npos) {
            return true;
        }
        brackets += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        return false;
    });
    return end == m_rest.begin() ? next() : take(static_cast<std::size_t>(end - m_rest.begin()));
}

std::string NetworkText::firstWordOf(std::string_view text, Dialect dialect)
{
    return foldName(NetworkText(text, dialect).next());
}

Result<std::vector<NetworkText::Block>> NetworkText::blocksOf(std::string_view text,
                                                              Dialect dialect)
{
    NetworkText scanner(text, dialect);
    std::vector<Block> blocks;
    Statement open;
    bool enclosing = false;
    int depth = 0;
    const auto nextWord = [&] {
        const bool listsStates = depth == 1 ? enclosing : depth == 2;
        return dialect == Dialect::Bif && listsStates ? scanner.nextState() : scanner.next();
    };
    for (std::string_view word = nextWord(); !word.empty(); word = nextWord()) {
        open.line = open.words.empty() ? scanner.m_line : open.line;
        depth += word == "{" ? 1 : word == "}" ? -1 : 0;
        if (depth < 0 || (word[0] == '"' && (word.size() == 1 || word.back() != '"'))) {
            return fail("line {}: a brace or a quotation mark has no partner", open.line);
        }
        if (word == "{" && depth == 1) {
            blocks.push_back({std::exchange(open, {})});
        } else if ((word == ";" && depth == 1) || (word == "}" && depth == 0)) {
            if (!open.words.empty()) {
                blocks.back().statements.push_back(open);
            }
            open = {};
        } else if (word == "(" || word == ")") {
            open.enclosed = word == ")" && enclosing ? open.words.size() : open.enclosed;
            enclosing = word == "(" && open.words.empty();
        } else if (word != "{" && word != "}" && word != ";") {
            open.words.push_back(word[0] == '"'
                                     ? replaceAll(word.substr(1, word.size() - 2), "\\\"", "\"")
                                     : std::string(word));
        }
    }
    if (depth > 0 || !open.words.empty()) {
        return fail("line {}: the file ends within a block", scanner.m_line);
    }
    return blocks;
}

} // namespace icr
