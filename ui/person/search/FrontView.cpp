#include "ui/person/search/FrontView.h"

#include "ui/charts/FigureView.h"
#include "ui/person/plan/AimBar.h"
#include "ui/person/search/GenerationFigures.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

FrontView::FrontView(PersonSession& session, const Playback& playback,
                     std::function<void(Figure&)> finish)
    : m_session(session), m_playback(playback), m_finish(std::move(finish)),
      m_chart(new FigureView(session.services()))
{
    m_chart->setToolTip(tip(tr("Each point is the most confident action for its cost. Click one to "
                               "open it, or drag the target.")));
    vbox(this, {m_chart}, {.margins = noMargins});

    Document* document = &session.services().document;
    connect(m_chart, &FigureView::guideDragged, this,
            [document](std::size_t, double target) { aimAt(*document, target); });
    connect(m_chart, &FigureView::guideReleased, document, &Document::endGesture);
    connect(m_chart, &FigureView::pointClicked, this, [this](PointIndex index) {
        const Recourse* found = m_session.run().recourse();
        if (found != nullptr && !m_playback.frame() && index.point < found->front.size()) {
            m_session.open(found->front[index.point]);
        }
    });
    connect(&playback, &Playback::moved, this, &Pane::invalidate);
    connect(&session, &PersonSession::planChanged, this, &Pane::invalidate);
}

void FrontView::refresh()
{
    const MethodRun& run = m_session.run();
    const bool whole = run.recourse() != nullptr && !run.recourse()->front.empty();
    // A default search ends within a frame, so the last picture may stay until then.
    if (m_session.isSearching() && run.history.empty() && !run.result && m_chart->hasFigure()) {
        return;
    }
    Figure figure;
    if (whole && !m_playback.frame()) {
        // The plan on show may lag behind a moved target by a moment.
        const std::optional<ShownPlan>& shown = m_session.shown();
        figure =
            shown && shown->question == m_session.question()
                ? frontFigure(*shown, run)
                : frontFigure(*m_session.person(), m_session.method(), m_session.target(), run);
    } else if (const SearchProgress* generation = m_playback.generation()) {
        figure = generationFigure(*m_session.person(), m_session.method(), m_session.target(), run,
                                  *generation, m_playback.phase());
    } else {
        return m_chart->setPlaceholder(tr("The Pareto front appears here once there is a search."));
    }
    m_finish(figure);
    m_chart->setFigure(std::move(figure));
}

FrontView* frontToChooseOn(PersonSession& session, const Playback& playback)
{
    auto* view = new FrontView(session, playback, [&session, &playback](Figure& figure) {
        const Guide target = figure.guides.front();
        figure.guides = {{Qt::Horizontal, target.value,
                          target.draggable ? FrontView::tr("Target") : FrontView::tr("Threshold"),
                          Ink::Text, target.draggable}};
        if (session.run().result && !playback.frame()) {
            figure.title = target.draggable
                               ? FrontView::tr("How sure? The cheapest plan for each chance")
                               : FrontView::tr("The cheapest plan for each score");
            figure.series.front() = {};
        }
    });
    view->chart().hideLegend();
    view->chart().setObjectName("front");
    return view;
}

} // namespace icr::ui
