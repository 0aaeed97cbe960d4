#include "ui/model/ModelCanvas.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "ui/graph/GraphPainting.h"
#include "ui/model/NameEditor.h"
#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {
namespace {

constexpr double leastZoom = 0.05;
constexpr double mostZoom = 4;

void paintDots(QPainter& painter, const QRectF& area, const QColor& color)
{
    const double zoom = painter.transform().m11();
    const double pitch = 24 * std::exp2(std::max(0.0, std::ceil(std::log2(0.75 / zoom))));
    const QRectF shown = painter.transform().inverted().mapRect(area);
    QPolygonF dots;
    for (auto row = qint64(shown.top() / pitch); double(row) * pitch < shown.bottom(); ++row) {
        for (auto at = qint64(shown.left() / pitch); double(at) * pitch < shown.right(); ++at) {
            dots << QPointF(double(at) * pitch, double(row) * pitch);
        }
    }
    painter.setPen(QPen(color, 0));
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawPoints(dots);
    painter.setRenderHint(QPainter::Antialiasing);
}

/// A new variable starts on the first free column. This puts it on the one that the user names.
Result<Project> withOtherColumn(const Project& project, VariableId id, const std::string& column)
{
    const ProjectVariable* old = findVariable(project, id);
    if (old == nullptr) {
        return renameVariable(project, id, column);
    }
    auto changed = addVariable(removeVariables(project, {id}), old->position, column);
    for (const VariableId cause : parentsOf(project, *old)) {
        changed = changed.and_then(
            [cause](const Project& own) { return addArrow(own, cause, own.variables.back().id); });
    }
    return changed;
}

} // namespace

ModelCanvas::ModelCanvas(const Services& services, ModelEditor& editor)
    : GraphView(services.theme, services.jobs), m_document(services.document), m_editor(editor),
      m_nameEditor(new NameEditor(this))
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    m_messageTimer.setSingleShot(true);
    m_messageTimer.setInterval(7000);
    connect(&m_messageTimer, &QTimer::timeout, this, &ModelCanvas::clearNotices);
    connect(&editor, &ModelEditor::changed, this, &ModelCanvas::followEditor);
    connect(&editor, &ModelEditor::failed, this,
            [this](const Error& reason) { say(sentence(reason)); });
    connect(&m_document, &Document::replaced, this, [this] {
        m_gesture.reset();
        m_nameEditor->dismiss();
        clearNotices();
        marks().hovered = {};
        select({});
        setProject({});
        fit();
    });
    connect(&m_document, &Document::failedIndependencesChanged, this,
            qOverload<>(&QWidget::update));
}

ModelCanvas::~ModelCanvas()
{
    m_nameEditor->dismiss();
}

void ModelCanvas::followEditor()
{
    m_gesture.reset();
    clearNotices();
    setProject(m_editor.project());
    marks().hovered = {};
    select(selection());
}

std::optional<VariableId> ModelCanvas::currentVariable() const
{
    return selection().variables.size() == 1 && selection().edges.empty()
               ? std::optional(*selection().variables.begin())
               : std::nullopt;
}

void ModelCanvas::select(GraphSelection selection)
{
    std::erase_if(selection.variables,
                  [this](VariableId id) { return sketch().find(id) == nullptr; });
    std::erase_if(selection.edges,
                  [this](const SketchEdge& edge) { return !sketch().contains(edge); });
    if (selection.variables.size() == 1) {
        m_cursor = *selection.variables.begin();
    }
    if (selection != marks().selected) {
        marks().selected = std::move(selection);
        update();
        emit selectionChanged();
    }
}

void ModelCanvas::reveal(const GraphSelection& selection)
{
    select(selection);
    if (selection.empty() || positions().empty()) {
        return;
    }
    const QPointF middle = selection.edges.empty() ? rectOf(*selection.variables.begin()).center()
                                                   : middleOf(*selection.edges.begin());
    if (!drawingSpace().contains(middle)) {
        pan(drawingSpace().center() - middle);
    }
}

void ModelCanvas::setHovered(const GraphSelection& item)
{
    if (std::exchange(marks().hovered, item) != item) {
        update();
    }
}

void ModelCanvas::zoomBy(double factor, QPointF fixed)
{
    const double bounded = std::clamp(zoom() * factor, std::min(zoom(), leastZoom), mostZoom);
    const double scale = bounded / zoom();
    setTransform(transform() *
                 QTransform(scale, 0, 0, scale, fixed.x() * (1 - scale), fixed.y() * (1 - scale)));
}

void ModelCanvas::pan(QPointF by)
{
    setTransform(transform() * QTransform::fromTranslate(by.x(), by.y()));
}

