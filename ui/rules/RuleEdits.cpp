#include "ui/rules/RuleEdits.h"

#include "core/project/document/Variables.h"
#include "ui/widgets/Words.h"

#include <QMenu>
#include <tuple>

namespace icr::ui {

Result<void> editRule(Document& document, VariableId id, const QString& name,
                      const std::function<void(ActionRule&)>& change)
{
    Project project = document.project();
    if (ProjectVariable* variable = findVariable(project, id)) {
        const ValueKind kind = shapeOf(variable->definition).kind;
        // A rule that is already wrong in two ways must be mendable one field at a time.
        const Result<void> before = validate(variable->rule, kind);
        change(variable->rule);
        if (before) {
            ICR_TRY(validate(variable->rule, kind));
        }
    }
    document.apply(name, std::move(project));
    return {};
}

void fillBanMenu(QMenu& menu, Document& document, VariableId id)
{
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const ProjectVariable& variable = *findVariable(document.project(), id);
    const auto offer = [&](QMenu& within, const QString& text, const Ban& ban) {
        QAction* action = within.addAction(text, &document, [&document, id, ban] {
            std::ignore = editRule(document, id, QObject::tr("Change what is ruled out"),
                                   [ban](ActionRule& rule) {
                                       if (std::erase(rule.never, ban) == 0) {
                                           rule.never.push_back(ban);
                                       }
                                   });
        });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(variable.rule.never, ban) > 0);
    };
    if (!variable.rule.only.empty()) {
        QAction* only = menu.addAction(
            QObject::tr("Only to the %1 values that occur").arg(variable.rule.only.size()),
            &document, [&document, id] {
                std::ignore = editRule(document, id, QObject::tr("Change what is ruled out"),
                                       [](ActionRule& rule) { rule.only.clear(); });
            });
        only->setCheckable(true);
        only->setChecked(true);
    }
    QStringList levels;
    for (std::size_t level = 0; level < shapeOf(variable.definition).levelCount; ++level) {
        const std::vector<std::string>& names = variable.definition.levels;
        levels << (level < names.size() ? withoutMnemonic(qt(names[level]))
                                        : QString::number(level));
        offer(menu, QObject::tr("Never to %1").arg(levels.last()),
              {.to = static_cast<double>(level)});
    }
    menu.addSeparator();
    for (int from = 0; from < levels.size(); ++from) {
        QMenu& own = *menu.addMenu(QObject::tr("From %1").arg(levels[from]));
        offer(own, QObject::tr("Never to anything"), {.from = from});
        for (int to = 0; to < levels.size(); ++to) {
            if (to != from) {
                offer(own, QObject::tr("Never to %1").arg(levels[to]), {from, to});
            }
        }
    }
    for (const Ban& ban : levels.isEmpty() ? variable.rule.never : std::vector<Ban>()) {
        offer(menu, QObject::tr("Never from %1").arg(number(ban.from.value_or(0), 12)), ban);
    }
}

} // namespace icr::ui
