#include "core/io/project/ProjectFile.h"

#include "core/base/Numbers.h"
#include "core/io/files/Files.h"
#include "core/io/project/ProjectWords.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace icr {
namespace {

// The layout is ours, with a variable to a line, so that a project reads and diffs well.

std::string literal(std::string_view text)
{
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string literal(double number)
{
    return std::isfinite(number) ? formatExact(number) : "null";
}

std::string literal(std::integral auto value)
{
    return fmt::format("{}", value);
}

template <class T>
std::string literal(const std::vector<T>& items)
{
    std::string text;
    for (const T& item : items) {
        text += (text.empty() ? "" : std::is_same_v<T, double> ? "," : ", ") + literal(item);
    }
    return "[" + text + "]";
}

class Object {
public:
    Object& raw(std::string_view key, std::string_view json)
    {
        m_entries.push_back(fmt::format("\"{}\": {}", key, json));
        return *this;
    }
    template <class T>
    Object& add(std::string_view key, const T& value)
    {
        return raw(key, literal(value));
    }
    template <class T>
    Object& add(std::string_view key, const std::optional<T>& value)
    {
        return value ? add(key, *value) : *this;
    }
    template <class T>
    Object& addUnless(std::string_view key, const T& value, const T& usual = T())
    {
        return value == usual ? *this : add(key, value);
    }
    Object& addOr(std::string_view key, std::optional<double> value, std::string_view word)
    {
        return value ? add(key, *value) : add(key, word);
    }

    std::string onOneLine() const { return fmt::format("{{{}}}", fmt::join(m_entries, ", ")); }
    std::string asFile() const
    {
        return fmt::format("{{\n  {}\n}}\n", fmt::join(m_entries, ",\n  "));
    }

private:
    std::vector<std::string> m_entries;
};

template <class T, class Describe>
std::string oneToALine(const std::vector<T>& items, Describe describe)
{
    std::string text;
    for (const T& item : items) {
        text += (text.empty() ? "\n    " : ",\n    ") + describe(item).onOneLine();
    }
    return "[" + text + "\n  ]";
}

Object describeVariable(const ProjectVariable& variable)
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
        .addUnless("mechanism", words::mechanisms[static_cast<std::size_t>(variable.mechanism)],
                   words::mechanisms[0])
        .addUnless("latent", variable.latent)
        .addUnless("cost", rule.cost, 1.0)
        .add("step", rule.step)
        .add("min", rule.min)
        .add("max", rule.max)
        .addUnless("change", words::permissions[static_cast<std::size_t>(rule.change)],
                   words::permissions[0])
        .add("id", static_cast<std::uint32_t>(variable.id));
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

Object describeClassifier(const ClassifierSettings& settings)
{
    return Object()
        .add("kind", words::classifiers[static_cast<std::size_t>(settings.kind)])
        .addOr("threshold", settings.threshold, "auto")
        .addOr("C", settings.logistic.inversePenalty, "none")
        .add("trees", settings.forest.trees)
        .add("depth", settings.forest.depth)
        .add("smallestLeaf", settings.forest.smallestLeaf)
        .add("balanced", settings.forest.balanced);
}

Object withSearch(Object object, const SearchOptions& options)
{
    return object.add("population", options.populationSize)
        .add("generations", options.generations)
        .add("crossover", options.crossoverProbability)
        .addOr("mutation", options.mutationProbability, "auto")
        .add("patience", options.patience);
}

Object describePreset(const SearchPreset& preset)
{
    return withSearch(Object().add("name", preset.name), preset.options);
}

Object describeColumn(const Column& column)
{
    return Object()
        .add("name", column.name)
        .add("kind", words::valueKinds[static_cast<std::size_t>(column.kind)])
        .addUnless("levels", column.levels)
        .add("values", column.values);
}

} // namespace

std::string serializeProject(const Project& project)
{
    Object file;
    file.add("format", words::format)
        .add("version", projectFormatVersion)
        .add("name", project.name)
        .addUnless("description", project.description)
        .addUnless("credit", project.credit)
        .addUnless("notice", project.notice)
        .add("outcome", project.outcome)
        .raw("variables", oneToALine(project.variables, describeVariable));
    if (!project.unresolvedEdges.empty()) {
        file.raw("unresolvedEdges",
                 oneToALine(project.unresolvedEdges, [&](const UnresolvedEdge& edge) {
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
        .raw("search",
             withSearch({}, project.search).add("localSearch", project.localSearch).onOneLine());
    if (!project.presets.empty()) {
        file.raw("presets", oneToALine(project.presets, describePreset));
    }
    if (project.table) {
        file.raw("table", Object()
                              .raw("columns", oneToALine(project.table->columns, describeColumn))
                              .onOneLine());
    }
    return file.asFile();
}

Result<void> writeProject(const std::filesystem::path& path, const Project& project)
{
    return writeFile(path, serializeProject(project));
}

} // namespace icr
