#include "ui/study/MeasureFigures.h"

#include "ui/charts/FigureArtwork.h"
#include "ui/study/FigureParts.h"
#include "ui/widgets/Words.h"

#include "core/study/GivenMethod.h"
#include <QCoreApplication>

namespace icr::ui {
namespace {

/// What one series shows.
struct Track {
    Method method;
    Measure measure;
};

/// A place along the x axis.
struct AxisPlace {
    std::size_t project;
    double target;
    double x;
};

class MeasureFigure {
    Q_DECLARE_TR_FUNCTIONS(MeasureFigure)

public:
    MeasureFigure(const StudyView& view, Measure measure, FigureData& data)
        : m_view(view), m_settings(view.results().settings), m_measure(measure), m_data(data)
    {
        for (const Method method : m_settings.methods) {
            m_tracks.push_back({method, measure});
        }
        if (measure == Measure::Accepted &&
            std::ranges::count(m_settings.methods, Method::IcrIndividual) > 0) {
            m_tracks.push_back({Method::IcrIndividual, Measure::AcceptedIndividualized});
        }
        m_byTarget ? layOutTargets() : layOutProjects();
    }

    Figure build()
    {
        for (std::size_t place = 0; place < m_tracks.size(); ++place) {
            addTrack(place, std::nullopt);
        }
        describe();
        stripeCoincidingLines(m_figure);
        addEarlier();
        addIdle();
        // Only those who act are promised anything.
        const bool promised = m_view.base == Base::Acted && !m_settings.aim;
        const bool bounded = promised && m_tracks.back().measure == Measure::AcceptedIndividualized;
        if (bounded) {
            addReference(
                tr("The predictor's bound"), Ink::Good, [this](std::size_t project, double target) {
                    return acceptanceBound(target, m_view.report->summaries[project].threshold);
                });
        } else if (promised && m_measure == Measure::Improved) {
            addReference(tr("Target"), Ink::Muted,
                         [](std::size_t, double target) { return target; });
        }
        const bool overlaid = addPublished();

        separateCategories(m_figure);
        m_figure.note = studyNote(
            m_view,
            {spreadRemark(m_view), actedRemark(), subgroupRemark(),
             m_view.overlay() && !overlaid ? tr("That publication has no figures for this chart.")
                                           : QString(),
             m_measure == Measure::Cost && m_view.project
                 ? qt(givenMethodInWords(m_view.results(), *m_view.project))
                 : QString(),
             bounded ? tr("The bound promises nothing about the classifier.") : QString(),
             m_measure == Measure::AcceptedRefit && m_settings.refits == 0
                 ? tr("This study has no refits.")
                 : QString()});
        m_figure.whyEmpty = tr("Nobody has acted.");

        return std::move(m_figure);
    }

    /// A rate over those who acted misleads if they are few.
    QString actedRemark() const
    {
        QStringList few;
        for (const Method method : m_settings.methods) {
            double least = 1;
            for (const AxisPlace& axisPlace : m_axisPlaces) {
                const ArmSummary* summary = summaryAt(axisPlace, method);
                if (summary != nullptr && (*summary)[Measure::Recommended]) {
                    least = std::min(least, (*summary)[Measure::Recommended]->mean);
                }
            }
            if (least < 0.75) {
                few << m_view.nameOf(method) + ' ' + percent(least, 0);
            }
        }
        return few.isEmpty() || m_view.base == Base::Rejected
                   ? baseRemark(m_view)
                   : tr("Of those who acted, at times as few as: %1.").arg(few.join(", ")) +
                         (fairBase(m_view) == Base::Rejected
                              ? tr(" Faint points are of under a quarter.")
                              : QString());
    }

private:
    void layOutTargets()
    {
        const std::vector<double>& targets = m_settings.targets;
        const double span = std::max(targets.back() - targets.front(), 0.04);
        // Beside the diagonal, a point that is set aside would seem to miss its target.
        m_step = m_measure == Measure::Improved ? 0 : 0.018 * span;
        for (std::size_t at = 1; at < targets.size(); ++at) {
            m_step = std::min(m_step, (targets[at] - targets[at - 1]) / (2 * allMethods.size()));
        }
        m_figure.x = {.title = m_settings.methods.size() > 1 && m_step > 0
                                   ? tr("Target confidence (methods set slightly apart)")
                                   : tr("Target confidence"),
                      .min = targets.front() - 0.08 * span,
                      .max = targets.back() + 0.08 * span,
                      .percent = true,
                      .ticks = targets.size() <= 6 ? targets : std::vector<double>()};
        for (const double target : targets) {
            m_axisPlaces.push_back({*m_view.project, target, target});
        }
    }

