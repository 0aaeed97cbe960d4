#pragma once

#include "ui/services/Services.h"

namespace icr::ui {

/// Owns the services of one window, and must outlive it. The settings must outlive it in turn.
class Studio {
public:
    explicit Studio(QSettings& settings);

    Services services() { return {m_document, m_jobs, m_theme, m_navigator, m_settings}; }

private:
    QSettings& m_settings;
    Theme m_theme;
    JobRunner m_jobs;
    Document m_document{m_jobs};
    Navigator m_navigator;
};

} // namespace icr::ui
