#include <icr/icr.h>

int main()
{
    const icr::Project project = icr::openProject("wcgs").value().project;
    const icr::Person person = icr::prepare(project).value().rejected().front();
    const auto [recommendation, trust] = icr::advise(person.values, project).value().plans.front();
    const icr::Interval interval = trust.intervals.value().improvement;
    fmt::print("Costs {:.2f}, improves with chance {:.3f} ({:.3f} to {:.3f})\n",
               recommendation.plan.cost, recommendation.plan.improvement.value, interval.low,
               interval.high);
    for (const icr::Doubt& doubt : trust.doubts) {
        fmt::print("{}\n", doubt.text);
    }
}
