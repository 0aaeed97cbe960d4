#pragma once

#include "ui/person/session/PersonSession.h"

#include <QFrame>

class QCheckBox;
class QLabel;
class QPushButton;

namespace icr::ui {

class Gauge;

/// The plan on show in words, with its improvement, acceptance and cost.
class PlanSummary : public QFrame {
    Q_OBJECT

public:
    explicit PlanSummary(PersonSession& session);

    void enlargeGauges(bool large);
    /// From a what-if back to the recommendation.
    void offerWayBack(bool offered);

private:
    QWidget* makeTrustRow();
    void refresh();
    void refreshTrust();
    QString sourceInWords(const ShownPlan& shown) const;

    PersonSession& m_session;
    QLabel* m_source;
    QLabel* m_action;
    QLabel* m_effect;
    QPushButton* m_back;
    Gauge* m_improvement;
    Gauge* m_acceptance;
    QLabel* m_cost;
    QLabel* m_interval;
    QCheckBox* m_cautious;
    QWidget* m_trust;
    bool m_offersWayBack = true;
};

} // namespace icr::ui
