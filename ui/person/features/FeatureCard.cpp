#include "ui/person/features/FeatureCard.h"

#include "core/advice/Reasons.h"
#include "core/model/LinkedValues.h"
#include "ui/graph/GraphPainting.h"
#include "ui/model/RuleForm.h"
#include "ui/person/features/ValueTrack.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QPointer>
#include <QScreen>

namespace icr::ui {
namespace {

QString rangeInWords(const ActionRule& rule)
{
    if (rule.change == Permission::Locked) {
        return FeatureCard::tr("It is locked.");
    }
    QString text =
        rule.min && rule.max ? FeatureCard::tr("It may be set from %1 to %2")
                                   .arg(number(*rule.min, 6), number(*rule.max, 6))
        : rule.min ? FeatureCard::tr("It may be set to %1 or more").arg(number(*rule.min, 6))
        : rule.max ? FeatureCard::tr("It may be set to %1 or less").arg(number(*rule.max, 6))
                   : FeatureCard::tr("It has no bounds");
    return text + (rule.change == Permission::Up     ? FeatureCard::tr(", and may only go up.")
                   : rule.change == Permission::Down ? FeatureCard::tr(", and may only go down.")
                                                     : ".");
}

} // namespace

FeatureCard::FeatureCard(PersonSession& session)
    : m_session(session), m_role(label()),
      m_value(new FittedLabel(session.services().theme, {15, 2})),
      m_remark(new FittedLabel(session.services().theme, {.pixels = 11, .muted = true})),
      m_rule(new QToolButton), m_why(iconButton("info", tr("Why not this?"))),
      m_lock(iconButton(
          "unlock",
          tr("Lock this feature: no plan may act on it, but it still follows its causes"))),
      m_track(new ValueTrack(session.services().theme)), m_reasoning(session.services().jobs)
{
    setProperty("style", "card");
    m_rule->setProperty("style", "quiet");
    m_rule->setObjectName("rule");
    m_lock->setObjectName("lock");
    m_lock->setCheckable(true);
    m_lock->setIconSize({14, 14});
    m_why->setObjectName("whyNot");
    m_why->setIconSize({14, 14});
    m_value->setObjectName("value");
    m_remark->setObjectName("stepGain");
    m_remark->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);

    m_value->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    QBoxLayout* details = hbox({m_role, {m_remark, 1}, m_rule, m_why, m_lock});
    details->setSpacing(3);
    vbox(this, {m_value, m_track, details}, {.margins = {10, 3, 6, 1}, .spacing = 0});

    connect(m_lock, &QToolButton::clicked, this, &FeatureCard::toggleLock);
    connect(m_why, &QToolButton::clicked, this, &FeatureCard::askWhyNot);
    connect(m_rule, &QToolButton::clicked, this, &FeatureCard::editRule);
    connect(m_track, &ValueTrack::valueTried, this, [this](double value) {
        m_session.tryChange({m_node, value});
    });
}

void FeatureCard::describe(const PersonCase& person, NodeId node)
{
    const ActionRule rule = person.context().ruleFor(person.values, node);
    const bool locked = rule.change == Permission::Locked;
    m_node = node;
    const bool same = std::exchange(m_id, person.variable(node).id) == person.variable(node).id;
    m_unlocked = !locked ? rule.change : same ? m_unlocked : Permission::Any;
    setObjectName("feature " + qt(person.model().name(node)));

    const CausalRole role = person.model().role(node);
    m_roleName = role == CausalRole::Cause    ? tr("Cause of the outcome")
                 : role == CausalRole::Effect ? tr("Effect: can be gamed")
                                              : tr("Neither cause nor effect");
    const Ink ink = inkOf(role, locked);
    m_role->setPixmap(icon("dot", m_session.services().theme.colors().of(ink))
                          .pixmap({14, 14}, devicePixelRatio()));
    m_role->setToolTip(tip(m_roleName));
    m_name = person.words().heading(node);
    m_value->setToolTip(tip((qt(person.variable(node).label) + '\n' +
                             tr("Column: %1").arg(qt(person.model().name(node))))
                                .trimmed()));
    const EmpiricalCdf* cdf = person.context().effortScale(node);
    const double difficulty = rule.cost * (cdf != nullptr ? cdf->scale() : 1);
    const QString price =
        cdf != nullptr
            ? tr("A change costs %1 times its effort, which grows as it leaves more people behind.")
                  .arg(number(difficulty, 2))
            : tr("Each unit of change costs %1.").arg(number(difficulty));
    m_rule->setText(tr("difficulty %1").arg(number(difficulty, 2)));
    m_rule->setToolTip(tip(tr("%1 %2 Click to edit.").arg(price, rangeInWords(rule))));
    const bool computed = person.model().definition(node).computed;
    if (computed) {
        m_roleName = tr("Computed from the others");
    }
    m_rule->setVisible(!computed);
    m_lock->setVisible(!computed);
    m_track->setEnabled(!computed);
    m_lock->setChecked(locked);
    m_lock->setIcon(icon(locked ? "lock" : "unlock"));
}

