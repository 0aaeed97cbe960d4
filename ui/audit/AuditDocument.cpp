#include "ui/audit/AuditDocument.h"

#include "core/base/Release.h"
#include "core/io/reports/AuditCsv.h"
#include "core/report/ReportParts.h"
#include "ui/export/PdfPages.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QDate>

namespace icr::ui {
namespace {

using paper::Hue;

double shareOf(std::size_t count, std::size_t all)
{
    return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(all, 1));
}

QString bracketed(Interval interval)
{
    // All but certain is not certain.
    const int low = interval.low < 1 ? std::min(qRound(100 * interval.low), 99) : 100;
    return QObject::tr("(%1–%2%)").arg(low).arg(qRound(100 * interval.high));
}

paper::Card auditCard(const QString& question, const QString& figure, const QString& sentence)
{
    return {question.toStdString(),
            figure.toStdString(),
            sentence.toStdString(),
            {.columns = {{}, {"", true}}}};
}

/// Its figure is a share of the audited people.
paper::Card shareCard(const QString& question, std::size_t count, std::size_t all,
                      const QString& sentence)
{
    return auditCard(question, percent(shareOf(count, all), 0),
                     QObject::tr("%1 of %2 rejected people %3")
                         .arg(bracketed(intervalOfShare(shareOf(count, all), all)),
                              QString::number(all), sentence));
}

void addChance(paper::Card& card, const QString& name, double chance, const QString& remark,
               Hue hue)
{
    card.details.rows.push_back(
        {name.toStdString(), (percent(chance, 0) + ' ' + remark).trimmed().toStdString()});
    card.details.bars.push_back({chance, hue});
}

void addCount(paper::Card& card, const QString& name, std::size_t count, std::size_t all, Hue hue)
{
    card.details.rows.push_back(
        {name.toStdString(), QObject::tr("%1 of %2 %3")
                                 .arg(count)
                                 .arg(all)
                                 .arg(bracketed(intervalOfShare(shareOf(count, all), all)))
                                 .toStdString()});
    card.details.bars.push_back({shareOf(count, all), hue});
}

QString whatIsAccepted(const ClassifierSettings& settings, double threshold)
{
    return settings.kind != ClassifierKind::Scorecard
               ? QObject::tr("from a score of %1").arg(number(threshold, 4))
               : (settings.scorecard.acceptsMore ? QObject::tr("%1 points or more")
                                                 : QObject::tr("%1 points or fewer"))
                     .arg(number(settings.scorecard.cutOff, 6));
}

paper::Card whoGames(const GamingAudit& audit, const Model& model, const Vocabulary& words)
{
    const std::size_t all = audit.cases.size();
    paper::Card card = shareCard(
        QObject::tr("Who is accepted without improving?"), audit.gaming, all,
        audit.gaming > 0 ? QObject::tr("can be accepted most cheaply in a way that takes less than "
                                       "a tenth off their real risk. It runs through:")
        : audit.withWay > 0
            ? QObject::tr("can. For all who are at risk, the cheapest way to acceptance takes more "
                          "than a tenth off it. Those ways run through:")
            : QObject::tr("can, since no way to acceptance was found at all."));
    for (const GamingAudit::Route& route : audit.routes) {
        const bool isCause = model.role(route.feature) == CausalRole::Cause;
        if (route.gaming > 0 || audit.gaming == 0) {
            addCount(card,
                     (isCause ? QObject::tr("%1 (a cause)") : QObject::tr("%1 (not a cause)"))
                         .arg(words.heading(route.feature)),
                     audit.gaming > 0 ? route.gaming : route.plans, all,
                     isCause ? Hue::Good : Hue::Warning);
        }
    }
    if (audit.routes.empty()) {
        addCount(card, QObject::tr("A way to acceptance"), audit.withWay, all, Hue::Warning);
    }
    return card;
}

paper::Card whatHonestyCosts(const GamingAudit& audit, const Project& project,
                             const Vocabulary& words)
{
    const std::size_t all = audit.cases.size();
    const QString question = QObject::tr("What does honest advice cost?");
    const QString aim =
        project.aim
            ? qt(describe(*project.aim))
            : QObject::tr("for a %1 chance of %2").arg(roundPercent(project.target), words.goal());
    if (audit.compared == 0) {
        paper::Card card = shareCard(question, audit.advised, all,
                                     QObject::tr("get honest advice %1. Nobody has both kinds of "
                                                 "plan, so their costs cannot be compared.")
                                         .arg(aim));
        addCount(card, QObject::tr("Need no change"), audit.already, all, Hue::Muted);
        addCount(card, QObject::tr("Get no honest advice"), all - audit.advised - audit.already,
                 all, Hue::Danger);
        addCount(card, QObject::tr("Have a way to acceptance"), audit.withWay, all, Hue::Warning);
        return card;
    }
    const auto& [cheapest, honest] = std::tie(audit.cheapest, audit.honest);
    const auto median = [](const GamingAudit::Advice& own) {
        return QString("%1 (%2)").arg(number(own.medianCost, 3),
                                      qt(rangeInWords(own.costInterval)));
    };
    paper::Card card = auditCard(
        question,
        cheapest.medianCost > 0 ? number(honest.medianCost / cheapest.medianCost, 2) + "×"
                                : number(honest.medianCost, 3),
        QObject::tr("%1: a median of %2 against %3. Honest advice %4 was found for %5 of %6 "
                    "people%7. Of the %8 who have both kinds of plan:")
            .arg(cheapest.medianCost > 0 ? QObject::tr("the cost of the cheapest way")
                                         : QObject::tr("where the cheapest way is free"),
                 median(honest), median(cheapest), aim, QString::number(audit.advised),
                 QString::number(all),
                 audit.already > 0 ? QObject::tr(", and %1 are there already").arg(audit.already)
                                   : "",
                 QString::number(audit.compared)));
    addChance(card, QObject::tr("Good outcome, doing nothing"), audit.favourableBefore,
              bracketed(audit.beforeInterval), Hue::Muted);
    addChance(card, QObject::tr("Good outcome, cheapest way"), cheapest.improvement,
              bracketed(cheapest.improvementInterval), Hue::Warning);
    addChance(card, QObject::tr("Good outcome, honest advice"), honest.improvement,
              bracketed(honest.improvementInterval), Hue::Accent);
    addChance(card, QObject::tr("Accepted, cheapest way"), cheapest.acceptance,
              bracketed(cheapest.acceptanceInterval), Hue::Warning);
    addChance(card, QObject::tr("Accepted, honest advice"), honest.acceptance,
              bracketed(honest.acceptanceInterval), Hue::Accent);
    if (cheapest.acceptanceByVersions && honest.acceptanceByVersions) {
        addChance(card, QObject::tr("By other versions, cheapest"), *cheapest.acceptanceByVersions,
                  {}, Hue::Warning);
        addChance(card, QObject::tr("By other versions, honest"), *honest.acceptanceByVersions, {},
                  Hue::Accent);
    }
    return card;
}

paper::Card whoIsStuck(const GamingAudit& audit, const Model& model, const Project& project,
                       NodeId group)
{
    const Vocabulary words(project);
    const QString limits =
        isBudget(project.aim) ? qt(describe(*project.aim)) : QObject::tr("within the rules");
    const std::size_t stuck = audit.cases.size() - audit.withWay;
    const auto proven = std::ranges::count(audit.cases, true, &GamingAudit::Case::provenStuck);
    const QString basis =
        stuck == 0 ? QObject::tr("lack one: a way was found for everyone.")
        : std::cmp_equal(proven, stuck)
            ? QObject::tr("provably have no way %1.").arg(limits)
            : QObject::tr(
                  "had no way found %1. For %2 of these %3 it is proven that there is none.")
                  .arg(limits, QString::number(proven), QString::number(stuck));
    paper::Card card =
        shareCard(QObject::tr("Who has no way to acceptance?"), stuck, audit.cases.size(),
                  QObject::tr("%1 By %2:").arg(basis, words.name(group)));
    for (const StuckGroup& own : stuckByGroup(audit, model, group)) {
        addCount(card,
                 model.levels(group).empty() ? words.withUnit(group, qt(own.name))
                                             : capitalized(words.level(group, own.value)),
                 own.stuck, own.people, Hue::Danger);
    }
    return card;
}

paper::Card whatCausesLose(const GamingAudit& audit)
{
    const QString question = QObject::tr("What would a classifier on causes only lose?");
    const double loss =
        audit.standIns ? 100 * (audit.standIns->onAll.accuracy - audit.standIns->onCauses.accuracy)
                       : 0;
    paper::Card card =
        audit.standIns
            ? auditCard(question, QObject::tr("%1 points").arg(loss > 0 ? fixed(loss, 1) : "0"),
                        QObject::tr("of accuracy on %1 held-out people, between the last two bars. "
                                    "We trained %2 on all variables and on the causes "
                                    "alone, each to reject as many people as this classifier does.")
                            .arg(QString::number(audit.heldOut),
                                 audit.standIns->kind == ClassifierKind::Logistic
                                     ? QObject::tr("a logistic regression")
                                     : QObject::tr("boosted trees")))
            : auditCard(question, percent(audit.quality.accuracy, 0),
                        QObject::tr("is this classifier's accuracy on %1 held-out people. None "
                                    "could be trained on the causes to compare it with.")
                            .arg(audit.heldOut));
    const auto add = [&](const QString& name, const ClassifierQuality& quality, Hue hue) {
        addChance(
            card, quality.auc ? QObject::tr("%1 (AUC %2)").arg(name, fixed(*quality.auc, 2)) : name,
            quality.accuracy, bracketed(intervalOfShare(quality.accuracy, audit.heldOut)), hue);
    };
    add(QObject::tr("This classifier"), audit.quality, Hue::Muted);
    if (audit.standIns) {
        add(QObject::tr("All variables"), audit.standIns->onAll, Hue::Accent);
        add(QObject::tr("Causes only"), audit.standIns->onCauses, Hue::Good);
    }
    return card;
}

void addAuditBasis(paper::Document& document, const GamingAudit& audit, const Project& project,
                   const Context& context)
{
    paper::List caveats{
        {QObject::tr(
             "The cheapest way is that of %1, and makes acceptance at least %2 likely. Honest "
             "advice is that of %3 %4%5.")
             .arg(shortName(Method::CrIndividual), roundPercent(project.target),
                  shortName(Method::IcrIndividual), goalInWords(project.target, project.aim),
                  project.accepted == 0 ? "" : QObject::tr(", and must be accepted too"))
             .toStdString(),
         QObject::tr("Brackets hold 95% intervals. They allow for "
                     "which people were drawn, and not for errors "
                     "in the graph or the equations.")
             .toStdString()}};
    for (const Diagnostic& caveat : audit.caveats) {
        caveats.items.push_back(Vocabulary(project).say(caveat).toStdString());
    }
    document.add(paper::Heading{QObject::tr("What this audit rests on").toStdString()});
    document.add(std::move(caveats));
    document.add(paper::Heading{QObject::tr("The rules").toStdString()});
    addRules(document, project, context);
    document.say(QObject::tr("Made on %1 with ICR Studio %2, seed %3.")
                     .arg(QDate::currentDate().toString(Qt::ISODate), qt(programVersion()),
                          QString::number(static_cast<quint64>(project.seed)))
                     .toStdString(),
                 paper::Voice::Muted);
    document.say(modelFileInWords(project.classifier), paper::Voice::Code);
}

} // namespace

