#pragma once

#include "ui/model/Fields.h"
#include "ui/model/ModelCanvas.h"

namespace icr::ui {

class Banner;

/// The inspector of the selected arrow in a project with a table: its effect, and the direction
/// that the user requires of it.
class ArrowPanel : public Form {
    Q_OBJECT

public:
    ArrowPanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

    /// Follows the canvas, and returns whether there is an arrow to show.
    bool refresh();

private:
    void require(Trend trend);
    void measure();

    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    std::optional<SketchEdge> m_arrow;
    /// What the effect on show, or under way, was measured in.
    std::shared_ptr<const Project> m_measured;
    QLabel* m_title;
    QLabel* m_effect;
    Banner* m_unsure;
    QComboBox* m_trend;
    QLabel* m_remark;
    JobSlot m_job;
};

} // namespace icr::ui
