#pragma once

#include "core/advice/Safeguards.h"
#include "core/doubt/OtherGraphs.h"
#include "core/explore/Appraisal.h"
#include "core/project/document/Scenario.h"
#include "ui/widgets/Vocabulary.h"

#include <QStringList>

namespace icr::ui {

/// One person in one state of the project. Immutable, so jobs may hold it.
struct PersonCase {
    std::shared_ptr<const Project> project;
    std::shared_ptr<const Scenario> scenario;
    Values values;
    /// Such as "Person 66".
    QString name;
    /// From 0, for someone of the table or the sample.
    std::optional<std::size_t> row;

    /// Null for someone who was typed in.
    const Person* listed() const { return row ? scenario->inRow(*row) : nullptr; }
    const Context& context() const { return scenario->context; }
    const Model& model() const { return context().model; }
    Vocabulary words() const { return Vocabulary(*project); }
    const ProjectVariable& variable(NodeId node) const { return project->variables[indexOf(node)]; }
};

/// What a recommendation answers.
struct Question {
    std::shared_ptr<const PersonCase> person;
    Method method = Method::IcrIndividual;
    double target = 0.9;
    /// In place of the target.
    std::optional<Aim> aim;

    bool operator==(const Question&) const = default;
    /// With the search settings of the person's project.
    RecourseOptions options() const
    {
        return {method, {target}, person->project->search, person->project->localSearch,
                false,  aim};
    }
};

enum class PlanSource {
    /// Doing nothing, while the search is under way.
    Pending,
    /// The search's own answer for the target.
    Search,
    /// The front's cheapest point above a target that the search did not aim at.
    Front,
    /// The bend of the front, where the target is out of reach.
    BestValue,
    /// One whose interval lies wholly above the target.
    Cautious,
    /// A point of the front, or an alternative, that the user opened.
    Opened,
    WhatIf,
    /// The cheapest that was found for all of the project's graphs.
    Robust,
};

/// The plan that the workspace shows, with all that it refers to.
struct ShownPlan {
    std::shared_ptr<const PersonCase> person;
    Method method = Method::IcrIndividual;
    /// γ̄, also for CE, which aims at the threshold. With an aim, what that comes to for this
    /// person.
    double target = 0.9;
    Question question;
    PlanSource source = PlanSource::Pending;
    /// Meaningful for a recommendation only.
    Status status = Status::Found;
    Appraisal appraisal;
    /// For a fitted project, once they have been worked out.
    std::optional<PlanIntervals> intervals;
    /// Sentences, such as that the action leads where the data has no one.
    QStringList warnings;
    std::vector<Doubt> doubts;
    std::vector<StepGain> steps;
    /// If the plan is the best value: the most confident one.
    std::optional<Plan> furthest;
    /// Of a cautious plan: what its intervals come from, and the lower ends that it was chosen
    /// among.
    std::shared_ptr<const ModelRefits> refits;
    std::vector<TradeOff> cautiousFront;
    /// Of the recommendation for the target, even if the plan is the best value.
    Proof proof;
    /// A sentence or two. It is worked out only for the plan's page.
    QString weakestPoint;

    const Plan& plan() const { return appraisal.plan; }
    bool hasBudget() const { return question.aim && question.aim->kind == Aim::Kind::Budget; }
    bool isRecommended() const
    {
        return source == PlanSource::Search || source == PlanSource::Front ||
               source == PlanSource::BestValue || source == PlanSource::Cautious;
    }
};

inline DoubtedPlan doubtedPlanOf(const ShownPlan& shown)
{
    return {shown.person->values, shown.plan().action, scopeOfImprovement(shown.method)};
}

} // namespace icr::ui
