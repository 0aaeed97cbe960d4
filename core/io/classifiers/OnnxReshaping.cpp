#include "core/classifier/external/EnsembleBuilder.h"
#include "core/io/classifiers/OnnxNode.h"

namespace icr {
namespace {

Result<OnnxTensor> reshape(const OnnxNode& node, OnnxModel& model)
{
    OnnxTensor result = *node.inputs[0];
    const auto wanted =
        node.input(1) != nullptr ? model.constantsOf(*node.input(1)) : fail("it has no shape");
    ICR_TRY(wanted);
    std::vector<std::size_t> shape;
    for (const double length : *wanted) {
        shape.push_back(length == -1 ? 1
                        : length == 0 && shape.size() < result.shape.size()
                            ? result.shape[shape.size()]
                            : placeAmong(length, mostOnnxValues + 1).value_or(0));
    }
    const auto known = sizeOfShape(shape);
    ICR_TRY(known);
    if (const auto open = std::ranges::find(*wanted, -1); open != wanted->end()) {
        shape[static_cast<std::size_t>(open - wanted->begin())] = result.values.size() / *known;
    }
    result.shape = std::move(shape);
    return result;
}

Result<OnnxTensor> flatten(const OnnxNode& node, OnnxModel& /*model*/)
{
    OnnxTensor result = *node.inputs[0];
    return axisOf(node.number("axis", 1), result.shape.size()).map([&](std::size_t axis) {
        const OnnxSlices slices(result.shape, axis);
        result.shape = {slices.outer, slices.length * slices.inner};
        return result;
    });
}

Result<OnnxTensor> concatenate(const OnnxNode& node, OnnxModel& /*model*/)
{
    OnnxTensor result{node.inputs[0]->type, node.inputs[0]->shape};
    const auto axis = axisOf(node.number("axis", 0), result.shape.size());
    ICR_TRY(axis);
    const OnnxSlices first(result.shape, *axis);
    result.shape[*axis] = 0;
    for (const OnnxTensor* input : node.inputs) {
        const OnnxSlices own(input != nullptr ? input->shape : std::span<const std::size_t>(),
                             *axis);
        if (input == nullptr || own.outer != first.outer || own.inner != first.inner) {
            return fail("the shapes of its inputs do not fit");
        }
        result.shape[*axis] += own.length;
    }
    ICR_TRY(sizeOfShape(result.shape));
    for (std::size_t block = 0; block < first.outer; ++block) {
        for (const OnnxTensor* input : node.inputs) {
            const std::size_t size = input->values.size() / first.outer;
            std::ranges::copy(std::span(input->values).subspan(block * size, size),
                              std::back_inserter(result.values));
        }
    }
    return result;
}

/// ArrayFeatureExtractor does the same along the last axis, and always keeps that.
Result<OnnxTensor> gatherPlaces(const OnnxNode& node, OnnxModel& model)
{
    const OnnxTensor& input = *node.inputs[0];
    const bool extracts = node.operation != "Gather";
    const auto axis = axisOf(extracts ? -1 : node.number("axis", 0), input.shape.size());
    ICR_TRY(axis);
    const auto places =
        node.input(1) != nullptr ? model.constantsOf(*node.input(1)) : fail("it has no places");
    ICR_TRY(places);
    OnnxTensor result{input.type, input.shape};
    const std::vector<std::size_t> taken =
        extracts ? std::vector{places->size()} : node.input(1)->shape;
    result.shape.insert(
        result.shape.erase(result.shape.begin() + static_cast<std::ptrdiff_t>(*axis)),
        taken.begin(), taken.end());
    ICR_TRY(sizeOfShape(result.shape));
    const auto [outer, length, inner] = OnnxSlices(input.shape, *axis);
    for (std::size_t block = 0; block < outer; ++block) {
        for (const double wanted : *places) {
            const auto place = axisOf(wanted, length);
            ICR_TRY(place);
            std::ranges::copy(
                std::span(input.values).subspan((block * length + *place) * inner, inner),
                std::back_inserter(result.values));
        }
    }
    return result;
}

Result<OnnxTensor> shapeOfInput(const OnnxNode& node, OnnxModel& model)
{
    const std::vector<std::size_t>& shape = node.inputs[0]->shape;
    return model.tensorOf({.numbers = std::vector<double>(shape.begin(), shape.end()),
                           .type = OnnxType::Whole,
                           .shape = {shape.size()}});
}

Result<OnnxTensor> constantOfShape(const OnnxNode& node, OnnxModel& model)
{
    const auto lengths = model.constantsOf(*node.inputs[0]);
    ICR_TRY(lengths);
    OnnxTensor result{node.attributes.contains("value") ? node.attributes.at("value").type
                                                        : OnnxType::Single};
    for (const double length : *lengths) {
        result.shape.push_back(placeAmong(length, mostOnnxValues + 1).value_or(0));
    }
    return sizeOfShape(result.shape).map([&](std::size_t size) {
        result.values.assign(size, model.graph.constant(node.number("value", 0)));
        return result;
    });
}

} // namespace

OnnxOperators onnxReshaping()
{
    const auto same = [](const OnnxNode& node, OnnxModel&) { return *node.inputs[0]; };
    return {{"Identity", same},
            {"ZipMap", same},
            {"Reshape", reshape},
            {"Flatten", flatten},
            {"Concat", concatenate},
            {"Gather", gatherPlaces},
            {"ArrayFeatureExtractor", gatherPlaces},
            {"Shape", shapeOfInput},
            {"ConstantOfShape", constantOfShape}};
}

} // namespace icr
