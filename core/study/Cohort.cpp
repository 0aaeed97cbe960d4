#include "core/study/Cohort.h"

#include "core/advice/Advise.h"
#include "core/model/Sampling.h"
#include "core/study/Enactment.h"

namespace icr {

Seed seedOfRun(Seed projectSeed, std::size_t run)
{
    constexpr std::size_t nineDigits = 1'000'000'000;
    return run == 0
               ? projectSeed
               : Seed{
                     Random(derive(derive(projectSeed, StudyStream::Runs), run)).below(nineDigits)};
}

Cohort::Cohort(Project project, StudySettings settings, Scenario scenario)
    : m_project(std::move(project)), m_settings(std::move(settings)),
      m_scenario(std::move(scenario)), m_people(m_scenario.rejected())
{
    Random(derive(m_project.seed, StudyStream::Choice)).shuffle(m_people);
    m_people.resize(std::min(m_people.size(), m_settings.individuals));
    std::ranges::sort(m_people, {}, &Person::row);
}

Result<Cohort> Cohort::gather(Project project, const StudySettings& settings,
                              const std::stop_token& stop)
{
    auto scenario = prepare(project, stop);
    ICR_TRY(scenario);
    Cohort cohort(std::move(project), settings, *std::move(scenario));
    cohort.m_refits = refit(cohort.m_scenario, cohort.m_project.classifier, settings.refits, stop);
    if (cohort.m_project.cautious) {
        // A study counts plans and warns of none, and never mixes cautious runs with others.
        const Safeguards safeguards =
            makeSafeguards(cohort.m_project, cohort.m_scenario, std::nullopt, {Threads::One, stop});
        if (safeguards.refitFailure) {
            return fail(*safeguards.refitFailure);
        }
        cohort.m_models = safeguards.refits;
    }
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    return cohort;
}

Result<std::vector<Recommendation>> Cohort::recommend(const Values& person, Method method,
                                                      std::vector<double> targets,
                                                      const std::stop_token& stop) const
{
    RecourseOptions options = recourseOptionsOf(m_project);
    options.method = method;
    options.targets = std::move(targets);
    options.aim.reset();
    if (method == Method::Ce) {
        options.targets.resize(1);
    }
    Values features = person;
    features[m_scenario.context.model.outcome()] = 0;
    auto advice = advise(
        features, m_scenario.context, {.refits = aimsAtImprovement(method) ? m_models : nullptr},
        {.search = std::move(options), .caution = cautionOf(m_project), .stop = stop});
    ICR_TRY(advice);
    std::vector<Recommendation> recommendations;
    for (AdvisedPlan& plan : advice->plans) {
        recommendations.push_back(std::move(plan.recommendation));
    }
    return recommendations;
}

Treatment Cohort::treat(const Person& person, const std::stop_token& stop) const
{
    Treatment treatment{{person}};
    std::vector<Advice>& all = treatment.participant.advice;
    all.reserve(armsOf(m_settings).size());
    const auto note = [&](const Error& error) {
        treatment.fault = treatment.fault.value_or(error);
    };
    for (const Method method : m_settings.methods) {
        auto recommendations = recommend(person.values, method, m_settings.targets, stop);
        if (!recommendations) {
            note(recommendations.error());
            all.resize(all.size() + (method == Method::Ce ? 1 : m_settings.targets.size()));
            continue;
        }
        for (Recommendation& recommendation : *recommendations) {
            Plan& plan = recommendation.plan;
            Advice advice{recommendation.status, std::move(plan.action), plan.cost,
                          plan.confidence.value, plan.improvement.value};
            if (advice.status == Status::Found) {
                if (const auto aftermath = carryOut(person, method, advice.action)) {
                    advice.aftermath = *aftermath;
                } else {
                    note(aftermath.error());
                    advice = {};
                }
            }
            all.push_back(std::move(advice));
        }
    }
    if (const auto idle = carryOut(person, Method::IcrIndividual, {})) {
        treatment.participant.idle = *idle;
    }
    return treatment;
}

Result<Aftermath> Cohort::carryOut(const Person& person, Method method, const Action& action) const
{
    const Context& context = m_scenario.context;
    const Model& model = context.model;
    const auto after =
        m_project.table
            ? enactUnderModel(model, person.values,
                              noiseOfRow(derive(m_project.seed, StudyStream::Noise), person.row),
                              action)
            : simulate(model, noiseOfRow(sampleSeedOf(m_project), person.row), action);
    ICR_TRY(after);
    const auto accepts = [&](const std::shared_ptr<const Classifier>& classifier) {
        return classifier->scoreOf(*after) >= context.threshold;
    };
    Aftermath aftermath{(*after)[model.outcome()] == 1, accepts(context.classifier)};
    if (!m_refits.empty()) {
        aftermath.acceptedByRefits = static_cast<double>(std::ranges::count_if(m_refits, accepts)) /
                                     static_cast<double>(m_refits.size());
    }
    if (method == Method::IcrIndividual) {
        const auto abduction = Abduction::of(model, person.values);
        ICR_TRY(abduction);
        const auto predicted = abduction->predictAfter(action, *after);
        ICR_TRY(predicted);
        aftermath.acceptedIndividually = *predicted >= context.threshold;
    }
    return aftermath;
}

} // namespace icr
