#pragma once

#include "ui/graph/Arrangement.h"
#include "ui/theme/Theme.h"

#include <QWidget>

namespace icr::ui {

/// A graph as coloured dots and arrows, stretched to the widget. The mouse passes through it.
class GraphThumbnail : public QWidget {
    Q_OBJECT

public:
    GraphThumbnail(const Theme& theme, JobRunner& jobs, QWidget* parent = nullptr);

    void setProject(const Project& project);

    QSize sizeHint() const override { return {200, 96}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& m_theme;
    Sketch m_sketch;
    Positions m_positions;
    Arranger m_arranger;
};

} // namespace icr::ui
