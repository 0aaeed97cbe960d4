#pragma once

#include "core/project/editing/Obstacles.h"

#include <QDialog>

class QListWidget;
class QPushButton;

namespace icr::ui {

class Banner;
class TierBoard;

/// Asks what the user knows before a graph is suggested: time tiers, and arrows that must or must
/// not be there.
class KnowledgeDialog : public QDialog {
    Q_OBJECT
public:
    enum Wish { Nothing = QDialog::Rejected, Suggestion, ForwardArrows };

    KnowledgeDialog(Project project, QWidget& parent);

    /// Puts what was said into a project, however the dialog was closed.
    ProjectEdit knowledge() const;

private:
    QLayout* makeRuleRow();
    void setRule(VariableId cause, VariableId effect, std::optional<ArrowRule> rule);
    void refresh();

    Project m_project;
    TierBoard* m_board;
    QListWidget* m_rules;
    Banner* m_status;
    QPushButton* m_forward;
    QPushButton* m_suggest;
};

} // namespace icr::ui
