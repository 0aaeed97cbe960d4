#pragma once

#include "core/paper/Document.h"

namespace icr::paper {

std::string markdownOf(const Document& document);

/// For pdfLaTeX, XeLaTeX or LuaLaTeX. Scripts other than Latin need one of the last two.
std::string latexOf(const Document& document);
/// Only its tables, as floats to put into another document. They need `booktabs`.
std::string latexTablesOf(const Document& document);

/// One file, with its drawings inside.
std::string htmlOf(const Document& document);

struct HtmlStyle {
    /// In hexadecimal.
    std::array<std::string, printedHues.size()> hues;
    /// Of all lengths and type.
    double scale = 1;
    double barWidth = printedBarWidth;
};

/// For a viewer that paints the drawings itself.
struct LinkedHtml {
    /// The source of each image is the place of its drawing, from 0.
    std::string text;
    std::vector<Drawing> drawings;
};

LinkedHtml linkedHtmlOf(const Document& document, const HtmlStyle& style);

/// The text format that goes with a suffix such as ".md", or null.
using TextFormat = std::string (*)(const Document&);
inline TextFormat textFormatOf(std::string_view suffix)
{
    return suffix == ".md"     ? markdownOf
           : suffix == ".html" ? htmlOf
           : suffix == ".tex"  ? latexOf
                               : nullptr;
}

} // namespace icr::paper
