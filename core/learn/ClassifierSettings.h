#pragma once

#include "core/base/Result.h"

#include <optional>

namespace icr {

enum class ClassifierKind { Logistic, Forest };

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

struct ClassifierSettings {
    ClassifierKind kind = ClassifierKind::Logistic;
    LogisticSettings logistic;
    ForestSettings forest;
    /// A score from here up is accepted. With none, the threshold is set to reject the share of
    /// people whose outcome is unfavourable.
    std::optional<double> threshold = 0.5;

    bool operator==(const ClassifierSettings&) const = default;
};

[[nodiscard]] Result<void> validate(const ClassifierSettings& settings);

} // namespace icr
