#pragma once

#include "app/flags/AdviceFlags.h"
#include "app/flags/ProjectSetup.h"
#include "app/flags/TableFlags.h"
#include "core/advice/Advise.h"
#include "core/io/reports/PlanCsv.h"
#include "core/io/tables/PeopleFile.h"
#include <set>

namespace icr::cli {

/// For `recourse`, `whatif` and `doubt`.
struct PlanArguments {
    std::string project;
    std::string people;
    TableArguments peopleTable;
    std::string id;
    std::optional<std::size_t> limit;
    /// From 1.
    std::optional<std::size_t> row;
    bool bound = false;
    bool front = false;
    bool mostConfident = false;
    bool slack = false;
    /// Variables, for each of which to say why a plan leaves it alone.
    std::vector<std::string> why;
    /// Of the posterior.
    std::optional<std::size_t> draws;
    /// In multiples of the default.
    std::size_t proofEffort = 1;
    /// NAME=VALUE.
    std::vector<std::string> settings;
    AdviceArguments advice;
};

/// What those commands work on.
struct PlanTask {
    Project project;
    Scenario scenario;
    std::vector<Method> methods;
    std::vector<double> targets;
    std::vector<Person> people;
    /// The file or project that the people come from.
    std::string source;
    /// Printed only once the work has succeeded, so that an error stands alone.
    std::vector<std::string> warnings;
    Safeguards safeguards;
    /// Many people share a diagnostic, so each is printed once, with their rows.
    std::vector<std::pair<Diagnostic, std::set<std::size_t>>> diagnostics;
    /// By row: why the table tells nothing of a person, who then gets no figures.
    std::map<std::size_t, std::string> outside;
    /// Null unless the people come from one.
    std::shared_ptr<const PeopleFile> file;
    /// Its rows that cannot be used, and that have not got their row of results yet.
    std::map<std::size_t, std::string> skipped;

    void add(const Person& person, const std::vector<Diagnostic>& more);

    std::string placeOf(const Person& person) const
    {
        return fmt::format("{}: row {}", source, person.row + 1);
    }
};

void addPlanFlags(const Flags& flags, PlanArguments& plan);
void addIntervalFlags(const Flags& flags, PlanArguments& plan);

/// What these settings, each NAME=VALUE, change for this person, beside their own row's action.
[[nodiscard]] Result<Action>
actionFor(const PlanTask& task, const std::vector<std::string>& settings, const Person& person);

[[nodiscard]] Result<PlanTask> setUpTask(const PlanArguments& arguments,
                                         const CommonArguments& common);
/// The slow part, which waits until the arguments have been checked.
void setUpSafeguards(const PlanArguments& arguments, const CommonArguments& common, PlanTask& task);

AdviceRequest requestFor(Method method, const PlanTask& task, const PlanArguments& arguments);

std::vector<double> targetsFor(Method method, const PlanTask& task);

PlanLimits limitsOf(Method method, const PlanTask& task);
PlanCsv::Columns columnsFor(const PlanTask& task, const PlanArguments& arguments);
/// Gives the skipped rows above this one their place, so that the results keep the file's order.
void addSkippedAbove(std::size_t row, PlanTask& task, PlanCsv& csv);
/// Trouble with one person skips their row of a file, and otherwise ends the command.
[[nodiscard]] Result<void> skipOrFail(const Person& person, Method method, const Error& error,
                                      PlanTask& task, PlanCsv& csv);
/// Whether the person lies outside the table, and so has got their rows without figures.
bool addIfOutside(const PlanTask& task, const Person& person, Method method, PlanCsv& csv);
/// The warnings and assumptions, on standard error.
void printRemarks(const PlanTask& task, const PlanArguments& arguments);

} // namespace icr::cli
