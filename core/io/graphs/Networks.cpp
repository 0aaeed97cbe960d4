#include "core/io/graphs/Networks.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Table.h"
#include "core/io/graphs/NetworkBuilder.h"
#include "core/io/graphs/NetworkText.h"
#include "core/io/graphs/NoisyMax.h"

#include <fmt/ranges.h>
#include <map>
#include <pugixml.hpp>

namespace icr {

namespace {

using NetworkBlock = NetworkText::Block;
using NetworkStatement = NetworkText::Statement;

/// From the last two words.
std::optional<Point> positionIn(const std::vector<std::string>& words)
{
    std::string text = fmt::format("{}", fmt::join(words, " "));
    std::ranges::replace_if(
        text, [](char c) { return c == '(' || c == ')' || c == ','; }, ' ');
    const std::vector<std::string_view> parts = splitWords(text);
    return parts.size() < 3
               ? std::nullopt
               : parsePosition(fmt::format("{},{}", parts[parts.size() - 2], parts.back()));
}

Result<void> addBifVariable(const NetworkBlock& block, NetworkBuilder& builder)
{
    std::vector<std::string> states;
    std::optional<Point> position;
    for (const auto& [line, words, enclosed] : block.statements) {
        if (words[0] == "type" &&
            (words.size() < 3 || words[1] != "discrete" ||
             parseNumber(words[2]) != static_cast<double>(words.size() - 3))) {
            return fail("the type of {} must be discrete, with the number of its states and then "
                        "so many; a state with spaces needs double quotes",
                        quote(block.heading.words[1]));
        }
        if (words[0] == "type") {
            states.assign(words.begin() + 3, words.end());
        } else if (words.size() > 1 && words[1].starts_with("position")) {
            position = positionIn(words);
        }
    }
    return builder.addNode(block.heading.words[1], states, {}, position);
}

Result<std::size_t> rowOfStates(const NetworkStatement& statement, const NodeTable& table,
                                const NetworkBuilder& builder)
{
    if (statement.enclosed != table.parents.size()) {
        return fail("line {}: the row names {} states for {} parents", statement.line,
                    statement.enclosed, table.parents.size());
    }
    std::size_t row = 0;
    for (std::size_t at = 0; at < table.parents.size(); ++at) {
        const std::vector<std::string>& states = builder.states(table.parents[at]);
        const auto state = std::ranges::find(states, statement.words[at]);
        if (state == states.end()) {
            return fail("line {}: {} is none of the states {}", statement.line,
                        quote(statement.words[at]), quoteList(states));
        }
        row = row * states.size() + static_cast<std::size_t>(state - states.begin());
    }
    return row;
}

Result<void> fillBifTable(const NetworkBlock& block, NodeTable& table,
                          const NetworkBuilder& builder)
{
    const std::size_t rows = builder.rowCount(table);
    const std::size_t width = table.states.size();
    table.chances.assign(rows * width, gap);
    std::vector<double> usual(width, gap);
    for (const NetworkStatement& statement : block.statements) {
        const bool isRow = statement.enclosed > 0;
        const bool isWhole = !isRow && statement.words[0] == "table";
        if (!isRow && !isWhole && statement.words[0] != "default") {
            continue;
        }
        const auto numbers = statement.numbersFrom(isRow ? statement.enclosed : 1);
        ICR_TRY(numbers);
        if (const std::size_t needed = isWhole ? rows * width : width; numbers->size() != needed) {
            return fail("line {}: there are {} probabilities, where {} are needed", statement.line,
                        numbers->size(), needed);
        }
        if (isRow) {
            ICR_TRY(rowOfStates(statement, table, builder).map([&](std::size_t row) {
                std::ranges::copy(*numbers, &table.chances[row * width]);
            }));
        }
        usual = isRow || isWhole ? usual : *numbers;
        // In a whole table, the node's own state varies slowest.
        for (std::size_t at = 0; at < numbers->size() && isWhole; ++at) {
            table.chances[at % rows * width + at / rows] = (*numbers)[at];
        }
    }
    for (std::size_t at = 0; at < table.chances.size(); ++at) {
        table.chances[at] = std::isnan(table.chances[at]) ? usual[at % width] : table.chances[at];
    }
    return {};
}

Result<void> addHuginNode(const NetworkBlock& block, NetworkBuilder& builder)
{
    std::vector<std::string> states;
    std::string label;
    std::optional<Point> position;
    for (const auto& [line, words, enclosed] : block.statements) {
        if (words[0] == "states") {
            states.assign(words.begin() + 1, words.end());
        } else if (words[0] == "label" && words.size() > 1) {
            label = words[1];
        } else if (const auto place = words[0] == "position" ? positionIn(words) : std::nullopt) {
            position = {place->x, 0 - place->y};
        }
    }
    return builder.addNode(block.heading.words.back(), states, label, position);
}

Result<void> fillHuginTable(const NetworkBlock& block, NodeTable& table,
                            const NetworkBuilder& /*builder*/)
{
    for (const NetworkStatement& statement : block.statements) {
        if (statement.words[0] == "data") {
            return statement.numbersFrom(1).map(
                [&](std::vector<double> numbers) { table.chances = std::move(numbers); });
        }
    }
    return fail(
        "line {}: the potential of {} has no data; generate its table in Hugin and save it again",
        block.heading.line, quote(block.heading.words[1]));
}

/// The nodes first, since a table may come before them.
template <class AddNode, class Fill>
Result<ParsedGraph> buildNetwork(const std::vector<NetworkBlock>& blocks,
                                 std::string_view tableWord, AddNode addNode, Fill fill)
{
    NetworkBuilder builder;
    const auto isTable = [&](const NetworkBlock& block) {
        return block.heading.words.size() > 1 && block.heading.words[0] == tableWord;
    };
    for (const NetworkBlock& block : blocks) {
        ICR_TRY(isTable(block) ? Result<void>()
                               : atLine(block.heading.line, addNode(block, builder)));
    }
    for (const NetworkBlock& block : blocks) {
        if (const std::span<const std::string> words = block.heading.words; isTable(block)) {
            ICR_TRY(atLine(block.heading.line, builder.startTable(words[1], words.subspan(2)))
                        .and_then([&](NodeTable* table) { return fill(block, *table, builder); }));
        }
    }
    return std::move(builder).finish();
}

tl::unexpected<Error> refuseBlock(const NetworkBlock& block)
{
    return fail("{} cannot be read; only chance nodes with states and their tables can",
                quote(fmt::format("{}", fmt::join(block.heading.words, " "))));
}

std::vector<std::string> wordsIn(pugi::xml_node element)
{
    const std::vector<std::string_view> words = splitWords(element.child_value());
    return {words.begin(), words.end()};
}

/// What is no number becomes a gap, which no check of a table lets pass.
std::vector<double> numbersIn(pugi::xml_node element)
{
    std::vector<double> numbers;
    for (const std::string_view word : splitWords(element.child_value())) {
        numbers.push_back(parseNumber(word).value_or(gap));
    }
    return numbers;
}

Result<void> fillNoisyMax(pugi::xml_node node, NodeTable& table, const NetworkBuilder& builder)
{
    NoisyMax noisy{.stateCount = table.states.size(),
                   .strengths = numbersIn(node.child("strengths")),
                   .parameters = numbersIn(node.child("parameters"))};
    for (const NodeId parent : table.parents) {
        noisy.parentStateCounts.push_back(builder.states(parent).size());
    }
    auto chances =
        atPlace("the noisy-MAX node " + quote(node.attribute("id").value()), expandNoisyMax(noisy));
    ICR_TRY(chances);
    table.chances = *std::move(chances);
    return {};
}

Result<void> addXdslTable(pugi::xml_node node, NetworkBuilder& builder)
{
    const auto table =
        builder.startTable(node.attribute("id").value(), wordsIn(node.child("parents")));
    ICR_TRY(table);
    if (node.name() == std::string_view("noisymax")) {
        return fillNoisyMax(node, **table, builder);
    }
    auto& [label, states, parents, chances] = **table;
    chances = numbersIn(node.child("probabilities"));
    const std::vector<std::string> results = wordsIn(node.child("resultingstates"));
    for (std::size_t row = 0; row < std::min(results.size(), builder.rowCount(**table) + 1);
         ++row) {
        std::ranges::transform(states, std::back_inserter(chances), [&](const std::string& state) {
            return state == results[row] ? 1 : 0;
        });
    }
    return {};
}

} // namespace

std::optional<GraphFormat> networkFormatOf(std::string_view text)
{
    const auto has = [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    const std::string bif = NetworkText::firstWordOf(text, NetworkText::Dialect::Bif);
    const std::string hugin = NetworkText::firstWordOf(text, NetworkText::Dialect::Hugin);
    if (trim(text).starts_with('<') && has("<smile")) {
        return GraphFormat::Xdsl;
    }
    if ((bif == "network" || bif == "variable") && has("{") && has("discrete")) {
        return GraphFormat::Bif;
    }
    const bool startsHugin =
        hugin == "net" || hugin == "node" || hugin == "discrete" || hugin == "class";
    return startsHugin && has("{") && has("states") ? std::optional(GraphFormat::Hugin)
                                                    : std::nullopt;
}

Result<ParsedGraph> parseBif(std::string_view text)
{
    const auto blocks = NetworkText::blocksOf(text, NetworkText::Dialect::Bif);
    ICR_TRY(blocks);
    return buildNetwork(
        *blocks, "probability",
        [](const NetworkBlock& block, NetworkBuilder& builder) -> Result<void> {
            const std::vector<std::string>& words = block.heading.words;
            if (words.size() == 2 && words[0] == "variable") {
                return addBifVariable(block, builder);
            }
            return !words.empty() && words[0] == "network" ? Result<void>() : refuseBlock(block);
        },
        fillBifTable);
}

Result<ParsedGraph> parseHugin(std::string_view text)
{
    const auto blocks = NetworkText::blocksOf(text, NetworkText::Dialect::Hugin);
    ICR_TRY(blocks);
    return buildNetwork(
        *blocks, "potential",
        [](const NetworkBlock& block, NetworkBuilder& builder) -> Result<void> {
            const std::vector<std::string>& words = block.heading.words;
            if ((words.size() == 2 || (words.size() == 3 && words[0] == "discrete")) &&
                words[words.size() - 2] == "node") {
                return addHuginNode(block, builder);
            }
            return words.size() == 1 && words[0] == "net" ? Result<void>() : refuseBlock(block);
        },
        fillHuginTable);
}

Result<ParsedGraph> parseXdsl(std::string_view text)
{
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(
            text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !parsed) {
        return fail("line {}: this is not valid XML: {}",
                    lineAt(text, static_cast<std::size_t>(parsed.offset)), parsed.description());
    }
    std::map<std::string_view, pugi::xml_node> drawn;
    for (const pugi::xpath_node& found : document.select_nodes(
             "/smile/extensions/genie/node | /smile/extensions/genie/submodel/node")) {
        drawn[found.node().attribute("id").value()] = found.node();
    }
    NetworkBuilder builder;
    const pugi::xml_node nodes = document.child("smile").child("nodes");
    for (const pugi::xml_node node : nodes) {
        const std::string_view id = node.attribute("id").value();
        if (const std::string_view kind = node.name();
            kind != "cpt" && kind != "deterministic" && kind != "noisymax") {
            return fail(
                "{} is a node of the type {}, and only general, deterministic and noisy-MAX chance "
                "nodes can be read; change its type in GeNIe",
                quote(id), quote(kind));
        }
        std::vector<std::string> states;
        for (const pugi::xml_node state : node.children("state")) {
            states.emplace_back(state.attribute("id").value());
        }
        ICR_TRY(builder.addNode(id, states, drawn[id].child_value("name"),
                                positionIn(wordsIn(drawn[id].child("position")))));
    }
    for (const pugi::xml_node node : nodes) {
        ICR_TRY(addXdslTable(node, builder));
    }
    return std::move(builder).finish();
}

} // namespace icr
