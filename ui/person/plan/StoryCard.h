#pragma once

#include "ui/person/session/PersonSession.h"

#include <QWidget>

namespace icr::ui {

class FittedLabel;

/// Who was rejected by whom, from what, and on which score.
class StoryCard : public QWidget {
    Q_OBJECT
public:
    explicit StoryCard(const PersonSession& session);

private:
    void refresh();

    const PersonSession& m_session;
    FittedLabel* m_decision;
    FittedLabel* m_facts;
    FittedLabel* m_score;
};

} // namespace icr::ui
