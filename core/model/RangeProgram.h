#pragma once

#include "core/graph/NodeId.h"
#include "core/model/Program.h"
#include "core/model/ValueRange.h"

namespace icr {

/// Runs a program on ranges in place of numbers. For one thread. The program must outlive it.
class RangeProgram {
public:
    explicit RangeProgram(const Program& program);

    /// Holds the outputs for all values within the ranges. It stays valid until the next run, which
    /// repeats only what depends on a range that has changed.
    std::span<const ValueRange> run(const PerNode<ValueRange>& variables);

    /// Instructions carried out so far.
    std::size_t work() const { return m_work; }

private:
    /// Term by term, the range of a spline would be far too wide.
    struct Curve {
        const Program::NotedSpline* noted = nullptr;
        /// Where its slope is zero, and its value there.
        std::vector<std::pair<double, double>> turns;
        /// The most by which the program's sum of cubes may differ, between the knots.
        double error = 0;
    };

    static ValueRange rangeOf(const Curve& curve, ValueRange x);
    Curve curveOf(const Program::Instruction& step, const Program::NotedSpline& noted) const;

    const Program* m_program;
    /// In the order of the program's instructions that add cubes.
    std::vector<Curve> m_curves;
    std::vector<ValueRange> m_slots;
    std::vector<ValueRange> m_outputs;
    bool m_hasRun = false;
    std::size_t m_work = 0;
};

} // namespace icr
