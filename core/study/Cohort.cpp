#include "core/study/Cohort.h"

#include "core/advice/Advise.h"
#include "core/classifier/Classifier.h"
#include "core/data/Weighting.h"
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

std::vector<Person> chooseRejected(const Scenario& scenario, std::size_t most, Seed projectSeed)
{
    std::vector<Person> people = scenario.rejected();
    const bool even = scenario.weighting.isEven();
    if (!scenario.weighting.isPlain()) {
        std::ranges::sort(people, [](const Person& a, const Person& b) {
            return isSamePerson(a.values, b.values)
                       ? a.weight < b.weight
                       : std::ranges::lexicographical_compare(a.values, b.values, isLowerNumber);
        });
    }
    Random(derive(projectSeed, StudyStream::Choice)).shuffle(people);
    if (even || people.empty()) {
        people.resize(std::min(people.size(), most));
        return people;
    }
    std::vector<double> weights(people.size());
    std::ranges::transform(people, weights.begin(), &Person::weight);
    std::vector<Person> chosen;
    for (const std::size_t at : spacedByWeight(weights, std::min(scenario.rejectedCount(), most))) {
        people[at].weight = 1;
        chosen.push_back(people[at]);
        ++people[at].copy;
    }
    return chosen;
}

Cohort::Cohort(Project project, StudySettings settings, Scenario scenario)
    : m_project(std::move(project)), m_settings(std::move(settings)),
      m_scenario(std::move(scenario)),
      m_people(chooseRejected(m_scenario, m_settings.individuals, m_project.seed))
{
    std::ranges::sort(m_people, {},
                      [](const Person& person) { return std::pair(person.row, person.copy); });
}

Result<Cohort> Cohort::gather(Project project, const StudySettings& settings,
                              const std::stop_token& stop)
{
    auto scenario = prepare(project, stop);
    ICR_TRY(scenario);
    Cohort cohort(std::move(project), settings, *std::move(scenario));
    cohort.m_refits = refit(cohort.m_scenario, cohort.m_project.classifier, settings.refits, stop);
    auto safeguards =
        safeguardsOfCriterion(cohort.m_project, cohort.m_scenario, {Threads::One, stop});
    ICR_TRY(safeguards);
    cohort.m_safeguards = *std::move(safeguards);
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    return cohort;
}

Result<std::vector<Recommendation>> Cohort::recommend(const Values& person, Method method,
                                                      std::vector<double> targets,
                                                      const std::stop_token& stop) const
{
    const Context& context = m_scenario.context;
    AdviceRequest request = requestOf(m_project, context.model, method);
    request.search.targets = std::move(targets);
    request.search.targets.resize(method == Method::Ce ? 1 : request.search.targets.size());
    request.search.aim = m_settings.aim;
    // Nobody acts on a plan that misses its target.
    request.search.outOfReach = OutOfReach::MostConfident;
    Values features = person;
    features[context.model.outcome()] = 0;
    return advise(features, context, m_safeguards, request, {stop}).map([](PersonAdvice advice) {
        return std::move(advice.search.recommendations);
    });
}

Treatment Cohort::treat(const Person& person, const std::stop_token& stop) const
{
    Treatment treatment{{person}};
    std::vector<ArmResult>& all = treatment.participant.advice;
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
            ArmResult advice{recommendation.status, std::move(plan.action), plan.cost,
                             plan.confidence.value, plan.improvement.value};
            if (advice.status == Status::Found) {
                if (const auto realised = carryOut(person, method, advice.action)) {
                    advice.realised = *realised;
                } else {
                    note(realised.error());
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

Result<RealisedOutcome> Cohort::carryOut(const Person& person, Method method,
                                         const Action& action) const
{
    const Context& context = m_scenario.context;
    const Model& model = context.model;
    const Seed noise = noiseOfRow(derive(m_project.seed, StudyStream::Noise), person.row);
    const auto after =
        m_project.table
            ? enactUnderModel(model, person.values,
                              person.copy == 0 ? noise : derive(noise, ~person.copy), action)
            : simulate(model, noiseOfRow(sampleSeedOf(m_project), person.row), action);
    ICR_TRY(after);
    const auto accepts = [&](const std::shared_ptr<const Classifier>& classifier) {
        return classifier->scoreOf(*after) >= context.threshold;
    };
    RealisedOutcome realised{(*after)[model.outcome()] == 1, accepts(context.classifier)};
    if (!m_refits.empty()) {
        realised.acceptedByRefits = static_cast<double>(std::ranges::count_if(m_refits, accepts)) /
                                    static_cast<double>(m_refits.size());
    }
    if (method == Method::IcrIndividual) {
        const auto abduction = Abduction::of(model, person.values);
        ICR_TRY(abduction);
        const auto predicted = abduction->predictAfter(action, *after);
        ICR_TRY(predicted || std::ranges::any_of(person.values, isGap) ? Result<double>()
                                                                       : predicted);
        if (predicted) {
            realised.acceptedIndividually = *predicted >= context.threshold;
        }
    }
    return realised;
}

} // namespace icr
