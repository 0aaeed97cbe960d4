#include "ui/audit/AuditPage.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QObject>

namespace icr::ui {
namespace {

double shareOf(std::size_t count, std::size_t all)
{
    return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(all, 1));
}

AuditPage::Bar chanceBar(const QString& name, double chance, Ink ink)
{
    return {name, chance, percent(chance, 0), ink};
}

QString whatIsAccepted(const ClassifierSettings& settings, double threshold)
{
    return settings.kind != ClassifierKind::Scorecard
               ? QObject::tr("from a score of %1").arg(number(threshold, 4))
               : (settings.scorecard.acceptsMore ? QObject::tr("%1 points or more")
                                                 : QObject::tr("%1 points or fewer"))
                     .arg(number(settings.scorecard.cutOff, 6));
}

AuditPage::Answer whoGames(const GamingAudit& audit, const Model& model, const Vocabulary& words)
{
    const std::size_t all = audit.cases.size();
    AuditPage::Answer answer{
        QObject::tr("Who is accepted without improving?"), percent(shareOf(audit.gaming, all), 0),
        audit.gaming > 0
            ? QObject::tr("of rejected people can be accepted most cheaply in a way that takes "
                          "less than a tenth off their real risk. It runs through:")
            : QObject::tr("of rejected people. For all who are at risk, the cheapest way to "
                          "acceptance takes more than a tenth off it.")};
    for (const GamingAudit::Route& route : audit.routes) {
        if (route.gaming > 0) {
            const bool isCause = model.role(route.feature) == CausalRole::Cause;
            answer.bars.push_back(chanceBar(
                isCause ? QObject::tr("%1 (a cause)").arg(words.heading(route.feature))
                        : QObject::tr("%1 (not a cause)").arg(words.heading(route.feature)),
                shareOf(route.gaming, all), isCause ? Ink::Cause : Ink::Warning));
        }
    }
    return answer;
}

AuditPage::Answer whatHonestyCosts(const GamingAudit& audit, const Project& project,
                                   const Vocabulary& words)
{
    AuditPage::Answer answer{QObject::tr("What does honest advice cost?"), "–"};
    const QString reach =
        QObject::tr("Honest advice %1 for %2 of %3 people%4.")
            .arg(project.aim ? QObject::tr("was found %1").arg(qt(describe(*project.aim)))
                             : QObject::tr("reaches a %1 chance of %2")
                                   .arg(roundPercent(project.target), words.goal()),
                 QString::number(audit.advised), QString::number(audit.cases.size()),
                 audit.already > 0 ? QObject::tr(", and %1 are there already").arg(audit.already)
                                   : "");
    if (audit.compared == 0) {
        answer.sentence = QObject::tr("Nobody has both kinds of plan to compare. %1").arg(reach);
        return answer;
    }
    const auto& [cheapest, honest] = std::tie(audit.cheapest, audit.honest);
    answer.figure = cheapest.medianCost > 0
                        ? number(honest.medianCost / cheapest.medianCost, 2) + "×"
                        : number(honest.medianCost, 3);
    answer.sentence =
        QObject::tr("%1: a median of %2 against %3. %4 Of the %6 who have both kinds of plan, it "
                    "gets %5 accepted.")
            .arg(cheapest.medianCost > 0 ? QObject::tr("the cost of the cheapest way")
                                         : QObject::tr("where the cheapest way is free"),
                 number(honest.medianCost, 3), number(cheapest.medianCost, 3), reach,
                 percent(honest.acceptance, 0), QString::number(audit.compared));
    answer.bars = {
        chanceBar(QObject::tr("Good outcome, doing nothing"), audit.favourableBefore, Ink::Muted),
        chanceBar(QObject::tr("Good outcome, cheapest way"), cheapest.improvement,
                  Ink::CrIndividual),
        chanceBar(QObject::tr("Good outcome, honest advice"), honest.improvement,
                  Ink::IcrIndividual),
        chanceBar(QObject::tr("Accepted, cheapest way"), cheapest.acceptance, Ink::CrIndividual),
        chanceBar(QObject::tr("Accepted, honest advice"), honest.acceptance, Ink::IcrIndividual)};
    if (cheapest.acceptanceByVersions && honest.acceptanceByVersions) {
        answer.bars.push_back(chanceBar(QObject::tr("By other versions, cheapest"),
                                        *cheapest.acceptanceByVersions, Ink::CrIndividual));
        answer.bars.push_back(chanceBar(QObject::tr("By other versions, honest"),
                                        *honest.acceptanceByVersions, Ink::IcrIndividual));
    }
    return answer;
}

AuditPage::Answer whoIsStuck(const GamingAudit& audit, const Model& model, const Project& project,
                             NodeId group)
{
    const Vocabulary words(project);
    const QString limits =
        isBudget(project.aim) ? qt(describe(*project.aim)) : QObject::tr("within the rules");
    const std::size_t stuck = audit.cases.size() - audit.withWay;
    const auto proven = std::ranges::count(audit.cases, true, &GamingAudit::Case::provenStuck);
    const QString basis =
        stuck == 0 ? QObject::tr("of rejected people: a way was found for everyone.")
        : std::cmp_equal(proven, stuck)
            ? QObject::tr("of rejected people provably have no way %1.").arg(limits)
            : QObject::tr("of rejected people had no way found %1. For %2 of these %3 it is proven "
                          "that there is none.")
                  .arg(limits, QString::number(proven), QString::number(stuck));
    AuditPage::Answer answer{QObject::tr("Who has no way to acceptance?"),
                             percent(shareOf(stuck, audit.cases.size()), 0),
                             QObject::tr("%1 By %2:").arg(basis, words.name(group))};
    for (const StuckGroup& own : stuckByGroup(audit, model, group)) {
        answer.bars.push_back(
            {model.levels(group).empty() ? words.withUnit(group, qt(own.name))
                                         : capitalized(words.level(group, own.value)),
             shareOf(own.stuck, own.people), QObject::tr("%1 of %2").arg(own.stuck).arg(own.people),
             Ink::Danger});
    }
    return answer;
}

AuditPage::Answer whatCausesLose(const GamingAudit& audit)
{
    const auto bar = [](const QString& name, const ClassifierQuality& quality, Ink ink) {
        return AuditPage::Bar{
            quality.auc ? QObject::tr("%1 (AUC %2)").arg(name, fixed(*quality.auc, 2)) : name,
            quality.accuracy, percent(quality.accuracy), ink};
    };
    AuditPage::Answer answer{
        QObject::tr("What would a classifier on causes only lose?"),
        "–",
        QObject::tr("No classifier could be trained on the causes of the outcome."),
        {bar(QObject::tr("This classifier"), audit.quality, Ink::Muted)}};
    if (audit.standIns) {
        const auto& [kind, onAll, onCauses] = *audit.standIns;
        const double loss = 100 * (onAll.accuracy - onCauses.accuracy);
        answer.figure = QObject::tr("%1 points").arg(loss > 0 ? fixed(loss, 1) : "0");
        answer.sentence =
            QObject::tr(
                "of accuracy, between the last two bars. We trained %1 on all variables and on the "
                "causes alone, each to reject as many people as this classifier does.")
                .arg(kind == ClassifierKind::Logistic ? QObject::tr("a logistic regression")
                                                      : QObject::tr("boosted trees"));
        answer.bars.push_back(bar(QObject::tr("All variables"), onAll, Ink::Accent));
        answer.bars.push_back(bar(QObject::tr("Causes only"), onCauses, Ink::Cause));
    }
    return answer;
}

} // namespace

