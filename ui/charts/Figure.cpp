#include "ui/charts/Figure.h"

#include "core/io/tables/CsvWriter.h"
#include "ui/charts/Scale.h"
#include "ui/widgets/Words.h"

#include <cmath>

namespace icr::ui {
namespace {

void addCoordinate(CsvWriter& csv, const FigureAxis& axis, double value)
{
    const qint64 place = axis.categories.isEmpty() ? -1 : qRound64(value);
    if (place >= 0 && place < axis.categories.size()) {
        csv.text(axis.categories[place].toStdString());
    } else {
        csv.number(value);
    }
}

double gridValue(const FigureAxis& axis, std::size_t place, std::size_t count)
{
    return std::lerp(axis.min.value_or(0), axis.max.value_or(1),
                     static_cast<double>(place) / static_cast<double>(count - 1));
}

} // namespace

void stripeCoincidingLines(Figure& figure)
{
    const Scale height = scaleOf(figure, Qt::Vertical);
    const auto coincide = [&](const Series& lower, const Series& upper) {
        const std::size_t shared = std::min(lower.points.size(), upper.points.size());
        std::size_t near = 0;
        for (std::size_t at = 0; at < shared; ++at) {
            near += std::abs(lower.points[at].y - upper.points[at].y) <
                            0.011 * (height.max - height.min)
                        ? 1
                        : 0;
        }
        return lower.stroke == Stroke::Solid && upper.stroke == Stroke::Solid && near > 1 &&
               2 * near > shared;
    };
    for (Series& own : figure.series) {
        double below = 0;
        double all = 0;
        for (const Series& other : figure.series) {
            all += coincide(own, other) ? 1 : 0;
            below += coincide(own, other) && &other < &own ? 1 : 0;
        }
        own.coverage = below > 0 ? 1 - below / all : 1;
    }
}

std::vector<Series> seriesOfAll(const std::vector<Figure>& figures)
{
    std::vector<Series> all;
    for (const Figure& figure : figures) {
        for (const Series& series : figure.series) {
            if (series.inLegend && !series.name.isEmpty() &&
                std::ranges::count(all, series.name, &Series::name) == 0) {
                all.emplace_back(series).weight = 1;
                all.back().coverage = 1;
            }
        }
    }
    return all;
}

QString figureInWords(const Figure& figure)
{
    const auto onAxis = [](const FigureAxis& axis, double value) {
        return !axis.categories.isEmpty() ? axis.categories.value(qRound(value))
               : axis.percent             ? percent(value)
                                          : number(value, 3);
    };
    const auto place = [&](const Datum& point) {
        return onAxis(figure.y, point.y) + " at " + onAxis(figure.x, point.x);
    };
    QStringList parts;
    for (const Series& series : figure.series) {
        if (!series.name.isEmpty() && !series.points.empty()) {
            parts << series.name + ": " + place(series.points.front()) +
                         (series.points.size() > 1 ? " to " + place(series.points.back())
                                                   : QString());
        }
    }
    return parts.join(". ");
}

std::string figureAsCsv(const Figure& figure)
{
    CsvWriter csv;
    csv.text("series").text(figure.x.title.isEmpty() ? "x" : figure.x.title.toStdString());
    csv.text(figure.y.title.isEmpty() ? "y" : figure.y.title.toStdString());
    csv.text("error").text("value").text("note").endRow();
    const std::string note = figure.note.toStdString();
    for (const Series& series : figure.series) {
        for (const Datum& point : series.points) {
            csv.text(series.name.toStdString());
            addCoordinate(csv, figure.x,
                          point.x - (series.marker == Marker::SideBar ? point.base : 0));
            addCoordinate(csv, figure.y, point.y - (series.marker == Marker::Bar ? point.base : 0));
            (point.error > 0 ? csv.number(point.error) : csv.blank()).blank().text(note).endRow();
        }
    }
    for (const Field& field : figure.fields) {
        for (std::size_t at = 0; at < field.values.size(); ++at) {
            csv.text(field.name.toStdString())
                .number(gridValue(figure.x, at % field.columns, field.columns))
                .number(gridValue(figure.y, at / field.columns, field.rows()));
            csv.blank().number(field.values[at]).text(note).endRow();
        }
    }
    return csv.str();
}

} // namespace icr::ui
