#pragma once

#include "ui/graph/GraphGeometry.h"
#include "ui/jobs/JobSlot.h"

namespace icr::ui {

/// Graphviz's layouts of one graph, running down and running to the right, and a grid for when
/// neither could be read.
struct Arrangement {
    Positions down;
    Positions right;
    QSizeF downSize;
    QSizeF rightSize;
    Positions grid;
    QSizeF gridSize;

    /// The one that can be shown larger in a space of this size.
    /// One that is shown already stays, unless the other would be much larger.
    const Positions& bestFor(QSizeF space, const Positions& shown = {}) const;
};

/// Takes a while for a large graph. Any thread may call it. An edge that closes a cycle is ignored.
Arrangement arrange(const Sketch& sketch);

/// The project's own, or else a layout that suits the space. That is work for a job.
Positions positionsFor(const Project& project, QSizeF space);

/// The variables' own positions. One that has none is put in a free place below its neighbours.
/// Nothing is returned for a graph that has variables and no position at all.
std::optional<Positions> ownPositions(const Sketch& sketch);

/// The place nearest to `wanted` where a variable overlaps no other.
QPointF freePlace(const Positions& taken, QPointF wanted);

/// Variables that are not listed stay as they are.
Project placedAt(Project project, const Positions& positions);

/// Lays graphs out in the background, and remembers the last.
class Arranger {
public:
    explicit Arranger(JobRunner& jobs) : m_job(jobs) {}

    /// Calls `done` at once if the layout is known. A later request or `forget` replaces this one.
    void request(const Sketch& sketch, const std::function<void(const Arrangement&)>& done);
    void forget() { m_job.abandon(); }

private:
    /// All that a layout depends on.
    struct Subject {
        std::vector<std::pair<VariableId, std::string>> nodes;
        std::vector<SketchEdge> edges;

        bool operator==(const Subject&) const = default;
    };

    Subject m_subject;
    Arrangement m_arrangement;
    JobSlot m_job;
};

} // namespace icr::ui
