#pragma once

#include "core/plotdata/Histogram.h"
#include "core/recourse/actions/ActionSpace.h"
#include "ui/charts/Scale.h"
#include "ui/person/session/PersonCase.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Spoken.h"

#include <QWidget>

namespace icr::ui {

/// One feature's scale: the population's distribution, the allowed range, the value now and the
/// value afterwards, which can be dragged or moved by the arrow keys along the allowed steps.
class ValueTrack : public QWidget, public Spoken {
    Q_OBJECT

public:
    explicit ValueTrack(const Theme& theme);

    void present(const ShownPlan& shown, NodeId node);
    void setHistogram(Histogram histogram);

    bool isDragged() const { return m_dragged; }
    /// Where a value lies, in the widget.
    double placeOf(double value) const;

    QSize sizeHint() const override;

signals:
    void valueTried(double value);
    void dragEnded();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool isMovable() const { return m_axis && m_axis->lowest() < m_axis->highest(); }
    void fitRange();
    void tryMove(Move move);
    std::vector<Tick> labels(const QFontMetrics& metrics) const;
    void paintLabels(QPainter& painter, double top) const;

    const Theme& m_theme;
    std::shared_ptr<const PersonCase> m_person;
    std::optional<Axis> m_axis;
    Histogram m_histogram;
    double m_after = 0;
    bool m_set = false;
    Ink m_ink = Ink::Accent;
    double m_low = 0;
    double m_high = 1;
    bool m_dragged = false;
};

} // namespace icr::ui
