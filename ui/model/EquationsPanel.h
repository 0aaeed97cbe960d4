#pragma once

#include "core/project/editing/EquationText.h"
#include "ui/model/ModelCanvas.h"

class QLabel;

namespace icr::ui {

class EquationEdit;

/// All equations as one text, in step with the canvas both ways.
class EquationsPanel : public QWidget {
    Q_OBJECT

public:
    EquationsPanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

private:
    void followEditor();
    void followSelection();
    void followCursor();
    void applyText();
    void finishTyping();
    void showErrors(const std::vector<EquationError>& errors);

    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    EquationEdit* m_text;
    QLabel* m_reason;
    /// The project as it was before the typing began. The text is always read against it, so a line
    /// that is cut and pasted back keeps its variable's position and rule.
    std::shared_ptr<const Project> m_base;
    /// The project's equations when they were last seen.
    std::string m_projectText;
    bool m_applying = false;
    bool m_readable = true;
};

} // namespace icr::ui
