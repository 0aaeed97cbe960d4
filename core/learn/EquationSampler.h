#pragma once

#include "core/learn/FormChoice.h"
#include "core/learn/MechanismFit.h"

namespace icr {

/// The third from each end then cuts off 2.5%.
inline constexpr std::size_t posteriorDrawCount = 119;

/// Other equations for one variable that its data allow as well. They have a curve wherever the
/// data cannot rule one out, so they allow for the choice of form and for shrinkage too.
/// Threads may share one.
class EquationSampler {
public:
    /// Takes what `fitMechanism` takes. The columns must outlive it.
    [[nodiscard]] static Result<EquationSampler> of(const Column& column,
                                                    std::span<const Column* const> parents,
                                                    const MechanismOptions& options);

    std::size_t usableRowCount() const { return m_rows.size(); }

    /// From a normal approximation of the posterior, in which the products that nearly entered may
    /// have a small weight, and steps may shift. It knows at most `mostRowsToChooseOn` rows.
    std::vector<std::string> draw(std::size_t count, Seed seed) const;
    /// Fitted on so many of the usable rows, drawn with replacement.
    std::string refit(std::size_t rowCount, Seed seed) const;

private:
    EquationSampler() = default;
    Score widened() const;

    const Column* m_column = nullptr;
    std::vector<const Column*> m_parents;
    std::vector<std::size_t> m_rows;
    MechanismChoice m_choice = MechanismChoice::Automatic;
    std::stop_token m_stop;
    std::unique_ptr<const FoldedRows> m_data;
    ChosenForm m_chosen;
};

} // namespace icr
