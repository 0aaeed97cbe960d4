#include "app/commands/Commands.h"

#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "core/checks/Independence.h"
#include "core/checks/MechanismCheck.h"
#include "core/io/tables/CsvWriter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

struct CheckArguments {
    std::string project;
    bool independences = false;
    bool effects = false;
};

Result<std::string> listMechanisms(const Project& project, const Model& model, Threads threads)
{
    ProgressLine progress("variables", model.size());
    const auto checks = checkMechanisms(project, model, progress.control(threads));
    ICR_TRY(checks);
    CsvWriter csv;
    csv.texts({"variable", "mechanism", "rows", "score", "linear_score", "smooth_score", "equation",
               "misses"})
        .endRow();
    for (const NodeId node : model.graph().nodes()) {
        const MechanismCheck& check = (*checks)[node];
        const bool hasParents = !model.graph().parents(node).empty();
        csv.text(model.name(node))
            .text(describeMechanism(project.variables[indexOf(node)], model.kind(node), hasParents))
            .number(static_cast<double>(check.rows))
            .number(hasParents ? check.score : gap)
            .number(check.linearScore.value_or(gap))
            .number(check.smoothScore.value_or(gap))
            .text(model.definition(node).equation)
            .text(check.misfit ? describe(check.misfit->finding.where) : "")
            .endRow();
        if (check.misfit) {
            warn(describe(check.misfit->finding));
        }
    }
    return csv.str();
}

Result<std::string> listIndependences(const Project& project, const Model& model, Threads threads)
{
    const auto report = testIndependences(project, model, controlOf(threads));
    ICR_TRY(report);
    CsvWriter csv;
    csv.texts({"first", "second", "given", "correlation", "p", "adjusted_p", "verdict", "reversal"})
        .endRow();
    for (const IndependenceTest& test : report->tests) {
        std::vector<std::string> given(test.given.size());
        std::ranges::transform(test.given, given.begin(),
                               [&](NodeId id) { return model.name(id); });
        csv.text(model.name(test.first))
            .text(model.name(test.second))
            .text(fmt::format("{}", fmt::join(given, "; ")))
            .number(test.correlation)
            .number(test.pValue)
            .number(test.adjustedP)
            .text(test.rejected() ? "rejected" : "not rejected")
            .text(test.reversal ? model.name(test.reversal->cause) + " -> " +
                                      model.name(test.reversal->effect)
                                : "")
            .endRow();
    }
    note(verdictOf(*report));
    return csv.str();
}

Result<std::string> listEffects(const Project& project, const Model& model, Threads threads)
{
    const auto effects = measureAllArrows(project, model, controlOf(threads));
    ICR_TRY(effects);
    CsvWriter csv;
    csv.texts({"cause", "effect", "from", "to", "level", "change", "change_low", "change_high",
               "sign", "opposed"})
        .endRow();
    for (const ArrowEffect& effect : *effects) {
        const auto [cause, node] = effect.edge;
        const char* basis = project.variables[indexOf(node)].fitted ? "supposed" : "typed";
        const Interval interval = effect.interval.value_or(Interval{gap, gap});
        csv.text(model.name(cause))
            .text(model.name(node))
            .text(model.format(cause, effect.from))
            .text(model.format(cause, effect.to))
            .text(effect.level ? model.format(node, *effect.level) : "")
            .number(effect.change)
            .number(interval.low)
            .number(interval.high)
            .text(!effect.interval              ? basis
                  : effect.trend != Trend::Free ? "required"
                  : effect.isSignUnsure()       ? "unsure"
                                                : "sure")
            .number(effect.opposed)
            .endRow();
    }
    return csv.str();
}

Result<std::string> checkProject(const CheckArguments& arguments, const CommonArguments& common)
{
    if (arguments.independences && arguments.effects) {
        return fail("--independences and --effects print different tables, so give one of them");
    }
    const auto project = setUpProject(arguments.project, common);
    ICR_TRY(project);
    auto csv = host().prepared(*project, common.threads).and_then([&](const Scenario& scenario) {
        return (arguments.independences ? listIndependences
                : arguments.effects
                    ? listEffects
                    : listMechanisms)(*project, scenario.context.model, common.threads);
    });
    return csv ? std::move(csv) : failAt(arguments.project, csv.error());
}

} // namespace

Command checkCommand()
{
    const auto declare = [](const Flags& flags, CheckArguments& arguments) {
        addProject(flags, arguments.project);
        flags.toggle("--independences", "Test the independences that the graph implies instead",
                     arguments.independences);
        flags.toggle("--effects", "List each arrow's effect with its interval instead",
                     arguments.effects);
    };
    return makeCommand<CheckArguments>(
        "check", "Score a project's equations against its table",
        "  icr check wcgs\n  icr check wcgs --effects\n  icr check wcgs --independences", declare,
        checkProject);
}

} // namespace icr::cli
