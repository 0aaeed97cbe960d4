#pragma once

#include "ui/theme/Colors.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace icr::ui {

struct Datum {
    double x = 0;
    double y = 0;
    /// Half the length of an error bar along y.
    double error = 0;
    /// Where a bar starts, for stacking.
    double base = 0;
    /// Plain text, shown under the pointer.
    QString tip;
    /// Written beside the point.
    QString label;
};

enum class Stroke {
    None,
    Solid,
    Dashed,
    Dotted,
    /// Keeps each y until the next x.
    Steps,
    /// From the first point to the last.
    Arrow,
};

enum class Marker {
    None,
    /// Small, for clouds of thousands.
    Dot,
    Circle,
    Square,
    Diamond,
    Triangle,
    DownTriangle,
    /// Large and open, to single a point out.
    Ring,
    /// From the base up to y.
    Bar,
    /// From the base across to x.
    SideBar,
};

/// Shapes tell the methods apart where colour cannot.
constexpr Marker markerOf(Method method)
{
    constexpr std::array markers{Marker::Diamond, Marker::Triangle, Marker::DownTriangle,
                                 Marker::Circle,  Marker::Square,   Marker::Square};
    return markers[static_cast<std::size_t>(method)];
}

struct Series {
    QString name;
    Ink ink = Ink::Accent;
    Stroke stroke = Stroke::None;
    Marker marker = Marker::None;
    std::vector<Datum> points;
    bool hollow = false;
    double opacity = 1;
    /// In the units of the axis.
    double barWidth = 0.8;
    bool inLegend = true;
    bool clickable = false;
    /// Of its line and markers.
    double weight = 1;
    /// The same for its markers alone.
    double markerWeight = 1;
    /// Below 1, its line is drawn in stripes for this share of its length.
    double coverage = 1;
};

struct FigureAxis {
    QString title;
    /// What is unset follows the data.
    std::optional<double> min;
    std::optional<double> max;
    /// Shows 0.9 as 90%.
    bool percent = false;
    /// Names for the places 0, 1, 2, ... in place of numbers.
    QStringList categories;
    /// Where to put numbers, if not at round ones.
    std::vector<double> ticks;
    /// Round numbers are then whole ones too.
    bool whole = false;
};

/// A dashed line across the plot, at one value of y or of x.
struct Guide {
    Qt::Orientation orientation = Qt::Horizontal;
    double value = 0;
    QString label;
    Ink ink = Ink::Muted;
    bool draggable = false;
};

/// Probabilities on an even grid that spans the plot from corner to corner, whose axes are fixed.
struct Field {
    QString name;
    std::size_t columns = 0;
    /// Row by row, from the bottom left.
    std::vector<double> values;
    /// With a level, only the line along it is drawn. Without, the field is shaded in tenths.
    std::optional<double> level;
    Ink ink = Ink::Good;

    std::size_t rows() const { return columns == 0 ? 0 : values.size() / columns; }
    double at(std::size_t column, std::size_t row) const { return values[row * columns + column]; }
};

/// A chart as plain data, which any thread may build. All text is plain. The screen and every
/// export draw it with the same code.
struct Figure {
    QString title;
    FigureAxis x;
    FigureAxis y;
    /// Later ones lie on top.
    std::vector<Series> series;
    std::vector<Guide> guides;
    std::vector<Field> fields;
    /// Small print below the plot: what it assumes.
    QString note;
    /// The data behind it, where the points alone do not tell it.
    std::string csv;
    /// Written across a plot that has no points.
    QString whyEmpty;
    /// Whether it has a legend.
    bool keyed = true;
};

/// Where solid lines run along each other, the upper ones get stripes, so that all are seen.
void stripeCoincidingLines(Figure& figure);

/// The series of a legend that serves all these figures.
std::vector<Series> seriesOfAll(const std::vector<Figure>& figures);

/// For a screen reader: where each named series starts and ends.
QString figureInWords(const Figure& figure);

/// The points of every series and field, one to a row.
std::string figureAsCsv(const Figure& figure);

} // namespace icr::ui
