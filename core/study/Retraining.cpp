#include "core/study/Retraining.h"

#include "core/classifier/Classifier.h"
#include "core/model/Sampling.h"

namespace icr {
namespace {

/// Recruiting gives up on a classifier that rejects fewer than one in this many.
constexpr std::size_t triesEach = 200;

} // namespace

Result<Retraining> Retraining::recruit(const Cohort& cohort, const StudySettings& settings,
                                       const std::stop_token& stop)
{
    const Context& context = cohort.scenario().context;
    const Seed seed = derive(cohort.project().seed, StudyStream::Applicants);
    const std::size_t wanted = (settings.rounds + 1) * settings.individuals;
    Retraining result(cohort, settings);
    for (std::size_t row = 0;
         row < wanted * triesEach && result.applicantCount() < wanted && !stop.stop_requested();
         ++row) {
        const Seed noise = noiseOfRow(seed, row);
        auto person = simulate(context.model, noise);
        ICR_TRY(person);
        if (context.classifier->scoreOf(*person) < context.threshold) {
            result.m_applicants.push_back({noise, *std::move(person)});
        }
    }
    return result;
}

void Retraining::advise(std::size_t applicant, const std::stop_token& stop)
{
    auto& [noise, before, after] = m_applicants[applicant];
    for (const Method method : m_settings.methods) {
        after.emplace_back();
        const auto advice = m_cohort->recommend(before, method, {mainTarget(m_settings)}, stop);
        if (!advice || advice->front().status != Status::Found) {
            continue;
        }
        if (auto values =
                simulate(m_cohort->scenario().context.model, noise, advice->front().plan.action)) {
            after.back() = *std::move(values);
        }
    }
}

Result<std::vector<RoundResult>> Retraining::play(std::size_t method,
                                                  const std::stop_token& stop) const
{
    const Context& context = m_cohort->scenario().context;
    const Seed seed = derive(m_cohort->project().seed, StudyStream::Retraining);
    std::vector<Values> rows = m_cohort->scenario().training;
    // Each applicant is one person, and no cluster is known for them.
    Weighting weighting = m_cohort->scenario().weighting;
    weighting.clusters.clear();
    std::shared_ptr<const Classifier> classifier = context.classifier;
    std::vector<RoundResult> rounds(m_settings.rounds + 1);
    for (std::size_t round = 0; round < rounds.size() && !stop.stop_requested(); ++round) {
        if (round > 0) {
            for (std::vector<double>* list : {&weighting.counts, &weighting.weights}) {
                list->resize(list->empty() ? 0 : rows.size(), 1);
            }
            const auto trained = train(context.model, rows, m_cohort->project().classifier,
                                       derive(seed, round), stop, weighting);
            ICR_TRY(trained);
            classifier = *trained;
        }
        for (std::size_t at = round; at < m_applicants.size() && !stop.stop_requested();
             at += rounds.size()) {
            const auto accepts = [&](const Values& person) -> std::size_t {
                return classifier->scoreOf(person) >= context.threshold ? 1 : 0;
            };
            const std::optional<Values>& after = m_applicants[at].after[method];
            RoundResult& counts = rounds[round];
            ++counts.rejected;
            counts.acceptedIfIdle += accepts(m_applicants[at].before);
            counts.acceptedOfAll += accepts(after ? *after : m_applicants[at].before);
            if (after) {
                ++counts.acted;
                counts.accepted += accepts(*after);
                counts.improved += (*after)[context.model.outcome()] == 1 ? 1 : 0;
                rows.push_back(*after);
            }
        }
    }
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    return rounds;
}

} // namespace icr
