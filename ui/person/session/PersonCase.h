#pragma once

#include "core/advice/Advise.h"
#include "core/advice/Appraisal.h"
#include "core/advice/Safeguards.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/PosteriorDraws.h"
#include "core/sensitivity/OtherGraphs.h"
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

    /// Both are as the project asks, where they apply.
    bool cautious = false;
    bool robust = false;
    /// Only if either is set, and null while they are being made.
    std::shared_ptr<const Safeguards> safeguards;

    bool operator==(const Question&) const = default;

    bool isExpected() const { return !cautious && !robust; }
    bool canBeAsked() const { return isExpected() || safeguards; }

    /// With the search settings of the person's project.
    AdviceRequest request() const;
    /// It must be possible to ask it.
    Result<Criterion> criterion() const;
};

/// What the project now asks for someone who was chosen under an earlier state of it.
Question questionOf(std::shared_ptr<const PersonCase> person, const Project& project,
                    std::shared_ptr<const Safeguards> safeguards,
                    std::optional<Method> method = std::nullopt);

constexpr Method contrastTo(Method method)
{
    return aimsAtImprovement(method) ? Method::Ce : Method::IcrIndividual;
}

enum class PlanSource {
    /// Doing nothing, while the search is under way.
    Pending,
    Recommended,
    /// A point of the front, or an alternative, that the user opened.
    Opened,
    WhatIf,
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
    /// The weightiest first.
    std::vector<Diagnostic> diagnostics;
    std::vector<StepGain> steps;
    /// If the plan is the best value: the most confident one.
    std::optional<Plan> furthest;
    /// Of a cautious or robust plan: the front that it was chosen on.
    std::vector<TradeOff> assuredFront;
    /// Of the recommendation for the target, even if the plan is the best value.
    Proof proof;
    /// The advice of the method that it is set against, once that is there.
    std::optional<Recommendation> contrast;
    /// A sentence or two. It is worked out only for the plan's page.
    QString weakestPoint;
    /// Of a recommendation.
    std::vector<Slack> slack;
    /// The chance of both acceptance and the favourable outcome, with this plan and with the other.
    double acceptedAndWell = 0;
    double contrastAcceptedAndWell = 0;
    /// As the library gave it.
    PlanTrust trust;

    const Plan& plan() const { return appraisal.plan; }
    bool hasBudget() const { return isBudget(question.aim); }
    bool isRecommended() const { return source == PlanSource::Recommended; }
    /// Whether it reaches its target, and is only not accepted as surely as was asked.
    bool missesOnlyAcceptance() const
    {
        return isRecommended() && status == Status::Unreachable &&
               plan().assured() >= target - 1e-9 &&
               !meetsAcceptance(plan(), question.request().search);
    }
    bool gamesClassifier() const
    {
        return icr::gamesClassifier(plan(), appraisal.favourable, question.target);
    }

    /// The diagnostics that are doubts, and the others.
    std::vector<Diagnostic> doubts() const;
    QStringList caveats() const;
};

inline DoubtedPlan doubtedPlanOf(const ShownPlan& shown)
{
    return {shown.person->values, shown.plan().action, scopeOfImprovement(shown.method)};
}

} // namespace icr::ui
