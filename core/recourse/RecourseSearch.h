#pragma once

#include "core/recourse/Recourse.h"
#include "core/recourse/proof/GlobalStep.h"
#include "core/search/Nsga2.h"

namespace icr {

/// What the rules allow and, for ICR, the table shows to help.
ActionSpace actionSpaceOf(const Forecast& forecast, Method method);

/// One search for one person. It can be run once. What it is given must outlive it.
class RecourseSearch {
public:
    /// There is a forecast for each graph, the project's own first.
    RecourseSearch(std::span<Forecast> forecasts, const PosteriorDraws* draws,
                   const RecourseOptions& options, std::stop_token stop);

    /// The plans that `run` would end in, if a short proof settles them all without a search.
    std::optional<Recourse> byProofAlone();
    /// Plans to start from, such as an earlier front, take the place of NSGA-II.
    Result<Recourse> run(std::span<const Plan> starts,
                         const std::function<void(SearchProgress)>& onGeneration);

private:
    bool proves() const
    {
        return m_options.search.localSearch && m_options.proofWork > 0 &&
               m_source.calledClassifier() == nullptr;
    }
    Seed seed() const;
    void adopt(std::span<const Plan> plans);
    SearchSummary evolve(const std::function<void(SearchProgress)>& onGeneration);
    Result<std::vector<Recommendation>> reachTargets();
    Result<std::vector<Recommendation>> spendBudget();
    /// Returns whether the last target was missed.
    bool climb(const std::function<void(double)>& reach);
    Trial restrain(Trial trial, double confidence);
    Result<Plan> planOf(Trial trial, const Estimate& confidence);
    Result<Plan> confirmedPlanOf(Trial trial);
    Result<Recommendation> recommend(double target);
    /// By rising cost and confidence.
    std::vector<Trial> confirmFront();
    void takeBestValue(Recommendation& missed, const std::vector<Trial>& front);
    Recourse resultOf(std::vector<Recommendation> recommendations);
    std::vector<Diagnostic> diagnostics();

    Forecast& m_forecast;
    const Context& m_context;
    const RecourseOptions& m_options;
    std::stop_token m_stop;
    ActionSpace m_space;
    ConfidenceSource m_source;
    Archive m_archive;
    GlobalStep m_global;
    std::vector<double> m_targets;
    double m_negligible;
    double m_ceiling = allButSure;
};

} // namespace icr
