#pragma once

#include "ui/shell/Services.h"

class QWidget;

namespace icr::ui {

/// Asks for a file in the folder of the last import, and returns at once.
void askForImport(const Services& services, QWidget& parent, const QString& prompt,
                  const QString& filter, std::function<void(const QString&)> chosen);

} // namespace icr::ui
