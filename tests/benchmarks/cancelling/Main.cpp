// How long each kind of job runs on after it is cancelled, at worst.
//   cancelling-benchmarks PROJECT...

#include "core/advice/Advise.h"
#include "core/discover/ProjectSuggestion.h"
#include "core/report/Report.h"
#include "core/sensitivity/SensitivityAnalysis.h"
#include "core/study/GamingAudit.h"
#include "core/study/Study.h"
#include "tests/support/Studies.h"

#include <chrono>
#include <thread>

using namespace icr;
using namespace icr::test;

namespace {

using Work = std::function<void(const FitControl&)>;

double longestRunOn(const Work& work)
{
    using Clock = std::chrono::steady_clock;
    double longest = 0;
    for (const int delay : {20, 100, 300, 800, 2000}) {
        std::stop_source source;
        Clock::time_point end;
        std::thread job([&] {
            work({.stop = source.get_token()});
            end = Clock::now();
        });
        std::this_thread::sleep_for(std::chrono::milliseconds(delay));
        const Clock::time_point asked = Clock::now();
        source.request_stop();
        job.join();
        if (end < asked) {
            break;
        }
        longest = std::max(longest, std::chrono::duration<double, std::milli>(end - asked).count());
    }
    return longest;
}

} // namespace

int main(int argc, char** argv)
{
    fmt::print("project,job,longest ms\n");
    for (const std::string& name : std::vector<std::string>(argv + 1, argv + argc)) {
        const Project project = shippedProject(name);
        const Scenario scenario = must(prepare(project));
        const Context& context = scenario.context;
        const Values person = scenario.rejected().front().values;
        const Safeguards safeguards = makeSafeguards(project, scenario);
        const AdviceRequest request = requestOf(project, context.model);
        const DoubtedPlan plan{person,
                               must(advise(person, context, safeguards, request))
                                   .plans.front()
                                   .recommendation.plan.action,
                               Scope::Individual};
        const std::vector<std::pair<const char*, Work>> jobs{
            {"opening", [&](auto& own) { std::ignore = prepare(project, own.stop, own.threads); }},
            {"intervals and checks",
             [&](auto& own) { makeSafeguards(project, scenario, {}, own); }},
            {"advice",
             [&](auto& own) {
                 std::ignore = advise(person, context, safeguards, request, {own.stop});
             }},
            {"doubts",
             [&](auto& own) {
                 std::ignore = SensitivityAnalysis().doubt(project, context, plan, own);
             }},
            {"audit",
             [&](auto& own) {
                 std::ignore = auditGaming(project, scenario, defaultAuditedPeople, own);
             }},
            {"study",
             [&](auto& own) { std::ignore = runStudy({project}, {}, own.threads, own.stop); }},
            {"suggestion", [&](auto& own) { std::ignore = suggestArrows(project, own); }},
            {"report", [&](auto& own) {
                 std::ignore = writeReport(project, {}, {sectionsOnOffer({})}, own);
             }}};
        for (const auto& [job, work] : jobs) {
            fmt::print("{},{},{:.0f}\n", project.name, job, longestRunOn(work));
        }
    }
}
