#include "app/flags/ReportFlags.h"

#include "app/flags/Console.h"
#include "core/base/Paths.h"
#include "core/base/Release.h"
#include "core/io/project/WorkFile.h"

namespace icr::cli {

void addSections(const Flags& flags, std::set<ReportSection>& sections)
{
    flags.repeated({"--section", "NAME",
                    fmt::format("Only this part of the report; may be repeated: {}",
                                fmt::join(reportSectionNames, ", "))},
                   [&sections](const std::string& word) {
                       return chooseWord(word, reportSectionNames).map([&](std::size_t at) {
                           sections.insert(static_cast<ReportSection>(at));
                       });
                   });
}

Result<paper::Document> reportOn(const std::string& project,
                                 const std::set<ReportSection>& sections,
                                 const CommonArguments& common)
{
    auto work = host().work(project);
    ICR_TRY(work);
    std::ranges::for_each(work->warnings, warn);
    // A paper is no place for the folders of someone's computer.
    ReportOrder order{sections.empty() ? sectionsOnOffer(work->notebook) : sections,
                      {textOfPath(pathOfText(project).filename())},
                      today()};
    if (common.seed) {
        work->project.seed = Seed{*common.seed};
        order.arguments.insert(order.arguments.end(), {"--seed", std::to_string(*common.seed)});
    }
    return atPlace(project,
                   writeReport(work->project, work->notebook, order, controlOf(common.threads)));
}

} // namespace icr::cli
