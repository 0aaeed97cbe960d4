#include "tests/support/HardModels.h"

#include "tests/support/PlainModels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace icr::test {
namespace {

/// The causes a and b, the mediator m, the level g, and the binary mediator z.
struct HardPoint {
    double a = 0;
    double b = 0;
    double m = 0;
    double g = 0;
    double z = 0;
};

struct HardScore {
    std::string text;
    std::function<double(const HardPoint&)> at;
};

double hardLogistic(double x)
{
    return 1 / (1 + std::exp(-x));
}

/// `u` and `v` lie between the points of the grid, so that no comparison hangs on rounding.
HardScore hardScore(std::uint32_t shape, double u, double v)
{
    const std::vector<HardScore> scores{
        {fmt::format("2*a*b + {}*m*b", u),
         [=](const HardPoint& p) { return 2 * p.a * p.b + u * p.m * p.b; }},
        {fmt::format("7*(a > {})*(b < {})", u, -v),
         [=](const HardPoint& p) { return p.a > u && p.b < -v ? 7 : 0; }},
        {fmt::format("7*(a > {0})*(b > {1})*(m < {0})", u, v),
         [=](const HardPoint& p) { return p.a > u && p.b > v && p.m < u ? 7 : 0; }},
        {fmt::format("7*(abs(a - {}) < 0.15)*(abs(b + {}) < 0.3)", u, v),
         [=](const HardPoint& p) {
             return std::abs(p.a - u) < 0.15 && std::abs(p.b + v) < 0.3 ? 7 : 0;
         }},
        {fmt::format("4*min(a, b*{}, 1.5 - m)", 2 * u),
         [=](const HardPoint& p) {
             return 4 * std::min({p.a, p.b * (2 * u), 1.5 - p.m});
         }},
        {fmt::format("6*exp(-4*(a - {0})^2 - (b - {1})^2) + 8*exp(-(a + {1})^2 - 6*(m + {0})^2)", u,
                     v),
         [=](const HardPoint& p) {
             return 6 * std::exp(-4 * std::pow(p.a - u, 2) - std::pow(p.b - v, 2)) +
                    8 * std::exp(-std::pow(p.a + v, 2) - 6 * std::pow(p.m + u, 2));
         }},
        {fmt::format("pick(g, 0, 3*a, -4*b*{}) + tanh(m)", u),
         [=](const HardPoint& p) {
             return (p.g == 1 ? 3 * p.a : p.g == 2 ? -4 * p.b * u : 0) + std::tanh(p.m);
         }},
        {fmt::format("5*z*sqrt(abs(a)) + log(1 + m^2)/{}", v + 1), [=](const HardPoint& p) {
             return 5 * p.z * std::sqrt(std::abs(p.a)) + std::log(1 + p.m * p.m) / (v + 1);
         }}};
    return scores[shape % scores.size()];
}

constexpr double hardStep = 0.25;
constexpr int hardReach = 9;

struct HardTruth {
    HardScore score;
    HardPoint own;
    std::array<double, 4> costs{};
    int cap = 4;
    bool constrained = false;

    double logOdds(const HardPoint& p) const
    {
        return -3 + 0.3 * p.z + 0.1 * p.g + 0.05 * (p.a + p.b + p.m) + score.at(p);
    }

    /// The uniform noise of a binary variable is kept. The outcome has no effects, so its chance is
    /// its equation's.
    double confidence(HardPoint p) const
    {
        const double before = hardLogistic(own.b - 1);
        const double after = hardLogistic(p.b - 1);
        const double one = own.z == 1 ? std::min(1.0, after / before)
                                      : std::max(0.0, (after - before) / (1 - before));
        p.z = 0;
        const double without = hardLogistic(logOdds(p));
        p.z = 1;
        return (1 - one) * without + one * hardLogistic(logOdds(p));
    }

    /// Whatever follows the action gets fresh noise: m by the midpoint rule, z by its two levels.
    double confidenceForGroup(HardPoint p, bool drawsM) const
    {
        constexpr int points = 400;
        const double one = p.b == own.b ? own.z : hardLogistic(p.b - 1);
        double sum = 0;
        double weights = 0;
        for (int at = 0; at < (drawsM ? points : 1); ++at) {
            const double noise = 10 * (at + 0.5) / points - 5;
            const double weight = std::exp(-noise * noise / 2);
            p.m = drawsM ? 0.7 * p.a + noise : p.m;
            for (const double z : {0, 1}) {
                p.z = z;
                sum += weight * (z == 1 ? one : 1 - one) * hardLogistic(logOdds(p));
            }
            weights += weight;
        }
        return sum / weights;
    }

