#pragma once

#include "core/graph/CausalGraph.h"
#include "core/graph/NodeId.h"
#include "core/kernels/LaneRange.h"
#include "core/kernels/Program.h"
#include "core/kernels/ValueRange.h"
#include <deque>

namespace icr {

/// Runs a program on ranges in place of numbers. For one thread. The program must outlive it.
///
/// This is the natural interval extension of interval arithmetic (Moore, 1966).
class RangeProgram {
public:
    explicit RangeProgram(const Program& program);

    /// Holds the outputs for all values within the ranges. It stays valid until the next run, which
    /// repeats only what depends on a range that has changed.
    std::span<const ValueRange> run(const PerNode<ValueRange>& variables);

    /// Of an ordered logit, after a run: the chance of each level from 1 on, or a higher one. That
    /// is far narrower than a sum of the outputs. Empty for another equation.
    std::span<const ValueRange> tails() const { return m_tails; }

    /// Whether the output is a term in this variable plus terms in the others that may change.
    bool addsApart(std::size_t output, NodeId variable, const NodeSet& changing) const;
    /// After a run: far more than rounding can put into a sum of its intermediate values.
    double roundingOfSums() const;

    struct LaneOutputs {
        std::vector<LaneRange> outputs;
        std::vector<LaneRange> tails;
    };

    /// The same for each draw of a batch. The result lies in the rooms, which grow as needed.
    const LaneOutputs& run(const PerNode<LaneRange>& variables, std::deque<RangeRoom>& rooms);

    /// Instructions carried out so far, with more for those on columns.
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
    std::vector<ValueRange> m_tails;
    std::vector<LaneRange> m_laneSlots;
    LaneOutputs m_laneOutputs;
    bool m_hasRun = false;
    std::size_t m_work = 0;
};

} // namespace icr
