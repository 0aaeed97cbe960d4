#include "core/io/project/ProjectFile.h"

#include "core/io/project/ProjectEntries.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/project/TableEntries.h"
#include "core/project/document/Variables.h"

#include "core/io/project/ClassifierEntries.h"
#include "core/search/SearchSettings.h"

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
    return Object()
        .addUnless("name", wording.name)
        .addUnless("unit", wording.unit)
        .addUnless("phrase", wording.phrase)
        .addUnless("levels", wording.levels);
}

/// What is supposed and known about its causes, and its equations in other graphs.
void addCauses(Object& object, const ProjectVariable& variable, const Project& project)
{
    std::vector<Object> strengths;
    std::array<std::vector<std::string>, 2> ruled;
    std::array<std::vector<std::string>, 2> origins;
    for (const ProjectVariable& cause : project.variables) {
        if (const auto own = variable.strengths.find(cause.id); own != variable.strengths.end()) {
            strengths.push_back(
                Object().add("cause", cause.definition.name).add("strength", own->second));
        }
        if (const auto own = variable.origins.find(cause.id); own != variable.origins.end()) {
            origins[static_cast<std::size_t>(own->second)].push_back(cause.definition.name);
        }
        if (const auto own = variable.arrowRules.find(cause.id); own != variable.arrowRules.end()) {
            ruled[static_cast<std::size_t>(own->second)].push_back(cause.definition.name);
        }
    }
    std::vector<Object> rivals;
    rivals.reserve(variable.rivals.size());
    for (const auto& [graph, rival] : variable.rivals) {
        rivals.push_back(Object()
                             .add("graph", graph)
                             .add("equation", rival.text)
                             .addUnless("fitted", rival.fitted));
    }
    object.addUnless("hiddenCauses", strengths)
        .add("timeTier", variable.tier ? std::optional(*variable.tier + 1) : std::nullopt)
        .addUnless("requiredCauses", ruled[0])
        .addUnless("forbiddenCauses", ruled[1])
        .addUnless("importedCauses", origins[0])
        .addUnless("suggestedCauses", origins[1])
        .addUnless("inOtherGraphs", rivals);
}

Object describeVariable(const ProjectVariable& variable, const Project& project)
{
    const std::set<std::string> pooled = pooledNamesOf(project, variable);
    const VariableDefinition& definition = variable.definition;
    const ActionRule& rule = variable.rule;
    Object object;
    object.add("name", definition.name)
        .addUnless("label", variable.label)
        .add("equation", definition.equation)
        .addUnless("variance", definition.variance)
        .addUnless("ordered", definition.ordered, true)
        .addUnless("levels", definition.levels);
    if (const Domain& domain = definition.domain; domain != Domain{}) {
        object.add("domain", Object()
                                 .addUnless("whole", domain.whole)
                                 .addUnless("min", domain.min, -Domain::unbounded)
                                 .addUnless("max", domain.max, Domain::unbounded));
    }
    object.addUnless("fitted", variable.fitted)
        .addUnless("computed", definition.computed)
        .add("notApplicable", definition.notApplicable)
        .addUnless("category", definition.category)
        .addUnless("mechanism", words::mechanisms[static_cast<std::size_t>(variable.mechanism)],
                   words::mechanisms[0])
        .addUnless("risesWith", causesWith(Trend::Rises, variable, project))
        .addUnless("fallsWith", causesWith(Trend::Falls, variable, project))
        .addUnless("pooled", std::vector(pooled.begin(), pooled.end()))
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
        .add("usualMin", rule.usualMin)
        .add("usualMax", rule.usualMax)
        .addUnless("only", rule.only)
        .add("id", static_cast<std::uint32_t>(variable.id));
    if (!rule.never.empty()) {
        object.raw("never", json::listOf(rule.never, [](const Ban& ban) {
                       return Object().add("from", ban.from).add("to", ban.to);
                   }));
    }
    addAnswers(object, variable.answers);
    addCauses(object, variable, project);
    object.addUnless("wording", describeWording(variable.wording));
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
    for (const SearchSetting& setting : searchSettings()) {
        if (const std::optional<double> value = setting.valueIn(options);
            setting.is<SearchSetting::Switch>()) {
            object.add(setting.key, value == 1);
        } else {
            object.addOr(setting.key, value, "auto");
        }
    }
    return object;
}

void addAim(Object& object, const std::optional<Aim>& aim)
{
    if (aim) {
        object.add(aim->kind == Aim::Kind::Budget ? "budget" : "riskCut", aim->value);
    }
}

Object projectEntries(const Project& project)
{
    Object file;
    file.add("format", words::format)
        .add("version", projectFormatVersion)
        .add("name", project.name);
    file.addUnless("wording", Object()
                                  .addUnless("title", project.title)
                                  .addUnless("decider", project.story.decider)
                                  .addUnless("stake", project.story.stake)
                                  .addUnless("columnNames", project.showsColumnNames))
        .addUnless("letter", Object()
                                 .addUnless("sender", project.letter.sender)
                                 .addUnless("opening", project.letter.opening)
                                 .addUnless("closing", project.letter.closing))
        .addUnless("fileChecksum", project.fileChecksum)
        .addUnless("description", project.description)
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
        .add("classifier", describeClassifier(project.classifier))
        .add("method", nameOf(project.method))
        .add("target", project.target)
        .addUnless("cautious", project.cautious)
        .addUnless("robust", project.robust)
        .addUnless("provenSteps", project.provenSteps)
        .addUnless("staysInData", project.staysInData)
        .add("accepted", project.accepted)
        .addUnless("constraints", project.constraints)
        .add("search", withSearch({}, project.search));
    addAim(file, project.aim);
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
