#pragma once

#include "core/base/Result.h"

#include "core/classifier/ExternalModels.h"
#include <optional>

namespace icr {

enum class ClassifierKind { Logistic, Forest, Boosted, Imported, Formula, Scorecard };

/// Whether it learns from the project's people. The others are given, and cannot be trained again.
constexpr bool isTrained(ClassifierKind kind)
{
    return kind <= ClassifierKind::Boosted;
}

struct LogisticSettings {
    /// C: the loss is C times the log loss plus half the squared slopes. None means no penalty.
    std::optional<double> inversePenalty = 1;

    bool operator==(const LogisticSettings&) const = default;
};

/// Gini splits on bootstrap rows, among the square root of the features; leaves are averaged.
/// The defaults are the forest of the reproduction study.
struct ForestSettings {
    std::size_t trees = 5;
    std::size_t depth = 3;
    std::size_t smallestLeaf = 1;
    /// Weigh both outcomes equally within each bootstrap sample.
    bool balanced = true;

    bool operator==(const ForestSettings&) const = default;
};

inline constexpr ForestSettings originalPaperForest{.trees = 50, .depth = 30};
inline constexpr std::size_t maxTrees = 1000;
inline constexpr std::size_t maxTreeDepth = 64;

struct BoostingSettings {
    std::size_t trees = 100;
    std::size_t depth = 3;
    /// The share of each tree's step that is taken.
    double rate = 0.05;

    bool operator==(const BoostingSettings&) const = default;
};

struct ClassifierSettings {
    ClassifierKind kind = ClassifierKind::Logistic;
    LogisticSettings logistic;
    ForestSettings forest;
    /// A score from here up is accepted. With none, the threshold is set to reject the share of
    /// people whose outcome is unfavourable.
    std::optional<double> threshold = 0.5;
    BoostingSettings boosting;
    /// A trained classifier reads only the causes of the outcome, and no variable that is ignored.
    bool causesOnly = false;
    std::vector<std::string> ignored;
    std::optional<ImportedModel> imported;
    /// Other versions of a given classifier, which take the place of refits.
    std::vector<ImportedModel> versions;
    /// Gives the chance of the favourable outcome.
    std::string formula;
    /// It has its cut-off in place of the threshold.
    Scorecard scorecard;
    /// Whether training gives the same classifier in any units, and in any order of the rows and
    /// variables. The search then ignores that order too. The published study trains on the numbers
    /// as they come.
    bool invariant = false;

    bool operator==(const ClassifierSettings&) const = default;
};

[[nodiscard]] Result<void> validate(const ClassifierSettings& settings);

/// Such as "forest of 5 trees of depth 3".
std::string describe(const ClassifierSettings& settings);

struct ClassifierQuality {
    double accuracy = 0;
    /// None if the rows all have the same outcome.
    std::optional<double> auc;
};

} // namespace icr
