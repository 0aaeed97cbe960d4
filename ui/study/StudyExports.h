#pragma once

#include "ui/export/ArtworkStyle.h"
#include "ui/export/Rendering.h"
#include "ui/jobs/JobSlot.h"
#include "ui/services/Services.h"
#include "ui/study/StudyView.h"

class QAction;

namespace icr::ui {

/// The actions that export a study's tables and figures.
class StudyExports : public QObject {
    Q_OBJECT

public:
    /// `view` gives what is on show, and has a report whenever the actions are enabled.
    StudyExports(const Services& services, QWidget& page, std::function<StudyView()> view);

    const QList<QAction*>& actions() const { return m_actions; }

    /// Writes a new folder inside this one. With no format, it gets every figure in every format.
    void exportAll(const QString& parent, const ArtworkStyle& style = {},
                   int dotsPerInch = defaultDotsPerInch, bool withTables = false,
                   std::optional<FileFormat> format = {});

private:
    Services m_services;
    QWidget& m_page;
    std::function<StudyView()> m_view;
    QList<QAction*> m_actions;
    JobSlot m_job;
};

} // namespace icr::ui