void FeatureCard::present(const ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    const NodeId node = m_node;
    const double after = shown.appraisal.valueAfter(node, person.values);
    const auto follows = std::ranges::find(shown.appraisal.consequences, node, &Consequence::node);
    const bool isSet = std::ranges::count(shown.plan().action, node, &Change::node) > 0;
    const bool isStep =
        std::ranges::count(stepsOf(person.model(), shown.plan().action), node, &Change::node) > 0;
    const QString value =
        follows != shown.appraisal.consequences.end() && follows->chanceOfChange > 0
            ? consequenceInWords(person, *follows)
        : isSameNumber(after, person.values[node])
            ? person.words().withUnit(node, valueInWords(person, node, after))
            : changeInWords(person, {node, after});
    m_value->setWeight(isStep ? QFont::DemiBold : QFont::Normal);
    m_value->say(isStep ? capitalized(stepInWords(shown, {node, after})) : m_name + ": " + value);
    const QString gain = stepGainInWords(shown, node);
    m_remark->say(gain.isEmpty() ? m_roleName : tr("Chance %1").arg(gain));
    m_remark->setToolTip(gain.isEmpty()
                             ? gain
                             : tip(tr("The percentage points that this change adds to what the "
                                      "other steps bring, with its 95% interval.")));
    m_why->setVisible(shown.isRecommended() && !isSet);
    m_track->present(shown, node);
}

void FeatureCard::holdRule(bool held)
{
    m_lock->setEnabled(!held);
    m_rule->setEnabled(!held);
}

void FeatureCard::toggleLock()
{
    const bool locking = m_lock->isChecked();
    m_session.services().document.edit(
        (locking ? tr("lock %1") : tr("unlock %1")).arg(m_name), [&](Project& project) {
            if (const auto own = std::ranges::find(project.variables, m_id, &ProjectVariable::id);
                own != project.variables.end()) {
                own->rule.change = locking ? Permission::Locked : m_unlocked;
            }
        });
}

void FeatureCard::editRule()
{
    auto* form = new RuleForm(m_session.services());
    form->setVariable(m_id);
    popUp(form, *m_rule);
}

void FeatureCard::askWhyNot()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    if (!shown || m_session.isStale()) {
        return;
    }
    QLabel* answer = paragraph(tr("Trying it…"));
    answer->setObjectName("whyNotAnswer");
    answer->setFixedWidth(300);
    popUp(answer, *m_why);
    m_reasoning.start(
        tr("Trying %1").arg(m_name),
        [question = shown->question, node = m_node,
         best = Recommendation{aimOf(shown->method, shown->target, shown->person->context()),
                               shown->status, shown->plan()}](JobControl& control) {
            const PersonCase& person = *question.person;
            return whyNot(node, best, person.context(), person.values, question.request().search,
                          control.stop())
                .map([&](const Diagnostic& reason) { return person.words().say(reason); });
        },
        [answer = QPointer(answer)](const Result<QString>& reason) {
            if (answer) {
                answer->setText(reason ? *reason : sentence(reason.error()));
                answer->window()->adjustSize();
            }
        });
}

void FeatureCard::popUp(QWidget* content, const QWidget& button)
{
    QFrame* popup = card(content, 10);
    popup->setParent(this, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->adjustSize();
    QRect place(button.mapToGlobal(QPoint(button.width(), 0)), popup->size());
    place.moveBottom(std::min(place.bottom(), screen()->availableGeometry().bottom()));
    place.moveRight(std::min(place.right(), screen()->availableGeometry().right()));
    popup->move(place.topLeft());
    popup->show();
}

} // namespace icr::ui
