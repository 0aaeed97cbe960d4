#include "core/model/Sampling.h"

#include "core/model/Intervention.h"

namespace icr {
namespace {

constexpr std::size_t maxSampledValues = 50'000'000;

/// Fresh noise for every variable.
auto noiseFrom(const Model& model, Seed noise)
{
    return [&model, noise](NodeId node, Parameters parameters) {
        Random random(derive(noise, streamOf(model.name(node))));
        return model.mechanism(node).sample(parameters, random);
    };
}

} // namespace

std::uint64_t streamOf(std::string_view name)
{
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char c : name) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
    }
    return hash;
}

Result<Values> simulate(const Model& model, Seed noise, const Action& action)
{
    ModelState state(model);
    return carryOut(action, Intervention::onNewPerson(model, action), model, state,
                    noiseFrom(model, noise));
}

Result<std::vector<Values>> sample(const Model& model, std::size_t rows, Seed seed,
                                   const std::stop_token& stop)
{
    if (rows > maxSampledValues / model.size()) {
        return fail("{} rows of {} variables are too many: a sample holds at most {} values", rows,
                    model.size(), maxSampledValues);
    }
    ModelState state(model);
    const Intervention none = Intervention::onNewPerson(model, {});
    std::vector<Values> people;
    people.reserve(rows);
    for (std::size_t row = 0; row < rows && !stop.stop_requested(); ++row) {
        auto person = carryOut({}, none, model, state, noiseFrom(model, noiseOfRow(seed, row)));
        ICR_TRY(person);
        people.push_back(*std::move(person));
    }
    return people;
}

} // namespace icr
