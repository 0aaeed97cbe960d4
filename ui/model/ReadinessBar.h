#pragma once

#include "ui/model/ModelCanvas.h"
#include "ui/widgets/Banner.h"

namespace icr::ui {

/// Says that the model runs, or else why not, with a button for each way to put that right.
class ReadinessBar : public Banner {
    Q_OBJECT

public:
    ReadinessBar(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

    /// While arrows are being suggested, it does not ask for any.
    void setAside(bool aside);

signals:
    void suggestionRequested();

private:
    void findObstacles();
    /// So that a click on a marked edge brings up its remedies. False if the selection has none.
    bool turnToSelection();
    void refresh();
    void showObstacle();
    void showScenario(const Scenario& scenario);

    Services m_services;
    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    std::vector<Obstacle> m_obstacles;
    std::size_t m_shown = 0;
    bool m_aside = false;
};

} // namespace icr::ui
