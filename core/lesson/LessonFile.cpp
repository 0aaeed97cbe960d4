#include "core/lesson/LessonFile.h"

#include "core/base/Numbers.h"
#include "core/base/Paths.h"
#include "core/io/files/Files.h"
#include "core/io/json/JsonFields.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectEntries.h"
#include "core/io/project/ProjectWords.h"
#include "core/lesson/LessonEntries.h"
#include <map>

namespace icr {
namespace {

/// Format 1 named a view by its tab's title.
std::string viewOfTitle(const std::string& title)
{
    static const std::map<std::string, std::string> views{{"Arrow", "variable"},
                                                          {"Audit", "groups"},
                                                          {"Calibration", "equations"},
                                                          {"Five methods", "compare"},
                                                          {"Alternatives", "compare"},
                                                          {"Pinned", "compare"},
                                                          {"Plan", "front"},
                                                          {"Front and graph", "front"},
                                                          {"Graph tests", "graph-tests"},
                                                          {"NSGA-II", "search"},
                                                          {"What if we are wrong?", "doubts"}};
    return views.contains(title) ? views.at(title) : foldName(title);
}

using json::Fields;
using json::Json;

constexpr std::size_t largestLesson = 1 << 28;

/// Where the projects of a lesson are found.
struct ProjectSources {
    std::filesystem::path folder;
    std::span<const Json> listed;
};

template <class T>
T valueOrRefuse(Fields& fields, Result<T> result)
{
    if (!result) {
        fields.refuse(result.error().message);
    }
    return result.value_or(T());
}

Passage readPassage(Fields& fields, const char* key)
{
    std::string text;
    fields.require(key, text);
    return valueOrRefuse(fields, parsePassage(text));
}

void readEdits(Fields& fields, Scene& scene)
{
    fields.choose("classifier", std::span(words::classifiers).first(2), scene.classifier);
    for (const Json& name : fields.list("lock")) {
        name.is_string() ? scene.locked.push_back(name.get<std::string>())
                         : fields.refuse("lock", name, "a list of names");
    }
    for (const Json& edge : fields.list("removeEdges")) {
        if (edge.is_array() && edge.size() == 2 && edge[0].is_string() && edge[1].is_string()) {
            scene.removedEdges.push_back({edge[0].get<std::string>(), edge[1].get<std::string>()});
        } else {
            fields.refuse("removeEdges", edge, R"(a list of pairs, such as [["cause", "effect"]])");
        }
    }
    if (const Json* object = fields.find("search")) {
        scene.search = scene.search.value_or(SearchOptions());
        readSearch(fields.within(*object, "search"), *scene.search);
    }
    fields.read("cautious", scene.cautious);
    for (const Json& name : fields.list("unmeasured")) {
        name.is_string() ? scene.unmeasured.push_back(name.get<std::string>())
                         : fields.refuse("unmeasured", name, "a list of names");
    }
    scene.supposed = readNamedValues(fields, "suppose").value_or(scene.supposed);
    fields.read("formula", scene.formula);
    fields.read("causesOnly", scene.causesOnly);
}

void readView(Fields& fields, Scene& scene)
{
    const LessonPage before = scene.page;
    fields.choose("page", pageWords, scene.page);
    if (scene.page != before) {
        scene.view.clear();
    }
    if (std::optional<std::string> title; fields.read("tab", title), title) {
        scene.view = viewOfTitle(*title);
    }
    fields.read("view", scene.view);
    fields.read("front", scene.front);
    fields.read("truth", scene.truth);
    scene.whatIf = readNamedValues(fields, "set");
    scene.generation.reset();
    scene.phase.reset();
    scene.highlight.clear();
    scene.enlarged = false;
    scene.abduction.clear();
    fields.read("generation", scene.generation);
    fields.choose("phase", phaseWords, scene.phase);
    fields.read("highlight", scene.highlight);
    fields.read("enlarge", scene.enlarged);
    fields.read("abduction", scene.abduction);
    // Stored lessons may name the parts of the comparison, which has one table.
    if (scene.view == "methods" || scene.view == "alternatives" || scene.view == "pinned") {
        scene.view = "compare";
    }
    if (scene.highlight == "alternatives") {
        scene.highlight = "methods";
    }
}

std::optional<Prediction> readPrediction(Fields& step)
{
    const Json* object = step.find("predict");
    if (object == nullptr) {
        return std::nullopt;
    }
    Fields fields = step.within(*object, "predict");
    Prediction prediction;
    for (const Json& choice : fields.list("choices")) {
        choice.is_string() ? prediction.choices.push_back(choice.get<std::string>())
                           : fields.refuse("choices", choice, "a list of texts");
    }
    fields.require("question", prediction.question);
    fields.finish();
    if (prediction.choices.size() > mostChoices) {
        fields.refuse(fmt::format("it may have at most {} choices", mostChoices));
    }
    return prediction;
}

/// What the entries leave out stays as it was in the scene before.
Scene readScene(Fields& fields, Scene scene, const ProjectSources& sources)
{
    if (const Json* whole = fields.find("project"); whole != nullptr && whole->is_object()) {
        scene = {.project = whole->dump()};
    } else if (whole != nullptr && whole->is_number_unsigned()) {
        const std::size_t place = whole->get<std::size_t>() - 1;
        if (place < sources.listed.size() && sources.listed[place].is_object()) {
            scene = {.project = sources.listed[place].dump()};
        } else {
            fields.refuse("project", *whole, R"(the number of one of the "projects")");
        }
    } else if (std::string name; fields.read("project", name), !name.empty()) {
        const bool builtIn = std::ranges::count(builtInProjects(), name, &BuiltInProject::name) > 0;
        scene = {.project = builtIn ? name : textOfPath(sources.folder / pathOfText(name))};
    }
    readEdits(fields, scene);
    if (fields.find("method") != nullptr) {
        readMethod(fields, scene.method.emplace());
    }
    fields.read("target", scene.target);
    const auto person = readNamedValues(fields, "person");
    if (const auto row = readPersonRow(fields); row || person) {
        scene.person = person.value_or(std::vector<NamedValue>());
        scene.row = row;
    }
    if (const Json* object = fields.find("study")) {
        Fields study = fields.within(*object, "study");
        study.read("people", scene.study.emplace().individuals);
        study.read("runs", scene.study->runs);
        study.read("rounds", scene.study->rounds);
        if (const auto names = study.list("methods"); !names.empty()) {
            scene.study->methods.clear();
            for (const Json& name : names) {
                scene.study->methods.push_back(valueOrRefuse(
                    study, parseMethod(name.is_string() ? name.get<std::string>() : "")));
            }
        }
        study.finish();
    }
    readView(fields, scene);
    fields.finish();
    if (scene.enlarged && scene.highlight.empty()) {
        fields.refuse(R"("enlarge" needs a "highlight")");
    }
    if (scene.project.empty()) {
        fields.refuse("\"project\" is missing");
    }
    return scene;
}

std::optional<Requirement::Limit> readLimit(Fields& fields, const char* key)
{
    const Json* value = fields.find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    if (value->is_string()) {
        return valueOrRefuse(fields, parseFigure(value->get<std::string>()));
    }
    double number = 0;
    fields.read(key, number);
    return number;
}

Requirement readRequirement(Fields fields)
{
    Requirement requirement{.min = readLimit(fields, "min"), .max = readLimit(fields, "max")};
    fields.read("slack", requirement.slack);
    fields.find("hint");
    std::string figure;
    fields.require("figure", figure);
    requirement.hint = readPassage(fields, "hint");
    fields.finish();
    if (figure != "answer") {
        requirement.figure = valueOrRefuse(fields, parseFigure(figure));
    }
    if (!requirement.min && !requirement.max) {
        fields.refuse(R"(it needs a "min" or a "max")");
    }
    return requirement;
}

Exercise readExercise(Fields fields, const Scene& last, const ProjectSources& sources)
{
    Exercise exercise{.solution = last};
    if (fields.find("changes") != nullptr) {
        exercise.changes.emplace();
    }
    for (const Json& word : fields.list("changes")) {
        const auto known =
            std::ranges::find(aspectWords, word.is_string() ? word.get<std::string>() : "");
        if (known == aspectWords.end()) {
            fields.refuse("changes", word,
                          "a list of " + quoteList({aspectWords.begin(), aspectWords.end()}));
        } else {
            exercise.changes->insert(static_cast<Aspect>(known - aspectWords.begin()));
        }
    }
    for (const Json& object : fields.list("checks")) {
        exercise.requirements.push_back(readRequirement(
            fields.within(object, fmt::format("check {}", exercise.requirements.size() + 1))));
    }
    if (const Json* object = fields.find("solution")) {
        Fields solution = fields.within(*object, "solution");
        exercise.solution = readScene(solution, last, sources);
    } else {
        exercise.hasSolution = exercise.asksForNumber();
    }
    exercise.praise = readPassage(fields, "praise");
    fields.finish();
    if (exercise.requirements.empty()) {
        fields.refuse("it needs at least one entry in \"checks\"");
    }
    return exercise;
}

Lesson readLessonFields(Fields fields, const std::filesystem::path& folder)
{
    Lesson lesson;
    std::string format;
    std::size_t version = lessonFormatVersion;
    fields.read("format", format);
    fields.read("version", version);
    if (format != "icr-lesson") {
        fields.refuse(R"(this is not a lesson: it has no "format": "icr-lesson")");
    } else if (version == 0 || version > lessonFormatVersion) {
        fields.refuse(
            fmt::format("this lesson has format version {}, and this program reads up to {}",
                        version, lessonFormatVersion));
    }
    fields.read("summary", lesson.summary);
    const ProjectSources sources{folder, fields.list("projects")};
    for (const Json& object : fields.list("steps")) {
        Fields step = fields.within(object, fmt::format("step {}", lesson.steps.size() + 1));
        step.find("text");
        std::optional<Prediction> prediction = readPrediction(step);
        Scene scene =
            readScene(step, lesson.steps.empty() ? Scene() : lesson.steps.back().scene, sources);
        lesson.steps.push_back(
            {readPassage(step, "text"), std::move(scene), std::move(prediction)});
    }
    const Json* exercise = fields.find("exercise");
    fields.require("title", lesson.title);
    fields.finish();
    if (lesson.steps.empty() || exercise == nullptr) {
        fields.refuse(R"(a lesson needs "steps" and an "exercise")");
    } else {
        lesson.exercise =
            readExercise(fields.within(*exercise, "exercise"), lesson.steps.back().scene, sources);
    }
    return lesson;
}

} // namespace

Result<Lesson> parseLesson(std::string_view bytes, const std::filesystem::path& folder)
{
    const auto document = json::parse(bytes);
    ICR_TRY(document);
    json::Findings findings{.ignoresUnknown = false};
    Lesson lesson = readLessonFields({*document, "", findings}, folder);
    if (findings.error) {
        return fail(*findings.error);
    }
    // A step that silently does less than its text says would mislead a class.
    if (!findings.warnings.empty()) {
        return fail("{}", findings.warnings.front());
    }
    return lesson;
}

Result<Lesson> readLesson(const std::filesystem::path& path)
{
    const auto bytes = readFile(path, largestLesson);
    ICR_TRY(bytes);
    auto lesson = parseLesson(*bytes, path.parent_path());
    return lesson ? std::move(lesson) : failAt(textOfPath(path), lesson.error());
}

} // namespace icr
