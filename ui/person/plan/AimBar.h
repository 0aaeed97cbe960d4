#pragma once

#include "ui/person/session/PersonSession.h"

#include <QFrame>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QPushButton;
class QSlider;
class QToolButton;

namespace icr::ui {

/// Sets the project's target, in place of any other aim, to a tenth of a percent and as part of the
/// present gesture.
void aimAt(Document& document, double target);

/// Along the top of the workspace: the next person, what to aim at, and Run. The five methods and
/// the target are in a second row, on request.
class AimBar : public QFrame {
    Q_OBJECT

public:
    /// It has a button for each of the actions.
    AimBar(PersonSession& session, const QList<QAction*>& actions);

    void showMore(bool shown);

signals:

    void runRequested();
    /// Whether the target is given as a wanted acceptance rate.
    void boundUsed(bool used);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makePersonPart();
    QLayout* makeGoalPart();
    QLayout* makeMethodPart();
    QLayout* makeCriteria();
    void showCriteria();
    QLayout* makeTargetPart();
    bool usesBound() const;
    bool hasBudget() const;
    double threshold() const;
    void takeKind();
    void takeValue(double shown);
    void fitToWidth();
    void showAim();
    void refresh();

    PersonSession& m_session;
    QButtonGroup* m_goals;
    QToolButton* m_more;
    QCheckBox* m_cautious;
    QCheckBox* m_accepted;
    QButtonGroup* m_methods;
    QComboBox* m_kind;
    QSlider* m_slider;
    QDoubleSpinBox* m_target;
    QPushButton* m_run;
    QPushButton* m_cancel;
    /// What the slider's right end stands for as a budget.
    double m_highestBudget = 1;
};

} // namespace icr::ui
