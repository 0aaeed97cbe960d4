#include "ui/study/FigureParts.h"

#include "ui/charts/Scale.h"
#include "ui/study/MeasureWords.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

QString projectName(const StudyView& view, std::size_t project)
{
    return qt(view.report->title(project)).simplified();
}

QString studyTitle(const StudyView& view, const QString& subject)
{
    return view.project ? projectName(view, *view.project) + ": " + subject
                        : subject.left(1).toUpper() + subject.mid(1);
}

QString caveatsOf(const StudyView& view)
{
    QStringList simulated;
    for (const std::size_t project : view.projects()) {
        if (view.results().projects[project].simulated) {
            simulated << projectName(view, project);
        }
    }
    QStringList caveats;
    if (view.results().partial) {
        caveats << QObject::tr("Partial results.");
    }
    if (!simulated.isEmpty()) {
        caveats << (view.project ? QObject::tr("Outcomes are simulated under the fitted model.")
                                 : QObject::tr("Outcomes of %1 are simulated under the fitted "
                                               "model.")
                                       .arg(simulated.join(", ")));
    }
    return caveats.join(' ');
}

QString studyNote(const StudyView& view, QStringList remarks)
{
    remarks << caveatsOf(view);
    remarks.removeAll(QString());
    return remarks.join(' ');
}

QString spreadRemark(const StudyView& view)
{
    const StudySettings& settings = view.results().settings;
    std::size_t fewest = settings.runs;
    std::size_t most = 0;
    bool fewerPeople = false;
    std::size_t total = 0;
    for (const std::size_t project : view.projects()) {
        const ProjectSummary& summary = view.report->summaries[project];
        const std::size_t runs = summary.arms.front().runs;
        fewest = std::min(fewest, runs);
        most = std::max(most, runs);
        total += summary.people;
        fewerPeople = fewerPeople || summary.people < runs * settings.individuals;
    }
    const auto count = [](std::size_t value, bool atMost) {
        return atMost ? QObject::tr("up to %1").arg(value) : QString::number(value);
    };
    if (fewerPeople && most > 1) {
        return QObject::tr("Mean ± SD over %1 runs, with %2 people in all.")
            .arg(count(most, fewest < most), QString::number(total));
    }
    if (fewerPeople && most == 1) {
        return QObject::tr("One run, with %1 people in all.").arg(total);
    }
    const QString people = QString::number(settings.individuals);
    return most > 1 ? QObject::tr("Mean ± SD over %1 runs of %2 people.")
                          .arg(count(most, fewest < most), people)
           : most == 1 ? QObject::tr("One run of %1 people.").arg(people)
                       : QString();
}

FigureAxis shareAxis(const QString& title)
{
    return {.title = title,
            .min = -0.04,
            .max = 1.04,
            .percent = true,
            .ticks = {0, 0.25, 0.5, 0.75, 1}};
}

FigureAxis projectAxis(const StudyView& view)
{
    FigureAxis axis{QObject::tr("Model")};
    for (const std::size_t project : view.projects()) {
        axis.categories << projectName(view, project);
    }
    return axis;
}

void separateCategories(Figure& figure)
{
    const Scale height = scaleOf(figure, Qt::Vertical);
    figure.y.min = height.min;
    figure.y.max = height.max;
    for (qsizetype at = 1; at < figure.x.categories.size(); ++at) {
        const double x = static_cast<double>(at) - 0.5;
        figure.series.push_back({.ink = Ink::Muted,
                                 .stroke = Stroke::Solid,
                                 .points = {{x, height.min}, {x, height.max}},
                                 .opacity = 0.1});
    }
}

QString baseRemark(const StudyView& view)
{
    return view.base == Base::Acted
               ? QObject::tr("Of those who acted.")
               : QObject::tr("Of all the rejected; whoever got no plan does nothing.");
}

Series idleSeries()
{
    return {QObject::tr("Doing nothing"), Ink::Text, Stroke::Dotted};
}

Series methodSeries(const StudyView& view, Method method, Stroke stroke)
{
    return {view.nameOf(method), inkOf(method), stroke, markerOf(method)};
}

Series methodBars(const StudyView& view, Method method, std::size_t count, Marker marker)
{
    return {.name = view.nameOf(method),
            .ink = inkOf(method),
            .marker = marker,
            .barWidth = 0.72 / static_cast<double>(std::max<std::size_t>(count, 2))};
}

Datum spreadDatum(double x, const Spread& spread, Measure measure, const QString& label)
{
    return {.x = x,
            .y = spread.mean,
            .error = spread.deviation.value_or(0),
            .tip = label + '\n' + spreadInWords(spread, measure)};
}

FigureData::FigureData(const StudyView& view, std::string_view place, std::string_view value)
    : m_report(*view.report), m_base(view.base), m_hasPlace(!place.empty())
{
    m_csv.text("model").text("series").text("target");
    if (m_hasPlace) {
        m_csv.text(place);
    }
    m_csv.text(value).text("sd").text("note").text("over").endRow();
}

void FigureData::add(std::size_t project, const QString& series, std::optional<double> target,
                     std::string_view place, const Spread& value)
{
    m_csv.text(m_report.results.projects[project].name)
        .text(series.toStdString())
        .number(target.value_or(gap));
    if (m_hasPlace) {
        m_csv.text(place);
    }
    m_csv.number(value.mean)
        .number(value.deviation.value_or(gap))
        .text(m_report.caveat(project))
        .text(m_base == Base::Acted ? "acted" : "rejected")
        .endRow();
}

} // namespace icr::ui
