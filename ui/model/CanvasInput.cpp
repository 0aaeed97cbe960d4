#include "ui/model/ModelCanvas.h"
#include "ui/model/NameEditor.h"

#include <QMouseEvent>

namespace icr::ui {
namespace {

template <class Item>
void toggle(std::set<Item>& chosen, const std::set<Item>& items)
{
    for (const Item& item : items) {
        if (!chosen.insert(item).second) {
            chosen.erase(item);
        }
    }
}

bool includes(const GraphSelection& selection, const GraphSelection& item)
{
    return !item.empty() && std::ranges::includes(selection.variables, item.variables) &&
           std::ranges::includes(selection.edges, item.edges);
}

} // namespace

std::optional<VariableId> ModelCanvas::handleAt(QPointF point) const
{
    for (const VariableId id : marks().hovered.variables) {
        if (QLineF(point, handleOf(id)).length() <= 11) {
            return id;
        }
    }
    return std::nullopt;
}

void ModelCanvas::cancelGesture()
{
    if (m_gesture) {
        followEditor();
    }
}

void ModelCanvas::finishGesture(QPointF point)
{
    if (const std::unique_ptr<Gesture> gesture = std::move(m_gesture)) {
        clearNotices();
        gesture->finish(point);
    }
}

bool ModelCanvas::event(QEvent* event)
{
    // An edit that waits for its refit is not in the history yet, and is the one to take back.
    if (event->type() == QEvent::ShortcutOverride && m_editor.isRefitting() &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Undo)) {
        event->accept();
        return true;
    }
    return GraphView::event(event);
}

void ModelCanvas::mousePressEvent(QMouseEvent* event)
{
    const QPointF point = event->position();
    const bool left = event->button() == Qt::LeftButton;
    if (m_gesture) {
        // An arrow that was started by key ends at the release.
        if (!left) {
            cancelGesture();
        }
        return;
    }
    if (event->button() == Qt::MiddleButton || (left && m_spaceHeld)) {
        m_gesture = panning(*this, point);
        setCursor(Qt::ClosedHandCursor);
        return;
    }
    if (!left) {
        return;
    }
    m_editor.endGesture();
    const GraphSelection item = itemAt(point);
    if (const auto cause = handleAt(point)) {
        m_gesture = connecting(*this, *cause, LooseEnd::AddVariable);
    } else if (const auto suggestion = suggestionAt(point)) {
        const SuggestedArrow arrow = m_suggestions[*suggestion];
        emit suggestionClicked(arrow, arrow.edge.type == EdgeType::Directed
                                          ? std::nullopt
                                          : std::optional(point.toPoint()));
    } else if (event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        GraphSelection chosen = selection();
        toggle(chosen.variables, item.variables);
        toggle(chosen.edges, item.edges);
        select(chosen);
        m_gesture = item.empty() ? banding(*this, point) : nullptr;
    } else if (item.variables.empty()) {
        select(item);
        m_gesture = item.empty() ? banding(*this, point) : nullptr;
    } else {
        select(includes(selection(), item) ? selection() : item);
        m_gesture = moving(*this, *item.variables.begin(), point);
    }
}

void ModelCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || event->modifiers() != Qt::NoModifier || m_spaceHeld) {
        mousePressEvent(event);
        return;
    }
    cancelGesture();
    if (const auto id = variableAt(event->position())) {
        startRenaming(*id);
    } else if (const GraphSelection item = itemAt(event->position()); !item.empty()) {
        select(item);
        emit inspectorRequested();
    } else {
        addVariable(toDrawing(event->position()));
    }
}

void ModelCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = event->position();
    if (m_gesture) {
        // The drawing must not be fitted anew under the pointer.
        setTransform(transform());
        m_gesture->moveTo(point);
    } else if (m_spaceHeld) {
        setCursor(Qt::OpenHandCursor);
    } else if (handleAt(point)) {
        setCursor(Qt::CrossCursor);
    } else {
        if (const auto suggestion = suggestionAt(point);
            std::exchange(m_hoveredSuggestion, suggestion) != suggestion) {
            update();
        }
        setHovered(m_hoveredSuggestion ? GraphSelection() : itemAt(point));
        setCursor(marks().hovered.empty() && !m_hoveredSuggestion ? Qt::ArrowCursor
                                                                  : Qt::PointingHandCursor);
    }
}

void ModelCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    unsetCursor();
    finishGesture(event->position());
}

void ModelCanvas::leaveEvent(QEvent* /*event*/)
{
    setHovered({});
}

