#include "core/base/Text.h"
#include "core/paper/Formats.h"
#include "core/paper/Typesetting.h"

#include <numeric>

namespace icr::paper {
namespace {

constexpr std::string_view latexPreamble = R"(\documentclass[10pt,a4paper]{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath,array,booktabs,longtable,tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\tabcolsep}{4pt}
\setlength{\emergencystretch}{3em}
)";

std::string latexHue(Hue hue)
{
    return fmt::format("icr{}", static_cast<int>(hue));
}

std::string tikzOf(const Drawing& drawing)
{
    const auto at = [](Point point) { return fmt::format("({:.1f},{:.1f})", point.x, point.y); };
    std::string text =
        fmt::format("\\begin{{tikzpicture}}[x=0.75pt,y=-0.75pt,font=\\footnotesize,inner sep=0pt]\n"
                    "\\useasboundingbox (0,0) rectangle {};\n",
                    at({drawing.size.width, drawing.size.height}));
    for (const auto& [points, hue, thickness] : drawing.paths) {
        std::vector<std::string> places(points.size());
        std::ranges::transform(points, places.begin(), at);
        text += fmt::format("\\{}[{},line width={:.2f}pt] {};\n", thickness > 0 ? "draw" : "fill",
                            latexHue(hue), 0.75 * thickness, fmt::join(places, " -- "));
    }
    for (const auto& [centre, radius, hue] : drawing.dots) {
        text += fmt::format("\\fill[{}] {} circle[radius={:.2f}pt];\n", latexHue(hue), at(centre),
                            0.75 * radius);
    }
    for (const auto& [place, words, anchor, hue] : drawing.labels) {
        constexpr std::array anchors{"base west", "base", "base east"};
        text +=
            fmt::format("\\node[{},anchor={}] at {} {{{}}};\n", latexHue(hue),
                        anchors[static_cast<std::size_t>(anchor)], at(place), escapeLatex(words));
    }
    return text + "\\end{tikzpicture}";
}

/// If the table is too wide, its longest columns of text share what the others leave, and wrap.
std::string columnTypesOf(const Table& table, bool isInWhole)
{
    constexpr double lettersAcross = 104;
    constexpr double shortColumn = 14;
    std::vector<double> widths(table.columns.size());
    for (std::size_t at = 0; at < widths.size(); ++at) {
        std::size_t longest = table.columns[at].heading.size();
        for (const std::vector<std::string>& row : table.rows) {
            longest = std::max(longest, row[at].size());
        }
        widths[at] = static_cast<double>(std::min<std::size_t>(longest, 90));
    }
    double spare =
        lettersAcross - 2 * static_cast<double>(widths.size()) - (table.bars.empty() ? 0 : 16);
    const bool wraps = isInWhole && std::accumulate(widths.begin(), widths.end(), 0.0) > spare;
    const auto gives = [&](std::size_t at) {
        return wraps && !table.columns[at].isNumber && widths[at] > shortColumn;
    };
    double wanted = 0;
    for (std::size_t at = 0; at < widths.size(); ++at) {
        gives(at) ? wanted += widths[at] : spare -= widths[at];
    }
    std::string types;
    for (std::size_t at = 0; at < widths.size(); ++at) {
        types += gives(at)
                     ? fmt::format(">{{\\raggedright\\arraybackslash}}p{{{:.2f}\\linewidth}}",
                                   std::max(spare * widths[at] / wanted, 10.0) / lettersAcross)
                 : table.columns[at].isNumber ? "r"
                                              : "l";
        types += at == 0 && isInWhole && !table.bars.empty() ? "l" : "";
    }
    return types;
}

std::string latexRowOf(std::vector<std::string> cells, const std::optional<std::string>& bar)
{
    std::ranges::transform(cells, cells.begin(), escapeLatex);
    if (bar) {
        cells.insert(cells.begin() + 1, *bar);
    }
    // A star would belong to the end of the row before.
    return fmt::format("  {}{} \\\\\n", cells.front().starts_with('*') ? "{}" : "",
                       fmt::join(cells, " & "));
}

/// In a whole document it may wrap and run over pages, and has its bars. Otherwise it needs no more
/// than `booktabs`.
std::string tabularOf(const Table& table, bool isInWhole)
{
    const bool hasBars = isInWhole && !table.bars.empty();
    // A longtable needs a second run to align its header, so a short table does without.
    const bool breaks = isInWhole && table.rows.size() > 20;
    const char* name = breaks ? "longtable" : "tabular";
    std::string text = fmt::format("\\begin{{{}}}{}{{@{{}}{}@{{}}}}\n  \\toprule\n", name,
                                   breaks ? "[l]" : "", columnTypesOf(table, isInWhole));
    if (table.hasHeader()) {
        std::vector<std::string> headings(table.columns.size());
        std::ranges::transform(table.columns, headings.begin(), &Table::Column::heading);
        text += latexRowOf(headings, hasBars ? std::optional("") : std::nullopt) + "  \\midrule\n" +
                (breaks ? "  \\endhead\n" : "");
    }
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        text += row > 0 && table.groupStarts.contains(row) ? "  \\midrule\n" : "";
        text += latexRowOf(
            table.rows[row],
            hasBars ? std::optional(tikzOf(barDrawing(table.bars[row].share, table.bars[row].hue)))
                    : std::nullopt);
    }
    return text + fmt::format("  \\bottomrule\n\\end{{{}}}\n", name);
}

