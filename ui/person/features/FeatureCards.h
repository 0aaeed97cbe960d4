#pragma once

#include "core/explore/Histogram.h"
#include "ui/person/session/PersonSession.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace icr::ui {

class FeatureCard;

/// A card for each feature, grouped by what the plan on show does to it.
class FeatureCards : public QWidget {
    Q_OBJECT

public:
    explicit FeatureCards(PersonSession& session);

    /// Keeps every card in its place, whatever the plan does to it.
    void freezeOrder(bool still);

signals:
    void regrouped();

private:
    void refresh();
    void followScenario(const PersonCase& person);
    void regroup(const ShownPlan& shown);

    PersonSession& m_session;
    QBoxLayout* m_column;
    std::array<QLabel*, 3> m_headings;
    std::map<VariableId, FeatureCard*> m_cards;
    std::vector<QWidget*> m_order;
    std::shared_ptr<const Scenario> m_scenario;
    std::shared_ptr<const PersonCase> m_described;
    bool m_orderFrozen = false;
    JobSlot m_counting;
};

} // namespace icr::ui