std::optional<VariableId> ModelCanvas::variableAt(QPointF point,
                                                  std::optional<VariableId> except) const
{
    const QPointF place = toDrawing(point);
    for (std::size_t at = drawing().boxes.size(); at-- > 0;) {
        if (sketch().nodes()[at].id != except && drawing().boxes[at].distanceTo(place) <= 1) {
            return sketch().nodes()[at].id;
        }
    }
    return std::nullopt;
}

QPointF ModelCanvas::handleOf(VariableId id) const
{
    const QRectF box = rectOf(id);
    return {box.right() + 6, box.center().y()};
}

Result<void> ModelCanvas::edit(const QString& name, const ProjectEdit& edit, Merge merge)
{
    return m_editor.apply(
        name,
        [edit, shown = positions()](Project project) -> Result<Project> {
            // Fixing the positions is no edit by itself.
            const Project placed = placedAt(project, shown);
            auto edited = edit(placed);
            return edited && *edited == placed ? std::move(project) : std::move(edited);
        },
        merge);
}

bool ModelCanvas::attempt(const QString& name, const ProjectEdit& edit, Merge merge)
{
    const Result<void> done = this->edit(name, edit, merge);
    if (!done) {
        say(sentence(done.error()));
    }
    return done.has_value();
}

void ModelCanvas::commitPositions(const QString& name, Merge merge)
{
    m_editor.apply(
        name,
        [shown = positions()](Project project) { return placedAt(std::move(project), shown); },
        merge);
}

void ModelCanvas::addVariable(QPointF place, std::optional<VariableId> cause)
{
    if (positions().size() != sketch().nodes().size()) {
        say(tr("The graph is still being laid out."), Ink::Accent);
        return;
    }
    const VariableId id = nextVariableId(m_editor.project());
    const auto add = [=](Project project) {
        auto added = icr::addVariable(std::move(project),
                                      Point{std::round(place.x()), std::round(place.y())});
        return added && cause ? icr::addArrow(*std::move(added), *cause, id) : added;
    };
    setTransform(transform());
    m_editor.endGesture();
    if (attempt(tr("Add variable"), add, Merge::WithinGesture)) {
        reveal({.variables = {id}});
        askForName(id, tr("Add variable"), Merge::WithinGesture);
    }
}

void ModelCanvas::addArrow(VariableId cause, VariableId effect)
{
    const auto add = [=](Project project) {
        return icr::addArrow(std::move(project), cause, effect);
    };
    if (!attempt(tr("Connect"), add)) {
        showCycle(sketch().cycleThrough({cause, effect}));
    }
}

void ModelCanvas::startRenaming(VariableId id)
{
    askForName(id, tr("Rename"), Merge::Never);
}

void ModelCanvas::askForName(VariableId id, const QString& editName, Merge merge)
{
    if (!positions().contains(id)) {
        return;
    }
    const Project& shown = m_editor.project();
    const bool isNew = merge == Merge::WithinGesture;
    const bool takesColumn = isNew || columnOf(shown, *findVariable(shown, id)) == nullptr;
    m_nameEditor->suggest(takesColumn ? unusedColumns(shown) : std::vector<std::string>());
    m_nameEditor->open(qt(sketch().find(id)->name), rectOf(id), [=, this](const QString& text) {
        const auto rename = [id, isNew, name = text.trimmed().toStdString()](Project project) {
            return isNew && std::ranges::count(unusedColumns(project), name) > 0
                       ? withOtherColumn(project, id, name)
                       : renameVariable(std::move(project), id, name);
        };
        return attempt(editName, rename, merge);
    });
}

void ModelCanvas::startConnecting(VariableId cause)
{
    if (positions().contains(cause)) {
        setFocus();
        m_gesture = connecting(*this, cause, LooseEnd::Ignore);
        m_cursor = cause;
        say(tr("Click the effect, or choose it with the arrow keys and press Enter."), Ink::Accent);
    }
}

void ModelCanvas::showCycle(const std::vector<SketchEdge>& cycle)
{
    marks().alarming = {.edges = {cycle.begin(), cycle.end()}};
    for (const SketchEdge& edge : cycle) {
        marks().alarming.variables.insert(edge.from);
    }
    update();
}

void ModelCanvas::say(const QString& text, Ink ink)
{
    m_message = text;
    m_messageInk = ink;
    m_messageTimer.start();
    update();
}

void ModelCanvas::clearNotices()
{
    m_message.clear();
    m_messageTimer.stop();
    showCycle({});
}

void ModelCanvas::showFailedTests(bool shown)
{
    m_failedTestsShown = shown;
    update();
}

