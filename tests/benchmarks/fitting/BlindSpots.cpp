#include "tests/benchmarks/fitting/Shapes.h"

namespace icr::test {
namespace {

/// A dose is set by weight. One far above that is harmful, but nobody was given one.
TrueModel overdoseModel()
{
    enum : std::size_t { Weight, Dose, Walking };
    return {"overdose",
            {{"weight", {}, [](auto&, Dice& d) { return 75 + d.normal(14); }, true},
             {"dose", {Weight}, [](auto& x, Dice& d) { return x[Weight] + d.uniform(-8, 8); }},
             {"walking", {}, [](auto&, Dice& d) { return d.uniform(0, 10); }},
             {"y", {Weight, Dose, Walking}, [](auto& x, Dice&) {
                  const double excess = x[Dose] - x[Weight];
                  return logistic(0.12 * excess + 0.2 * x[Walking] -
                                  0.4 * std::max(excess - 10, 0.0));
              }}}};
}

/// Each of two drugs helps. Together they harm, so nobody takes both.
TrueModel twoDrugsModel()
{
    enum : std::size_t { First, Second, Fitness };
    return {"two-drugs",
            {{"first", {}, [](auto&, Dice& d) { return d.flip(0.3); }},
             {"second", {First}, [](auto& x, Dice& d) { return d.flip(0.4 * (1 - x[First])); }},
             {"fitness", {}, [](auto&, Dice& d) { return d.normal(); }, true},
             {"y", {First, Second, Fitness}, [](auto& x, Dice&) {
                  return logistic(-0.3 + 1.2 * (x[First] + x[Second]) - 3 * x[First] * x[Second] +
                                  x[Fitness]);
              }}}};
}

} // namespace

std::vector<TrueModel> blindSpots()
{
    std::vector models{overdoseModel(), twoDrugsModel()};
    for (TrueModel& model : models) {
        model.hasWideRules = false;
    }
    return models;
}

} // namespace icr::test
