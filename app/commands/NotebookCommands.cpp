#include "app/commands/Commands.h"

#include "app/flags/Console.h"
#include "core/base/Text.h"
#include "core/io/project/WorkFile.h"
#include "core/io/reports/PinsCsv.h"
#include "core/notebook/SharedCopy.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

struct NotebookArguments {
    std::string project;
    bool modelOnly = false;
};

Result<LoadedWork> openWithNotebook(const std::string& project, const CommonArguments& common)
{
    if (common.seed) {
        return fail("--seed has no use here: the project is taken as it was saved");
    }
    auto work = host().work(project);
    ICR_TRY(work);
    std::ranges::for_each(work->warnings, warn);
    return work;
}

Result<std::string> listPins(const NotebookArguments& arguments, const CommonArguments& common)
{
    const auto work = openWithNotebook(arguments.project, common);
    ICR_TRY(work);
    const std::vector<PinnedPlan>& pins = work->notebook.pins;
    if (pins.empty()) {
        note("The project has no pinned plans. They are pinned in the window's Person workspace.");
        return pinsCsv({}, {});
    }
    const auto scenario = host().prepared(work->project, common.threads);
    const auto context = scenario.map([](const Scenario& own) { return &own.context; });
    std::vector<PinReview> reviews;
    for (const PinnedPlan& pin : pins) {
        if (const PinReview& review = reviews.emplace_back(reviewPin(pin, work->project, context));
            !review.now) {
            warn(fmt::format("{} cannot be worked out again: {}", quote(pin.name),
                             review.now.error().message));
        }
    }
    return pinsCsv(pins, reviews);
}

Result<std::string> share(const NotebookArguments& arguments, const CommonArguments& common)
{
    const auto work = openWithNotebook(arguments.project, common);
    ICR_TRY(work);
    const SharedCopy copy = arguments.modelOnly ? copyModelToShare(work->project)
                                                : copyToShare(work->project, work->notebook);
    note(fmt::format("The copy holds:\n  {}", fmt::join(copy.holds, "\n  ")));
    if (!copy.leavesOut.empty()) {
        note(fmt::format("It leaves out:\n  {}", fmt::join(copy.leavesOut, "\n  ")));
    }
    return serializeWork(copy.project, copy.notebook);
}

} // namespace

Command pinsCommand()
{
    const auto declare = [](const Flags& flags, NotebookArguments& arguments) {
        addProject(flags, arguments.project);
    };
    return makeCommand<NotebookArguments>(
        "pins", "List a project's pinned plans, and whether they still hold",
        "  icr pins thesis.icr", declare, listPins);
}

Command shareCommand()
{
    const auto declare = [](const Flags& flags, NotebookArguments& arguments) {
        addProject(flags, arguments.project);
        flags.toggle("--model-only",
                     "Leave out every row, the chosen person, pinned plans and the study",
                     arguments.modelOnly);
    };
    return makeCommand<NotebookArguments>(
        "share", "Copy a project without the columns that its model does not use",
        "  icr share thesis.icr -o to-share.icr", declare, share);
}

} // namespace icr::cli
