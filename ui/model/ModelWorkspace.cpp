#include "ui/model/ModelWorkspace.h"

#include "ui/model/CanvasActions.h"
#include "ui/model/ClassifierPanel.h"
#include "ui/model/EquationsPanel.h"
#include "ui/model/GraphMenu.h"
#include "ui/model/ProjectPanel.h"
#include "ui/model/ReadinessBar.h"
#include "ui/model/VariablePanel.h"
#include "ui/model/suggest/SuggestionBar.h"
#include "ui/rules/RulesDialog.h"
#include "ui/widgets/Parts.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QShowEvent>
#include <QSplitter>
#include <QTabWidget>

namespace icr::ui {
namespace {

constexpr int inspectorWidth = 280;

bool isOneArrow(const GraphSelection& selection)
{
    return selection.variables.empty() && selection.edges.size() == 1;
}

QWidget* canvasCard(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
{
    QFrame* frame = card();
    frame->setMinimumWidth(440);
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    auto* suggestions = new SuggestionBar(services, editor, canvas);
    QWidget* bar = (new CanvasActions(services, editor, canvas))
                       ->makeBar(*new GraphMenu(services, editor, canvas, *suggestions));
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    column->addWidget(bar);
    column->addWidget(&canvas, 1);
    auto* below = new QVBoxLayout;
    below->setContentsMargins(6, 0, 6, 6);
    auto* readiness = new ReadinessBar(services, editor, canvas);
    QObject::connect(readiness, &ReadinessBar::suggestionRequested, suggestions,
                     &SuggestionBar::ask);
    QObject::connect(suggestions, &SuggestionBar::busyChanged, readiness, &ReadinessBar::setAside);
    below->setSpacing(4);
    below->addWidget(suggestions);
    below->addWidget(readiness);
    column->addLayout(below);
    return frame;
}

QWidget* inspector(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("inspector");
    tabs->addTab(scrolling(new VariablePanel(services, editor, canvas)),
                 ModelWorkspace::tr("Variable"));
    tabs->addTab(scrolling(new ClassifierPanel(services)), ModelWorkspace::tr("Classifier"));
    tabs->addTab(scrolling(new ProjectPanel(services)), ModelWorkspace::tr("Project"));
    QObject::connect(&canvas, &ModelCanvas::selectionChanged, tabs, [tabs, &canvas] {
        const bool arrow = isOneArrow(canvas.selection());
        tabs->setTabText(0, arrow ? ModelWorkspace::tr("Arrow") : ModelWorkspace::tr("Variable"));
        if ((arrow || canvas.currentVariable()) && canvas.hasFocus()) {
            tabs->setCurrentIndex(0);
        }
    });
    QFrame* frame = card(tabs, 1);
    QObject::connect(&canvas, &ModelCanvas::inspectorRequested, tabs, [tabs, frame] {
        tabs->setCurrentIndex(0);
        frame->show();
        // It may have been dragged shut.
        if (auto* columns = qobject_cast<QSplitter*>(frame->parentWidget());
            columns->sizes().back() == 0) {
            columns->setSizes({columns->width() - 320, 320});
        }
    });
    frame->setMinimumWidth(inspectorWidth);
    return frame;
}

QSplitter* split(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                 const QList<int>& sizes)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setCollapsible(0, false);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

ModelWorkspace::ModelWorkspace(const Services& services)
    : Workspace(Page::Model), m_editor(std::make_unique<ModelEditor>(services))
{
    // The canvas is first to follow the editor, since the other parts read its sketch.
    auto* canvas = new ModelCanvas(services, *m_editor);
    QWidget* drawing = canvasCard(services, *m_editor, *canvas);
    QWidget* equations = new EquationsPanel(services, *m_editor, *canvas);
    QWidget* side = inspector(services, *m_editor, *canvas);
    QSplitter* rows = split("modelRows", Qt::Vertical, drawing, equations, {4800, 1650});
    QSplitter* columns = split("modelColumns", Qt::Horizontal, rows, side, {880, 320});
    columns->setStretchFactor(0, 1);
    m_content = columns;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_content);
    connect(&services.navigator, &Navigator::rulesRequested, this, [this, services] {
        auto* dialog = findChild<RulesDialog*>();
        dialog =
            dialog != nullptr && dialog->isVisible() ? dialog : new RulesDialog(services, this);
        dialog->show();
        dialog->raise();
    });
    setObjectName("modelWorkspace");
    setFocusProxy(canvas);
    connect(&services.theme, &Theme::changed, this,
            [&theme = services.theme, canvas, equations, side] {
                if (equations->isHidden() != theme.presenting() && !canvas->positions().empty()) {
                    canvas->fit();
                }
                equations->setVisible(!theme.presenting());
                side->setVisible(!theme.presenting());
                side->setMinimumWidth(qRound(inspectorWidth * theme.look().scale));
            });
    connect(canvas, &ModelCanvas::selectionChanged, this, [&theme = services.theme, canvas, side] {
        if (theme.presenting() && isOneArrow(canvas->selection())) {
            side->show();
        }
    });
}

ModelWorkspace::~ModelWorkspace()
{
    // A field hands its text over as it loses the focus, which needs every part to be there.
    if (QWidget* focused = focusWidget()) {
        focused->clearFocus();
    }
    delete m_content;
}

void ModelWorkspace::showEvent(QShowEvent* event)
{
    if (!event->spontaneous()) {
        setFocus();
    }
    m_editor->setWatched(true);
}

void ModelWorkspace::hideEvent(QHideEvent* /*event*/)
{
    m_editor->setWatched(false);
}

} // namespace icr::ui
