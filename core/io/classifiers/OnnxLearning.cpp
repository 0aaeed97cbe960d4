#include "core/base/Text.h"
#include "core/classifier/external/EnsembleBuilder.h"
#include "core/io/classifiers/OnnxNode.h"

namespace icr {
namespace {

/// One number serves every column.
double forColumn(std::span<const double> numbers, std::size_t column, double usual)
{
    return numbers.empty() ? usual : numbers[column % numbers.size()];
}

/// The first of these attributes that the node has, with codes for texts.
std::vector<double> listedIn(const OnnxNode& node, OnnxModel& model,
                             std::initializer_list<std::string_view> names)
{
    for (const std::string_view name : names) {
        std::vector<double> values(node.numbers(name).begin(), node.numbers(name).end());
        for (const std::string& text : node.texts(name)) {
            values.push_back(model.codeOf(text));
        }
        if (!values.empty()) {
            return values;
        }
    }
    return {};
}

OnnxOperator
byColumn(const std::function<Signal(const OnnxNode&, OnnxModel&, std::size_t)>& transform)
{
    return [transform](const OnnxNode& node, OnnxModel& model) {
        OnnxTensor result = *node.inputs[0];
        for (std::size_t column = 0; column < result.values.size(); ++column) {
            result.values[column] = transform(node, model, column);
        }
        result.type = node.operation == "Scaler" ? OnnxType::Single : result.type;
        return result;
    };
}

Signal scaleColumn(const OnnxNode& node, OnnxModel& model, std::size_t column)
{
    ScoreGraph& graph = model.graph;
    const OnnxTensor& input = *node.inputs[0];
    const Signal moved = graph.apply(Operation::Subtract, input.values[column],
                                     graph.constant(forColumn(node.numbers("offset"), column, 0)));
    const Signal rounded = input.type == OnnxType::Double ? moved : graph.single(moved);
    return graph.single(graph.apply(Operation::Multiply, rounded,
                                    graph.constant(forColumn(node.numbers("scale"), column, 1))));
}

Signal imputeColumn(const OnnxNode& node, OnnxModel& model, std::size_t column)
{
    const Signal own = node.inputs[0]->values[column];
    const bool whole = node.numbers("imputed_value_floats").empty();
    const double missing = node.number(whole ? "replaced_value_int64" : "replaced_value_float", 0);
    const double filling =
        forColumn(node.numbers(whole ? "imputed_value_int64s" : "imputed_value_floats"), column, 0);
    return std::isnan(missing) ? model.graph.filled(own, filling)
                               : model.graph.choice(model.graph.member(own, {missing}),
                                                    model.graph.constant(filling), own);
}

Signal binarizeColumn(const OnnxNode& node, OnnxModel& model, std::size_t column)
{
    return model.graph.apply(Operation::Greater, node.inputs[0]->values[column],
                             model.graph.constant(node.number("threshold", 0)));
}

Result<OnnxTensor> normalize(const OnnxNode& node, OnnxModel& model)
{
    using enum Operation;
    ScoreGraph& graph = model.graph;
    OnnxTensor result = *node.inputs[0];
    const std::string norm = node.text("norm", "MAX");
    Signal size = graph.constant(0);
    for (const Signal value : result.values) {
        size = norm == "MAX" ? graph.apply(Max, size, value)
                             : graph.apply(Add, size,
                                           norm == "L1" ? graph.apply(Abs, value)
                                                        : graph.apply(Multiply, value, value));
    }
    size = norm == "L2" ? graph.apply(Sqrt, size) : size;
    size = graph.apply(Add, size, graph.apply(Equal, size));
    std::ranges::for_each(result.values, [&](Signal& value) {
        value = graph.single(graph.apply(Divide, value, size));
    });
    return result;
}

Result<OnnxTensor> encodeOneHot(const OnnxNode& node, OnnxModel& model)
{
    const OnnxTensor& input = *node.inputs[0];
    const std::vector<double> categories = listedIn(node, model, {"cats_strings", "cats_int64s"});
    OnnxTensor result{OnnxType::Single, input.shape};
    result.shape.push_back(categories.size());
    ICR_TRY(sizeOfShape(result.shape));
    for (const Signal value : input.values) {
        const Signal own = input.type == OnnxType::Text ? value : model.graph.truncated(value);
        for (const double category : categories) {
            result.values.push_back(model.graph.member(own, {category}));
        }
    }
    return result;
}

Result<OnnxTensor> encodeLabels(const OnnxNode& node, OnnxModel& model)
{
    const std::vector<double> keys =
        listedIn(node, model, {"keys_strings", "keys_int64s", "keys_floats", "keys_tensor"});
    std::vector<double> values = listedIn(
        node, model, {"values_strings", "values_int64s", "values_floats", "values_tensor"});
    if (keys.empty() || keys.size() != values.size()) {
        return fail("its keys and values do not pair up");
    }
    OnnxTensor result = *node.inputs[0];
    result.type = node.attributes.contains("values_tensor")
                      ? node.attributes.at("values_tensor").type
                  : node.attributes.contains("values_strings") ? OnnxType::Text
                  : node.attributes.contains("values_int64s")  ? OnnxType::Whole
                                                               : OnnxType::Single;
    const double other = node.number(
        "default_tensor", result.type == OnnxType::Text
                              ? model.codeOf(node.text("default_string", "_Unused"))
                          : result.type == OnnxType::Whole ? node.number("default_int64", -1)
                                                           : node.number("default_float", 0));
    std::ranges::for_each(values, [other](double& value) { value -= other; });
    for (Signal& own : result.values) {
        std::vector<Signal> tests(keys.size());
        std::ranges::transform(keys, tests.begin(),
                               [&](double key) { return model.graph.member(own, {key}); });
        own = model.graph.sum(std::move(tests), values, other);
        ICR_TRY(model.graph.checkSize());
    }
    return result;
}

/// A lone score is that of the second class.
Result<OnnxTensor> classScores(const OnnxNode& node, ScoreGraph& graph, std::vector<Signal> scores)
{
    const std::string transform = node.text("post_transform", "NONE");
    if (transform == "LOGISTIC") {
        std::ranges::for_each(
            scores, [&](Signal& score) { score = graph.apply(Operation::Sigmoid, score); });
    } else if (transform == "SOFTMAX" && scores.size() == 2) {
        scores = softmaxOf(graph, scores);
    } else if (transform != "NONE") {
        return fail("the post_transform {} is not supported", quote(transform));
    }
    if (scores.size() == 1) {
        scores.insert(scores.begin(), graph.complement(scores.front()));
    }
    return OnnxTensor{OnnxType::Single, {1, 2}, std::move(scores)};
}

Result<OnnxTensor> classifyLinearly(const OnnxNode& node, OnnxModel& model)
{
    const std::vector<Signal>& row = node.inputs[0]->values;
    const std::span<const double> weights = node.numbers("coefficients");
    if (weights.size() != row.size() && weights.size() != 2 * row.size()) {
        return fail("its coefficients do not fit its input");
    }
    std::vector<Signal> scores;
    while (scores.size() * row.size() < weights.size()) {
        const auto own = weights.subspan(scores.size() * row.size(), row.size());
        scores.push_back(model.graph.sum(row, {own.begin(), own.end()},
                                         forColumn(node.numbers("intercepts"), scores.size(), 0)));
    }
    return classScores(node, model.graph, std::move(scores));
}

Result<ListedNode> splitInMode(const std::string& mode, ListedNode node, ScoreGraph& graph)
{
    if (mode == "BRANCH_LT" || mode == "BRANCH_GTE") {
        node.value = std::nextafter(node.value, -Domain::unbounded);
    } else if (mode == "BRANCH_EQ" || mode == "BRANCH_NEQ") {
        node.input = graph.member(*node.input, {node.value});
        node.value = 0.5;
    } else if (mode != "BRANCH_LEQ" && mode != "BRANCH_GT") {
        return fail("the split {} is not supported", quote(mode));
    }
    if (mode == "BRANCH_GT" || mode == "BRANCH_GTE" || mode == "BRANCH_EQ") {
        std::swap(node.first, node.second);
    }
    return node;
}

/// By the number of each tree, with leaves of 0. Nodes are numbered from 0 in each.
using OnnxTrees = std::map<double, std::vector<ListedNode>>;

Result<OnnxTrees> listOnnxTrees(const OnnxNode& node, OnnxModel& model)
{
    const std::vector<Signal>& row = node.inputs[0]->values;
    const std::span<const std::string> modes = node.texts("nodes_modes");
    const std::vector<double> cuts =
        listedIn(node, model, {"nodes_values", "nodes_values_as_tensor"});
    const std::array<std::span<const double>, 6> lists{
        node.numbers("nodes_treeids"),      node.numbers("nodes_nodeids"),
        node.numbers("nodes_featureids"),   node.numbers("nodes_truenodeids"),
        node.numbers("nodes_falsenodeids"), cuts};
    if (std::ranges::any_of(lists, [&](auto list) { return list.size() != modes.size(); })) {
        return fail("its lists differ in length");
    }
    const auto& [trees, numbers, features, firsts, seconds, values] = lists;
    std::map<double, std::size_t> sizes;
    std::ranges::for_each(trees, [&](double tree) { ++sizes[std::isnan(tree) ? 0 : tree]; });
    // Exporters write all zeros for trees that know no gaps.
    const std::span<const double> gapsGoTrue = node.numbers("nodes_missing_value_tracks_true");
    const bool takesGaps =
        gapsGoTrue.size() == modes.size() && std::ranges::count(gapsGoTrue, 1) > 0;
    OnnxTrees result;
    for (std::size_t at = 0; at < modes.size(); ++at) {
        const auto place =
            std::isnan(trees[at]) ? std::nullopt : placeAmong(numbers[at], sizes[trees[at]]);
        const auto feature = placeAmong(features[at], row.size());
        if (!place || (!feature && modes[at] != "LEAF")) {
            return fail("node {} is damaged", at + 1);
        }
        const auto own =
            modes[at] == "LEAF"
                ? ListedNode()
                : splitInMode(modes[at], {row[*feature], values[at], firsts[at], seconds[at]},
                              model.graph);
        ICR_TRY(own);
        result.try_emplace(trees[at], sizes[trees[at]]).first->second[*place] =
            takesGaps && own->input && own->input == row[*feature]
                ? withGapSent((gapsGoTrue[at] == 1) == (own->first == firsts[at]), *own,
                              model.graph)
                : *own;
    }
    return result;
}

Result<OnnxTensor> classifyByTrees(const OnnxNode& node, OnnxModel& model)
{
    const auto shapes = listOnnxTrees(node, model);
    ICR_TRY(shapes);
    const std::vector<double> weights =
        listedIn(node, model, {"class_weights", "class_weights_as_tensor"});
    const std::vector<double> starts =
        listedIn(node, model, {"base_values", "base_values_as_tensor"});
    const std::span<const double> trees = node.numbers("class_treeids");
    const std::span<const double> leaves = node.numbers("class_nodeids");
    const std::span<const double> classes = node.numbers("class_ids");
    if (trees.size() != weights.size() || leaves.size() != weights.size() ||
        classes.size() != weights.size()) {
        return fail("its lists differ in length");
    }
    std::vector<Signal> scores;
    for (const double own : {0, 1}) {
        if (std::ranges::count(classes, own) == 0) {
            continue;
        }
        OnnxTrees weighed = *shapes;
        for (std::size_t at = 0; at < weights.size(); ++at) {
            const auto tree = weighed.find(trees[at]);
            const auto leaf =
                tree == weighed.end() ? std::nullopt : placeAmong(leaves[at], tree->second.size());
            if (!leaf || tree->second[*leaf].input) {
                return fail("weight {} belongs to no leaf", at + 1);
            }
            tree->second[*leaf].value += classes[at] == own ? weights[at] : 0;
        }
        EnsembleBuilder ensemble;
        for (const auto& [number, nodes] : weighed) {
            ICR_TRY(atPlace(fmt::format("tree {}", number + 1), ensemble.addTree(nodes)));
        }
        scores.push_back(model.graph.sum({ensemble.finish(model.graph)}, {1},
                                         forColumn(starts, static_cast<std::size_t>(own), 0)));
    }
    return scores.empty() ? fail("it has no weights")
                          : classScores(node, model.graph, std::move(scores));
}

} // namespace

OnnxOperators onnxLearning()
{
    return {{"Scaler", byColumn(scaleColumn)},       {"Imputer", byColumn(imputeColumn)},
            {"Binarizer", byColumn(binarizeColumn)}, {"Normalizer", normalize},
            {"OneHotEncoder", encodeOneHot},         {"LabelEncoder", encodeLabels},
            {"LinearClassifier", classifyLinearly},  {"TreeEnsembleClassifier", classifyByTrees}};
}

} // namespace icr
