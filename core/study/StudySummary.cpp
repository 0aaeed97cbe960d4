#include "core/study/StudySummary.h"

#include "core/data/Summary.h"
#include <functional>
#include <map>

namespace icr {
namespace {

using ValueOfPerson = std::function<std::optional<double>(const Participant&, Measure)>;

std::optional<double> idleMeasureOf(const Participant& participant, Measure measure, NodeId outcome)
{
    if (std::ranges::count(observedMeasures, measure) == 0 ||
        indexOf(outcome) >= participant.person.values.size()) {
        return std::nullopt;
    }
    // Everyone in a study is rejected, and their own outcome is known.
    const RealisedOutcome known{.improved = participant.person.values[outcome] == 1};
    return measureOf({.realised = participant.idle.value_or(known)}, measure);
}

/// With `everyone`, there is no mean unless each person has a value.
std::optional<double> meanOf(const RunResults& run, const ValueOfPerson& valueOf, Measure measure,
                             bool everyone)
{
    // A running mean cannot overflow where a sum of costs could.
    double mean = 0;
    double sum = 0;
    double count = 0;
    for (const auto& participant : run.participants) {
        if (const auto value = valueOf(*participant, measure)) {
            ++count;
            sum += *value;
            mean += (*value - mean) / count;
        } else if (everyone) {
            return std::nullopt;
        }
    }
    return count == 0 ? std::nullopt : std::optional(std::isfinite(sum) ? sum / count : mean);
}

ArmSummary summarizeArm(const ProjectResults& project, const Arm& arm, Base base,
                        const ValueOfPerson& valueOf)
{
    ArmSummary summary{arm};
    summary.runs = static_cast<std::size_t>(std::ranges::count_if(
        project.runs, [](const RunResults& run) { return !run.participants.empty(); }));
    for (const Measure measure : allMeasures) {
        std::vector<double> means;
        for (const RunResults& run : project.runs) {
            if (const auto mean = meanOf(run, valueOf, measure, base == Base::Rejected)) {
                means.push_back(*mean);
            }
        }
        summary[measure] = spreadOf(std::move(means));
    }
    return summary;
}

ActedOn countChanges(const ProjectResults& project, std::size_t arm)
{
    ActedOn result{.changed = PerNode<std::size_t>(project.model.size())};
    for (const RunResults& run : project.runs) {
        for (const auto& participant : run.participants) {
            const ArmResult& advice = participant->advice[arm];
            if (!advice.realised) {
                continue;
            }
            std::size_t causes = 0;
            for (const Change& change : advice.action) {
                ++result.changed[change.node];
                causes += project.model.role(change.node) == CausalRole::Cause ? 1 : 0;
            }
            ++result.actors;
            result.causesOnly += causes == advice.action.size() ? 1 : 0;
            result.nonCausesOnly += causes == 0 ? 1 : 0;
        }
    }
    return result;
}

RoundSummary summarizeRound(const ProjectResults& project, std::size_t method, std::size_t round)
{
    using Count = std::size_t RoundResult::*;
    const auto shareOf = [&](Count part, Count whole) {
        std::vector<double> shares;
        for (const RunResults& run : project.runs) {
            if (const RoundResult counts =
                    run.retraining.empty() ? RoundResult() : run.retraining[method][round];
                counts.*whole > 0) {
                shares.push_back(static_cast<double>(counts.*part) /
                                 static_cast<double>(counts.*whole));
            }
        }
        return spreadOf(std::move(shares));
    };
    return {shareOf(&RoundResult::accepted, &RoundResult::acted),
            shareOf(&RoundResult::improved, &RoundResult::acted),
            shareOf(&RoundResult::acceptedOfAll, &RoundResult::rejected),
            shareOf(&RoundResult::acceptedIfIdle, &RoundResult::rejected)};
}

ProjectSummary summarizeProject(const StudyResults& results, const ProjectResults& project)
{
    const ValueOfPerson ifIdle = [&](const Participant& participant, Measure measure) {
        return idleMeasureOf(participant, measure, project.model.outcome());
    };
    ProjectSummary summary{.idle = summarizeArm(project, {}, Base::Rejected, ifIdle)};
    for (std::size_t arm = 0; arm < results.arms.size(); ++arm) {
        const Arm& own = results.arms[arm];
        const ValueOfPerson ifActed = [arm](const Participant& participant, Measure measure) {
            return measureOf(participant.advice[arm], measure);
        };
        const ValueOfPerson either = [&](const Participant& participant, Measure measure) {
            return participant.advice[arm].realised ? ifActed(participant, measure)
                                                    : ifIdle(participant, measure);
        };
        summary.arms.push_back(summarizeArm(project, own, Base::Acted, ifActed));
        ArmSummary overAll = summarizeArm(project, own, Base::Rejected, either);
        for (const Measure measure :
             {Measure::Recommended, Measure::Confidence, Measure::ExpectedImprovement}) {
            overAll[measure] = summary.arms.back()[measure];
        }
        if (own.method != Method::IcrIndividual) {
            overAll[Measure::AcceptedIndividualized].reset();
        }
        summary.armsOverAll.push_back(overAll);
        summary.actedOn.push_back(countChanges(project, arm));
    }
    const StudySettings& settings = results.settings;
    summary.retraining.resize(settings.rounds > 0 ? settings.methods.size() : 0);
    for (std::size_t method = 0; method < summary.retraining.size(); ++method) {
        for (std::size_t round = 0; round <= settings.rounds; ++round) {
            summary.retraining[method].push_back(summarizeRound(project, method, round));
        }
    }
    std::vector<double> thresholds;
    for (const RunResults& run : project.runs) {
        summary.people += run.participants.size();
        if (!run.participants.empty()) {
            thresholds.push_back(run.threshold);
        }
    }
    if (const auto threshold = spreadOf(std::move(thresholds))) {
        summary.threshold = threshold->mean;
    }
    return summary;
}

} // namespace

std::optional<Spread> spreadOf(std::vector<double> values)
{
    if (values.empty()) {
        return std::nullopt;
    }
    const bool several = values.size() > 1;
    const Summary summary = summarize(std::move(values));
    return Spread{summary.mean, several && std::isfinite(summary.deviation)
                                    ? std::optional(summary.deviation)
                                    : std::nullopt};
}

std::string_view nameOf(Measure measure)
{
    constexpr std::array<std::string_view, allMeasures.size()> names{
        "recommended",    "improved", "accepted",   "accepted_individualized",
        "accepted_refit", "cost",     "confidence", "expected_improvement"};
    return names[static_cast<std::size_t>(measure)];
}

std::optional<double> measureOf(const ArmResult& advice, Measure measure)
{
    if (!advice.realised) {
        return measure == Measure::Recommended ? std::optional(0.0) : std::nullopt;
    }
    const RealisedOutcome& realised = *advice.realised;
    switch (measure) {
    case Measure::Recommended:
        return 1;
    case Measure::Improved:
        return realised.improved;
    case Measure::Accepted:
        return realised.accepted;
    case Measure::AcceptedIndividualized:
        return realised.acceptedIndividually;
    case Measure::AcceptedRefit:
        return realised.acceptedByRefits;
    case Measure::Cost:
        return advice.cost;
    case Measure::Confidence:
        return isGap(advice.confidence) ? std::nullopt : std::optional(advice.confidence);
    case Measure::ExpectedImprovement:
        break;
    }
    return advice.improvement;
}

const ArmSummary* findArm(const std::vector<ArmSummary>& summaries, const Arm& arm)
{
    const auto found = std::ranges::find(summaries, arm, &ArmSummary::arm);
    return found == summaries.end() ? nullptr : &*found;
}

std::vector<ProjectSummary> summarize(const StudyResults& results)
{
    std::vector<ProjectSummary> summaries;
    summaries.reserve(results.projects.size());
    for (const ProjectResults& project : results.projects) {
        summaries.push_back(summarizeProject(results, project));
    }
    return summaries;
}

std::vector<AverageCost> averageCosts(const std::vector<ProjectSummary>& summaries)
{
    std::map<Method, std::vector<double>> costs;
    for (const ProjectSummary& project : summaries) {
        for (const ArmSummary& summary : project.arms) {
            std::vector<double>& own = costs[summary.arm.method];
            if (const auto& cost = summary[Measure::Cost]) {
                own.push_back(cost->mean);
            }
        }
    }
    std::vector<AverageCost> averages;
    averages.reserve(costs.size());
    for (const auto& [method, own] : costs) {
        averages.push_back({method, own.size(), spreadOf(own)});
    }
    return averages;
}

} // namespace icr
