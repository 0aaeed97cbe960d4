#include "ui/person/plan/PlanText.h"

#include "core/model/LinkedValues.h"
#include "core/project/document/OtherModels.h"
#include "core/recourse/actions/Assumptions.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/theme/Colors.h"
#include "ui/widgets/Words.h"

#include <QCoreApplication>

namespace icr::ui {
namespace {

/// The page's text as HTML. Whatever comes from the user passes through `piece`.
class PlanWriter {
    Q_DECLARE_TR_FUNCTIONS(PlanWriter)

public:
    explicit PlanWriter(const ShownPlan& shown)
        : m_shown(shown), m_person(*shown.person), m_words(m_person.words())
    {
    }

    QString title() const { return tr("A plan for %1").arg(m_person.name); }

    QString head() const
    {
        const auto [score, needed, rejected] = scoreInWords(m_shown);
        const QString decision =
            rejected ? tr("A computer model turned you down. It scored you %1 for %2, and %3 is "
                          "needed. That score is a guess from your data. The chances below come "
                          "from a second model, of cause and effect.")
                     : tr("A computer model accepted you. It scored you %1 for %2, and %3 is "
                          "needed. That score is a guess from your data. The chances below come "
                          "from a second model, of cause and effect.");
        return piece("div", "muted", qt(shownNameOf(*m_person.project))) +
               piece("div", "title", title()) + piece("div", "muted", personInWords(m_person)) +
               piece("p", "body", decision.arg(score, m_words.goal(), needed)) +
               piece("p", "heading", tr("What to do")) + steps() +
               piece("p", "heading", tr("What it is likely to bring")) +
               piece("p", "lead", effectInWords(m_shown)) + piece("p", "body", acceptance()) +
               shortfalls();
    }

    QString sureness() const
    {
        QString html = piece("p", "heading", tr("How sure we are"));
        if (m_shown.intervals) {
            const auto [low, high] = m_shown.intervals->improvement;
            html += piece("p", "body",
                          tr("The chance is estimated from other people's records. It is probably "
                             "between %1 and %2. "
                             "It also rests on assumptions about what causes what, which records "
                             "cannot prove.")
                              .arg(percent(low, 0), percent(high, 0))
                              .replace('<', tr("under "))
                              .replace('>', tr("over ")));
        } else if (hasPosterior(*m_person.project, m_person.model())) {
            html += piece("p", "warning",
                          tr("The chance is estimated from other people's records, and no interval "
                             "was computed for it."));
        } else {
            html += piece("p", "body",
                          tr("The chance follows from assumed equations of cause and effect, and "
                             "is only as good as they are."));
        }
        if (!m_shown.weakestPoint.isEmpty()) {
            html += piece("p", "body", tr("The weakest point: %1").arg(m_shown.weakestPoint));
        }
        QStringList cautions = m_shown.caveats();
        if (!m_shown.doubts().empty()) {
            cautions.prepend(doubtsInBrief(m_shown.doubts()) + ' ' + tr("The footnote says more."));
        }
        for (const QString& caution : cautions) {
            html += piece("p", "warning", caution);
        }
        return html + (m_person.project->notice.empty()
                           ? QString()
                           : piece("p", "body", qt(m_person.project->notice)));
    }

    QString foot() const
    {
        const Project& project = *m_person.project;
        const bool fitted = std::ranges::any_of(project.variables, &ProjectVariable::fitted);
        QStringList doubts;
        for (const Diagnostic& doubt : m_shown.doubts()) {
            doubts << m_words.say(doubt);
        }
        const QStringList paragraphs{
            tr("Technical note. %1. %2").arg(aim(), figures()), gains(), doubts.join(' '),
            (qt(m_person.scenario->basis) + ' ' + qt(assumptionsOf(m_shown.method))).trimmed() +
                ' ' +
                (fitted ? tr("Every chance on this page is simulated under the fitted model.")
                        : tr("Every chance on this page holds under the project's equations.")),
            (qt(project.credit) + ' ' +
             tr("Made with ICR Studio, seed %1.").arg(static_cast<quint64>(project.seed)))
                .trimmed()};
        QString html = "<hr>";
        for (const QString& text : paragraphs) {
            html += text.isEmpty() ? text : piece("p", "small", text);
        }
        return html;
    }

private:
    static QString piece(const QString& tag, const QString& style, const QString& text)
    {
        return QString("<%1 class='%2'>%3</%1>")
            .arg(tag, style, text.toHtmlEscaped().replace('\n', "<br>"));
    }

    QString steps() const
    {
        QString html;
        for (int place = 0; const Change& step : stepsOf(m_person.model(), m_shown.plan().action)) {
            html +=
                piece("p", "lead",
                      QString("%1. %2.").arg(++place).arg(capitalized(stepInWords(m_shown, step))));
        }
        return html.isEmpty() ? piece("p", "lead", noStepsInWords(m_shown)) : html;
    }

