#include "core/io/project/ProjectFile.h"

#include "core/io/files/Files.h"
#include "core/io/project/WorkFile.h"

namespace icr {
namespace {

LoadedProject withNotebookInside(LoadedWork work)
{
    if (!work.notebook.empty()) {
        work.project.storedNotebook = std::make_shared<const Notebook>(std::move(work.notebook));
    }
    return {std::move(work.project), std::move(work.warnings)};
}

} // namespace

Result<LoadedProject> parseProject(std::string_view bytes)
{
    return parseWork(bytes).map(withNotebookInside);
}

Result<LoadedProject> readProject(const std::filesystem::path& path)
{
    return readWork(path).map(withNotebookInside);
}

Result<void> checkStorable(const Project& project)
{
    const std::optional<ImportedModel>& imported = project.classifier.imported;
    const auto isCalled = [](const ImportedModel& own) { return own.file->bytes.empty(); };
    if ((imported && isCalled(*imported)) ||
        std::ranges::any_of(project.classifier.versions, isCalled)) {
        return fail("the classifier cannot be stored, since it is a model that is only called");
    }
    return {};
}

Result<void> writeProject(const std::filesystem::path& path, const Project& project)
{
    return serializeWork(project, project.storedNotebook ? *project.storedNotebook : Notebook())
        .and_then([&](const std::string& bytes) { return writeFile(path, bytes); });
}

} // namespace icr
