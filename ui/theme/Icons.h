#pragma once

#include <QIcon>

namespace icr::ui {

/// resources/icons/NAME.svg, sharp at any size. Its currentColor follows the theme.
QIcon icon(const QString& name);

/// The same for a button that is filled with the accent colour.
QIcon iconOnAccent(const QString& name);

/// The same in one fixed colour.
QIcon icon(const QString& name, const QColor& color);

} // namespace icr::ui
