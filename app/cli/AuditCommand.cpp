#include "app/cli/Commands.h"
#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "core/io/reports/AuditCsv.h"
#include "core/project/editing/ModelMatching.h"

namespace icr::cli {
namespace {

struct AuditArguments {
    std::string project;
    std::size_t people = defaultAuditedPeople;
    std::optional<double> target;
    std::string group;
    SearchArguments search;
};

Result<std::string> auditProject(const AuditArguments& arguments, const CommonArguments& common)
{
    auto project = setUpProject(arguments.project, common, arguments.search);
    ICR_TRY(project);
    project->target = arguments.target.value_or(project->target);
    const auto scenario = prepare(*project);
    if (!scenario) {
        return failAt(arguments.project, scenario.error());
    }
    const Model& model = scenario->context.model;
    const auto group = arguments.group.empty() ? usualGroup(*project, model)
                                               : variableNamed(*project, arguments.group);
    if (!group) {
        return failAt("--group", group.error());
    }
    if (const auto doubt = doubtOfMatch(*project, *scenario)) {
        warn(*doubt);
    }
    const auto audit = [&] {
        ProgressLine progress("people", std::min(arguments.people, scenario->rejected().size()));
        return auditGaming(
            *project, *scenario, arguments.people,
            {common.threads, {}, [&](std::size_t, std::size_t) { progress.advance(); }});
    }();
    if (!audit) {
        return failAt(arguments.project, audit.error());
    }
    note(fmt::format(
        "The classifier ({}) accepts from a score of {:.4g}. For {} of {} rejected people, the "
        "cheapest way to acceptance takes less than a tenth off a real risk.",
        describe(project->classifier), scenario->context.threshold, audit->gaming,
        audit->cases.size()));
    std::ranges::for_each(audit->caveats, note);
    return auditAsCsv(*audit, model, *group);
}

} // namespace

Command auditCommand()
{
    const auto declare = [](const Flags& flags, AuditArguments& arguments) {
        addProject(flags, arguments.project);
        flags.count("--limit", "At most N rejected people, chosen at random (default: 200)",
                    arguments.people, 1, maxRows);
        flags.probability("--target", "The confidence of both kinds of advice", arguments.target);
        flags.text({"--group", "NAME", "Count who has no way to acceptance by this variable"},
                   arguments.group);
        addClassifier(flags, arguments.search.classifier);
        addSearch(flags, arguments.search);
    };
    return makeCommand<AuditArguments>(
        "audit", "Tell whether the classifier can be gamed",
        "  icr audit 7var-covid\n"
        "  icr audit wcgs --classifier-file model.json --threshold 0.85 --group age0",
        declare, auditProject);
}

} // namespace icr::cli
