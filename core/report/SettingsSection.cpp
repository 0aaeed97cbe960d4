#include "core/base/Numbers.h"
#include "core/recourse/actions/Assumptions.h"
#include "core/report/ReportParts.h"
#include "core/search/SearchSettings.h"

namespace icr {
namespace {

std::string limitsInWords(const Project& project, const Context& context, NodeId node)
{
    const ActionRule& rule = context.rules[node];
    const auto valueOf = [&](double value) {
        return valueInReport(project, context.model, node, value);
    };
    std::vector<std::string> parts;
    if (!hasLevels(context.model.kind(node))) {
        parts.push_back(rule.only.empty() ? "steps of " + formatNumber(context.step(node), 6)
                                          : fmt::format("only its {} values", rule.only.size()));
    }
    for (const auto& [bound, words, isSoft] : {std::tuple(rule.min, "at least", rule.hasSoftMin()),
                                               {rule.max, "at most", rule.hasSoftMax()}}) {
        if (bound) {
            parts.push_back(
                fmt::format("{} {}{}", words, valueOf(*bound), isSoft ? " (soft)" : ""));
        }
    }
    for (const auto& [move, words] :
         {std::pair(rule.smallestMove, "smallest"), {rule.largestMove, "largest"}}) {
        if (move) {
            parts.push_back(fmt::format("{} move {}", words, briefNumber(*move)));
        }
    }
    for (const auto& [from, to] : rule.never) {
        parts.push_back(fmt::format("never{}{}", from ? " from " + valueOf(*from) : "",
                                    to ? " to " + valueOf(*to) : ""));
    }
    return parts.empty() ? "–" : fmt::format("{}", fmt::join(parts, "; "));
}

std::string classifierInWords(const Project& project, const Scenario& scenario)
{
    const ClassifierSettings& classifier = project.classifier;
    return fmt::format(
        "The classifier ({}{}) {}. It accepts from a score of {:.4g}, and rejects {} of the {} "
        "held-out people. On "
        "those its accuracy is {:.1f}%{}.",
        describe(classifier),
        classifier.kind == ClassifierKind::Formula ? ": " + classifier.formula : "",
        isTrained(classifier.kind) ? "was trained on half of the people" : "was given",
        scenario.context.threshold, scenario.rejectedCount(), scenario.heldOutCount(),
        100 * scenario.quality.accuracy,
        scenario.quality.auc ? fmt::format(", and its AUC {:.3f}", *scenario.quality.auc) : "");
}

} // namespace

void addRules(paper::Document& document, const Project& project, const Context& context)
{
    constexpr std::array directions{"up or down", "only up", "only down"};
    const Model& model = context.model;
    paper::Table table{"What a plan may change. Effort is how far a move takes someone among the "
                       "others. Whoever is beyond a soft bound may stop on the way in. Such a "
                       "bound may be narrower for someone's age or other locked causes.",
                       {{"Variable"}, {"Moves"}, {"Cost"}, {"Limits"}}};
    std::vector<std::string> locked;
    for (const NodeId node : model.features()) {
        const ActionRule& rule = context.rules[node];
        if (rule.change == Permission::Locked || model.definition(node).computed) {
            locked.push_back(model.name(node));
            continue;
        }
        const bool isUnordered = model.kind(node) == ValueKind::Unordered;
        table.rows.push_back(
            {model.name(node),
             isUnordered ? "to any level" : directions[static_cast<std::size_t>(rule.change)],
             context.effortScale(node) != nullptr
                 ? fmt::format("{:.2g} × effort", rule.cost * context.summaries[node].scale())
                 : briefNumber(rule.cost) + (isUnordered ? " a change" : " a unit"),
             limitsInWords(project, context, node)});
    }
    document.add(std::move(table));
    paper::List more;
    const auto addIf = [&](bool holds, std::string rule) {
        if (holds) {
            more.items.push_back(std::move(rule));
        }
    };
    addIf(!locked.empty(), fmt::format("No plan sets {}.", fmt::join(locked, ", ")));
    addIf(project.maxChanges.has_value(),
          fmt::format("A plan sets at most {} of the variables.", project.maxChanges.value_or(0)));
    addIf(project.staysInData && project.table, "No plan leads where the table has nobody.");
    addIf(project.provenSteps, "ICR changes only causes that the table shows to matter.");
    addIf(!project.constraints.empty(),
          fmt::format("After every plan: {}.", fmt::join(project.constraints, "; ")));
    document.add(std::move(more));
}

void addSettingsSection(paper::Document& document, const Project& project, const Scenario& scenario)
{
    document.add(paper::Heading{"Recourse"});
    document.say(classifierInWords(project, scenario));
    document.say(modelFileInWords(project.classifier), paper::Voice::Code);
    document.say(
        fmt::format("Plans are those of the method {}, {}.{}{}{} {}", nameOf(project.method),
                    project.aim ? describe(*project.aim)
                                : "for a confidence of " + formatNumber(project.target),
                    project.cautious ? " The lower end of the interval must reach that." : "",
                    project.robust ? " It must hold under every rival graph." : "",
                    project.accepted.value_or(0) > 0
                        ? fmt::format(" The classifier must also accept with a chance of {}.",
                                      *project.accepted)
                        : "",
                    assumptionsOf(project.method)));
    if (!project.accepted && !isTrained(project.classifier.kind) &&
        aimsAtImprovement(project.method)) {
        document.say("A person's plan must also make the classifier accept with a chance of 0.9. "
                     "Those of the study and the audit need not.");
    }
    addRules(document, project, scenario.context);
    std::vector<std::string> settings;
    for (const SearchSetting& setting : searchSettings()) {
        const std::optional<double> value = setting.valueIn(project.search);
        settings.push_back(fmt::format("{}: {}", setting.caption,
                                       setting.is<SearchSetting::Switch>()
                                           ? (value == 1 ? "yes" : "no")
                                       : value ? formatNumber(*value)
                                               : "automatic"));
    }
    document.say(fmt::format("The search is NSGA-II. {}.", fmt::join(settings, ". ")));
}

} // namespace icr