    void layOutProjects()
    {
        m_step = 0.14;
        m_figure.x = projectAxis(m_view);
        for (const std::size_t project : m_view.projects()) {
            m_axisPlaces.push_back({project, m_view.target, placeOf(project)});
        }
    }

    double placeOf(std::size_t project) const
    {
        return m_view.project ? 0 : static_cast<double>(project);
    }

    const ArmSummary* summaryAt(const AxisPlace& axisPlace, Method method) const
    {
        return findArm(m_view.report->summaries[axisPlace.project].over(m_view.base),
                       m_settings.armOf(method, axisPlace.target));
    }

    QString subgroupRemark() const
    {
        const bool fallsShort =
            std::ranges::any_of(m_axisPlaces, [this](const AxisPlace& axisPlace) {
                const ArmSummary* summary = summaryAt(axisPlace, Method::IcrSubpopulation);
                return m_view.base == Base::Acted && m_measure == Measure::Improved &&
                       !m_settings.aim && summary != nullptr && (*summary)[m_measure] &&
                       (*summary)[m_measure]->mean < axisPlace.target - 0.02;
            });
        return fallsShort ? tr("ICR-sub's target is for a whole subgroup, whose rejected members "
                               "fare worse.")
                          : QString();
    }

    /// What would become of all the rejected if none of them acted.
    void addIdle()
    {
        Series line = idleSeries();
        for (const std::size_t project : m_view.projects()) {
            const std::optional<Spread>& idle = m_view.report->summaries[project].idle[m_measure];
            if (idle && m_measure != Measure::Cost) {
                const double middle = placeOf(project);
                line.points = {{m_byTarget ? *m_figure.x.min : middle - 0.46, idle->mean},
                               {m_byTarget ? *m_figure.x.max : middle + 0.46, idle->mean}};
                m_figure.series.push_back(line);
                m_data.add(project, line.name, std::nullopt, nameOf(m_measure), *idle);
            }
        }
    }

    void describe()
    {
        const auto name = [this](const QString& subject, const QString& axis) {
            m_figure.title =
                studyTitle(m_view, m_byTarget ? subject : subject + ' ' + m_view.goal());
            m_figure.y = m_measure == Measure::Cost ? FigureAxis{axis, 0} : shareAxis(axis);
        };
        if (m_measure == Measure::Improved) {
            name(tr("improvement"), tr("Share improved"));
        } else if (m_measure == Measure::Accepted) {
            name(tr("acceptance"), tr("Share accepted"));
        } else if (m_measure == Measure::AcceptedRefit) {
            name(tr("acceptance after refits"), tr("Share accepted"));
        } else {
            name(tr("cost"), tr("Mean cost"));
        }
    }

    double offsetOf(std::size_t place) const
    {
        if (!m_byTarget) {
            return dodge(place, m_tracks.size(), m_step);
        }
        // The individualized predictor is read against its sloping bound, so it stays in place.
        const std::size_t methods = m_settings.methods.size();
        return place < methods ? dodge(place, methods, m_step) : 0;
    }

