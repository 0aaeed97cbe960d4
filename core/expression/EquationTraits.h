#pragma once

#include <string_view>

namespace icr {

/// What an equation has beyond a straight line in each parent. Text that does not parse has
/// nothing.
struct EquationTraits {
    bool curves = false;
    /// A product or a ratio of two variables.
    bool interactions = false;
    /// A variable is compared by size, sharply or in an S.
    bool steps = false;
    bool logarithms = false;
    bool logScale = false;
    /// The noise is multiplied by something.
    bool scaledNoise = false;
    bool table = false;

    /// Whether it is a sum of one line or curve in each parent.
    bool isPlainSum() const
    {
        return !(interactions || steps || logarithms || logScale || scaledNoise || table);
    }
};

EquationTraits traitsOf(std::string_view equation);

} // namespace icr
