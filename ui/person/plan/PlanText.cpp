#include "ui/person/plan/PlanText.h"

#include "core/model/LinkedValues.h"
#include "core/trust/Assumptions.h"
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
    explicit PlanWriter(const ShownPlan& shown) : m_shown(shown), m_person(*shown.person) {}

    static QString title(const ShownPlan& shown)
    {
        return tr("Recourse plan for %1").arg(shown.person->name);
    }

    QString head() const
    {
        const std::optional<Aim>& asked = m_shown.question.aim;
        const QString aim =
            m_shown.hasBudget()
                ? tr("%1 within a budget of %2").arg(longName(m_shown.method), number(asked->value))
            : m_shown.method == Method::Ce ? longName(m_shown.method)
            : asked                        ? tr("%1, to cut the risk by %2")
                          .arg(longName(m_shown.method), number(100 * asked->value) + '%')
                    : tr("%1 at the target %2")
                          .arg(longName(m_shown.method), number(100 * m_shown.target) + '%');
        QStringList about{qt(m_person.project->name), aim};
        about.removeAll(QString());
        QString html = piece("div", "title", title(m_shown)) +
                       piece("div", "muted", about.join("  ·  ")) +
                       piece("p", "lead", actionInWords(m_person, m_shown.plan().action));
        for (const QString& warning : cautions()) {
            html += piece("p", "warning", warning);
        }
        return html + figures() + changes();
    }

    QString foot() const
    {
        const Project& project = *m_person.project;
        const bool fitted = std::ranges::any_of(project.variables, &ProjectVariable::fitted);
        const QStringList paragraphs{
            tr("This is %1. %2").arg(shortName(m_shown.method), qt(assumptionsOf(m_shown.method))),
            fitted ? tr("Every chance on this page is simulated under the fitted model.")
                   : tr("Every chance on this page holds under the project's equations."),
            qt(project.notice), qt(project.credit),
            tr("Made with ICR Studio, seed %1.").arg(static_cast<quint64>(project.seed))};
        QString html = piece("div", "section", tr("WHAT THIS RESTS ON"));
        for (const QString& text : paragraphs) {
            html += text.isEmpty() ? text : piece("p", "small", text);
        }
        return html;
    }

