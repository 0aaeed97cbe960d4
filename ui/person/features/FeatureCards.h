#pragma once

#include "core/plotdata/Histogram.h"
#include "ui/person/session/PersonSession.h"

#include <QWidget>

class QBoxLayout;

class QPushButton;

namespace icr::ui {

class FeatureCard;

/// Cards for the steps of the plan on show, and folded away those for what follows and what is left
/// alone. Of a large model it has the first, and more on request. While the pointer is over them,
/// they keep their places.
class FeatureCards : public QWidget {
    Q_OBJECT

public:
    explicit FeatureCards(PersonSession& session);

    struct Manner {
        /// Every card is shown, and keeps its place whatever the plan does to it.
        bool frozen = false;
        bool unfolded = false;
        bool holdsRules = false;

        bool operator==(const Manner&) const = default;
    };
    void setManner(Manner manner);
    /// Whether the pointer keeps them from moving.
    bool isHeld() const;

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
    void fold(const PersonCase& person);
    void dealCards(const PersonCase& person, const Groups& groups);

    static constexpr std::size_t cardsAtOnce = 16;

    PersonSession& m_session;
    QBoxLayout* m_column;
    /// Of the groups after the steps.
    std::array<QPushButton*, 2> m_folds;
    QPushButton* m_more;
    std::size_t m_mostCards = cardsAtOnce;
    std::map<VariableId, FeatureCard*> m_cards;
    std::map<VariableId, Histogram> m_histograms;
    Groups m_groups;
    std::vector<QWidget*> m_order;
    std::shared_ptr<const Scenario> m_scenario;
    std::shared_ptr<const PersonCase> m_described;
    Manner m_manner;
    JobSlot m_counting;
};

} // namespace icr::ui
