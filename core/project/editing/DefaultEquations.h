#pragma once

#include "core/project/document/Variables.h"

// Equations for a graph that is drawn and not typed. Each parent's term is centred, so both
// outcomes stay common, and scaled, so that any one cause can decide the outcome.

namespace icr {

/// Roughly where a variable's values lie.
struct Extent {
    double centre = 0;
    double width = 1;

    bool operator==(const Extent&) const = default;
};

/// Such as `(age - 45)`.
std::string centred(std::string_view text, double centre);

/// In round numbers. Anything near the standard normal counts as it, to keep equations short.
Extent roundExtent(double mean, double deviation);

/// What a default term needs to know of each end of its edge.
struct Endpoint {
    std::string name;
    ValueShape shape;
    Extent spread;
};

/// A number is measured on its column or a small sample, and taken as standard if it has neither.
Endpoint endpointOf(const Project& project, const ProjectVariable& variable);

/// For a variable without parents.
std::string defaultEquation(ValueShape shape);

/// How far the effect's score moves when the cause moves by its width.
double defaultWeight(const Endpoint& cause, const Endpoint& effect);

/// Such as `0.8*x` or `0.4*(age - 45)`.
std::string defaultTerm(const Endpoint& cause, const Endpoint& effect);

/// The same variable with values of another kind, and the same parents. A typed score is kept.
VariableDefinition definitionAs(const Project& project, const ProjectVariable& variable,
                                ValueKind kind);

} // namespace icr