    QString acceptance() const
    {
        return tr("The chance that the computer model then accepts you is %1.")
            .arg(percent(m_shown.plan().acceptance.value, 0));
    }

    QString shortfall() const
    {
        const QString target =
            percent(aimOf(m_shown.method, m_shown.target, m_person.context()), 0);
        if (m_shown.source == PlanSource::Pending) {
            return tr("The search had not finished, so this page shows doing nothing.");
        }
        if (!m_shown.isRecommended()) {
            return tr("This plan was chosen by hand. It is not the search's recommendation.");
        }
        if (m_shown.furthest) {
            return tr("We found no plan that reaches the aim of %1. This one gives the most for "
                      "its effort; the most demanding gets to %2.")
                .arg(target, percent(m_shown.furthest->assured(), 0));
        }
        if (m_shown.status != Status::Unreachable || m_shown.missesOnlyAcceptance()) {
            return {};
        }
        return m_shown.hasBudget() ? tr("The budget buys no change that helps.")
               : m_shown.question.cautious
                   ? tr("We found no plan whose whole interval reaches the aim of %1. This one has "
                        "the highest lower end.")
                         .arg(target)
                   : tr("We found no plan that reaches the aim of %1. This one comes closest.")
                         .arg(target);
    }

    QString shortfalls() const
    {
        QString html = shortfall().isEmpty() ? QString() : piece("p", "warning", shortfall());
        if (m_shown.gamesClassifier()) {
            html +=
                piece("p", "warning",
                      actsOnCausesOnly(m_person.model(), m_shown.plan().action)
                          ? tr("This plan is likely to be accepted, but it helps the real outcome "
                               "only a little.")
                          : tr("This plan games the classifier: it is likely to be accepted, but "
                               "much less likely to improve the real outcome."));
        }
        return html;
    }

    QString aim() const
    {
        QStringList parts{longName(m_shown.method) + " (" + shortName(m_shown.method) + ')'};
        if (m_shown.method != Method::Ce || m_shown.hasBudget()) {
            parts.last() += ' ' + goalInWords(m_shown.target, m_shown.question.aim);
        }
        if (m_shown.isRecommended() && !m_shown.question.isExpected()) {
            parts << criterionInWords(m_shown.question);
        }
        return parts.join(", ");
    }

    QString figures() const
    {
        const Plan& plan = m_shown.plan();
        QString text = tr("Improvement = %1").arg(percent(plan.improvement.value));
        if (m_shown.intervals) {
            text += tr(" (%1 interval %2 to %3)")
                        .arg(percent(intervalLevel, 0), percent(m_shown.intervals->improvement.low),
                             percent(m_shown.intervals->improvement.high));
        }
        text += tr(", acceptance = %1, cost = %2 in the project's own units. %3")
                    .arg(percent(plan.acceptance.value), number(plan.cost, 3), costInWords(m_shown))
                    .trimmed();
        if (m_shown.isRecommended() && m_shown.status == Status::Found && !m_shown.hasBudget()) {
            text += tr(" The plan is %1.").arg(proofInWords(m_shown));
        }
        if (m_shown.method == Method::Ce || isForSubpopulation(m_shown.method)) {
            text += QString(" %1 = %2.")
                        .arg(confidenceName(m_shown.method), percent(plan.confidence.value));
        }
        return text;
    }

    QString gains() const
    {
        QStringList parts;
        for (const StepGain& step : m_shown.steps) {
            parts << m_words.name(step.node) + ' ' + stepGainInWords(m_shown, step.node);
        }
        return parts.isEmpty() ? QString()
                               : tr("What each step adds to the others: %1.").arg(parts.join("; "));
    }

    const ShownPlan& m_shown;
    const PersonCase& m_person;
    Vocabulary m_words;
};

QString planStyle()
{
    const Colors colors = lightColors();
    return QString("p { margin-top: 4px; margin-bottom: 0; }"
                   ".title { font-size: 26px; font-weight: 600; }"
                   ".heading { font-size: 15px; font-weight: 600; color: %3; margin-top: 16px; }"
                   ".lead { font-size: 17px; }"
                   ".body { font-size: 13px; margin-top: 6px; }"
                   ".muted { font-size: 12px; color: %1; }"
                   ".small { font-size: 9px; color: %1; margin-top: 2px; }"
                   ".warning { font-size: 13px; color: %2; }")
        .arg(colors.muted.name(), colors.of(Ink::Warning).name(), colors.accent.name());
}

} // namespace

PlanText planText(const ShownPlan& shown)
{
    const PlanWriter writer(shown);
    return {writer.title(), writer.head(), writer.sureness(), writer.foot(), planStyle()};
}

} // namespace icr::ui
