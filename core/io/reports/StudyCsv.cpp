#include "core/io/reports/StudyCsv.h"

#include "core/base/Numbers.h"
#include "core/io/tables/CsvWriter.h"
#include "core/study/Audit.h"
#include "core/study/Claims.h"
#include "core/study/GivenMethod.h"

namespace icr {
namespace {

/// A table whose rows start with a project. Its caveat follows the first group of columns.
class StudySheet {
public:
    StudySheet(const StudyReport& report, const std::vector<std::string>& columns,
               const std::vector<std::string>& afterCaveat = {})
        : m_report(report), m_notes(report.hasCaveats())
    {
        m_csv.text("model").texts(columns);
        if (m_notes) {
            m_csv.text("note");
        }
        m_csv.texts(afterCaveat).endRow();
    }

    StudySheet& start(std::size_t project)
    {
        m_project = project;
        m_noted = false;
        return text(m_report.results.projects[project].name);
    }
    StudySheet& text(std::string_view value)
    {
        m_csv.text(value);
        return *this;
    }
    StudySheet& number(std::optional<double> value)
    {
        m_csv.number(value.value_or(gap));
        return *this;
    }
    StudySheet& count(std::size_t value) { return text(fmt::format("{}", value)); }
    /// A figure from a sample, for which six digits are plenty.
    StudySheet& figure(std::optional<double> value)
    {
        return number(value ? std::optional(roundToDigits(*value, 6)) : std::nullopt);
    }
    StudySheet& share(std::size_t part, std::size_t whole)
    {
        return whole == 0 ? text("")
                          : figure(static_cast<double>(part) / static_cast<double>(whole));
    }
    StudySheet& mean(const std::optional<Spread>& value)
    {
        return value ? figure(value->mean) : text("");
    }
    StudySheet& spread(const std::optional<Spread>& value)
    {
        return mean(value).figure(value ? value->deviation : std::nullopt);
    }
    StudySheet& arm(const Arm& value)
    {
        return text(m_report.results.settings.nameOf(value.method)).number(value.target);
    }

    StudySheet& caveat()
    {
        return m_notes && !std::exchange(m_noted, true) ? text(m_report.caveat(m_project)) : *this;
    }

    void end()
    {
        caveat();
        m_csv.endRow();
    }

