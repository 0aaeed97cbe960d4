#include "core/io/classifiers/OnnxNode.h"
#include <numeric>
#include <ranges>

namespace icr {
namespace {

using Combine = std::function<Signal(ScoreGraph&, std::span<const Signal>)>;

/// Combines the inputs value by value, after stretching their axes of length 1 as NumPy does.
Result<OnnxTensor> broadcast(const OnnxNode& node, OnnxModel& model, std::size_t count,
                             const Combine& combine)
{
    if (node.inputs.size() != count || std::ranges::count(node.inputs, nullptr) > 0) {
        return fail("it needs {} inputs", count);
    }
    OnnxTensor result{node.inputs.back()->type};
    for (const OnnxTensor* input : node.inputs) {
        result.shape.insert(
            result.shape.begin(),
            input->shape.size() - std::min(input->shape.size(), result.shape.size()), 1);
        for (auto length = result.shape.rbegin();
             const std::size_t own : input->shape | std::views::reverse) {
            if (own != 1 && *length != 1 && own != *length) {
                return fail("the shapes of its inputs do not fit");
            }
            *length = std::max(*length, own);
            ++length;
        }
    }
    const auto size = sizeOfShape(result.shape);
    ICR_TRY(size);
    std::vector<Signal> arguments(count);
    for (std::size_t at = 0; at < *size; ++at) {
        std::ranges::transform(node.inputs, arguments.begin(), [&](const OnnxTensor* input) {
            std::size_t place = 0;
            std::size_t stride = 1;
            std::size_t left = at;
            for (auto length = result.shape.rbegin();
                 const std::size_t own : input->shape | std::views::reverse) {
                place += stride * (left % *length % own);
                stride *= own;
                left /= *length++;
            }
            return input->values[place];
        });
        result.values.push_back(model.stored(combine(model.graph, arguments), result.type));
        ICR_TRY(model.graph.checkSize());
    }
    return result;
}

OnnxOperator elementwise(std::size_t count, Combine combine)
{
    return [count, combine = std::move(combine)](const OnnxNode& node, OnnxModel& model) {
        return broadcast(node, model, count, combine);
    };
}

/// With one input, the operation's second argument is 0.
OnnxOperator elementwise(std::size_t count, Operation operation)
{
    return elementwise(count, [operation](ScoreGraph& graph, std::span<const Signal> own) {
        return own.size() == 1 ? graph.apply(operation, own[0])
                               : graph.apply(operation, own[0], own[1]);
    });
}

Signal totalOf(ScoreGraph& graph, std::span<const Signal> values)
{
    return graph.sum({values.begin(), values.end()}, std::vector(values.size(), 1.0));
}

Signal meanOf(ScoreGraph& graph, std::span<const Signal> values)
{
    return graph.sum({values.begin(), values.end()},
                     std::vector(values.size(), 1 / static_cast<double>(values.size())));
}

Signal productOf(ScoreGraph& graph, std::span<const Signal> values)
{
    return std::accumulate(
        values.begin() + 1, values.end(), values.front(),
        [&](Signal a, Signal b) { return graph.apply(Operation::Multiply, a, b); });
}

/// The first of the highest.
Signal placeOfHighest(ScoreGraph& graph, std::span<const Signal> values)
{
    Signal highest = values.front();
    Signal place = graph.constant(0);
    for (std::size_t at = 1; at < values.size(); ++at) {
        const Signal beats = graph.apply(Operation::Greater, values[at], highest);
        place = graph.choice(beats, graph.constant(static_cast<double>(at)), place);
        highest = graph.apply(Operation::Max, highest, values[at]);
    }
    return place;
}

OnnxOperator reducing(const Combine& combine)
{
    return [combine](const OnnxNode& node, OnnxModel& model) -> Result<OnnxTensor> {
        const OnnxTensor& input = *node.inputs[0];
        const bool isPlace = node.operation == "ArgMax";
        const auto axes = isPlace                    ? std::vector{node.number("axis", 0)}
                          : node.input(1) != nullptr ? model.constantsOf(*node.input(1))
                                                     : std::vector(node.numbers("axes").begin(),
                                                                   node.numbers("axes").end());
        ICR_TRY(axes);
        const auto axis = axes->size() == 1 ? axisOf(axes->front(), input.shape.size())
                                            : fail("only one axis at a time is supported");
        ICR_TRY(axis);
        const auto [outer, length, inner] = OnnxSlices(input.shape, *axis);
        OnnxTensor result{isPlace ? OnnxType::Whole : input.type, input.shape};
        result.shape[*axis] = 1;
        if (node.number("keepdims", 1) == 0) {
            result.shape.erase(result.shape.begin() + static_cast<std::ptrdiff_t>(*axis));
        }
        std::vector<Signal> own(length);
        for (std::size_t at = 0; at < outer * inner; ++at) {
            for (std::size_t step = 0; step < length; ++step) {
                own[step] = input.values[(at / inner * length + step) * inner + at % inner];
            }
            result.values.push_back(model.stored(combine(model.graph, own), result.type));
        }
        return result;
    };
}

/// One row times a matrix of weights.
Result<OnnxTensor> multiplyMatrices(const OnnxNode& node, OnnxModel& model)
{
    const OnnxTensor& row = *node.inputs[0];
    const OnnxTensor* matrix = node.input(1);
    const bool transposed = node.number("transB", 0) != 0;
    if (matrix == nullptr || matrix->shape.size() != 2 ||
        matrix->shape[transposed ? 1 : 0] != row.values.size() || node.number("transA", 0) != 0) {
        return fail("the shapes of its inputs do not fit");
    }
    const auto weights = model.constantsOf(*matrix);
    ICR_TRY(weights);
    const auto starts =
        node.input(2) != nullptr ? model.constantsOf(*node.input(2)) : std::vector{0.0};
    ICR_TRY(starts);
    const std::size_t count = matrix->shape[transposed ? 0 : 1];
    OnnxTensor result{row.type, {1, count}};
    for (std::size_t column = 0; column < count; ++column) {
        std::vector<double> own;
        for (std::size_t at = 0; at < row.values.size(); ++at) {
            own.push_back(
                node.number("alpha", 1) *
                (*weights)[transposed ? column * row.values.size() + at : at * count + column]);
        }
        result.values.push_back(model.stored(
            model.graph.sum(row.values, std::move(own),
                            node.number("beta", 1) * (*starts)[column % starts->size()]),
            row.type));
    }
    return result;
}

/// Each value of a row is standardised as in training, and then scaled and shifted.
Result<OnnxTensor> normalizeBatch(const OnnxNode& node, OnnxModel& model)
{
    OnnxTensor result = *node.inputs[0];
    if (node.number("training_mode", 0) != 0) {
        return fail("it is set for training; export the model after model.eval()");
    }
    std::array<std::vector<double>, 4> parameters;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const OnnxTensor* own = node.input(at + 1);
        if (own == nullptr || own->values.size() != result.values.size()) {
            return fail("the shapes of its inputs do not fit");
        }
        auto numbers = model.constantsOf(*own);
        ICR_TRY(numbers);
        parameters[at] = *std::move(numbers);
    }
    const auto& [scales, shifts, means, variances] = parameters;
    for (std::size_t at = 0; at < result.values.size(); ++at) {
        const double slope = scales[at] / std::sqrt(variances[at] + node.number("epsilon", 1e-5));
        result.values[at] = model.stored(
            model.graph.sum({result.values[at]}, {slope}, shifts[at] - slope * means[at]),
            result.type);
    }
    return result;
}

Result<OnnxTensor> cast(const OnnxNode& node, OnnxModel& model)
{
    OnnxTensor result = *node.inputs[0];
    const auto type = onnxTypeOf(node.number("to", 0));
    ICR_TRY(type);
    if ((*type == OnnxType::Text) != (result.type == OnnxType::Text)) {
        return fail("a cast between text and numbers is not supported");
    }
    for (Signal& value : result.values) {
        value = *type == result.type       ? value
                : *type == OnnxType::Whole ? model.graph.truncated(value)
                : *type == OnnxType::Truth ? model.graph.apply(Operation::NotEqual, value)
                                           : model.stored(value, *type);
    }
    result.type = *type;
    return result;
}

Result<OnnxTensor> clip(const OnnxNode& node, OnnxModel& model)
{
    const auto end = [&](std::size_t at, const char* name, double usual) {
        return node.input(at) != nullptr ? node.input(at)->values.front()
                                         : model.graph.constant(node.number(name, usual));
    };
    const Signal low = end(1, "min", -Domain::unbounded);
    const Signal high = end(2, "max", Domain::unbounded);
    OnnxTensor result = *node.inputs[0];
    for (Signal& value : result.values) {
        value =
            model.graph.apply(Operation::Min, model.graph.apply(Operation::Max, value, low), high);
    }
    return result;
}

Result<OnnxTensor> softmax(const OnnxNode& node, OnnxModel& model)
{
    OnnxTensor result = *node.inputs[0];
    if (result.shape.empty() || result.shape.back() != result.values.size()) {
        return fail("only a softmax over one row is supported");
    }
    result.values = softmaxOf(model.graph, result.values);
    return result;
}

} // namespace

