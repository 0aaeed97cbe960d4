#pragma once

#include "ui/services/Workspace.h"

namespace icr::ui {

class ModelEditor;

/// The canvas, the equations as text, and the inspector.
class ModelWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit ModelWorkspace(const Services& services);
    ~ModelWorkspace() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    std::unique_ptr<ModelEditor> m_editor;
    QWidget* m_content;
};

} // namespace icr::ui
