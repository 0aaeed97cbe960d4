#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Random.h"
#include "core/classifier/ClassifierSettings.h"
#include "core/data/TableStep.h"
#include "core/fit/MechanismChoice.h"
#include "core/graph/Diagram.h"
#include "core/recourse/actions/ActionRule.h"
#include "core/recourse/actions/Method.h"
#include "core/search/SearchOptions.h"
#include <map>

namespace icr {

struct Notebook;

/// Identifies a variable of one project through renaming, undo and saving.
enum class VariableId : std::uint32_t {};

/// What people read in place of a variable's name and levels. Any of it may be empty.
struct Wording {
    /// As within a sentence, such as "systolic blood pressure".
    std::string name;
    std::string unit;
    /// By the level's name, or by its code if it has none.
    std::map<std::string, std::string> levels;
    /// Of an outcome's favourable level. It follows "the chance of".
    std::string phrase;

    bool operator==(const Wording&) const = default;
};

/// Who decides on what, as in "the bank refuses Person 12 a loan". Either may be empty.
struct Story {
    std::string decider;
    std::string stake;

    bool operator==(const Story&) const = default;
};

/// The user's own words in a letter to someone who was judged. Any may be empty.
struct LetterWords {
    std::string sender;
    std::string opening;
    std::string closing;

    bool operator==(const LetterWords&) const = default;
};

enum class ArrowOrigin : std::uint8_t { Imported, Suggested };

/// What the user knows about an arrow before a graph is suggested.
enum class ArrowRule : std::uint8_t { Required, Forbidden };

/// A variable's equation in another graph that the project keeps.
struct RivalEquation {
    std::string text;
    bool fitted = false;

    bool operator==(const RivalEquation&) const = default;
};

struct ProjectVariable {
    VariableId id{};
    VariableDefinition definition;
    ActionRule rule;
    /// What the variable means, in a few words. May be empty.
    std::string label;
    /// On the canvas.
    std::optional<Point> position;
    /// Whether the equation was fitted from the table, and not typed.
    bool fitted = false;
    /// The form that the equation gets whenever it is fitted.
    MechanismChoice mechanism = MechanismChoice::Automatic;
    /// Unobserved. The project runs only if `isSupposed` holds for it.
    bool latent = false;
    /// What a fit must keep to, by cause. None is Free.
    std::map<VariableId, Trend> trends;
    /// How its column's cells were read, and are in any other table of people. None names a column.
    std::vector<Answer> answers;
    Wording wording;
    /// Of a fitted variable: the supposed strength of each latent cause. See
    /// `strongestCorrelation`.
    std::map<VariableId, double> strengths;
    /// From 0. Nothing causes a variable of an earlier tier.
    std::optional<std::size_t> tier;
    /// By cause.
    std::map<VariableId, ArrowRule> arrowRules;
    /// By the graph's name. A graph without an entry shares the variable's own equation.
    std::map<std::string, RivalEquation> rivals;

    /// Of a fitted variable: the causes whose effects were pooled, which are those that were not
    /// locked when it was fitted.
    std::set<VariableId> pooled;
    /// By cause. An arrow without one was drawn or typed, or comes from an earlier release.
    std::map<VariableId, ArrowOrigin> origins;

    bool operator==(const ProjectVariable&) const = default;
};

/// An imported edge that is not a plain arrow, and so stands in no equation. Never Directed.
struct UnresolvedEdge {
    VariableId from{};
    VariableId to{};
    EdgeType type = EdgeType::Undirected;

    bool operator==(const UnresolvedEdge&) const = default;
};

/// Named NSGA-II settings that come with a project.
struct SearchPreset {
    std::string name;
    SearchOptions options;

    bool operator==(const SearchPreset&) const = default;
};

inline constexpr std::string_view fittedNotice =
    "The equations were fitted from a table. Results hold only if the graph is right and no common "
    "cause is hidden.";

inline constexpr std::size_t minRows = 4;
inline constexpr std::size_t maxRows = 2'000'000;

/// All that a user edits and saves. It need not be a valid model yet. Copies share the table.
struct Project {
    std::string name;
    std::string description;
    /// Who made the data or the model.
    std::string credit;
    /// What a reader must know before believing the results.
    std::string notice;
    /// `readProject` keeps the file's pinned plans and study here for `writeProject`. It is null
    /// where the notebook is held apart, as in `LoadedWork`.
    std::shared_ptr<const Notebook> storedNotebook;

    /// In the order of the model's nodes.
    std::vector<ProjectVariable> variables;
    std::string outcome;
    /// Any of these keeps the project from running. Both ends are among the variables.
    std::vector<UnresolvedEdge> unresolvedEdges;

    /// The people, with a column for each variable. Null if they are sampled from the model.
    std::shared_ptr<const Table> table;
    /// How many are sampled if there is no table.
    std::size_t rows = 4000;
    Seed seed{1};

    ClassifierSettings classifier;
    std::optional<std::size_t> maxChanges;
    Method method = Method::IcrIndividual;
    double target = 0.9;
    /// Whether the lower end of the confidence's interval must reach the target.
    bool cautious = false;
    /// Whether a plan must hold under every rival graph too.
    bool robust = false;
    SearchOptions search;
    std::vector<SearchPreset> presets;
    /// Whether ICR makes only the changes that the table shows to help.
    bool provenSteps = false;
    /// Formulas that must hold after every plan.
    std::vector<std::string> constraints;
    /// Takes the place of the target.
    std::optional<Aim> aim;
    /// The table before the steps. Null if there are none.
    std::shared_ptr<const Table> source;
    std::vector<TableStep> steps;

    /// What people read in place of the name. May be empty.
    std::string title;
    /// Whether the title and all wording are set aside.
    bool showsColumnNames = false;
    /// Of the graph in use, beside its rivals. May be empty.
    std::string graphName;
    /// Whether no plan leads where the table has nobody.
    bool staysInData = false;
    /// A plan of ICR must also make the classifier accept with this chance. With 0 it need not,
    /// even where the window would ask for it.
    std::optional<double> accepted;
    Story story;
    LetterWords letter;
    /// The SHA-256 of the file that the table was imported from. Empty if it is not known.
    std::string fileChecksum;
    /// For each row of that file: what its column of ids holds. Null if none was named.
    std::shared_ptr<const std::vector<std::string>> ids;

    /// Tables are compared by identity.
    bool operator==(const Project&) const = default;
};

/// Whether a latent variable can run. It has no causes and no column, and it is standard normal
/// with a strength for each fitted equation that names it.
bool isSupposed(const Project& project, const ProjectVariable& latent);

/// Refuses unresolved edges and other latent variables, and says why. `buildModel` ignores both.
[[nodiscard]] Result<void> checkResolved(const Project& project);

[[nodiscard]] Result<Model> buildModel(const Project& project);

/// The variables' answers, each under its variable's name.
std::vector<Answer> answersOf(const Project& project);

/// Of the person in this row of the table's file. Empty if the project keeps none.
std::string_view idOfRow(const Project& project, std::size_t row);

/// Its title, or else its name.
const std::string& shownNameOf(const Project& project);

/// "default", "thorough" and the project's own, which replace any of the same name.
std::vector<SearchPreset> presetsOf(const Project& project);
/// The search settings of one of those.
[[nodiscard]] Result<SearchOptions> findPreset(const Project& project, std::string_view name);

/// Checks all that the model does not: rules, classifier, search and target.
[[nodiscard]] Result<void> validateSettings(const Project& project, const Model& model);

} // namespace icr
