#include "tests/benchmarks/fitting/Shapes.h"

#include <cmath>

namespace icr::test {

namespace {

/// A class does well with few pupils for each teacher, and much money for each pupil.
TrueModel schoolModel()
{
    enum : std::size_t { Pupils, Teachers, Budget };
    return {"ratios",
            {{"pupils", {}, [](auto&, Dice& d) { return std::round(80 * d.gamma(6)); }, true},
             {"teachers",
              {Pupils},
              [](auto& x, Dice& d) { return 3 + x[Pupils] / 22 * std::exp(d.normal(0.25)); }},
             {"budget",
              {Pupils, Teachers},
              [](auto& x, Dice& d) {
                  return (2 * x[Pupils] + 40 * x[Teachers]) * std::exp(d.normal(0.2));
              }},
             {"y", {Pupils, Teachers, Budget}, [](auto& x, Dice&) {
                  return logistic(1.6 - 0.2 * x[Pupils] / x[Teachers] +
                                  1.9 * std::log(x[Budget] / x[Pupils]));
              }}}};
}

/// A credit score jumps once arrears are cleared, and either a deposit or the score will do.
TrueModel gatesModel()
{
    enum : std::size_t { Arrears, Years, Score, Deposit };
    return {"thresholds",
            {{"arrears", {}, [](auto&, Dice& d) { return 150 * d.gamma(2); }},
             {"years", {}, [](auto&, Dice& d) { return d.uniform(0, 25); }, true},
             {"score",
              {Arrears, Years},
              [](auto& x, Dice& d) {
                  return 560 + 4 * x[Years] + (x[Arrears] < 200 ? 70 : 0) + d.normal(45);
              },
              true},
             {"deposit", {}, [](auto&, Dice& d) { return d.uniform(0, 30); }},
             {"y", {Arrears, Score, Deposit}, [](auto& x, Dice&) {
                  return logistic(-0.3 - 0.002 * x[Arrears] + 0.03 * x[Deposit] +
                                  (x[Score] > 680 || x[Deposit] > 22 ? 2 : 0));
              }}}};
}

/// Practice helps less and less, fatigue caps what is left, and the chance stays within 0.05 and
/// 0.97.
TrueModel learningModel()
{
    enum : std::size_t { Practice, Sleep, Skill };
    return {"saturation",
            {{"practice", {}, [](auto&, Dice& d) { return 10 * d.gamma(2); }},
             {"sleep", {}, [](auto&, Dice& d) { return 6.8 + d.normal(1.1); }},
             {"skill",
              {Practice, Sleep},
              [](auto& x, Dice& d) {
                  return 10 * x[Practice] / (x[Practice] + 12) * std::min(x[Sleep] / 7.5, 1.0) +
                         d.normal(0.9);
              },
              true},
             {"y", {Sleep, Skill}, [](auto& x, Dice&) {
                  return 0.05 + 0.92 * logistic(x[Skill] - 4.3 + 0.3 * (x[Sleep] - 7));
              }}}};
}

/// Three things that each work only with the other two, on a mediator and on the outcome.
TrueModel harvestModel()
{
    enum : std::size_t { Light, Water, Sheltered, Yield };
    return {
        "three-way",
        {{"light", {}, [](auto&, Dice& d) { return d.uniform(0.3, 2); }},
         {"water", {}, [](auto&, Dice& d) { return 1.2 + d.normal(0.35); }},
         {"sheltered", {Light}, [](auto& x, Dice& d) { return d.flip(logistic(1 - x[Light])); }},
         {"yield",
          {Light, Water, Sheltered},
          [](auto& x, Dice& d) { return x[Light] * x[Water] * (1 + x[Sheltered]) + d.normal(0.7); },
          true},
         {"y", {Light, Water, Sheltered, Yield}, [](auto& x, Dice&) {
              return logistic(-1.5 + 0.6 * x[Yield] + 0.5 * x[Light] * x[Water] * x[Sheltered]);
          }}}};
}

/// Overtime is 0 for most, and a rating runs from 1 to 5 in whole steps.
TrueModel workloadModel()
{
    enum : std::size_t { Load, Support, Overtime, Rating };
    return {"censoring",
            {{"load", {}, [](auto&, Dice& d) { return 38 + d.normal(6); }},
             {"support", {}, [](auto&, Dice& d) { return std::clamp(6 + d.normal(3), 0.0, 10.0); }},
             {"overtime",
              {Load, Support},
              [](auto& x, Dice& d) {
                  return std::max(0.0, x[Load] - 36 - 0.6 * x[Support] + 2 * d.gamma(2) - 4);
              },
              true},
             {"rating",
              {Support, Overtime},
              [](auto& x, Dice& d) {
                  return std::clamp(
                      std::round(2.4 + 0.22 * x[Support] - 0.1 * x[Overtime] + d.normal(0.9)), 1.0,
                      5.0);
              },
              true},
             {"y", {Overtime, Rating}, [](auto& x, Dice&) {
                  return logistic(-1.6 - 0.12 * x[Overtime] + 0.85 * x[Rating]);
              }}}};
}

/// Visits are counts whose spread grows with their mean, and the outcome follows their root.
TrueModel visitsModel()
{
    enum : std::size_t { Reach, Quality, Visits };
    return {"counts",
            {{"reach", {}, [](auto&, Dice& d) { return std::exp(5 + d.normal(0.8)); }},
             {"quality", {}, [](auto&, Dice& d) { return d.uniform(1, 5); }},
             {"visits",
              {Reach, Quality},
              [](auto& x, Dice& d) {
                  return std::floor(0.02 * std::pow(x[Reach], 0.7) * x[Quality] * d.gamma(5));
              },
              true},
             {"y", {Quality, Visits}, [](auto& x, Dice&) {
                  return logistic(-2.5 + 0.3 * x[Quality] + 0.7 * std::sqrt(x[Visits]));
              }}}};
}

} // namespace

std::vector<TrueModel> laterShapes()
{
    return {schoolModel(),  gatesModel(),    learningModel(),
            harvestModel(), workloadModel(), visitsModel()};
}

} // namespace icr::test
