#include "core/paper/Drawing.h"

#include "core/base/Numbers.h"

#include <algorithm>
#include <cmath>

namespace icr::paper {
namespace {

std::vector<Point> cornersOf(double left, double top, double right, double bottom)
{
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

/// Generous, since no font is at hand.
double widthOfLabel(const std::string& text)
{
    return 0.6 * Drawing::typeSize * static_cast<double>(std::ranges::count_if(text, [](char c) {
               return (c & 0xc0) != 0x80;
           }));
}

std::vector<double> roundValuesWithin(double low, double high)
{
    const double step = roundStep((high - low) / 5);
    std::vector<double> values;
    for (auto at = static_cast<std::int64_t>(std::ceil(low / step - 1e-9));
         static_cast<double>(at) * step <= high + 1e-9 * step; ++at) {
        values.push_back(static_cast<double>(at) * step);
    }
    return values;
}

void addArrow(Drawing& drawing, std::vector<Point> route)
{
    const Point tip = route.back();
    const Point before = route[route.size() - 2];
    const double length = std::hypot(tip.x - before.x, tip.y - before.y);
    const Point along{(tip.x - before.x) / length, (tip.y - before.y) / length};
    const Point base{tip.x - 7 * along.x, tip.y - 7 * along.y};
    drawing.paths.push_back({std::move(route), Hue::Muted, 0.8});
    drawing.paths.push_back({{tip,
                              {base.x - 2.5 * along.y, base.y + 2.5 * along.x},
                              {base.x + 2.5 * along.y, base.y - 2.5 * along.x}},
                             Hue::Muted,
                             0});
}

} // namespace

Drawing barDrawing(double share, Hue hue, double width)
{
    const Size size{width, 9};
    return {size,
            {{cornersOf(0, 0, size.width, size.height), Hue::Faint, 0},
             {cornersOf(0, 0, size.width * std::clamp(share, 0.0, 1.0), size.height), hue, 0}}};
}

Drawing curveDrawing(const std::vector<BandPoint>& points, const std::string& xTitle,
                     const std::string& yTitle, const std::vector<std::string>& levelNames)
{
    using enum Drawing::Anchor;
    constexpr double left = 44, right = 470, top = 24, bottom = 144;
    const double aside = levelNames.empty() ? 0 : 0.5;
    const double first = points.front().x - aside;
    const double last = points.back().x + aside;
    const double highest =
        std::clamp(1.05 * std::ranges::max(points, {}, &BandPoint::high).high, 1e-3, 1.0);
    const auto place = [&](double x, double y) {
        return Point{std::lerp(left, right, (x - first) / (last - first)),
                     std::lerp(bottom, top, y / highest)};
    };
    Drawing drawing{
        .size = {right + 20, bottom + 36},
        .labels = {{{0, 11}, yTitle, Start}, {{(left + right) / 2, bottom + 31}, xTitle}}};
    for (const double y : roundValuesWithin(0, highest)) {
        drawing.paths.push_back({{place(first, y), place(last, y)}, Hue::Faint, 0.6});
        drawing.labels.push_back(
            {{left - 6, place(first, y).y + 4}, formatNumber(100 * y) + '%', End, Hue::Muted});
    }
    const auto addTick = [&](double x, std::string text) {
        drawing.labels.push_back(
            {{place(x, 0).x, bottom + 15}, std::move(text), Middle, Hue::Muted});
    };
    Drawing::Path band{.hue = Hue::Faint, .thickness = 0};
    Drawing::Path line{.hue = Hue::Accent, .thickness = 1.8};
    for (std::size_t at = 0; at < points.size(); ++at) {
        const auto [x, y, low, high] = points[at];
        if (levelNames.empty()) {
            band.points.insert(band.points.begin(), place(x, low));
            band.points.push_back(place(x, high));
            line.points.push_back(place(x, y));
            continue;
        }
        drawing.paths.push_back({{place(x, low), place(x, high)}, Hue::Accent, 1.2});
        drawing.dots.push_back({place(x, y), 3, Hue::Accent});
        const bool fits = widthOfLabel(levelNames[at]) < (right - left) / (last - first);
        addTick(x, fits ? levelNames[at] : points.size() <= 20 ? std::to_string(at + 1) : "");
    }
    if (levelNames.empty()) {
        drawing.paths.insert(drawing.paths.end(), {band, line});
        std::ranges::for_each(roundValuesWithin(first, last),
                              [&](double x) { addTick(x, formatNumber(x)); });
    }
    return drawing;
}

// An arrow that passes a layer gets a waypoint in it, so that the layout leaves it a way between
// the boxes.
Result<Drawing> graphDrawing(const CausalGraph& graph, const PerNode<Hue>& hues)
{
    constexpr double boxHeight = 20;
    constexpr double tallest = 760;
    CausalGraph layered;
    PerNode<Size> sizes;
    const auto addBox = [&](double width) {
        sizes.append({width, boxHeight});
        return layered.addNode(std::to_string(layered.size())).value();
    };
    PerNode<int> depths(graph.size());
    for (const NodeId node : graph.topologicalOrder()) {
        for (const NodeId parent : graph.parents(node)) {
            depths[node] = std::max(depths[node], depths[parent] + 1);
        }
    }
    std::ranges::for_each(graph.nodes(),
                          [&](NodeId node) { addBox(widthOfLabel(graph.name(node)) + 14); });
    std::vector<std::vector<NodeId>> routes;
    for (const auto [cause, effect] : graph.edges()) {
        std::vector<NodeId>& route = routes.emplace_back(1, cause);
        for (int depth = depths[cause] + 1; depth <= depths[effect]; ++depth) {
            route.push_back(depth == depths[effect] ? effect : addBox(2));
            ICR_TRY(layered.addEdge({route[route.size() - 2], route.back()}));
        }
    }
    auto centres = layOut(layered, sizes);
    ICR_TRY(centres);
    Drawing drawing;
    for (const NodeId node : layered.nodes()) {
        Point& centre = (*centres)[node];
        centre = {centre.x + 1, 1.3 * (centre.y - boxHeight / 2) + boxHeight / 2 + 1};
        drawing.size = {std::max(drawing.size.width, centre.x + sizes[node].width / 2 + 1),
                        std::max(drawing.size.height, centre.y + boxHeight / 2 + 1)};
    }
    if (drawing.size.width > pageWidth || drawing.size.height > tallest) {
        return fail("the graph is too large for a page");
    }
    for (const std::vector<NodeId>& route : routes) {
        std::vector<Point> points;
        for (std::size_t at = 1; at < route.size(); ++at) {
            const Point from = (*centres)[route[at - 1]];
            const Point to = (*centres)[route[at]];
            // The ends of the arrows spread along a box.
            const auto towards = [&](NodeId node, double by) {
                return std::clamp(by / 4, -0.4 * sizes[node].width, 0.4 * sizes[node].width);
            };
            points.push_back(
                {from.x + towards(route[at - 1], to.x - from.x), from.y + boxHeight / 2});
            points.push_back({to.x + towards(route[at], from.x - to.x), to.y - boxHeight / 2});
        }
        addArrow(drawing, std::move(points));
    }
    for (const NodeId node : graph.nodes()) {
        const auto [x, y] = (*centres)[node];
        std::vector<Point> box = cornersOf(x - sizes[node].width / 2, y - boxHeight / 2,
                                           x + sizes[node].width / 2, y + boxHeight / 2);
        box.push_back(box.front());
        drawing.paths.push_back({std::move(box), hues[node], 1.4});
        drawing.labels.push_back({{x, y + 4}, graph.name(node)});
    }
    return drawing;
}

} // namespace icr::paper
