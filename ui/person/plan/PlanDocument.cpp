#include "ui/person/plan/PlanDocument.h"

#include "core/base/Release.h"
#include "core/model/LinkedValues.h"
#include "core/project/document/OtherModels.h"
#include "core/recourse/actions/Assumptions.h"
#include "core/sensitivity/SensitivityWords.h"
#include "ui/export/PdfPages.h"
#include "ui/person/plan/ActionDiagram.h"
#include "ui/person/plan/Crowds.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"
#include <QDate>

namespace icr::ui {
namespace {

using paper::Voice;

QString aimOfPlan(const ShownPlan& shown)
{
    QStringList parts{longName(shown.method) + " (" + shortName(shown.method) + ')'};
    if (shown.method != Method::Ce || shown.hasBudget()) {
        parts.last() += ' ' + goalInWords(shown.target, shown.question.aim);
    }
    if (shown.isRecommended() && !shown.question.isExpected()) {
        parts << criterionInWords(shown.question);
    }
    return parts.join(", ");
}

QString figuresOfPlan(const ShownPlan& shown)
{
    const Plan& plan = shown.plan();
    QString text = QObject::tr("Improvement = %1").arg(percent(plan.improvement.value));
    if (shown.intervals) {
        text += QObject::tr(" (%1 interval %2 to %3)")
                    .arg(percent(intervalLevel, 0), percent(shown.intervals->improvement.low),
                         percent(shown.intervals->improvement.high));
    }
    text += QObject::tr(", acceptance = %1, cost = %2 in the project's own units. %3")
                .arg(percent(plan.acceptance.value), number(plan.cost, 3), costInWords(shown))
                .trimmed();
    if (shown.isRecommended() && shown.status == Status::Found && !shown.hasBudget()) {
        text += QObject::tr(" The plan is %1.").arg(proofInWords(shown));
    }
    if (shown.method == Method::Ce || isForSubpopulation(shown.method)) {
        text +=
            QString(" %1 = %2.").arg(confidenceName(shown.method), percent(plan.confidence.value));
    }
    return text;
}

QString gainsOfSteps(const ShownPlan& shown)
{
    QStringList parts;
    for (const StepGain& step : shown.steps) {
        parts << shown.person->words().name(step.node) + ' ' + stepGainInWords(shown, step.node);
    }
    return parts.isEmpty()
               ? QString()
               : QObject::tr("What each step adds to the others: %1.").arg(parts.join("; "));
}

QString shortfallOf(const ShownPlan& shown)
{
    if (shown.source == PlanSource::Pending) {
        return QObject::tr("The search had not finished, so this page shows doing nothing.");
    }
    if (!shown.isRecommended()) {
        return QObject::tr("This plan was chosen by hand. It is not the search's recommendation.");
    }
    if (shown.status != Status::Unreachable || shown.missesOnlyAcceptance()) {
        return {};
    }
    if (shown.hasBudget()) {
        return QObject::tr("The budget buys no change that helps.");
    }
    const QString target = percent(aimOf(shown.method, shown.target, shown.person->context()), 0);
    const QString most = percent(shown.furthest.value_or(shown.plan()).assured(), 0);
    // A chance that rounds to the aim must not read as reaching it.
    if (percent(shown.plan().assured(), 0) == target) {
        return QObject::tr(
            "This plan falls just short of the aim, by less than a percentage point.");
    }
    if (shown.furthest) {
        return most == target
                   ? QObject::tr("This plan gives the most for its effort. Even the most demanding "
                                 "falls just short of the aim of %1.")
                         .arg(target)
                   : QObject::tr("We found no plan that reaches the aim of %1. This one gives the "
                                 "most for its effort; the most demanding plan gets to %2.")
                         .arg(target, most);
    }
    return (shown.question.cautious
                ? QObject::tr("We found no plan whose whole interval reaches the aim of %1. This "
                              "one has the highest lower end.")
            : shown.question.robust
                ? QObject::tr("We found no plan that is as good as the aim of %1 under every "
                              "graph. This one comes closest.")
                : QObject::tr(
                      "We found no plan that reaches the aim of %1. This one comes closest."))
        .arg(target);
}

paper::Figure crowdsFigure(const ShownPlan& shown)
{
    using paper::Hue;
    constexpr std::array hues{Hue::Good, Hue::Pale, Hue::Danger, Hue::Faint};
    const QStringList kinds = crowdKinds();
    const std::string caption = QObject::tr("What becomes of 100 people like this.").toStdString();
    paper::Figure figure{caption, {{500, 132}}, {caption, {{""}}}};
    for (std::size_t kind = 0; kind < hues.size(); ++kind) {
        const double y = 46 + 18 * static_cast<double>(kind);
        figure.data.rows.push_back({kinds[static_cast<qsizetype>(kind)].toStdString()});
        figure.drawing.dots.push_back({{5, y}, 4.5, hues[kind]});
        figure.drawing.labels.push_back(
            {{15, y + 4}, figure.data.rows[kind][0], paper::Drawing::Anchor::Start});
    }
    for (double left = 220; const Crowd& crowd : crowdsOf(shown)) {
        figure.drawing.labels.push_back({{left + 50, 11}, crowd.caption.toStdString()});
        figure.data.columns.push_back({crowd.caption.toStdString(), true});
        const std::array<int, 4> counts = crowdCounts(crowd);
        for (int place = 0, kind = 0; const int count : counts) {
            const auto at = static_cast<std::size_t>(kind++);
            figure.data.rows[at].push_back(std::to_string(count));
            for (const int end = place + count; place < end; ++place) {
                const auto [row, column] = std::div(place, 10);
                figure.drawing.dots.push_back(
                    {{left + 11.0 * column, 125 - 11.0 * row}, 4.3, hues[at]});
            }
        }
        left += 150;
    }
    return figure;
}

void addFootnote(paper::Document& document, const ShownPlan& shown)
{
    const Project& project = *shown.person->project;
    const bool fitted = std::ranges::any_of(project.variables, &ProjectVariable::fitted);
    QStringList doubts;
    for (const Diagnostic& doubt : shown.doubts()) {
        doubts << shown.person->words().say(doubt);
    }
    for (const QString& text : QStringList{
             QObject::tr("Technical note. %1. %2").arg(aimOfPlan(shown), figuresOfPlan(shown)),
             gainsOfSteps(shown), doubts.join(' '),
             qt(shown.person->scenario->basis) + ' ' + qt(assumptionsOf(shown.method)) + ' ' +
                 (fitted ? QObject::tr(
                               "Every chance on this page is simulated under the fitted model.")
                         : QObject::tr(
                               "Every chance on this page holds under the project's equations.")),
             qt(project.credit) + ' ' +
                 QObject::tr("Made on %1 with ICR Studio %2, seed %3.")
                     .arg(QDate::currentDate().toString(Qt::ISODate), qt(programVersion()))
                     .arg(static_cast<quint64>(project.seed))}) {
        document.say(text.trimmed().toStdString(), Voice::Small);
    }
}

} // namespace

void addSteps(paper::Document& document, const ShownPlan& shown)
{
    paper::List list{.numbered = true, .voice = Voice::Lead};
    for (const Change& step : stepsOf(shown.person->model(), shown.plan().action)) {
        const auto own = std::ranges::find(shown.steps, step.node, &StepGain::node);
        const bool isIdle = own != shown.steps.end() && own->gain <= 0;
        list.items.push_back((capitalized(stepInWords(shown, step)) + '.' +
                              (isIdle ? QObject::tr(" This does not raise your chance of %1.")
                                            .arg(shown.person->words().goal())
                                      : ""))
                                 .toStdString());
    }
    document.say(list.items.empty() ? noStepsInWords(shown).toStdString() : "", Voice::Lead);
    document.add(std::move(list));
}

void addConsequences(paper::Document& document, const ShownPlan& shown)
{
    constexpr std::size_t mostListed = 8;
    paper::List list;
    for (const Consequence& own : shown.appraisal.consequences) {
        if (own.chanceOfChange >= 0.05 && list.items.size() < mostListed) {
            list.items.push_back((shown.person->words().heading(own.node) + ": " +
                                  consequenceInWords(*shown.person, own))
                                     .toStdString());
        }
    }
    document.say(
        list.items.empty()
            ? ""
            : QObject::tr("The chances count on this following from the steps:").toStdString());
    document.add(std::move(list));
}

void addShortfalls(paper::Document& document, const ShownPlan& shown)
{
    document.say(shortfallOf(shown).toStdString(), Voice::Warning);
    if (shown.gamesClassifier()) {
        document.say(
            (actsOnCausesOnly(shown.person->model(), shown.plan().action)
                 ? QObject::tr("This plan is likely to be accepted, but it helps the real outcome "
                               "only a little.")
                 : QObject::tr("This plan games the classifier: it is likely to be accepted, but "
                               "much less likely to improve the real outcome."))
                .toStdString(),
            Voice::Warning);
    }
}

void addSureness(paper::Document& document, const ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    const bool lacksInterval = !shown.intervals && hasPosterior(*person.project, person.model());
    const QString basis =
        shown.intervals
            ? QObject::tr("The chance of %1 is estimated from other people's records. It is "
                          "probably between %2 and %3. It also rests on assumptions about what "
                          "causes what, which records cannot prove.")
                  .arg(person.words().goal(), percent(shown.intervals->improvement.low, 0),
                       percent(shown.intervals->improvement.high, 0))
        : lacksInterval ? QObject::tr("The chance is estimated from other people's records, and no "
                                      "interval was computed for it.")
                        : QObject::tr("The chance follows from assumed equations of cause and "
                                      "effect, and is only as good as they are.");
    document.say(withoutSigns(basis).toStdString(), lacksInterval ? Voice::Warning : Voice::Body);
    if (!person.model().hidden().empty()) {
        document.say(QObject::tr("We have supposed a common cause that nobody has measured. The "
                                 "chances would differ if it were weaker or stronger.")
                         .toStdString());
    }
    if (!shown.weakestPoint.isEmpty()) {
        document.say(QObject::tr("The weakest point: %1").arg(shown.weakestPoint).toStdString());
    }
}

paper::Document planDocument(const ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    const auto [score, needed, rejected] = scoreInWords(shown);
    paper::Document document{QObject::tr("A plan for %1").arg(person.name).toStdString()};
    document.say(shownNameOf(*person.project), Voice::Muted);
    document.add(paper::Heading{document.title, 1});
    document.say(personInWords(person).toStdString(), Voice::Muted);
    document.say(QObject::tr("A computer model %1. It scored you %2 for %3, and %4 is needed. That "
                             "score is a guess from your data. The "
                             "chances below come from a second model, of cause and effect.")
                     .arg(rejected ? QObject::tr("turned you down") : QObject::tr("accepted you"),
                          score, person.words().goal(), needed)
                     .toStdString());
    document.add(paper::Heading{QObject::tr("What to do").toStdString(), 2, paper::Hue::Accent});
    addSteps(document, shown);
    document.add(paper::Heading{QObject::tr("What it is likely to bring").toStdString(), 2,
                                paper::Hue::Accent});
    document.say(effectInWords(shown).toStdString(), Voice::Lead);
    document.say(QObject::tr("The chance that the computer model then accepts you is %1.")
                     .arg(percent(shown.plan().acceptance.value, 0))
                     .toStdString());
    addShortfalls(document, shown);
    document.add(crowdsFigure(shown));
    addConsequences(document, shown);
    document.add(
        paper::Heading{QObject::tr("How sure we are").toStdString(), 2, paper::Hue::Accent});
    addSureness(document, shown);
    document.say(shown.doubts().empty() ? "" : doubtsInBrief(shown.doubts()).toStdString(),
                 Voice::Warning);
    for (const QString& caveat : shown.caveats()) {
        document.say(caveat.toStdString(), Voice::Warning);
    }
    document.say(person.project->notice);
    addFootnote(document, shown);
    return document;
}

Artwork planArtwork(const ShownPlan& shown)
{
    return artworkOf(planDocument(shown), [shown] { return diagramAsCsv(shown); });
}

ShownPlan withWeakestPoint(ShownPlan shown, const PlanDoubts& doubts)
{
    shown.weakestPoint =
        qt(weakestPoint(doubts, shown.person->model(), shown.person->words().names()));
    return shown;
}

} // namespace icr::ui
