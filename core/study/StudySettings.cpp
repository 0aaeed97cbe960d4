#include "core/study/StudySettings.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

Result<void> checkCount(std::string_view name, std::size_t count, std::size_t least,
                        std::size_t most)
{
    if (count < least || count > most) {
        return fail("{} must be from {} to {}, not {}", name, least, most, count);
    }
    return {};
}

template <class T>
void sortUnique(std::vector<T>& items)
{
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

} // namespace

Arm Arm::of(Method method, double target)
{
    return {method,
            method == Method::Ce || method == Method::Given ? std::nullopt : std::optional(target)};
}

Result<void> validate(const StudySettings& settings, std::size_t projectCount)
{
    if (projectCount == 0) {
        return fail("a study needs at least one project");
    }
    if (settings.methods.empty()) {
        return fail("a study needs at least one method");
    }
    if (settings.targets.empty()) {
        return fail("a study needs at least one target");
    }
    for (const double target : settings.targets) {
        ICR_TRY(validateTarget(target));
    }
    if (settings.aim) {
        ICR_TRY(validate(*settings.aim));
    }
    ICR_TRY(checkCount("people", settings.individuals, 1, maxStudyIndividuals));
    ICR_TRY(checkCount("runs", settings.runs, 1, maxStudyRuns));
    ICR_TRY(checkCount("refits", settings.refits, 0, maxStudyRefits));
    ICR_TRY(checkCount("rounds", settings.rounds, 0, maxStudyRounds));
    const std::size_t records =
        projectCount * settings.runs * settings.individuals * armsOf(normalized(settings)).size();
    if (records > maxStudyRecords) {
        return fail("this study could make {} recommendations, and the limit is {}; choose fewer "
                    "people, runs, targets or projects",
                    records, maxStudyRecords);
    }
    return {};
}

StudySettings normalized(StudySettings settings)
{
    sortUnique(settings.methods);
    sortUnique(settings.targets);
    if (settings.aim) {
        settings.targets = {claimTarget};
    }
    return settings;
}

std::vector<Arm> armsOf(const StudySettings& settings)
{
    std::vector<Arm> arms;
    for (const Method method : settings.methods) {
        for (const double target : settings.targets) {
            arms.push_back(settings.armOf(method, target));
        }
    }
    arms.erase(std::unique(arms.begin(), arms.end()), arms.end());
    return arms;
}

double mainTarget(const StudySettings& settings)
{
    return std::ranges::min(settings.targets, {},
                            [](double target) { return std::abs(target - claimTarget); });
}

} // namespace icr
