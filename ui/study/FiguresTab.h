#pragma once

#include "ui/charts/Figure.h"
#include "ui/study/StudyTab.h"

class QGridLayout;

namespace icr::ui {

class FigureView;
class SharedLegend;

/// Figures on cards, in as many columns as suit their number.
class FigureGrid : public QWidget {
public:
    explicit FigureGrid(const Services& services);

    /// A lesson can point at the first ones by these names.
    void setFigures(std::vector<Figure> figures, const QStringList& names = {});
    /// The same under one legend.
    void setPanels(std::vector<Figure> figures, const QStringList& names);
    void setPlaceholder(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setCount(std::size_t count);
    void arrange();

    Services m_services;
    SharedLegend* m_legend;
    QGridLayout* m_grid;
    /// 0 until the views are laid out.
    int m_columns = 0;
    std::vector<FigureView*> m_views;
};

/// Shows those of `studyFigures()` that name its id. They must be quick to build.
class FiguresTab : public StudyTab {
public:
    FiguresTab(const Services& services, std::string_view id);

private:
    void refresh() override;

    std::string_view m_id;
    FigureGrid* m_figures;
};

} // namespace icr::ui
