#pragma once

#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class GraphView;

/// The plan on show, laid over the causal graph.
class ActionGraph : public Pane {
    Q_OBJECT

public:
    explicit ActionGraph(PersonSession& session);

protected:
    void refresh() override;

private:
    PersonSession& m_session;
    GraphView* m_graph;
    std::shared_ptr<const Project> m_drawn;
};

} // namespace icr::ui