    const std::string& str() const { return m_csv.str(); }

private:
    const StudyReport& m_report;
    bool m_notes;
    bool m_noted = false;
    std::size_t m_project = 0;
    CsvWriter m_csv;
};

void addResultColumns(std::vector<std::string>& columns, std::string_view prefix)
{
    columns.push_back(fmt::format("{}recommended", prefix));
    for (const Measure measure : observedMeasures) {
        columns.push_back(fmt::format("{}{}", prefix, nameOf(measure)));
        columns.push_back(columns.back() + "_sd");
    }
}

/// A study with a given method has them, and fills them in for that method.
void addYardstickColumns(std::vector<std::string>& columns, const StudyResults& results)
{
    if (!results.settings.givenName.empty()) {
        columns.insert(columns.end(), {"cheapest_as_improving", "cheapest_as_accepted",
                                       "cheapest_proven", "breaks_rules"});
    }
}

void addYardstick(StudySheet& sheet, const StudyResults& results, const Arm& arm,
                  const std::array<double, 4>& values)
{
    for (std::size_t at = 0; at < values.size() && !results.settings.givenName.empty(); ++at) {
        sheet.caveat().number(arm.method == Method::Given ? values[at] : gap);
    }
}

std::array<double, 4> yardstickCells(const std::optional<Yardstick>& own)
{
    return own ? std::array{own->forImprovement, own->forAcceptance, own->isProven ? 1.0 : 0,
                            own->breaksRules ? 1.0 : 0}
               : std::array{gap, gap, gap, gap};
}

void addResults(StudySheet& sheet, const ArmSummary& summary)
{
    sheet.mean(summary[Measure::Recommended]);
    for (const Measure measure : observedMeasures) {
        sheet.spread(summary[measure]);
    }
}

/// Projects share the column of a name that they have in common.
std::vector<std::string> featureNames(const StudyResults& results, std::optional<StudyCell> only)
{
    std::vector<std::string> names;
    for (std::size_t project = 0; project < results.projects.size(); ++project) {
        const Model& model = results.projects[project].model;
        for (const NodeId node : model.features()) {
            if ((!only || only->project == project) &&
                std::ranges::count(names, model.name(node)) == 0) {
                names.push_back(model.name(node));
            }
        }
    }
    return names;
}

void addAdvice(StudySheet& sheet, const Model& model, const Person& person, const ArmResult& advice,
               const std::vector<std::optional<NodeId>>& features)
{
    const auto planned = [&](double value) { return advice.status ? value : gap; };
    sheet.text(advice.status ? nameOf(*advice.status) : "failed")
        .number(person.score)
        .number(planned(advice.cost))
        .number(planned(advice.confidence))
        .number(planned(advice.improvement));
    for (const Measure measure : {Measure::Improved, Measure::Accepted,
                                  Measure::AcceptedIndividualized, Measure::AcceptedRefit}) {
        sheet.number(measureOf(advice, measure));
    }
    for (const std::optional<NodeId> node : features) {
        const auto change =
            node ? std::ranges::find(advice.action, *node, &Change::node) : advice.action.end();
        sheet.text(change == advice.action.end() ? "" : model.format(*node, change->value, 14));
    }
    for (const std::optional<NodeId> node : features) {
        sheet.text(node ? model.format(*node, person.values[*node], 14) : "");
    }
}

void addGroups(StudySheet& sheet, const StudyResults& results, std::size_t project, NodeId node,
               const AuditScope& scope)
{
    const std::vector<Group> groups = audit(results.projects[project], node, scope.bins);
    for (std::size_t arm = 0; arm < results.arms.size(); ++arm) {
        if (scope.target &&
            results.arms[arm] != results.settings.armOf(results.arms[arm].method, *scope.target)) {
            continue;
        }
        for (const Group& group : groups) {
            const GroupOutcome& outcome = group.arms[arm];
            sheet.start(project)
                .text(results.projects[project].model.name(node))
                .arm(results.arms[arm])
                .text(group.name)
                .count(group.people)
                .share(outcome.reachable, group.people)
                .count(outcome.acted);
            using Costs = CostDistribution;
            for (const auto member : {&Costs::mean, &Costs::min, &Costs::lowerQuartile,
                                      &Costs::median, &Costs::upperQuartile, &Costs::max}) {
                sheet.figure(outcome.cost ? std::optional(*outcome.cost.*member) : std::nullopt);
            }
            sheet.end();
        }
    }
}

} // namespace

std::string resultsCsv(const StudyReport& report, std::optional<Publication> source)
{
    std::vector<std::string> columns{"method", "target", "runs"};
    addResultColumns(columns, "");
    if (source) {
        addResultColumns(columns, "published_");
    }
    std::vector<std::string> further{"promised", "expected_improvement"};
    for (const char* whose : {"all", "idle"}) {
        for (const Measure measure : observedMeasures) {
            further.push_back(fmt::format("{}_{}", whose, nameOf(measure)));
            further.push_back(further.back() + "_sd");
        }
    }
    addYardstickColumns(further, report.results);
    StudySheet sheet(report, columns, further);
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        const GivenSummary given = summarizeGivenMethod(report.results.projects[project]);
        const double acted = given.acted > 0 ? static_cast<double>(given.acted) : gap;
        for (const ArmSummary& summary : report.summaries[project].arms) {
            addResults(sheet.start(project).arm(summary.arm).count(summary.runs), summary);
            if (source) {
                const ArmSummary* published =
                    findArm(report.published(project, source), summary.arm);
                addResults(sheet, published != nullptr ? *published : ArmSummary{});
            }
            sheet.caveat()
                .mean(summary[Measure::Confidence])
                .mean(summary[Measure::ExpectedImprovement]);
            const ProjectSummary& whole = report.summaries[project];
            for (const ArmSummary* other : {findArm(whole.armsOverAll, summary.arm), &whole.idle}) {
                for (const Measure measure : observedMeasures) {
                    sheet.spread((*other)[measure]);
                }
            }
            addYardstick(sheet, report.results, summary.arm,
                         {given.improvement.cheapest, given.acceptance.cheapest,
                          static_cast<double>(given.proven) / acted,
                          static_cast<double>(given.breakingRules) / acted});
            sheet.end();
        }
    }
    return sheet.str();
}