    /// Returns whether it has any point.
    bool addTrack(std::size_t place, std::optional<Publication> source)
    {
        const auto [method, measure] = m_tracks[place];
        Series series =
            methodSeries(m_view, method, m_byTarget && !source ? Stroke::Solid : Stroke::None);
        if (measure == Measure::AcceptedIndividualized) {
            series.name = tr("ICR-ind by the individualized predictor");
            series.ink = Ink::Good;
        }
        if (source) {
            series.name = tr("%1, published (%2)").arg(series.name, qt(nameOf(*source)));
            series.hollow = true;
            series.opacity = 0.7;
            series.inLegend = false;
        }
        Series faint = series;
        faint.stroke = Stroke::None;
        faint.opacity = 0.3;
        faint.inLegend = false;
        for (const AxisPlace& axisPlace : m_axisPlaces) {
            const Arm arm = m_settings.armOf(method, axisPlace.target);
            const ArmSummary* summary =
                findArm(source ? m_view.report->published(axisPlace.project, source)
                               : m_view.report->summaries[axisPlace.project].over(m_view.base),
                        arm);
            if (summary == nullptr || !(*summary)[measure]) {
                continue;
            }
            const Spread& spread = *(*summary)[measure];
            if (arm.target || !m_byTarget || series.points.empty()) {
                m_data.add(axisPlace.project, series.name, arm.target, nameOf(m_measure), spread);
            }
            const bool few = !source && m_view.base == Base::Acted &&
                             (*summary)[Measure::Recommended].value_or(Spread{1}).mean < fewActed;
            (few ? faint : series)
                .points.push_back(spreadDatum(
                    axisPlace.x + offsetOf(place) + (source ? 0.42 * m_step : 0), spread, measure,
                    arm.target       ? tr("%1 at %2").arg(series.name, roundPercent(*arm.target))
                    : m_settings.aim ? series.name
                                     : tr("%1, which has no target").arg(series.name)));
            // On top of our own, its error bar could not be told apart.
            if (source && m_step == 0) {
                series.points.back().error = 0;
            }
        }
        const bool any = !series.points.empty();
        m_figure.series.push_back(std::move(series));
        if (!faint.points.empty()) {
            m_figure.series.push_back(std::move(faint));
        }
        return any;
    }

    /// The run before, as ghosts behind this one, for the models and targets that both have.
    void addEarlier()
    {
        if (!m_view.earlier) {
            return;
        }
        const StudyResults& before = m_view.earlier->results;
        std::vector<Series> ghosts;
        for (std::size_t place = 0; place < m_settings.methods.size(); ++place) {
            const Method method = m_settings.methods[place];
            Series ghost = methodSeries(m_view, method, m_byTarget ? Stroke::Dotted : Stroke::None);
            ghost.name = tr("%1, the run before").arg(ghost.name);
            ghost.opacity = 0.55;
            ghost.inLegend = false;
            for (const auto& [project, target, x] : m_axisPlaces) {
                const auto same = std::ranges::find(
                    before.projects, m_view.results().projects[project].project.name,
                    [](const ProjectResults& own) { return own.project.name; });
                const Arm arm = m_settings.armOf(method, target);
                const ArmSummary* summary =
                    same == before.projects.end() || before.settings.aim != m_settings.aim
                        ? nullptr
                        : findArm(m_view.earlier
                                      ->summaries[static_cast<std::size_t>(same -
                                                                           before.projects.begin())]
                                      .over(m_view.base),
                                  arm);
                if (summary != nullptr && (*summary)[m_measure]) {
                    m_data.add(project, ghost.name, arm.target, nameOf(m_measure),
                               *(*summary)[m_measure]);
                    ghost.points.push_back(spreadDatum(x + offsetOf(place), *(*summary)[m_measure],
                                                       m_measure, ghost.name));
                    ghost.points.back().error = 0;
                }
            }
            if (!ghost.points.empty()) {
                ghosts.push_back(std::move(ghost));
            }
        }
        m_figure.series.insert(m_figure.series.begin(), ghosts.begin(), ghosts.end());
        if (!ghosts.empty()) {
            m_figure.series.push_back({.name = tr("The run before"),
                                       .ink = Ink::Muted,
                                       .stroke = Stroke::Dotted,
                                       .marker = Marker::Circle,
                                       .opacity = 0.35});
        }
    }

