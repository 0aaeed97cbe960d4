#pragma once

#include "core/io/tables/CsvWriter.h"
#include "ui/charts/Figure.h"
#include "ui/study/StudyView.h"

// What the study's figures have in common.

namespace icr::ui {

QString projectName(const StudyView& view, std::size_t project);

/// The subject, after the project's name unless this is the overview.
QString studyTitle(const StudyView& view, const QString& subject);

/// Whether the figures shown are partial or simulated, in sentences. May be empty.
QString caveatsOf(const StudyView& view);
/// The remarks that are not empty, and then the caveats.
QString studyNote(const StudyView& view, QStringList remarks);
/// What the points and error bars stand for.
QString spreadRemark(const StudyView& view);

/// From 0 to 1, with room for markers at both ends.
FigureAxis shareAxis(const QString& title);
FigureAxis projectAxis(const StudyView& view);

/// Adds a faint line between the categories of the x axis, as high as the y axis.
void separateCategories(Figure& figure);

/// Below this share of the rejected, those who acted do not stand for a method.
inline constexpr double fewActed = 0.25;

/// Whom the view's rates are over, as a sentence.
QString baseRemark(const StudyView& view);

/// A dotted line without points yet.
Series idleSeries();

/// How far one of several series stands from the middle of its group, if they are `step` apart.
constexpr double dodge(std::size_t place, std::size_t count, double step)
{
    return (static_cast<double>(place) - static_cast<double>(count - 1) / 2) * step;
}

/// With the method's name, colour and shape.
Series methodSeries(const StudyView& view, Method method, Stroke stroke = Stroke::None);
/// One of the method bars that share a place on the axis.
Series methodBars(const StudyView& view, Method method, std::size_t count,
                  Marker marker = Marker::Bar);

Datum spreadDatum(double x, const Spread& spread, Measure measure, const QString& label);

/// The data behind a figure, without the offsets that keep its series apart.
class FigureData {
public:
    /// `place` names what varies along the figure's axis.
    FigureData(const StudyView& view, std::string_view place, std::string_view value);

    /// The target is none for CE.
    void add(std::size_t project, const QString& series, std::optional<double> target,
             std::string_view place, const Spread& value);
    const std::string& str() const { return m_csv.str(); }

private:
    const StudyReport& m_report;
    Base m_base;
    bool m_hasPlace;
    CsvWriter m_csv;
};

} // namespace icr::ui
