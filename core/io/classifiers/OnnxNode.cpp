#include "core/io/classifiers/OnnxNode.h"
#include "core/classifier/external/EnsembleBuilder.h"

namespace icr {

double OnnxModel::codeOf(const std::string& text)
{
    const auto [entry, isNew] = textCodes.try_emplace(text, static_cast<double>(texts.size()));
    if (isNew) {
        texts.push_back(text);
    }
    return entry->second;
}

OnnxTensor OnnxModel::tensorOf(const OnnxAttribute& constant)
{
    OnnxTensor tensor{constant.type, constant.shape};
    for (const double number : constant.numbers) {
        tensor.values.push_back(graph.constant(number));
    }
    for (const std::string& text : constant.texts) {
        tensor.values.push_back(graph.constant(codeOf(text)));
    }
    return tensor;
}

Result<std::vector<double>> OnnxModel::constantsOf(const OnnxTensor& tensor) const
{
    std::vector<double> numbers;
    for (const Signal signal : tensor.values) {
        const std::optional<double> value = graph.valueOf(signal);
        if (!value) {
            return fail(
                "its weights, shape or places depend on the person, which is not supported");
        }
        numbers.push_back(*value);
    }
    return numbers;
}

Result<OnnxType> onnxTypeOf(double code)
{
    using enum OnnxType;
    static const std::map<double, OnnxType> types{{1, Single}, {6, Whole}, {7, Whole},
                                                  {8, Text},   {9, Truth}, {11, Double}};
    const auto found = std::isnan(code) ? types.end() : types.find(code);
    return found != types.end() ? Result<OnnxType>(found->second)
                                : fail("the element type {} is not supported", code);
}

Result<std::size_t> sizeOfShape(std::span<const std::size_t> shape)
{
    constexpr std::size_t mostAxes = 8;
    std::size_t size = 1;
    for (const std::size_t length : shape) {
        if (length == 0 || length > mostOnnxValues || size * length > mostOnnxValues ||
            shape.size() > mostAxes) {
            return fail("a tensor must have from 1 to {} values", mostOnnxValues);
        }
        size *= length;
    }
    return size;
}

Result<std::size_t> axisOf(double axis, std::size_t rank)
{
    const auto place = placeAmong(axis < 0 ? axis + static_cast<double>(rank) : axis, rank);
    return place ? Result<std::size_t>(*place) : fail("{} is out of range", axis);
}

std::vector<Signal> softmaxOf(ScoreGraph& graph, std::span<const Signal> values)
{
    if (values.size() == 2) {
        const Signal second =
            graph.apply(Operation::Sigmoid, graph.sum({values[0], values[1]}, {-1, 1}));
        return {graph.complement(second), second};
    }
    std::vector<Signal> shares(values.size());
    std::ranges::transform(values, shares.begin(),
                           [&](Signal value) { return graph.apply(Operation::Exp, value); });
    const Signal total = graph.sum(shares, std::vector(shares.size(), 1.0));
    std::ranges::for_each(
        shares, [&](Signal& share) { share = graph.apply(Operation::Divide, share, total); });
    return shares;
}

} // namespace icr
