// Opens the projects and lessons that it is given, through the headers of release 0.1.

#include "core/io/BuiltInProjects.h"
#include "core/io/LessonFile.h"
#include "core/lesson/Staging.h"
#include "core/project/Scenario.h"

namespace {

using namespace icr;

Result<void> checkLesson(const std::string& path)
{
    const auto lesson = readLesson(path);
    ICR_TRY(lesson);
    for (const LessonStep& step : lesson->steps) {
        const auto loaded = openProject(step.scene.project);
        ICR_TRY(loaded);
        ICR_TRY(stageProject(loaded->project, step.scene).and_then(buildModel));
    }
    return {};
}

Result<void> checkProject(const std::string& path)
{
    const auto loaded = readProject(path);
    ICR_TRY(loaded);
    const auto& [project, warnings] = *loaded;
    if (!warnings.empty()) {
        return fail("{}", warnings.front());
    }
    const auto again = parseProject(serializeProject(project));
    ICR_TRY(again);
    if (serializeProject(again->project) != serializeProject(project)) {
        return fail("saving it changes it");
    }
    ICR_TRY(prepare(project));
    return {};
}

} // namespace

int main(int argc, char** argv)
{
    const std::vector<std::string> paths(argv + 1, argv + argc);
    for (const std::string& path : paths) {
        if (const auto opened = path.ends_with(".lesson") ? checkLesson(path) : checkProject(path);
            !opened) {
            fmt::print("{}: {}\n", path, opened.error().message);
            return 1;
        }
    }
    fmt::print("{} opened\n", paths.size());
}
