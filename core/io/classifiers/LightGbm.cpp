#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/classifier/external/EnsembleBuilder.h"
#include "core/data/Table.h"
#include "core/io/classifiers/ModelFormats.h"
#include "core/io/json/JsonFields.h"

namespace icr {
namespace {

/// LightGBM takes anything this small for zero.
constexpr double lightGbmZero = 1e-35F;

/// The `key=value` lines of the header or of one tree.
struct LightGbmSection {
    std::map<std::string_view, std::string_view> entries;

    std::string_view text(std::string_view key) const
    {
        const auto found = entries.find(key);
        return found == entries.end() ? std::string_view() : found->second;
    }

    /// A gap for what is no number.
    std::vector<double> numbers(std::string_view key) const
    {
        std::vector<double> values;
        for (const std::string_view word : splitWords(text(key))) {
            values.push_back(word == "inf"    ? Domain::unbounded
                             : word == "-inf" ? -Domain::unbounded
                                              : parseNumber(word).value_or(gap));
        }
        return values;
    }
};

/// What follows the start of a line, up to its end.
std::string_view restOfLine(std::string_view text, std::string_view start)
{
    const std::size_t at = text.rfind(start);
    text = at == std::string_view::npos ? std::string_view() : text.substr(at + start.size());
    return text.substr(0, text.find('\n'));
}

Result<std::vector<LightGbmSection>> lightGbmSections(std::string_view text)
{
    constexpr std::size_t mostLines = 2'000'000;
    const std::size_t end = text.find("\nend of trees");
    if (end == std::string_view::npos ||
        std::cmp_greater(std::ranges::count(text, '\n'), mostLines)) {
        return fail("the LightGBM model is cut short, or too large");
    }
    std::vector<LightGbmSection> sections(1);
    for (const std::string_view line : split(text.substr(0, end), '\n')) {
        const std::size_t sign = std::min(line.find('='), line.size());
        if (line.starts_with("Tree=")) {
            sections.emplace_back();
        }
        sections.back().entries[trim(line.substr(0, sign))] =
            trim(line.substr(std::min(sign + 1, line.size())));
    }
    return sections;
}

/// A number's entry is as in "[0:5]", and a category's as in "-1:2:0:1", where -1 is for a gap.
std::optional<ValueRange> rangeInTraining(std::string_view entry)
{
    const bool isNumber = entry.starts_with('[') && entry.ends_with(']');
    std::optional<ValueRange> range;
    for (const std::string_view word :
         split(isNumber ? entry.substr(1, entry.size() - 2) : entry, ':')) {
        if (const auto value = parseNumber(word); value && (isNumber || *value >= 0)) {
            range = ValueRange::of(*value).joined(range.value_or(ValueRange::of(*value)));
        }
    }
    return range;
}

/// pandas lists the categories of its category columns in order, but not which columns those are.
Result<void> nameCategories(ModelFacts& facts, const LightGbmSection& header, std::string_view text)
{
    const std::string_view listed = restOfLine(text, "\npandas_categorical:");
    const auto lists = atPlace("pandas_categorical", json::parse(listed.empty() ? "null" : listed));
    ICR_TRY(lists);
    const std::vector<std::string_view> ranges = splitWords(header.text("feature_infos"));
    const std::string declared = replaceAll(restOfLine(text, "\n[categorical_feature:"), "]", "");
    std::set<std::size_t> inputs;
    for (const std::string_view word : split(declared, ',')) {
        if (const auto place =
                placeAmong(parseNumber(trim(word)).value_or(-1), facts.inputs.size())) {
            inputs.insert(*place);
        }
    }
    for (std::size_t at = 0; at < std::min(ranges.size(), facts.inputs.size()); ++at) {
        facts.inputs[at].seen = rangeInTraining(ranges[at]);
        if (!ranges[at].starts_with('[') && ranges[at] != "none") {
            inputs.insert(at);
        }
    }
    if (!lists->is_array() || lists->empty()) {
        return {};
    }
    if (lists->size() < inputs.size() || lists->size() > facts.inputs.size()) {
        return fail("it lists the categories of {} columns but has {} categorical inputs, so they "
                    "cannot be told apart; train it with pandas' category type for all of them",
                    lists->size(), inputs.size());
    }
    for (const json::Json& list : *lists) {
        std::vector<std::string>& names = facts.categoryLists.emplace_back();
        for (const json::Json& name : list) {
            names.push_back(name.is_string()      ? name.get<std::string>()
                            : name.is_primitive() ? name.dump()
                                                  : "");
        }
    }
    // An ordered column has a list too, although it counts as a number.
    const bool isPlain = lists->size() == inputs.size();
    for (auto list = facts.categoryLists.begin(); const std::size_t at : inputs) {
        facts.inputs[at].reads = isPlain ? ScoreInput::Reads::Category : ScoreInput::Reads::Code;
        if (isPlain) {
            facts.inputs[at].categories = std::move(*list++);
        }
    }
    if (isPlain) {
        facts.categoryLists.clear();
    }
    return {};
}

class LightGbmTree {
public:
    LightGbmTree(const LightGbmSection& tree, ScoreGraph& graph, std::span<const Signal> inputs)
        : m_tree(tree), m_graph(graph), m_inputs(inputs),
          m_boundaries(tree.numbers("cat_boundaries")), m_bits(tree.numbers("cat_threshold"))
    {
    }

