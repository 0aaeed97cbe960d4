#include "core/project/editing/InputCodes.h"

#include "core/base/Numbers.h"

#include <ranges>
#include <set>

namespace icr {
namespace {

std::vector<std::string> wholeNumbersIn(const Column& column)
{
    constexpr std::size_t mostCategories = 1000;
    std::set<double> numbers;
    for (const double value : column.values) {
        if (isGap(value)) {
            continue;
        }
        numbers.insert(value);
        if (value != std::floor(value) || numbers.size() > mostCategories) {
            return {};
        }
    }
    std::vector<std::string> values(numbers.size());
    std::ranges::transform(numbers, values.begin(), formatExact);
    return values;
}

LevelCodes codesOfInput(LevelNumbering numbering, const FedInput& own, const ScoreInput& input)
{
    if (numbering == LevelNumbering::File && !own.fileCodes.empty()) {
        return own.fileCodes;
    }
    std::vector<std::string> order = own.values;
    if (numbering != LevelNumbering::Project && own.numeric) {
        std::ranges::sort(order, {}, parseNumber);
    } else if (numbering != LevelNumbering::Project) {
        std::ranges::sort(order);
    }
    // Training may show that words were numbered from 1, as R does.
    const bool startsAtOne = !own.numeric && own.fileCodes.empty() && input.seen &&
                             input.seen->low >= 1 &&
                             input.seen->high == static_cast<double>(order.size());
    LevelCodes codes;
    for (std::size_t place = 0; place < order.size(); ++place) {
        codes[order[place]] = numbering == LevelNumbering::File && own.numeric
                                  ? *parseNumber(order[place])
                                  : static_cast<double>(startsAtOne ? place + 1 : place);
    }
    return codes;
}

} // namespace

std::vector<FedInput> fedInputs(const ImportedModel& imported, const Project& project,
                                const Model& model)
{
    std::vector<FedInput> fed;
    for (std::size_t input = 0; input < imported.inputs.size(); ++input) {
        const InputMatch& match = imported.inputs[input];
        const std::optional<NodeId> node = model.graph().find(match.variable);
        if (!node || match.level ||
            imported.file->graph->facts.inputs[input].reads == ScoreInput::Reads::Category) {
            continue;
        }
        FedInput& own = fed.emplace_back(FedInput{input, match.variable, model.levels(*node)});
        const Column* column = project.table ? project.table->find(match.variable) : nullptr;
        if (own.values.empty() && column != nullptr) {
            own.values = wholeNumbersIn(*column);
        }
        own.numeric = std::ranges::all_of(
            own.values, [](const std::string& value) { return parseNumber(value).has_value(); });
        if (column != nullptr && std::ranges::all_of(own.values, [&](const std::string& value) {
                return column->fileCodes.contains(value);
            })) {
            for (const std::string& value : own.values) {
                own.fileCodes[value] = column->fileCodes.at(value);
            }
        }
    }
    return fed;
}

bool changesNothing(const LevelCodes& codes)
{
    return std::ranges::all_of(
        codes, [](const auto& entry) { return parseNumber(entry.first) == entry.second; });
}

InputCodes codesBy(LevelNumbering numbering, const ModelFacts& facts, std::span<const FedInput> fed)
{
    InputCodes codes;
    for (const FedInput& own : fed) {
        const bool mayBeCoded =
            !own.numeric || facts.inputs[own.input].reads == ScoreInput::Reads::Code;
        if (mayBeCoded && !own.values.empty()) {
            codes[own.input] = codesOfInput(numbering, own, facts.inputs[own.input]);
        }
    }
    return codes;
}

bool coversTraining(const InputCodes& codes, const ModelFacts& facts)
{
    return std::ranges::all_of(codes, [&](const auto& entry) {
        const std::optional<ValueRange>& seen = facts.inputs[entry.first].seen;
        const auto [low, high] = std::ranges::minmax(entry.second | std::views::values);
        return !seen || (low <= seen->low && seen->high <= high);
    });
}

} // namespace icr
