#include "core/study/StudySummary.h"

#include "core/data/Summary.h"

namespace icr {
namespace {

std::optional<double> meanOf(const RunResults& run, std::size_t arm, Measure measure)
{
    // A running mean cannot overflow where a sum of costs could.
    double mean = 0;
    double sum = 0;
    double count = 0;
    for (const auto& participant : run.participants) {
        if (const auto value = measureOf(participant->advice[arm], measure)) {
            ++count;
            sum += *value;
            mean += (*value - mean) / count;
        }
    }
    return count == 0 ? std::nullopt : std::optional(std::isfinite(sum) ? sum / count : mean);
}

ArmSummary summarizeArm(const ProjectResults& project, std::size_t place, const Arm& arm)
{
    ArmSummary summary{arm};
    summary.runs = static_cast<std::size_t>(std::ranges::count_if(
        project.runs, [](const RunResults& run) { return !run.participants.empty(); }));
    for (const Measure measure : allMeasures) {
        std::vector<double> means;
        for (const RunResults& run : project.runs) {
            if (const auto mean = meanOf(run, place, measure)) {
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
            const Advice& advice = participant->advice[arm];
            if (!advice.aftermath) {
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
    std::vector<double> accepted;
    std::vector<double> improved;
    for (const RunResults& run : project.runs) {
        if (run.retraining.empty() || run.retraining[method][round].acted == 0) {
            continue;
        }
        const RoundResult& counts = run.retraining[method][round];
        const auto acted = static_cast<double>(counts.acted);
        accepted.push_back(static_cast<double>(counts.accepted) / acted);
        improved.push_back(static_cast<double>(counts.improved) / acted);
    }
    return {spreadOf(std::move(accepted)), spreadOf(std::move(improved))};
}

ProjectSummary summarizeProject(const StudyResults& results, const ProjectResults& project)
{
    ProjectSummary summary;
    for (std::size_t arm = 0; arm < results.arms.size(); ++arm) {
        summary.arms.push_back(summarizeArm(project, arm, results.arms[arm]));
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

std::optional<double> measureOf(const Advice& advice, Measure measure)
{
    if (!advice.aftermath) {
        return measure == Measure::Recommended ? std::optional(0.0) : std::nullopt;
    }
    const Aftermath& aftermath = *advice.aftermath;
    switch (measure) {
    case Measure::Recommended:
        return 1;
    case Measure::Improved:
        return aftermath.improved;
    case Measure::Accepted:
        return aftermath.accepted;
    case Measure::AcceptedIndividualized:
        return aftermath.acceptedIndividually;
    case Measure::AcceptedRefit:
        return aftermath.acceptedByRefits;
    case Measure::Cost:
        return advice.cost;
    case Measure::Confidence:
        return advice.confidence;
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

} // namespace icr
