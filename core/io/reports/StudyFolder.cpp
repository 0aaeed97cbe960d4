#include "core/io/reports/StudyFolder.h"

#include "core/base/Numbers.h"
#include "core/base/Paths.h"
#include "core/base/Release.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/reports/StudyActions.h"
#include "core/io/reports/StudyTypeset.h"
#include "core/notebook/SharedCopy.h"
#include "core/paper/Formats.h"
#include "core/project/editing/Editing.h"
#include "core/search/SearchSettings.h"
#include <fmt/ranges.h>

namespace icr {
namespace {

std::string plainStem(std::string_view name)
{
    constexpr std::size_t longest = 60;
    std::string stem;
    for (const char c : name.substr(0, longest)) {
        if (isAsciiLetter(c) || isDigit(c) || c == '_') {
            stem += c;
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) {
        stem.pop_back();
    }
    return stem.empty() ? "project" : stem;
}

void addStem(std::vector<std::string>& stems, const Project& project)
{
    const std::string base = plainStem(project.name.empty() ? "Untitled" : project.name);
    std::string stem = base;
    for (int number = 2; std::ranges::count(stems, foldName(stem), foldName) > 0; ++number) {
        stem = fmt::format("{}-{}", base, number);
    }
    stems.push_back(std::move(stem));
}

std::string studyCommandLine(const StudyResults& results)
{
    const StudySettings& settings = results.settings;
    std::string command = "icr study";
    for (const std::string& stem : fileStems(results)) {
        command += fmt::format(" projects/{}.icr", stem);
    }
    command += fmt::format(" --runs {} --individuals {} --refits {} --rounds {}", settings.runs,
                           settings.individuals, settings.refits, settings.rounds);
    for (const Method method : settings.methods) {
        command += method == Method::Given
                       ? " --actions people.csv --name '" +
                             replaceAll(settings.givenName, "'", R"('\'')") + "'"
                       : fmt::format(" --method {}", nameOf(method));
    }
    if (settings.aim) {
        return command + (isBudget(settings.aim) ? " --budget " : " --risk-cut ") +
               formatExact(settings.aim->value);
    }
    for (const double target : settings.targets) {
        command += " --target " + formatExact(target);
    }
    return command;
}

std::string describeProject(const ProjectResults& results)
{
    const Project& project = results.project;
    const ClassifierSettings& classifier = project.classifier;
    std::string text = fmt::format("\n{}\n  seed of each run:", quote(results.name));
    for (const RunResults& run : results.runs) {
        text += fmt::format(" {}", static_cast<std::uint64_t>(run.seed));
    }
    text += fmt::format("\n  classifier: {}, threshold {}\n", describe(classifier),
                        classifier.threshold ? formatNumber(*classifier.threshold) : "auto");
    std::vector<std::string> search;
    for (const SearchSetting& setting : searchSettings()) {
        const std::optional<double> value = setting.valueIn(project.search);
        search.push_back(fmt::format("{} {}", setting.key, value ? formatNumber(*value) : "auto"));
    }
    text += fmt::format("  search: {}\n", fmt::join(search, ", "));
    if (project.robust) {
        text += "  plans hold under every rival graph\n";
    }
    if (project.cautious) {
        text += "  ICR is cautious\n";
    }
    if (results.simulated) {
        text += fmt::format("  note: {}\n", simulatedCaveat);
    }
    if (!project.notice.empty()) {
        text += fmt::format("  notice: {}\n", project.notice);
    }
    return text;
}

std::filesystem::path mostPrivateOf(std::span<const std::filesystem::path> files)
{
    using std::filesystem::perms;
    // A file that does not exist counts as readable by all.
    const auto readersOf = [](const std::filesystem::path& file) {
        std::error_code ignored;
        const perms own = std::filesystem::status(file, ignored).permissions();
        return std::pair(own & perms::others_read, own & perms::group_read);
    };
    const auto found = std::ranges::min_element(files, {}, readersOf);
    return found != files.end() && readersOf(*found).first == perms::none ? *found : "";
}

} // namespace

std::vector<std::string> fileStems(const StudyResults& results)
{
    std::vector<std::string> stems;
    for (const ProjectResults& studied : results.projects) {
        addStem(stems, studied.project);
    }
    return stems;
}

std::vector<std::filesystem::path> projectPathsIn(const std::filesystem::path& folder,
                                                  std::span<const Project> projects)
{
    std::vector<std::string> stems;
    std::vector<std::filesystem::path> paths;
    for (const Project& project : projects) {
        addStem(stems, project);
        paths.push_back(folder / "projects" / (stems.back() + ".icr"));
    }
    return paths;
}

std::string describeSettings(const StudyReport& report, const StudyFolderOptions& options)
{
    const StudyResults& results = report.results;
    const bool lacksTable =
        !options.withTables && std::ranges::any_of(results.projects, [](const ProjectResults& own) {
            return own.project.table != nullptr;
        });
    std::string text = fmt::format(
        "{}\nThe project files hold the seed, the classifier and the search settings. The study "
        "was\n"
        "made by ICR Studio {}.\n\n{}\n",
        lacksTable ? "The projects are here without their tables, so this command simulates other "
                     "people. It makes\nresults.csv again only in a folder that was exported with "
                     "the tables (--with-tables)."
                   : "Run this in the folder to make results.csv again.",
        programVersion(), studyCommandLine(results));
    if (results.partial) {
        text +=
            fmt::format("\nThese are {}: {} of {} people were finished. The command runs all.\n",
                        partialCaveat, results.progress.done, results.progress.total);
    }
    for (const ProjectResults& project : results.projects) {
        text += describeProject(project);
    }
    for (const std::string& warning : results.warnings) {
        text += fmt::format("\nwarning: {}\n", warning);
    }
    return text;
}

Result<void> makeFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        return fail("{}: {}", textOfPath(folder), error.message());
    }
    return {};
}

