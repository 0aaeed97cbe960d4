#include "ui/widgets/Spoken.h"

#include <QAccessibleWidget>
#include <QWidget>
#include <utility>

namespace icr::ui {
namespace {

class SpokenInterface : public QAccessibleWidget {
public:
    SpokenInterface(QWidget& widget, const Spoken& spoken)
        : QAccessibleWidget(&widget, spoken.spokenRole())
    {
    }

    QString text(QAccessible::Text kind) const override
    {
        // Not every platform's reader asks for a value that is text.
        const auto* spoken = dynamic_cast<const Spoken*>(object());
        const bool wantsValue = kind == QAccessible::Value || kind == QAccessible::Description;
        return spoken != nullptr && wantsValue ? spoken->spokenValue()
                                               : QAccessibleWidget::text(kind);
    }
};

QAccessibleInterface* interfaceFor(const QString& /*className*/, QObject* object)
{
    const auto* spoken = dynamic_cast<const Spoken*>(object);
    return spoken == nullptr ? nullptr
                             : new SpokenInterface(*qobject_cast<QWidget*>(object), *spoken);
}

} // namespace

Spoken::Spoken(QWidget& self, QAccessible::Role role) : m_self(self), m_role(role)
{
    QAccessible::installFactory(interfaceFor);
}

void Spoken::setSpokenValue(const QString& value)
{
    if (std::exchange(m_value, value) != value && QAccessible::isActive()) {
        QAccessibleEvent changed(&m_self, QAccessible::DescriptionChanged);
        QAccessible::updateAccessibility(&changed);
    }
}

} // namespace icr::ui
