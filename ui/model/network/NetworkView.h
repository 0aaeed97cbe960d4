#pragma once

#include "ui/model/ModelEditor.h"
#include "ui/model/network/NetworkDrawing.h"
#include "ui/widgets/Spoken.h"

#include <QWidget>

namespace icr::ui {

/// Every variable's distribution. A click observes or sets a value, and the others follow. It edits
/// nothing, and works only while it is on show.
class NetworkView : public QWidget, public Spoken {
    Q_OBJECT

public:
    NetworkView(const Services& services, ModelEditor& editor);

    /// What a click does. The latest finding changes with it, so that the two can be compared.
    void setKind(Finding::Kind kind);
    void clear();

    /// Null until the model is drawn.
    const NetworkDrawing* drawing() const { return m_drawing.get(); }
    const Beliefs& beliefs() const { return m_beliefs; }
    /// In the widget.
    QPoint middleOf(NetworkPlace place) const;

signals:
    /// What the findings show, or why there is nothing to show.
    void explained(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QTransform transform() const;
    void followEditor();
    void toggle(NetworkPlace place);
    void infer(std::vector<Finding> findings);
    void say(const QString& text);

    const Theme& m_theme;
    ModelEditor& m_editor;
    std::shared_ptr<const Project> m_drawn;
    std::shared_ptr<const NetworkDrawing> m_drawing;
    Finding::Kind m_kind = Finding::Kind::Observed;
    /// The latest comes last. The first are those asked for, and the second those of the beliefs.
    std::vector<Finding> m_wanted;
    std::vector<Finding> m_findings;
    Beliefs m_beliefs;
    std::optional<NetworkPlace> m_cursor;
    /// The user's zooming and panning, after the fit.
    QTransform m_moved;
    QPointF m_pointer;
    JobSlot m_building;
    JobSlot m_inferring;
};

/// The view under its switch between observing and setting, and its sentence.
QWidget* networkPane(const Services& services, ModelEditor& editor);

} // namespace icr::ui
