#pragma once

#include "ui/person/session/PersonSession.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace icr::ui {

class ElidedLabel;
class ValueTrack;

/// One feature of the plan on show, with its lock and its difficulty.
class FeatureCard : public QFrame {
    Q_OBJECT

public:
    FeatureCard(PersonSession& session, VariableId id);

    /// What stays the same from plan to plan.
    void describe(const PersonCase& person, NodeId node);
    /// For the person last described.
    void present(const ShownPlan& shown);
    ValueTrack& track() { return *m_track; }

private:
    void toggleLock();
    void editRule();

    PersonSession& m_session;
    VariableId m_id;
    NodeId m_node{};
    QLabel* m_role;
    ElidedLabel* m_name;
    QLabel* m_value;
    ElidedLabel* m_label;
    QToolButton* m_rule;
    QToolButton* m_lock;
    ValueTrack* m_track;
    QLabel* m_gain;
    /// What unlocking goes back to.
    Permission m_unlocked = Permission::Any;
};

} // namespace icr::ui
