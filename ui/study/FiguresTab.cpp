#include "ui/study/FiguresTab.h"

#include "ui/charts/FigureView.h"
#include "ui/charts/SharedLegend.h"
#include "ui/study/StudyFigures.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"

#include <QGridLayout>
#include <QScrollArea>

namespace icr::ui {

FigureGrid::FigureGrid(const Services& services)
    : m_services(services), m_legend(new SharedLegend(services.theme))
{
    auto* content = new QWidget;
    m_grid = new QGridLayout(content);
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setSpacing(8);
    vbox(this, {m_legend, scrolling(content)}, {.margins = noMargins, .spacing = 0});
    m_legend->hide();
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
    const int columns = many && width() > 3 * 420 * scale ? 3 : width() < 760 * scale ? 1 : 2;
    const bool moved = std::exchange(m_columns, columns) != columns;
    for (int at = 0; at < std::ssize(m_views); ++at) {
        FigureView* view = m_views[static_cast<std::size_t>(at)];
        view->setMinimumHeight(qRound((many ? 300 : columns == 1 ? 250 : 210) * scale));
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

void FigureGrid::setFigures(std::vector<Figure> figures, const QStringList& names)
{
    setCount(figures.size());
    for (std::size_t at = 0; at < figures.size(); ++at) {
        m_views[at]->setObjectName(names.value(static_cast<qsizetype>(at)));
        m_views[at]->setFigure(std::move(figures[at]));
    }
}

void FigureGrid::setPanels(std::vector<Figure> figures, const QStringList& names)
{
    m_legend->setFigures(figures);
    m_legend->show();
    for (Figure& figure : figures) {
        figure.keyed = false;
    }
    setFigures(std::move(figures), names);
}

void FigureGrid::setPlaceholder(const QString& text)
{
    setCount(1);
    m_views.front()->setPlaceholder(text);
}

FiguresTab::FiguresTab(const Services& services, std::string_view id)
    : m_id(id), m_figures(new FigureGrid(services))
{
    setParts({m_figures});
}

void FiguresTab::refresh()
{
    std::vector<Figure> figures;
    QStringList names;
    const StudyFigure* last = nullptr;
    for (const StudyFigure& figure : studyFigures()) {
        if (figure.view == m_id && figure.canShow(view())) {
            last = &figure;
            figures.push_back(figure.draw(view()));
            names << figure.name + QString("Chart");
        }
    }
    if (last == nullptr) {
        return m_figures->setPlaceholder(QObject::tr(
            "This study has no retraining. Give it a few rounds under Protocol and run it again, "
            "to "
            "see whose advice wears out once the classifier learns from the people who followed "
            "it."));
    }
    if (m_id == "charts") {
        return m_figures->setPanels(std::move(figures), names);
    }
    // An overview is followed by each project's own.
    for (std::size_t project = 0; !view().project && project < view().projects().size();
         ++project) {
        figures.push_back(last->draw(view().only(project)));
    }
    m_figures->setFigures(std::move(figures), names);
}

} // namespace icr::ui
