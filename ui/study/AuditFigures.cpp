#include "ui/study/AuditFigures.h"

#include "core/io/reports/StudyCsv.h"
#include "ui/study/FigureParts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QObject>

#include <numeric>

namespace icr::ui {
namespace {

/// A method's box plots are three series that lie on top of one another.
struct Boxes {
    Boxes(const StudyView& view, Method method, std::size_t count)
        : whiskers{.ink = inkOf(method)}, quartiles(methodBars(view, method, count)),
          medians(methodSeries(view, method))
    {
        quartiles.barWidth *= 0.82;
        quartiles.opacity = 0.4;
        quartiles.inLegend = false;
    }

    void add(double x, const GroupOutcome& outcome)
    {
        const CostDistribution& cost = *outcome.cost;
        const QString words =
            QObject::tr("%1, %2 actions\nMedian %3\nMiddle half %4 to %5\nAll %6 to %7")
                .arg(medians.name, QString::number(outcome.acted), number(cost.median),
                     number(cost.lowerQuartile), number(cost.upperQuartile), number(cost.min),
                     number(cost.max));
        whiskers.points.push_back(
            {x, std::midpoint(cost.min, cost.max), (cost.max - cost.min) / 2});
        quartiles.points.push_back({x, cost.upperQuartile, 0, cost.lowerQuartile, words});
        medians.points.push_back({x, cost.median, 0, 0, words});
    }

    Series whiskers;
    Series quartiles;
    Series medians;
};

} // namespace

AuditFigures auditFigures(const StudyView& view)
{
    const NodeId variable = groupingOf(view.results().projects[*view.project], view.groupings);
    const std::size_t bins = view.bins;
    const ProjectResults& project = view.results().projects[*view.project];
    const std::vector<Method>& methods = view.results().settings.methods;
    const std::vector<Group> groups = audit(project, variable, bins);
    const Vocabulary words(project.project);
    const QString name = words.name(variable);
    const std::vector<std::string>& levels = project.model.levels(variable);
    FigureAxis axis{QObject::tr("%1 before acting").arg(words.headingWithUnit(variable))};
    for (const Group& group : groups) {
        const auto level = std::ranges::find(levels, group.name);
        axis.categories << (level == levels.end()
                                ? qt(group.name)
                                : words.level(variable,
                                              static_cast<double>(level - levels.begin())))
                                   .simplified() +
                               QString(" (n\u00a0=\u00a0%1)").arg(group.people);
    }
    const QString remark = QObject::tr("%1, over all runs.").arg(capitalized(view.goal()));
    AuditFigures figures{
        {.title = studyTitle(view, QObject::tr("who can reach the target, by %1").arg(name)),
         .x = axis,
         .y = shareAxis(QObject::tr("Share with a reachable action")),
         .note = studyNote(view, {remark})},
        {.title = studyTitle(view, QObject::tr("cost by %1").arg(name)),
         .x = axis,
         .y = {QObject::tr("Cost"), 0},
         .note = studyNote(
             view, {remark, QObject::tr("Markers are medians, boxes quartiles, whiskers the "
                                        "range.")})}};
    figures.reach.y.min = 0;
    for (std::size_t place = 0; place < methods.size(); ++place) {
        Series bars = methodBars(view, methods[place], methods.size());
        Boxes boxes(view, methods[place], methods.size());
        const double step = std::exchange(bars.barWidth, 0.9 * bars.barWidth);
        for (std::size_t at = 0; at < groups.size(); ++at) {
            const GroupOutcome& outcome = groups[at].arms[view.armOf(methods[place])];
            const double x = static_cast<double>(at) + dodge(place, methods.size(), step);
            bars.points.push_back(
                {.x = x,
                 .y = static_cast<double>(outcome.reachable) /
                      static_cast<double>(groups[at].people),
                 .tip = bars.name + '\n' +
                        QObject::tr("%1 of %2").arg(outcome.reachable).arg(groups[at].people)});
            if (outcome.cost) {
                boxes.add(x, outcome);
            }
        }
        figures.reach.series.push_back(std::move(bars));
        figures.cost.series.insert(figures.cost.series.end(),
                                   {boxes.whiskers, boxes.quartiles, boxes.medians});
    }
    figures.reach.csv = figures.cost.csv =
        auditCsv(*view.report, {project.model.name(variable), bins, view.project, view.target});
    return figures;
}

NodeId groupingOf(const ProjectResults& project, const Groupings& chosen)
{
    if (const auto name = chosen.find(project.name); name != chosen.end()) {
        if (const auto node = project.model.graph().find(name->second)) {
            return *node;
        }
    }
    return std::ranges::max(project.model.features(), {}, [&](NodeId node) {
        return std::pair(project.project.variables[indexOf(node)].rule.change == Permission::Locked,
                         hasLevels(project.model.kind(node)));
    });
}

} // namespace icr::ui
