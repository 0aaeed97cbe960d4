#pragma once

#include "ui/graph/GraphView.h"
#include "ui/model/FailedTestLinks.h"
#include "ui/model/Gestures.h"
#include "ui/model/ModelEditor.h"
#include "ui/model/suggest/SuggestedLinks.h"

#include <QTimer>

namespace icr::ui {

class NameEditor;

/// The graph as the user edits it. This holds the selection and what is shown for a moment; the
/// mouse and the keys are in CanvasInput.cpp, and the edits that they make in CanvasEdits.cpp.
class ModelCanvas : public GraphView {
    Q_OBJECT

public:
    ModelCanvas(const Services& services, ModelEditor& editor);
    ~ModelCanvas() override;

    using GraphView::look;
    using GraphView::setPositions;

    const GraphSelection& selection() const { return marks().selected; }
    /// The selected variable, if that is all that is selected.
    std::optional<VariableId> currentVariable() const;
    /// Leaves out whatever does not exist.
    void select(GraphSelection selection);
    /// Selects it, and pans to it if it is out of sight.
    void reveal(const GraphSelection& selection);
    void setHovered(const GraphSelection& item);
    /// They follow an edit within a moment.
    const ArrowCurves& curves() const { return marks().curves; }

    double zoom() const { return transform().m11(); }
    void zoomBy(double factor, QPointF fixed);
    void pan(QPointF by);
    QPointF toDrawing(QPointF point) const { return transform().inverted().map(point); }
    NodeBox boxAt(VariableId id) const { return drawing().boxes[indexOf(sketch().nodeOf(id))]; }
    std::optional<VariableId> variableAt(QPointF point,
                                         std::optional<VariableId> except = {}) const;
    /// The small handle from which an arrow can be dragged, in the widget.
    QPointF handleOf(VariableId id) const;

    /// Applies the edit with every variable fixed where it is shown, so that nothing jumps.
    Result<void> edit(const QString& name, const ProjectEdit& edit, Merge merge = Merge::Never);
    /// The same, and says on the canvas why it is refused.
    bool attempt(const QString& name, const ProjectEdit& edit, Merge merge = Merge::Never);
    void commitPositions(const QString& name, Merge merge = Merge::Never);
    /// Moves the variables to an automatic layout of `sketch`, as one undo step.
    void applyArrangement(Arranger& arranger, const Sketch& sketch);
    /// Goes on to ask for its name. With a cause, an arrow leads from that to it.
    void addVariable(QPointF place, std::optional<VariableId> cause = {});
    void addArrow(VariableId cause, VariableId effect);
    void startRenaming(VariableId id);
    /// The pointer or the arrow keys then choose the effect, and a click or Enter confirms it.
    void startConnecting(VariableId cause);

    /// Highlights it until the next gesture. An empty one clears the highlight.
    void showCycle(const std::vector<SketchEdge>& cycle);
    const GraphSelection& highlighted() const { return marks().alarming; }
    /// Shows plain text over the drawing for a few seconds.
    void say(const QString& text, Ink ink = Ink::Danger);
    const QString& message() const { return m_message; }
    void showFailedTests(bool shown);

    /// Faint arrows with their support. They join variables that exist.
    void showSuggestions(std::vector<SuggestedArrow> arrows);
    const std::vector<SuggestedArrow>& suggestions() const { return m_suggestions; }
    /// Of its support, in the widget.
    QPointF placeOfSuggestion(std::size_t index) const;
    QString explanationAt(QPointF point) const override;

signals:
    void selectionChanged();
    void curvesChanged();
    /// The user asks to edit the selected arrow.
    void inspectorRequested();
    void menuRequested(QPoint point);
    /// With a point, the user is to be offered a choice there.
    void suggestionClicked(icr::SuggestedArrow arrow, std::optional<QPoint> menuAt);

protected:
    void paintEvent(QPaintEvent* event) override;
    void paintBelow(QPainter& painter) override;
    void paintAbove(QPainter& painter) override;
    std::set<GraphLegend::Symbol> legendSymbols() const override;
    QRectF drawingSpace() const override;

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void followEditor();
    void traceCurves();
    void askForName(VariableId id, const QString& editName, Merge merge);
    void clearNotices();
    void cancelGesture();
    void finishGesture(QPointF point);
    std::optional<VariableId> handleAt(QPointF point) const;
    std::optional<VariableId> neighbourToward(QPointF direction) const;
    void pressArrowKey(QPointF direction, Qt::KeyboardModifiers modifiers);
    std::vector<FailedTestLink> failedTestLinks() const;
    std::vector<SuggestedLink> suggestedLinks() const;
    std::optional<std::size_t> suggestionAt(QPointF point) const;

    Document& m_document;
    ModelEditor& m_editor;
    NameEditor* m_nameEditor;
    std::unique_ptr<Gesture> m_gesture;
    /// Where the arrow keys start from: the variable that was chosen last.
    std::optional<VariableId> m_cursor;
    bool m_spaceHeld = false;
    bool m_failedTestsShown = true;
    std::vector<SuggestedArrow> m_suggestions;
    std::optional<std::size_t> m_hoveredSuggestion;
    QString m_message;
    Ink m_messageInk = Ink::Danger;
    QTimer m_messageTimer;
    std::shared_ptr<const Project> m_traced;
    JobSlot m_tracing;
};

} // namespace icr::ui
