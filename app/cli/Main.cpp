// The only file that knows the argument parser, which takes long to compile.

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "core/base/Numbers.h"
#include "core/io/Files.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace {

using namespace icr;
using namespace icr::cli;

constexpr int badInput = 2;

/// Stricter than the parser's own conversions, which read 010 as octal and -1 as a huge count.
template <class Target>
CLI::Option* addCount(CLI::App& command, const std::string& flag, Target& target,
                      const std::string& help, std::uint64_t least, std::uint64_t most)
{
    const auto read = [=, &target](const std::string& text) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || value < least ||
            value > most) {
            throw CLI::ValidationError(
                flag, fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most));
        }
        target = static_cast<Target>(value);
    };
    return command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

void addProbability(CLI::App& command, const std::string& flag, std::optional<double>& target,
                    const std::string& help)
{
    const auto read = [=, &target](const std::string& text) {
        target = parseNumber(text);
        if (!target || *target < 0 || *target > 1) {
            throw CLI::ValidationError(flag,
                                       fmt::format("\"{}\" is not a number from 0 to 1", text));
        }
    };
    command.add_option_function<std::string>(flag, read, help)->type_name("P");
}

/// A flag that may be repeated, with one value each time.
CLI::Option* addList(CLI::App& command, const std::string& flag, std::vector<std::string>& target,
                     const std::string& type, const std::string& help)
{
    return command.add_option(flag, target, help)->type_name(type)->allow_extra_args(false);
}

void addCommon(CLI::App& command, CommonArguments& common)
{
    command.add_option("-o,--output", common.output, "Write here, not to standard output")
        ->type_name("FILE");
    addCount(command, "--seed", common.seed, "Replace the project's seed", 0, UINT64_MAX);
    addCount(command, "--threads", common.threads,
             "Use at most N; never changes a result (default: all)", 1, 4096);
}

void addProject(CLI::App& command, std::string& project)
{
    command.add_option("PROJECT", project, "A built-in name or an .icr file")
        ->required()
        ->type_name("");
}

void addClassifier(CLI::App& command, SearchArguments& search)
{
    CLI::App& group =
        *command.add_option_group("Classifier", "Each replaces the project's setting");
    group
        .add_option_function<std::string>(
            "--classifier",
            [&](const std::string& kind) {
                search.classifier =
                    kind == "forest" ? ClassifierKind::Forest : ClassifierKind::Logistic;
            },
            "The kind of classifier")
        ->check(CLI::IsMember({"logistic", "forest"}))
        ->type_name("KIND");
    addCount(group, "--trees", search.trees, "Trees in the forest", 1, maxTrees);
    addCount(group, "--depth", search.depth, "Depth of each tree", 1, maxTreeDepth);
    addProbability(group, "--threshold", search.threshold, "The lowest score that is accepted");
}

void addSearch(CLI::App& command, SearchArguments& search)
{
    CLI::App& group = *command.add_option_group("Search", "Each replaces the project's setting");
    addList(group, "--lock", search.locked, "NAME", "Never act on this variable");
    addCount(group, "--max-changes", search.maxChanges, "Change at most N variables", 1,
             maxVariables);
    group
        .add_option_function<std::string>(
            "--preset", [&](const std::string& name) { search.preset = name; },
            "NSGA-II settings: default or, for a study model, published")
        ->type_name("NAME");
    addCount(group, "--population", search.population, "NSGA-II's population", minPopulation,
             maxPopulation);
    addCount(group, "--generations", search.generations, "The most generations", 1, maxGenerations);
    addProbability(group, "--crossover", search.crossover, "Probability for each pair of parents");
    addProbability(group, "--mutation", search.mutation, "Probability for each variable");
    addCount(group, "--patience", search.patience,
             "Stop after N generations without progress; 0: never", 0, maxGenerations);
    group.add_flag("--no-local-search", search.noLocalSearch,
                   "Skip the final search on the step grid");
}

void addTargets(CLI::App& command, std::vector<double>& targets, const std::string& help)
{
    const auto read = [&](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const auto target = parseNumber(text);
            if (!target) {
                throw CLI::ValidationError("--target",
                                           fmt::format("\"{}\" is not a number such as 0.9", text));
            }
            targets.push_back(*target);
        }
    };
    command.add_option_function<std::vector<std::string>>("--target", read, help)
        ->type_name("P")
        ->allow_extra_args(false);
}

void addPlanFlags(CLI::App& command, PlanArguments& plan)
{
    addProject(command, plan.project);
    command
        .add_option(
            "--people", plan.people,
            "A table with a column for each feature (default: the rejected, held-out people)")
        ->type_name("FILE");
    addCount(command, "--limit", plan.limit, "Only the first N people", 0, maxRows);
    addList(command, "--method", plan.methods, "M",
            "ce, cr-ind, cr-sub, icr-ind (default) or icr-sub; may be repeated");
    addTargets(command, plan.targets, "The confidence to reach (default 0.9); may be repeated");
    command.add_flag("--bound", plan.bound, "Add the acceptance bound as a column");
    addClassifier(command, plan.search);
}

