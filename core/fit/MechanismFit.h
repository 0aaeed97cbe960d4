#pragma once

#include "core/base/Result.h"
#include "core/data/Table.h"
#include "core/expression/Expression.h"
#include "core/fit/MechanismChoice.h"
#include "core/model/Variable.h"

#include <optional>
#include <set>
#include <span>
#include <stop_token>

namespace icr {

inline constexpr std::size_t fewestRowsToFit = 10;

struct EquationForm;

struct MechanismOptions {
    MechanismChoice choice = MechanismChoice::Automatic;
    /// Of a number. By default, the one that its column suggests.
    std::optional<Domain> domain;
    /// Cross-validate both forms, even if the choice does not need it.
    bool scored = false;
    std::stop_token stop;
    /// For each parent, or for none.
    std::vector<Trend> trends;
    /// Of the columns' table.
    Weighting weighting;
    /// The names of the parents whose slopes share a prior. See `PooledEffects`.
    std::set<std::string> pooled;
    /// For the gaps of the columns. Without them, a row with a gap is left out.
    std::shared_ptr<const GapFills> fills;
    /// That of an earlier fit of the same columns, in place of a choice.
    std::shared_ptr<const EquationForm> form;
    /// Some or all of the rows of such a fit, in place of those that can be used.
    std::span<const std::size_t> rows;
    /// Whether the fills also serve the gaps of the variable itself.
    bool fillsOwnGaps = true;
    /// Whether the definition gets the variance of its score.
    bool isOutcome = false;
};

struct FittedMechanism {
    VariableDefinition definition;
    /// What the definition has as text.
    Expression equation;
    /// Smooth if its score has a curve, and otherwise Linear.
    MechanismChoice form = MechanismChoice::Linear;
    /// Those that it was fitted on.
    std::size_t rows = 0;

    /// The rest is filled in if `scored`, by five-fold cross-validation.
    /// R² for a number, and for levels the share of the log loss that the parents remove.
    double linearScore = 0;
    /// None if no parent can have a curve.
    std::optional<double> smoothScore;
    /// For each row of the table, from the fit without its fold: the expected number, or the chance
    /// of level 1 of two. A gap for a row that was not used. Empty for more than two levels.
    std::vector<double> heldOut;
    /// Of the equation itself, which may have more than the two plain sums.
    double score = 0;
    /// For a later fit of the same columns.
    std::shared_ptr<const EquationForm> chosen;
    std::vector<std::size_t> shuffledRows;
};

/// Fits a column on its parents, and writes the result as an ordinary equation that names them
/// all: additive for a number, logistic for two levels, and an ordered or multinomial logit for
/// more. Rows with an extreme value in any of these columns are left out. Fails if it is
/// cancelled.
[[nodiscard]] Result<FittedMechanism> fitMechanism(const Column& column,
                                                   std::span<const Column* const> parents,
                                                   const MechanismOptions& options = {});

/// The values that a numeric column suggests are possible: whole numbers if all are, one sign if
/// all have it, and the ends of a short scale or ends at which values pile up.
Domain domainOf(const Column& column);

} // namespace icr
