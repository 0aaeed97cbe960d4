#include "core/io/project/ProjectFile.h"

#include "core/io/project/ProjectEntries.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/project/TableEntries.h"
#include "core/project/document/Variables.h"

#include "core/io/project/ClassifierEntries.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr {
namespace {

using json::Object;

std::vector<std::string> causesWith(Trend trend, const ProjectVariable& effect,
                                    const Project& project)
{
    std::vector<std::string> names;
    for (const ProjectVariable& cause : project.variables) {
        if (trendOf(effect, cause.id) == trend) {
            names.push_back(cause.definition.name);
        }
    }
    return names;
}

Object describeWording(const Wording& wording)
{
    Object object;
    object.addUnless("name", wording.name)
        .addUnless("unit", wording.unit)
        .addUnless("phrase", wording.phrase);
    std::vector<std::string> levels;
    levels.reserve(wording.levels.size());
    for (const auto& [level, label] : wording.levels) {
        levels.push_back(json::literal(level) + ": " + json::literal(label));
    }
    return levels.empty() ? object
                          : object.raw("levels", fmt::format("{{{}}}", fmt::join(levels, ", ")));
}

/// What is supposed and known about its causes, and its equations in other graphs.
void addCauses(Object& object, const ProjectVariable& variable, const Project& project)
{
    std::vector<std::string> strengths;
    std::array<std::vector<std::string>, 2> ruled;
    for (const ProjectVariable& cause : project.variables) {
        if (const auto own = variable.strengths.find(cause.id); own != variable.strengths.end()) {
            strengths.push_back(Object()
                                    .add("cause", cause.definition.name)
                                    .add("strength", own->second)
                                    .onOneLine());
        }
        if (const auto own = variable.arrowRules.find(cause.id); own != variable.arrowRules.end()) {
            ruled[static_cast<std::size_t>(own->second)].push_back(cause.definition.name);
        }
    }
    std::vector<std::string> rivals;
    rivals.reserve(variable.rivals.size());
    for (const auto& [graph, rival] : variable.rivals) {
        rivals.push_back(Object()
                             .add("graph", graph)
                             .add("equation", rival.text)
                             .addUnless("fitted", rival.fitted)
                             .onOneLine());
    }
    if (!strengths.empty()) {
        object.raw("hiddenCauses", fmt::format("[{}]", fmt::join(strengths, ", ")));
    }
    object.add("timeTier", variable.tier ? std::optional(*variable.tier + 1) : std::nullopt)
        .addUnless("requiredCauses", ruled[0])
        .addUnless("forbiddenCauses", ruled[1]);
    if (!rivals.empty()) {
        object.raw("inOtherGraphs", fmt::format("[{}]", fmt::join(rivals, ", ")));
    }
}

Object describeVariable(const ProjectVariable& variable, const Project& project)
{
    const VariableDefinition& definition = variable.definition;
    const ActionRule& rule = variable.rule;
    Object object;
    object.add("name", definition.name)
        .addUnless("label", variable.label)
        .add("equation", definition.equation)
        .addUnless("ordered", definition.ordered, true)
        .addUnless("levels", definition.levels);
    if (const Domain& domain = definition.domain; domain != Domain{}) {
        object.raw("domain", Object()
                                 .addUnless("whole", domain.whole)
                                 .addUnless("min", domain.min, -Domain::unbounded)
                                 .addUnless("max", domain.max, Domain::unbounded)
                                 .onOneLine());
    }
    object.addUnless("fitted", variable.fitted)
        .addUnless("computed", definition.computed)
        .addUnless("category", definition.category)
        .addUnless("mechanism", words::mechanisms[static_cast<std::size_t>(variable.mechanism)],
                   words::mechanisms[0])
        .addUnless("risesWith", causesWith(Trend::Rises, variable, project))
        .addUnless("fallsWith", causesWith(Trend::Falls, variable, project))
        .addUnless("latent", variable.latent)
        .addUnless("cost", rule.cost, 1.0)
        .add("step", rule.step)
        .add("min", rule.min)
        .add("max", rule.max)
        .addUnless("change", words::permissions[static_cast<std::size_t>(rule.change)],
                   words::permissions[0])
        .addUnless("pricing", words::pricings[static_cast<std::size_t>(rule.pricing)],
                   words::pricings[0])
        .add("smallestMove", rule.smallestMove)
        .add("largestMove", rule.largestMove)
        .add("id", static_cast<std::uint32_t>(variable.id));
    if (!rule.never.empty()) {
        std::vector<std::string> bans(rule.never.size());
        std::ranges::transform(rule.never, bans.begin(), [](const Ban& ban) {
            return Object().add("from", ban.from).add("to", ban.to).onOneLine();
        });
        object.raw("never", fmt::format("[{}]", fmt::join(bans, ", ")));
    }
    addAnswers(object, variable.answers);
    addCauses(object, variable, project);
    if (variable.wording != Wording()) {
        object.raw("wording", describeWording(variable.wording).onOneLine());
    }
    if (variable.position) {
        object.add("position", std::vector{variable.position->x, variable.position->y});
    }
    return object;
}

Object describeEdge(const UnresolvedEdge& edge, const std::vector<ProjectVariable>& variables)
{
    const auto nameOf = [&](VariableId id) {
        const auto found = std::ranges::find(variables, id, &ProjectVariable::id);
        return found == variables.end() ? std::string() : found->definition.name;
    };
    return Object()
        .add("from", nameOf(edge.from))
        .add("to", nameOf(edge.to))
        .add("type", words::edgeTypes[static_cast<std::size_t>(edge.type)]);
}

Object describePreset(const SearchPreset& preset)
{
    return withSearch(Object().add("name", preset.name), preset.options);
}

} // namespace