std::vector<std::pair<Curve, QString>> ModelCanvas::failedTestLinks() const
{
    // More would bury the graph. They come with the strongest first.
    constexpr std::size_t mostUnasked = 6;
    constexpr std::size_t mostRouted = 100;
    const std::set<VariableId>& selected = selection().variables;
    std::vector<std::pair<Curve, QString>> links;
    for (const auto& [first, second, explanation] : m_document.failedIndependences()) {
        const bool wanted =
            links.size() < mostUnasked || selected.contains(first) || selected.contains(second);
        if (wanted && m_failedTestsShown && positions().contains(first) &&
            positions().contains(second) && !sketch().contains({first, second}) &&
            !sketch().contains({second, first})) {
            links.emplace_back(links.size() < mostRouted
                                   ? routeBetween(drawing().boxes, sketch().nodeOf(first),
                                                  sketch().nodeOf(second), 0)
                                   : curveBetween(boxAt(first), boxAt(second), 0),
                               explanation);
        }
    }
    return links;
}

QString ModelCanvas::explanationAt(QPointF point) const
{
    if (handleAt(point)) {
        return tr("Drag to another variable to connect, or to a free place to add an effect.");
    }
    QString text = GraphView::explanationAt(point);
    for (const auto& [curve, explanation] : failedTestLinks()) {
        const bool onBadge = QLineF(curve.at(0.5), toDrawing(point)).length() < 9;
        if (onBadge || (text.isEmpty() && curve.distanceTo(toDrawing(point)) < 5)) {
            text = explanation;
        }
    }
    return text;
}

std::set<GraphLegend::Symbol> ModelCanvas::legendSymbols() const
{
    using enum GraphLegend::Symbol;
    std::set<GraphLegend::Symbol> symbols = GraphView::legendSymbols();
    symbols.insert({Outcome, Cause, Effect, Other, Locked});
    if (m_failedTestsShown && !m_document.failedIndependences().empty()) {
        symbols.insert(FailedTest);
    }
    return symbols;
}

QRectF ModelCanvas::drawingSpace() const
{
    return GraphView::drawingSpace().adjusted(14, 6, -14, 0);
}

void ModelCanvas::paintBelow(QPainter& painter)
{
    paintDots(painter, rect(), mix(look().colors.border, look().colors.muted, 0.25));
    for (const auto& [curve, explanation] : failedTestLinks()) {
        paintFailedTest(painter, curve, look());
    }
}

void ModelCanvas::paintAbove(QPainter& painter)
{
    if (m_gesture) {
        m_gesture->paint(painter);
        return;
    }
    for (const SketchEdge& edge : highlighted().edges) {
        if (!sketch().contains(edge) && edge.from != edge.to && !positions().empty()) {
            paintEdge(painter, curveBetween(boxAt(edge.from), boxAt(edge.to), 24),
                      EdgeType::Directed, QPen(look().colors.of(Ink::Danger), 2, Qt::DashLine),
                      look().colors, 11);
        }
    }
    painter.resetTransform();
    for (const VariableId id : marks().hovered.variables) {
        const QPointF centre = handleOf(id);
        painter.setPen(QPen(look().colors.panel, 1.5));
        painter.setBrush(look().colors.accent);
        painter.drawEllipse(centre, 9, 9);
        const Curve arrow{centre - QPointF(5, 0), centre - QPointF(4, 0), centre + QPointF(5.5, 0)};
        paintEdge(painter, arrow, EdgeType::Directed, painter.pen(), look().colors, 7);
    }
}

void ModelCanvas::paintEvent(QPaintEvent* event)
{
    GraphView::paintEvent(event);
    const Colors& colors = look().colors;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (sketch().nodes().empty()) {
        const QRectF space = drawingSpace();
        painter.setFont(typeface(18 * look().scale, QFont::DemiBold));
        painter.setPen(colors.text);
        painter.drawText(space.adjusted(0, 0, 0, -space.height() / 2 - 4),
                         Qt::AlignHCenter | Qt::AlignBottom, tr("Double-click to add a variable"));
        painter.setFont(font());
        painter.setPen(colors.muted);
        painter.drawText(space.adjusted(0, space.height() / 2 + 4, 0, 0),
                         Qt::AlignHCenter | Qt::TextWordWrap,
                         tr("Then drag from a cause to its effect, and mark the outcome."));
    }
    if (!m_message.isEmpty()) {
        constexpr int flags = Qt::AlignHCenter | Qt::TextWordWrap;
        const QRectF text = painter.boundingRect(rect().adjusted(40, 14, -40, 0), flags, m_message);
        painter.setPen(colors.of(m_messageInk));
        painter.setBrush(colors.tint(m_messageInk));
        painter.drawRoundedRect(text.adjusted(-12.5, -6.5, 12.5, 6.5), 6, 6);
        painter.setPen(colors.text);
        painter.drawText(text, flags, m_message);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(colors.accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    }
}

} // namespace icr::ui
