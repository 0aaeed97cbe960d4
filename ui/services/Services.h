#pragma once

#include "ui/document/Document.h"
#include "ui/services/Navigator.h"
#include "ui/theme/Theme.h"

class QSettings;

namespace icr::ui {

/// What the parts of one window share. They outlive every widget, and the struct may be copied.
struct Services {
    Document& document;
    JobRunner& jobs;
    Theme& theme;
    Navigator& navigator;
    QSettings& settings;
};

} // namespace icr::ui
