#include "app/commands/Commands.h"
#include "app/flags/Console.h"
#include "app/flags/PeopleChoice.h"
#include "app/flags/ProjectSetup.h"
#include "core/base/DiagnosticWords.h"
#include "core/io/reports/AuditCsv.h"
#include "core/project/editing/ModelMatching.h"

namespace icr::cli {
namespace {

struct AuditArguments {
    std::string project;
    std::size_t people = defaultAuditedPeople;
    std::string group;
    AdviceArguments advice;
    PeopleArguments others;
};

Result<std::string> auditProject(const AuditArguments& arguments, const CommonArguments& common)
{
    if (!arguments.advice.methods.empty()) {
        return fail("--method: the audit always compares cr-ind with icr-ind");
    }
    ICR_TRY(checkOneGoal(arguments.advice, "the audit"));
    const auto project = setUpProject(arguments.project, common, arguments.advice);
    ICR_TRY(project);
    const auto scenario = atPlace(arguments.project, host().prepared(*project, common.threads));
    ICR_TRY(scenario);
    const Model& model = scenario->context.model;
    const auto group =
        atPlace("--group", arguments.group.empty() ? usualGroup(*project, model)
                                                   : variableNamed(*project, arguments.group));
    ICR_TRY(group);
    if (const auto doubt = doubtOfMatch(*project, *scenario)) {
        warn(*doubt);
    }
    PeopleArguments file = arguments.others;
    file.assume = common.assume;
    const auto others = peopleOfFile(*project, *scenario, file);
    ICR_TRY(others);
    const auto rejected =
        others->empty() ? scenario->rejectedCount()
                        : static_cast<std::size_t>(std::ranges::count_if(
                              *others, [&](const Person& own) { return scenario->rejects(own); }));
    const auto audit = [&] {
        ProgressLine progress("people", std::min(arguments.people, rejected));
        return auditGaming(*project, *scenario, arguments.people, progress.control(common.threads),
                           *others);
    }();
    if (!audit) {
        return failAt(arguments.project, audit.error());
    }
    note(fmt::format(
        "The classifier ({}) accepts from a score of {:.4g}. For {} of {} rejected people, the "
        "cheapest way to acceptance takes less than a tenth off a real risk.",
        describe(project->classifier), scenario->context.threshold, audit->gaming,
        audit->cases.size()));
    if (project->aim) {
        note(fmt::format("All plans are {}.", describe(*project->aim)));
    }
    noteAll(audit->caveats);
    return auditAsCsv(*audit, model, *group);
}

} // namespace

Command auditCommand()
{
    const auto declare = [](const Flags& flags, AuditArguments& arguments) {
        addProject(flags, arguments.project);
        flags.count("--limit", "At most N rejected people, chosen at random (default: 200)",
                    arguments.people, 1, maxRows);
        flags.text({"--group", "NAME", "Count who has no way to acceptance by this variable"},
                   arguments.group);
        flags.text(
            {"--people", "FILE", "Audit on the people of this table, and not on the held-out half"},
            arguments.others.file);
        addTable(flags, arguments.others.table);
        addAdvice(flags, arguments.advice);
    };
    return makeCommand<AuditArguments>(
        "audit", "Tell whether the classifier can be gamed",
        "  icr audit 7var-covid\n"
        "  icr audit wcgs --classifier-file model.json --threshold 0.85 --group age0",
        declare, auditProject);
}

} // namespace icr::cli
