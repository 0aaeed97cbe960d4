#include "ui/study/StudyTab.h"

#include "ui/charts/FigureView.h"
#include "ui/widgets/Parts.h"

#include <QComboBox>
#include <QGridLayout>
#include <QScrollArea>

namespace icr::ui {

void StudyTab::setView(StudyView view)
{
    m_view = std::move(view);
    m_outdated = !isVisible();
    if (!m_outdated) {
        refresh();
    }
}

void StudyTab::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (std::exchange(m_outdated, false)) {
        refresh();
    }
}

QBoxLayout* StudyTab::makeColumn()
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 0, 0);
    column->setSpacing(8);
    return column;
}

QWidget* titledCard(QLabel* heading, const std::vector<QWidget*>& buttons, QWidget* content)
{
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    heading->setIndent(6);
    auto* row = new QHBoxLayout;
    row->addWidget(heading, 1);
    for (QWidget* button : buttons) {
        row->addWidget(button);
    }
    QFrame* frame = card();
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(6, 4, 6, 6);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(content, 1);
    return frame;
}

QComboBox* entryBox(const char* name, int characters)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(characters);
    return box;
}

void setEntries(QComboBox& box, const QStringList& entries)
{
    QStringList present;
    for (int at = 0; at < box.count(); ++at) {
        present << box.itemText(at);
    }
    if (present != entries) {
        const qsizetype kept = entries.indexOf(box.currentText());
        box.clear();
        box.addItems(entries);
        box.setCurrentIndex(static_cast<int>(std::max<qsizetype>(kept, 0)));
    }
}

FigureGrid::FigureGrid(const Services& services) : m_services(services)
{
    auto* content = new QWidget;
    m_grid = new QGridLayout(content);
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setSpacing(8);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(scrolling(content));
}

void FigureGrid::setCount(std::size_t count)
{
    while (m_views.size() > count) {
        // Its menu may be open.
        QWidget* frame = m_views.back()->parentWidget();
        m_grid->removeWidget(frame);
        frame->hide();
        frame->deleteLater();
        m_views.pop_back();
        m_columns = 0;
    }
    while (m_views.size() < count) {
        FigureView* view = m_views.emplace_back(new FigureView(m_services));
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        card(view, 4);
        m_columns = 0;
    }
    arrange();
}

void FigureGrid::arrange()
{
    const double scale = m_services.theme.look().scale;
    const bool many = m_views.size() > 4;
    const int columns = many && width() > 3 * 420 * scale ? 3 : 2;
    const bool moved = std::exchange(m_columns, columns) != columns;
    for (int at = 0; at < std::ssize(m_views); ++at) {
        FigureView* view = m_views[static_cast<std::size_t>(at)];
        view->setMinimumHeight(qRound(many ? 300 * scale : 210));
        if (moved) {
            m_grid->removeWidget(view->parentWidget());
            m_grid->addWidget(view->parentWidget(), at / columns, at % columns);
        }
    }
}

void FigureGrid::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    arrange();
}

void FigureGrid::setFigures(std::vector<Figure> figures)
{
    setCount(figures.size());
    for (std::size_t at = 0; at < figures.size(); ++at) {
        m_views[at]->setFigure(std::move(figures[at]));
    }
}

void FigureGrid::setPlaceholder(const QString& text)
{
    setCount(1);
    m_views.front()->setPlaceholder(text);
}

FiguresTab::FiguresTab(const Services& services, Fill fill)
    : m_fill(std::move(fill)), m_figures(new FigureGrid(services))
{
    makeColumn()->addWidget(m_figures);
}

} // namespace icr::ui
