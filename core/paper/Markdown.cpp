#include "core/base/Text.h"
#include "core/paper/Formats.h"
#include "core/paper/Typesetting.h"

namespace icr::paper {
namespace {

std::string escapeMarkdown(std::string_view text)
{
    std::string result;
    for (const char c : trim(text)) {
        // At the start of a line, these would begin a list or underline a heading.
        const bool marksLine =
            (result.empty() && (c == '-' || c == '+' || c == '=')) ||
            ((c == '.' || c == ')') && !result.empty() && std::ranges::all_of(result, isDigit) &&
             text.find(' ') == result.size() + 1);
        if (marksLine || std::string_view("\\`*_[]<>|#&~$").find(c) != std::string_view::npos) {
            result += '\\';
        }
        result += isSpace(c) ? ' ' : c;
    }
    return result;
}

struct MarkdownWriter {
    std::string operator()(const Heading& heading) const
    {
        return std::string(static_cast<std::size_t>(heading.level), '#') + ' ' +
               escapeMarkdown(heading.text) + '\n';
    }

    std::string operator()(const Paragraph& paragraph) const
    {
        const bool isCode = paragraph.voice == Voice::Code;
        std::vector<std::string> lines;
        for (const std::string_view line : split(paragraph.text, '\n')) {
            lines.push_back(isCode ? "    " + replaceAll(line, "\r", " ") : escapeMarkdown(line));
        }
        return fmt::format("{}\n", fmt::join(lines, isCode ? "\n" : "  \n"));
    }

    std::string operator()(const List& list) const
    {
        std::string text;
        for (int place = 0; const std::string& item : list.items) {
            text += fmt::format("{} {}\n", list.numbered ? std::to_string(++place) + '.' : "-",
                                escapeMarkdown(item));
        }
        return text;
    }

    std::string operator()(const Table& table) const
    {
        std::string head = "|";
        std::string rule = "|";
        for (const Table::Column& column : table.columns) {
            head += ' ' + escapeMarkdown(column.heading) + " |";
            rule += column.isNumber ? "--:|" : "---|";
        }
        std::string text = table.caption.empty() ? "" : escapeMarkdown(table.caption) + "\n\n";
        text += head + '\n' + rule + '\n';
        for (const std::vector<std::string>& row : table.rows) {
            text += '|';
            for (const std::string& cell : row) {
                text += ' ' + escapeMarkdown(cell) + " |";
            }
            text += '\n';
        }
        return text;
    }

    std::string operator()(const Formula& formula) const
    {
        return "$$" + replaceAll(typeset(formula, Notation::Latex), "\\allowbreak", "") + "$$\n";
    }

    std::string operator()(const Figure& figure) const { return (*this)(figure.data); }

    std::string operator()(const Cards& all) const
    {
        std::vector<std::string> parts(all.cards.size());
        std::ranges::transform(all.cards, parts.begin(), [this](const Card& card) {
            return fmt::format("{}\n**{}** {}\n\n{}", (*this)(Heading{card.question, 3}),
                               escapeMarkdown(card.figure), escapeMarkdown(card.sentence),
                               (*this)(card.details));
        });
        return fmt::format("{}", fmt::join(parts, "\n"));
    }
};

} // namespace

std::string markdownOf(const Document& document)
{
    std::string text;
    for (const Block& block : document.blocks) {
        text += (text.empty() ? "" : "\n") + std::visit(MarkdownWriter(), block);
    }
    return text;
}

} // namespace icr::paper
