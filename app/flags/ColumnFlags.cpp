#include "app/flags/ColumnFlags.h"

#include "core/io/project/ProjectWords.h"
#include "core/project/fitting/SourceTable.h"

namespace icr::cli {

Flags addColumns(const Flags& flags, ColumnArguments& arguments)
{
    const Flags columns = flags.group("Columns", "Each may be repeated");
    columns.list({"--kind", "NAME=KIND", "continuous, whole, binary, ordered or unordered"},
                 arguments.kinds);
    columns.list({"--levels", "NAME=A,B,C", "Its levels, lowest first; or divide them with |"},
                 arguments.levels);
    addSteps(flags, arguments.steps);
    addTable(flags, arguments.table);
    return columns;
}

ColumnChoice& choiceFor(FitOptions& options, const TextTable& table, std::string_view name)
{
    const auto at = table.findColumn(name);
    const std::string column = at ? table.names()[*at] : std::string(name);
    const auto found = std::ranges::find(options.columns, column, &ColumnChoice::column);
    return found != options.columns.end() ? *found
                                          : options.columns.emplace_back(ColumnChoice{column});
}

Result<FitOptions> optionsOf(const ColumnArguments& arguments, const TextTable& table)
{
    const auto steps = stepsOf(arguments.steps, table);
    ICR_TRY(steps);
    const auto answers = answersOf(arguments.table, table);
    ICR_TRY(answers);
    FitOptions options{
        .steps = *steps, .answers = *answers, .unweighted = arguments.steps.unweighted};
    const auto design = designOf(arguments.steps);
    ICR_TRY(design);
    options.answers.insert(options.answers.end(), design->begin(), design->end());
    if (const WeighRows::Kind kind = arguments.steps.weightKind;
        kind != WeighRows::Kind::Automatic) {
        if (arguments.steps.weight.empty() &&
            (options.unweighted || declaredWeights(table).empty())) {
            return fail("--weight-kind needs --weight");
        }
        options.answers.push_back(
            {kind == WeighRows::Kind::Counts ? Choice::CountWeights : Choice::SamplingWeights});
    }
    ICR_TRY(forEachPair("--kind", arguments.kinds, isColumnOf(table), [&](auto name, auto word) {
        return chooseWord(word, words::valueKinds).map([&](std::size_t at) {
            choiceFor(options, table, name).kind = static_cast<ValueKind>(at);
        });
    }));
    ICR_TRY(forEachPair("--levels", arguments.levels, isColumnOf(table), [&](auto name, auto list) {
        choiceFor(options, table, name).levels = listIn(list);
        return Result<void>();
    }));
    return options;
}

} // namespace icr::cli
