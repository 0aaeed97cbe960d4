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

std::vector<Condition> onlyIcrImproves(const std::vector<ArmSummary>& arms)
{
    const Figure improved = meanOf(arms, Method::IcrIndividual, Measure::Improved);
    std::vector<Condition> conditions{
        {"share improved by icr-ind", improved, Relation::AtLeast, leastImprovement}};
    for (const Method rival : rivals) {
        conditions.push_back({fmt::format("lead of icr-ind over {}", nameOf(rival)),
                              difference(improved, meanOf(arms, rival, Measure::Improved)),
                              Relation::AtLeast, leastLead});
    }
    return conditions;
}

std::vector<Condition> allAreAccepted(const std::vector<ArmSummary>& arms)
{
    std::vector<Condition> conditions;
    conditions.reserve(allMethods.size());
    for (const Method method : allMethods) {
        conditions.push_back({fmt::format("share accepted after {}", nameOf(method)),
                              meanOf(arms, method, Measure::Accepted), Relation::AtLeast,
                              leastAcceptance});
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
        conditions.push_back({subject, dropOf(method), Relation::Below, largestDrop});
        conditions.push_back(
            {subject, dropOf(method), Relation::Below, rivalsDrop, "mean loss of CE and CR"});
    }
    return conditions;
}

Condition costsMore(const std::vector<ArmSummary>& arms, Method method, Method rival)
{
    return {fmt::format("cost of {}", nameOf(method)), meanOf(arms, method, Measure::Cost),
            Relation::Above, meanOf(arms, rival, Measure::Cost),
            fmt::format("cost of {}", nameOf(rival))};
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
    return verdict == Verdict::Holds         ? "holds"
           : verdict == Verdict::DoesNotHold ? "does not hold"
                                             : "not judged";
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
    const Figure room = margin();
    if (!room) {
        return Verdict::NotJudged;
    }
    return *room > (relation == Relation::AtLeast ? -rounding : rounding) ? Verdict::Holds
                                                                          : Verdict::DoesNotHold;
}

Verdict Judgement::verdict() const
{
    for (const Verdict worst : {Verdict::DoesNotHold, Verdict::NotJudged}) {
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

} // namespace icr