    /// The splits, and then the leaves, which the file counts from -1 down.
    Result<std::vector<ListedNode>> list(double weight)
    {
        if (m_tree.text("is_linear") == "1") {
            return fail("linear_tree is not supported");
        }
        const std::vector<double> features = m_tree.numbers("split_feature");
        const std::vector<double> thresholds = m_tree.numbers("threshold");
        const std::vector<double> kinds = m_tree.numbers("decision_type");
        const std::vector<double> lefts = m_tree.numbers("left_child");
        const std::vector<double> rights = m_tree.numbers("right_child");
        const std::size_t count = features.size();
        if (thresholds.size() != count || kinds.size() != count || lefts.size() != count ||
            rights.size() != count) {
            return fail("its lists differ in length");
        }
        const auto placeOf = [count](double child) {
            return child < 0 ? static_cast<double>(count) - child - 1 : child;
        };
        std::vector<ListedNode> nodes;
        for (std::size_t at = 0; at < count; ++at) {
            const auto feature = placeAmong(features[at], m_inputs.size());
            const auto kind = placeAmong(kinds[at], 16);
            if (!feature || !kind) {
                return fail("split {} is damaged", at + 1);
            }
            const ListedNode node{m_inputs[*feature], thresholds[at], placeOf(lefts[at]),
                                  placeOf(rights[at])};
            const auto own = (*kind & 1U) != 0 ? byCategory(node) : byNumber(node, *kind);
            ICR_TRY(own);
            ICR_TRY(m_graph.checkSize());
            nodes.push_back(*own);
        }
        for (const double leaf : m_tree.numbers("leaf_value")) {
            nodes.push_back({.value = weight * leaf});
        }
        return nodes;
    }

private:
    ListedNode byNumber(ListedNode node, std::size_t kind)
    {
        using enum Operation;
        if (node.value >= -lightGbmZero && node.value < lightGbmZero) {
            node.value = node.value < 0 ? std::nextafter(-lightGbmZero, -1) : lightGbmZero;
        }
        const bool zeroIsMissing = (kind >> 2U) == 1;
        const bool missingGoesLeft = (kind & 2U) != 0;
        if ((kind >> 2U) == 2) {
            return withGapSent(missingGoesLeft, node, m_graph);
        }
        // Unless it has learnt where they go, LightGBM takes gaps for 0.
        node.input = m_graph.filled(*node.input, 0);
        if (zeroIsMissing && missingGoesLeft != (node.value >= 0)) {
            const Signal isZero = m_graph.apply(LessOrEqual, m_graph.apply(Abs, *node.input),
                                                m_graph.constant(lightGbmZero));
            node.input = m_graph.sum({*node.input, isZero}, {1, missingGoesLeft ? -1e200 : 1e200});
        }
        return node;
    }

