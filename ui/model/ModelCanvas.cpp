#include "ui/model/ModelCanvas.h"

#include "ui/graph/GraphPainting.h"
#include "ui/model/CanvasPainting.h"
#include "ui/model/NameEditor.h"
#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {
namespace {

constexpr double leastZoom = 0.05;
constexpr double mostZoom = 4;

} // namespace

ModelCanvas::ModelCanvas(const Services& services, ModelEditor& editor)
    : GraphView(services.theme, services.jobs), m_document(services.document), m_editor(editor),
      m_nameEditor(new NameEditor(this)), m_tracing(services.jobs)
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
        marks().curves = {};
        m_traced.reset();
        marks().hovered = {};
        select({});
        setProject({});
        fit();
    });
    connect(&m_document, &Document::failedIndependencesChanged, this, &ModelCanvas::refit);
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
    traceCurves();
}

void ModelCanvas::traceCurves()
{
    if (m_traced && !invalidatedBy(*m_traced, m_editor.project()).model) {
        return;
    }
    m_traced = m_editor.snapshot();
    m_tracing.start(
        tr("Working out the arrows"),
        [project = m_traced](JobControl& control) { return traceArrows(*project, control.stop()); },
        [this](Result<ArrowCurves> traced) {
            marks().curves = std::move(traced).value_or(ArrowCurves());
            update();
            emit curvesChanged();
        });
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
    refit();
}

std::vector<FailedTestLink> ModelCanvas::failedTestLinks() const
{
    // Before the first arrow, nearly every test fails.
    if (!m_failedTestsShown || !m_suggestions.empty() || sketch().edges().empty() ||
        drawing().boxes.size() != sketch().nodes().size()) {
        return {};
    }
    return linksFor(m_document.failedIndependences(), sketch(), drawing().boxes,
                    selection().variables);
}

void ModelCanvas::showSuggestions(std::vector<SuggestedArrow> arrows)
{
    m_suggestions = std::move(arrows);
    m_hoveredSuggestion.reset();
    update();
}

std::vector<SuggestedLink> ModelCanvas::suggestedLinks() const
{
    return linksFor(m_suggestions, sketch(), drawing().boxes);
}

QPointF ModelCanvas::placeOfSuggestion(std::size_t index) const
{
    return transform().map(suggestedLinks().at(index).badge);
}

std::optional<std::size_t> ModelCanvas::suggestionAt(QPointF point) const
{
    const QPointF place = toDrawing(point);
    const std::vector<SuggestedLink> links =
        variableAt(point) ? std::vector<SuggestedLink>() : suggestedLinks();
    std::optional<std::size_t> found;
    double nearest = itemAt(point).empty() ? 6 / zoom() : 0;
    for (std::size_t at = 0; at < links.size(); ++at) {
        const bool onBadge = std::abs(links[at].badge.x() - place.x()) < 20 &&
                             std::abs(links[at].badge.y() - place.y()) < 9;
        if (const double distance = onBadge ? -1 : links[at].curve.distanceTo(place);
            distance < nearest) {
            nearest = distance;
            found = at;
        }
    }
    return found;
}

QString ModelCanvas::explanationAt(QPointF point) const
{
    if (const auto at = suggestionAt(point)) {
        return suggestionInWords(m_suggestions[*at], sketch()) + '\n' +
               (m_suggestions[*at].required
                    ? tr("The table was not asked about this arrow.")
                    : tr("The share of resamples of the table that join these two.")) +
               ' ' +
               (m_suggestions[*at].edge.type == EdgeType::Directed
                    ? tr("Click to accept the arrow, or right-click to reverse or reject it.")
                    : tr("The table does not tell the direction. Click to choose it."));
    }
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
    // Always the same, so that the drawing does not move as it is edited.
    symbols.insert({Outcome, Cause, Effect, Other, Locked, Rises, Falls, Turns});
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
    std::vector<QPointF> badges;
    for (const auto& [curve, explanation] : failedTestLinks()) {
        const bool taken = std::ranges::any_of(badges, [middle = curve.at(0.5)](QPointF other) {
            return QLineF(other, middle).length() < 17;
        });
        paintFailedTest(painter, curve, look(), taken ? 0.32 : 0.5);
        badges.push_back(curve.at(0.5));
    }
    const std::vector<SuggestedLink> links = suggestedLinks();
    for (const auto paint : {paintSuggestedArrow, paintSupport}) {
        for (std::size_t at = 0; at < links.size(); ++at) {
            paint(painter, links[at], m_suggestions[at], at == m_hoveredSuggestion, look().colors);
        }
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
            paintRefusedArrow(painter, boxAt(edge.from), boxAt(edge.to), look().colors);
        }
    }
    painter.resetTransform();
    for (const VariableId id : marks().hovered.variables) {
        paintHandle(painter, handleOf(id), look().colors);
    }
}

void ModelCanvas::paintEvent(QPaintEvent* event)
{
    GraphView::paintEvent(event);
    const Colors& colors = look().colors;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (sketch().nodes().empty()) {
        paintInvitation(painter, drawingSpace(), look());
    }
    if (!m_message.isEmpty()) {
        paintMessage(painter, rect(), m_message, m_messageInk, colors);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        paintFocusFrame(painter, rect(), colors);
    }
}

} // namespace icr::ui
