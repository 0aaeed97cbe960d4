#pragma once

#include "ui/charts/Figure.h"
#include "ui/shell/Services.h"
#include "ui/study/StudyView.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QGridLayout;
class QLabel;

namespace icr::ui {

class FigureView;

/// One tab of the Study workspace. It draws only while it is visible.
class StudyTab : public QWidget {
    Q_OBJECT

public:
    /// The view has a report.
    void setView(StudyView view);

protected:
    const StudyView& view() const { return m_view; }
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

    /// The tab's layout.
    QBoxLayout* makeColumn();

private:
    StudyView m_view;
    bool m_outdated = false;
};

/// A card with a heading, buttons beside it, and content below.
QWidget* titledCard(QLabel* heading, const std::vector<QWidget*>& buttons, QWidget* content);

/// A list whose width does not follow its entries.
QComboBox* entryBox(const char* name, int characters = 14);

/// Keeps the current entry if its text is still there. Nothing happens if the entries are the same,
/// so that an open list stays open.
void setEntries(QComboBox& box, const QStringList& entries);

/// Figures on cards, in as many columns as suit their number.
class FigureGrid : public QWidget {
public:
    explicit FigureGrid(const Services& services);

    void setFigures(std::vector<Figure> figures);
    void setPlaceholder(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setCount(std::size_t count);
    void arrange();

    Services m_services;
    QGridLayout* m_grid;
    /// 0 until the views are laid out.
    int m_columns = 0;
    std::vector<FigureView*> m_views;
};

/// A tab of figures that are quick to build.
class FiguresTab : public StudyTab {
public:
    using Fill = std::function<void(const StudyView&, FigureGrid&)>;

    FiguresTab(const Services& services, Fill fill);

private:
    void refresh() override { m_fill(view(), *m_figures); }

    Fill m_fill;
    FigureGrid* m_figures;
};

} // namespace icr::ui
