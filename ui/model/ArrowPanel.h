#pragma once

#include "ui/model/ModelCanvas.h"
#include "ui/widgets/Fields.h"

namespace icr::ui {

class ArrowForm;
class Banner;
class FigureView;

/// The inspector of the selected arrow, with a plot of its effect. A typed one has controls. A
/// fitted one has its estimate, and the direction that the user requires of it.
class ArrowPanel : public Form {
    Q_OBJECT

public:
    ArrowPanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

    /// Follows the canvas, and returns whether there is an arrow to show.
    bool refresh();

private:
    void require(Trend trend);
    void showFitted(const ProjectVariable& cause, const ProjectVariable& effect);
    void showCurve();
    void measure();

    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    std::optional<SketchEdge> m_arrow;
    /// What the effect on show, or under way, was measured in.
    std::shared_ptr<const Project> m_measured;
    QLabel* m_title;
    ArrowForm* m_typed;
    Form* m_fitted;
    FigureView* m_plot;
    QLabel* m_equation;
    QLabel* m_effect;
    Banner* m_unsure;
    QComboBox* m_trend;
    QLabel* m_remark;
    JobSlot m_job;
};

} // namespace icr::ui
