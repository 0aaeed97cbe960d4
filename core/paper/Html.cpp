#include "core/paper/Formats.h"

#include "core/base/Text.h"
#include "core/paper/Typesetting.h"

#include <cmath>

namespace icr::paper {
namespace {

/// It keeps to the part of HTML and CSS that Qt's text engine knows.
class HtmlWriter {
public:
    /// Without a list for the drawings, they are written as SVG.
    HtmlWriter(HtmlStyle style, std::vector<Drawing>* linked)
        : m_style(std::move(style)), m_linked(linked)
    {
    }

    std::string page(const Document& document, std::string_view moreStyle)
    {
        std::string body;
        for (const Block& block : document.blocks) {
            body += std::visit(*this, block) + '\n';
        }
        return fmt::format(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>{}</title>\n"
            "<style>\n{}{}</style></head><body>\n{}</body></html>\n",
            escapeHtml(document.title), styleSheet(), moreStyle, body);
    }

    std::string operator()(const Heading& heading) const
    {
        return fmt::format(R"(<h{0}><span class="h{0}" style="color:{1}">{2}</span></h{0}>)",
                           heading.level, colour(heading.hue), escapeHtml(heading.text));
    }

    std::string operator()(const Paragraph& paragraph) const
    {
        return fmt::format(R"(<p class="{}">{}</p>)", classOf(paragraph.voice),
                           escapeHtml(paragraph.text));
    }

    std::string operator()(const List& list) const
    {
        std::string items;
        for (const std::string& item : list.items) {
            items +=
                fmt::format(R"(<li class="{}">{}</li>)", classOf(list.voice), escapeHtml(item));
        }
        return fmt::format("<{0}>{1}</{0}>", list.numbered ? "ol" : "ul", items);
    }

    std::string operator()(const Table& table)
    {
        std::string text = table.caption.empty() ? "" : caption(table.caption, "above");
        text += R"(<table width="100%" cellspacing="0" class="data">)";
        const auto addRow = [&](const std::vector<std::string>& cells, std::string_view tag,
                                std::string_view kind, const Table::Bar* bar) {
            text += "<tr>";
            for (std::size_t at = 0; at < cells.size(); ++at) {
                const bool isNumber = table.columns[at].isNumber;
                const std::string cell = escapeHtml(cells[at]);
                text += fmt::format(R"(<{0} class="{1}" align="{2}">{3}</{0}>)", tag, kind,
                                    isNumber ? "right" : "left",
                                    isNumber ? replaceAll(cell, " ", "&nbsp;") : cell);
                if (at == 0 && !table.bars.empty()) {
                    text += fmt::format(
                        R"(<{0} class="{1}" align="right">{2}</{0}>)", tag, kind,
                        bar != nullptr ? picture(barDrawing(bar->share, bar->hue, m_style.barWidth))
                                       : "");
                }
            }
            text += "</tr>\n";
        };
        if (table.hasHeader()) {
            std::vector<std::string> headings(table.columns.size());
            std::ranges::transform(table.columns, headings.begin(), &Table::Column::heading);
            text += "<thead>";
            addRow(headings, "th", "head", nullptr);
            text += "</thead>";
        }
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const bool ends = row + 1 == table.rows.size() ? table.hasHeader()
                                                           : table.groupStarts.contains(row + 1);
            addRow(table.rows[row], "td", ends ? "ruled" : "cell",
                   table.bars.empty() ? nullptr : &table.bars[row]);
        }
        return text + "</table>";
    }

    std::string operator()(const Formula& formula) const
    {
        return R"(<p class="formula">)" +
               replaceAll(typeset(formula, Notation::Html), " · ", "&nbsp;·&nbsp;") + "</p>";
    }

    std::string operator()(const Figure& figure)
    {
        return R"(<p class="above">)" + picture(figure.drawing) + "</p>" +
               caption(figure.caption, "muted");
    }

    std::string operator()(const Cards& all)
    {
        std::string text = fmt::format(R"(<table width="100%" cellspacing="{}">)", length(6));
        for (std::size_t at = 0; at < all.cards.size(); ++at) {
            const Card& card = all.cards[at];
            text += fmt::format(
                R"({}<td class="card" width="50%" valign="top"><div class="h3">{}</div><p class="body"><span class="h1" style="color:{}">{}</span> {}</p>{}</td>{})",
                at % 2 == 0 ? "<tr>" : "", escapeHtml(card.question), colour(card.hue),
                escapeHtml(card.figure), escapeHtml(card.sentence), (*this)(card.details),
                at % 2 == 1 || at + 1 == all.cards.size() ? "</tr>\n" : "");
        }
        return text + "</table>";
    }

private:
    static std::string_view classOf(Voice voice)
    {
        constexpr std::array names{"body", "lead", "muted", "small", "warning", "code"};
        return names[static_cast<std::size_t>(voice)];
    }

