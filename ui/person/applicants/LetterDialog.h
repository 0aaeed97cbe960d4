#pragma once

#include "ui/jobs/JobSlot.h"
#include "ui/person/applicants/Letter.h"
#include "ui/services/Services.h"

#include <QDialog>

namespace icr::ui {

class Banner;
class DocumentView;

/// Takes the user's own words beside one of the letters, and writes them all.
class LetterDialog : public QDialog {
    Q_OBJECT

public:
    /// The sample has a plan.
    LetterDialog(const Services& services, std::vector<std::shared_ptr<const Applicant>> applicants,
                 std::shared_ptr<const Applicant> sample, QWidget& parent);

private:
    QWidget* makeField(const char* id, const QString& name, std::string LetterWords::*part);
    void write(const QString& path, bool isFolder);

    Services m_services;
    std::vector<std::shared_ptr<const Applicant>> m_applicants;
    std::shared_ptr<const Applicant> m_sample;
    DocumentView* m_preview;
    Banner* m_banner;
    JobSlot m_job;
};

} // namespace icr::ui
