#include "ui/shell/ReportDialog.h"

#include "ui/document/Document.h"
#include "ui/export/DocumentView.h"
#include "ui/export/PdfPages.h"
#include "ui/jobs/Counting.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QDate>
#include <QFileInfo>
#include <QPushButton>

namespace icr::ui {

ReportDialog::ReportDialog(const Services& services, QWidget& window)
    : QDialog(&window), m_services(services),
      m_sections(sectionsOnOffer(services.document.notebook())),
      m_view(new DocumentView(services.theme)), m_banner(new Banner),
      m_save(saveDocumentButton(
          services, [this] { return artworkOf(*m_view->content()); }, false)),
      m_job(services.jobs)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Report"));
    m_view->setObjectName("report");
    m_view->setAccessibleName(windowTitle());
    const std::array names{tr("Data"),
                           tr("Causal graph"),
                           tr("Equations"),
                           tr("Total effects"),
                           tr("Classifier, rules and search"),
                           tr("Pinned plans"),
                           tr("The last study")};
    QBoxLayout* side = vbox({label(tr("Sections"), TextStyle::Section)});
    for (const ReportSection section : m_sections) {
        auto* box = new QCheckBox(names[static_cast<std::size_t>(section)]);
        box->setObjectName("section " + qt(reportSectionNames[static_cast<std::size_t>(section)]));
        box->setChecked(true);
        side->addWidget(box);
        connect(box, &QCheckBox::toggled, this, [this, section](bool on) {
            m_sections.erase(section);
            if (on) {
                m_sections.insert(section);
            }
            write();
        });
    }
    side->addStretch();
    auto* close = new QPushButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    vbox(this, {{hbox({side, {card(m_view), 1}}), 1}, m_banner, hbox({Stretch{}, close, m_save})});
    resize(QSize(1000, 720).boundedTo(window.size()));
    write();
}

void ReportDialog::write()
{
    const Document& document = m_services.document;
    const QString file = document.path().isEmpty() ? qt(document.project().name) + ".icr"
                                                   : QFileInfo(document.path()).fileName();
    m_save->setEnabled(false);
    m_banner->say(Tone::Info, m_sections.empty() ? tr("Tick at least one section.")
                                                 : tr("Writing the report…"));
    if (m_sections.empty()) {
        m_view->setContent({});
        return m_job.abandon();
    }
    m_job.start(
        tr("Writing the report"),
        [project = document.snapshot(), notebook = document.notebook(),
         order = ReportOrder{m_sections,
                             {file.toStdString()},
                             QDate::currentDate().toString(Qt::ISODate).toStdString()}](
            JobControl& control) {
            return writeReport(*project, notebook, order, countingInto(control));
        },
        [this, file, isSaved = !document.path().isEmpty() && !document.isModified()](
            const Result<paper::Document>& report) {
            m_banner->say(
                report ? Tone::Info : Tone::Danger,
                !report ? sentence(report.error())
                : isSaved
                    ? ""
                    : tr("Save the project as %1, so that the report's command can repeat it.")
                          .arg(file));
            m_view->setContent(report ? std::optional(*report) : std::nullopt);
            m_save->setEnabled(report.has_value());
        });
}

} // namespace icr::ui
