#pragma once

#include "core/base/Random.h"
#include "core/plotdata/VariableElimination.h"

namespace icr {

/// A level, a whole number, or a range of numbers that is open at the ends of the scale.
struct BeliefRow {
    /// What it is observed at or set to.
    double value = 0;
    /// From `low` to below `high`. Both are the value if the row holds nothing else.
    double low = 0;
    double high = 0;
};

struct Beliefs {
    /// The chance of each row of each variable.
    PerNode<std::vector<double>> chances;
    /// What the simulated people are worth after weighing. None if the chances are exact.
    std::optional<double> effectiveDraws;

    /// Whether so few fit the observations that the chances mean little.
    bool isRough() const { return effectiveDraws.value_or(HUGE_VAL) < 100; }
};

/// The distribution of every variable, given some that are observed and some that are set. It is
/// exact where all variables have levels, and otherwise from likelihood weighting. Threads may
/// share one.
class BeliefNetwork {
public:
    [[nodiscard]] static Result<BeliefNetwork> of(Model model, Seed seed);

    const Model& model() const { return m_model; }
    const std::vector<BeliefRow>& rows(NodeId node) const { return m_rows[node]; }

    /// At most one finding for each variable. Refuses observations that cannot occur together.
    [[nodiscard]] Result<Beliefs> given(std::span<const Finding> findings) const;

private:
    struct Sample {
        PerNode<std::vector<double>> values;
        std::vector<double> weights;
    };

    explicit BeliefNetwork(Model model) : m_model(std::move(model)) {}
    Result<Sample> simulate(std::span<const Finding> findings) const;
    Result<Beliefs> weigh(std::span<const Finding> findings) const;

    Model m_model;
    PerNode<std::vector<BeliefRow>> m_rows;
    std::optional<VariableElimination> m_exact;
    /// As each mechanism prepares them.
    PerNode<std::vector<double>> m_draws;
};

} // namespace icr
