#pragma once

#include "core/sensitivity/SensitivityAnalysis.h"
#include "ui/person/session/PlanWork.h"
#include "ui/person/session/SafeguardKeeper.h"
#include "ui/services/Services.h"

namespace icr::ui {

/// The state of the Person workspace: who is looked at, their searches, and the plan on show. While
/// it is active it searches again after every edit that matters. Until then its results are stale.
class PersonSession : public QObject {
    Q_OBJECT

public:
    explicit PersonSession(const Services& services);

    const Services& services() const { return m_services; }
    Method method() const { return m_services.document.project().method; }
    /// With an aim, what that comes to for this person and method.
    double target() const { return targetOf(question(), run()); }
    const std::optional<Aim>& aim() const { return m_services.document.project().aim; }

    /// Null until a project is ready. It may be stale.
    const std::shared_ptr<const PersonCase>& person() const { return m_person; }
    /// With the project's method, unless another is given.
    Question question(std::optional<Method> other = std::nullopt) const;
    std::optional<Recommendation> recommendation(Method own) const
    {
        return m_runs[own].recommendation(own, m_services.document.project().target, aim());
    }
    const MethodRuns& runs() const { return m_runs; }
    const MethodRun& run() const { return m_runs[method()]; }
    /// It follows the rest within a moment, and always agrees with itself.
    const std::optional<ShownPlan>& shown() const { return m_shown; }
    /// Why the wanted plan cannot be shown.
    const std::optional<Error>& planProblem() const { return m_planProblem; }

    bool isSearching() const { return m_search.isRunning(); }
    bool isRefitting() const { return m_safeguards.isWorking(); }
    bool isStale() const { return m_stale; }

    /// Whether all that it shows is up to date, or cannot be.
    bool isSettled() const;

    /// It keeps up to date while anyone is watching. Each call is paired with an `unwatch`.
    void watch();
    void unwatch() { --m_watchers; }

    void chooseRow(std::size_t row);
    /// Values for the variables of the document's project.
    void choose(const Values& values, const QString& name, Worth worth = Worth::Notes);
    /// Of whoever the user types in.
    static QString typedName() { return tr("Typed in"); }
    /// Whether the user has gone on from someone whom they typed in.
    bool canGoBack() const { return m_left.has_value(); }
    void goBack() { remember(m_left, Worth::Notes); }
    /// The first rejected person who needs to change.
    void chooseAnyone();
    /// The next rejected person, or the one before. It wraps round.
    void stepThroughRejected(int direction);

    void search();
    /// Searches again, and gives the proof eight times as much work.
    void keepProving();
    void cancel() { m_search.cancel(); }

    void open(const Plan& plan);
    /// With its person, method and target. It must be possible under the document's scenario.
    void open(const PinnedPlan& pin);
    /// Its person and, unless it is the advice, its action. They are of the document's project.
    void open(const ShownPlan& other);
    /// Changes one value of the plan on show.
    void tryChange(Change change);
    void tryAction(Action action);
    void showRecommendation();
    /// While advice is withheld, only the user's own plan is ever on show.
    void withholdAdvice(bool withheld);

    /// The work of doubting the plan on show, which must not be stale. It holds all that it needs
    /// by value.
    std::function<Result<PlanDoubts>(const FitControl&)> doubting() const;

signals:
    /// Someone else, or the same person under an edited project.
    void personChanged();
    void runsChanged();
    void planChanged();
    /// Whether it is searching or stale.
    void stateChanged();

private:
    void forget();
    void followEdit(Invalidation invalid);
    void aimAt(std::optional<Method> method, std::optional<double> target);
    void remember(std::optional<NotedPerson> person, Worth worth);
    void markStale();
    void catchUp();
    std::shared_ptr<const PersonCase> findPerson() const;
    void takeRuns(MethodRuns runs);

    void appraiseWanted();

    Services m_services;
    int m_watchers = 0;
    bool m_stale = true;
    bool m_withheld = false;

    std::optional<NotedPerson> m_left;
    std::shared_ptr<const PersonCase> m_person;
    MethodRuns m_runs;
    double m_searchedTarget = 0;
    std::size_t m_proofWork = defaultProofWork;
    std::optional<ChosenAction> m_choice;
    /// To be shown as soon as the next search has its person.
    std::optional<ChosenAction> m_nextChoice;
    SafeguardKeeper m_safeguards;
    std::shared_ptr<SensitivityAnalysis> m_sensitivity = std::make_shared<SensitivityAnalysis>();
    std::optional<ShownPlan> m_shown;
    std::optional<Error> m_planProblem;
    bool m_appraiseAgain = false;
    JobSlot m_search;
    JobSlot m_appraisal;
};

} // namespace icr::ui
