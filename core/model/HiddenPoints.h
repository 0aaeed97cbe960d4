#pragma once

#include "core/model/Completions.h"
#include "core/model/ModelState.h"

#include <set>

namespace icr {

struct GridFrame;
struct GridPoint;

/// Weighs the values that a person's unknown variables may have by the features that are seen. The
/// model must outlive it.
class HiddenIntegrator {
public:
    HiddenIntegrator(const Model& model, const Values& person, const Unknowns& unknowns,
                     const NodeSet& unseen);

    /// With the chance of the outcome. The log-likelihood of the outcome's effects and of those of
    /// hidden variables is added to the weight.
    Completion weighed(Completion point);

    /// For a person whose only unknowns are hidden variables. Levels and counts are enumerated.
    /// Numbers get an even grid, which is moved and turned until it covers what the features leave
    /// possible.
    [[nodiscard]] Result<std::vector<Completion>> quadrature();

private:
    /// Their weights are logarithms.
    Result<std::vector<Completion>> allPoints();
    double valueAt(std::size_t at, double score) const;
    /// None if it has too many to enumerate.
    std::set<double> fewValuesOf(std::size_t at) const;
    std::vector<GridPoint> settledGrid(const Completion& start);
    std::vector<GridPoint> gridIn(const GridFrame& frame, const Completion& start, int reach,
                                  double spacing);
    double logLikelihood(NodeId node);

    const Model& m_model;
    ModelState m_state;
    std::vector<NodeId> m_unknown;
    std::vector<NodeId> m_witnesses;
    /// The parameters of each hidden variable, and the places of those that get a grid.
    std::vector<std::vector<Lanes>> m_laws;
    std::vector<std::size_t> m_numbers;
};

} // namespace icr
