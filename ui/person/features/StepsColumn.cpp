#include "ui/person/features/StepsColumn.h"

#include "ui/person/features/FeatureCards.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace icr::ui {

StepsColumn::StepsColumn(PersonSession& session)
    : m_session(session),
      m_source(new FittedLabel(session.services().theme, {.pixels = 12, .muted = true})),
      m_noSteps(paragraph({}, TextStyle::Lead)),
      m_back(linkButton("backToRecommendation", tr("Back to the advice"))),
      m_prove(linkButton("keepProving", tr("Keep proving"))),
      m_rules(linkButton("openRules", tr("What can people change?"))),
      m_cards(new FeatureCards(session))
{
    m_source->setObjectName("planSource");
    m_source->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_noSteps->setObjectName("noSteps");
    m_noSteps->setContentsMargins(4, 6, 4, 6);
    m_prove->setToolTip(tip(tr("The proof ran out of work. Give it eight times as much.")));
    QScrollArea* area = scrolling(m_cards);
    area->setObjectName("featureCards");
    area->setMinimumWidth(260);
    QBoxLayout* source = hbox({Spacing{4}, {m_source, 1}, m_back, m_prove});
    source->addStrut(20);
    QLabel* heading = label(tr("What to do"), TextStyle::Title);
    heading->setContentsMargins(4, 2, 0, 0);
    vbox(this, {heading, source, m_noSteps, {area, 1}, {m_rules, 0, Qt::AlignLeft}},
         {.margins = noMargins, .spacing = 2});

    const auto keepFocusInView = [area, cards = m_cards] {
        if (QWidget* focused = cards->focusWidget();
            focused != nullptr && focused->hasFocus() &&
            cards->window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            area->ensureWidgetVisible(focused);
        }
    };
    connect(m_cards, &FeatureCards::regrouped, area, keepFocusInView, Qt::QueuedConnection);
    connect(m_cards, &FeatureCards::regrouped, this, &StepsColumn::refresh);
    connect(m_back, &QPushButton::clicked, &session, &PersonSession::showRecommendation);
    connect(m_prove, &QPushButton::clicked, &session, &PersonSession::keepProving);
    connect(m_rules, &QPushButton::clicked, &session.services().navigator,
            &Navigator::rulesRequested);
    connect(&session, &PersonSession::planChanged, this, &StepsColumn::refresh);
    connect(&session, &PersonSession::stateChanged, this, &StepsColumn::refresh);
    refresh();
}

void StepsColumn::setExercise(bool exercise, bool holdsRules)
{
    m_isExercise = exercise;
    m_holdsRules = holdsRules;
    refresh();
}

QString StepsColumn::sourceInWords(const ShownPlan& shown) const
{
    if (m_session.isStale()) {
        return tr("Out of date: the project has changed");
    }
    if (!shown.isRecommended()) {
        return shown.source == PlanSource::WhatIf                   ? tr("Your own plan")
               : shown.source == PlanSource::Opened                 ? tr("A plan that you opened")
               : m_session.isSearching() || m_session.isRefitting() ? tr("Searching…")
                                                                    : tr("No result");
    }
    QStringList parts;
    if (shown.method != Method::IcrIndividual) {
        parts << shortName(shown.method);
    }
    parts << (m_session.run().wasCancelled() ? tr("the best found before you cancelled")
              : shown.hasBudget()
                  ? tr("the best found %1").arg(goalInWords(shown.target, shown.question.aim))
              : shown.furthest                      ? tr("the best value, short of the target")
              : shown.missesOnlyAcceptance()        ? tr("improves, but may not be accepted")
              : shown.status == Status::Unreachable ? tr("the closest found")
              : shown.status == Status::Already     ? QString()
              : shown.proof.kind == Proof::Kind::None && m_session.isSearching()
                  ? tr("proving…")
                  : proofInWords(shown))
          << criterionInWords(shown.question);
    if (shown.question.aim && !shown.hasBudget() && shown.method != Method::Ce) {
        parts << tr("aims to cut the risk by %1").arg(roundPercent(shown.question.aim->value));
    }
    parts.removeAll(QString());
    return capitalized(parts.join(" · "));
}

void StepsColumn::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    m_back->setVisible(!m_isExercise && shown && !shown->isRecommended() &&
                       shown->source != PlanSource::Pending);
    m_prove->setVisible(shown && shown->proof.outOfWork && !m_session.isSearching() &&
                        !m_session.isStale());
    m_rules->setVisible(m_session.person() && !m_holdsRules);
    m_source->say(shown ? sourceInWords(*shown) : QString());
    m_source->setToolTip(shown ? tip(longName(shown->method) + '\n' + explanation(shown->method))
                               : QString());
    // It stays for as long as the cards keep their places.
    if (shown && shown->isRecommended() && shown->plan().action.empty()) {
        m_noSteps->setText(shown->status == Status::Already ? tr("No change is needed.")
                                                            : noStepsInWords(*shown));
    } else if (!m_cards->isHeld()) {
        m_noSteps->clear();
    }
    m_noSteps->setHidden(m_noSteps->text().isEmpty());
}

} // namespace icr::ui