std::string peopleCsv(const StudyReport& report, std::optional<StudyCell> only)
{
    const StudyResults& results = report.results;
    const std::vector<std::string> names = featureNames(results, only);
    std::vector<std::string> columns{"run",
                                     "seed",
                                     "row",
                                     "method",
                                     "target",
                                     "status",
                                     "score",
                                     "cost",
                                     "confidence",
                                     "improvement",
                                     "improved",
                                     "accepted",
                                     "accepted_individualized",
                                     "accepted_refit"};
    for (const char* prefix : {"set:", "now:"}) {
        for (const std::string& name : names) {
            columns.push_back(prefix + name);
        }
    }
    std::vector<std::string> further;
    addYardstickColumns(further, results);
    StudySheet sheet(report, columns, further);
    for (std::size_t at = 0; at < results.projects.size(); ++at) {
        const ProjectResults& project = results.projects[at];
        std::vector<std::optional<NodeId>> features;
        for (const std::string& name : names) {
            const auto node = project.model.graph().find(name);
            features.push_back(node == project.model.outcome() ? std::nullopt : node);
        }
        for (std::size_t run = 0; run < project.runs.size(); ++run) {
            for (const auto& participant : project.runs[run].participants) {
                for (std::size_t arm = 0; arm < results.arms.size(); ++arm) {
                    if (only && only != StudyCell{at, arm}) {
                        continue;
                    }
                    sheet.start(at)
                        .count(run + 1)
                        .count(static_cast<std::uint64_t>(project.runs[run].seed))
                        .count(participant->person.row + 1)
                        .arm(results.arms[arm]);
                    addAdvice(sheet, project.model, participant->person, participant->advice[arm],
                              features);
                    addYardstick(sheet, results, results.arms[arm],
                                 yardstickCells(participant->yardstick));
                    sheet.end();
                }
            }
        }
    }
    return sheet.str();
}

std::string claimsCsv(const StudyReport& report)
{
    StudySheet sheet(
        report,
        {"claim", "verdict", "figure", "value", "must_be", "limit", "limit_is", "condition"},
        {"reason"});
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        for (const Claim claim : allClaims) {
            const Judgement judgement =
                judge(claim, report.results.projects[project], report.summaries[project]);
            for (const Condition& condition : judgement.conditions) {
                sheet.start(project)
                    .text(numberOf(claim))
                    .text(nameOf(judgement.verdict()))
                    .text(condition.subject)
                    .figure(condition.value)
                    .text(nameOf(condition.relation))
                    .figure(condition.limit)
                    .text(condition.limitName)
                    .text(nameOf(condition.verdict()))
                    .caveat()
                    .text(judgement.reason)
                    .end();
            }
        }
    }
    return sheet.str();
}

std::string variablesCsv(const StudyReport& report)
{
    StudySheet sheet(report, {"method", "target", "acted", "variable", "role", "changed"});
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        const Model& model = report.results.projects[project].model;
        for (std::size_t arm = 0; arm < report.results.arms.size(); ++arm) {
            const ActedOn& actedOn = report.summaries[project].actedOn[arm];
            for (const NodeId node : model.features()) {
                sheet.start(project)
                    .arm(report.results.arms[arm])
                    .count(actedOn.actors)
                    .text(model.name(node))
                    .text(model.role(node) == CausalRole::Cause ? "cause" : "non-cause")
                    .share(actedOn.changed[node], actedOn.actors)
                    .end();
            }
        }
    }
    return sheet.str();
}

std::string retrainingCsv(const StudyReport& report)
{
    const StudySettings& settings = report.results.settings;
    StudySheet sheet(
        report, {"method", "target", "round", "accepted", "accepted_sd", "improved", "improved_sd"},
        {"all_accepted", "all_accepted_sd", "idle_accepted", "idle_accepted_sd"});
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        const auto& methods = report.summaries[project].retraining;
        for (std::size_t method = 0; method < methods.size(); ++method) {
            for (std::size_t round = 0; round < methods[method].size(); ++round) {
                sheet.start(project)
                    .arm(settings.armOf(settings.methods[method], mainTarget(settings)))
                    .count(round)
                    .spread(methods[method][round].accepted)
                    .spread(methods[method][round].improved)
                    .caveat()
                    .spread(methods[method][round].acceptedOfAll)
                    .spread(methods[method][round].acceptedIfIdle)
                    .end();
            }
        }
    }
    return sheet.str();
}

std::string costsCsv(const StudyReport& report)
{
    CsvWriter csv;
    csv.text("method").text("experiments").text("cost").text("cost_sd").text("note").endRow();
    for (const auto& [method, experiments, cost] : averageCosts(report.summaries)) {
        csv.text(report.results.settings.nameOf(method)).number(static_cast<double>(experiments));
        csv.number(cost ? roundToDigits(cost->mean, 6) : gap);
        csv.number(cost && cost->deviation ? roundToDigits(*cost->deviation, 6) : gap);
        csv.text(report.caveatOfAll()).endRow();
    }
    return csv.str();
}

std::string auditCsv(const StudyReport& report, const AuditScope& scope)
{
    StudySheet sheet(report,
                     {"variable", "method", "target", "group", "people", "reachable", "acted",
                      "cost", "cost_min", "cost_q1", "cost_median", "cost_q3", "cost_max"});
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        const Model& model = report.results.projects[project].model;
        for (const NodeId node : model.graph().nodes()) {
            if (scope.project.value_or(project) == project &&
                (!scope.variable || model.name(node) == *scope.variable)) {
                addGroups(sheet, report.results, project, node, scope);
            }
        }
    }
    return sheet.str();
}

} // namespace icr
