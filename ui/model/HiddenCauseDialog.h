#pragma once

#include "core/project/editing/HiddenCauses.h"
#include "ui/model/ModelCanvas.h"

#include <QDialog>

namespace icr::ui {

class Banner;
class Form;

/// Asks how strongly a hidden cause acts on each of its effects.
class HiddenCauseDialog : public QDialog {
    Q_OBJECT
public:
    /// For a latent variable if one is selected, and otherwise for a new cause of the selected
    /// variables or of the ends of the selected edges.
    HiddenCauseDialog(const ModelEditor& editor, ModelCanvas& canvas,
                      const GraphSelection& subject);

private:
    void addEffect(VariableId id, double strength);
    void suppose();

    Project m_project;
    ModelCanvas& m_canvas;
    SupposedCause m_cause;
    Form* m_form;
    Banner* m_status;
};

} // namespace icr::ui
