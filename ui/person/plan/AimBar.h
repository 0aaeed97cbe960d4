#pragma once

#include "ui/person/session/PersonSession.h"

#include <QFrame>

class QButtonGroup;
class QComboBox;
class QDoubleSpinBox;
class QPushButton;
class QSlider;

namespace icr::ui {

/// Sets the project's target, in place of any other aim, to a tenth of a percent and as part of the
/// present gesture.
void aimAt(Document& document, double target);

/// Along the top of the workspace: the person, the method, the target, and Run.
class AimBar : public QFrame {
    Q_OBJECT

public:
    explicit AimBar(PersonSession& session);

signals:
    void peopleRequested();
    void runRequested();
    /// Whether the target is given as a wanted acceptance rate.
    void boundUsed(bool used);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makePersonPart();
    QLayout* makeMethodPart();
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
    QPushButton* m_person;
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
