#pragma once

#include "core/report/Report.h"
#include "ui/jobs/JobSlot.h"
#include "ui/services/Services.h"

#include <QDialog>

class QPushButton;

namespace icr::ui {

class Banner;
class DocumentView;

/// The report on the open project, with the sections that the user ticks.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    ReportDialog(const Services& services, QWidget& window);

private:
    void write();

    Services m_services;
    std::set<ReportSection> m_sections;
    DocumentView* m_view;
    Banner* m_banner;
    QPushButton* m_save;
    JobSlot m_job;
};

} // namespace icr::ui
