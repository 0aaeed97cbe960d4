#pragma once

#include "ui/services/Services.h"

class QWidget;

namespace icr::ui {

/// Asks for a file in the folder of the last one, and returns at once.
void askToOpen(const Services& services, QWidget& parent, const QString& prompt,
               const QString& filter, std::function<void(const QString&)> chosen);

} // namespace icr::ui
