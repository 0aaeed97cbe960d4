#include "ui/model/RuleForm.h"

#include "core/project/document/Variables.h"
#include "ui/rules/RuleEdits.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QMenu>
#include <QPushButton>
#include <tuple>

namespace icr::ui {

RuleForm::RuleForm(const Services& services)
    : m_document(services.document), m_locked(new QCheckBox(tr("No action may set it")))
{
    addHeading(tr("Acting on it"));
    add({"locked", tr("Locked"),
         tr("A locked variable is never set by an action, but still follows its own causes.")},
        m_locked);
    connect(m_locked, &QCheckBox::clicked, this, [this](bool lock) {
        std::ignore = changeRule(lock ? tr("Lock") : tr("Unlock"), [this, lock](ActionRule& rule) {
            rule.change = lock ? Permission::Locked : m_unlocked[m_id];
        });
    });
    m_direction = addChoice({"direction", tr("Direction"), tr("Which way an action may move it.")},
                            {tr("Up or down"), tr("Only up"), tr("Only down")}, [this](int index) {
                                std::ignore =
                                    changeRule(tr("Change direction"), [index](ActionRule& rule) {
                                        rule.change = static_cast<Permission>(index);
                                    });
                            });
    m_pricing = addChoice(
        {"pricing", tr("Priced by"),
         tr("Effort grows as a move leaves more people behind, so plans spread over several "
            "variables and stay among usual values. Per unit, every unit costs the same.")},
        {tr("Unit"), tr("Effort")}, [this](int index) {
            std::ignore = changeRule(tr("Change pricing"), [index](ActionRule& rule) {
                rule.pricing = static_cast<Pricing>(index);
            });
        });
    m_cost = addText({"cost", tr("Cost"),
                      tr("How hard it is to change it by one unit, compared with the other "
                         "variables. Any change of an unordered category is one unit.")},
                     [this](const QString& text) -> Result<void> {
                         const auto cost = numberIn(text);
                         ICR_TRY(cost);
                         return changeRule(tr("Change cost"),
                                           [cost](ActionRule& rule) { rule.cost = *cost; });
                     });
    m_step = addOptional({"step", tr("Step"),
                          tr("An action moves it by a whole number of steps. If this is empty, a "
                             "step is 1, or about a tenth of the standard deviation.")},
                         tr("Change step"), &ActionRule::step);
    m_step->setPlaceholderText(tr("automatic"));
    m_min = addOptional({"min", tr("At least"), tr("No action sets it below this.")},
                        tr("Change lower bound"), &ActionRule::min);
    m_max = addOptional({"max", tr("At most"), tr("No action sets it above this.")},
                        tr("Change upper bound"), &ActionRule::max);
    m_smallest = addOptional(
        {"smallestMove", tr("Smallest move"), tr("A smaller change is not worth advising.")},
        tr("Change smallest move"), &ActionRule::smallestMove);
    m_largest =
        addOptional({"largestMove", tr("Largest move"), tr("No plan asks for a larger change.")},
                    tr("Change largest move"), &ActionRule::largestMove);
    m_smallest->setPlaceholderText(tr("one step"));
    m_largest->setPlaceholderText(tr("no limit"));
    m_never = new QPushButton;
    m_never->setMenu(new QMenu(m_never));
    add({"never", tr("Ruled out"),
         tr("Levels that no plan leads to, and single moves that none makes.")},
        m_never);
    connect(m_never->menu(), &QMenu::aboutToShow, this,
            [this] { fillBanMenu(*m_never->menu(), m_document, m_id); });
    m_min->setPlaceholderText(tr("no bound"));
    m_max->setPlaceholderText(tr("no bound"));
    connect(&m_document, &Document::replaced, this, [this] { m_unlocked.clear(); });
    connect(&m_document, &Document::changed, this, &RuleForm::refresh);
}

TextField* RuleForm::addOptional(const Row& row, const QString& editName,
                                 std::optional<double> ActionRule::*member)
{
    return addText(row, [this, editName, member](const QString& text) -> Result<void> {
        const auto value = optionalNumberIn(text);
        ICR_TRY(value);
        return changeRule(editName, [=](ActionRule& rule) { rule.*member = *value; });
    });
}

Result<void> RuleForm::changeRule(const QString& name,
                                  const std::function<void(ActionRule&)>& change)
{
    return editRule(m_document, m_id, name, change);
}

void RuleForm::setVariable(VariableId id)
{
    if (std::exchange(m_id, id) != id) {
        revert();
    }
    refresh();
}

void RuleForm::refresh()
{
    const ProjectVariable* variable = findVariable(m_document.project(), m_id);
    setEnabled(variable != nullptr);
    if (variable == nullptr) {
        return;
    }
    const ActionRule& rule = variable->rule;
    const bool free = rule.change != Permission::Locked;
    const bool ordered = shapeOf(variable->definition).kind != ValueKind::Unordered;
    if (free) {
        m_unlocked[m_id] = rule.change;
    }
    m_locked->setChecked(!free);
    m_direction->setCurrentIndex(static_cast<int>(m_unlocked[m_id]));
    m_direction->setEnabled(free && (ordered || rule.change != Permission::Any));
    const bool isNumber = !hasLevels(shapeOf(variable->definition).kind);
    m_pricing->setCurrentIndex(static_cast<int>(rule.pricing));
    m_never->setText(rule.never.empty()       ? tr("Nothing")
                     : rule.never.size() == 1 ? tr("1 rule")
                                              : tr("%1 rules").arg(rule.never.size()));
    setShown(m_pricing, free && ordered);
    setShown(m_never, free && (!isNumber || !rule.never.empty()));
    for (const auto& [field, value] :
         {std::pair(m_smallest, rule.smallestMove), {m_largest, rule.largestMove}}) {
        field->showNumber(value);
        setShown(field, free && (value || isNumber ||
                                 shapeOf(variable->definition).kind == ValueKind::Ordered));
    }
    m_cost->showNumber(rule.cost);
    m_cost->setEnabled(free);
    for (const auto& [field, value] :
         {std::pair(m_step, rule.step), {m_min, rule.min}, {m_max, rule.max}}) {
        field->showNumber(value);
        field->setEnabled(free && (ordered || value));
    }
}

} // namespace icr::ui
