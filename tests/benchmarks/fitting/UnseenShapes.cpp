#include "tests/benchmarks/fitting/Shapes.h"

#include <cmath>

namespace icr::test {

namespace {

/// A crop does as well as its scarcest nutrient allows.
TrueModel nutrientsModel()
{
    enum : std::size_t { Soil, Nitrogen, Phosphate };
    return {
        "weakest-link",
        {{"soil", {}, [](auto&, Dice& d) { return d.normal(); }, true},
         {"nitrogen", {Soil}, [](auto& x, Dice& d) { return 10 * x[Soil] + d.uniform(40, 160); }},
         {"phosphate", {}, [](auto&, Dice& d) { return 8 * d.gamma(5); }},
         {"y", {Soil, Nitrogen, Phosphate}, [](auto& x, Dice&) {
              return logistic(-3.4 + 0.4 * x[Soil] +
                              4.5 * std::min(x[Nitrogen] / 100, x[Phosphate] / 40));
          }}}};
}

/// Two drugs act on one receptor, so each does less the more there is of the other.
TrueModel receptorModel()
{
    enum : std::size_t { Severity, First, Second, Pressure };
    return {"shared-receptor",
            {{"severity", {}, [](auto&, Dice& d) { return d.gamma(4); }, true},
             {"first", {}, [](auto&, Dice& d) { return d.uniform(0, 40); }},
             {"second", {}, [](auto&, Dice& d) { return d.uniform(0, 10); }},
             {"pressure",
              {Severity, First, Second},
              [](auto& x, Dice& d) {
                  const double dose = x[First] / 25 + x[Second] / 6;
                  return 160 + 4 * x[Severity] - 70 * dose / (1 + dose) + d.normal(8);
              },
              true},
             {"y", {Severity, Pressure}, [](auto& x, Dice&) {
                  return logistic(1.4 - 0.1 * x[Severity] - 0.11 * (x[Pressure] - 135));
              }}}};
}

/// Long hours cost sleep, and help only those who are rested.
TrueModel examModel()
{
    enum : std::size_t { Ability, Hours, Tutor, Sleep };
    return {"trade-off",
            {{"ability", {}, [](auto&, Dice& d) { return d.normal(); }, true},
             {"hours", {}, [](auto&, Dice& d) { return 4 * d.gamma(4); }},
             {"tutor", {Ability}, [](auto& x, Dice& d) { return d.flip(logistic(-x[Ability])); }},
             {"sleep",
              {Hours},
              [](auto& x, Dice& d) { return 7.6 - 0.0012 * x[Hours] * x[Hours] + d.normal(0.8); }},
             {"y", {Ability, Hours, Tutor, Sleep}, [](auto& x, Dice&) {
                  return logistic(-1.6 + 0.8 * x[Ability] + 0.6 * x[Tutor] +
                                  0.16 * x[Hours] * logistic(1.5 * (x[Sleep] - 6.5)));
              }}}};
}

/// The chance of failing falls much faster than a logistic one, and wear has heavy tails.
TrueModel machineModel()
{
    enum : std::size_t { Load, Service, Cooling, Wear };
    return {"hazard",
            {{"load", {}, [](auto&, Dice& d) { return d.uniform(20, 100); }},
             {"service", {}, [](auto&, Dice& d) { return std::floor(d.uniform(0, 7)); }},
             {"cooling", {Load}, [](auto& x, Dice& d) { return 0.03 * x[Load] + d.normal(); }},
             {"wear",
              {Load, Service},
              [](auto& x, Dice& d) {
                  return x[Load] / (8 + 2 * x[Service]) + d.normal() / std::sqrt(d.gamma(2) / 2);
              },
              true},
             {"y", {Cooling, Wear}, [](auto& x, Dice&) {
                  return std::exp(-std::exp(-2 + 0.4 * x[Wear] - 0.35 * x[Cooling]));
              }}}};
}

} // namespace

std::vector<TrueModel> unseenShapes()
{
    return {nutrientsModel(), receptorModel(), examModel(), machineModel()};
}

} // namespace icr::test