class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", "icr " ICR_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.footer("Examples:\n"
                     "  icr list\n"
                     "  icr recourse wcgs --limit 5\n"
                     "  icr recourse --help\n\n"
                     "Results are CSV. Bad input exits with 2.");
        addCommon(m_app, m_common);
        add("list", "List the built-in projects", "  icr list", listProjects);
        addSample();
        addFit();
        addRecourse();
        addWhatIf();
    }

    int run(int argc, char** argv)
    {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return m_app.exit(request);
        } catch (const CLI::ParseError& error) {
            const auto chosen = m_app.get_subcommands();
            note(fmt::format("icr: {} (see icr {}--help)", error.what(),
                             chosen.empty() ? "" : chosen.front()->get_name() + " "));
            return badInput;
        }
        if (!m_command) {
            note(m_app.help());
            return badInput;
        }
        const auto done =
            m_command().and_then([this](const std::string& text) { return print(text); });
        if (!done) {
            note("icr: " + done.error().message);
        }
        return done ? 0 : badInput;
    }

private:
    using Command = std::function<Result<std::string>()>;

    CLI::App& add(const std::string& name, const std::string& purpose, const std::string& examples,
                  Command command)
    {
        CLI::App& added = *m_app.add_subcommand(name, purpose);
        added.footer("Examples:\n" + examples);
        added.callback([this, command = std::move(command)] { m_command = command; });
        addCommon(added, m_common);
        return added;
    }

    void addSample()
    {
        CLI::App& command = add("sample", "Draw people from a project's model",
                                "  icr sample 7var-covid --rows 10 -o people.csv",
                                [this] { return samplePeople(m_sample, m_common); });
        addProject(command, m_sample.project);
        addCount(command, "--rows", m_sample.rows, "How many (default: as the project says)", 0,
                 maxRows);
    }

    void addFit()
    {
        CLI::App& command =
            add("fit", "Fit a project from a table and a causal graph",
                "  icr fit --data datasets/sources/wcgs.csv --graph "
                "datasets/sources/wcgs.edges.csv \\\n"
                "      --outcome chd69 --favourable 0 --lock age0 --lock height0 -o heart.icr",
                [this] { return fitTable(m_fit, m_common); });
        command.add_option("--data", m_fit.data, "A table with one person to a row")
            ->required()
            ->type_name("FILE");
        command.add_option("--graph", m_fit.graph, "A graph, such as an edge list with from,to")
            ->required()
            ->type_name("FILE");
        command.add_option("--outcome", m_fit.outcome, "The outcome")
            ->required()
            ->type_name("COLUMN");
        command
            .add_option("--favourable", m_fit.favourable,
                        "Its good value, or a comparison such as '>=10'")
            ->required()
            ->type_name("VALUE");
        addList(command, "--lock", m_fit.locked, "NAME", "Never act on this variable");
        addList(command, "--only-up", m_fit.onlyUp, "NAME", "Never lower this variable");
        addList(command, "--only-down", m_fit.onlyDown, "NAME", "Never raise this variable");
    }

    void addRecourse()
    {
        CLI::App& command =
            add("recourse", "Find the cheapest action that reaches the target",
                "  icr recourse wcgs --limit 5\n"
                "  icr recourse 7var-covid --limit 3 --method ce --method icr-ind --target 0.95\n"
                "  icr recourse 3var-causal --limit 1 --front --preset published",
                [this] { return recommend(m_plan, m_common); });
        addPlanFlags(command, m_plan);
        command.add_flag("--front", m_plan.front, "Print every point of the Pareto front");
        addSearch(command, m_plan.search);
    }

    void addWhatIf()
    {
        CLI::App& command =
            add("whatif", "Compute the same figures for an action of your own",
                "  icr sample 7var-covid --rows 10 -o people.csv\n"
                "  icr whatif 7var-covid --people people.csv --set covid_shots=3 --set fever=0",
                [this] { return tryAction(m_plan, m_common); });
        addPlanFlags(command, m_plan);
        addList(command, "--set", m_plan.settings, "NAME=VALUE", "A feature's new value")
            ->allow_extra_args();
    }

    Result<void> print(const std::string& text) const
    {
        if (!m_common.output.empty()) {
            return writeFile(m_common.output, text);
        }
        if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
            std::fflush(stdout) != 0) {
            return fail("standard output: {}", std::generic_category().message(errno));
        }
        return {};
    }

    CLI::App m_app{
        "Improvement-Focused Causal Recourse: the cheapest action that changes the real outcome.",
        "icr"};
    Command m_command;
    CommonArguments m_common;
    SampleArguments m_sample;
    FitArguments m_fit;
    PlanArguments m_plan;
};

} // namespace

int main(int argc, char** argv)
{
    try {
        return CommandLine().run(argc, argv);
    } catch (const std::bad_alloc&) {
        note("icr: there is not enough memory for this");
        return 1;
    }
}