    /// Returns whether there was anything to add.
    bool addPublished()
    {
        bool any = false;
        for (std::size_t place = 0; m_view.overlay() && place < m_tracks.size(); ++place) {
            any = addTrack(place, m_view.published) || any;
        }
        if (any) {
            m_figure.series.push_back({.name = m_view.published == Publication::Original
                                                   ? tr("Original paper")
                                                   : tr("Reproduction"),
                                       .ink = Ink::Muted,
                                       .marker = Marker::Circle,
                                       .hollow = true});
        }
        return any;
    }

    /// A dashed line that depends on the target: across the plot, or across each project's place.
    void addReference(const QString& name, Ink ink,
                      const std::function<double(std::size_t, double)>& valueAt)
    {
        Series line{name, ink, Stroke::Dashed};
        for (const AxisPlace& axisPlace : m_axisPlaces) {
            const double value = valueAt(axisPlace.project, axisPlace.target);
            m_data.add(axisPlace.project, name, axisPlace.target, nameOf(m_measure), {value});
            if (!m_byTarget) {
                line.points = {{axisPlace.x - 0.46, value}, {axisPlace.x + 0.46, value}};
                m_figure.series.push_back(line);
            }
        }
        if (m_byTarget) {
            // The bound has a corner at the threshold.
            const double low = std::max(0.0, *m_figure.x.min);
            const double high = std::min(1.0, *m_figure.x.max);
            const double corner = m_view.report->summaries[*m_view.project].threshold;
            for (const double x : {low, std::clamp(corner, low, high), high}) {
                line.points.push_back({x, valueAt(*m_view.project, x)});
            }
            m_figure.series.push_back(line);
        }
    }

    const StudyView& m_view;
    const StudySettings& m_settings;
    bool m_byTarget = m_view.project && !m_settings.aim;
    Measure m_measure;
    std::vector<Track> m_tracks;
    std::vector<AxisPlace> m_axisPlaces;
    /// Between neighbouring tracks.
    double m_step = 0;
    FigureData& m_data;
    Figure m_figure;
};

} // namespace

Figure measureFigure(const StudyView& view, Measure measure)
{
    FigureData data(view, {}, nameOf(measure));
    Figure figure = MeasureFigure(view, measure, data).build();
    figure.csv = data.str();
    return figure;
}

Artwork overviewArtwork(const StudyView& view)
{
    const std::array parts{
        std::pair(Measure::Improved, MeasureFigure::tr("Improvement")),
        std::pair(Measure::Accepted, MeasureFigure::tr("Acceptance")),
        std::pair(Measure::AcceptedRefit, MeasureFigure::tr("Acceptance after refits")),
        std::pair(Measure::Cost, MeasureFigure::tr("Cost"))};
    FigureData data(view, "measure", "value");
    std::vector<Figure> panels;
    for (const auto& [measure, title] : parts) {
        panels.emplace_back(MeasureFigure(view, measure, data).build()).title = title;
    }
    if (view.results().settings.refits == 0) {
        panels[2].whyEmpty = MeasureFigure::tr("This study has no refits.");
    }
    return artworkOf(
        {.title =
             studyTitle(view, view.project && !view.results().settings.aim
                                  ? MeasureFigure::tr("the methods compared")
                                  : MeasureFigure::tr("the methods compared %1").arg(view.goal())),
         .note = studyNote(view, {spreadRemark(view),
                                  MeasureFigure(view, Measure::Improved, data).actedRemark()}),
         .csv = data.str()},
        std::move(panels));
}

Base fairBase(const StudyView& view)
{
    for (const std::size_t project : view.projects()) {
        for (const ArmSummary& arm : view.report->summaries[project].arms) {
            const bool shown = view.project || !arm.arm.target || arm.arm.target == view.target;
            if (shown && arm[Measure::Recommended] && arm[Measure::Recommended]->mean < fewActed) {
                return Base::Rejected;
            }
        }
    }
    return Base::Acted;
}

} // namespace icr::ui