AuditPage auditPageOf(const GamingAudit& audit, const Project& project, const Context& context,
                      NodeId group)
{
    const Vocabulary words(project);
    const double gaming = shareOf(audit.gaming, audit.cases.size());
    AuditPage page{
        .verdict =
            gaming >= 0.5   ? QObject::tr("Yes: most rejected people can game this classifier")
            : gaming >= 0.1 ? QObject::tr("In part: some rejected people can game this classifier")
            : audit.withWay == 0
                ? QObject::tr("No way to acceptance was found for anyone")
                : QObject::tr("Hardly: the cheapest ways to acceptance bring real improvement"),
        .verdictInk = gaming >= 0.1 || audit.withWay == 0 ? Ink::Warning : Ink::Good,
        .subject =
            QObject::tr("The classifier (%1) accepts %2, and rejects %3 of %4 "
                        "people. We sought plans for %5 of them.")
                .arg(qt(describe(project.classifier)),
                     whatIsAccepted(project.classifier, context.threshold),
                     QString::number(audit.rejected), QString::number(audit.heldOut),
                     audit.cases.size() == audit.rejected ? QObject::tr("all")
                                                          : QString::number(audit.cases.size())),
        .answers = {whoGames(audit, context.model, words), whatHonestyCosts(audit, project, words),
                    whoIsStuck(audit, context.model, project, group), whatCausesLose(audit)}};
    page.answers[0].ink = page.verdictInk;
    QStringList caveats{QObject::tr("The cheapest way is that of %1, and honest advice that of "
                                    "%2, both %3.")
                            .arg(shortName(Method::CrIndividual), shortName(Method::IcrIndividual),
                                 goalInWords(project.target, project.aim))};
    for (const Diagnostic& caveat : audit.caveats) {
        caveats << words.say(caveat);
    }
    page.caveats = QObject::tr("What this audit rests on. %1").arg(caveats.join(' '));
    return page;
}

QString auditInWords(const AuditPage& page)
{
    QStringList lines{page.verdict + '.', page.subject};
    for (const AuditPage::Answer& answer : page.answers) {
        lines << QString("%1 %2 %3").arg(answer.question, answer.figure, answer.sentence);
        for (const AuditPage::Bar& bar : answer.bars) {
            lines << QString("%1: %2.").arg(bar.name, bar.value);
        }
    }
    return (lines << page.caveats).join('\n');
}

} // namespace icr::ui
