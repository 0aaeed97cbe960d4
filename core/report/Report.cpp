#include "core/report/Report.h"

#include "core/base/Release.h"
#include "core/base/Text.h"
#include "core/io/reports/StudyTypeset.h"
#include "core/report/ReportParts.h"

namespace icr {
namespace {

void addPinsSection(paper::Document& document, const Project& project, const Notebook& notebook)
{
    document.add(paper::Heading{"Pinned plans"});
    paper::Table table{"Chances are in percent, as they were when each plan was pinned.",
                       {{"Plan"},
                        {"Steps"},
                        {"Cost", true},
                        {"Before", true},
                        {"Improvement", true},
                        {"Acceptance", true}}};
    paper::List notes;
    for (const PinnedPlan& pin : notebook.pins) {
        std::vector<std::string> steps(pin.steps.size());
        std::ranges::transform(pin.steps, steps.begin(), [](const PinnedStep& step) {
            return fmt::format("{} {} → {}", step.change.name, step.from, step.to);
        });
        table.rows.push_back(
            {fmt::format("{} ({}, {})", pin.name, pin.person.name,
                         pin.origin.empty() ? nameOf(pin.method) : pin.origin),
             steps.empty() ? "none" : fmt::format("{}", fmt::join(steps, "; ")),
             briefNumber(pin.cost), briefNumber(100 * pin.favourable),
             briefNumber(100 * pin.improvement.value) +
                 (pin.interval ? " (" + rangeInWords(*pin.interval, 100) + ')' : ""),
             briefNumber(100 * pin.acceptance.value)});
        const std::string remarks =
            fmt::format("{} {} {}", pin.note, pin.warning,
                        isOutdated(pin, project) ? "The project has changed since." : "");
        if (!trim(remarks).empty()) {
            notes.items.push_back(fmt::format("{}: {}", pin.name, trim(remarks)));
        }
    }
    document.add(std::move(table));
    document.add(std::move(notes));
}

void addStudySection(paper::Document& document, const Project& project, const KeptStudy& study)
{
    const StudyReport report(*study.results);
    document.add(paper::Heading{"Study"});
    document.say(fmt::format("In each run, up to {} rejected people were advised by each method, "
                             "and acted. The classifier was refitted {} times.",
                             report.results.settings.individuals, report.results.settings.refits));
    document.say(holdsFor(*study.results, study.choice, project)
                     ? ""
                     : "The project has changed since this study was run.",
                 paper::Voice::Warning);
    std::ranges::move(resultsDocument(report).blocks, std::back_inserter(document.blocks));
    document.add(paper::List{report.results.warnings, false, paper::Voice::Muted});
}

std::string shellWord(const std::string& word)
{
    const bool isPlain = std::ranges::all_of(word, [](char c) {
        return isAsciiLetter(c) || isDigit(c) ||
               std::string_view("-_./").find(c) != std::string_view::npos;
    });
    return isPlain ? word : '\'' + replaceAll(word, "'", R"('\'')") + '\'';
}

void addClosingSections(paper::Document& document, const Project& project, const Notebook& notebook,
                        const ReportOrder& order)
{
    std::string command = "icr report";
    for (const std::string& word : order.arguments) {
        command += ' ' + shellWord(word);
    }
    for (const ReportSection section :
         order.sections != sectionsOnOffer(notebook) ? order.sections : std::set<ReportSection>()) {
        command +=
            fmt::format(" --section {}", reportSectionNames[static_cast<std::size_t>(section)]);
    }
    document.add(paper::Heading{"Repeating it"});
    document.say(fmt::format("The analysis was made with ICR Studio {} and the seed {}. The "
                             "project holds all its data and settings, and "
                             "this command writes the report again:",
                             programVersion(), static_cast<std::uint64_t>(project.seed)));
    document.say(command, paper::Voice::Code);

    const auto has = [&](ReportSection section) { return order.sections.contains(section); };
    const bool isFitted = project.table != nullptr;
    const std::array references{
        std::pair(has(ReportSection::Settings),
                  "Deb, K., Pratap, A., Agarwal, S. and Meyarivan, T. (2002). A fast and elitist "
                  "multiobjective genetic algorithm: NSGA-II. IEEE Transactions on Evolutionary "
                  "Computation 6(2), 182–197."),
        std::pair(isFitted && has(ReportSection::Graph),
                  "Holm, S. (1979). A simple sequentially rejective multiple test procedure. "
                  "Scandinavian Journal of Statistics 6(2), 65–70."),
        std::pair(true, "König, G., Freiesleben, T. and Grosse-Wentrup, M. (2023). "
                        "Improvement-Focused Causal Recourse (ICR). Proceedings of the AAAI "
                        "Conference on Artificial Intelligence 37(10), 11847–11855."),
        std::pair(
            isFitted && has(ReportSection::Graph),
            "Shah, R. D. and Peters, J. (2020). The hardness of conditional independence testing "
            "and the generalised covariance measure. The Annals of Statistics 48(3), 1514–1538."),
        std::pair(has(ReportSection::Effects),
                  "Shpitser, I., VanderWeele, T. and Robins, J. M. (2010). On the validity of "
                  "covariate adjustment for estimating causal effects. Proceedings of the 26th "
                  "Conference on Uncertainty in Artificial Intelligence, 527–536."),
        std::pair(isFitted && has(ReportSection::Equations),
                  "Wood, S. N. (2017). Generalized Additive Models: An Introduction with R. Second "
                  "edition. Chapman and Hall/CRC.")};
    document.add(paper::Heading{"References"});
    for (const auto& [isCited, text] : references) {
        document.say(isCited ? text : "");
    }
}

} // namespace

std::set<ReportSection> sectionsOnOffer(const Notebook& notebook)
{
    using enum ReportSection;
    std::set sections{Data, Graph, Equations, Effects, Settings};
    if (!notebook.pins.empty()) {
        sections.insert(Pins);
    }
    if (notebook.study) {
        sections.insert(Study);
    }
    return sections;
}

Result<paper::Document> writeReport(const Project& project, const Notebook& notebook,
                                    const ReportOrder& order, const FitControl& control)
{
    using enum ReportSection;
    const auto has = [&](ReportSection section) { return order.sections.contains(section); };
    if (!std::ranges::includes(sectionsOnOffer(notebook), order.sections)) {
        return fail("the project holds no {}",
                    has(Pins) && notebook.pins.empty() ? "pinned plan" : "study");
    }
    const auto scenario = prepare(project, control.stop, control.threads);
    ICR_TRY(scenario);
    const Context& context = scenario->context;
    paper::Document document{shownNameOf(project)};
    document.add(paper::Heading{document.title, 1});
    document.say(
        fmt::format("Methods and results · {} · ICR Studio {}", order.date, programVersion()),
        paper::Voice::Muted);
    document.say(project.description);
    document.say(project.notice, paper::Voice::Warning);
    if (has(Data)) {
        addDataSection(document, project, *scenario);
    }
    ICR_TRY(has(Graph) ? addGraphSection(document, project, context.model, control)
                       : Result<void>());
    ICR_TRY(has(Equations) ? addEquationsSection(document, project, context.model, control)
                           : Result<void>());
    ICR_TRY(has(Effects) ? addEffectsSection(document, project, context, control) : Result<void>());
    if (has(Settings)) {
        addSettingsSection(document, project, *scenario);
    }
    if (has(Pins)) {
        addPinsSection(document, project, notebook);
    }
    if (has(Study)) {
        addStudySection(document, project, *notebook.study);
    }
    addClosingSections(document, project, notebook, order);
    return control.stop.stop_requested() ? failAsCancelled()
                                         : Result<paper::Document>(std::move(document));
}

} // namespace icr
