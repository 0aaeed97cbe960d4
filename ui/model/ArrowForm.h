#pragma once

#include "core/project/editing/ModelControls.h"
#include "ui/model/ModelCanvas.h"
#include "ui/widgets/Fields.h"

class QButtonGroup;

namespace icr::ui {

/// Controls that write an arrow's term of a typed equation: its sign, strength and shape.
class ArrowForm : public Form {
    Q_OBJECT

public:
    ArrowForm(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

    void showArrow(const SketchEdge& arrow);

private:
    void present(const Result<ArrowReading>& reading);
    void write(ArrowSetting setting, Merge merge);

    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    SketchEdge m_arrow;
    ArrowSetting m_setting;
    /// What the setting was read from.
    std::shared_ptr<const Project> m_read;
    QButtonGroup* m_signs;
    QSlider* m_strength = nullptr;
    QComboBox* m_shape = nullptr;
    QLabel* m_remark;
    JobSlot m_job;
};

} // namespace icr::ui
