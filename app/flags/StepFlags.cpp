#include "app/flags/StepFlags.h"

#include "app/flags/TableFlags.h"
#include "core/base/Text.h"
#include "core/io/project/ProjectWords.h"

namespace icr::cli {

void addSteps(const Flags& flags, StepArguments& steps)
{
    const Flags group = flags.group(
        "Steps before the fit",
        "Carried out in this order, and saved with the project. The first three may be repeated");
    group.list({"--merge", "NAME=A,B->C", "Make these levels one, or rename one"}, steps.merges);
    group.list({"--formula", "NAME=FORMULA", "Add a column, as in 'bmi=kg / m^2'"}, steps.formulas);
    group.list({"--filter", "CONDITION", "Keep only these rows, as in 'age >= 18'"}, steps.filters);
    group.text({"--weight", "COLUMN", "How many people each row stands for"}, steps.weight);
    group.choice<WeighRows::Kind>(
        {"--weight-kind", "KIND", "counts or sampling; it is asked if in doubt"},
        words::weightKinds, steps.weightKind);
    group.toggle("--unweighted", "Set aside the weights that the file declares", steps.unweighted);
    group.text({"--cluster", "COLUMN", "Rows that share its value are not independent"},
               steps.cluster);
    group.toggle("--independent", "The rows are independent, although an identifier repeats",
                 steps.independent);
}

void addFollowUp(const Flags& flags, StepArguments& steps)
{
    const Flags group = flags.group("Follow-up", "The outcome's column says whether an event was "
                                                 "seen, and --favourable names its value for none");
    group.text({"--time", "COLUMN", "How long each person was followed"}, steps.time);
    group.text({"--horizon", "T", "The outcome becomes no event by this time"}, steps.horizon);
    group.toggle("--uncensored", "Take the outcome as it is, although follow-up varies",
                 steps.uncensored);
}

Result<std::vector<Answer>> designOf(const StepArguments& arguments)
{
    if (arguments.independent && !arguments.cluster.empty()) {
        return fail("give either --cluster or --independent");
    }
    if (arguments.uncensored && !arguments.time.empty()) {
        return fail("give either --time or --uncensored");
    }
    if (arguments.time.empty() != arguments.horizon.empty()) {
        return fail("--time and --horizon go together");
    }
    std::vector<Answer> answers;
    if (!arguments.cluster.empty()) {
        answers.push_back({Choice::Clustered, {}, {arguments.cluster}});
    } else if (arguments.independent) {
        answers.push_back({Choice::IndependentRows});
    }
    if (!arguments.time.empty()) {
        answers.push_back({Choice::Censored, {}, {arguments.time, arguments.horizon}});
    } else if (arguments.uncensored) {
        answers.push_back({Choice::Uncensored});
    }
    return answers;
}

Result<std::vector<TableStep>> stepsOf(const StepArguments& arguments, const TextTable& table)
{
    std::vector<TableStep> steps;
    ICR_TRY(forEachPair("--merge", arguments.merges, isColumnOf(table),
                        [&](std::string_view name, std::string_view text) -> Result<void> {
                            const std::size_t arrow = text.rfind("->");
                            if (arrow == std::string_view::npos) {
                                return fail("{} is not of the form A,B->C", quote(text));
                            }
                            steps.emplace_back(
                                MergeLevels{table.names()[*table.findColumn(name)],
                                            listIn(text.substr(0, arrow)),
                                            std::string(trim(text.substr(arrow + 2)))});
                            return {};
                        }));
    ICR_TRY(forEachPair(
        "--formula", arguments.formulas, [](std::string_view) { return Result<void>(); },
        [&](std::string_view name, std::string_view text) {
            steps.emplace_back(AddColumn{std::string(trim(name)), std::string(trim(text))});
            return Result<void>();
        }));
    for (const std::string& condition : arguments.filters) {
        steps.emplace_back(KeepRows{condition});
    }
    if (!arguments.weight.empty()) {
        if (arguments.unweighted) {
            return fail("give either --weight or --unweighted");
        }
        const auto column = table.findColumn(arguments.weight);
        steps.emplace_back(
            WeighRows{column ? table.names()[*column] : arguments.weight, arguments.weightKind});
    }
    return steps;
}

Words listIn(std::string_view text)
{
    Words items;
    for (const std::string_view item : split(text, text.find('|') < text.size() ? '|' : ',')) {
        items.emplace_back(trim(item));
    }
    return items;
}

} // namespace icr::cli
