#include "tests/support/PlainModels.h"

#include "core/io/project/BuiltInProjects.h"

#include <cmath>

namespace icr::test {
namespace {

using Law = PlainNoise::Law;
using X = const PlainRow&;

double plainSigmoid(double x)
{
    return 0.5 + 0.5 * std::tanh(x / 2);
}

PlainVariable added(std::vector<std::size_t> parents, double (*location)(X), PlainNoise noise = {})
{
    return {std::move(parents), location, noise};
}

PlainVariable logistic(std::vector<std::size_t> parents, double (*logOdds)(X))
{
    return {.parents = std::move(parents), .chances = [logOdds](X x) {
                const double p = plainSigmoid(logOdds(x));
                return PlainVariable::Chances{1 - p, p};
            }};
}

std::vector<PlainVariable> studyFormulas(const std::string& name)
{
    if (name == "3var-causal") {
        return {{},
                added({0}, [](X x) { return x[0]; }),
                added({0, 1}, [](X x) { return x[0] + x[1]; }, {Law::Normal, 0.1}),
                logistic({0, 1, 2}, [](X x) { return x[0] + x[1] + x[2]; })};
    }
    if (name == "3var-noncausal") {
        return {{},
                added({0}, [](X x) { return x[0]; }),
                logistic({0, 1}, [](X x) { return x[0] + x[1]; }),
                added({0, 1, 2}, [](X x) { return x[0] + x[1] + x[2]; })};
    }
    if (name == "5var-nonlinear") {
        return {{},
                added({0}, [](X x) { return 3 * plainSigmoid(-2 * x[0]) - 1; }, {Law::Normal, 0.1}),
                added({0, 1}, [](X x) { return x[1] * x[1] / 4 - x[0] / 20; }),
                logistic({0, 1, 2}, [](X x) { return x[0] + x[1] + x[2]; }),
                {},
                added({2, 3, 4}, [](X x) { return (x[2] - x[4]) / 5 - x[3]; }, {Law::Normal, 0.1})};
    }
    if (name == "5var-skill") {
        return {{},
                {},
                logistic({0, 1}, [](X x) { return 3 * x[0] + 4 * x[1] - 10; }),
                added({0, 2}, [](X x) { return x[0] * (10 + 1000 * x[2]); },
                      {Law::GammaPoisson, 40, 10}),
                added({2}, [](X x) { return x[2]; }, {Law::GammaPoisson, 2, 0.5}),
                added({2}, [](X x) { return 10 * x[2]; }, {Law::GammaPoisson, 5, 1.25})};
    }
    return {
        {},
        {},
        {},
        {},
        logistic({0, 1, 2, 3}, [](X x) { return 3 - x[0] + x[1] + 2.5 * x[2] - x[3] * x[3] / 5; }),
        added({4}, [](X x) { return x[4]; }, {Law::Uniform}),
        logistic({4}, [](X x) { return 6 - 9 * x[4]; }),
        logistic({3, 4}, [](X x) { return x[3] * x[3] - 2 * x[4] - 1; })};
}

/// The outcome peaks in a, and a and b interact, so more is not always better.
PlainModel ridge()
{
    return {
        typedProject({{"a", "normal(0, 1)", {.step = 0.2}},
                      {"b", "2*tanh(a) + normal(0, 0.7)", {.cost = 1.5, .step = 0.25}},
                      {"c", "1 - abs(b) + normal(0, 0.5)", {.cost = 0.8, .step = 0.5, .max = 3}},
                      {"y", "bernoulli(sigmoid(1.5*b + 1.2*c - 0.6*(a - 1)^2 + 0.3*a*b))"},
                      {"e", "2*y + 0.5*c + normal(0, 1)", {.cost = 0.6, .step = 0.25}}}),
        {{},
         added({0}, [](X x) { return 2 * std::tanh(x[0]); }, {Law::Normal, 0.7}),
         added({1}, [](X x) { return 1 - std::abs(x[1]); }, {Law::Normal, 0.5}),
         logistic({0, 1, 2},
                  [](X x) {
                      return (1.5 + 0.3 * x[0]) * x[1] + 1.2 * x[2] - 0.6 * (x[0] - 1) * (x[0] - 1);
                  }),
         added({2, 3}, [](X x) { return 2 * x[3] + x[2] / 2; })}};
}

/// Most of a's effect passes through the binary m, which is dear to set.
PlainModel mediator()
{
    return {typedProject({{"a", "normal(0, 1)", {.step = 0.1}},
                          {"m", "bernoulli(sigmoid(2*a - 0.5))", {.cost = 2.2}},
                          {"b", "1.5*m + normal(0, 1)", {.cost = 1.3, .step = 0.2}},
                          {"y", "bernoulli(sigmoid(0.3*a + 2*m + b - 2))"},
                          {"s", "bernoulli(sigmoid(3*y + m - 2))", {.cost = 0.7}}}),
            {{},
             logistic({0}, [](X x) { return 2 * x[0] - 0.5; }),
             added({1}, [](X x) { return 1.5 * x[1]; }),
             logistic({0, 1, 2}, [](X x) { return 0.3 * x[0] + 2 * x[1] + x[2] - 2; }),
             logistic({1, 3}, [](X x) { return 3 * x[3] + x[1] - 2; })}};
}

/// Raising a helps directly but harms through b, so it pays to pin b with the smallest nudge.
/// It also has an unordered cause, an ordered mediator, a direction, bounds, a cap and a forest.
PlainModel tangle()
{
    const auto grade = [](X x) {
        const double low = plainSigmoid(-1 - x[2]);
        const double high = plainSigmoid(x[2] - 1);
        return PlainVariable::Chances{low, 1 - low - high, high};
    };
    PlainModel model{
        typedProject({{"k", "categorical(0.5, 0.3, 0.2)", {.cost = 1.7}, false},
                      {"a", "normal(0, 1)", {.step = 0.25, .max = 4, .change = Permission::Up}},
                      {"b", "normal(0, 1) - 1.2*a", {.cost = 2, .step = 0.25, .min = -2, .max = 2}},
                      {"g", "ordered_logit(b, -1, 1)", {.cost = 1.4}},
                      {"y", "bernoulli(sigmoid(2*a + b + g + 1.5*(k == 2) - (k == 1) - 1))"},
                      {"e", "y - 0.5*a + normal(0, 0.8)", {.cost = 1.1, .step = 0.2}}}),
        {{},
         {},
         added({1}, [](X x) { return -1.2 * x[1]; }),
         {.parents = {2}, .chances = grade},
         logistic({0, 1, 2, 3},
                  [](X x) {
                      const double bonus = x[0] == 2 ? 1.5 : -x[0];
                      return 2 * x[1] + x[2] + x[3] + bonus - 1;
                  }),
         added({1, 4}, [](X x) { return x[4] - x[1] / 2; }, {Law::Normal, 0.8})}};
    model.project.maxChanges = 3;
    model.project.classifier.kind = ClassifierKind::Forest;
    return model;
}

} // namespace

const std::vector<std::string>& plainModelNames()
{
    static const std::vector<std::string> names{"3var-causal", "3var-noncausal", "5var-nonlinear",
                                                "5var-skill",  "7var-covid",     "ridge",
                                                "mediator",    "tangle"};
    return names;
}

PlainModel plainModel(const std::string& name)
{
    return name == "ridge"      ? ridge()
           : name == "mediator" ? mediator()
           : name == "tangle"   ? tangle()
                              : PlainModel{openProject(name).value().project, studyFormulas(name)};
}

Project typedProject(const std::vector<TypedVariable>& variables, std::size_t rows)
{
    Project project{.outcome = "y", .rows = rows};
    for (const TypedVariable& typed : variables) {
        const auto id = static_cast<VariableId>(project.variables.size() + 1);
        project.variables.push_back({id, {typed.name, typed.equation, typed.ordered}, typed.rule});
    }
    return project;
}

} // namespace icr::test
