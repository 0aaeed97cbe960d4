#pragma once

#include "core/graph/NodeId.h"
#include "core/kernels/ColumnKernels.h"
#include "core/kernels/Spline.h"

#include <algorithm>
#include <optional>
#include <span>

namespace icr {

/// An intermediate value of a program.
enum class Slot : std::uint32_t {};

/// Straight-line arithmetic from a model's variables to a few outputs, run over batches.
class Program {
public:
    /// The memory that one thread runs one program in.
    struct Workspace {
        std::vector<Lanes> values;
        std::vector<Lanes> outputs;
        std::vector<double> columns;
    };

    Slot number(double value);
    Slot variable(NodeId node);
    /// Folds constants, and drops operations that change nothing.
    Slot apply(Operation operation, Slot a, Slot b);
    Slot apply(Operation operation, Slot a) { return apply(operation, a, number(0)); }
    /// sum + all the cubes at x. There is at least one.
    Slot addCubes(Slot sum, std::vector<Cube> cubes, Slot x);
    /// Says that the result of `addCubes` is this spline at x.
    void noteSpline(Slot result, Slot x, Spline spline)
    {
        m_splines.push_back({result, x, std::move(spline)});
    }

    /// Says that the outputs are the differences of these, which fall from level 1 on.
    void noteTails(std::vector<Slot> tails) { m_tails = std::move(tails); }

    /// The slot's value if it depends on no variable.
    std::optional<double> constant(Slot slot) const;
    std::size_t operationCount() const { return m_instructions.size() + m_cubes.size(); }
    /// Ends building.
    void setOutputs(std::vector<Slot> outputs);

    /// The outputs stay valid until the workspace is used again, and as long as `variables`.
    /// Allocates only in a workspace's first runs, and repeats no work whose inputs are the same
    /// constants as in its last.
    std::span<const Lanes> run(const PerNode<Lanes>& variables, std::size_t count,
                               Workspace& workspace) const;

    /// Builds the first output again in something that has `constant`, `input` and `apply`.
    template <class Builder>
    auto rebuildIn(Builder& builder) const
    {
        using enum Operation;
        std::vector<decltype(builder.constant(0))> built(m_constants.size());
        const auto at = [&](Slot slot) -> auto& { return built[static_cast<std::size_t>(slot)]; };
        std::ranges::transform(m_constants, built.begin(), [&](std::optional<double> value) {
            return builder.constant(value.value_or(0));
        });
        for (const auto& [node, slot] : m_inputs) {
            at(slot) = builder.input(indexOf(node));
        }
        for (const Instruction& step : m_instructions) {
            at(step.result) = step.cubeCount == 0
                                  ? builder.apply(step.operation, at(step.a), at(step.b))
                                  : at(step.a);
            for (const auto [knot, weight] :
                 std::span(m_cubes).subspan(step.firstCube, step.cubeCount)) {
                const auto offset = builder.apply(Subtract, at(step.b), builder.constant(knot));
                const auto cube = builder.apply(
                    Power, builder.apply(Max, offset, builder.constant(0)), builder.constant(3));
                at(step.result) = builder.apply(
                    Add, at(step.result), builder.apply(Multiply, cube, builder.constant(weight)));
            }
        }
        return at(m_outputs.front());
    }

private:
    friend class RangeProgram;

    struct NotedSpline {
        Slot result;
        Slot x;
        Spline spline;
    };

    struct Input {
        NodeId node;
        Slot slot;
    };
    struct Instruction {
        Operation operation;
        Slot a;
        Slot b;
        Slot result;
        std::uint32_t column = 0;
        /// A stretch of `m_cubes`. If there are any, it adds them at b to a, in place of the
        /// operation.
        std::uint32_t firstCube = 0;
        std::uint32_t cubeCount = 0;
        /// A bit for each input that it depends on. Beyond 64, inputs share bits.
        std::uint64_t inputs = 0;
    };

    Slot addSlot(std::optional<double> value);

    std::vector<std::optional<double>> m_constants;
    /// What a workspace starts from.
    std::vector<Lanes> m_start;
    std::vector<Cube> m_cubes;
    std::vector<NotedSpline> m_splines;
    std::vector<Slot> m_tails;
    std::vector<Input> m_inputs;
    std::vector<Instruction> m_instructions;
    std::vector<Slot> m_outputs;
    std::size_t m_columnCount = 0;
};

} // namespace icr
