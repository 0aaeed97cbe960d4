#include "core/project/editing/EquationText.h"

#include "core/base/Text.h"
#include "core/expression/Tokens.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/Trends.h"

namespace icr {
namespace {

struct EquationLine {
    std::string name;
    TextRange nameRange;
    std::string equation;
    std::size_t equationBegin = 0;
    std::optional<VariableId> id;
    /// As in `[name = level] = equation`.
    std::optional<std::string> level;
};

std::string onOneLine(std::string_view equation)
{
    std::string text(trim(equation));
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return text;
}

/// The first that is not between backticks.
std::size_t signIn(std::string_view line, char sign)
{
    bool quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        quoted = quoted != (line[at] == '`');
        if (line[at] == sign && !quoted) {
            return at;
        }
    }
    return std::string_view::npos;
}

/// The level whose chance a binary variable's equation gives, unless that is simply 1.
std::optional<std::string> levelOfChance(const VariableDefinition& variable)
{
    if (variable.levels.size() != 2 || variable.levels[1] == "1" ||
        shapeOf(variable).kind != ValueKind::Binary) {
        return std::nullopt;
    }
    const std::string level = onOneLine(variable.levels[1]);
    return level.find_first_of("]`") == std::string::npos ? level : quoteName(level);
}

std::vector<EquationLine> linesOf(std::string_view text, std::vector<EquationError>& errors)
{
    const auto rangeOf = [&](std::string_view part) {
        const auto begin = static_cast<std::size_t>(part.data() - text.data());
        return TextRange{begin, begin + part.size()};
    };
    std::vector<EquationLine> lines;
    std::set<std::string> names;
    for (const std::string_view line : split(text, '\n')) {
        if (trim(line).empty()) {
            continue;
        }
        std::size_t equals = signIn(line, '=');
        std::string_view left = trim(line.substr(0, equals));
        std::optional<std::string> level;
        if (const std::size_t close = signIn(line, ']');
            left.starts_with('[') && close != std::string_view::npos && close > equals) {
            level = trim(line.substr(equals + 1, close - equals - 1));
            left = trim(left.substr(1));
            equals = line.find('=', close);
        }
        if (equals == std::string_view::npos || left.empty()) {
            errors.push_back({rangeOf(trim(line)), "a line has the form name = equation"});
            continue;
        }
        const auto tokens = tokenize(left);
        const bool quoted =
            tokens && tokens->size() == 2 && tokens->front().kind == Token::Kind::QuotedName;
        const std::string name(quoted ? tokens->front().text : left);
        if (trim(name).empty()) {
            errors.push_back({rangeOf(left), "a variable needs a name"});
        } else if (!names.insert(name).second) {
            errors.push_back({rangeOf(left), quote(name) + " already has an equation"});
        }
        const std::string_view right = trim(line.substr(equals + 1));
        lines.push_back({name,
                         rangeOf(left),
                         std::string(right),
                         right.empty() ? rangeOf(line).end : rangeOf(right).begin,
                         {},
                         level});
    }
    return lines;
}

/// Finds each line's variable: by name, or else as the vanished one that came after the same line.
void matchLines(const Project& base, std::vector<EquationLine>& lines)
{
    std::set<VariableId> matched;
    for (EquationLine& line : lines) {
        if (const ProjectVariable* variable = findVariable(base, line.name)) {
            line.id = variable->id;
            matched.insert(variable->id);
        }
    }
    // Where much is new, as when another model is pasted in, only the equation shows a renaming.
    const bool oneForOne =
        matched.size() + 1 == lines.size() && lines.size() == base.variables.size();
    auto next = base.variables.begin();
    for (EquationLine& line : lines) {
        if (!line.id && next != base.variables.end() &&
            (oneForOne || onOneLine(next->definition.equation) == line.equation) &&
            matched.insert(next->id).second) {
            line.id = next->id;
        }
        if (line.id) {
            next = std::ranges::find(base.variables, *line.id, &ProjectVariable::id) + 1;
        }
    }
}

/// There is a line for each variable, in their order.
std::vector<EquationError> errorsInLines(const std::vector<EquationLine>& lines,
                                         const Project& project)
{
    const Sketch sketch(project);
    std::vector<EquationError> errors;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const EquationLine& line = lines[at];
        if (const std::optional<EquationError>& error = sketch.nodes()[at].error) {
            const bool asTyped = project.variables[at].definition.equation == line.equation;
            const TextRange range = asTyped ? error->range : TextRange{0, line.equation.size()};
            errors.push_back({{line.equationBegin + range.begin, line.equationBegin + range.end},
                              error->message});
        }
    }
    return errors;
}

} // namespace

std::string equationText(const Project& project)
{
    std::string text;
    for (const ProjectVariable& variable : project.variables) {
        const std::string name = quoteName(variable.definition.name);
        const auto level = levelOfChance(variable.definition);
        text += fmt::format("{} = {}\n", level ? fmt::format("[{} = {}]", name, *level) : name,
                            onOneLine(variable.definition.equation));
    }
    return text;
}

std::vector<EquationError> errorsInEquationText(const Project& project)
{
    std::vector<EquationError> errors;
    const std::vector<EquationLine> lines = linesOf(equationText(project), errors);
    return errors.empty() ? errorsInLines(lines, project) : errors;
}

TextReading readEquationText(const Project& base, std::string_view text)
{
    TextReading reading;
    std::vector<EquationLine> lines = linesOf(text, reading.errors);
    if (!reading.errors.empty()) {
        return reading;
    }
    matchLines(base, lines);
    Project project = base;
    for (EquationLine& line : lines) {
        const auto level =
            line.id ? levelOfChance(findVariable(base, *line.id)->definition) : std::nullopt;
        if (line.level && line.level != level.value_or("1")) {
            return {.errors = {
                        {line.nameRange, fmt::format("this equation gives the chance of {}; the "
                                                     "variable's panel renames or swaps its levels",
                                                     quote(level.value_or("1")))}}};
        }
        if (!line.id) {
            auto added = addVariable(std::move(project), std::nullopt, line.name);
            if (!added) {
                return {.errors = {{line.nameRange, added.error().message}}};
            }
            project = *std::move(added);
            line.id = project.variables.back().id;
        }
        if (onOneLine(findVariable(project, *line.id)->definition.equation) != line.equation) {
            project = setEquation(std::move(project), *line.id, line.equation);
        }
    }
    for (const EquationLine& line : lines) {
        auto renamed = renameVariable(std::move(project), *line.id, line.name);
        if (!renamed) {
            return {.errors = {{line.nameRange, renamed.error().message}}};
        }
        project = *std::move(renamed);
    }
    // Unlike removeVariables, this leaves a vanished name in the equations, as the text has it.
    std::vector<ProjectVariable> kept;
    kept.reserve(lines.size());
    for (const EquationLine& line : lines) {
        kept.push_back(*findVariable(project, *line.id));
    }
    project.variables = std::move(kept);
    std::erase_if(project.unresolvedEdges, [&](const UnresolvedEdge& edge) {
        return findVariable(project, edge.from) == nullptr ||
               findVariable(project, edge.to) == nullptr;
    });
    if (findVariable(project, project.outcome) == nullptr) {
        project.outcome.clear();
    }
    reading.errors = errorsInLines(lines, project);
    reading.project = withoutStaleTrends(std::move(project));
    return reading;
}

} // namespace icr