struct LatexWriter {
    static std::string voiced(Voice voice, const std::string& text)
    {
        constexpr std::array commands{"",
                                      "\\large",
                                      "\\color{icr1}",
                                      "\\color{icr1}\\footnotesize",
                                      "\\color{icr4}",
                                      "\\ttfamily\\small\\raggedright"};
        return voice == Voice::Body ? text + '\n'
                                    : fmt::format("{{{} {}\\par}}\n",
                                                  commands[static_cast<std::size_t>(voice)], text);
    }

    std::string operator()(const Heading& heading) const
    {
        const std::string text = escapeLatex(heading.text);
        return heading.level == 1
                   ? "{\\LARGE\\bfseries\\raggedright " + text + "\\par}\n"
                   : fmt::format("\\{}section*{{{}}}\n", heading.level == 2 ? "" : "sub", text);
    }

    std::string operator()(const Paragraph& paragraph) const
    {
        std::vector<std::string> lines;
        for (const std::string_view line : split(paragraph.text, '\n')) {
            lines.push_back(escapeLatex(line));
        }
        return voiced(paragraph.voice, fmt::format("{}", fmt::join(lines, "\\mbox{}\\newline\n")));
    }

    std::string operator()(const List& list) const
    {
        std::string items;
        for (const std::string& item : list.items) {
            items += "  \\item " + escapeLatex(item) + '\n';
        }
        return voiced(list.voice,
                      fmt::format("\\begin{{{0}}}\\setlength{{\\itemsep}}{{0pt}}\n{1}\\end{{{0}}}",
                                  list.numbered ? "enumerate" : "itemize", items));
    }

    std::string operator()(const Table& table) const
    {
        return "{\\small " + escapeLatex(table.caption) + "\\par\\nopagebreak\n" +
               tabularOf(table, true) + "\\par\\medskip}\n";
    }

    std::string operator()(const Formula& formula) const
    {
        return "{\\raggedright\\leftskip=1em\\hangindent=1em $" +
               typeset(formula, Notation::Latex) + "$\\par}\\nopagebreak\n";
    }

    std::string operator()(const Figure& figure) const
    {
        return "\\begin{minipage}{\\linewidth}\n" + tikzOf(figure.drawing) +
               "\\par\\smallskip\n{\\small " + escapeLatex(figure.caption) +
               "\\par}\n\\end{minipage}\\medskip\n";
    }

    std::string operator()(const Cards& all) const
    {
        std::string text;
        for (const Card& card : all.cards) {
            text += fmt::format("{}\\textbf{{{}}} {}\n\n{}", (*this)(Heading{card.question, 3}),
                                escapeLatex(card.figure), escapeLatex(card.sentence),
                                (*this)(card.details));
        }
        return text;
    }
};

} // namespace

std::string latexOf(const Document& document)
{
    std::string text(latexPreamble);
    for (std::size_t at = 0; at < printedHues.size(); ++at) {
        text += fmt::format("\\definecolor{{icr{}}}{{HTML}}{{{}}}\n", at, printedHues[at]);
    }
    text += "\\begin{document}\n";
    for (const Block& block : document.blocks) {
        text += '\n' + std::visit(LatexWriter(), block);
    }
    return text + "\n\\end{document}\n";
}

std::string latexTablesOf(const Document& document)
{
    std::string text = "% Needs \\usepackage{booktabs}.\n";
    for (const Block& block : document.blocks) {
        if (const auto* table = std::get_if<Table>(&block)) {
            text += "\\begin{table}\n\\centering\n\\footnotesize\n\\setlength{\\tabcolsep}{2.5pt}"
                    "\n\\caption{" +
                    escapeLatex(table->caption) + "}\n\\smallskip\n" + tabularOf(*table, false) +
                    "\\end{table}\n";
        }
    }
    return text;
}

} // namespace icr::paper
