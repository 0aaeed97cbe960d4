#pragma once

#include "core/project/editing/KindEdits.h"
#include "ui/model/ModelCanvas.h"
#include "ui/model/RuleForm.h"

class QPushButton;

namespace icr::ui {

class ArrowPanel;
class BaselineForm;
class EquationEdit;
class FigureView;
class WordingForm;

/// The inspector of the selected variable or arrow. With anything else selected, it tells how to
/// draw.
class VariablePanel : public QWidget {
    Q_OBJECT

public:
    VariablePanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addIdentity();
    void addEquation();
    Result<void> nameLevels(const QString& text);
    void applyEquation();
    void refresh();
    void showDefinition(const ProjectVariable& variable);
    void showHistogram();

    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    std::optional<VariableId> m_id;
    /// The variable as it was before its equation was typed in.
    ProjectVariable m_untyped;
    bool m_typing = false;

    QWidget* m_guide;
    ArrowPanel* m_arrow;
    Form* m_form;
    WordingForm* m_wording;
    BaselineForm* m_baseline;
    RuleForm* m_rule;
    EquationEdit* m_equation;
    FigureView* m_histogram;
    QLabel* m_role = nullptr;
    TextField* m_name = nullptr;
    TextField* m_label = nullptr;
    QComboBox* m_kind = nullptr;
    TextField* m_levels = nullptr;
    QComboBox* m_favourable = nullptr;
    QLabel* m_error = nullptr;
    QLabel* m_origin = nullptr;
    QPushButton* m_refit = nullptr;
    JobSlot m_sampling;
};

} // namespace icr::ui
