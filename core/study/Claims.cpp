#include "core/study/Claims.h"

namespace icr {
namespace {

using Figure = std::optional<double>;

constexpr double leastImprovement = 0.87;
constexpr double leastLead = 0.2;
constexpr double leastAcceptance = 0.75;
constexpr double largestDrop = 0.05;

/// A share of exactly 0.87 must not miss its limit by rounding.
constexpr double rounding = 1e-12;

constexpr std::array rivals{Method::Ce, Method::CrIndividual, Method::CrSubpopulation};
constexpr std::array icrMethods{Method::IcrIndividual, Method::IcrSubpopulation};

Figure meanOf(const std::vector<ArmSummary>& arms, Method method, Measure measure)
{
    const ArmSummary* arm = findArm(arms, Arm::of(method, claimTarget));
    return arm != nullptr && (*arm)[measure] ? Figure((*arm)[measure]->mean) : std::nullopt;
}

Figure difference(Figure first, Figure second)
{
    return first && second ? Figure(*first - *second) : std::nullopt;
}

Condition atLeast(std::string subject, Figure value, double limit, std::vector<Method> methods)
{
    return {std::move(subject), value, Relation::AtLeast, limit, {}, std::move(methods)};
}

std::vector<Condition> onlyIcrImproves(const std::vector<ArmSummary>& arms)
{
    const Figure improved = meanOf(arms, Method::IcrIndividual, Measure::Improved);
    std::vector<Condition> conditions{
        atLeast("share improved by icr-ind", improved, leastImprovement, {Method::IcrIndividual})};
    for (const Method rival : rivals) {
        conditions.push_back(atLeast(fmt::format("lead of icr-ind over {}", nameOf(rival)),
                                     difference(improved, meanOf(arms, rival, Measure::Improved)),
                                     leastLead, {Method::IcrIndividual, rival}));
    }
    return conditions;
}

std::vector<Condition> allAreAccepted(const std::vector<ArmSummary>& arms)
{
    std::vector<Condition> conditions;
    conditions.reserve(allMethods.size());
    for (const Method method : allMethods) {
        conditions.push_back(atLeast(fmt::format("share accepted after {}", nameOf(method)),
                                     meanOf(arms, method, Measure::Accepted), leastAcceptance,
                                     {method}));
    }
    return conditions;
}

std::vector<Condition> icrSurvivesRefits(const std::vector<ArmSummary>& arms)
{
    const auto dropOf = [&](Method method) {
        return difference(meanOf(arms, method, Measure::Accepted),
                          meanOf(arms, method, Measure::AcceptedRefit));
    };
    Figure rivalsDrop = 0;
    for (const Method rival : rivals) {
        const Figure drop = dropOf(rival);
        rivalsDrop =
            rivalsDrop && drop ? Figure(*rivalsDrop + *drop / rivals.size()) : std::nullopt;
    }
    std::vector<Condition> conditions;
    for (const Method method : icrMethods) {
        const std::string subject = fmt::format("acceptance lost by {}", nameOf(method));
        conditions.push_back({subject, dropOf(method), Relation::Below, largestDrop, {}, {method}});
        conditions.push_back({subject,
                              dropOf(method),
                              Relation::Below,
                              rivalsDrop,
                              "mean loss of CE and CR",
                              {method, rivals[0], rivals[1], rivals[2]}});
    }
    return conditions;
}

Condition costsMore(const std::vector<ArmSummary>& arms, Method method, Method rival)
{
    return {fmt::format("cost of {}", nameOf(method)),
            meanOf(arms, method, Measure::Cost),
            Relation::Above,
            meanOf(arms, rival, Measure::Cost),
            fmt::format("cost of {}", nameOf(rival)),
            {method, rival}};
}

bool canBeGamed(const ProjectResults& studied)
{
    return std::ranges::any_of(studied.model.features(), [&](NodeId node) {
        return studied.model.role(node) != CausalRole::Cause &&
               !studied.model.definition(node).computed &&
               studied.project.variables[indexOf(node)].rule.change != Permission::Locked;
    });
}

/// None if there are enough, or if the study lacks the method.
std::optional<std::size_t> tooFewActors(const ProjectSummary& summary, Method method)
{
    constexpr std::size_t fewestActors = 10;
    const ArmSummary* arm = findArm(summary.arms, Arm::of(method, claimTarget));
    if (arm == nullptr || summary.people == 0) {
        return std::nullopt;
    }
    const std::size_t actors =
        summary.actedOn[static_cast<std::size_t>(arm - summary.arms.data())].actors;
    return actors < fewestActors || 5 * actors < summary.people ? std::optional(actors)
                                                                : std::nullopt;
}

} // namespace

std::string_view numberOf(Claim claim)
{
    constexpr std::array<std::string_view, allClaims.size()> numbers{"1", "2", "3", "4a", "4b"};
    return numbers[static_cast<std::size_t>(claim)];
}

std::string_view statementOf(Claim claim)
{
    constexpr std::array<std::string_view, allClaims.size()> statements{
        "Where gaming pays, only ICR leads to improvement", "All methods lead to acceptance",
        "ICR survives refitting", "ICR costs more than CR of the same kind",
        "ICR costs more than CE"};
    return statements[static_cast<std::size_t>(claim)];
}

std::string_view nameOf(Verdict verdict)
{
    constexpr std::array<std::string_view, 5> names{"holds", "does not hold", "not judged",
                                                    "does not apply", "too few to judge"};
    return names[static_cast<std::size_t>(verdict)];
}

std::string_view nameOf(Relation relation)
{
    return relation == Relation::AtLeast ? "at least"
           : relation == Relation::Above ? "above"
                                         : "below";
}

std::optional<double> Condition::margin() const
{
    return relation == Relation::Below ? difference(limit, value) : difference(value, limit);
}

Verdict Condition::verdict() const
{
    if (withheld) {
        return *withheld;
    }
    const Figure room = margin();
    if (!room) {
        return Verdict::NotJudged;
    }
    return *room > (relation == Relation::AtLeast ? -rounding : rounding) ? Verdict::Holds
                                                                          : Verdict::DoesNotHold;
}

Verdict Judgement::verdict() const
{
    for (const Verdict worst :
         {Verdict::DoesNotApply, Verdict::DoesNotHold, Verdict::TooFew, Verdict::NotJudged}) {
        if (std::ranges::count(conditions, worst, &Condition::verdict) > 0) {
            return worst;
        }
    }
    return Verdict::Holds;
}

Judgement judge(Claim claim, const std::vector<ArmSummary>& arms)
{
    switch (claim) {
    case Claim::OnlyIcrImproves:
        return {claim, onlyIcrImproves(arms)};
    case Claim::AllAreAccepted:
        return {claim, allAreAccepted(arms)};
    case Claim::IcrSurvivesRefits:
        return {claim, icrSurvivesRefits(arms)};
    case Claim::IcrCostsMoreThanCr:
        return {claim,
                {costsMore(arms, Method::IcrIndividual, Method::CrIndividual),
                 costsMore(arms, Method::IcrSubpopulation, Method::CrSubpopulation)}};
    case Claim::IcrCostsMoreThanCe:
        break;
    }
    return {claim,
            {costsMore(arms, Method::IcrIndividual, Method::Ce),
             costsMore(arms, Method::IcrSubpopulation, Method::Ce)}};
}

Judgement judge(Claim claim, const ProjectResults& project, const ProjectSummary& summary)
{
    Judgement judgement = judge(claim, summary.arms);
    const bool applies = claim != Claim::OnlyIcrImproves || canBeGamed(project);
    if (!applies || std::ranges::none_of(summary.arms, [](const ArmSummary& own) {
            return own.arm.target == claimTarget;
        })) {
        for (Condition& condition : judgement.conditions) {
            condition.withheld = applies ? Verdict::NotJudged : Verdict::DoesNotApply;
        }
        judgement.reason =
            applies
                ? "The claims are judged at the target 90%, which this study lacks."
                : "Nothing can be gamed: every feature that may change is a cause of the outcome.";
        return judgement;
    }
    for (Condition& condition : judgement.conditions) {
        for (const Method method : condition.methods) {
            if (const auto actors = tooFewActors(summary, method)) {
                condition.withheld = Verdict::TooFew;
                judgement.reason =
                    fmt::format("With {}, {} of {} people got an action that reaches the target.",
                                nameOf(method), *actors, summary.people);
            }
        }
    }
    return judgement;
}

} // namespace icr
