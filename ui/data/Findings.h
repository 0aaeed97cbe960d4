#pragma once

#include "core/checks/MechanismCheck.h"
#include "core/plotdata/Histogram.h"

namespace icr::ui {

struct VariableFindings {
    VariableId id{};
    /// In the findings' table. Null for a variable that has none.
    const Column* column = nullptr;
    Summary summary;
    std::size_t gaps = 0;
    Histogram real;
    /// On the same bins. Only for a real table and a model that runs.
    std::optional<Histogram> simulated;
    std::optional<MechanismCheck> check;
};

/// All that the Data workspace shows of one state of a project.
struct Findings {
    std::shared_ptr<const Project> project;
    /// The project's own, or the people sampled from its model. Null if there is neither.
    std::shared_ptr<const Table> table;
    /// None if the project does not run.
    std::optional<Model> model;
    /// In the order of the project's variables.
    std::vector<VariableFindings> variables;
    /// Of the classifier, on the held-out half.
    std::vector<BinMean> calibration;
    ClassifierQuality quality;
    /// About the table, and about checks that could not be made.
    std::vector<std::string> remarks;
};

/// The scenario is the project's, or null if it does not run. Earlier findings are reused where
/// they still hold. Fails only if it is cancelled.
[[nodiscard]] Result<Findings> examine(std::shared_ptr<const Project> project,
                                       const Scenario* scenario, const Findings* earlier,
                                       const FitControl& control);

} // namespace icr::ui
