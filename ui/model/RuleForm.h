#pragma once

#include "ui/services/Services.h"
#include "ui/widgets/Fields.h"

class QCheckBox;
class QPushButton;

namespace icr::ui {

/// How a feature may be acted on: cost, step, bounds, moves, direction and lock. It edits the
/// document and follows it.
class RuleForm : public Form {
    Q_OBJECT

public:
    explicit RuleForm(const Services& services);

    void setVariable(VariableId id);

private:
    void refresh();
    Result<void> changeRule(const QString& name, const std::function<void(ActionRule&)>& change);
    TextField* addOptional(const Row& row, const QString& editName,
                           std::optional<double> ActionRule::*member);

    Document& m_document;
    VariableId m_id{};
    /// The direction that each variable gets back when it is unlocked.
    std::map<VariableId, Permission> m_unlocked;
    QCheckBox* m_locked;
    QComboBox* m_direction = nullptr;
    TextField* m_cost = nullptr;
    TextField* m_step = nullptr;
    TextField* m_min = nullptr;
    TextField* m_max = nullptr;
    QComboBox* m_pricing = nullptr;
    TextField* m_smallest = nullptr;
    TextField* m_largest = nullptr;
    QPushButton* m_never = nullptr;
};

} // namespace icr::ui
