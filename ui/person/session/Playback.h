#pragma once

#include "core/lesson/Lesson.h"
#include "ui/person/session/PersonSession.h"

#include <QTimer>

namespace icr::ui {

/// Which generation of the shown method's search the charts show. A search is over too fast to
/// watch, so it is recorded and played back.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(const PersonSession& session);

    std::size_t frameCount() const { return m_session.run().history.size(); }
    /// A place in the history. None follows the search, and then shows its result.
    std::optional<std::size_t> frame() const { return m_frame; }
    /// The generation on show, or null.
    const SearchProgress* generation() const;
    /// Also while it follows a search that is under way.
    bool isPlaying() const;

    /// Slowly enough for a class, and from the start if it is at the end.
    void play();
    void pause();
    /// Past the last frame lies the result.
    void seek(std::size_t frame);
    void step(int direction);
    /// With one, stepping and playing go through the parts of each generation.
    std::optional<GenerationPhase> phase() const { return m_phase; }
    void showPhase(std::optional<GenerationPhase> phase);
    /// Runs through the next search in about a second, unless it was slow enough to watch.
    void previewNextSearch() { m_previewWanted = true; }

signals:
    void moved();

private:
    void advance();
    /// Returns whether that stays within the generation.
    bool stepPhase(int direction);
    void reset();
    void followRuns();

    const PersonSession& m_session;
    std::optional<std::size_t> m_frame;
    Method m_method = Method::IcrIndividual;
    std::size_t m_stride = 1;
    std::optional<GenerationPhase> m_phase;
    bool m_previewWanted = false;
    QTimer m_timer;
    using Seen = std::tuple<Question, const SearchProgress*, const Result<Recourse>*>;
    Seen m_seen;
};

} // namespace icr::ui
