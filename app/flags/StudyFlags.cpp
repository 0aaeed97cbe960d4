#include "app/flags/StudyFlags.h"

#include "app/flags/Host.h"
#include "app/flags/ProjectSetup.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/reports/StudyPublished.h"
#include "core/study/Audit.h"

namespace icr::cli {

void addStudy(const Flags& flags, StudyArguments& study)
{
    const Flags group = flags.group(
        "Study", "By default the published protocol: every method at 0.75, 0.85, 0.9 and 0.95");
    group.count("--runs", "Runs, each with a sample of its own (default: 10)", study.runs, 1,
                maxStudyRuns);
    group.count("--individuals", "Rejected people in each run (default: 200)", study.individuals, 1,
                maxStudyIndividuals);
    group.count("--refits", "Classifiers fitted on bootstrap samples (default: 5)", study.refits, 0,
                maxStudyRefits);
    group.count("--rounds", "Rounds of retraining on those who acted (default: 0)", study.rounds, 0,
                maxStudyRounds);
    group.text({"--actions", "FILE", "Add another method's actions for the study's applicants"},
               study.actions);
    group.text({"--name", "NAME", "That method's name (default: the file's)"}, study.name);
    const StudySettings quick = quickStudy();
    group.toggle("--quick",
                 fmt::format("Default to {} runs of {} people, and {} rounds", quick.runs,
                             quick.individuals, quick.rounds),
                 study.quick);
    group.once({"--published", "SOURCE", "Add the figures of the reproduction or the original"},
               [&study](const std::string& word) -> Result<void> {
                   for (const auto source : {Publication::Reproduction, Publication::Original}) {
                       if (word == nameOf(source)) {
                           study.published = source;
                           return {};
                       }
                   }
                   return fail("{} is neither reproduction nor original", quote(word));
               });
    group.once({"--group", "NAME", "The variable that the audit groups people by"},
               [&study](const std::string& name) {
                   study.group = name;
                   return Result<void>();
               });
    group.count("--bins", "The most groups that a number is cut into (default: 4)", study.bins, 2,
                maxAuditBins);
}

Result<StudySettings> settingsOf(const StudyArguments& study, const AdviceArguments& advice,
                                 const std::vector<Project>& projects)
{
    if (study.actions.empty() && !study.name.empty()) {
        return fail("--name is for the method of --actions");
    }
    // Before minutes of work, and not after.
    ICR_TRY(study.actions.empty() ? Result<void>() : host().checkActions(study.actions));
    StudySettings settings = study.quick ? quickStudy() : StudySettings();
    if (!advice.methods.empty()) {
        settings.methods = advice.methods;
    }
    if (!advice.targets.empty()) {
        settings.targets = advice.targets;
    }
    ICR_TRY(checkCaution(advice, settings.methods));
    settings.aim = projects.front().aim;
    if (std::ranges::count(projects, settings.aim, &Project::aim) != std::ssize(projects)) {
        return fail("the projects have different aims; give --target, --budget or --risk-cut");
    }
    settings.runs = study.runs.value_or(settings.runs);
    settings.individuals = study.individuals.value_or(settings.individuals);
    settings.refits = study.refits.value_or(settings.refits);
    settings.rounds = study.rounds.value_or(settings.rounds);
    return settings;
}

Result<std::vector<Project>> setUpProjects(const std::vector<std::string>& namesOrPaths,
                                           const CommonArguments& common,
                                           const AdviceArguments& advice)
{
    std::vector<Project> projects;
    for (const std::string& given : namesOrPaths) {
        for (const std::string& name : given == "study" ? studyModelNames() : std::vector{given}) {
            auto project = setUpProject(name, common, advice);
            ICR_TRY(project);
            if (project->name.empty()) {
                project->name = textOfPath(pathOfText(name).stem());
            }
            projects.push_back(*std::move(project));
        }
    }
    return projects;
}

Result<std::string> findGroup(const std::vector<Project>& projects, std::string_view name)
{
    for (const Project& project : projects) {
        if (const auto node = variableNamed(project, name)) {
            return project.variables[indexOf(*node)].definition.name;
        }
    }
    return failAt("--group", variableNamed(projects.front(), name).error());
}

} // namespace icr::cli
