#include "app/studio/StyleFlags.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "ui/export/Rendering.h"
#include "ui/widgets/Words.h"

#include <algorithm>

namespace icr::cli {
namespace {

Flags::Reader rangeReader(ui::AxisRange& range)
{
    return [&range](const std::string& word) -> Result<void> {
        const std::vector<std::string_view> ends = split(word, ',');
        range = {parseNumber(ends.front()), parseNumber(ends.back())};
        if (ends.size() != 2 || !range.min || !range.max || *range.min >= *range.max) {
            return fail("{} must be two rising numbers, such as 0.5,1", quote(word));
        }
        return {};
    };
}

Flags::Reader wordsReader(std::optional<QString>& words)
{
    return [&words](const std::string& text) {
        words = text == "none" ? QString() : ui::qt(text);
        return Result<void>();
    };
}

} // namespace

void addStyle(const Flags& flags, ui::ArtworkStyle& style)
{
    flags.once({"--layout", "NAME", "A size and type for print: one-column, two-columns or slide"},
               [&style](const std::string& word) -> Result<void> {
                   constexpr std::array<std::string_view, 4> names{"standard", "one-column",
                                                                   "two-columns", "slide"};
                   const auto* found = std::ranges::find(names, word);
                   if (found == names.end()) {
                       return fail("{} must be standard, one-column, two-columns or slide",
                                   quote(word));
                   }
                   style.layout = static_cast<ui::PageLayout>(found - names.begin());
                   return {};
               });
    flags.count("--width", "In millimetres", style.width, ui::leastMillimetres,
                ui::mostMillimetres);
    flags.count("--height", "In millimetres", style.height, ui::leastMillimetres,
                ui::mostMillimetres);
    flags.once({"--type-size", "POINTS", "Of the labels"},
               [&style](const std::string& word) -> Result<void> {
                   style.typePoints = parseNumber(word);
                   if (!style.typePoints || *style.typePoints < ui::leastTypePoints ||
                       *style.typePoints > ui::mostTypePoints) {
                       return fail("{} must be a number from {} to {}", quote(word),
                                   ui::leastTypePoints, ui::mostTypePoints);
                   }
                   return {};
               });
    flags.once({"--title", "TEXT", "In place of the figure's own, or none"},
               wordsReader(style.title));
    flags.once({"--caption", "TEXT", "In place of the figure's own, or none"},
               wordsReader(style.caption));
    flags.once({"--legend", "yes|no", "Whether it has one (default: yes)"},
               [&style](const std::string& word) -> Result<void> {
                   if (word != "yes" && word != "no") {
                       return fail("{} must be yes or no", quote(word));
                   }
                   style.legend = word == "yes";
                   return {};
               });
    flags.toggle("--plain", "A graph in black and white, without a legend", style.plain);
    flags.once({"--x-range", "FROM,TO", "Of the axis across. Shares run from 0 to 1"},
               rangeReader(style.x));
    flags.once({"--y-range", "FROM,TO", "Of the axis up"}, rangeReader(style.y));
}

Result<void> checkRanges(const ui::Artwork& artwork, const ui::ArtworkStyle& style)
{
    if (style.plain && !artwork.plain) {
        return fail("--plain: only a graph has a plain style");
    }
    for (const auto& [flag, kind, range] :
         {std::tuple("--x-range", artwork.xKind, style.x), {"--y-range", artwork.yKind, style.y}}) {
        if (range.max && kind == ui::AxisKind::Fixed) {
            return fail("{}: this figure has no such axis of numbers", flag);
        }
        if (range.max > 2 && kind == ui::AxisKind::Share) {
            return fail("{}: shares run from 0 to 1, as in 0.5,1", flag);
        }
    }
    return {};
}

} // namespace icr::cli
