#include "core/lesson/Rehearsal.h"

#include "core/base/Text.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/tables/People.h"
#include "core/lesson/Staging.h"
#include <map>

namespace icr {
namespace {

Result<void> checkHighlight(const Model& model, const std::string& name)
{
    constexpr std::string_view card = "feature ";
    if (name.starts_with(card)) {
        return findFeature(model, name.substr(card.size())).map([](NodeId) {});
    }
    const std::vector<std::string> controls{
        "gauges",         "improvement",      "acceptance",      "cost",
        "interval",       "target",           "method",          "featureCards",
        "front",          "actionGraph",      "methods",         "map",
        "causesOnly",     "replay",           "convergence",     "population",
        "searchSettings", "improvementChart", "acceptanceChart", "refitChart",
        "costChart",      "retrainingChart",  "independences",   "summary",
        "crowds",         "abduction",        "whatIfWrong",     "auditPage"};
    if (name.empty() || parseMethod(name) || std::ranges::count(controls, name) > 0) {
        return {};
    }
    const auto likely = closestName(name, controls);
    return fail("there is no control {} to highlight{}", quote(name),
                likely ? "; did you mean " + quote(*likely) + '?' : "");
}

/// The projects that are read already, by their names in the lesson.
using ReadProjects = std::map<std::string, std::shared_ptr<const Project>>;

Result<void> rehearseStep(const LessonStep& step, ReadProjects& read, const std::stop_token& stop)
{
    std::shared_ptr<const Project>& original = read[step.scene.project];
    const auto staged = stageScene(step.scene, original, stop);
    ICR_TRY(staged);
    original = staged->original;
    const auto model = buildModel(staged->project);
    ICR_TRY(model);
    for (const Phrase& phrase : step.text) {
        if (phrase.figure && !phrase.figure->variable.empty()) {
            ICR_TRY(findFeature(*model, phrase.figure->variable));
        }
    }
    if (!step.scene.abduction.empty()) {
        ICR_TRY(findFeature(*model, step.scene.abduction));
    }
    return checkHighlight(*model, step.scene.highlight);
}

Result<void> checkLimits(const Requirement& requirement)
{
    for (const auto& limit : {requirement.min, requirement.max}) {
        const double* value = limit ? std::get_if<double>(&*limit) : nullptr;
        if (value != nullptr && *value > 1 && requirement.figure &&
            isProbability(requirement.figure->quantity)) {
            return fail("a chance is at most 1, so write {:g} for {:g}%", *value / 100, *value);
        }
    }
    return {};
}

} // namespace

Result<StagedScene> stageScene(const Scene& scene, std::shared_ptr<const Project> original,
                               const std::stop_token& stop)
{
    if (!original) {
        auto loaded = scene.project.starts_with('{') ? parseProject(scene.project)
                                                     : openProject(scene.project);
        ICR_TRY(loaded);
        original = std::make_shared<const Project>(std::move(loaded->project));
    }
    const auto project = stageProject(*original, scene, stop);
    ICR_TRY(project);
    const auto model = buildModel(*project);
    ICR_TRY(model);
    StagedScene staged{original, *project};
    if (!scene.person.empty()) {
        ICR_TRY(personOf(*model, scene.person).map([&](const Values& values) {
            staged.person = values;
        }));
    }
    if (scene.whatIf) {
        ICR_TRY(changesOf(*model, *scene.whatIf).map([&](const Action& changes) {
            staged.whatIf = changes;
        }));
    }
    return staged;
}

Result<void> rehearse(const Lesson& lesson, const std::stop_token& stop)
{
    ReadProjects read;
    for (std::size_t at = 0; at < lesson.steps.size() && !stop.stop_requested(); ++at) {
        ICR_TRY(
            atPlace(fmt::format("step {}", at + 1), rehearseStep(lesson.steps[at], read, stop)));
    }
    const Exercise& exercise = lesson.exercise;
    for (std::size_t at = 0; at < exercise.requirements.size(); ++at) {
        const Requirement& wanted = exercise.requirements[at];
        Passage figures = wanted.hint;
        figures.push_back({.figure = wanted.figure});
        const auto sound = checkLimits(wanted).and_then([&] {
            return rehearseStep({figures, lesson.steps.back().scene}, read, stop);
        });
        if (!sound) {
            return failAt(fmt::format("check {}", at + 1), sound.error());
        }
    }
    return atPlace("solution", rehearseStep({exercise.praise, exercise.solution}, read, stop));
}

} // namespace icr
