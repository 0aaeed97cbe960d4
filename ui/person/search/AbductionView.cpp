#include "ui/person/search/AbductionView.h"

#include "core/base/Text.h"
#include "core/plotdata/NoisePath.h"
#include "ui/charts/FigureView.h"
#include "ui/person/features/FeaturePair.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

#include <numeric>

namespace icr::ui {
namespace {

Series noiseLine(const QString& name, Ink ink, Stroke stroke, const std::vector<Point>& points)
{
    Series line{name, ink, stroke};
    for (const auto& [x, y] : points) {
        line.points.push_back({x, y});
    }
    return line;
}

void addNoiseStand(Figure& figure, const NoisePath::Stand& stand, const QString& noise,
                   const QString& who)
{
    figure.series.push_back({.name = AbductionView::tr("Noise"),
                             .ink = Ink::Danger,
                             .stroke = Stroke::Arrow,
                             .points = {{stand.cause, stand.typical}, {stand.cause, stand.own}},
                             .weight = 1.3});
    figure.series.push_back(
        {.ink = Ink::Danger,
         .points = {
             {.x = stand.cause, .y = std::midpoint(stand.typical, stand.own), .label = noise}}});
    figure.series.push_back({.ink = Ink::Text,
                             .marker = Marker::Circle,
                             .points = {{.x = stand.cause, .y = stand.own, .label = who}},
                             .weight = 2});
}

Result<Figure> abductionFigure(const ShownPlan& shown, const std::string& variable)
{
    const PersonCase& person = *shown.person;
    const auto node = person.model().graph().find(variable);
    if (!node) {
        return fail("there is no variable {}", quote(variable));
    }
    const auto path = traceNoise(person.context(), person.values, shown.appraisal, *node);
    ICR_TRY(path);
    Figure figure{
        .title = AbductionView::tr("Abduction: the noise in %1").arg(person.words().name(*node)),
        .x = axisFor(person, path->cause),
        .y = axisFor(person, *node),
        .series = {noiseLine(AbductionView::tr("A typical person"), Ink::Muted, Stroke::Dashed,
                             path->typical),
                   noiseLine(AbductionView::tr("This person, with their noise kept"), Ink::Accent,
                             Stroke::Solid, path->own)}};
    const auto noiseAt = [](const NoisePath::Stand& stand) {
        return number(stand.own - stand.typical, 2);
    };
    addNoiseStand(figure, path->now, AbductionView::tr("1. Read off: %1").arg(noiseAt(path->now)),
                  AbductionView::tr("Now"));
    if (path->after) {
        addNoiseStand(figure, *path->after,
                      AbductionView::tr("2. Kept: %1").arg(noiseAt(*path->after)),
                      AbductionView::tr("3. After the action"));
    }
    return figure;
}

} // namespace

AbductionView::AbductionView(PersonSession& session)
    : m_session(session), m_chart(new FigureView(session.services())),
      m_job(session.services().jobs)
{
    setObjectName("abduction");
    vbox(this, {m_chart}, {.margins = noMargins});
    connect(&session, &PersonSession::planChanged, this, &Pane::invalidate);
}

void AbductionView::setVariable(std::string name)
{
    m_variable = std::move(name);
    invalidate();
}

void AbductionView::refresh()
{
    if (!m_session.shown()) {
        m_job.abandon();
        return m_chart->setPlaceholder({});
    }
    m_job.start(
        tr("Reading the noise"),
        [shown = *m_session.shown(), variable = m_variable](JobControl&) {
            return abductionFigure(shown, variable);
        },
        [this](Result<Figure> figure) {
            figure ? m_chart->setFigure(*std::move(figure))
                   : m_chart->setPlaceholder(sentence(figure.error()));
        });
}

} // namespace icr::ui
