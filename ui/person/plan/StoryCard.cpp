#include "ui/person/plan/StoryCard.h"

#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

QString decisionInWords(const PersonCase& person, bool rejected)
{
    const auto& [decider, stake] = person.project->story;
    const QString who =
        decider.empty() ? StoryCard::tr("The classifier") : capitalized(qt(decider));
    if (stake.empty()) {
        return (rejected ? StoryCard::tr("%1 rejects %2") : StoryCard::tr("%1 accepts %2"))
            .arg(who, person.name);
    }
    return (rejected ? StoryCard::tr("%1 refuses %2 %3") : StoryCard::tr("%1 grants %2 %3"))
        .arg(who, person.name, qt(stake));
}

} // namespace

StoryCard::StoryCard(const PersonSession& session)
    : m_session(session),
      m_decision(new FittedLabel(session.services().theme, {18, 1, QFont::DemiBold})),
      m_facts(new FittedLabel(session.services().theme, {.pixels = 12, .muted = true})),
      m_score(new FittedLabel(session.services().theme, {.pixels = 12, .lines = 2}))
{
    setObjectName("story");
    m_decision->setObjectName("decisionInWords");
    m_facts->setObjectName("personInWords");
    m_score->setObjectName("scoreInWords");
    vbox(this, {m_decision, m_facts, m_score}, {.margins = {4, 0, 8, 0}, .spacing = 1});
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&session, &PersonSession::planChanged, this, &StoryCard::refresh);
    connect(&session, &PersonSession::personChanged, this, &StoryCard::refresh);
    const Theme* theme = &session.services().theme;
    connect(theme, &Theme::changed, this,
            [this, theme] { m_score->setVisible(!theme->presenting()); });
}

void StoryCard::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    if (!shown) {
        m_decision->say(m_session.person() ? m_session.person()->name : QString());
        m_facts->say({});
        return m_score->say({});
    }
    const auto [score, needed, rejected] = scoreInWords(*shown);
    m_decision->say(decisionInWords(*shown->person, rejected));
    m_facts->say(personInWords(*shown->person));
    m_score->say(
        tr("The classifier's score is %1, and %2 is needed. A score only guesses from patterns in "
           "the data. The real chances below follow from what causes what, so they can differ.")
            .arg(score, needed));
}

} // namespace icr::ui
