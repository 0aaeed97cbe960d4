#pragma once

#include "core/advice/Safeguards.h"
#include "core/model/Propagation.h"

#include <functional>

namespace icr::test {

/// A value for each variable of a true model, in its order.
using TrueRow = std::vector<double>;

/// A variable's own noise. The same seed gives the same draws.
struct Dice {
    Random random;

    double uniform(double low = 0, double high = 1)
    {
        return low + (high - low) * random.uniform();
    }
    double normal(double deviation = 1);
    /// Of scale 1.
    double gamma(int shape);
    double flip(double chance) { return random.chance(chance) ? 1 : 0; }
};

struct TrueVariable {
    std::string name;
    std::vector<std::size_t> parents;
    /// For the outcome: its chance, which uses no noise.
    std::function<double(const TrueRow&, Dice&)> value;
    bool locked = false;
    /// What a table calls its values 0, 1, 2 and so on.
    std::vector<std::string> levels;
};

/// A causal model written straight in C++, so that it shares no mistake with the engine. Causes
/// come first, and the outcome, which has no effects, last.
struct TrueModel {
    std::string name;
    std::vector<TrueVariable> variables;
    /// Wide rules lead further from the data, and so ask more of the fit.
    bool hasWideRules = true;

    TrueRow person(Seed table, std::size_t row) const;
    std::string tableCsv(Seed table, std::size_t rows) const;
    std::string edgesCsv() const;
    /// Fitted from such a table and the graph.
    Project fit(Seed table, std::size_t rows) const;

    /// The true chance of a favourable outcome after an action on that fitted model's variables.
    /// Where a person's value does not settle their noise, it is found by rejection sampling.
    double improvement(Seed table, std::size_t row, const Action& action, const Model& fitted,
                       Scope scope) const;
};

struct ScoredPlan {
    double reported = 0;
    Interval interval;
    double actual = 0;
    double withoutActing = 0;
    bool warned = false;
    bool extrapolates = false;
};

/// Fits a table, advises its first rejected people at the target 0.9 or with an aim, and scores
/// each plan that changes something.
std::vector<ScoredPlan> scorePlans(const TrueModel& truth, Seed table, std::size_t rows,
                                   Method method, std::size_t people,
                                   std::optional<Aim> aim = std::nullopt);

/// The two models of Karimi, von Kügelgen, Schölkopf and Valera (2020).
TrueModel loanModel();
TrueModel nonAdditiveModel();

/// Two locked causes and these levers, each standard normal, with these slopes in log-odds.
TrueModel leversModel(std::string name, const std::vector<double>& slopes);

double logistic(double x);

} // namespace icr::test
