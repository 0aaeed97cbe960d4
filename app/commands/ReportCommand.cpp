#include "app/commands/Commands.h"
#include "app/flags/ReportFlags.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/paper/Formats.h"

namespace icr::cli {
namespace {

struct ReportArguments {
    std::string project;
    std::set<ReportSection> sections;
};

Result<std::string> reportText(const ReportArguments& arguments, const CommonArguments& common)
{
    const std::string suffix = foldName(textOfPath(pathOfText(common.output).extension()));
    const paper::TextFormat format = paper::textFormatOf(suffix.empty() ? ".md" : suffix);
    if (format == nullptr) {
        return fail(
            "{}: the name must end in .md, .html or .tex; icr-studio --figure report writes a PDF",
            common.output);
    }
    return reportOn(arguments.project, arguments.sections, common).map(format);
}

} // namespace

Command reportCommand()
{
    const auto declare = [](const Flags& flags, ReportArguments& arguments) {
        addProject(flags, arguments.project);
        addSections(flags, arguments.sections);
    };
    return makeCommand<ReportArguments>(
        "report", "Write the methods and results, as Markdown, HTML or LaTeX",
        "  icr report wcgs -o report.html\n  icr report wcgs --section effects", declare,
        reportText);
}

} // namespace icr::cli
