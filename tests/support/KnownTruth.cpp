#include "tests/support/KnownTruth.h"

#include "core/advice/Advise.h"
#include "core/io/tables/People.h"
#include "core/io/tables/TableReader.h"
#include "core/model/Sampling.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/support/Checks.h"
#include "tests/support/Diagrams.h"
#include "tests/support/PlainModels.h"

namespace icr::test {
namespace {

constexpr ActionRule locked{.change = Permission::Locked};

template <class Quantity>
double meanOver(const std::vector<Promise>& promises, Quantity quantity)
{
    double sum = 0;
    for (const Promise& promise : promises) {
        sum += quantity(promise);
    }
    return sum / static_cast<double>(promises.size());
}

} // namespace

Project healthModel()
{
    return typedProject({{"age", "uniform(20, 70)", locked},
                         {"exercise", "3 - 0.04*age + gamma(3, 1)"},
                         {"weight", "65 + 0.2*age + 25*exp(-0.3*exercise) + normal(0, 7)"},
                         {"sleep", "normal(6.5, 1.2)"},
                         {"y", "bernoulli(sigmoid(7.5 - 0.03*age + 1.5*sqrt(exercise) - 0.1*weight"
                               " - 0.4*(sleep - 7.5)^2))"},
                         {"marker", "3 - 1.2*y + 0.0005*age^2 + gamma(6, 3)"},
                         {"symptom", "bernoulli(sigmoid(0.5 - 1.5*y))"}});
}

Project plateauModel()
{
    return typedProject({{"x1", "normal(0, 1)"},
                         {"x2", "2*tanh(x1) + normal(0, 0.8)"},
                         {"x3", "uniform(-2, 2)"},
                         {"y", "bernoulli(sigmoid(0.3 + 2*tanh(x2) + 1.5*tanh(x3)))"},
                         {"x4", "y + 0.5*x1^2 + normal(0, 1)"}});
}

TextTable sampleTable(const Project& truth, std::size_t rows, Seed seed)
{
    const Model model = must(buildModel(truth));
    return must(parseTable(peopleAsCsv(model, must(sample(model, rows, seed)))));
}

Project fitSample(const Project& truth, std::size_t rows, Seed seed)
{
    FitOptions options{.outcome = truth.outcome, .favourable = "1", .rules = RuleStyle::Wide};
    for (const ProjectVariable& variable : truth.variables) {
        if (variable.rule.change == Permission::Locked) {
            options.locked.push_back(variable.definition.name);
        }
    }
    return must(fitProject(sampleTable(truth, rows, seed),
                           must(toDiagram(must(buildModel(truth)).graph())), options))
        .project;
}

void Promises::add(const Promises& other)
{
    people += other.people;
    kept.insert(kept.end(), other.kept.begin(), other.kept.end());
}

double Promises::meanGap() const
{
    return meanOver(kept, [](const Promise& one) { return one.reported - one.actual; });
}

double Promises::meanAbsoluteGap() const
{
    return meanOver(kept, [](const Promise& one) { return std::abs(one.reported - one.actual); });
}

double Promises::meanCost() const
{
    return meanOver(kept, [](const Promise& one) { return one.cost; });
}

double Promises::shareReaching(double target) const
{
    return meanOver(kept, [&](const Promise& one) { return one.actual >= target ? 1.0 : 0.0; });
}

Promises tryRecommendations(const Project& truth, const Project& fitted, std::size_t people)
{
    const Context real = must(prepare(truth)).context;
    const Scenario scenario = must(prepare(fitted));
    const Context& context = scenario.context;
    const Safeguards safeguards = must(safeguardsOfCriterion(fitted, scenario, {}));
    std::vector<Person> rejected = scenario.rejected();
    rejected.resize(std::min(rejected.size(), people));
    Promises promises{rejected.size()};
    for (const Person& person : rejected) {
        const Recommendation advice =
            must(advise(person.values, context, safeguards, requestOf(fitted, context.model)))
                .plans.front()
                .recommendation;
        if (advice.status == Status::Found) {
            // An action for which the true model is not defined counts as a failure.
            const auto actual = must(Forecast::of(real, person.values))
                                    .improvement(advice.plan.action, Scope::Individual);
            promises.kept.push_back(
                {advice.plan.confidence.value, actual ? actual->value : 0, advice.plan.cost});
        }
    }
    return promises;
}

} // namespace icr::test
