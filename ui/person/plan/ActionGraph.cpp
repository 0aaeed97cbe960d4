#include "ui/person/plan/ActionGraph.h"

#include "ui/export/ExportButton.h"
#include "ui/graph/GraphFigure.h"
#include "ui/graph/GraphView.h"
#include "ui/person/plan/DiagramPainting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include "ui/widgets/ElidedLabel.h"
#include <QPainter>
#include <QStackedLayout>
#include <QToolButton>

namespace icr::ui {
namespace {

ActionOverlay overlayOf(const std::optional<ShownPlan>& shown)
{
    ActionOverlay overlay;
    if (shown) {
        for (const Change& change : shown->plan().action) {
            overlay.set.insert(shown->person->variable(change.node).id);
        }
        for (const Consequence& consequence : shown->appraisal.consequences) {
            overlay.follows.insert(shown->person->variable(consequence.node).id);
        }
    }
    return overlay;
}

Artwork diagramArtwork(const ShownPlan& shown)
{
    return {.title = ActionGraph::tr("%1, %2").arg(
                shown.isRecommended()
                    ? ActionGraph::tr("The action of %1").arg(shortName(shown.method))
                    : ActionGraph::tr("An action"),
                shown.person->name),
            .paint =
                [diagram = actionDiagramOf(shown)](QPainter& painter, const QRectF& page,
                                                   const Artwork& artwork) {
                    paintDiagram(painter, paintHeadAndFoot(painter, page, artwork), diagram, Look(),
                                 artwork.legend);
                },
            .csv = [shown] { return diagramAsCsv(shown); }};
}

} // namespace

class ActionGraph::DiagramView : public QWidget, public Spoken {
public:
    explicit DiagramView(const Theme& theme) : Spoken(*this, QAccessible::Graphic), m_theme(theme)
    {
        setObjectName("actionDiagram");
        setAccessibleName(ActionGraph::tr("What the plan changes"));
    }

    void setDiagram(ActionDiagram diagram)
    {
        m_diagram = std::move(diagram);
        setSpokenValue(diagramInWords(m_diagram));
        setToolTip(tip(spokenValue()));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        paintDiagram(painter, rect().adjusted(4, 0, -4, -4), m_diagram, m_theme.look());
    }

private:
    const Theme& m_theme;
    ActionDiagram m_diagram;
};

ActionGraph::ActionGraph(PersonSession& session)
    : m_session(session), m_whole(new QToolButton), m_views(new QStackedLayout),
      m_diagram(new DiagramView(session.services().theme)),
      m_graph(new GraphView(session.services().theme, session.services().jobs))
{
    setObjectName("actionGraph");
    m_whole->setObjectName("wholeGraph");
    m_whole->setText(tr("Whole graph"));
    m_whole->setCheckable(true);
    m_whole->setToolTip(tip(tr("Show every variable, and not only those that the plan reaches")));
    auto* title = new ElidedLabel(TextStyle::Heading);
    title->setFullText(tr("What the plan changes"));
    QBoxLayout* head =
        hbox({{title, 1}, m_whole, exportButton(session.services(), [this] {
                  return showsWhole() || !m_session.shown()
                             ? graphArtwork(placedAt(m_session.services().document.project(),
                                                     m_graph->positions()),
                                            {.action = overlayOf(m_session.shown())})
                             : diagramArtwork(*m_session.shown());
              })});
    head->setContentsMargins(8, 0, 0, 0);
    vbox(this, {head, {m_views, 1}}, {.margins = noMargins, .spacing = 0});
    m_views->addWidget(m_diagram);
    m_views->addWidget(m_graph);
    connect(m_whole, &QToolButton::toggled, this, &Pane::invalidate);
    connect(&session, &PersonSession::planChanged, this, &Pane::invalidate);
    connect(&session.services().document, &Document::changed, this, &Pane::invalidate);
}

bool ActionGraph::showsWhole() const
{
    return m_views->currentWidget() == m_graph;
}

void ActionGraph::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    // With nothing to show, a graph that is small enough to read takes its place.
    constexpr std::size_t mostLegible = 9;
    const bool idle = shown
                          ? shown->plan().action.empty() && shown->source != PlanSource::Pending &&
                                shown->person->model().size() <= mostLegible
                          : m_session.services().document.problem().has_value();
    m_whole->setEnabled(!idle);
    if (!idle && !m_whole->isChecked()) {
        m_diagram->setDiagram(shown ? actionDiagramOf(*shown) : ActionDiagram());
        return m_views->setCurrentWidget(m_diagram);
    }
    m_views->setCurrentWidget(m_graph);
    if (const auto project = m_session.services().document.snapshot(); project != m_drawn) {
        m_drawn = project;
        m_graph->setProject(*project);
    }
    m_graph->setAction(overlayOf(shown));
}

} // namespace icr::ui
