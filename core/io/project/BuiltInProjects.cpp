#include "core/io/project/BuiltInProjects.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"

namespace icr {

Result<LoadedProject> openProject(const std::string& nameOrPath)
{
    std::vector<std::string> names;
    for (const BuiltInProject& builtIn : builtInProjects()) {
        if (builtIn.name == nameOrPath) {
            return parseProject(builtIn.bytes);
        }
        names.emplace_back(builtIn.name);
    }
    if (std::error_code error; !std::filesystem::exists(pathOfText(nameOrPath), error) && !error) {
        std::string all;
        for (const std::string& name : names) {
            all += (all.empty() ? "" : ", ") + name;
        }
        const auto likely = closestName(nameOrPath, names);
        return fail("{}: there is no such file or built-in project; {}", nameOrPath,
                    likely ? fmt::format("did you mean {}?", quote(*likely))
                           : "the built-in ones are " + all);
    }
    return readProject(pathOfText(nameOrPath));
}

} // namespace icr