paper::Document auditDocument(const GamingAudit& audit, const Project& project,
                              const Context& context, NodeId group, const QString& file)
{
    const Vocabulary words(project);
    const double gaming = shareOf(audit.gaming, audit.cases.size());
    const Hue hue = gaming >= 0.1 || audit.withWay == 0 ? Hue::Warning : Hue::Good;
    const QString verdict =
        gaming >= 0.5   ? QObject::tr("Yes: most rejected people can game this classifier")
        : gaming >= 0.1 ? QObject::tr("In part: some rejected people can game this classifier")
        : audit.withWay == 0
            ? QObject::tr("No way to acceptance was found for anyone")
            : QObject::tr("Hardly: the cheapest ways to acceptance bring real improvement");
    paper::Document document{QObject::tr("Can this classifier be gamed? An audit of %1")
                                 .arg(qt(shownNameOf(project)))
                                 .toStdString()};
    document.add(paper::Heading{verdict.toStdString(), 1, hue});
    document.say(QObject::tr("The classifier (%1) accepts %2, and rejects %3 of %4 people%5. We "
                             "sought plans for %6 of them.")
                     .arg(qt(describe(project.classifier)),
                          whatIsAccepted(project.classifier, context.threshold),
                          QString::number(audit.rejected), QString::number(audit.people),
                          file.isEmpty() ? "" : QObject::tr(" in %1").arg(file),
                          audit.cases.size() == audit.rejected
                              ? QObject::tr("all")
                              : QString::number(audit.cases.size()))
                     .toStdString());
    paper::Cards cards{{whoGames(audit, context.model, words),
                        whatHonestyCosts(audit, project, words),
                        whoIsStuck(audit, context.model, project, group), whatCausesLose(audit)}};
    cards.cards.front().hue = hue;
    document.add(std::move(cards));
    addAuditBasis(document, audit, project, context);
    return document;
}

Artwork auditArtwork(const GamingAudit& audit, const Project& project, const Context& context,
                     NodeId group, const QString& file)
{
    paper::Document document = auditDocument(audit, project, context, group, file);
    document.blocks.insert(document.blocks.begin(), paper::Heading{document.title, 3, Hue::Muted});
    return artworkOf(std::move(document),
                     [text = auditAsCsv(audit, context.model, group)] { return text; });
}

} // namespace icr::ui