void ModelCanvas::wheelEvent(QWheelEvent* event)
{
    if (m_nameEditor->hasFocus()) {
        setFocus();
    }
    // Two fingers on a touchpad pan, as they do elsewhere, and a wheel zooms.
    const bool touchpad = event->phase() != Qt::NoScrollPhase || event->angleDelta().x() != 0;
    const QPointF turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        pan(turn.transposed() / 2);
    } else if (touchpad && !event->modifiers().testFlag(Qt::ControlModifier)) {
        pan(event->pixelDelta().isNull() ? turn / 2 : QPointF(event->pixelDelta()));
    } else {
        zoomBy(std::pow(1.15, turn.y() / 120), event->position());
    }
}

void ModelCanvas::contextMenuEvent(QContextMenuEvent* event)
{
    QPoint point = event->pos();
    if (event->reason() == QContextMenuEvent::Mouse) {
        if (const auto suggestion = suggestionAt(point)) {
            return emit suggestionClicked(m_suggestions[*suggestion], point);
        }
        const GraphSelection item = itemAt(point);
        select(includes(selection(), item) ? selection() : item);
    } else if (const auto id = currentVariable()) {
        point = rectOf(*id).center().toPoint();
    }
    emit menuRequested(point);
}

std::optional<VariableId> ModelCanvas::neighbourToward(QPointF direction) const
{
    if (positions().empty()) {
        return std::nullopt;
    }
    if (!m_cursor || !positions().contains(*m_cursor)) {
        return sketch().nodes().front().id;
    }
    if (selection().empty() && !m_gesture) {
        return m_cursor;
    }
    std::optional<VariableId> best;
    double least = HUGE_VAL;
    for (const auto& [id, place] : positions()) {
        const QPointF offset = place - positions().at(*m_cursor);
        const double ahead = QPointF::dotProduct(offset, direction);
        const double aside = std::abs(QPointF::dotProduct(offset, direction.transposed()));
        if (ahead > 0 && ahead + 2 * aside < least) {
            least = ahead + 2 * aside;
            best = id;
        }
    }
    return best;
}

void ModelCanvas::pressArrowKey(QPointF direction, Qt::KeyboardModifiers modifiers)
{
    if (modifiers.testFlag(Qt::AltModifier)) {
        pan(-60 * direction);
        return;
    }
    if (modifiers.testFlag(Qt::ShiftModifier) && !m_gesture) {
        if (!selection().variables.empty() && !positions().empty()) {
            Positions moved = positions();
            for (const VariableId id : selection().variables) {
                moved[id] += 12 * direction;
            }
            setTransform(transform());
            setPositions(std::move(moved));
            commitPositions(tr("Move"), Merge::WithinGesture);
        }
        return;
    }
    const std::optional<VariableId> next = neighbourToward(direction);
    if (!next) {
        return;
    }
    m_editor.endGesture();
    GraphSelection chosen = selection();
    if (m_gesture) {
        if (const QPointF place = rectOf(*next).center(); !drawingSpace().contains(place)) {
            pan(drawingSpace().center() - place);
        }
        m_gesture->moveTo(rectOf(*next).center());
        update();
    } else {
        reveal({.variables = {*next}});
        if (modifiers.testFlag(Qt::ControlModifier)) {
            chosen.variables.insert(*next);
            select(chosen);
        }
    }
    m_cursor = next;
}

void ModelCanvas::keyPressEvent(QKeyEvent* event)
{
    constexpr std::array<QPointF, 4> directions{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
    const int key = event->key();
    if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        pressArrowKey(directions[static_cast<std::size_t>(key - Qt::Key_Left)], event->modifiers());
    } else if (key == Qt::Key_Escape && m_gesture) {
        cancelGesture();
    } else if (key == Qt::Key_Escape) {
        // With nothing to let go of, it is for the window, which leaves presentation mode.
        event->setAccepted(!selection().empty());
        clearNotices();
        select({});
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        if (m_gesture && m_cursor) {
            finishGesture(rectOf(*m_cursor).center());
        } else if (const auto id = currentVariable()) {
            startRenaming(*id);
        } else if (selection().edges.size() == 1) {
            emit inspectorRequested();
        }
    } else if (event->matches(QKeySequence::Undo)) {
        m_editor.dropLastWaiting();
    } else if (key == Qt::Key_Space) {
        m_spaceHeld = true;
        setCursor(Qt::OpenHandCursor);
    } else {
        GraphView::keyPressEvent(event);
    }
}

void ModelCanvas::keyReleaseEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        m_spaceHeld = false;
        unsetCursor();
    }
}

void ModelCanvas::focusOutEvent(QFocusEvent* event)
{
    m_spaceHeld = false;
    if (event->reason() != Qt::PopupFocusReason) {
        cancelGesture();
    }
    GraphView::focusOutEvent(event);
}

} // namespace icr::ui
