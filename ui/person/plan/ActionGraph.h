#pragma once

#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

class QStackedLayout;
class QToolButton;

namespace icr::ui {

class GraphView;

/// What the plan on show does: to the variables that it reaches, or on request to the whole graph.
class ActionGraph : public Pane {
    Q_OBJECT

public:
    explicit ActionGraph(PersonSession& session);

protected:
    void refresh() override;

private:
    class DiagramView;

    bool showsWhole() const;

    PersonSession& m_session;
    QToolButton* m_whole;
    QStackedLayout* m_views;
    DiagramView* m_diagram;
    GraphView* m_graph;
    std::shared_ptr<const Project> m_drawn;
};

} // namespace icr::ui
