#include "tests/benchmarks/fitting/Networks.h"

#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "tests/support/Checks.h"

namespace icr::test {

namespace {

struct NetworkNode {
    std::vector<std::string> levels;
    std::vector<std::string> parents;
    /// A row for each combination of the parents' levels. The last parent changes fastest.
    std::vector<std::vector<double>> chances;
};
using Network = std::map<std::string, NetworkNode>;

std::size_t placeIn(const std::vector<std::string>& words, std::string_view word)
{
    return static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
}

Network parseNetwork(std::string text)
{
    std::ranges::replace_if(
        text,
        [](char c) { return std::string_view("(),|[]{};").find(c) != std::string_view::npos; },
        ' ');
    Network network;
    NetworkNode* node = nullptr;
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> words = splitWords(line);
        if (words.size() < 2 || words[0] == "network") {
            continue;
        }
        if (words[0] == "variable" || words[0] == "probability") {
            node = &network[std::string(words[1])];
            node->parents = {words.begin() + 2, words.end()};
        } else if (node != nullptr && words[0] == "type") {
            node->levels = {words.begin() + 3, words.end()};
        } else if (node != nullptr) {
            std::size_t row = 0;
            for (std::size_t at = 0; at < node->parents.size(); ++at) {
                const std::vector<std::string>& levels = network.at(node->parents[at]).levels;
                row = row * levels.size() + placeIn(levels, words[at]);
            }
            node->chances.resize(std::max(node->chances.size(), row + 1));
            for (const std::string_view word : std::span(words).last(node->levels.size())) {
                node->chances[row].push_back(std::stod(std::string(word)));
            }
        }
    }
    return network;
}

void addAfterParents(const std::string& name, const Network& network,
                     std::vector<std::string>& order)
{
    if (placeIn(order, name) == order.size()) {
        for (const std::string& parent : network.at(name).parents) {
            addAfterParents(parent, network, order);
        }
        order.push_back(name);
    }
}

} // namespace

TrueModel readNetwork(const std::filesystem::path& file, std::string_view outcome,
                      const std::vector<std::string>& favourable)
{
    const Network network = parseNetwork(must(readFile(file)));
    std::vector<std::string> order;
    for (const auto& [name, node] : network) {
        if (name != outcome) {
            addAfterParents(name, network, order);
        }
    }
    order.emplace_back(outcome);

    TrueModel model{file.stem().string()};
    for (const std::string& name : order) {
        const NetworkNode& node = network.at(name);
        std::vector<std::size_t> parents;
        std::vector<std::size_t> sizes;
        for (const std::string& parent : node.parents) {
            parents.push_back(placeIn(order, parent));
            sizes.push_back(network.at(parent).levels.size());
        }
        const auto value = [=, isOutcome = name == outcome](const TrueRow& x, Dice& dice) {
            std::size_t row = 0;
            for (std::size_t at = 0; at < parents.size(); ++at) {
                row = row * sizes[at] + static_cast<std::size_t>(x[parents[at]]);
            }
            const std::vector<double>& chances = node.chances[row];
            double result = 0;
            double left = dice.uniform();
            for (std::size_t level = 0; level < chances.size(); ++level) {
                left -= chances[level];
                result += isOutcome ? (placeIn(favourable, node.levels[level]) < favourable.size()
                                           ? chances[level]
                                           : 0)
                                    : (left > 0 && level + 1 < chances.size() ? 1 : 0);
            }
            return result;
        };
        model.variables.push_back({name, parents, value, false,
                                   name == outcome ? std::vector<std::string>() : node.levels});
    }
    return model;
}

} // namespace icr::test
