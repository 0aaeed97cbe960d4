#pragma once

#include "ui/person/compare/PlanGrid.h"
#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class FigureView;

class PinBar;

/// One table of the five methods, other ways to the target and the pinned plans, over charts of how
/// the methods change with the target.
class ComparePane : public Pane {
    Q_OBJECT

public:
    explicit ComparePane(PersonSession& session);

protected:
    void refresh() override;

private:
    using Classifiers = std::vector<std::shared_ptr<const Classifier>>;

    void showGrid();
    void askRefits();
    void askMethods();
    void askAlternatives();
    void choose(const QModelIndex& index);

    PersonSession& m_session;
    GridModel* m_model;
    QTableView* m_table;
    PinBar* m_pins;
    std::array<FigureView*, 3> m_charts{};
    /// The refits belong to this classifier.
    std::shared_ptr<const Classifier> m_classifier;
    Classifiers m_refits;
    /// What the advice was last asked from.
    std::vector<std::pair<Question, MethodRun>> m_asked;
    std::shared_ptr<const PersonCase> m_advised;
    std::map<Method, MethodAdvice> m_advice;
    JobSlot m_training;
    JobSlot m_judging;
    std::optional<Question> m_alternativesOf;
    /// Without the method's own plan.
    std::vector<Plan> m_alternatives;
    JobSlot m_seeking;
};

} // namespace icr::ui
