#include "app/flags/ClassifierFlags.h"

#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "app/flags/StepFlags.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/classifier/external/ScoreGraph.h"
#include "core/data/ColumnTyping.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/classifiers/ScorecardTable.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/tables/TableReader.h"
#include "core/project/editing/ModelMatching.h"
#include "core/project/fitting/HeldColumns.h"
#include "core/project/fitting/ScoreColumns.h"

namespace icr::cli {
namespace {

Result<ImportedModel> importFile(const std::string& path, const ClassifierArguments& arguments,
                                 const Project& project,
                                 const std::optional<ImportedModel>& earlier)
{
    const auto file = host().model(path, &project);
    ICR_TRY(file);
    const ModelFacts& facts = (*file)->graph->facts;
    const std::vector<std::string> names =
        arguments.inputs.empty() || (earlier && facts.namesInputs) ? std::vector<std::string>()
                                                                   : listIn(arguments.inputs);
    auto imported = atPlace("--classifier-inputs", matchModel(*file, project, names));
    ICR_TRY(imported);
    if (earlier) {
        takeOverMatches(*earlier, *imported);
    }
    if (arguments.numbering || arguments.orderedCodes) {
        imported->numbering = arguments.numbering.value_or(LevelNumbering::Project);
    }
    imported->rounds = arguments.rounds ? arguments.rounds : imported->rounds;
    imported->percents = arguments.percents;
    imported->gaps = arguments.gaps;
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
        const auto table = host().table(arguments.scorecard, {});
        ICR_TRY(table);
        const auto rows = scorecardRowsOf(table->table);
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

Result<std::optional<OwnScores>> ownScoresOf(const std::string& name, const Project& project)
{
    if (name.empty()) {
        return std::nullopt;
    }
    for (const Column& column :
         project.table ? project.table->columns : std::span<const Column>()) {
        if (foldName(column.name) == foldName(name)) {
            return OwnScores{project.table, column.name};
        }
    }
    return fail(
        "--classifier-scores: the table has no column of numbers called {}. A project keeps "
        "only the columns that it uses, so give the model and its scores to icr fit",
        quote(name));
}

/// Reviews the files that the flags name, once the columns that they read are variables.
Result<void> reviewFiles(const ClassifierArguments& arguments, Project& project, Inquiry& inquiry)
{
    std::vector<Answer> answers = inquiry.given();
    if (!arguments.favourable.empty()) {
        putAnswer(answers, {Choice::FavourableClass, {}, {arguments.favourable}});
    }
    Inquiry own(answers);
    const auto review = [&](ImportedModel& imported,
                            const std::optional<OwnScores>& scores) -> Result<void> {
        auto reviewed = atPlace(imported.file->name,
                                reviewModel(imported, project, own, scores, host().stop()));
        ICR_TRY(reviewed);
        imported = *std::move(reviewed);
        return {};
    };
    const auto scores = ownScoresOf(arguments.scores, project);
    ICR_TRY(scores);
    if (!arguments.file.empty()) {
        ICR_TRY(review(*project.classifier.imported, *scores));
    }
    for (ImportedModel& version :
         std::span(project.classifier.versions).last(arguments.versions.size())) {
        ICR_TRY(review(version, std::nullopt));
    }
    if (*scores) {
        project = withoutScores(std::move(project), (*scores)->column);
    }
    inquiry.append(own);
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
    if ((!arguments.inputs.empty() || !arguments.favourable.empty() || arguments.orderedCodes ||
         arguments.numbering || arguments.rounds || arguments.percents || arguments.gaps) &&
        arguments.file.empty() && arguments.versions.empty()) {
        return fail("--classifier-inputs, --level-codes, --ordered-codes, --classifier-rounds, "
                    "--classifier-percents, --classifier-gaps and --classifier-favourable go with "
                    "--classifier-file");
    }
    if (!arguments.scores.empty() && arguments.file.empty()) {
        return fail("--classifier-scores goes with --classifier-file");
    }
    if (arguments.orderedCodes && arguments.numbering) {
        return fail("--ordered-codes is short for --level-codes project; give one of them");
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
    group.choice<ClassifierKind>({"--classifier", "KIND", "logistic, forest or boosted"},
                                 std::span(words::classifiers).first(3), arguments.kind);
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
    given.text({"--classifier-scores", "COLUMN", "The model's own scores; stop if ours differ"},
               arguments.scores);
    given.choice<LevelNumbering>(
        {"--level-codes", "HOW", "How its levels were numbered: alphabet, project, file or fitted"},
        words::numberings, arguments.numbering);
    given.toggle("--ordered-codes", "Short for --level-codes project", arguments.orderedCodes);
    given.choice<Rounds>(
        {"--classifier-rounds", "WHICH", "Of a model that stopped early: best or all"},
        words::rounds, arguments.rounds);
    given.choice<PercentScale>(
        {"--classifier-percents", "SCALE", "How it was given 50%: percent or fraction"},
        words::percentScales, arguments.percents);
    given.choice<GapFeeding>(
        {"--classifier-gaps", "WORD", "What it took for a missing value: gap, code or zero"},
        words::gapFeedings, arguments.gaps);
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

void answerFromModelFile(const ClassifierArguments& arguments, const TextTable& table,
                         Inquiry& inquiry)
{
    const auto file = host().model(arguments.file, nullptr);
    if (!file) {
        return;
    }
    for (const ScoreInput& input : (*file)->graph->facts.inputs) {
        const auto column = table.findColumn(input.name);
        if (input.reads == ScoreInput::Reads::Number || !column ||
            !isMainlyNumbers(table, *column)) {
            continue;
        }
        if (const Answer answer{Choice::Unordered, table.names()[*column]};
            !inquiry.answerTo(answer)) {
            inquiry.give(answer);
        }
    }
}

Result<void> applyClassifier(const ClassifierArguments& arguments, Project& project,
                             Inquiry& inquiry)
{
    ClassifierSettings& settings = project.classifier;
    settings.kind = arguments.kind.value_or(settings.kind);
    if (arguments.kind || !arguments.formula.empty() || !arguments.scorecard.empty()) {
        settings.imported.reset();
    }
    if (arguments.kind) {
        settings.versions.clear();
    }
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
        const auto node = atPlace("--ignore", variableNamed(project, name));
        ICR_TRY(node);
        settings.ignored.push_back(project.variables[indexOf(*node)].definition.name);
    }
    if (isTrained(settings.kind)) {
        return {};
    }
    ICR_TRY(
        holdColumns(project, host().stop()).map([&](Project held) { project = std::move(held); }));
    ICR_TRY(reviewFiles(arguments, project, inquiry));
    if (const auto model = buildModel(project)) {
        noteAll(notesOnInputs(project, *model));
    }
    return {};
}

} // namespace icr::cli
