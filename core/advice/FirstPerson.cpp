#include "core/advice/FirstPerson.h"

#include "core/model/Abduction.h"

namespace icr {

const Person& firstOfInterest(const Scenario& scenario, double target)
{
    constexpr int mostTried = 50;
    const Person* first = nullptr;
    int tried = 0;
    for (const Person& person : scenario.heldOut) {
        if (!scenario.rejects(person)) {
            continue;
        }
        first = first == nullptr ? &person : first;
        const auto abduction = Abduction::of(scenario.context.model, person.values);
        if (abduction && abduction->chanceOf(Outcome::Favourable) < target) {
            return person;
        }
        if (++tried == mostTried) {
            break;
        }
    }
    return first == nullptr ? scenario.heldOut.front() : *first;
}

} // namespace icr
