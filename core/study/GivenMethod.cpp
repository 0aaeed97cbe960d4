#include "core/study/GivenMethod.h"

#include "core/advice/Advise.h"
#include "core/base/Text.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "core/study/Cohort.h"
#include "core/study/Study.h"

namespace icr {
namespace {

struct CheapestMatch {
    double cost = gap;
    bool isProven = false;
};

/// Under the project's rules, but without its caution or any further aim.
CheapestMatch cheapestMatch(const Cohort& cohort, const Values& person, Method method,
                            double chance, const std::stop_token& stop)
{
    // The given plan itself must count as reaching its own chance, whatever the rounding.
    const double target = std::clamp(chance - 1e-9, 1e-9, 1 - 1e-9);
    const auto found = findRecourse(
        cohort.scenario().context, person,
        {.method = method, .targets = {target}, .search = cohort.project().search}, {stop});
    if (!found || found->recommendations.front().status == Status::Unreachable) {
        return {};
    }
    const Recommendation& best = found->recommendations.front();
    return {best.plan.cost,
            best.status == Status::Already || best.proof.kind == Proof::Kind::Complete};
}

Result<void> addGivenAction(const Cohort& cohort, const Person& person, const Action& action,
                            Participant& participant, const std::stop_token& stop)
{
    const Context& context = cohort.scenario().context;
    Values features = person.values;
    features[context.model.outcome()] = 0;
    const auto plan = Forecast::of(context, features).and_then([&](Forecast forecast) {
        return forecast.assess(action, Method::IcrIndividual);
    });
    ICR_TRY(plan);
    const auto realised = cohort.carryOut(person, Method::Given, action);
    ICR_TRY(realised);
    participant.advice.back() = {Status::Found,           action,   plan->cost, gap,
                                 plan->improvement.value, *realised};
    const CheapestMatch improving =
        cheapestMatch(cohort, features, Method::IcrIndividual, plan->improvement.value, stop);
    const CheapestMatch accepted =
        cheapestMatch(cohort, features, Method::CrIndividual, plan->acceptance.value, stop);
    participant.yardstick = {improving.cost, accepted.cost, improving.isProven && accepted.isProven,
                             !brokenRules(context, features, action).empty()};
    return {};
}

Result<void> addGivenRun(const StudyResults& results, StudyPlace place, RunResults& run,
                         const std::map<StudyPlace, Action>& actions, const FitControl& control)
{
    const auto cohort = Cohort::gather(projectOfRun(results.projects[place.project], place.run),
                                       results.settings, control.stop);
    ICR_TRY(cohort);
    std::vector<Person> people(run.participants.size());
    for (std::size_t at = 0; at < people.size(); ++at) {
        people[at] = run.participants[at]->person;
        people[at].copy =
            at > 0 && people[at - 1].row == people[at].row ? people[at - 1].copy + 1 : 0;
    }
    std::vector<Result<void>> done(people.size());
    forEachCounted(people.size(), control, [&](std::size_t at) {
        Participant participant = *run.participants[at];
        participant.advice.resize(results.arms.size());
        participant.advice.back() = {.status = Status::Unreachable, .confidence = gap};
        participant.yardstick.reset();
        if (const auto own = actions.find({place.project, place.run, people[at].row});
            own != actions.end() && !own->second.empty()) {
            done[at] = atPlace(
                fmt::format("row {} of run {}", people[at].row + 1, place.run + 1),
                addGivenAction(*cohort, people[at], own->second, participant, control.stop));
        }
        run.participants[at] = std::make_shared<const Participant>(std::move(participant));
    });
    if (!run.retraining.empty()) {
        run.retraining.resize(results.settings.methods.size(),
                              std::vector<RoundResult>(results.settings.rounds + 1));
    }
    const auto failed = std::ranges::find_if(done, std::logical_not());
    return control.stop.stop_requested() ? failAsCancelled()
           : failed != done.end()        ? *failed
                                         : Result<void>();
}

} // namespace

Result<StudyResults> withGivenMethod(StudyResults results, const std::string& name,
                                     const std::map<StudyPlace, Action>& actions,
                                     const FitControl& control)
{
    StudySettings& settings = results.settings;
    if (trim(name).empty() || parseMethod(foldName(name))) {
        return fail("{} cannot be the name of a further method", quote(name));
    }
    if (std::exchange(settings.givenName, name).empty()) {
        settings.methods.push_back(Method::Given);
    }
    results.arms = armsOf(settings);
    const std::size_t runs = results.projects.size() * settings.runs;
    for (std::size_t at = 0; at < runs; ++at) {
        const StudyPlace place{at / settings.runs, at % settings.runs};
        RunResults& run = results.projects[place.project].runs[place.run];
        const auto count = [&](std::size_t done, std::size_t all) {
            if (control.onProgress) {
                control.onProgress(at * all + done, runs * all);
            }
        };
        ICR_TRY(run.participants.empty()
                    ? Result<void>()
                    : atPlace(results.projects[place.project].name,
                              addGivenRun(results, place, run, actions,
                                          {control.threads, control.stop, count})));
    }
    return results;
}

GivenSummary summarizeGivenMethod(const ProjectResults& project)
{
    GivenSummary summary;
    const auto add = [](GivenSummary::Comparison& means, double cost, double cheapest) {
        if (!isGap(cheapest)) {
            const double share = 1 / static_cast<double>(++means.people);
            means.cost = share == 1 ? cost : std::lerp(means.cost, cost, share);
            means.cheapest = share == 1 ? cheapest : std::lerp(means.cheapest, cheapest, share);
        }
    };
    for (const RunResults& run : project.runs) {
        for (const auto& participant : run.participants) {
            if (const std::optional<Yardstick>& own = participant->yardstick) {
                ++summary.acted;
                add(summary.improvement, participant->advice.back().cost, own->forImprovement);
                add(summary.acceptance, participant->advice.back().cost, own->forAcceptance);
                summary.proven += own->isProven ? 1 : 0;
                summary.breakingRules += own->breaksRules ? 1 : 0;
            }
        }
    }
    return summary;
}

std::string givenMethodInWords(const StudyResults& results, std::size_t project)
{
    const GivenSummary summary = summarizeGivenMethod(results.projects[project]);
    if (summary.acted == 0) {
        return {};
    }
    const auto beside = [&](const GivenSummary::Comparison& own, std::string_view what) {
        return own.people == 0
                   ? fmt::format("no allowed plan has the same {}", what)
                   : fmt::format("{:.3g} against {:.3g} for the cheapest plan with the same {}{}",
                                 own.cost, own.cheapest, what,
                                 own.people < summary.acted
                                     ? fmt::format(" (where there is one: {} people)", own.people)
                                     : "");
    };
    return fmt::format("The mean cost of {}: {}, and {}. Both are proven for {} of its {} actions, "
                       "and {} break a rule.",
                       results.settings.givenName, beside(summary.improvement, "improvement"),
                       beside(summary.acceptance, "acceptance"), summary.proven, summary.acted,
                       summary.breakingRules);
}

} // namespace icr
