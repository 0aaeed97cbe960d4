#include "app/flags/ClassifierFlags.h"

#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "app/flags/StepFlags.h"
#include "app/flags/TableFlags.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/given/ScoreGraph.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/classifiers/ScorecardTable.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/tables/TableReader.h"
#include "core/project/editing/ModelMatching.h"
#include "core/project/fitting/HeldColumns.h"

namespace icr::cli {
namespace {

Result<ImportedModel> importFile(const std::string& path, const ClassifierArguments& arguments,
                                 const Project& project,
                                 const std::optional<ImportedModel>& earlier)
{
    const auto file = readModelFile(path);
    ICR_TRY(file);
    const ModelFacts& facts = (*file)->graph->facts;
    const std::vector<std::string> names =
        arguments.inputs.empty() || (earlier && facts.namesInputs) ? std::vector<std::string>()
                                                                   : listIn(arguments.inputs);
    auto imported = matchModel(*file, project, names);
    if (!imported) {
        return failAt("--classifier-inputs", imported.error());
    }
    imported->alphabetical = !arguments.orderedCodes;
    if (earlier) {
        takeOverMatches(*earlier, *imported);
    }
    if (const auto lacking = firstUnmatched(*imported)) {
        return !names.empty() ? fail("--classifier-inputs: {} is no variable or column, nor a "
                                     "variable's level as in job=skilled",
                                     quote(names[*lacking]))
               : facts.namesInputs
                   ? fail("{}: no variable or column matches its input {}; name all {} in order "
                          "with --classifier-inputs. If the project has dropped that column, give "
                          "the model to icr fit",
                          path, quote(facts.inputs[*lacking].name), facts.inputs.size())
                   : fail("{} does not name its {} inputs; name them in order with "
                          "--classifier-inputs A,B,C",
                          path, facts.inputs.size());
    }
    imported->favourable =
        arguments.favourable.empty() ? imported->favourable : arguments.favourable;
    if (imported->favourable.empty()) {
        return fail(
            "{}: say with --classifier-favourable which of its classes is the good one, {} or {}",
            path, quote(facts.classes[0]), quote(facts.classes[1]));
    }
    return imported;
}

Result<void> applyGiven(const ClassifierArguments& arguments, Project& project)
{
    ClassifierSettings& settings = project.classifier;
    if (!arguments.file.empty()) {
        const auto imported = importFile(arguments.file, arguments, project, std::nullopt);
        ICR_TRY(imported);
        settings.imported = *imported;
        settings.versions.clear();
        settings.kind = ClassifierKind::Imported;
    } else if (!arguments.formula.empty()) {
        settings.formula = arguments.formula;
        settings.kind = ClassifierKind::Formula;
    } else if (!arguments.scorecard.empty()) {
        const auto table = readTable(arguments.scorecard);
        ICR_TRY(table);
        const auto rows = scorecardRowsOf(*table);
        if (!rows || !arguments.cutOff) {
            return rows ? fail("--classifier-scorecard needs --cut-off")
                        : failAt(arguments.scorecard, rows.error());
        }
        settings.scorecard = {*rows};
        settings.kind = ClassifierKind::Scorecard;
    }
    settings.scorecard.cutOff = arguments.cutOff.value_or(settings.scorecard.cutOff);
    settings.scorecard.acceptsMore = settings.scorecard.acceptsMore && !arguments.acceptsFewer;
    for (const std::string& path : arguments.versions) {
        const auto version = importFile(path, arguments, project, settings.imported);
        ICR_TRY(version);
        settings.versions.push_back(*version);
    }
    return {};
}

/// A flag that would do nothing is refused.
Result<void> checkSuits(const ClassifierArguments& arguments, ClassifierKind kind)
{
    const std::array given{arguments.kind.has_value(), !arguments.file.empty(),
                           !arguments.formula.empty(), !arguments.scorecard.empty()};
    if (std::ranges::count(given, true) > 1) {
        return fail("--classifier, --classifier-file, --classifier-formula and "
                    "--classifier-scorecard each name a classifier; give one of them");
    }
    if ((arguments.trees || arguments.depth) && kind != ClassifierKind::Forest &&
        kind != ClassifierKind::Boosted) {
        return fail("--trees and --depth are for a forest; add --classifier forest, or boosted");
    }
    if ((arguments.causesOnly || !arguments.ignored.empty()) && !isTrained(kind)) {
        return fail("--causes-only and --ignore are for a classifier that is trained here");
    }
    if (!arguments.versions.empty() && isTrained(kind)) {
        return fail(
            "--classifier-version goes with a classifier from a file, a formula or a scorecard");
    }
    if ((!arguments.inputs.empty() || !arguments.favourable.empty() || arguments.orderedCodes) &&
        arguments.file.empty() && arguments.versions.empty()) {
        return fail("--classifier-inputs, --ordered-codes and --classifier-favourable go with "
                    "--classifier-file");
    }
    if (kind == ClassifierKind::Scorecard ? arguments.threshold.has_value()
                                          : arguments.cutOff || arguments.acceptsFewer) {
        return fail("a scorecard has --cut-off and --accept-fewer, and any other classifier has "
                    "--threshold");
    }
    return {};
}

} // namespace

void addClassifier(const Flags& flags, ClassifierArguments& arguments)
{
    const Flags group = flags.group("Classifier", "Each replaces the project's setting");
    group.once(
        {"--classifier", "KIND", "logistic, forest or boosted"},
        [&arguments](const std::string& kind) {
            return chooseWord(kind, std::span(words::classifiers).first(3))
                .map([&](std::size_t at) { arguments.kind = static_cast<ClassifierKind>(at); });
        });
    group.count("--trees", "Trees in the forest, or boosted", arguments.trees, 1, maxTrees);
    group.count("--depth", "Depth of each tree", arguments.depth, 1, maxTreeDepth);
    group.probability("--threshold", "The lowest score that is accepted", arguments.threshold);
    group.toggle("--causes-only", "Train it on the causes of the outcome alone",
                 arguments.causesOnly);
    group.list({"--ignore", "NAME", "Train it without this variable"}, arguments.ignored);

    const Flags given = flags.group("Your own classifier", "In place of one that is trained here");
    given.text({"--classifier-file", "FILE", "An XGBoost, LightGBM or ONNX model"}, arguments.file);
    given.text({"--classifier-inputs", "A,B,C",
                "The variable of each input, in order; job=skilled for a dummy"},
               arguments.inputs);
    given.text({"--classifier-favourable", "CLASS", "The model's good class"},
               arguments.favourable);
    given.toggle("--ordered-codes",
                 "Its levels were numbered in the project's order, not by the alphabet",
                 arguments.orderedCodes);
    given.list({"--classifier-version", "FILE",
                "Another version of the model, in place of refits; may be repeated"},
               arguments.versions);
    given.text(
        {"--classifier-formula", "TEXT", "A formula for the chance of the favourable outcome"},
        arguments.formula);
    given.text({"--classifier-scorecard", "FILE", "A table of conditions and their points"},
               arguments.scorecard);
    given.once({"--cut-off", "POINTS", "The scorecard accepts this total and more"},
               [&arguments](const std::string& word) {
                   arguments.cutOff = parseNumber(word);
                   return arguments.cutOff ? Result<void>()
                                           : fail("{} is not a number", quote(word));
               });
    given.toggle("--accept-fewer", "It accepts the cut-off and fewer points",
                 arguments.acceptsFewer);
}

Result<void> applyClassifier(const ClassifierArguments& arguments, Project& project)
{
    ClassifierSettings& settings = project.classifier;
    settings.kind = arguments.kind.value_or(settings.kind);
    ICR_TRY(applyGiven(arguments, project));
    ICR_TRY(checkSuits(arguments, settings.kind));
    const bool boosted = settings.kind == ClassifierKind::Boosted;
    std::size_t& trees = boosted ? settings.boosting.trees : settings.forest.trees;
    std::size_t& depth = boosted ? settings.boosting.depth : settings.forest.depth;
    trees = arguments.trees.value_or(trees);
    depth = arguments.depth.value_or(depth);
    settings.threshold = arguments.threshold ? arguments.threshold : settings.threshold;
    settings.causesOnly = settings.causesOnly || arguments.causesOnly;
    for (const std::string& name : arguments.ignored) {
        const auto node = variableNamed(project, name);
        if (!node) {
            return failAt("--ignore", node.error());
        }
        settings.ignored.push_back(project.variables[indexOf(*node)].definition.name);
    }
    if (isTrained(settings.kind)) {
        return {};
    }
    ICR_TRY(holdColumns(project).map([&](Project held) { project = std::move(held); }));
    if (const auto model = buildModel(project)) {
        std::ranges::for_each(notesOnInputs(project, *model), warn);
    }
    return {};
}

} // namespace icr::cli
