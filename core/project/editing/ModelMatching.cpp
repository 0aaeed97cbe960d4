#include "core/project/editing/ModelMatching.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/classifier/external/Binding.h"
#include "core/classifier/external/ExternalClassifier.h"
#include "core/project/document/Variables.h"

namespace icr {
namespace {

/// Libraries replace the signs that they do not allow in a name.
std::string withPlainSigns(std::string_view name)
{
    std::string key = foldName(name);
    std::ranges::replace_if(
        key, [](char c) { return isAscii(c) && !isAsciiLetter(c) && !isDigit(c); }, '_');
    return key;
}

struct InputCandidate {
    std::string name;
    std::vector<std::string> levels;
};

std::vector<InputCandidate> inputCandidatesOf(const Project& project)
{
    std::vector<InputCandidate> all;
    for (const ProjectVariable& variable : project.variables) {
        InputCandidate& own = all.emplace_back(InputCandidate{variable.definition.name});
        while (own.levels.size() < shapeOf(variable.definition).levelCount) {
            own.levels.push_back(levelName(variable.definition, own.levels.size()));
        }
    }
    for (const Column& column :
         project.table ? project.table->columns : std::span<const Column>()) {
        if (findVariable(project, column.name) == nullptr) {
            all.push_back({column.name, column.levels});
        }
    }
    return all;
}

/// All that have the name, once both are spelt by `key`.
std::vector<InputMatch> matchesBy(std::string (*key)(std::string_view), std::string_view name,
                                  std::span<const InputCandidate> candidates)
{
    const std::string wanted = key(name);
    std::vector<InputMatch> whole;
    std::vector<InputMatch> dummies;
    for (const auto& [variable, levels] : candidates) {
        const std::string start = key(variable);
        if (start == wanted) {
            whole.push_back({variable});
        }
        if (!wanted.starts_with(start) || wanted.size() <= start.size()) {
            continue;
        }
        const std::string_view rest = std::string_view(wanted).substr(start.size());
        const std::string_view parted =
            std::string_view("_=. ").find(rest.front()) != std::string_view::npos ? rest.substr(1)
                                                                                  : "";
        for (const std::string& level : levels) {
            if (key(level) == parted || key(level) == rest ||
                (parseNumber(level) && parseNumber(level) == parseNumber(parted))) {
                dummies.push_back({variable, level});
            }
        }
        if (levels.empty() && rest.front() == '=' && parseNumber(parted)) {
            dummies.push_back({variable, std::string(parted)});
        }
    }
    return whole.empty() ? dummies : whole;
}

InputMatch matchName(std::string_view name, std::span<const InputCandidate> candidates)
{
    // A ColumnTransformer puts the name of its step in front, as in "onehot__job_skilled".
    const std::size_t step = name.find("__");
    for (const std::string_view own :
         {name, step == std::string_view::npos ? name : name.substr(step + 2)}) {
        for (const auto key :
             {+[](std::string_view text) { return std::string(text); }, foldName, withPlainSigns}) {
            if (const std::vector<InputMatch> found = matchesBy(key, own, candidates);
                found.size() == 1) {
                return found.front();
            }
        }
    }
    return {};
}

std::optional<Diagnostic> noteOnLevels(const ImportedModel& imported, std::size_t input,
                                       const Model& model, NodeId node)
{
    const std::vector<std::string>& levels = model.levels(node);
    const auto codes = codesOfLevels(imported, input, levels);
    const bool isNamed =
        imported.file->graph->facts.inputs[input].reads == ScoreInput::Reads::Category;
    std::vector<std::string> unknown;
    std::vector<std::string> coded;
    for (std::size_t level = 0; codes && level < levels.size(); ++level) {
        const double code = (*codes)[level];
        if (code < 0 && parseNumber(levels[level]) != code) {
            unknown.push_back(levels[level]);
        } else if (!isNamed && parseNumber(levels[level]) != code) {
            coded.push_back(fmt::format("{} = {}", quote(levels[level]), code));
        }
    }
    if (!unknown.empty()) {
        return warning(DiagnosticCode::UnseenLevels, {model.name(node)}, unknown);
    }
    if (!coded.empty() && !imported.numbering) {
        return warning(DiagnosticCode::InputCodes, {model.name(node)}, coded);
    }
    return std::nullopt;
}

/// The variables with gaps that a given classifier reads, but cannot read a gap in.
std::vector<std::string> gapsFedAsTypical(const Project& project, const Model& model)
{
    const ClassifierSettings& settings = project.classifier;
    std::vector<std::string> names = namesRead(settings);
    if (settings.kind == ClassifierKind::Imported && settings.imported) {
        const ScoreGraph& graph = *settings.imported->file->graph;
        const std::vector<bool> strict = graph.inputsWithoutGaps(graph.result);
        names.clear();
        for (std::size_t at = 0; at < strict.size(); ++at) {
            const InputMatch& match = settings.imported->inputs[at];
            names.insert(names.end(), strict[at] && !match.gapCode ? 1 : 0, match.variable);
        }
    }
    std::vector<std::string> lacking;
    for (const NodeId node : model.features()) {
        const Column* column = columnOf(project, project.variables[indexOf(node)]);
        if (column != nullptr && std::ranges::count(names, column->name) > 0 &&
            std::ranges::any_of(column->values, isGap)) {
            lacking.push_back(column->name);
        }
    }
    return lacking;
}

} // namespace

Result<ImportedModel> matchModel(std::shared_ptr<const ModelFile> file, const Project& project,
                                 std::span<const std::string> names)
{
    const ModelFacts& facts = file->graph->facts;
    if (!names.empty() && names.size() != facts.inputs.size()) {
        return fail("the model has {} inputs, but {} names are given", facts.inputs.size(),
                    names.size());
    }
    const std::vector<InputCandidate> candidates = inputCandidatesOf(project);
    ImportedModel imported{std::move(file)};
    for (std::size_t at = 0; at < facts.inputs.size(); ++at) {
        imported.inputs.push_back(
            matchName(trim(names.empty() ? facts.inputs[at].name : names[at]), candidates));
    }
    const ProjectVariable* outcome = findVariable(project, project.outcome);
    if (facts.secondIsFavourable) {
        imported.favourable = facts.classes[1];
    } else if (const auto own = outcome != nullptr
                                    ? findLevel(facts.classes, levelName(outcome->definition, 1))
                                    : std::nullopt) {
        imported.favourable = facts.classes[*own];
    }
    return imported;
}

std::vector<InputMatch> possibleMatches(const Project& project)
{
    std::vector<InputMatch> matches;
    for (const auto& [name, levels] : inputCandidatesOf(project)) {
        if (name != project.outcome) {
            matches.push_back({name});
            std::ranges::transform(levels, std::back_inserter(matches),
                                   [&own = name](const std::string& level) {
                                       return InputMatch{own, level};
                                   });
        }
    }
    return matches;
}

void takeOverMatches(const ImportedModel& earlier, ImportedModel& version)
{
    const ModelFacts& before = earlier.file->graph->facts;
    const ModelFacts& now = version.file->graph->facts;
    const bool comparable = now.namesInputs || now.inputs.size() == before.inputs.size();
    for (std::size_t at = 0; comparable && at < now.inputs.size(); ++at) {
        if (const auto same =
                std::ranges::find(before.inputs, now.inputs[at].name, &ScoreInput::name);
            same != before.inputs.end()) {
            version.inputs[at] =
                earlier.inputs[static_cast<std::size_t>(same - before.inputs.begin())];
        }
    }
    version.numbering = earlier.numbering;
    version.rounds = earlier.rounds;
    if (findLevel(now.classes, earlier.favourable)) {
        version.favourable = earlier.favourable;
    }
}

std::optional<std::size_t> firstUnmatched(const ImportedModel& imported)
{
    const std::vector<bool> needed = imported.file->graph->inputsNeeded();
    for (std::size_t at = 0; at < needed.size(); ++at) {
        if (needed[at] && imported.inputs[at].variable.empty()) {
            return at;
        }
    }
    return std::nullopt;
}

std::vector<std::string> columnsToHold(const Project& project, std::span<const std::string> columns)
{
    const std::vector<std::string> read = namesRead(project.classifier);
    std::vector<std::string> held;
    std::ranges::copy_if(columns, std::back_inserter(held), [&](const std::string& column) {
        return findVariable(project, column) == nullptr &&
               std::ranges::count(read, foldName(column), foldName) > 0;
    });
    return held;
}

std::optional<std::string> doubtOfMatch(const Project& project, const Scenario& scenario)
{
    const bool trained = isTrained(project.classifier.kind);
    const std::optional<double> auc = scenario.quality.auc;
    if (trained || !auc || *auc >= 0.55) {
        if (!scenario.rejected().empty() || (trained && project.classifier.threshold)) {
            return std::nullopt;
        }
        return project.classifier.threshold || project.classifier.kind == ClassifierKind::Scorecard
                   ? "The classifier rejects nobody, so check its inputs and its threshold."
                   : "The automatic threshold rejects nobody, since far more people share the "
                     "lowest score than have the unfavourable outcome. Set a threshold above it "
                     "to advise them.";
    }
    return fmt::format("The classifier's AUC on these people is {:.2f}, and guessing gives 0.5. {}",
                       *auc,
                       *auc < 0.45 ? "Its favourable side is probably the other one."
                                   : "Its inputs may be matched wrongly, or in other units.");
}

std::vector<Diagnostic> notesOnInputs(const Project& project, const Model& model)
{
    std::vector<Diagnostic> notes;
    std::vector<std::string> held;
    for (const NodeId node : heldInputs(project, model)) {
        held.push_back(model.name(node));
    }
    if (!held.empty()) {
        notes.push_back(warning(DiagnosticCode::InputsHeld, held));
    }
    const std::optional<ImportedModel>& imported = project.classifier.imported;
    const bool isFile = project.classifier.kind == ClassifierKind::Imported && imported;
    if (isFile && !project.classifier.threshold) {
        notes.push_back(warning(DiagnosticCode::AutomaticThreshold));
    }
    if (const auto lacking = gapsFedAsTypical(project, model); !lacking.empty()) {
        notes.push_back(warning(DiagnosticCode::GapsAsTypical, lacking));
    }
    if (!isFile) {
        return notes;
    }
    if (imported->givesLogOdds) {
        notes.push_back(warning(DiagnosticCode::LogOdds));
    }
    for (std::size_t at = 0; at < imported->inputs.size(); ++at) {
        if (const InputMatch& match = imported->inputs[at];
            !match.variable.empty() && !match.level &&
            std::ranges::count(std::span(imported->inputs).first(at), match) == 1) {
            notes.push_back(warning(DiagnosticCode::InputFedTwice, {match.variable}));
        }
        const std::optional<NodeId> node = imported->inputs[at].level
                                               ? std::nullopt
                                               : model.graph().find(imported->inputs[at].variable);
        if (auto note = node ? noteOnLevels(*imported, at, model, *node) : std::nullopt) {
            notes.push_back(*std::move(note));
        }
    }
    return notes;
}

} // namespace icr
