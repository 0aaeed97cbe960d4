#pragma once

#include "ui/charts/Figure.h"
#include "ui/services/Services.h"

#include <QScrollArea>

class QGridLayout;

namespace icr::ui {

class FigureView;

/// Figures in as many columns as fit. They share the height, and scroll once they get too low.
class FigureSheet : public QScrollArea {
    Q_OBJECT

public:
    explicit FigureSheet(const Services& services);

    void setFigures(std::vector<Figure> figures);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Slot {
        QWidget* card;
        FigureView* view;
    };

    void arrange();

    Services m_services;
    QGridLayout* m_grid;
    std::vector<Slot> m_slots;
    std::size_t m_count = 0;
};

} // namespace icr::ui
