#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/classifier/external/EnsembleBuilder.h"
#include "core/data/Table.h"
#include "core/io/classifiers/ModelFormats.h"
#include "core/io/json/JsonFields.h"

namespace icr {
namespace {

using json::Json;

/// XGBoost writes its parameters as text, and from version 3 some as a list within that.
std::vector<double> numbersInText(const Json& value)
{
    const std::string text = replaceAll(replaceAll(value.get<std::string>(), "[", ""), "]", "");
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ',')) {
        numbers.push_back(parseNumber(trim(part)).value_or(gap));
    }
    return numbers;
}

/// Empty if it is absent.
std::vector<double> listAt(const Json& object, const char* key)
{
    return object.value(key, std::vector<double>());
}

/// Early versions write true and false, and later ones 1 and 0.
std::vector<bool> flagsAt(const Json& object, const char* key, std::size_t count)
{
    std::vector<bool> flags;
    for (const Json& flag : object.value(key, Json::array())) {
        flags.push_back(flag == true || flag == 1);
    }
    flags.resize(count);
    return flags;
}

std::vector<std::string> categoriesOf(const Json& encoding)
{
    const std::vector<double> values = listAt(encoding, "values");
    std::vector<std::string> names;
    if (!encoding.contains("offsets")) {
        std::ranges::transform(values, std::back_inserter(names), formatExact);
        return names;
    }
    // The names stand one after another, as signed bytes of UTF-8.
    const std::vector<double> offsets = listAt(encoding, "offsets");
    std::size_t next = 0;
    for (std::size_t at = 1; at < offsets.size(); ++at) {
        std::string& name = names.emplace_back();
        for (; next < values.size() && static_cast<double>(next) < offsets[at]; ++next) {
            name += static_cast<char>(placeAmong(values[next] + 256, 512).value_or(0));
        }
    }
    return names;
}

/// A wrong type or a missing entry throws, and is caught where the file is read.
class XgboostReader {
public:
    explicit XgboostReader(const Json& learner)
        : m_learner(learner), m_booster(learner.at("gradient_booster")),
          m_model((m_booster.contains("gbtree") ? m_booster.at("gbtree") : m_booster).at("model"))
    {
    }

    Result<ScoreGraph> read() &&
    {
        const Json& parameters = m_learner.at("learner_model_param");
        const std::string objective = m_learner.at("objective").at("name");
        const bool softmax = objective == "multi:softprob" || objective == "multi:softmax";
        if (!softmax && objective != "binary:logistic" && objective != "reg:logistic") {
            return fail("the objective {} is not supported; \"binary:logistic\" is",
                        quote(objective));
        }
        if (const double classes = numbersInText(parameters.at("num_class")).front();
            softmax && classes != 2) {
            return fail("the model has {} classes, and must have two", classes);
        }
        if (parameters.value("num_target", "1") != "1") {
            return fail("the model has several targets, and must have one");
        }
        ICR_TRY(readInputs(numbersInText(parameters.at("num_feature")).front()));
        const std::vector<double> base = numbersInText(parameters.at("base_score"));
        const double start =
            softmax ? base.back() - base.front() : std::log(base.front() / (1 - base.front()));
        if (!std::isfinite(start)) {
            return fail("its base_score is not valid");
        }
        const std::string booster = m_booster.at("name");
        if (booster != "gbtree" && booster != "dart") {
            return fail("the booster {} is not supported; \"gbtree\" and \"dart\" are",
                        quote(booster));
        }
        ICR_TRY(readRounds(softmax, start));
        return std::move(m_graph);
    }

private:
    Result<void> readInputs(double count)
    {
        ModelFacts& facts = m_graph.facts;
        facts.format = "XGBoost";
        ICR_TRY(numberInputs(facts, count));
        const auto names = m_learner.value("feature_names", std::vector<std::string>());
        const auto types = m_learner.value("feature_types", std::vector<std::string>());
        const Json encodings = m_model.value("cats", Json::object()).value("enc", Json::array());
        facts.namesInputs = !names.empty();
        for (std::size_t at = 0; at < facts.inputs.size(); ++at) {
            ScoreInput& input = facts.inputs[at];
            input.name = at < names.size() ? names[at] : input.name;
            if (at < types.size() && types[at] == "c") {
                input.categories = at < encodings.size() ? categoriesOf(encodings.at(at))
                                                         : std::vector<std::string>();
                input.reads = input.categories.empty() ? ScoreInput::Reads::Code
                                                       : ScoreInput::Reads::Category;
            }
            m_inputs.push_back(m_graph.single(m_graph.input(at)));
        }
        return {};
    }

