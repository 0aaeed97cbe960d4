#include "ui/person/plan/ActionGraph.h"

#include "ui/export/ExportButton.h"
#include "ui/graph/GraphFigure.h"
#include "ui/graph/GraphView.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>

namespace icr::ui {

ActionGraph::ActionGraph(PersonSession& session)
    : m_session(session), m_graph(new GraphView(session.services().theme, session.services().jobs))
{
    setObjectName("actionGraph");
    auto* head = new QHBoxLayout;
    head->setContentsMargins(8, 0, 0, 0);
    head->addWidget(label(tr("The action on the graph"), TextStyle::Heading), 1);
    head->addWidget(exportButton(session.services(), [this] {
        const std::optional<ShownPlan>& shown = m_session.shown();
        Artwork artwork = graphArtwork(placedAt(*m_drawn, m_graph->positions()),
                                       shown ? overlayOf(*shown) : ActionOverlay());
        if (shown) {
            artwork.title = tr("%1, %2").arg(
                shown->isRecommended() ? tr("The action of %1").arg(shortName(shown->method))
                                       : tr("An action"),
                shown->person->name);
        }
        return artwork;
    }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(head);
    column->addWidget(m_graph, 1);
    connect(&session, &PersonSession::planChanged, this, &Pane::invalidate);
    connect(&session.services().document, &Document::changed, this, &Pane::invalidate);
}

void ActionGraph::refresh()
{
    if (const auto project = m_session.services().document.snapshot(); project != m_drawn) {
        m_drawn = project;
        m_graph->setProject(*project);
    }
    m_graph->setAction(m_session.shown() ? overlayOf(*m_session.shown()) : ActionOverlay());
}

} // namespace icr::ui
