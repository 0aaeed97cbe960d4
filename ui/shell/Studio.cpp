#include "ui/shell/Studio.h"

#include "ui/services/NumberFormat.h"

#include <QSettings>

namespace icr::ui {

Studio::Studio(QSettings& settings)
    : m_settings(settings), m_theme(settings.value("dark").toBool() ? Shade::Dark : Shade::Light)
{
    useDecimalPoint();
    QObject::connect(&m_theme, &Theme::changed, &m_theme,
                     [this] { m_settings.setValue("dark", m_theme.shade() == Shade::Dark); });
}

} // namespace icr::ui
