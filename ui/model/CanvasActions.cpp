#include "ui/model/CanvasActions.h"

#include "core/project/editing/Editing.h"
#include "core/project/editing/HiddenCauses.h"
#include "core/project/editing/KindEdits.h"
#include "ui/export/ExportButton.h"
#include "ui/graph/GraphFigure.h"
#include "ui/model/HiddenCauseDialog.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QMenu>
#include <tuple>

namespace icr::ui {

CanvasActions::CanvasActions(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : QObject(&canvas), m_services(services), m_editor(editor), m_canvas(canvas),
      m_arranger(services.jobs)
{
    defineEdits();
    defineViewing();
    connect(&canvas, &ModelCanvas::selectionChanged, this, &CanvasActions::followSelection);
    connect(&canvas, &ModelCanvas::menuRequested, this, &CanvasActions::showMenu);
    connect(&editor, &ModelEditor::changed, this, &CanvasActions::followSelection);
    connect(&services.document, &Document::replaced, this, [this] { m_arranger.forget(); });
    followSelection();
}

QAction* CanvasActions::define(const Wording& wording, const std::function<void()>& run)
{
    auto* action = new QAction(wording.name, this);
    action->setObjectName(wording.id);
    if (wording.iconName != nullptr) {
        action->setIcon(icon(wording.iconName));
    }
    action->setShortcuts(wording.keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setToolTip(tip(QString("%1 (%2)").arg(
        wording.purpose, action->shortcut().toString(QKeySequence::NativeText))));
    m_canvas.addAction(action);
    connect(action, &QAction::triggered, this, [this, run] {
        m_canvas.setFocus();
        run();
    });
    return action;
}

void CanvasActions::defineEdits()
{
    m_add = define({"addVariable",
                    "graph-add",
                    tr("Variable"),
                    tr("Add a variable; a double-click on the canvas does too"),
                    {Qt::Key_N, Qt::Key_Insert}},
                   [this] { addAtFreePlace(); });
    m_connect = define({"connect",
                        "graph-connect",
                        tr("Connect"),
                        tr("Draw an arrow from the selected variable to its effect"),
                        {Qt::Key_C}},
                       [this] { m_canvas.startConnecting(*m_canvas.currentVariable()); });
    m_rename = define({"rename", "edit", tr("Rename"), tr("Rename the variable"), {Qt::Key_F2}},
                      [this] { m_canvas.startRenaming(*m_canvas.currentVariable()); });
    m_outcome = define({"markOutcome",
                        "graph-outcome",
                        tr("Outcome"),
                        tr("Make the selected variable the outcome, which is yes or no"),
                        {Qt::Key_O}},
                       [this] {
                           m_canvas.attempt(tr("Mark outcome"),
                                            [id = *m_canvas.currentVariable()](Project project) {
                                                return markOutcome(std::move(project), id);
                                            });
                       });
    m_lock = define({"lock",
                     "lock",
                     tr("Lock"),
                     tr("Lock or unlock the selected variables; no action sets a locked one"),
                     {Qt::Key_L}},
                    [this] { toggleLock(); });
    m_lock->setCheckable(true);
    m_hidden =
        define({"hidden",
                nullptr,
                tr("Hidden"),
                tr("Nobody can see or change a hidden variable"),
                {Qt::Key_H}},
               [this] {
                   if (m_editor.project().table) {
                       (new HiddenCauseDialog(m_editor, m_canvas, m_canvas.selection()))->open();
                   } else {
                       m_canvas.attempt(tr("Hide or reveal"),
                                        [id = *m_canvas.currentVariable(),
                                         hidden = m_hidden->isChecked()](Project project) {
                                            return markHidden(std::move(project), id, hidden);
                                        });
                   }
                   followSelection();
               });
    m_reverse = define({"reverse",
                        "graph-reverse",
                        tr("Reverse"),
                        tr("Turn the selected arrow round"),
                        {Qt::Key_R}},
                       [this] { reverseSelected(); });
    m_remove = define({"remove",
                       "graph-delete",
                       tr("Delete"),
                       tr("Delete the selected variables and edges"),
                       {Qt::Key_Delete, Qt::Key_Backspace}},
                      [this] { removeSelected(); });
    m_arrange = define({"arrange",
                        "graph-arrange",
                        tr("Arrange"),
                        tr("Lay the graph out automatically, causes first"),
                        {Qt::Key_A}},
                       [this] { m_canvas.applyArrangement(m_arranger, m_canvas.sketch()); });
}

void CanvasActions::defineViewing()
{
    const auto zoomBy = [this](double factor) {
        return [this, factor] { m_canvas.zoomBy(factor, m_canvas.rect().center()); };
    };
    m_selectAll = define({"selectAll",
                          nullptr,
                          tr("Select all"),
                          tr("Select every variable"),
                          {QKeySequence::SelectAll}},
                         [this] { selectAll(); });
    m_nextEdge = define({"nextEdge",
                         nullptr,
                         tr("Select next edge"),
                         tr("Step through the edges of the variable"),
                         {Qt::Key_E}},
                        [this] { selectNextEdge(); });
    m_fit = define({"fit", "graph-fit", tr("Fit to view"), tr("Show the whole graph"), {Qt::Key_F}},
                   [this] { m_canvas.fit(); });
    m_zoomIn = define({"zoomIn",
                       "graph-zoom-in",
                       tr("Zoom in"),
                       tr("Zoom in"),
                       {Qt::Key_Plus, Qt::Key_Equal, QKeySequence::ZoomIn}},
                      zoomBy(1.25));
    m_zoomOut = define({"zoomOut",
                        "graph-zoom-out",
                        tr("Zoom out"),
                        tr("Zoom out"),
                        {Qt::Key_Minus, QKeySequence::ZoomOut}},
                       zoomBy(0.8));
    m_failedTests = define({"failedTests",
                            "warning",
                            tr("Failed tests"),
                            tr("Show the pairs that the graph holds independent and the table does "
                               "not: the six clearest, and all of a selected variable"),
                            {Qt::Key_T}},
                           [this] { m_canvas.showFailedTests(m_failedTests->isChecked()); });
    m_failedTests->setCheckable(true);
    m_failedTests->setChecked(true);
}

QWidget* CanvasActions::makeBar(QMenu& graphMenu)
{
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(5, 4, 5, 3);
    row->setSpacing(1);
    const auto addButton = [row](QAction* action, Qt::ToolButtonStyle style) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(style);
        button->setIconSize({18, 18});
        row->addWidget(button);
        return button;
    };
    for (QAction* action : {m_add, m_connect, m_outcome, m_lock, m_reverse, m_remove, m_arrange}) {
        QToolButton* button = addButton(action, Qt::ToolButtonTextBesideIcon);
        connect(&m_canvas, &GraphView::transformChanged, button, [this, button] {
            const bool narrow = m_canvas.width() < 950 * m_canvas.look().scale;
            button->setToolButtonStyle(narrow ? Qt::ToolButtonIconOnly
                                              : Qt::ToolButtonTextBesideIcon);
        });
    }
    graphMenu.menuAction()->setToolTip(
        tip(tr("Have a graph suggested, suppose a hidden cause, or keep rival graphs")));
    QToolButton* graph = addButton(graphMenu.menuAction(), Qt::ToolButtonTextOnly);
    graph->setPopupMode(QToolButton::InstantPopup);
    graph->setText(tr("Graph ▾"));
    row->addStretch();
    QToolButton* tests = addButton(m_failedTests, Qt::ToolButtonIconOnly);
    const auto followTests = [this, tests] {
        m_failedTests->setEnabled(!m_services.document.failedIndependences().empty());
        tests->setVisible(m_failedTests->isEnabled());
    };
    connect(&m_services.document, &Document::failedIndependencesChanged, tests, followTests);
    followTests();

    addButton(m_zoomOut, Qt::ToolButtonIconOnly);
    QLabel* zoom = label({}, TextStyle::Muted);
    zoom->setAlignment(Qt::AlignCenter);
    zoom->setMinimumWidth(36);
    zoom->setToolTip(tip(tr("The zoom. The wheel changes it; drag with the middle button or with "
                            "Space held to pan.")));
    connect(&m_canvas, &GraphView::transformChanged, zoom,
            [this, zoom] { zoom->setText(QString("%1%").arg(qRound(100 * m_canvas.zoom()))); });
    row->addWidget(zoom);
    addButton(m_zoomIn, Qt::ToolButtonIconOnly);
    addButton(m_fit, Qt::ToolButtonIconOnly);
    row->addWidget(exportButton(m_services, [this] {
        return graphArtwork(placedAt(m_editor.project(), m_canvas.positions()),
                            {.curves = m_canvas.curves()});
    }));
    return bar;
}

void CanvasActions::followSelection()
{
    const GraphSelection& selection = m_canvas.selection();
    const Sketch& sketch = m_canvas.sketch();
    const std::optional<VariableId> current = m_canvas.currentVariable();
    std::size_t features = 0;
    std::size_t locked = 0;
    for (const VariableId id : selection.variables) {
        features += sketch.find(id)->role == CausalRole::Outcome ? 0 : 1;
        locked += sketch.find(id)->locked ? 1 : 0;
    }
    m_edgeAnchor = current ? current : m_edgeAnchor;
    m_connect->setEnabled(current && sketch.nodes().size() > 1);
    m_rename->setEnabled(current.has_value());
    m_outcome->setEnabled(current && features == 1);
    m_lock->setEnabled(features > 0);
    m_lock->setChecked(features > 0 && locked == features);
    // With a table, what is hidden has strengths. Without one, its equations say all.
    const bool hasTable = m_editor.project().table != nullptr;
    m_hidden->setText(hasTable ? tr("Hidden cause…") : tr("Hidden"));
    m_hidden->setEnabled(hasTable ? !selection.variables.empty() : current && features == 1);
    m_hidden->setCheckable(!hasTable);
    m_hidden->setChecked(current && sketch.find(*current)->latent);
    m_reverse->setEnabled(selection.edges.size() == 1 &&
                          selection.edges.begin()->type == EdgeType::Directed);
    m_remove->setEnabled(!selection.empty());
    m_nextEdge->setEnabled(!sketch.edges().empty());
    m_selectAll->setEnabled(!sketch.nodes().empty());
    m_arrange->setEnabled(!sketch.nodes().empty());
}

void CanvasActions::showMenu(QPoint point)
{
    auto* menu = new QMenu(&m_canvas);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_canvas.selection().empty()) {
        menu->addAction(m_add->icon(), tr("Add a variable here"), this,
                        [this, place = m_canvas.toDrawing(point)] { m_canvas.addVariable(place); });
        menu->addActions({m_selectAll, m_arrange, m_fit});
    } else {
        for (QAction* action :
             {m_connect, m_rename, m_outcome, m_lock, m_hidden, m_reverse, m_remove}) {
            if (action->isEnabled()) {
                menu->addAction(action);
            }
        }
    }
    menu->popup(m_canvas.mapToGlobal(point));
}

void CanvasActions::addAtFreePlace()
{
    const Positions& taken = m_canvas.positions();
    const std::optional<VariableId> current = m_canvas.currentVariable();
    const QPointF wanted = current && taken.contains(*current)
                               ? taken.at(*current) + QPointF(160, 0)
                               : m_canvas.toDrawing(m_canvas.rect().center());
    m_canvas.addVariable(freePlace(taken, wanted));
}

void CanvasActions::toggleLock()
{
    const bool lock = m_lock->isChecked();
    m_canvas.attempt(lock ? tr("Lock") : tr("Unlock"), [lock, ids = m_canvas.selection().variables](
                                                           Project project) {
        for (ProjectVariable& variable : project.variables) {
            if (ids.contains(variable.id) && variable.definition.name != project.outcome) {
                variable.rule.change = lock ? Permission::Locked : Permission::Any;
            }
        }
        return project;
    });
}

void CanvasActions::reverseSelected()
{
    const SketchEdge edge = *m_canvas.selection().edges.begin();
    const SketchEdge reversed{edge.to, edge.from};
    if (m_canvas.attempt(tr("Reverse"), [edge](Project project) {
            return directEdge(std::move(project), edge, edge.to);
        })) {
        m_canvas.select({.edges = {reversed}});
    } else {
        m_canvas.showCycle(m_canvas.sketch().cycleThrough(reversed, edge));
    }
}

void CanvasActions::removeSelected()
{
    m_canvas.attempt(tr("Delete"), [selection = m_canvas.selection()](Project project) {
        for (const SketchEdge& edge : selection.edges) {
            project = removeEdge(std::move(project), edge);
        }
        return removeVariables(std::move(project), selection.variables);
    });
}

void CanvasActions::selectAll()
{
    GraphSelection all;
    for (const SketchNode& node : m_canvas.sketch().nodes()) {
        all.variables.insert(node.id);
    }
    m_canvas.select(all);
}

void CanvasActions::selectNextEdge()
{
    std::vector<SketchEdge> edges = m_canvas.sketch().edges();
    const auto elsewhere = [this](const SketchEdge& edge) {
        return edge.from != m_edgeAnchor && edge.to != m_edgeAnchor;
    };
    if (!std::ranges::all_of(edges, elsewhere)) {
        std::erase_if(edges, elsewhere);
    }
    auto next = std::ranges::find_if(edges, [this](const SketchEdge& edge) {
        return m_canvas.selection().edges.contains(edge);
    });
    if (next == edges.end() || ++next == edges.end()) {
        next = edges.begin();
    }
    m_canvas.reveal({.edges = {*next}});
}

} // namespace icr::ui
