#include "ui/person/session/Playback.h"

namespace icr::ui {

Playback::Playback(const PersonSession& session) : m_session(session)
{
    connect(&m_timer, &QTimer::timeout, this, &Playback::advance);
    connect(&session, &PersonSession::personChanged, this, &Playback::reset);
    connect(&session, &PersonSession::runsChanged, this, &Playback::followRuns);
}

const SearchProgress* Playback::generation() const
{
    const auto& history = m_session.run().history;
    return history.empty()
               ? nullptr
               : history[std::min(m_frame.value_or(history.size()), history.size() - 1)].get();
}

bool Playback::isPlaying() const
{
    return m_timer.isActive() || (!m_frame && m_session.isSearching() && !m_session.run().result);
}

void Playback::play()
{
    m_frame = m_frame.value_or(0);
    m_stride = 1;
    m_timer.start(m_phase ? 2000 : frameCount() > 100 ? 60 : 300);
    emit moved();
}

void Playback::pause()
{
    seek(m_frame.value_or(std::max<std::size_t>(frameCount(), 1) - 1));
}

void Playback::seek(std::size_t frame)
{
    m_timer.stop();
    m_frame = frame < frameCount() ? std::optional(frame) : std::nullopt;
    emit moved();
}

void Playback::showPhase(std::optional<GenerationPhase> phase)
{
    m_phase = phase;
    seek(m_frame.value_or(phase ? 0 : frameCount()));
}

bool Playback::stepPhase(int direction)
{
    using enum GenerationPhase;
    constexpr std::array order{Crossover, Mutation, Children, Survivors, Ranks};
    if (!m_phase) {
        return false;
    }
    // The first generation has only its ranks.
    const auto next = std::ranges::find(order, *m_phase) - order.begin() + direction;
    const bool stays = m_frame > 0U && next >= 0 && next < std::ssize(order);
    m_phase = stays                      ? order[static_cast<std::size_t>(next)]
              : direction > 0 && m_frame ? Crossover
                                         : Ranks;
    return stays;
}

void Playback::step(int direction)
{
    if (stepPhase(direction)) {
        return seek(*m_frame);
    }
    const std::size_t from = m_frame.value_or(frameCount());
    seek(direction > 0 ? (m_frame ? from + 1 : 0) : std::max<std::size_t>(from, 1) - 1);
}

void Playback::advance()
{
    m_frame = m_frame.value_or(0) + (stepPhase(1) ? 0 : m_stride);
    *m_frame < frameCount() ? emit moved() : seek(*m_frame);
}

void Playback::reset()
{
    m_timer.stop();
    m_frame.reset();
    m_method = m_session.method();
    m_seen = {};
}

void Playback::followRuns()
{
    if (m_method != m_session.method()) {
        reset();
    }
    // A search that is slow enough to watch needs no preview, unless it is to be stepped through.
    if (frameCount() > 0 && std::exchange(m_previewWanted, false) &&
        (m_phase || m_session.run().result)) {
        constexpr std::size_t previewFrames = 20;
        m_frame = 0;
        if (m_phase) {
            m_phase = GenerationPhase::Ranks;
        } else {
            m_stride = (frameCount() + previewFrames - 1) / previewFrames;
            m_timer.start(50);
        }
    }
    // The other methods' progress is no news here.
    const SearchProgress* latest =
        frameCount() > 0 ? m_session.run().history.back().get() : nullptr;
    if (const Seen seen{m_session.question(), latest, m_session.run().result.get()};
        std::exchange(m_seen, seen) != seen) {
        emit moved();
    }
}

} // namespace icr::ui
