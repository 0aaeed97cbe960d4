#pragma once

#include "ui/person/session/PersonSession.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace icr::ui {

class FeatureCards;
class FittedLabel;

/// What to do: where the plan on show comes from, and its steps as cards to drag.
class StepsColumn : public QWidget {
    Q_OBJECT
public:
    explicit StepsColumn(PersonSession& session);

    FeatureCards& cards() { return *m_cards; }
    /// An exercise has no way back to the recommendation, and may hold the rules.
    void setExercise(bool exercise, bool holdsRules);

private:
    void refresh();
    QString sourceInWords(const ShownPlan& shown) const;

    PersonSession& m_session;
    FittedLabel* m_source;
    QLabel* m_noSteps;
    QPushButton* m_back;
    QPushButton* m_prove;
    QPushButton* m_rules;
    FeatureCards* m_cards;
    bool m_isExercise = false;
    bool m_holdsRules = false;
};

} // namespace icr::ui
