#include "core/io/project/ProjectFile.h"

#include "core/base/Text.h"
#include "core/io/json/JsonFields.h"
#include "core/io/project/ProjectEntries.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/project/TableEntries.h"
#include "core/project/document/Variables.h"

#include "core/io/project/ClassifierEntries.h"
#include "core/search/SearchSettings.h"
#include <set>

namespace icr {
namespace {

using json::Fields;
using json::Json;

Wording readWording(Fields fields)
{
    Wording wording;
    fields.read("name", wording.name);
    fields.read("unit", wording.unit);
    fields.read("phrase", wording.phrase);
    if (const Json* object = fields.find("levels")) {
        Fields levels = fields.within(*object, "levels");
        for (const auto& level : object->items()) {
            levels.read(level.key().c_str(), wording.levels[level.key()]);
        }
    }
    fields.finish();
    return wording;
}

ProjectVariable readVariable(Fields fields)
{
    ProjectVariable variable;
    VariableDefinition& definition = variable.definition;
    fields.read("name", definition.name);
    if (!definition.name.empty()) {
        fields.rename("variable " + quote(definition.name));
    }
    fields.read("id", variable.id);
    fields.read("label", variable.label);
    if (const Json* object = fields.find("wording")) {
        variable.wording = readWording(fields.within(*object, "wording"));
    }
    fields.read("ordered", definition.ordered);
    definition.levels = readNames(fields, "levels");
    if (const Json* object = fields.find("domain")) {
        Fields domain = fields.within(*object, "domain");
        domain.read("whole", definition.domain.whole);
        domain.read("min", definition.domain.min);
        domain.read("max", definition.domain.max);
        domain.finish();
    }
    fields.read("fitted", variable.fitted);
    fields.read("computed", definition.computed);
    fields.read("notApplicable", definition.notApplicable);
    fields.read("variance", definition.variance);
    fields.read("category", definition.category);
    fields.choose("mechanism", words::mechanisms, variable.mechanism);
    for (const char* later : {"risesWith", "fallsWith", "pooled", "hiddenCauses", "requiredCauses",
                              "importedCauses", "suggestedCauses", "forbiddenCauses"}) {
        fields.find(later);
    }
    fields.read("timeTier", variable.tier);
    if (variable.tier && (*variable.tier)-- == 0) {
        fields.refuse("\"timeTier\" counts from 1");
    }
    for (const Json& object : fields.list("inOtherGraphs")) {
        Fields rival = fields.within(object, "inOtherGraphs");
        std::string graph;
        RivalEquation equation;
        rival.read("fitted", equation.fitted);
        rival.find("equation");
        rival.require("graph", graph);
        rival.require("equation", equation.text);
        rival.finish();
        variable.rivals[graph] = std::move(equation);
    }
    fields.read("latent", variable.latent);
    fields.read("cost", variable.rule.cost);
    fields.read("step", variable.rule.step);
    fields.read("min", variable.rule.min);
    fields.read("max", variable.rule.max);
    fields.choose("change", words::permissions, variable.rule.change);
    fields.choose("pricing", words::pricings, variable.rule.pricing);
    fields.read("smallestMove", variable.rule.smallestMove);
    fields.read("largestMove", variable.rule.largestMove);
    fields.read("usualMin", variable.rule.usualMin);
    fields.read("usualMax", variable.rule.usualMax);
    fields.read("only", variable.rule.only);
    for (const Json& object : fields.list("never")) {
        Fields ends = fields.within(object, "never");
        Ban& ban = variable.rule.never.emplace_back();
        ends.read("from", ban.from);
        ends.read("to", ban.to);
        ends.finish();
    }
    variable.answers = readAnswers(fields);
    fields.read("position", variable.position);
    fields.require("equation", definition.equation);
    fields.require("name", definition.name);
    fields.finish();
    return variable;
}

/// Gives each variable whose id is missing or repeated the lowest free one.
void completeIds(std::vector<ProjectVariable>& variables)
{
    std::set<VariableId> taken{VariableId{0}};
    std::vector<ProjectVariable*> lacking;
    for (ProjectVariable& variable : variables) {
        if (!taken.insert(variable.id).second) {
            lacking.push_back(&variable);
        }
    }
    std::uint32_t next = 0;
    for (ProjectVariable* variable : lacking) {
        while (!taken.insert(VariableId{++next}).second) {
        }
        variable->id = VariableId{next};
    }
}

/// They name other variables, so they are read once all have their ids.
std::map<VariableId, Trend> readTrends(Fields fields, const Project& project)
{
    std::map<VariableId, Trend> trends;
    for (const auto& [key, trend] :
         {std::pair{"risesWith", Trend::Rises}, {"fallsWith", Trend::Falls}}) {
        for (const Json& name : fields.list(key)) {
            const ProjectVariable* cause =
                name.is_string() ? findVariable(project, name.get<std::string>()) : nullptr;
            if (cause == nullptr) {
                fields.refuse(key, name, "a list of the names of variables");
            } else if (trends.emplace(cause->id, trend).first->second != trend) {
                fields.refuse(fmt::format("it cannot both rise and fall with {}",
                                          quote(cause->definition.name)));
            }
        }
    }
    return trends;
}

void readCauses(Fields fields, const Project& project, ProjectVariable& variable)
{
    variable.trends = readTrends(fields, project);
    for (const Json& name : fields.list("pooled")) {
        if (const ProjectVariable* cause =
                name.is_string() ? findVariable(project, name.get<std::string>()) : nullptr) {
            variable.pooled.insert(cause->id);
        } else {
            fields.refuse("pooled", name, "a list of the names of variables");
        }
    }
    for (const Json& object : fields.list("hiddenCauses")) {
        Fields own = fields.within(object, "hiddenCauses");
        std::string name;
        double strength = 0;
        own.find("strength");
        own.require("cause", name);
        own.require("strength", strength);
        own.finish();
        if (const ProjectVariable* cause = findVariable(project, name);
            cause != nullptr && cause->latent) {
            variable.strengths[cause->id] = strength;
        } else {
            own.refuse(fmt::format("there is no latent variable {}", quote(name)));
        }
    }
    const auto mark = [&](const char* key, auto& byCause, auto value) {
        for (const std::string& name : readNames(fields, key)) {
            if (const ProjectVariable* cause = findVariable(project, name)) {
                byCause[cause->id] = value;
            } else {
                fields.refuse(fmt::format("\"{}\": there is no variable {}", key, quote(name)));
            }
        }
    };
    mark("requiredCauses", variable.arrowRules, ArrowRule::Required);
    mark("forbiddenCauses", variable.arrowRules, ArrowRule::Forbidden);
    mark("importedCauses", variable.origins, ArrowOrigin::Imported);
    mark("suggestedCauses", variable.origins, ArrowOrigin::Suggested);
}

UnresolvedEdge readEdge(Fields fields, const std::vector<ProjectVariable>& variables)
{
    const auto end = [&](const char* key) {
        std::string name;
        fields.require(key, name);
        for (const ProjectVariable& variable : variables) {
            if (variable.definition.name == name) {
                return variable.id;
            }
        }
        fields.refuse(fmt::format("there is no variable {}", quote(name)));
        return VariableId{};
    };
    UnresolvedEdge edge{.from = end("from"), .to = end("to")};
    fields.choose("type", words::edgeTypes, edge.type);
    if (edge.type == EdgeType::Directed) {
        fields.refuse("an arrow is given by naming the cause in its effect's equation");
    }
    fields.finish();
    return edge;
}

void readHeader(Fields& fields)
{
    const Json* format = fields.find("format");
    if (format == nullptr || *format != words::format) {
        fields.refuse(
            fmt::format("this is not an ICR project, which has \"format\": \"{}\"", words::format));
    }
    std::size_t version = 0;
    fields.read("version", version);
    if (version == 0) {
        fields.refuse("\"version\" is missing, or is not 1 or more");
    } else if (version > projectFormatVersion) {
        fields.refuse(fmt::format("the file has format version {}, and this program reads up to "
                                  "version {}; a later release opens it",
                                  version, projectFormatVersion));
    }
}

} // namespace

std::optional<Aim> readAim(Fields& fields)
{
    std::optional<double> budget;
    std::optional<double> riskCut;
    fields.read("budget", budget);
    fields.read("riskCut", riskCut);
    if (budget && riskCut) {
        fields.refuse("give \"budget\" or \"riskCut\", not both");
    }
    return budget    ? Aim{Aim::Kind::Budget, *budget}
           : riskCut ? std::optional(Aim{Aim::Kind::RiskCut, *riskCut})
                     : std::nullopt;
}

void readMethod(Fields& fields, Method& method)
{
    std::array<std::string_view, allMethods.size()> methods;
    std::ranges::transform(allMethods, methods.begin(),
                           [](Method method) { return nameOf(method); });
    fields.choose("method", methods, method);
}

void readSearch(Fields fields, SearchOptions& options)
{
    for (const SearchSetting& setting : searchSettings()) {
        if (const auto* optional =
                std::get_if<SearchSetting::OptionalProbability>(&setting.member)) {
            fields.readOr(setting.key, "auto", options.**optional);
        } else {
            std::visit([&](auto member) { fields.read(setting.key, options.*member); },
                       setting.member);
        }
    }
    fields.finish();
}

Project readProjectEntries(Fields fields)
{
    readHeader(fields);
    Project project;
    fields.read("name", project.name);
    if (const Json* object = fields.find("wording")) {
        Fields wording = fields.within(*object, "wording");
        wording.read("title", project.title);
        wording.read("decider", project.story.decider);
        wording.read("stake", project.story.stake);
        wording.read("columnNames", project.showsColumnNames);
        wording.finish();
    }
    if (const Json* object = fields.find("letter")) {
        Fields letter = fields.within(*object, "letter");
        letter.read("sender", project.letter.sender);
        letter.read("opening", project.letter.opening);
        letter.read("closing", project.letter.closing);
        letter.finish();
    }
    fields.read("fileChecksum", project.fileChecksum);
    fields.read("description", project.description);
    fields.read("credit", project.credit);
    fields.read("notice", project.notice);
    fields.read("outcome", project.outcome);
    fields.read("graphName", project.graphName);
    fields.read("rows", project.rows);
    fields.read("seed", project.seed);
    fields.read("maxChanges", project.maxChanges);
    fields.read("target", project.target);
    fields.read("cautious", project.cautious);
    fields.read("robust", project.robust);
    fields.read("provenSteps", project.provenSteps);
    fields.read("staysInData", project.staysInData);
    fields.read("accepted", project.accepted);
    readMethod(fields, project.method);
    project.constraints = readNames(fields, "constraints");
    project.aim = readAim(fields);
    std::span<const Json> variables = fields.list("variables");
    if (variables.size() > maxVariables) {
        fields.refuse(fmt::format("a project may have at most {} variables, not {}", maxVariables,
                                  variables.size()));
        variables = {};
    }
    for (const Json& object : variables) {
        project.variables.push_back(readVariable(
            fields.within(object, fmt::format("variable {}", project.variables.size() + 1))));
    }
    completeIds(project.variables);
    for (std::size_t at = 0; at < variables.size(); ++at) {
        ProjectVariable& variable = project.variables[at];
        readCauses(fields.within(variables[at], "variable " + quote(variable.definition.name)),
                   project, variable);
    }
    for (const Json& object : fields.list("unresolvedEdges")) {
        const std::size_t number = project.unresolvedEdges.size() + 1;
        project.unresolvedEdges.push_back(readEdge(
            fields.within(object, fmt::format("unresolved edge {}", number)), project.variables));
    }
    if (const Json* object = fields.find("classifier")) {
        readClassifier(fields.within(*object, "classifier"), project.classifier);
    }
    if (const Json* object = fields.find("search")) {
        readSearch(fields.within(*object, "search"), project.search);
    }
    for (const Json& object : fields.list("presets")) {
        SearchPreset& preset = project.presets.emplace_back();
        Fields entries = fields.within(object, fmt::format("preset {}", project.presets.size()));
        entries.read("name", preset.name);
        readSearch(std::move(entries), preset.options);
    }
    readTables(fields, project);
    fields.find(words::notebook);
    fields.finish();
    return project;
}

} // namespace icr