    /// Those of a model that stopped early are parted after its best round.
    Result<void> readRounds(bool softmax, double start)
    {
        const std::size_t count = m_model.at("trees").size();
        const Json attributes = m_learner.value("attributes", Json::object());
        const double best = attributes.contains("best_iteration")
                                ? numbersInText(attributes.at("best_iteration")).front() + 1
                                : gap;
        const double perRound =
            (softmax ? 2 : 1) *
            numbersInText(m_model.at("gbtree_model_param").value("num_parallel_tree", Json("1")))
                .front();
        const std::size_t cut = placeAmong(best * perRound, count).value_or(count);
        const auto first = readTrees(0, cut, softmax);
        ICR_TRY(first);
        m_graph.result = m_graph.apply(Operation::Sigmoid, m_graph.sum({*first}, {1}, start));
        if (cut < count) {
            m_graph.facts.earlyStop = {best, static_cast<double>(count) / perRound, m_graph.result,
                                       attributes.contains("scikit_learn")};
            const auto rest = readTrees(cut, count, softmax);
            ICR_TRY(rest);
            m_graph.result =
                m_graph.apply(Operation::Sigmoid, m_graph.sum({*first, *rest}, {1, 1}, start));
        }
        return {};
    }

    Result<Signal> readTrees(std::size_t first, std::size_t end, bool softmax)
    {
        const Json& trees = m_model.at("trees");
        const std::vector<double> classes = listAt(m_model, "tree_info");
        const std::vector<double> weights =
            listAt(m_booster.contains("weight_drop") ? m_booster : m_model, "weight_drop");
        EnsembleBuilder ensemble;
        for (std::size_t at = first; at < end; ++at) {
            const double sign = softmax && at < classes.size() && classes[at] == 0 ? -1 : 1;
            const auto nodes =
                listNodes(trees.at(at), sign * (at < weights.size() ? weights[at] : 1));
            ICR_TRY(atPlace(fmt::format("tree {}", at + 1),
                            nodes ? ensemble.addTree(*nodes) : fail(nodes.error())));
            ICR_TRY(m_graph.checkSize());
        }
        return ensemble.finish(m_graph);
    }

