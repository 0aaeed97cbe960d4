#pragma once

#include "core/checks/ArrowEffects.h"
#include "core/checks/Binning.h"
#include "core/checks/Misfit.h"
#include "core/project/document/Project.h"
#include "core/project/fitting/FitControl.h"

namespace icr {

/// What a variable does on average as one parent changes and the others stay as they are.
struct EffectCurve {
    NodeId parent{};
    /// Values of the parent.
    std::vector<double> places;
    /// At each place: one line for a number's mean or the chance of level 1 of two, and otherwise
    /// one for each level's chance.
    std::vector<std::vector<double>> lines;
    /// With one line: its value plus the residual, averaged over groups of rows. They follow the
    /// line if its shape is right.
    std::vector<BinMean> data;
};

/// How well one equation describes the table.
struct MechanismCheck {
    /// Those with the variable and all of its parents, and no extreme value.
    std::size_t rows = 0;
    /// R² for a number, and for levels the share of the log loss that the parents remove. It is
    /// cross-validated if the equation was fitted.
    double score = 0;
    /// For a fitted equation: the score of each plain sum, of which the smooth one may not exist.
    std::optional<double> linearScore;
    std::optional<double> smoothScore;
    /// For a number, of a sample of the rows: the residual against the expected value.
    std::vector<Observation> residuals;
    /// For levels. With more than two, the chances of all are pooled.
    std::vector<BinMean> calibration;
    /// Whether the residuals or the calibration come from rows that the fit had not seen.
    bool heldOut = false;
    std::vector<EffectCurve> curves;
    /// Of the arrows into it.
    std::vector<ArrowEffect> effects;
    /// Only an equation on the way to the outcome is challenged.
    std::optional<Misfit> misfit;
};

/// For each variable of a project with a table. Fails if it is cancelled.
[[nodiscard]] Result<PerNode<MechanismCheck>>
checkMechanisms(const Project& project, const Model& model, const FitControl& control = {});

/// Such as "smooth logistic", "linear with interactions", "probability table" or "typed".
std::string describeMechanism(const ProjectVariable& variable, ValueKind kind, bool hasParents);

} // namespace icr