Object withSearch(Object object, const SearchOptions& options)
{
    return object.add("population", options.populationSize)
        .add("generations", options.generations)
        .add("crossover", options.crossoverProbability)
        .addOr("mutation", options.mutationProbability, "auto")
        .add("patience", options.patience);
}

Object projectEntries(const Project& project)
{
    Object file;
    file.add("format", words::format)
        .add("version", projectFormatVersion)
        .add("name", project.name);
    if (!project.title.empty() || project.showsColumnNames) {
        file.raw("wording", Object()
                                .addUnless("title", project.title)
                                .addUnless("columnNames", project.showsColumnNames)
                                .onOneLine());
    }
    file.addUnless("description", project.description)
        .addUnless("credit", project.credit)
        .addUnless("notice", project.notice)
        .add("outcome", project.outcome)
        .addUnless("graphName", project.graphName)
        .raw("variables", json::oneToALine(project.variables, [&](const ProjectVariable& variable) {
                 return describeVariable(variable, project);
             }));
    if (!project.unresolvedEdges.empty()) {
        file.raw("unresolvedEdges",
                 json::oneToALine(project.unresolvedEdges, [&](const UnresolvedEdge& edge) {
                     return describeEdge(edge, project.variables);
                 }));
    }
    file.add("maxChanges", project.maxChanges)
        .add("rows", project.rows)
        .add("seed", static_cast<std::uint64_t>(project.seed))
        .raw("classifier", describeClassifier(project.classifier).onOneLine())
        .add("method", nameOf(project.method))
        .add("target", project.target)
        .addUnless("cautious", project.cautious)
        .addUnless("provenSteps", project.provenSteps)
        .addUnless("constraints", project.constraints)
        .raw("search",
             withSearch({}, project.search).add("localSearch", project.localSearch).onOneLine());
    if (project.aim) {
        file.add(project.aim->kind == Aim::Kind::Budget ? "budget" : "riskCut", project.aim->value);
    }
    if (!project.presets.empty()) {
        file.raw("presets", json::oneToALine(project.presets, describePreset));
    }
    addTables(file, project);
    return file;
}

std::string serializeProject(const Project& project)
{
    return projectEntries(project).asFile();
}

} // namespace icr
