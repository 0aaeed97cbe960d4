#pragma once

#include "ui/charts/Figure.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Spoken.h"

#include <QWidget>

namespace icr::ui {

/// One legend for several charts.
class SharedLegend : public QWidget, public Spoken {
    Q_OBJECT

public:
    explicit SharedLegend(const Theme& theme);

    void setFigures(const std::vector<Figure>& figures);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();

    const Theme& m_theme;
    Figure m_series;
};

} // namespace icr::ui
