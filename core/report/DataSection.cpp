#include "core/base/Checksum.h"
#include "core/data/TableText.h"
#include "core/io/tables/CsvWriter.h"
#include "core/project/document/PeopleCounted.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/TableSteps.h"
#include "core/report/ReportParts.h"

namespace icr {
namespace {

std::string answerInReport(const Answer& answer)
{
    // In the order of `Choice`, as far as a variable keeps them.
    constexpr std::array<std::string_view, 16> patterns{
        "{0} is a missing value",
        "{0} is a real value",
        "{0} counts as {1}",
        "its levels are in the order {2}",
        "its values are categories without an order",
        "its numbers are amounts",
        "bare numbers are percentages",
        "bare numbers are fractions of 1",
        "its unit is {0}",
        "dates have the day first",
        "dates have the month first",
        "years of two digits start at {0}",
        "points mark {0}",
        "times are read as {0}",
        "an empty cell is an unknown value",
        "an empty cell means that it does not apply"};
    const auto place = static_cast<std::size_t>(answer.choice);
    std::vector<std::string> values = answer.values;
    values.resize(2);
    return fmt::format("{}: {}.", answer.column,
                       fmt::format(fmt::runtime(patterns.at(place)), values[0], values[1],
                                   fmt::join(answer.values, ", ")));
}

std::string checksumOfValues(const Table& table)
{
    CsvWriter csv;
    for (const Column& column : table.columns) {
        csv.text(column.name);
    }
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        csv.endRow();
        for (const Column& column : table.columns) {
            csv.text(cellText(column, row));
        }
    }
    return sha256Of(csv.endRow().str());
}

std::string distributionInWords(const Project& project, const Model& model, NodeId node,
                                const std::vector<double>& values)
{
    constexpr std::size_t mostLevels = 8;
    const std::size_t levels = model.levels(node).size();
    if (levels == 0) {
        const Summary summary = summarize(values);
        return fmt::format("{} ({}); {}", briefNumber(summary.mean), briefNumber(summary.deviation),
                           rangeInWords({summary.min, summary.max}));
    }
    const auto known =
        static_cast<double>(std::ssize(values) - std::ranges::count_if(values, isGap));
    std::vector<std::string> shares;
    for (std::size_t level = 0; level < std::min(levels, mostLevels); ++level) {
        const auto code = static_cast<double>(level);
        shares.push_back(
            fmt::format("{}: {:.1f}%", valueInReport(project, model, node, code),
                        100 * static_cast<double>(std::ranges::count(values, code)) / known));
    }
    return fmt::format("{}{}", fmt::join(shares, "; "),
                       levels > mostLevels ? fmt::format("; {} more levels", levels - mostLevels)
                                           : "");
}

paper::Table variablesTable(const Project& project, const Scenario& scenario)
{
    constexpr std::array roles{"outcome", "cause", "effect", "other"};
    const Model& model = scenario.context.model;
    paper::Table table{fmt::format("The variables, and how they stand to the outcome. A number has "
                                   "its mean (standard deviation) and range, over {}.",
                                   !project.table ? "the simulated people who are held out"
                                   : project.table->weighting.isEven()
                                       ? "the rows that have it"
                                       : "the rows that have it, without their weights"),
                       {{"Variable"}, {"Meaning"}, {"Role"}, {"Values"}, {"Missing", true}}};
    for (const NodeId node : model.graph().nodes()) {
        const ProjectVariable& variable = project.variables[indexOf(node)];
        const Column* column = columnOf(project, variable);
        std::vector<double> values = column != nullptr ? column->values : std::vector<double>();
        if (column == nullptr) {
            std::ranges::transform(scenario.heldOut, std::back_inserter(values),
                                   [node](const Person& own) { return own.values[node]; });
        }
        const std::string& meaning =
            variable.wording.name.empty() ? variable.label : variable.wording.name;
        const std::string& unit = variable.wording.unit;
        table.rows.push_back(
            {model.name(node),
             meaning.empty() || unit.empty() ? meaning + unit
                                             : fmt::format("{} ({})", meaning, unit),
             roles[static_cast<std::size_t>(model.role(node))],
             model.isHidden(node) ? "hidden, and only supposed"
                                  : distributionInWords(project, model, node, values),
             model.isHidden(node) ? "–" : std::to_string(std::ranges::count_if(values, isGap))});
    }
    return table;
}

} // namespace

void addDataSection(paper::Document& document, const Project& project, const Scenario& scenario)
{
    const Model& model = scenario.context.model;
    document.add(paper::Heading{"Data"});
    document.say(project.credit);
    document.say(fmt::format(
        "{} The outcome is {}, and its favourable value is {}.",
        project.table
            ? fmt::format("The table has {} rows. {}", project.table->rowCount(),
                          describeBasis(project))
            : fmt::format("There is no table: {} people are simulated from the equations.",
                          project.rows),
        model.name(model.outcome()), valueInReport(project, model, model.outcome(), 1)));
    if (project.table) {
        document.say(
            project.fileChecksum.empty()
                ? "SHA-256 of the project's table as CSV (that of its file was not recorded):\n" +
                      checksumOfValues(*project.table)
                : "SHA-256 of the imported file:\n" + project.fileChecksum,
            paper::Voice::Code);
        paper::List steps{.numbered = true};
        std::ranges::transform(project.steps, std::back_inserter(steps.items),
                               [](const TableStep& step) { return describe(step); });
        document.say(steps.items.empty() ? "No step changed the table."
                                         : fmt::format("These steps were taken on its {} rows:",
                                                       project.source ? project.source->rowCount()
                                                                      : project.table->rowCount()));
        document.add(std::move(steps));
        paper::List answers;
        std::ranges::transform(answersOf(project), std::back_inserter(answers.items),
                               answerInReport);
        document.say(answers.items.empty() ? "" : "Its cells were read as follows:");
        document.add(std::move(answers));
    }
    document.add(variablesTable(project, scenario));
}

} // namespace icr
