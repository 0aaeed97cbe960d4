#include "core/expression/EquationTraits.h"

#include "core/expression/Equation.h"

#include <algorithm>

namespace icr {

EquationTraits traitsOf(std::string_view equation)
{
    const auto parsed = parseEquation(equation);
    if (!parsed) {
        return {};
    }
    EquationTraits traits{.logScale = parsed->isLogScale,
                          .scaledNoise = !parsed->noiseFactors.empty()};
    std::vector<bool> varies;
    for (const Term& term : parsed->terms) {
        const auto varying =
            std::ranges::count_if(term.arguments, [&](std::size_t at) { return varies[at]; });
        varies.push_back(term.operation == Operation::Variable || varying > 0);
        traits.curves |= term.isSpline();
        traits.table |= term.isPick();
        traits.interactions |=
            (term.operation == Operation::Multiply || term.operation == Operation::Divide) &&
            varying == 2;
        traits.steps |=
            term.operation >= Operation::Less && term.operation <= Operation::GreaterOrEqual;
        traits.steps |= term.operation == Operation::Sigmoid && varying == 1 &&
                        parsed->terms[term.arguments[0]].operation == Operation::Divide;
        traits.logarithms |= term.operation == Operation::Log;
    }
    return traits;
}

} // namespace icr