    Result<std::vector<ListedNode>> listNodes(const Json& tree, double weight)
    {
        if (const std::string size = tree.at("tree_param").value("size_leaf_vector", "1");
            size != "0" && size != "1") {
            return fail("leaves that hold several outputs (multi_output_tree) are not supported");
        }
        const std::vector<double> lefts = listAt(tree, "left_children");
        const std::vector<double> rights = listAt(tree, "right_children");
        const std::vector<double> features = listAt(tree, "split_indices");
        const std::vector<double> values = listAt(tree, "split_conditions");
        if (rights.size() != lefts.size() || features.size() != lefts.size() ||
            values.size() != lefts.size()) {
            return fail("its lists differ in length");
        }
        std::vector<ListedNode> nodes;
        for (std::size_t at = 0; at < lefts.size(); ++at) {
            const auto feature = placeAmong(features[at], m_inputs.size());
            if (lefts[at] < 0) {
                nodes.push_back({.value = weight * toSingle(values[at])});
            } else if (feature) {
                // XGBoost goes left below the threshold.
                nodes.push_back({m_inputs[*feature],
                                 std::nextafter(toSingle(values[at]), -Domain::unbounded),
                                 lefts[at], rights[at]});
            } else {
                return fail("it reads an input that the model does not have");
            }
        }
        const std::vector<bool> gapsGoLeft = flagsAt(tree, "default_left", nodes.size());
        ICR_TRY(splitByCategories(tree, gapsGoLeft, nodes));
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            if (nodes[at].input && std::ranges::binary_search(m_inputs, *nodes[at].input)) {
                nodes[at] = withGapSent(gapsGoLeft[at], nodes[at], m_graph);
            }
        }
        return nodes;
    }

    /// The categories of a split go right.
    Result<void> splitByCategories(const Json& tree, const std::vector<bool>& gapsGoLeft,
                                   std::vector<ListedNode>& nodes)
    {
        const std::vector<double> places = listAt(tree, "categories_nodes");
        const std::vector<double> starts = listAt(tree, "categories_segments");
        const std::vector<double> sizes = listAt(tree, "categories_sizes");
        const std::vector<double> all = listAt(tree, "categories");
        for (std::size_t at = 0; at < places.size(); ++at) {
            const auto place = placeAmong(places[at], nodes.size());
            const auto start =
                at < starts.size() ? placeAmong(starts[at], all.size() + 1) : std::nullopt;
            const auto size = start && at < sizes.size()
                                  ? placeAmong(sizes[at], all.size() - *start + 1)
                                  : std::nullopt;
            if (!place || !size) {
                return fail("its categories are damaged");
            }
            if (ListedNode& node = nodes[*place]; node.input) {
                const auto own = std::span(all).subspan(*start, *size);
                const auto input = std::ranges::find(m_inputs, *node.input);
                if (input == m_inputs.end()) {
                    return fail("its categories are damaged");
                }
                auto& seen =
                    m_graph.facts.inputs[static_cast<std::size_t>(input - m_inputs.begin())].seen;
                for (const double category : own) {
                    seen = ValueRange::of(category).joined(seen.value_or(ValueRange::of(category)));
                }
                // No category has this code.
                constexpr double ofGap = -2;
                std::vector<double> right(own.begin(), own.end());
                right.insert(right.end(), gapsGoLeft[*place] ? 0 : 1, ofGap);
                node.input = m_graph.member(m_graph.filled(*node.input, ofGap), std::move(right));
                node.value = 0.5;
            }
            ICR_TRY(m_graph.checkSize());
        }
        return {};
    }

    const Json& m_learner;
    const Json& m_booster;
    const Json& m_model;
    ScoreGraph m_graph;
    std::vector<Signal> m_inputs;
};

} // namespace

Result<ScoreGraph> readXgboost(std::string_view bytes, XgboostSpelling spelling)
{
    constexpr double newestVersion = 3;
    // Before version 2, a split by category had NaN for its threshold, which JSON does not allow.
    const auto file = spelling == XgboostSpelling::Ubjson
                          ? json::parseUniversalBinary(bytes)
                          : json::parse(replaceAll(replaceAll(bytes, ",NaN", ",0"), "[NaN", "[0"));
    ICR_TRY(file);
    if (!file->contains("learner")) {
        return fail("this JSON is not an XGBoost model; write one with save_model, not dump_model");
    }
    try {
        if (const std::vector<double> version = listAt(*file, "version");
            !version.empty() && version.front() > newestVersion) {
            return fail("XGBoost {} wrote this, and versions up to {} are supported",
                        version.front(), newestVersion);
        }
        return XgboostReader(file->at("learner")).read();
    } catch (const Json::exception& damage) {
        const std::string_view what = damage.what();
        return fail("the XGBoost model is damaged: {}", what.substr(what.find("] ") + 2, 200));
    }
}

} // namespace icr
