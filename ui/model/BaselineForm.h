#pragma once

#include "core/project/editing/ModelControls.h"
#include "ui/model/ModelCanvas.h"
#include "ui/widgets/Fields.h"

namespace icr::ui {

/// Controls that write a typed equation: the typical value and spread of a number, or the count and
/// shares of levels.
class BaselineForm : public Form {
    Q_OBJECT

public:
    BaselineForm(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

    /// Hides itself for a variable whose equation comes from the table.
    void showVariable(const ProjectVariable& variable);

private:
    void present(const Result<Baseline>& baseline);
    void write(Baseline baseline);
    void setLevelCount(std::size_t count);

    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    VariableId m_id{};
    Baseline m_baseline;
    /// What the baseline was read from.
    std::shared_ptr<const Project> m_read;
    QDoubleSpinBox* m_typical;
    QDoubleSpinBox* m_spread;
    QDoubleSpinBox* m_count;
    std::vector<QSlider*> m_shares;
    QLabel* m_remark;
    JobSlot m_job;
};

} // namespace icr::ui
