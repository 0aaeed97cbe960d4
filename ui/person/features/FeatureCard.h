#pragma once

#include "ui/person/session/PersonSession.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace icr::ui {

class FittedLabel;
class ValueTrack;

/// One feature of the plan on show, with its lock and its difficulty. No plan changes its height.
class FeatureCard : public QFrame {
    Q_OBJECT

public:
    explicit FeatureCard(PersonSession& session);

    /// What stays the same from plan to plan.
    void describe(const PersonCase& person, NodeId node);
    /// For the person last described.
    void present(const ShownPlan& shown);
    /// Its lock and its difficulty then only show the rule.
    void holdRule(bool held);

    ValueTrack& track() { return *m_track; }

private:
    void toggleLock();
    void editRule();
    void askWhyNot();
    void popUp(QWidget* content, const QWidget& button);

    PersonSession& m_session;
    VariableId m_id{};
    NodeId m_node{};
    QLabel* m_role;
    QString m_name;
    FittedLabel* m_value;
    FittedLabel* m_remark;
    QToolButton* m_rule;
    QToolButton* m_why;
    QToolButton* m_lock;
    ValueTrack* m_track;
    /// The remark of a feature that the plan does not set.
    QString m_roleName;
    /// What unlocking goes back to.
    Permission m_unlocked = Permission::Any;
    JobSlot m_reasoning;
};

} // namespace icr::ui