OnnxOperators onnxArithmetic()
{
    using enum Operation;
    using Own = std::span<const Signal>;
    const auto divide = [](const OnnxNode& node, OnnxModel& model) {
        return broadcast(
            node, model, 2,
            [whole = node.inputs[0]->type == OnnxType::Whole](ScoreGraph& graph, Own own) {
                const Signal quotient = graph.apply(Divide, own[0], own[1]);
                return whole ? graph.truncated(quotient) : quotient;
            });
    };
    return {{"Add", elementwise(2, Add)},
            {"Sub", elementwise(2, Subtract)},
            {"Mul", elementwise(2, Multiply)},
            {"Div", divide},
            {"Equal", elementwise(2, Equal)},
            {"Less", elementwise(2, Less)},
            {"LessOrEqual", elementwise(2, LessOrEqual)},
            {"Greater", elementwise(2, Greater)},
            {"GreaterOrEqual", elementwise(2, GreaterOrEqual)},
            {"And", elementwise(2, Min)},
            {"Or", elementwise(2, Max)},
            {"Not", elementwise(1, Equal)},
            {"Neg", elementwise(1, Negate)},
            {"Abs", elementwise(1, Abs)},
            {"Exp", elementwise(1, Exp)},
            {"Sqrt", elementwise(1, Sqrt)},
            {"Sigmoid", elementwise(1, Sigmoid)},
            {"Tanh", elementwise(1, Tanh)},
            {"Relu", elementwise(1, Max)},
            // Nobody with a gap is scored.
            {"IsNaN", elementwise(1, [](ScoreGraph& graph, Own) { return graph.constant(0); })},
            {"Where", elementwise(3, [](ScoreGraph& graph,
                                        Own own) { return graph.choice(own[0], own[1], own[2]); })},
            {"Sum",
             [](const OnnxNode& node, OnnxModel& model) {
                 return broadcast(node, model, node.inputs.size(), totalOf);
             }},
            {"ReduceSum", reducing(totalOf)},
            {"ReduceMean", reducing(meanOf)},
            {"ReduceProd", reducing(productOf)},
            {"ArgMax", reducing(placeOfHighest)},
            {"MatMul", multiplyMatrices},
            {"Gemm", multiplyMatrices},
            {"BatchNormalization", normalizeBatch},
            {"Cast", cast},
            {"Clip", clip},
            {"Softmax", softmax}};
}

} // namespace icr