    /// The threshold is the number of a set of bits, and the categories in it go left.
    Result<ListedNode> byCategory(const ListedNode& node)
    {
        constexpr std::size_t bitsInWord = 32;
        const auto set = placeAmong(node.value, std::max<std::size_t>(m_boundaries.size(), 1) - 1);
        const auto first = set ? placeAmong(m_boundaries[*set], m_bits.size() + 1) : std::nullopt;
        const auto last =
            set ? placeAmong(m_boundaries[*set + 1], m_bits.size() + 1) : std::nullopt;
        if (!first || !last) {
            return fail("its categories are damaged");
        }
        std::vector<double> categories;
        for (std::size_t word = *first; word < *last; ++word) {
            const std::size_t bits =
                placeAmong(m_bits[word], std::size_t{1} << bitsInWord).value_or(0);
            for (std::size_t bit = 0; bit < bitsInWord; ++bit) {
                if ((bits >> bit & 1U) != 0) {
                    categories.push_back(static_cast<double>((word - *first) * bitsInWord + bit));
                }
            }
        }
        return ListedNode{m_graph.member(m_graph.filled(*node.input, -1), std::move(categories)),
                          0.5, node.second, node.first};
    }

    const LightGbmSection& m_tree;
    ScoreGraph& m_graph;
    std::span<const Signal> m_inputs;
    std::vector<double> m_boundaries;
    std::vector<double> m_bits;
};

/// What the sum of the trees is multiplied by on its way to the log-odds.
Result<double> slopeOfObjective(const LightGbmSection& header)
{
    const std::vector<std::string_view> words = splitWords(header.text("objective"));
    const std::string_view name = words.empty() ? "custom" : words.front();
    if (name == "multiclass" && header.text("num_class") != "2") {
        return fail("the model has {} classes, and must have two", quote(header.text("num_class")));
    }
    if (name != "binary" && name != "cross_entropy" && name != "multiclass") {
        return fail("the objective {} is not supported; \"binary\" is", quote(name));
    }
    const std::string_view slope = restOfLine(header.text("objective"), "sigmoid:");
    return slope.empty() ? 1 : parseNumber(slope).value_or(gap);
}

} // namespace

Result<ScoreGraph> readLightGbm(std::string_view bytes)
{
    const auto sections = lightGbmSections(bytes);
    ICR_TRY(sections);
    const LightGbmSection& header = sections->front();
    if (const std::string_view version = header.text("version");
        version != "v2" && version != "v3" && version != "v4") {
        return fail("LightGBM's format {} is not supported; v2 to v4 are", quote(version));
    }
    const auto slope = slopeOfObjective(header);
    ICR_TRY(slope);
    ScoreGraph graph;
    graph.facts.format = "LightGBM";
    ICR_TRY(
        numberInputs(graph.facts, parseNumber(header.text("max_feature_idx")).value_or(-1) + 1));
    const std::vector<std::string_view> names = splitWords(header.text("feature_names"));
    graph.facts.namesInputs =
        names.size() == graph.facts.inputs.size() && names.front() != "Column_0";
    std::vector<Signal> inputs;
    for (ScoreInput& input : graph.facts.inputs) {
        input.name = graph.facts.namesInputs ? names[inputs.size()] : input.name;
        inputs.push_back(graph.input(inputs.size()));
    }
    ICR_TRY(nameCategories(graph.facts, header, bytes));

    const bool softmax = header.text("objective").starts_with("multiclass");
    const double rounds = static_cast<double>(sections->size() - 1) / (softmax ? 2 : 1);
    const double weight = *slope / (header.entries.contains("average_output") ? rounds : 1);
    EnsembleBuilder ensemble;
    for (std::size_t at = 1; at < sections->size(); ++at) {
        const auto nodes = LightGbmTree((*sections)[at], graph, inputs)
                               .list(softmax && at % 2 == 1 ? -weight : weight);
        ICR_TRY(atPlace(fmt::format("tree {}", at),
                        nodes ? ensemble.addTree(*nodes) : fail(nodes.error())));
    }
    graph.result = graph.apply(Operation::Sigmoid, ensemble.finish(graph));
    return graph;
}

} // namespace icr
