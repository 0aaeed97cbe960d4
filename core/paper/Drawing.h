#pragma once

#include "core/graph/Layout.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace icr::paper {

/// A colour by its meaning.
enum class Hue : std::uint8_t { Text, Muted, Accent, Good, Warning, Danger, Faint, Pale };

/// As on white paper, in hexadecimal.
inline constexpr std::array<std::string_view, 8> printedHues{
    "1A202C", "5A6475", "0A6CCB", "008A5E", "A85A00", "C4342B", "D9DDE3", "96D2BF"};

/// Shapes that every format can draw. They are measured in pixels of 1/96 inch from the top left,
/// and painted in the order of the members.
struct Drawing {
    struct Path {
        std::vector<Point> points;
        Hue hue = Hue::Text;
        /// With 0 it is closed and filled.
        double thickness = 1;
    };
    struct Dot {
        Point centre;
        double radius = 3;
        Hue hue = Hue::Text;
    };
    enum class Anchor : std::uint8_t { Start, Middle, End };
    struct Label {
        /// On its baseline.
        Point place;
        std::string text;
        Anchor anchor = Anchor::Middle;
        Hue hue = Hue::Text;
    };
    static constexpr double typeSize = 11;

    Size size;
    std::vector<Path> paths;
    std::vector<Dot> dots;
    std::vector<Label> labels;
};

/// What a drawing may take up across a page.
inline constexpr double pageWidth = 620;

inline constexpr double printedBarWidth = 56;

/// A filled share of a track, to stand in a line of text.
Drawing barDrawing(double share, Hue hue, double width = printedBarWidth);

struct BandPoint {
    double x = 0;
    double y = 0;
    double low = 0;
    double high = 0;
};

/// Chances with their band, in percent. With names, each point is a level and stands by itself.
Drawing curveDrawing(const std::vector<BandPoint>& points, const std::string& xTitle,
                     const std::string& yTitle, const std::vector<std::string>& levelNames);

/// Fails if it would not fit on a page.
[[nodiscard]] Result<Drawing> graphDrawing(const CausalGraph& graph, const PerNode<Hue>& hues);

} // namespace icr::paper
