#include "ui/person/search/PersonFigures.h"

#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

#include <QObject>

#include <set>

namespace icr::ui {
namespace {

constexpr std::size_t mostChangesInTip = 6;

/// The target is then one for the lower ends or the worst graph, so the ring moves to them.
Figure withAssuredFront(Figure figure, const ShownPlan& shown)
{
    const bool cautious = shown.question.cautious;
    figure.series.resize(frontSeries + 1);
    figure.series[frontSeries].name = QObject::tr("Front, as estimated");
    figure.series[frontSeries].opacity = 0.45;
    figure.guides.resize(1);
    figure.series.push_back({cautious ? QObject::tr("Cautious front: lower ends")
                                      : QObject::tr("Front under the worst graph"),
                             Ink::Warning, Stroke::Steps, Marker::None,
                             pointsOf(shown.assuredFront)});
    figure.series.push_back(
        {cautious ? QObject::tr("Cautious plan") : QObject::tr("For all graphs"),
         Ink::Text,
         Stroke::None,
         Marker::Ring,
         {{shown.plan().cost, shown.plan().assured()}}});
    figure.x.max = std::max(*figure.x.max, 1.05 * shown.plan().cost);
    if (shown.assuredFront.front().confidence < *figure.y.min) {
        figure.y.min = -0.03;
    }
    return figure;
}

double measureOf(const Plan& plan, PlanMeasure measure)
{
    return measure == PlanMeasure::Improvement  ? plan.improvement.value
           : measure == PlanMeasure::Acceptance ? plan.acceptance.value
                                                : plan.cost;
}

} // namespace

std::vector<Datum> pointsOf(const std::vector<TradeOff>& tradeOffs)
{
    std::vector<Datum> points;
    points.reserve(tradeOffs.size());
    for (const auto& [cost, confidence] : tradeOffs) {
        points.push_back({cost, confidence});
    }
    return points;
}

Figure emptyFront(const PersonCase& person, Method method, double target, const MethodRun& run)
{
    const bool ce = method == Method::Ce;
    const double aim = aimOf(method, target, person.context());
    Figure figure{.title =
                      QObject::tr("Pareto front of %1, %2").arg(shortName(method), person.name),
                  .x = {QObject::tr("Cost")},
                  .y = {confidenceName(method), -0.03, 1.04, true},
                  .note = basisInWords(person)};
    figure.series = {{.name = QObject::tr("Population"),
                      .ink = Ink::Muted,
                      .marker = Marker::Dot,
                      .opacity = 0.7,
                      .inLegend = !run.history.empty(),
                      .weight = 1.6},
                     {QObject::tr("Front"), inkOf(method), Stroke::Steps, Marker::Circle}};
    figure.guides = {
        {Qt::Horizontal, aim,
         (ce ? QObject::tr("Threshold %1") : QObject::tr("Target %1")).arg(percent(aim)), Ink::Text,
         !ce}};
    if (const auto best = run.recommendation(method, target);
        best && best->proof.lowerBound > 0 && std::isfinite(best->proof.lowerBound)) {
        figure.guides.push_back({Qt::Vertical, best->proof.lowerBound,
                                 best->proof.kind == Proof::Kind::Complete
                                     ? QObject::tr("Proven cheapest")
                                     : QObject::tr("No plan costs less"),
                                 Ink::Good});
    }
    double dearest = 0;
    double lowest = 0;
    if (run.recourse() != nullptr && !run.recourse()->front.empty()) {
        dearest = run.recourse()->front.back().cost;
        lowest = run.recourse()->front.front().confidence.value;
    } else if (!run.history.empty() && !run.history.front()->front.empty()) {
        dearest = run.history.front()->front.back().cost;
        lowest = run.history.front()->front.front().confidence;
    }
    // The axis starts at a half for someone whose front does, and is left alone as the target
    // moves.
    figure.y.min = std::min(lowest, aim) >= 0.5 ? 0.48 : -0.03;
    figure.x.max = 1.22 * (dearest > 0 ? dearest : 1);
    figure.x.min = -0.025 * *figure.x.max;
    return figure;
}

void thinMarkers(Series& front)
{
    front.marker = front.points.size() > 40 ? Marker::Dot : Marker::Circle;
}

Figure frontFigure(const PersonCase& person, Method method, double target, const MethodRun& run)
{
    Figure figure = emptyFront(person, method, target, run);
    if (!run.history.empty()) {
        figure.series.front().points = pointsOf(run.history.back()->dominated);
        std::ranges::copy(pointsOf(run.history.back()->front),
                          std::back_inserter(figure.series.front().points));
    }
    if (const auto best = run.recommendation(method, target);
        best && !best->plan.confidence.exact) {
        figure.series.front().name = QObject::tr("Population, roughly estimated");
    }
    Series& front = figure.series[frontSeries];
    front.clickable = true;
    for (const Plan& plan :
         run.recourse() != nullptr ? run.recourse()->front : std::vector<Plan>()) {
        front.points.push_back(
            {.x = plan.cost,
             .y = plan.confidence.value,
             .tip = QObject::tr("%1\nCost %2, confidence %3")
                        .arg(plan.action.size() > mostChangesInTip
                                 ? QObject::tr("%1 changes").arg(plan.action.size())
                                 : actionInBrief(person, plan.action),
                             number(plan.cost, 3), percent(plan.confidence.value))});
    }
    thinMarkers(front);
    if (const auto best = run.recommendation(method, target)) {
        const bool reached = best->status != Status::Unreachable;
        figure.series.push_back({reached ? QObject::tr("Cheapest above the target")
                                         : QObject::tr("Closest to the target"),
                                 Ink::Text,
                                 Stroke::None,
                                 Marker::Ring,
                                 {{best->plan.cost, best->plan.confidence.value}}});
    }
    return figure;
}

Figure frontFigure(const ShownPlan& shown, const MethodRun& run)
{
    Figure front = frontFigure(*shown.person, shown.method, shown.target, run);
    if (!shown.assuredFront.empty()) {
        return withAssuredFront(std::move(front), shown);
    }
    const Plan& plan = shown.plan();
    if (shown.source == PlanSource::Pending) {
        return front;
    }
    if (shown.isRecommended() && !shown.furthest && front.series.size() > frontSeries + 1) {
        // The advice may lie between two points of the front.
        front.series.back().points = {{plan.cost, plan.confidence.value}};
        return front;
    }
    front.series.push_back({shown.furthest                       ? QObject::tr("Best value")
                            : shown.source == PlanSource::Opened ? QObject::tr("Opened")
                                                                 : QObject::tr("What-if"),
                            Ink::Danger,
                            Stroke::None,
                            Marker::Ring,
                            {{plan.cost, plan.confidence.value}}});
    front.x.max = std::max(*front.x.max, 1.05 * plan.cost);
    if (plan.confidence.value < *front.y.min) {
        front.y.min = -0.03;
    }
    return front;
}

Figure measureByTarget(const PersonCase& person, const MethodRuns& runs, PlanMeasure measure,
                       double target)
{
    const std::array names{QObject::tr("Improvement"), QObject::tr("Acceptance"),
                           QObject::tr("Cost")};
    const QString& name = names[static_cast<std::size_t>(measure)];
    const int first = std::min(50, 10 * static_cast<int>(target * 10));
    Figure figure{.title = QObject::tr("%1, %2").arg(name, person.name),
                  .x = {QObject::tr("Target γ̅"), first / 100.0, 1, true},
                  .y = measure == PlanMeasure::Cost ? FigureAxis{name, 0}
                                                    : FigureAxis{name, -0.04, 1.04, true},
                  .guides = {{Qt::Vertical, target, {}, Ink::Text, true}},
                  .note = basisInWords(person)};
    for (const Method method : allMethods) {
        Series line{shortName(method), inkOf(method), Stroke::Solid};
        Series marker{shortName(method), inkOf(method), Stroke::None, markerOf(method)};
        const auto add = [&](Series& series, double aim) {
            const auto best = runs[method].recommendation(method, aim);
            if (best && best->status != Status::Unreachable) {
                series.points.push_back({aim, measureOf(best->plan, measure)});
            }
        };
        for (int hundredths = std::max(1, first); hundredths < 100; ++hundredths) {
            add(line, hundredths / 100.0);
        }
        add(marker, target);
        for (Datum& point : marker.points) {
            point.tip = shortName(method) + ": " +
                        (measure == PlanMeasure::Cost ? number(point.y, 3) : percent(point.y));
        }
        line.inLegend = false;
        figure.series.push_back(std::move(line));
        figure.series.push_back(std::move(marker));
    }
    stripeCoincidingLines(figure);
    if (std::ranges::all_of(allMethods,
                            [&](Method method) { return runs[method].result != nullptr; })) {
        figure.whyEmpty = QObject::tr("No method reaches any of these targets.");
    }
    return figure;
}

} // namespace icr::ui
