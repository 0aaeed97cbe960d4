#include "tests/support/RandomModels.h"

#include <fmt/format.h>

#include <numeric>

namespace icr::test {
namespace {

/// A weighted sum of parents, as text and as a function.
struct RandomSum {
    std::vector<std::size_t> parents;
    std::vector<double> slopes;
    std::string text = "0";

    double operator()(const PlainRow& row) const
    {
        double sum = 0;
        for (std::size_t at = 0; at < parents.size(); ++at) {
            sum += slopes[at] * row[parents[at]];
        }
        return sum;
    }
};

RandomSum randomSum(const std::vector<TypedVariable>& earlier, std::size_t count, double scale,
                    Random& random)
{
    RandomSum sum{std::vector<std::size_t>(earlier.size())};
    std::iota(sum.parents.begin(), sum.parents.end(), 0);
    random.shuffle(sum.parents);
    // Every variable after the outcome is as likely as not to be its child.
    const auto outcome =
        std::ranges::find(sum.parents, "y", [&](std::size_t at) { return earlier[at].name; });
    if (outcome != sum.parents.end() && random.chance(0.5)) {
        std::iter_swap(sum.parents.begin(), outcome);
    }
    sum.parents.resize(std::min(count, earlier.size()));
    for (const std::size_t parent : sum.parents) {
        sum.slopes.push_back((random.chance(0.3) ? -scale : scale) *
                             (0.3 + 0.7 * random.uniform()));
        sum.text += fmt::format(" + ({})*{}", sum.slopes.back(), earlier[parent].name);
    }
    return sum;
}

double logisticCurve(double x)
{
    return 1 / (1 + std::exp(-x));
}

} // namespace

PlainModel randomModel(std::size_t features, Seed seed)
{
    Random random(seed);
    std::vector<TypedVariable> typed;
    std::vector<PlainVariable> plain;
    std::size_t withLevels = 0;
    while (typed.size() <= features) {
        const bool isOutcome = typed.size() == (3 * features + 3) / 4;
        const RandomSum sum = isOutcome ? randomSum(typed, 3 + features / 8, 1.5, random)
                                        : randomSum(typed, random.below(4), 0.8, random);
        TypedVariable& variable = typed.emplace_back();
        variable.name = isOutcome ? "y" : fmt::format("x{}", typed.size());
        variable.rule.cost = 0.5 + 1.5 * random.uniform();
        PlainVariable& formula = plain.emplace_back(PlainVariable{sum.parents});
        const std::size_t kind =
            2 * std::size_t(withLevels == 4) + random.below(withLevels == 4 ? 6 : 8);
        if (isOutcome || kind == 0) {
            variable.equation = fmt::format("bernoulli(sigmoid({}))", sum.text);
            formula.chances = [sum](const PlainRow& row) {
                return PlainVariable::Chances{logisticCurve(-sum(row)), logisticCurve(sum(row))};
            };
        } else if (kind == 1) {
            variable.equation = fmt::format("ordered_logit({}, -1, 1)", sum.text);
            formula.chances = [sum](const PlainRow& row) {
                const double low = logisticCurve(-1 - sum(row));
                const double high = logisticCurve(sum(row) - 1);
                return PlainVariable::Chances{low, 1 - low - high, high};
            };
        } else {
            const bool bends = kind == 2;
            variable.equation =
                fmt::format("{}({}) + normal(0, 1)", bends ? "2*tanh" : "", sum.text);
            variable.rule.step = 0.25;
            formula.location = [sum, bends](const PlainRow& row) {
                return bends ? 2 * std::tanh(sum(row)) : sum(row);
            };
        }
        withLevels += !isOutcome && formula.chances ? 1 : 0;
    }
    PlainModel model{typedProject(typed), std::move(plain)};
    model.project.name = fmt::format("random-{}-{}", features, static_cast<std::uint64_t>(seed));
    return model;
}

} // namespace icr::test
