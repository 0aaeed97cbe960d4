#include "tests/support/FuzzTargets.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/classifier/external/Binding.h"
#include "core/data/ColumnReading.h"
#include "core/data/ColumnWarnings.h"
#include "core/io/classifiers/ModelFormats.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/graphs/GraphWriter.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/project/WorkFile.h"
#include "core/io/reports/StudyCsv.h"
#include "core/io/tables/TableReader.h"
#include "core/io/tables/Workbook.h"
#include "core/lesson/LessonFile.h"
#include "core/lesson/Staging.h"
#include "core/model/Formula.h"
#include "core/model/Sampling.h"
#include "core/notebook/SharedCopy.h"
#include "core/project/document/Scenario.h"
#include "core/project/editing/NetworkProject.h"
#include "core/recourse/confidence/Forecast.h"

namespace icr::test {
namespace {

template <class T>
Result<bool> refusal(const Result<T>& refused)
{
    return refused.error().message.empty() ? fail("a refusal gives no reason")
                                           : Result<bool>(false);
}

bool isChance(double value)
{
    return value >= 0 && value <= 1;
}

Result<bool> feedEquation(std::string_view bytes)
{
    const auto model = Model::build({{"a", "normal(0, 1)"},
                                     {"two words", "categorical(0.2, 0.3, 0.5)"},
                                     {"y", "bernoulli(sigmoid(a))"},
                                     {"x", std::string(bytes), bytes.size() % 2 == 0}},
                                    "y");
    if (!model) {
        return refusal(model);
    }
    const Context context{.model = *model, .draws = std::make_shared<DrawBank>(*model, Seed{1})};
    for (const Values& person : sample(*model, 2, Seed{1}).value_or(std::vector<Values>())) {
        if (!std::isfinite(person[nodeAt(3)])) {
            return fail("a sampled value is {}", person[nodeAt(3)]);
        }
        const auto abduction = Abduction::of(*model, person);
        if (!abduction) {
            continue;
        }
        bool sound = isChance(abduction->chanceOf(Outcome::Favourable));
        for (const Scope scope : {Scope::Individual, Scope::Subpopulation}) {
            std::ignore = Propagation(*abduction, *context.draws, scope, Reach::Everything)
                              .run({{nodeAt(0), 2}}, Precision::Search,
                                   [&](const CounterfactualSamples& samples) {
                                       sound = sound && isChance(samples.weights[0] * (1 - 1e-9)) &&
                                               std::isfinite(samples.values[nodeAt(3)][0]);
                                   });
        }
        if (!sound) {
            return fail("a counterfactual is not finite, or its weight is no probability");
        }
    }
    return true;
}

Result<bool> feedFormula(std::string_view bytes)
{
    std::vector<FormulaInput> inputs{
        {"age"}, {"job", {"none", "part time"}}, {"dose", {"0", "5", "10"}}, {"body mass"}};
    splitFormulas(bytes);
    wordsOfFormula(bytes);
    const std::string renamed = formulaWithName(bytes, "age", "years of life");
    const auto formula = Formula::parse(bytes, inputs);
    if (!formula) {
        return refusal(formula);
    }
    const Values person({40, 1, 2, 27.5});
    const double result = formula->at(person);
    if (std::isinf(result) ||
        (formula->isCondition() && !isGap(result) && result != 0 && result != 1)) {
        return fail("its value is {}", result);
    }
    inputs[0].name = "years of life";
    // The longer name may take it past the limit.
    if (renamed.size() < 1000) {
        const auto again = Formula::parse(renamed, inputs);
        ICR_TRY(again);
        if (!isGap(result) && again->at(person) != result) {
            return fail("renaming a column changes its value");
        }
    }
    return true;
}

Result<bool> feedTable(std::string_view bytes)
{
    const auto imported = importTable(bytes);
    if (!imported) {
        return refusal(imported);
    }
    const TextTable& text = imported->table;
    Table table;
    for (std::size_t at = 0; at < text.columnCount(); ++at) {
        Inquiry inquiry;
        if (auto read = readColumn(text, at, {}, inquiry)) {
            Column* column = &read->column;
            describeNotes(inquiry.diagnostics());
            std::ignore = checkAnswered(inquiry.diagnostics());
            if (column->values.size() != text.rowCount() ||
                std::ranges::any_of(column->values, [](double x) { return std::isinf(x); })) {
                return fail("column {} lost rows or holds an infinity", at + 1);
            }
            table.columns.push_back(std::move(*column));
        }
    }
    Inquiry inquiry;
    std::ignore = readOutcome(text, 0, text.cell(0, 0), inquiry);
    columnWarnings(table, text.names().back());
    return true;
}

Result<bool> feedArff(std::string_view bytes)
{
    return feedTable("@relation fuzzed\n" + std::string(bytes));
}

Result<bool> feedSheets(const Result<std::vector<Sheet>>& sheets)
{
    return !sheets ? refusal(sheets) : sheets->empty() ? false : feedTable(sheets->front().csv());
}

/// A zip's checksums would stop every change, so the input is the parts, with form feeds between
/// them.
Result<bool> feedXlsx(std::string_view bytes)
{
    constexpr std::array paths{"xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                               "xl/sharedStrings.xml", "xl/styles.xml", "xl/sheet.xml"};
    ZipParts parts;
    for (const std::string_view part : split(bytes, '\f')) {
        parts.emplace(paths[std::min(parts.size(), paths.size() - 1)], part);
    }
    parts["_rels/.rels"] = R"(<R><R Type="/officeDocument" Target="xl/workbook.xml"/></R>)";
    return feedSheets(readXlsx(std::move(parts)));
}

template <GraphFormat format>
Result<bool> feedGraph(std::string_view bytes)
{
    std::ignore = importGraph(bytes);
    Inquiry inquiry;
    const auto imported = importGraph(bytes, {format}, inquiry);
    if (!imported) {
        return refusal(imported);
    }
    const Diagram& diagram = imported->diagram;
    obstacles(diagram);
    if (diagram.tables().size() > 0) {
        const auto project =
            projectFromNetwork(diagram, nodeAt(0), diagram.tables()[nodeAt(0)].states.front());
        ICR_TRY(project
                    ? buildModel(*project)
                          .and_then([](const Model& model) { return sample(model, 2, Seed{1}); })
                          .map([](const auto&) { return true; })
                    : refusal(project));
    }
    const GraphFormat written = format >= GraphFormat::Matrix ? GraphFormat::Edges : format;
    const auto again = exportGraph(diagram, written).and_then([&](const ExportedGraph& exported) {
        return importGraph(exported.text, {written});
    });
    if (!again) {
        return failAt("its export cannot be read", again.error());
    }
    if (again->diagram.nodes().size() != diagram.nodes().size() ||
        again->diagram.edges().size() != diagram.edges().size()) {
        return fail("its export has other nodes or edges");
    }
    return true;
}

Result<bool> feedNotebook(std::string_view bytes)
{
    const auto work = parseWork(bytes);
    if (!work) {
        return refusal(work);
    }
    const auto saved = serializeWork(work->project, work->notebook);
    ICR_TRY(saved);
    const auto again = parseWork(*saved);
    if (!again || !again->warnings.empty()) {
        return fail("it does not open whole once saved");
    }
    const SharedCopy copy = copyToShare(work->project, work->notebook);
    ICR_TRY(serializeWork(copy.project, copy.notebook).and_then(parseWork));
    if (const auto& study = work->notebook.study) {
        holdsFor(*study->results, study->choice, work->project);
        const StudyReport report(*study->results);
        for (const auto& table : {resultsCsv(report), peopleCsv(report), claimsCsv(report),
                                  variablesCsv(report), retrainingCsv(report), auditCsv(report)}) {
            if (table.empty()) {
                return fail("a table of the study has no header");
            }
        }
    }
    return work->notebook.study && !work->notebook.pins.empty();
}

Result<bool> feedProject(std::string_view bytes)
{
    auto loaded = parseProject(bytes);
    if (!loaded) {
        return refusal(loaded);
    }
    Project& project = loaded->project;
    const std::string saved = serializeProject(project);
    const auto again = parseProject(saved);
    if (!again) {
        return failAt("it cannot be opened once saved", again.error());
    }
    if (serializeProject(again->project) != saved) {
        return fail("saving and opening changes it");
    }
    // Sizes are cut down, so that the time goes into other inputs and not into long runs.
    project.rows = std::min<std::size_t>(project.rows, 16);
    project.classifier.forest.trees = std::min<std::size_t>(project.classifier.forest.trees, 2);
    const auto recourse = prepare(project).and_then([&](const Scenario& scenario) {
        return findRecourse(scenario.context, scenario.heldOut.front().values,
                            {isForSubpopulation(project.method) ? Method::Ce : project.method,
                             {project.target},
                             {.populationSize = 4, .generations = 1},
                             false});
    });
    if (recourse) {
        const Plan& plan = recourse->recommendations.front().plan;
        if (!std::isfinite(plan.cost) ||
            !std::ranges::all_of(std::array{recourse->score, recourse->favourable,
                                            plan.confidence.value, plan.improvement.value,
                                            plan.acceptance.value},
                                 isChance)) {
            return fail("a result is out of range");
        }
    }
    return true;
}

Result<bool> useModel(Result<ScoreGraph> graph)
{
    if (!graph) {
        return refusal(graph);
    }
    static const Model model =
        *Model::build({{"a", "normal(0, 1)"},
                       {"job", "categorical(0.2, 0.3, 0.5)", false, {"<0", "<100", "1"}},
                       {"y", "bernoulli(sigmoid(a))"}},
                      "y");
    ImportedModel imported{.favourable = graph->facts.classes[0]};
    for (const ScoreInput& input : graph->facts.inputs) {
        imported.inputs.push_back({input.reads == ScoreInput::Reads::Category ? "job" : "a"});
    }
    imported.file = std::make_shared<const ModelFile>(
        ModelFile{.graph = std::make_shared<const ScoreGraph>(*std::move(graph))});
    const auto classifier = bindFile(imported, model);
    if (!classifier) {
        return refusal(classifier);
    }
    const std::array numbers{-1.0, 20.0, 150.0};
    const std::array levels{0.0, 1.0, 2.0};
    std::array<double, 3> room{};
    const Lanes scores = (*classifier)
                             ->score(PerNode<Lanes>({{numbers.data()}, {levels.data()}, {}}),
                                     {room.data(), room.size()});
    const double highest =
        (*classifier)->highestScore(PerNode<ValueRange>({{-1, 150}, {0, 2}, {}})).score;
    return allWithin(scores, 0, 1, room.size()) && isChance(highest)
               ? Result<bool>(true)
               : fail("a score or its bound is no probability");
}

Result<bool> feedXgboost(std::string_view bytes)
{
    return useModel(readXgboost(bytes, bytes.starts_with("{\"") ? XgboostSpelling::Json
                                                                : XgboostSpelling::Ubjson));
}

Result<bool> feedLesson(std::string_view bytes)
{
    const auto lesson = parseLesson(bytes);
    if (!lesson) {
        return refusal(lesson);
    }
    if (lesson->steps.empty() || lesson->exercise.requirements.empty()) {
        return fail("it has no step, or nothing to check");
    }
    // The lesson's own project may be any path, so its edits are tried on a built-in one.
    static const Result<LoadedProject> covid = openProject("7var-covid");
    ICR_TRY(covid);
    const auto staged = stageProject(covid->project, lesson->exercise.solution);
    return staged ? Result<bool>(true) : refusal(staged);
}

} // namespace

std::span<const FuzzTarget> fuzzTargets()
{
    static constexpr std::array<FuzzTarget, 23> targets{
        {{"table", feedTable},
         {"arff", feedArff},
         {"xlsx", feedXlsx},
         {"xls", [](std::string_view bytes) { return feedSheets(readXls(bytes)); }},
         {"edges", feedGraph<GraphFormat::Edges>},
         {"dagitty", feedGraph<GraphFormat::Dagitty>},
         {"dot", feedGraph<GraphFormat::Dot>},
         {"gml", feedGraph<GraphFormat::Gml>},
         {"tetrad", feedGraph<GraphFormat::Tetrad>},
         {"matrix", feedGraph<GraphFormat::Matrix>},
         {"model-string", feedGraph<GraphFormat::ModelString>},
         {"formulas", feedGraph<GraphFormat::Formulas>},
         {"bif", feedGraph<GraphFormat::Bif>},
         {"hugin", feedGraph<GraphFormat::Hugin>},
         {"xdsl", feedGraph<GraphFormat::Xdsl>},
         {"equation", feedEquation},
         {"formula", feedFormula},
         {"project", feedProject},
         {"notebook", feedNotebook},
         {"lesson", feedLesson},
         {"xgboost", feedXgboost},
         {"lightgbm", [](std::string_view bytes) { return useModel(readLightGbm(bytes)); }},
         {"onnx", [](std::string_view bytes) { return useModel(readOnnx(bytes)); }}}};
    return targets;
}

} // namespace icr::test
