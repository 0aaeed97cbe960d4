#pragma once

#include "ui/person/people/PeopleModel.h"
#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace icr::ui {

class FeaturePair;
class FigureView;

/// Picks a person: from a table, from a scatter plot, or by typing them in.
class PeoplePane : public Pane {
    Q_OBJECT

public:
    explicit PeoplePane(PersonSession& session);

signals:
    void fileRequested();

protected:
    void refresh() override;

private:
    QLayout* makeControls();
    void askAgain();
    void select(const std::shared_ptr<const Scenario>& scenario);
    void showSelection();
    void showScatter();
    void typePerson();

    PersonSession& m_session;
    QComboBox* m_decision;
    QCheckBox* m_wholeTable;
    QLineEdit* m_filter;
    QLabel* m_count;
    PeopleModel* m_model;
    QTableView* m_table;
    FeaturePair* m_features;
    FigureView* m_scatter;
    /// The rows behind the points of the scatter plot's first two series.
    std::array<std::vector<std::size_t>, 2> m_plotted;
    /// What the list was last asked of. Null once the query has changed.
    std::shared_ptr<const Scenario> m_asked;
    bool m_following = false;
    JobSlot m_job;
};

} // namespace icr::ui
