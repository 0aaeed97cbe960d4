#include "ui/person/search/FrontView.h"

#include "ui/charts/FigureView.h"
#include "ui/person/plan/AimBar.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

#include <QSlider>

namespace icr::ui {

FrontView::FrontView(PersonSession& session, Playback& playback, const QString& name)
    : m_session(session), m_playback(playback), m_chart(new FigureView(session.services())),
      m_play(iconButton("play", tr("Replay the search a generation at a time, or pause it"))),
      m_position(new QSlider(Qt::Horizontal)), m_status(new ElidedLabel(TextStyle::Muted)),
      m_playIcon(icon("play")), m_pauseIcon(icon("pause"))
{
    setObjectName(name);
    m_chart->setObjectName(name);
    m_chart->setToolTip(tip(tr("Each point is the most confident action for its cost. Click one to "
                               "open it, or drag the target.")));
    m_controls = makeControls();
    vbox(this, {{m_chart, 1}, m_controls}, {.margins = noMargins, .spacing = 0});

    Document* document = &session.services().document;
    connect(m_chart, &FigureView::guideDragged, this,
            [document](std::size_t, double target) { aimAt(*document, target); });
    connect(m_chart, &FigureView::guideReleased, document, &Document::endGesture);
    connect(m_chart, &FigureView::pointClicked, this, [this](PointIndex index) {
        const Recourse* found = m_session.run().recourse();
        if (found != nullptr && index.point < found->front.size()) {
            m_session.open(found->front[index.point]);
        }
    });
    connect(&playback, &Playback::moved, this, &Pane::invalidate);
    connect(&session, &PersonSession::planChanged, this, &Pane::invalidate);
}

QWidget* FrontView::makeControls()
{
    const auto stepButton = [&](const char* iconName, const QString& purpose, int direction) {
        QToolButton* button = iconButton(iconName, purpose);
        button->setObjectName(iconName);
        connect(button, &QToolButton::clicked, this,
                [this, direction] { m_playback.step(direction); });
        return button;
    };
    m_play->setObjectName("play");
    m_position->setMinimumWidth(50);
    m_position->setAccessibleName(tr("Generation"));
    m_position->setToolTip(tip(tr("The generation on show. At the right end is the final front.")));
    connect(m_play, &QToolButton::clicked, this,
            [this] { m_playback.isPlaying() ? m_playback.pause() : m_playback.play(); });
    connect(m_position, &QSlider::valueChanged, this,
            [this](int frame) { m_playback.seek(static_cast<std::size_t>(frame)); });
    return hboxWidget({stepButton("back", tr("One generation back"), -1),
                       m_play,
                       stepButton("step", tr("One generation on"), 1),
                       Spacing{4},
                       {m_position, 1},
                       Spacing{6},
                       {m_status, 4}},
                      {.margins = {2, 0, 4, 0}, .spacing = 2});
}

void FrontView::refresh()
{
    const MethodRun& run = m_session.run();
    const bool whole = run.recourse() != nullptr && !run.recourse()->front.empty();
    // A default search ends within a frame, so the last picture may stay until then.
    if (m_session.isSearching() && run.history.empty() && !run.result && m_chart->hasFigure()) {
        return;
    }
    if (whole && !m_playback.frame()) {
        // The plan on show may lag behind a moved target by a moment.
        const std::optional<ShownPlan>& shown = m_session.shown();
        const bool current = shown && shown->question == m_session.question();
        m_chart->setFigure(current ? frontFigure(*shown, run)
                                   : frontFigure(*m_session.person(), m_session.method(),
                                                 m_session.target(), run));
    } else if (const SearchProgress* generation = m_playback.generation()) {
        m_chart->setFigure(generationFigure(*m_session.person(), m_session.method(),
                                            m_session.target(), run, *generation));
    } else {
        m_chart->setPlaceholder(tr("The Pareto front appears here once there is a search."));
    }
    refreshControls();
}

void FrontView::refreshControls()
{
    const QSignalBlocker quiet(m_position);
    const auto frames = static_cast<int>(m_playback.frameCount());
    m_controls->setEnabled(frames > 0);
    m_position->setRange(0, frames);
    m_position->setValue(m_playback.frame() ? static_cast<int>(*m_playback.frame()) : frames);
    // Setting even the same icon lays out and paints the whole tab again.
    if (const QIcon& wanted = m_playback.isPlaying() ? m_pauseIcon : m_playIcon;
        wanted.cacheKey() != m_play->icon().cacheKey()) {
        m_play->setIcon(wanted);
    }
    const Recourse* found = m_session.run().recourse();
    const SearchProgress* generation = m_playback.generation();
    if (found != nullptr && !m_playback.frame()) {
        const std::array patterns{tr("Ran %1, %2"), tr("Settled in %1, %2"),
                                  tr("Cancelled after %1, %2")};
        m_status->setFullText(
            patterns[static_cast<std::size_t>(found->stopReason)]
                .arg(found->generations == 1 ? tr("1 generation")
                                             : tr("%1 generations").arg(found->generations))
                .arg(found->evaluations == 1 ? tr("1 action")
                                             : tr("%1 actions").arg(found->evaluations)));
    } else if (generation != nullptr) {
        m_status->setFullText(tr("Generation %1, %2 actions tried")
                                  .arg(generation->generation)
                                  .arg(generation->evaluations));
    } else {
        m_status->setFullText({});
    }
}

} // namespace icr::ui
