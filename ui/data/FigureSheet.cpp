#include "ui/data/FigureSheet.h"

#include "ui/charts/FigureView.h"
#include "ui/widgets/Parts.h"

#include <QGridLayout>

namespace icr::ui {
namespace {

constexpr double narrowest = 370;
constexpr double lowest = 225;
/// A variable may have hundreds of parents, and each view takes time to make.
constexpr std::size_t mostFigures = 42;

} // namespace

FigureSheet::FigureSheet(const Services& services) : m_services(services)
{
    auto* content = new QWidget;
    content->setProperty("style", "clear");
    m_grid = new QGridLayout(content);
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setSpacing(8);
    setWidget(content);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&services.theme, &Theme::changed, this, &FigureSheet::arrange);
}

void FigureSheet::setFigures(std::vector<Figure> figures)
{
    m_count = std::min(figures.size(), mostFigures);
    while (m_slots.size() < m_count) {
        auto* view = new FigureView(m_services);
        m_slots.push_back({card(view, 4), view});
        m_slots.back().card->setParent(widget());
    }
    for (std::size_t at = 0; at < m_count; ++at) {
        m_slots[at].view->setFigure(std::move(figures[at]));
    }
    arrange();
}

void FigureSheet::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    arrange();
}

void FigureSheet::arrange()
{
    const double scale = m_services.theme.look().scale;
    const auto count = static_cast<int>(m_count);
    const int room = std::clamp(static_cast<int>(width() / narrowest / scale), 1, 3);
    const int columns = std::clamp(count == 4 ? 2 : count, 1, room);
    const int rows = (count + columns - 1) / columns;
    for (int at = 0; at < std::ssize(m_slots); ++at) {
        QWidget* slot = m_slots[static_cast<std::size_t>(at)].card;
        m_grid->removeWidget(slot);
        if (at < count) {
            slot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
            slot->setMinimumHeight(static_cast<int>(lowest * scale));
            m_grid->addWidget(slot, at / columns, at % columns);
        }
        slot->setVisible(at < count);
    }
    for (int column = 0; column < m_grid->columnCount(); ++column) {
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    for (int row = 0; row < m_grid->rowCount(); ++row) {
        m_grid->setRowStretch(row, row < rows ? 1 : 0);
    }
}

} // namespace icr::ui