    double leastCost(double target, bool forGroup) const
    {
        constexpr int side = 2 * hardReach + 1;
        double least = HUGE_VAL;
        for (int code = 0; code < side * side * side * 3; ++code) {
            const int level = code / (side * side * side);
            const std::array<int, 4> moves{code % side - hardReach, code / side % side - hardReach,
                                           code / (side * side) % side - hardReach,
                                           level - static_cast<int>(own.g)};
            HardPoint p{own.a + moves[0] * hardStep, own.b + moves[1] * hardStep,
                        own.m + moves[2] * hardStep, static_cast<double>(level)};
            p.m += moves[2] == 0 ? 0.7 * (p.a - own.a) : 0;
            double cost = costs[3] * std::abs(moves[3]);
            for (std::size_t at = 0; at < 3; ++at) {
                cost += costs[at] * std::abs(moves[at]) * hardStep;
            }
            const bool allowed = 4 - std::ranges::count(moves, 0) <= cap &&
                                 (!constrained || cost == 0 || p.a + p.b < 2.1);
            if (allowed && cost < least &&
                (forGroup ? confidenceForGroup(p, moves[0] != 0 && moves[2] == 0)
                          : confidence(p)) >= target) {
                least = cost;
            }
        }
        return least;
    }
};

} // namespace

HardCase hardCase(std::uint32_t seed)
{
    std::mt19937 engine(seed);
    const auto below = [&](std::uint32_t count) { return static_cast<int>(engine() % count); };
    const auto onGrid = [&] { return (below(7) - 3) * hardStep; };
    const double u = 0.57 + 0.25 * below(4);
    const double v = 0.37 + 0.25 * below(4);
    HardTruth truth{hardScore(seed, u, v),
                    {onGrid(), onGrid(), onGrid(), static_cast<double>(below(3)),
                     static_cast<double>(below(2))}};
    std::ranges::generate(truth.costs, [&] { return 0.3 + 0.17 * below(12); });
    truth.cap = 2 + below(4);
    truth.constrained = below(4) == 0;

    const auto number = [&](std::size_t at) {
        return ActionRule{
            .cost = truth.costs[at], .step = hardStep, .largestMove = hardReach * hardStep};
    };
    Project project = typedProject(
        {{"a", "normal(0, 1)", number(0)},
         {"b", "normal(0, 1)", number(1)},
         {"m", "0.7*a + normal(0, 1)", number(2)},
         {"g", "categorical(0.3, 0.4, 0.3)", {.cost = truth.costs[3]}},
         {"z", "bernoulli(sigmoid(b - 1))", {.change = Permission::Locked}},
         {"y", fmt::format("bernoulli(sigmoid(-3 + 0.3*z + 0.1*g + 0.05*(a + b + m) + {}))",
                           truth.score.text)}},
        600);
    project.maxChanges = truth.cap;
    project.seed = Seed{seed};
    if (truth.constrained) {
        project.constraints = {"a + b < 2.1"};
    }
    const auto [a, b, m, g, z] = truth.own;
    return {std::move(project), Values({a, b, m, g, z, 0}),
            [truth](double target) { return truth.leastCost(target, false); },
            [truth](double target) { return truth.leastCost(target, true); }};
}

HardCase knapsackCase(std::size_t causes, std::uint32_t seed)
{
    std::mt19937 engine(seed);
    std::vector<TypedVariable> variables;
    std::vector<int> effects;
    std::vector<double> costs;
    std::string terms;
    for (std::size_t at = 0; at < causes; ++at) {
        effects.push_back(20 + static_cast<int>(engine() % 80));
        costs.push_back(static_cast<double>(effects.back() + 5) +
                        static_cast<double>(engine() % 1000) / 100);
        variables.push_back({fmt::format("x{}", at), "bernoulli(0.5)", {.cost = costs.back()}});
        terms += fmt::format(" + {}*x{}", effects.back() / 100.0, at);
    }
    const int all = std::accumulate(effects.begin(), effects.end(), 0);
    const double start = -all / 250.0;
    variables.push_back({"y", fmt::format("bernoulli(sigmoid({}{}))", start, terms)});
    // The least cost of each sum of effects, in hundredths.
    std::vector<double> least(static_cast<std::size_t>(all) + 1, HUGE_VAL);
    least[0] = 0;
    for (std::size_t at = 0; at < causes; ++at) {
        const auto effect = static_cast<std::size_t>(effects[at]);
        for (std::size_t sum = least.size() - 1; sum >= effect; --sum) {
            least[sum] = std::min(least[sum], least[sum - effect] + costs[at]);
        }
    }
    Project project = typedProject(variables, 2000);
    project.maxChanges = causes;
    return {std::move(project), Values(causes + 1, 0), [=](double target) {
                const double needed = std::ceil(100 * (std::log(target / (1 - target)) - start));
                return needed > all ? HUGE_VAL
                                    : *std::min_element(least.begin() + static_cast<int>(needed),
                                                        least.end());
            }};
}

} // namespace icr::test
