#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectEntries.h"
#include "core/io/project/ProjectWords.h"
#include "core/lesson/LessonEntries.h"
#include "core/lesson/LessonFile.h"

namespace icr {
namespace {

class LessonWriter {
public:
    std::string write(const Lesson& lesson)
    {
        json::Object file;
        file.add("format", std::string_view("icr-lesson"))
            .add("version", lessonFormatVersion)
            .add("title", lesson.title)
            .addUnless("summary", lesson.summary)
            .raw("steps",
                 json::oneToALine(lesson.steps,
                                  [this](const LessonStep& step) { return describe(step); }))
            .add("exercise", describe(lesson.exercise));
        return file.raw("projects", fmt::format("[{}]", fmt::join(m_projects, ", "))).asFile();
    }

private:
    json::Object describe(const LessonStep& step)
    {
        json::Object object = describe(step.scene);
        if (step.prediction) {
            object.add("predict", json::Object()
                                      .add("question", step.prediction->question)
                                      .addUnless("choices", step.prediction->choices));
        }
        return object.add("text", toString(step.text));
    }

    json::Object describe(const Exercise& exercise)
    {
        json::Object object;
        if (exercise.changes) {
            std::vector<std::string_view> changes;
            for (const Aspect aspect : *exercise.changes) {
                changes.push_back(aspectWords[static_cast<std::size_t>(aspect)]);
            }
            object.add("changes", changes);
        }
        object.raw("checks", json::listOf(exercise.requirements, describeCheck));
        if (exercise.hasSolution) {
            object.add("solution", describe(exercise.solution));
        }
        return object.add("praise", toString(exercise.praise));
    }

    static json::Object describeCheck(const Requirement& wanted)
    {
        json::Object object =
            json::Object().add("figure", wanted.figure ? toString(*wanted.figure) : "answer");
        for (const auto& [key, limit] : {std::pair{"min", wanted.min}, {"max", wanted.max}}) {
            if (const auto* figure = limit ? std::get_if<LiveFigure>(&*limit) : nullptr) {
                object.add(key, toString(*figure));
            } else if (limit) {
                object.add(key, std::get<double>(*limit));
            }
        }
        return object.addUnless("slack", wanted.slack).add("hint", toString(wanted.hint));
    }

    /// It names its project, and so owes nothing to the step before.
    json::Object describe(const Scene& scene)
    {
        json::Object object;
        if (!scene.project.starts_with('{')) {
            object.add("project", scene.project);
        } else {
            const auto place = std::ranges::find(m_projects, scene.project) - m_projects.begin();
            if (place == std::ssize(m_projects)) {
                m_projects.emplace_back(scene.project);
            }
            object.add("project", place + 1);
        }
        addEdits(object, scene);
        addView(object, scene);
        return object;
    }

    static void addEdits(json::Object& object, const Scene& scene)
    {
        std::vector<std::vector<std::string>> edges;
        edges.reserve(scene.removedEdges.size());
        for (const auto& [cause, effect] : scene.removedEdges) {
            edges.push_back({cause, effect});
        }
        object.addUnless("lock", scene.locked)
            .addUnless("removeEdges", edges)
            .addUnless("unmeasured", scene.unmeasured)
            .addUnless("formula", scene.formula)
            .add("causesOnly", scene.causesOnly)
            .add("cautious", scene.cautious)
            .add("target", scene.target);
        if (scene.classifier) {
            object.add("classifier",
                       words::classifiers[static_cast<std::size_t>(*scene.classifier)]);
        }
        if (scene.method) {
            object.add("method", nameOf(*scene.method));
        }
        if (scene.search) {
            object.add("search", withSearch({}, *scene.search));
        }
        if (!scene.supposed.empty()) {
            object.raw("suppose", namedValuesLiteral(scene.supposed));
        }
    }

    static void addView(json::Object& object, const Scene& scene)
    {
        if (scene.row) {
            object.add("row", *scene.row + 1);
        } else if (!scene.person.empty()) {
            object.raw("person", namedValuesLiteral(scene.person));
        }
        if (scene.whatIf) {
            object.raw("set", namedValuesLiteral(*scene.whatIf));
        }
        if (const auto& study = scene.study) {
            std::vector<std::string_view> methods(study->methods.size());
            std::ranges::transform(study->methods, methods.begin(),
                                   [](Method method) { return nameOf(method); });
            object.add("study", json::Object()
                                    .add("methods", methods)
                                    .add("people", study->individuals)
                                    .add("runs", study->runs)
                                    .add("rounds", study->rounds));
        }
        if (scene.phase) {
            object.add("phase", phaseWords[static_cast<std::size_t>(*scene.phase)]);
        }
        object.add("page", pageWords[static_cast<std::size_t>(scene.page)])
            .addUnless("view", scene.view)
            .addUnless("front", scene.front, true)
            .addUnless("truth", scene.truth)
            .add("generation", scene.generation)
            .addUnless("highlight", scene.highlight)
            .addUnless("enlarge", scene.enlarged)
            .addUnless("abduction", scene.abduction);
    }

    std::vector<std::string_view> m_projects;
};

} // namespace

std::string serializeLesson(const Lesson& lesson)
{
    return LessonWriter().write(lesson);
}

Result<Lesson> withProjectsInside(Lesson lesson)
{
    std::vector<Scene*> scenes{&lesson.exercise.solution};
    std::ranges::transform(lesson.steps, std::back_inserter(scenes),
                           [](LessonStep& step) { return &step.scene; });
    for (Scene* scene : scenes) {
        if (!scene->project.starts_with('{') &&
            std::ranges::count(builtInProjects(), scene->project, &BuiltInProject::name) == 0) {
            const auto loaded = openProject(scene->project);
            ICR_TRY(loaded);
            scene->project = serializeProject(loaded->project);
        }
    }
    return lesson;
}

} // namespace icr
