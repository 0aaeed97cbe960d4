#pragma once

#include "ui/services/Services.h"

#include <QWidget>

namespace icr::ui {

/// One page of the window. The window remembers the sizes of its named splitters.
class Workspace : public QWidget {
    Q_OBJECT

public:
    explicit Workspace(Page page) : m_page(page) {}

    Page page() const { return m_page; }

    /// Entries for the File menu, which the workspace owns and keeps enabled or disabled.
    virtual QList<QAction*> importActions() const { return {}; }
    virtual QList<QAction*> exportActions() const { return {}; }

    /// What Ctrl+R does. Returns false if the page has nothing of its own to run.
    virtual bool run() { return false; }
    /// Whether the window may close. If not, the page has told the user why.
    virtual bool mayClose() { return true; }

    /// A strip to stand below every page, which the window takes over.
    virtual QWidget* companion() const { return nullptr; }

private:
    Page m_page;
};

} // namespace icr::ui
