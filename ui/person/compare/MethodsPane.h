#pragma once

#include "ui/person/compare/PlanGrid.h"
#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class FigureView;

/// All five methods side by side: at the target, and against it.
class MethodsPane : public Pane {
    Q_OBJECT

public:
    explicit MethodsPane(PersonSession& session);

protected:
    void refresh() override;
    /// The charts give way to the table when there is no room for both.
    void resizeEvent(QResizeEvent* event) override;

private:
    using Classifiers = std::vector<std::shared_ptr<const Classifier>>;

    void showGrid();
    void askRefits();
    void askMethods();

    PersonSession& m_session;
    GridModel* m_model;
    QTableView* m_table;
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
};

} // namespace icr::ui
