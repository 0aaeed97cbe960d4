#pragma once

#include "ui/model/ModelCanvas.h"

class QAction;
class QMenu;

namespace icr::ui {

/// The canvas's commands, as keys, a bar of buttons and a context menu. Each action has an object
/// name, such as "markOutcome".
class CanvasActions : public QObject {
    Q_OBJECT

public:
    CanvasActions(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

    QWidget* makeBar(QMenu& graphMenu);

private:
    struct Wording {
        const char* id;
        const char* iconName;
        QString name;
        QString purpose;
        QList<QKeySequence> keys;
    };

    QAction* define(const Wording& wording, const std::function<void()>& run);
    void defineEdits();
    void defineViewing();
    void followSelection();
    void showMenu(QPoint point);

    void addAtFreePlace();
    void toggleLock();
    void reverseSelected();
    void removeSelected();
    void selectAll();
    void selectNextEdge();

    Services m_services;
    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    /// The variable whose edges are stepped through.
    std::optional<VariableId> m_edgeAnchor;
    Arranger m_arranger;

    QAction* m_add = nullptr;
    QAction* m_connect = nullptr;
    QAction* m_rename = nullptr;
    QAction* m_outcome = nullptr;
    QAction* m_lock = nullptr;
    QAction* m_hidden = nullptr;
    QAction* m_reverse = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_selectAll = nullptr;
    QAction* m_nextEdge = nullptr;
    QAction* m_arrange = nullptr;
    QAction* m_fit = nullptr;
    QAction* m_zoomIn = nullptr;
    QAction* m_zoomOut = nullptr;
    QAction* m_failedTests = nullptr;
};

} // namespace icr::ui
