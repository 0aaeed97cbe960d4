#include "tests/benchmarks/fitting/Shapes.h"

#include <cmath>

namespace icr::test {

namespace {

/// A drug works with exercise, and the more so the younger the patient.
TrueModel threeWayModel()
{
    enum : std::size_t { Age, Dose, Exercise, Diet };
    return {
        "dose-by-age",
        {{"age", {}, [](auto&, Dice& d) { return d.uniform(30, 80); }, true},
         {"dose", {Age}, [](auto& x, Dice& d) { return 0.01 * x[Age] + d.uniform(0, 2); }},
         {"exercise", {}, [](auto&, Dice& d) { return d.uniform(0, 3); }},
         {"diet", {Exercise}, [](auto& x, Dice& d) { return d.flip(logistic(x[Exercise] - 1.5)); }},
         {"y", {Age, Dose, Exercise, Diet}, [](auto& x, Dice&) {
              return logistic(-1.5 + 0.4 * x[Dose] + 0.6 * x[Diet] +
                              0.018 * x[Dose] * x[Exercise] * (85 - x[Age]));
          }}}};
}

/// The best level of a drug lies in a window that moves with the patient's weight.
TrueModel windowModel()
{
    enum : std::size_t { Weight, Dose, Sleep };
    return {"moving-window",
            {{"weight", {}, [](auto&, Dice& d) { return 75 + d.normal(12); }, true},
             {"dose", {}, [](auto&, Dice& d) { return d.uniform(2, 14); }},
             {"sleep", {}, [](auto&, Dice& d) { return 7 + d.normal(); }},
             {"y", {Weight, Dose, Sleep}, [](auto& x, Dice&) {
                  return logistic(-1.5 + 4 * std::exp(-std::pow(x[Dose] - x[Weight] / 10, 2) / 12) +
                                  0.5 * (x[Sleep] - 7));
              }}}};
}

/// A lender's risk follows the share of the limit that is used, and of the income that is paid out.
TrueModel utilisationModel()
{
    enum : std::size_t { Income, Limit, Balance, Payment };
    return {
        "utilisation",
        {{"income", {}, [](auto&, Dice& d) { return 4000 * std::exp(d.normal(0.45)); }},
         {"limit",
          {Income},
          [](auto& x, Dice& d) { return 2 * x[Income] * std::exp(d.normal(0.4)); },
          true},
         {"balance", {Limit}, [](auto& x, Dice& d) { return x[Limit] * logistic(d.normal(1.2)); }},
         {"payment",
          {Balance},
          [](auto& x, Dice& d) { return 0.04 * x[Balance] + 200 * d.gamma(4); }},
         {"y", {Income, Limit, Balance, Payment}, [](auto& x, Dice&) {
              return logistic(3.8 - 3 * x[Balance] / x[Limit] - 5 * x[Payment] / x[Income]);
          }}}};
}

} // namespace

std::vector<TrueModel> familiarShapes()
{
    return {threeWayModel(), windowModel(), utilisationModel()};
}

} // namespace icr::test