Result<std::filesystem::path> makeNewFolder(const std::filesystem::path& parent,
                                            std::string_view name)
{
    for (int number = 1;; ++number) {
        const std::filesystem::path folder =
            parent / (number == 1 ? std::string(name) : fmt::format("{}-{}", name, number));
        std::error_code error;
        if (std::filesystem::create_directory(folder, error)) {
            return folder;
        }
        if (error && error != std::errc::file_exists) {
            return fail("{}: {}", textOfPath(folder), error.message());
        }
    }
}

Result<void> writeStudyFolder(const StudyReport& report, const std::filesystem::path& folder,
                              const StudyFolderOptions& options, const std::stop_token& stop)
{
    ICR_TRY(makeFolder(folder / "projects"));
    FileBatch batch;
    const std::filesystem::path original = mostPrivateOf(options.originals);
    const std::vector<std::string> stems = fileStems(report.results);
    for (std::size_t at = 0; at < stems.size(); ++at) {
        const Project& project = report.results.projects[at].project;
        ICR_TRY(batch.add(folder / "projects" / (stems[at] + ".icr"),
                          serializeProject(options.withTables ? withoutUnusedColumns(project)
                                                              : modelWithoutRows(project)),
                          original));
    }
    ICR_TRY(batch.add(folder / "settings.txt", describeSettings(report, options), original));
    for (const StudyTable& table : studyTables()) {
        if (stop.stop_requested()) {
            return failAsCancelled();
        }
        // The command in settings.txt makes the same CSV files again, and names no publication.
        const auto published = table.file.ends_with(".csv") ? std::nullopt : options.published;
        if (!table.file.empty()) {
            ICR_TRY(batch.add(folder / table.file,
                              table.write(report, {.published = published, .base = options.base}),
                              original));
        }
    }
    return batch.commit();
}

const std::vector<StudyTable>& studyTables()
{
    static const std::vector<StudyTable> tables{
        {"results", "results.csv",
         [](auto& report, auto& with) { return resultsCsv(report, with.published); }, true},
        {"latex", "results.tex",
         [](auto& report, auto& with) {
             return paper::latexTablesOf(resultsDocument(report, with.published, with.base));
         },
         true},
        {"markdown", "",
         [](auto& report, auto& with) {
             return paper::markdownOf(resultsDocument(report, with.published));
         },
         true},
        {"people", "people.csv", [](auto& report, auto&) { return peopleCsv(report); }},
        {"applicants", "", [](auto& report, auto&) { return applicantsCsv(report.results); }},
        {"claims", "claims.csv", [](auto& report, auto&) { return claimsCsv(report); }},
        {"variables", "variables.csv", [](auto& report, auto&) { return variablesCsv(report); }},
        {"retraining", "retraining.csv", [](auto& report, auto&) { return retrainingCsv(report); }},
        {"audit", "audit.csv",
         [](auto& report, auto& with) { return auditCsv(report, with.audit); }},
        {"costs", "costs.csv", [](auto& report, auto&) { return costsCsv(report); }},
        {"costs-latex", "costs.tex",
         [](auto& report, auto&) { return paper::latexTablesOf(costsDocument(report)); }}};
    return tables;
}

} // namespace icr
