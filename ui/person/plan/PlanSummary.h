#pragma once

#include "ui/person/session/PersonSession.h"

#include <QFrame>

class QCheckBox;
class QLabel;
class QPushButton;

namespace icr::ui {

class CrowdsView;
class FittedLabel;
class Gauge;

/// Who was rejected for what, the steps of the plan on show, and what they bring beside the usual
/// advice. Its size does not depend on what it says.
class PlanSummary : public QFrame {
    Q_OBJECT

public:
    explicit PlanSummary(PersonSession& session);

    /// An exercise has no way back to the recommendation, and shows no other method's advice.
    void setExercise(bool exercise);
    /// On a tab of its own it has no frame, and larger type.
    void fillTab(bool fills);

private:
    QLayout* makePlanPart();
    QLayout* makeCrowdPart();
    QWidget* makeGauges();
    void refresh();
    void refreshInterval();
    void refreshGauges(const ShownPlan& shown);
    void refreshCrowds();
    QString sourceInWords(const ShownPlan& shown) const;

    PersonSession& m_session;
    FittedLabel* m_decision;
    FittedLabel* m_facts;
    FittedLabel* m_source;
    FittedLabel* m_action;
    FittedLabel* m_effect;
    FittedLabel* m_interval;
    FittedLabel* m_crowdTitle;
    FittedLabel* m_rival;
    CrowdsView* m_crowds;
    QPushButton* m_back;
    QPushButton* m_prove;
    Gauge* m_improvement;
    Gauge* m_acceptance;
    QLabel* m_cost;
    QCheckBox* m_cautious;
    QCheckBox* m_accepted;
    bool m_isExercise = false;
};

} // namespace icr::ui
