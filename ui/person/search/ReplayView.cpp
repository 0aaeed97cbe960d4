#include "ui/person/search/ReplayView.h"

#include "ui/charts/FigureView.h"
#include "ui/person/search/FrontView.h"
#include "ui/person/search/GenerationFigures.h"
#include "ui/person/search/RunFigures.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QSlider>
#include <QTableView>
#include <QToolButton>

namespace icr::ui {

ReplayView::ReplayView(PersonSession& session, Playback& playback, const RunLog& log)
    : m_session(session), m_playback(playback),
      m_play(iconButton("play", tr("Replay the search, or pause it"))),
      m_position(new QSlider(Qt::Horizontal)), m_stepwise(new QCheckBox(tr("Step by step"))),
      m_status(new ElidedLabel(TextStyle::Muted)),
      m_breeding(new GridModel(session.services().theme, this)),
      m_breedingView(rowView(m_breeding, "breeding", tr("One crossover and mutation"))),
      m_playIcon(icon("play")), m_pauseIcon(icon("pause"))
{
    setObjectName("replay");
    auto* front =
        new FrontView(session, playback, [&log](Figure& figure) { addEarlierFronts(figure, log); });
    front->chart().setObjectName("replayChart");
    m_stepwise->setObjectName("stepwise");
    m_stepwise->setToolTip(
        tip(tr("Go through each generation's crossover, mutation, children, survivors and ranks")));
    m_breedingView->setSelectionMode(QAbstractItemView::NoSelection);
    m_breedingView->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_breedingView->hide();
    m_controls = makeControls();
    vbox(this, {{front, 1}, m_breedingView, m_controls}, {.margins = noMargins, .spacing = 0});

    connect(m_stepwise, &QCheckBox::clicked, this, [this](bool on) {
        m_playback.showPhase(on ? std::optional(GenerationPhase::Ranks) : std::nullopt);
    });
    connect(&playback, &Playback::moved, this, &Pane::invalidate);
    connect(&log, &RunLog::changed, front, &Pane::invalidate);
}

void ReplayView::showBreeding()
{
    using enum GenerationPhase;
    const std::optional<GenerationPhase> phase = m_playback.phase();
    const SearchProgress* generation = m_playback.frame() ? m_playback.generation() : nullptr;
    const bool breeds =
        generation != nullptr && generation->breeding && (phase == Crossover || phase == Mutation);
    const int line = fontMetrics().height() + 4;
    m_stepwise->setChecked(phase.has_value());
    m_breedingView->setVisible(breeds);
    m_breedingView->verticalHeader()->setMinimumSectionSize(line);
    m_breedingView->verticalHeader()->setDefaultSectionSize(line);
    m_breedingView->setFixedHeight(5 * line + 18);
    if (breeds) {
        m_breeding->setGrid(
            breedingGrid(*m_session.person(), *generation->breeding, phase == Mutation));
    }
}

QWidget* ReplayView::makeControls()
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
    return hboxWidget({stepButton("back", tr("One step back"), -1),
                       m_play,
                       stepButton("step", tr("One step on"), 1),
                       Spacing{4},
                       {m_position, 1},
                       Spacing{6},
                       {m_status, 4},
                       m_stepwise},
                      {.margins = {2, 0, 4, 0}, .spacing = 2});
}

void ReplayView::refresh()
{
    showBreeding();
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
        const std::array patterns{tr("Ran %1"), tr("Settled in %1"), tr("Cancelled after %1")};
        m_status->setFullText(patterns[static_cast<std::size_t>(found->stopReason)].arg(
            found->generations == 1 ? tr("1 generation")
                                    : tr("%1 generations").arg(found->generations)));
    } else if (generation != nullptr) {
        m_status->setFullText(tr("Generation %1, %2 actions tried")
                                  .arg(generation->generation)
                                  .arg(generation->evaluations));
    } else {
        m_status->setFullText({});
    }
}

} // namespace icr::ui
