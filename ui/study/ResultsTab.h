#pragma once

#include "ui/study/ParticipantsModel.h"
#include "ui/study/StudyTab.h"

class QTableView;

namespace icr::ui {

class GridModel;

/// The results table, over the people of its chosen cell.
class ResultsTab : public StudyTab {
    Q_OBJECT

public:
    explicit ResultsTab(const Services& services);

signals:
    void personChosen(const icr::ui::PersonRequest& request);

private:
    QWidget* makeResults(const Services& services);
    QWidget* makePeople(const Services& services);
    void refresh() override;
    void chooseCell(const QModelIndex& index);
    void listPeople();
    void openPerson(const QModelIndex& index);

    GridModel* m_results;
    QTableView* m_resultsView;
    QLabel* m_resultsHeading;
    /// For each row of the results.
    /// None for a row of doing nothing.
    std::vector<std::optional<StudyCell>> m_cells;
    ParticipantsModel* m_people;
    QTableView* m_peopleView;
    QLabel* m_peopleHeading;
    QWidget* m_peopleExport = nullptr;
    JobSlot m_listing;
};

/// Asks for a file, and saves the results table of every project to it.
void exportResultsCsv(const Services& services, QWidget& parent, const StudyView& view);
void exportResultsLatex(const Services& services, QWidget& parent, const StudyView& view);

} // namespace icr::ui
