#pragma once

#include "core/project/document/Project.h"

#include <array>
#include <functional>

namespace icr::test {

/// A value for each variable, in the model's order.
using PlainRow = std::vector<double>;

/// Noise that is added to a numeric variable.
struct PlainNoise {
    enum class Law { Normal, Uniform, GammaPoisson };

    Law law = Law::Normal;
    /// The standard deviation of a normal, or the shape of a gamma_poisson.
    double first = 1;
    /// The rate of a gamma_poisson.
    double second = 1;
};

/// A variable written straight in C++, so that nothing of the equation language is trusted.
struct PlainVariable {
    using Chances = std::array<double, 4>;

    std::vector<std::size_t> parents;
    /// For a number: what the noise is added to. A root needs neither this nor `chances`, because
    /// no action reaches it.
    std::function<double(const PlainRow&)> location;
    PlainNoise noise;
    /// For ordered levels: their probabilities.
    std::function<Chances(const PlainRow&)> chances;
};

/// One model twice: as a project for the engine, and as formulas for the oracle. Causes come first.
struct PlainModel {
    Project project;
    std::vector<PlainVariable> variables;
};

/// The five study models, and then those that only the tests know.
const std::vector<std::string>& plainModelNames();
PlainModel plainModel(const std::string& name);

struct TypedVariable {
    std::string name;
    std::string equation;
    ActionRule rule;
    bool ordered = true;
};

/// A project whose outcome is called "y".
Project typedProject(const std::vector<TypedVariable>& variables, std::size_t rows = 1000);

} // namespace icr::test
