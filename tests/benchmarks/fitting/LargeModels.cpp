#include "tests/benchmarks/fitting/LargeModels.h"

#include <cmath>

namespace icr::test {

namespace {

/// A level, with log-odds for each.
double levelBy(const std::vector<double>& scores, Dice& dice)
{
    std::vector<double> noisy = scores;
    std::ranges::for_each(noisy,
                          [&](double& score) { score -= std::log(-std::log(dice.uniform())); });
    return static_cast<double>(std::ranges::max_element(noisy) - noisy.begin());
}

TrueVariable standardNormal(std::string name)
{
    return {std::move(name), {}, [](auto&, Dice& d) { return d.normal(); }};
}

} // namespace

TrueModel wideModel(std::size_t columns)
{
    TrueModel model{"wide",
                    {standardNormal("x0"),
                     {"x1", {}, [](auto&, Dice& d) { return d.uniform(-2, 2); }},
                     {"x2", {}, [](auto&, Dice& d) { return d.gamma(3) / 2; }}}};
    for (std::size_t at = 3; at + 1 < columns; ++at) {
        const auto value = [at](const TrueRow& x, Dice& d) {
            const double score =
                std::tanh(x[at - 1]) - 0.4 * x[at - 3] + 0.3 * std::hypot(1, x[at / 2 - 1]);
            switch (at % 6) {
            case 1:
                return d.flip(logistic(score));
            case 2:
                return score + d.gamma(2) / 2;
            case 3:
                return std::floor((0.5 + 2 * logistic(score)) * d.gamma(2));
            case 5:
                return levelBy({0, score, 0.5, -score}, d);
            default:
                return score + d.normal();
            }
        };
        model.variables.push_back({fmt::format("x{}", at), {at - 1, at - 3, at / 2 - 1}, value});
        if (at % 6 == 5) {
            model.variables.back().levels = {"north", "east", "south", "west"};
        }
    }
    model.variables.push_back({"y", {0, 4, 6, 7, 9, 14, 20, 28}, [](auto& x, Dice&) {
                                   return logistic(x[0] + std::tanh(x[4]) - 0.2 * x[6] * x[6] +
                                                   x[7] + 0.3 * x[9] - 0.5 * x[14] + 0.4 * x[20] -
                                                   0.3 * x[28]);
                               }});
    return model;
}

TrueModel manyCausesModel()
{
    TrueModel model{"40-causes"};
    std::vector<std::size_t> all;
    while (all.size() < 40) {
        model.variables.push_back(standardNormal(fmt::format("x{}", all.size())));
        all.push_back(all.size());
    }
    model.variables.push_back({"y", all, [](auto& x, Dice&) {
                                   double score = std::tanh(x[0]);
                                   for (std::size_t at = 1; at < 40; ++at) {
                                       score += x[at] / std::sqrt(static_cast<double>(4 * at));
                                   }
                                   return logistic(score);
                               }});
    return model;
}

TrueModel manyLevelsModel()
{
    TrueVariable job{"job", {0, 1}, [](const TrueRow& x, Dice& d) {
                         std::vector<double> scores;
                         while (scores.size() < 50) {
                             const auto level = static_cast<double>(scores.size());
                             scores.push_back(0.5 * std::sin(level) * x[0] +
                                              0.3 * std::cos(3 * level) * x[1]);
                         }
                         return levelBy(scores, d);
                     }};
    while (job.levels.size() < 50) {
        job.levels.push_back(fmt::format("job {}", job.levels.size()));
    }
    return {
        "50-levels",
        {standardNormal("skill"),
         standardNormal("effort"),
         job,
         {"y", {0, 1, 2}, [](auto& x, Dice&) { return logistic(x[0] + x[1] + std::sin(x[2])); }}}};
}

} // namespace icr::test
