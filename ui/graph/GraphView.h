#pragma once

#include "ui/graph/Arrangement.h"
#include "ui/graph/GraphLegend.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Spoken.h"

#include <QWidget>

namespace icr::ui {

/// A project's graph, fitted to the widget, with a legend and tooltips. It edits nothing. A project
/// without positions is laid out in the background.
class GraphView : public QWidget, public Spoken {
    Q_OBJECT

public:
    GraphView(const Theme& theme, JobRunner& jobs, QWidget* parent = nullptr);

    void setProject(const Project& project);
    /// Cheap enough for every frame.
    void setAction(ActionOverlay action);

    const Sketch& sketch() const { return m_sketch; }
    /// Of every variable, or of none while the first layout is made.
    const Positions& positions() const { return m_positions; }
    /// From the drawing's units to the widget's.
    const QTransform& transform() const { return m_transform; }
    /// In the widget.
    QRectF rectOf(VariableId id) const;
    QPointF middleOf(const SketchEdge& edge) const;
    /// At most one variable or edge.
    GraphSelection itemAt(QPointF point) const;
    /// Plain text, and empty over the background.
    virtual QString explanationAt(QPointF point) const;

    /// Shows all of the graph, and goes on doing so until the transform is set.
    void fit();

    QSize sizeHint() const override { return {480, 360}; }
    QSize minimumSizeHint() const override { return {200, 160}; }

signals:
    void transformChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    /// Both paint in the drawing's units.
    virtual void paintBelow(QPainter& /*painter*/) {}
    virtual void paintAbove(QPainter& /*painter*/) {}
    virtual std::set<GraphLegend::Symbol> legendSymbols() const;
    /// The part of the widget that the graph is fitted to.
    virtual QRectF drawingSpace() const;

    const Look& look() const { return m_theme.look(); }
    const GraphGeometry& drawing() const { return m_geometry; }
    GraphMarks& marks() { return m_marks; }
    const GraphMarks& marks() const { return m_marks; }
    void setTransform(const QTransform& transform);
    /// After a change of the legend.
    void refit();
    /// Until the next project is set.
    void setPositions(Positions positions);

private:
    GraphLegend legend() const;

    const Theme& m_theme;
    Sketch m_sketch;
    Positions m_positions;
    /// While the project has no positions of its own.
    std::optional<Arrangement> m_arrangement;
    GraphGeometry m_geometry;
    GraphMarks m_marks;
    QTransform m_transform;
    bool m_fitted = true;
    Arranger m_arranger;
};

} // namespace icr::ui
