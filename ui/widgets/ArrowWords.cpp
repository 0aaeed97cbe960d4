#include "ui/widgets/ArrowWords.h"

#include "ui/widgets/Words.h"

#include <QObject>

namespace icr::ui {

QString arrowEffectInWords(const ArrowEffect& effect, const Vocabulary& words)
{
    const NodeId cause = effect.edge.cause;
    const NodeId node = effect.edge.effect;
    if (effect.isHeldFlat()) {
        return QObject::tr("%1 has no effect on %2, since the table speaks against the "
                           "direction that is required of it.")
            .arg(words.heading(cause), words.name(node));
    }
    const auto place = [&](double value) {
        return words.levels(cause).isEmpty() ? number(value, 6) : words.level(cause, value);
    };
    const auto size = [&](double change) {
        return number(effect.level ? 100 * change : change, 2);
    };
    const QString amount = size(std::abs(effect.change));
    QString text =
        (effect.change < 0 ? QObject::tr("Moving %1 from %2 to %3 lowers %4 by %5")
                           : QObject::tr("Moving %1 from %2 to %3 raises %4 by %5"))
            .arg(words.name(cause), place(effect.from), words.withUnit(cause, place(effect.to)),
                 effect.level
                     ? QObject::tr("the chance of %1").arg(words.event(node, *effect.level))
                     : words.name(node),
                 effect.level                   ? QObject::tr("%1 points").arg(amount)
                 : words.levels(node).isEmpty() ? words.withUnit(node, amount)
                                                : QObject::tr("%1 levels").arg(amount));
    if (effect.interval) {
        text += QObject::tr(" (95% interval of the change: %1 to %2)")
                    .arg(size(effect.interval->low), size(effect.interval->high));
    }
    text += '.';
    if (effect.isSignUnsure()) {
        return text + QObject::tr(" Its sign is unsure.");
    }
    return effect.opposed < 0.05 ? text
                                 : text + QObject::tr(" For %1 of people it goes the other way.")
                                              .arg(percent(effect.opposed, 0));
}

} // namespace icr::ui
