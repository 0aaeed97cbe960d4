#include "ui/person/compare/MapPane.h"

#include "core/plotdata/FeatureMap.h"
#include "ui/charts/FigureView.h"
#include "ui/person/features/FeaturePair.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

constexpr std::size_t mapColumns = 81;

/// From the person to where the action and its consequences take them.
Result<Series> arrowOf(const PersonCase& person, Method method, const Plan& plan, NodeId across,
                       NodeId up)
{
    const auto after =
        appraise(person.context(), person.values, plan.action, method, plan.confidence);
    ICR_TRY(after);
    const bool elsewhere = std::ranges::any_of(plan.action, [&](const Change& change) {
        return change.node != across && change.node != up;
    });
    return Series{
        .name = shortName(method) + (elsewhere ? "*" : ""),
        .ink = inkOf(method),
        .stroke = Stroke::Arrow,
        .marker = markerOf(method),
        .points = {{person.values[across], person.values[up]},
                   {.x = after->valueAfter(across, person.values),
                    .y = after->valueAfter(up, person.values),
                    .tip = shortName(method) + ": " + actionInBrief(person, plan.action)}}};
}

Result<Figure> mapFigure(const PersonCase& person, const std::map<Method, Plan>& plans,
                         NodeId across, NodeId up, const std::stop_token& stop)
{
    Figure figure{
        .title = MapPane::tr("Setting two features, %1").arg(person.name),
        .x = axisFor(person, across),
        .y = axisFor(person, up),
        .note = MapPane::tr(
            "The boundary holds all other features as they are; the other line lets them follow. "
            "Action rules are ignored.")};
    std::vector<double> xs{person.values[across]};
    std::vector<double> ys{person.values[up]};
    for (const auto& [method, plan] : plans) {
        const auto arrow = arrowOf(person, method, plan, across, up);
        ICR_TRY(arrow);
        figure.series.push_back(*arrow);
        xs.push_back(arrow->points.back().x);
        ys.push_back(arrow->points.back().y);
        figure.series.back().weight = method == Method::Ce ? 1.8 : 1;
    }
    if (std::ranges::any_of(figure.series,
                            [](const Series& arrow) { return arrow.name.endsWith('*'); })) {
        figure.note += MapPane::tr(" * Acts on a feature that is not shown.");
    }
    figure.note = (figure.note + ' ' + basisInWords(person)).trimmed();
    figure.series.push_back(
        {person.name, Ink::Text, Stroke::None, Marker::Ring, {{xs.front(), ys.front()}}});

    const Context& context = person.context();
    auto map = mapFeatures(context, person.values, mapSideFor(context, across, xs),
                           mapSideFor(context, up, ys), mapColumns, stop);
    ICR_TRY(map);
    figure.x.min = map->across.low;
    figure.x.max = map->across.high;
    figure.y.min = map->up.low;
    figure.y.max = map->up.high;
    figure.fields = {{MapPane::tr("Improvement"), mapColumns, map->improvement},
                     {MapPane::tr("50% accepted"), mapColumns, map->acceptance, 0.5, Ink::Other},
                     {MapPane::tr("Classifier's boundary"), mapColumns, map->score,
                      context.threshold, Ink::Text}};
    return figure;
}

} // namespace

MapPane::MapPane(PersonSession& session)
    : m_session(session), m_features(new FeaturePair), m_chart(new FigureView(session.services())),
      m_job(session.services().jobs)
{
    m_chart->setObjectName("map");
    m_features->setContentsMargins(8, 6, 8, 0);
    vbox(this, {m_features, {m_chart, 1}}, {.margins = {6, 2, 6, 2}});
    connect(m_features, &FeaturePair::changed, this, &Pane::invalidate);
    connect(&session, &PersonSession::runsChanged, this, &Pane::invalidate);
}

void MapPane::refresh()
{
    const auto person = m_session.person();
    if (!person || person->model().features().size() < 2) {
        m_job.abandon();
        return m_chart->setPlaceholder(tr("A map needs a model with two features or more."));
    }
    std::map<Method, Plan> plans;
    std::vector<NodeId> suggested;
    // One feature that improves and one that sways the classifier show the most.
    for (const Method method : {Method::IcrIndividual, Method::Ce, Method::CrIndividual,
                                Method::IcrSubpopulation, Method::CrSubpopulation}) {
        if (const auto best = m_session.recommendation(method)) {
            plans[method] = best->plan;
            const auto size = [&](const Change& change) {
                return costOf(person->context(), person->values, change);
            };
            if (!best->plan.action.empty()) {
                suggested.push_back(std::ranges::max(best->plan.action, {}, size).node);
            }
        }
    }
    for (const auto& [method, plan] : plans) {
        std::ranges::transform(plan.action, std::back_inserter(suggested), &Change::node);
    }
    std::ranges::copy_if(person->model().features(), std::back_inserter(suggested),
                         [&](NodeId node) { return !isGap(person->values[node]); });
    m_features->offer(*person, suggested);
    if (!m_chart->hasFigure()) {
        m_chart->setPlaceholder(tr("Drawing the map…"));
    }
    m_job.start(
        tr("Drawing the map"),
        [person, plans, across = m_features->across(), up = m_features->up()](JobControl& control) {
            return mapFigure(*person, plans, across, up, control.stop());
        },
        [this](Result<Figure> figure) {
            figure ? m_chart->setFigure(*std::move(figure))
                   : m_chart->setPlaceholder(sentence(figure.error()));
        });
}

} // namespace icr::ui