private:
    static QString piece(const QString& tag, const QString& style, const QString& text,
                         const QString& attributes = {})
    {
        return QString("<%1 class='%2' %3>%4</%1>")
            .arg(tag, style, attributes, text.toHtmlEscaped().replace('\n', "<br>"));
    }

    QStringList cautions() const
    {
        QStringList result;
        if (m_shown.source == PlanSource::Pending) {
            result << tr("The search had not finished, so this page shows doing nothing.");
        } else if (!m_shown.isRecommended()) {
            result << tr("This plan was chosen by hand. It is not the search's recommendation.");
        } else if (m_shown.furthest) {
            result << tr("No action was found that reaches the target. This one gives the most for "
                         "its cost; the most confident gets to %1.")
                          .arg(percent(m_shown.furthest->confidence.value));
        } else if (m_shown.status == Status::Unreachable && m_shown.hasBudget()) {
            result << tr("The budget buys no change that helps.");
        } else if (m_shown.status == Status::Unreachable) {
            result << (m_shown.source == PlanSource::Cautious
                           ? tr("No action was found whose whole interval reaches the target. This "
                                "one has the highest lower end.")
                           : tr("No action was found that reaches the target. This is the most "
                                "confident one."));
        }
        if (gamesClassifier(m_person.model(), m_shown.plan(), m_shown.target)) {
            result << tr("This plan games the classifier: it is likely to be accepted, but much "
                         "less likely to improve the real outcome.");
        }
        if (!m_shown.intervals && canRefit(*m_shown.person->project, m_shown.person->model())) {
            result << tr(
                "The figures are estimates from a table, and no interval was computed for them.");
        }
        result << m_shown.warnings;
        for (const Doubt& doubt : m_shown.doubts) {
            result << qt(doubt.text);
        }
        return result;
    }

    QString interval() const
    {
        return !m_shown.intervals ? QString()
                                  : '\n' + tr("%1 interval: %2 to %3")
                                               .arg(percent(intervalLevel, 0),
                                                    percent(m_shown.intervals->improvement.low),
                                                    percent(m_shown.intervals->improvement.high));
    }

    QString figures() const
    {
        const Appraisal& appraisal = m_shown.appraisal;
        const Plan& plan = appraisal.plan;
        std::vector<std::array<QString, 3>> tiles{
            {tr("Chance of %1").arg(favourableInWords(m_person.model())),
             percent(plan.improvement.value),
             tr("%1 without acting").arg(percent(appraisal.favourable)) + interval()},
            {tr("Chance of acceptance"), percent(plan.acceptance.value),
             tr("Score now: %1\nAccepted from: %2")
                 .arg(number(appraisal.score, 3), number(m_person.context().threshold, 3))},
            {tr("Cost"), number(plan.cost, 3), tr("In the project's own units")}};
        if (m_shown.method == Method::Ce || isForSubpopulation(m_shown.method)) {
            tiles.push_back({confidenceName(m_shown.method), percent(plan.confidence.value),
                             tr("What the method aims at")});
        }
        QString html = "<table class='tiles' width='100%' cellspacing='0' cellpadding='10'><tr>";
        for (const auto& [name, value, remark] : tiles) {
            html += QString("<td class='tile' width='%1%'>")
                        .arg(100 / static_cast<double>(tiles.size())) +
                    piece("div", "body", name) + piece("div", "figure", value) +
                    piece("div", "muted", remark) + "</td>";
        }
        return html + "</tr></table>";
    }

    QString row(NodeId node, const QString& how, const QString& change, const QString& cost) const
    {
        const Model& model = m_person.model();
        const QString label = qt(m_person.variable(node).label);
        const QString role = model.role(node) == CausalRole::Cause    ? tr("Cause")
                             : model.role(node) == CausalRole::Effect ? tr("Effect")
                                                                      : tr("Neither");
        return "<tr><td class='cell'>" +
               piece("span", cost.isEmpty() ? "body" : "strong", qt(model.name(node))) + ' ' +
               piece("span", "muted", label) + "</td>" + piece("td", "cell", role) +
               piece("td", "cell", how) +
               piece("td", "cell", valueInWords(m_person.context(), node, m_person.values[node])) +
               piece("td", "cell", change) + piece("td", "cell", cost, "align='right'") + "</tr>";
    }

    QString changes() const
    {
        if (m_shown.plan().action.empty()) {
            return {};
        }
        QString html = "<table class='changes' width='100%' cellspacing='0' cellpadding='4'><tr>";
        for (const QString& heading :
             {tr("Variable"), tr("Of the outcome"), tr("Changes"), tr("Now"), tr("Afterwards")}) {
            html += piece("td", "heading", heading);
        }
        html += piece("td", "heading", tr("Cost"), "align='right'") + "</tr>";
        const Context& context = m_person.context();
        const Action steps = stepsOf(context.model, m_shown.plan().action);
        for (const auto& [node, value] : m_shown.plan().action) {
            if (std::ranges::count(steps, node, &Change::node) == 0) {
                html += row(node, tr("As a result"), valueInWords(context, node, value), {});
                continue;
            }
            html +=
                row(node,
                    m_shown.steps.empty() ? tr("By acting")
                                          : tr("By acting: %1").arg(stepGainInWords(m_shown, node)),
                    valueInWords(context, node, value),
                    number(costOf(context, m_person.values, {node, value}), 3));
        }
        for (const Consequence& consequence : m_shown.appraisal.consequences) {
            if (consequence.chanceOfChange > 0) {
                html +=
                    row(consequence.node, tr("As a result"),
                        m_person.model().levels(consequence.node).empty()
                            ? tr("%1 on average")
                                  .arg(valueInWords(context, consequence.node, consequence.value))
                            : consequenceInWords(m_person, consequence),
                        {});
            }
        }
        return html + "</table>";
    }

    const ShownPlan& m_shown;
    const PersonCase& m_person;
};

QString planStyle()
{
    const Colors colors = lightColors();
    return QString(".title { font-size: 24px; font-weight: 600; }"
                   ".lead { font-size: 16px; margin-top: 16px; margin-bottom: 4px; }"
                   ".figure { font-size: 22px; font-weight: 600; }"
                   ".strong { font-weight: 600; }"
                   ".muted { font-size: 11px; color: %1; }"
                   ".section { font-size: 10px; font-weight: 600; color: %1; }"
                   ".small { font-size: 10px; color: %1; margin-top: 3px; margin-bottom: 0; }"
                   ".warning { color: %2; margin-top: 4px; margin-bottom: 0; }"
                   ".tiles { margin-top: 12px; }"
                   ".tile { background-color: %3; }"
                   ".changes { margin-top: 12px; border-collapse: collapse; }"
                   ".heading { font-size: 11px; color: %1; border-bottom: 1px solid %4; }"
                   ".cell { border-bottom: 1px solid %5; }")
        .arg(colors.muted.name(), colors.of(Ink::Warning).name(), colors.window.name(),
             colors.border.name(), colors.grid.name());
}

} // namespace

PlanText planText(const ShownPlan& shown)
{
    const PlanWriter writer(shown);
    return {PlanWriter::title(shown), writer.head(), writer.foot(), planStyle()};
}

} // namespace icr::ui
