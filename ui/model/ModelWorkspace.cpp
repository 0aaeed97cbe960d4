#include "ui/model/ModelWorkspace.h"

#include "ui/model/CanvasActions.h"
#include "ui/model/ClassifierPanel.h"
#include "ui/model/EquationsPanel.h"
#include "ui/model/GraphMenu.h"
#include "ui/model/PhraseBar.h"
#include "ui/model/ProjectPanel.h"
#include "ui/model/ReadinessBar.h"
#include "ui/model/VariablePanel.h"
#include "ui/model/network/NetworkView.h"
#include "ui/model/suggest/SuggestionBar.h"
#include "ui/rules/RulesDialog.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Views.h"
#include "ui/widgets/Words.h"

#include <QScrollArea>
#include <QShowEvent>
#include <QTabWidget>
#include <QToolButton>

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
    auto* suggestions = new SuggestionBar(services, editor, canvas);
    QWidget* bar = (new CanvasActions(services, editor, canvas))
                       ->makeBar(*new GraphMenu(services, editor, canvas, *suggestions));
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* readiness = new ReadinessBar(services, editor, canvas);
    QObject::connect(readiness, &ReadinessBar::suggestionRequested, suggestions,
                     &SuggestionBar::ask);
    QObject::connect(suggestions, &SuggestionBar::busyChanged, readiness, &ReadinessBar::setAside);
    QWidget* network = networkPane(services, editor);
    auto* distributions = new QToolButton;
    distributions->setObjectName("showDistributions");
    distributions->setText(ModelWorkspace::tr("Distributions"));
    distributions->setToolTip(tip(ModelWorkspace::tr(
        "Show every variable's distribution, and click a value to observe it or to set it")));
    distributions->setCheckable(true);
    network->hide();
    QObject::connect(distributions, &QToolButton::toggled, frame, [bar, network, &canvas](bool on) {
        bar->setVisible(!on);
        canvas.setVisible(!on);
        network->setVisible(on);
    });
    QObject::connect(&services.document, &Document::replaced, distributions,
                     [distributions] { distributions->setChecked(false); });
    QBoxLayout* below = vbox({phraseBar(services, editor), suggestions, readiness});
    below->setContentsMargins(6, 0, 6, 6);
    below->setSpacing(4);
    vbox(
        frame,
        {hbox({{bar, 1}, Stretch{}, distributions, Spacing{5}}), {&canvas, 1}, {network, 1}, below},
        {.margins = noMargins, .spacing = 0});
    return frame;
}

QWidget* inspector(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("inspector");
    addView(*tabs, "variable", scrolling(new VariablePanel(services, editor, canvas)),
            ModelWorkspace::tr("Variable"));
    addView(*tabs, "classifier", scrolling(new ClassifierPanel(services)),
            ModelWorkspace::tr("Classifier"));
    addView(*tabs, "project", scrolling(new ProjectPanel(services)), ModelWorkspace::tr("Project"));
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

} // namespace

ModelWorkspace::ModelWorkspace(const Services& services)
    : Workspace(Page::Model), m_editor(std::make_unique<ModelEditor>(services))
{
    // The canvas is first to follow the editor, since the other parts read its sketch.
    auto* canvas = new ModelCanvas(services, *m_editor);
    QWidget* drawing = canvasCard(services, *m_editor, *canvas);
    QWidget* equations = new EquationsPanel(services, *m_editor, *canvas);
    QWidget* side = inspector(services, *m_editor, *canvas);
    QSplitter* rows = splitter("modelRows", Qt::Vertical, drawing, equations, {4800, 1650});
    QSplitter* columns = splitter("modelColumns", Qt::Horizontal, rows, side, {880, 320});
    rows->setCollapsible(0, false);
    columns->setCollapsible(0, false);
    columns->setStretchFactor(0, 1);
    m_content = columns;
    vbox(this, {m_content}, {.margins = {8, 8, 8, 8}});
    connect(&services.navigator, &Navigator::rulesRequested, this, [this, services] {
        auto* dialog = findChild<RulesDialog*>();
        dialog =
            dialog != nullptr && dialog->isVisible() ? dialog : new RulesDialog(services, this);
        dialog->show();
        dialog->raise();
    });
    // The distributions need the room.
    connect(drawing->findChild<QToolButton*>("showDistributions"), &QToolButton::toggled, side,
            [&theme = services.theme, side, equations](bool on) {
                side->setVisible(!on && !theme.presenting());
                equations->setVisible(!on && !theme.presenting());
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