    static std::string caption(const std::string& text, std::string_view kind)
    {
        return fmt::format(R"(<p class="{}">{}</p>)", kind, escapeHtml(text));
    }

    std::string colour(Hue hue) const { return '#' + m_style.hues[static_cast<std::size_t>(hue)]; }
    long length(double pixels) const { return std::lround(pixels * m_style.scale); }

    std::string styleSheet() const
    {
        const auto type = [this](std::string_view selector, double pixels, Hue hue,
                                 std::string_view more = "") {
            return fmt::format("{} {{ font-size: {}px; color: {}; {} }}\n", selector,
                               length(pixels), colour(hue), more);
        };
        const auto around = [this](std::string_view selector, double above, double below) {
            return fmt::format("{} {{ margin-top: {}px; margin-bottom: {}px; }}\n", selector,
                               length(above), length(below));
        };
        const std::string padding = fmt::format("padding: {}px {}px;", length(2), length(5));
        const auto rule = [&](Hue hue) {
            return fmt::format("{} border-bottom: 1px solid {};", padding, colour(hue));
        };
        return type("body, .body", 13, Hue::Text) +
               type(".h1", 22, Hue::Text, "font-weight: 600;") +
               type(".h2", 16, Hue::Text, "font-weight: 600;") +
               type(".h3", 14, Hue::Text, "font-weight: 600;") + type(".lead", 15, Hue::Text) +
               type(".muted, .above", 12, Hue::Muted) + type(".small", 10, Hue::Muted) +
               type(".warning", 13, Hue::Warning) +
               type(".code", 11, Hue::Text, "font-family: monospace;") +
               type(".formula", 14, Hue::Text, "font-family: serif; margin-left: 16px;") +
               type(".cell", 12, Hue::Text, padding) +
               type(".ruled", 12, Hue::Text, rule(Hue::Faint)) +
               type(".head", 12, Hue::Text, rule(Hue::Muted) + " font-weight: 600;") +
               fmt::format(".card {{ padding: {}px; border: 1px solid {}; }}\n", length(9),
                           colour(Hue::Faint)) +
               around("p, ul, ol", 6, 6) + around("li", 2, 2) + around("h1", 4, 4) +
               around("h2", 18, 4) + around("h3", 14, 2) + around("p.above", 10, 3) +
               around("table.data", 4, 6);
    }

    std::string picture(const Drawing& drawing)
    {
        if (m_linked != nullptr) {
            m_linked->push_back(drawing);
            return fmt::format(R"(<img src="{}">)", m_linked->size() - 1);
        }
        std::string text = fmt::format(
            R"(<svg width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-size="{2}">)",
            drawing.size.width, drawing.size.height, Drawing::typeSize);
        for (const auto& [points, hue, thickness] : drawing.paths) {
            text += R"(<polyline points=")";
            for (const Point& point : points) {
                text += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
            }
            text += thickness > 0 ? fmt::format(R"(" fill="none" stroke="{}" stroke-width="{}"/>)",
                                                colour(hue), thickness)
                                  : fmt::format(R"(" fill="{}"/>)", colour(hue));
        }
        for (const auto& [centre, radius, hue] : drawing.dots) {
            text += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>)", centre.x,
                                centre.y, radius, colour(hue));
        }
        for (const auto& [place, words, anchor, hue] : drawing.labels) {
            constexpr std::array anchors{"start", "middle", "end"};
            text += fmt::format(
                R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", place.x,
                place.y, anchors[static_cast<std::size_t>(anchor)], colour(hue), escapeHtml(words));
        }
        return text + "</svg>";
    }

    HtmlStyle m_style;
    std::vector<Drawing>* m_linked;
};

} // namespace

std::string htmlOf(const Document& document)
{
    HtmlStyle style;
    std::ranges::copy(printedHues, style.hues.begin());
    return HtmlWriter(style, nullptr)
        .page(document, "body { font-family: Inter, sans-serif; line-height: 1.4; max-width: "
                        "720px; margin: 2em auto; }\n"
                        ".code { overflow-wrap: anywhere; }\n");
}

LinkedHtml linkedHtmlOf(const Document& document, const HtmlStyle& style)
{
    LinkedHtml html;
    html.text = HtmlWriter(style, &html.drawings).page(document, "");
    return html;
}

} // namespace icr::paper
