#pragma once

#include "core/classifier/external/ScoreGraph.h"
#include <functional>
#include <map>

namespace icr {

// An ONNX graph for one person, whose tensors hold signals in place of numbers.

enum class OnnxType : std::uint8_t { Single, Double, Whole, Truth, Text };

struct OnnxTensor {
    OnnxType type = OnnxType::Single;
    std::vector<std::size_t> shape;
    /// Row by row. A text is its place among the model's texts.
    std::vector<Signal> values;
};

inline constexpr std::size_t mostOnnxValues = 100'000;

struct OnnxAttribute {
    std::vector<double> numbers;
    std::vector<std::string> texts;
    /// Of a tensor.
    OnnxType type = OnnxType::Single;
    std::vector<std::size_t> shape;
};

struct OnnxNode {
    std::string operation;
    /// Null for one that is left out.
    std::vector<const OnnxTensor*> inputs;
    std::map<std::string, OnnxAttribute, std::less<>> attributes;

    /// Empty if it is absent.
    std::span<const double> numbers(std::string_view name) const
    {
        const auto found = attributes.find(name);
        return found == attributes.end() ? std::span<const double>() : found->second.numbers;
    }
    std::span<const std::string> texts(std::string_view name) const
    {
        const auto found = attributes.find(name);
        return found == attributes.end() ? std::span<const std::string>() : found->second.texts;
    }
    double number(std::string_view name, double usual) const
    {
        return numbers(name).empty() ? usual : numbers(name).front();
    }
    std::string text(std::string_view name, const std::string& usual) const
    {
        return texts(name).empty() ? usual : texts(name).front();
    }
    const OnnxTensor* input(std::size_t at) const
    {
        return at < inputs.size() ? inputs[at] : nullptr;
    }
};

/// What the operators of one model share.
struct OnnxModel {
    ScoreGraph graph;
    std::vector<std::string> texts;
    std::map<std::string, double> textCodes;

    double codeOf(const std::string& text);
    /// As a tensor of this type would hold it.
    Signal stored(Signal value, OnnxType type)
    {
        return type == OnnxType::Single ? graph.single(value) : value;
    }
    OnnxTensor tensorOf(const OnnxAttribute& constant);
    /// Fails unless they are the same for everyone.
    [[nodiscard]] Result<std::vector<double>> constantsOf(const OnnxTensor& tensor) const;
};

/// ONNX's number for a type of element.
[[nodiscard]] Result<OnnxType> onnxTypeOf(double code);

/// The number of values, if that is not too many.
[[nodiscard]] Result<std::size_t> sizeOfShape(std::span<const std::size_t> shape);

/// An axis as ONNX gives it, which may count from the end.
[[nodiscard]] Result<std::size_t> axisOf(double axis, std::size_t rank);

/// A tensor as blocks before an axis, the axis, and what lies after it.
struct OnnxSlices {
    std::size_t outer = 1;
    std::size_t length = 1;
    std::size_t inner = 1;

    OnnxSlices(std::span<const std::size_t> shape, std::size_t axis)
    {
        for (std::size_t at = 0; at < shape.size(); ++at) {
            (at < axis ? outer : at == axis ? length : inner) *= shape[at];
        }
    }
};

/// The node has its first input. A classifier gives its scores, and no label.
using OnnxOperator = std::function<Result<OnnxTensor>(const OnnxNode&, OnnxModel&)>;
using OnnxOperators = std::map<std::string_view, OnnxOperator>;

OnnxOperators onnxArithmetic();
OnnxOperators onnxReshaping();
/// Those of the domain ai.onnx.ml.
OnnxOperators onnxLearning();

/// Each value's share of the sum of their exponentials.
std::vector<Signal> softmaxOf(ScoreGraph& graph, std::span<const Signal> values);

} // namespace icr
