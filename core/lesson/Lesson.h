#pragma once

#include "core/lesson/LiveFigure.h"
#include "core/project/document/Project.h"

#include <set>
#include <variant>

namespace icr {

enum class LessonPage { Model, Data, Person, Study, Audit };

/// A feature's value as a user writes it.
struct NamedValue {
    std::string name;
    std::string value;

    bool operator==(const NamedValue&) const = default;
};

struct NamedEdge {
    std::string cause;
    std::string effect;
};

struct LessonStudy {
    std::size_t individuals = 100;
    std::size_t runs = 3;
    std::size_t rounds = 0;
    std::vector<Method> methods{allMethods.begin(), allMethods.end()};

    bool operator==(const LessonStudy&) const = default;
};

/// The parts of one generation of NSGA-II, in their order.
enum class GenerationPhase { Ranks, Crossover, Mutation, Children, Survivors };

/// The one view that is no tab.
inline constexpr std::string_view distributionsView = "distributions";

/// The state that a step puts the program in. A lesson's file gives only what changes from step to
/// step; here each scene is complete.
struct Scene {
    /// A built-in name, a path, or the text of a project file.
    std::string project;
    std::optional<ClassifierKind> classifier;
    std::vector<std::string> locked;
    std::vector<NamedEdge> removedEdges;
    std::optional<SearchOptions> search;
    std::optional<bool> cautious;
    std::optional<Method> method;
    std::optional<double> target;
    /// With none, the first rejected person.
    std::vector<NamedValue> person;
    std::optional<LessonStudy> study;
    LessonPage page = LessonPage::Person;
    /// The id of a tab on that page.
    std::string view;

    // These hold for one step only.
    /// A what-if, in place of the recommendation. It may be empty.
    std::optional<std::vector<NamedValue>> whatIf;
    std::optional<std::size_t> generation;
    /// The name of a control.
    std::string highlight;

    /// Whether the Pareto front is shown beside the graph. It holds until a step changes it.
    bool front = true;
    /// For one step: whether the highlighted control gets the whole page.
    bool enlarged = false;
    /// For one step: the variable whose noise is drawn in place of the front.
    std::string abduction;
    /// Variables that nobody has measured. The others are fitted again without them.
    std::vector<std::string> unmeasured;
    /// The strengths of one hidden cause.
    std::vector<NamedValue> supposed;
    /// A classifier that is given as a formula.
    std::string formula;
    std::optional<bool> causesOnly;
    /// From 0, in place of `person`.
    std::optional<std::size_t> row;
    /// For one step: the part of its generation that is shown.
    std::optional<GenerationPhase> phase;
    /// Whether the chance under the project without the lesson's edits is shown too.
    bool truth = false;
};

inline constexpr std::size_t mostChoices = 5;

/// What the class is asked before a step is revealed.
struct Prediction {
    std::string question;
    /// It may have none.
    std::vector<std::string> choices;
};

struct LessonStep {
    Passage text;
    Scene scene;
    std::optional<Prediction> prediction;
};

/// What must hold for an exercise to be solved.
struct Requirement {
    using Limit = std::variant<double, LiveFigure>;

    /// With none, it is the number that the user types, as a percentage where a limit is one.
    std::optional<LiveFigure> figure;
    std::optional<Limit> min;
    std::optional<Limit> max;
    /// How far beyond a limit still counts.
    double slack = 0;
    /// Shown if it does not hold.
    Passage hint;
};

/// What an exercise may let a student change. Inputs are the features that the classifier reads.
enum class Aspect {
    Plan,
    Target,
    Method,
    Caution,
    Search,
    Inputs,
    Classifier,
    Rules,
    Model,
    Person
};

struct Exercise {
    std::vector<Requirement> requirements;
    Passage praise;
    /// A scene that meets the requirements, other than those on a typed number.
    Scene solution;
    /// False if the lesson gives none.
    bool hasSolution = true;
    /// All else is fixed. With none, only the lesson's locks are.
    std::optional<std::set<Aspect>> changes;

    bool asksForNumber() const
    {
        return std::ranges::any_of(requirements,
                                   [](const Requirement& wanted) { return !wanted.figure; });
    }
};

struct Lesson {
    std::string title;
    std::string summary;
    /// At least one. The last sets the exercise.
    std::vector<LessonStep> steps;
    Exercise exercise;

    /// Whether the student is to make the plan, so that no advice is given.
    bool asksForPlan() const
    {
        const Scene& last = steps.back().scene;
        return exercise.changes ? exercise.changes->contains(Aspect::Plan)
                                : last.whatIf && last.highlight == "featureCards";
    }
};

} // namespace icr
