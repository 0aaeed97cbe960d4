#pragma once

#include "core/plotdata/Histogram.h"
#include "ui/person/session/PersonSession.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace icr::ui {

class FeatureCard;

/// Cards for the features, grouped by what the plan on show does to them. Of a large model it shows
/// the first, and more on request. While the pointer is over them, they keep their places.
class FeatureCards : public QWidget {
    Q_OBJECT

public:
    explicit FeatureCards(PersonSession& session);

    /// Keeps every card in its place, whatever the plan does to it.
    void freezeOrder(bool still);

signals:
    void regrouped();

protected:
    void leaveEvent(QEvent* event) override;

private:
    using Groups = std::array<std::vector<NodeId>, 3>;

    void refresh();
    void countPeople(const PersonCase& person);
    Groups groupsOf(const ShownPlan& shown) const;
    void regroup(const PersonCase& person, const Groups& groups);
    void dealCards(const PersonCase& person, const Groups& groups);

    static constexpr std::size_t cardsAtOnce = 16;

    PersonSession& m_session;
    QBoxLayout* m_column;
    std::array<QLabel*, 3> m_headings;
    QPushButton* m_more;
    std::size_t m_mostCards = cardsAtOnce;
    std::map<VariableId, FeatureCard*> m_cards;
    std::map<VariableId, Histogram> m_histograms;
    Groups m_groups;
    std::vector<QWidget*> m_order;
    std::shared_ptr<const Scenario> m_scenario;
    std::shared_ptr<const PersonCase> m_described;
    bool m_orderFrozen = false;
    JobSlot m_counting;
};

} // namespace icr::ui
