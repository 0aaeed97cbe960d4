#include "ui/study/StudyExports.h"

#include "core/io/reports/StudyCsv.h"
#include "core/io/reports/StudyTypeset.h"
#include "ui/document/Document.h"
#include "ui/export/ExportDialog.h"
#include "ui/export/Saving.h"
#include "ui/services/Navigator.h"
#include "ui/study/MeasureFigures.h"
#include "ui/study/ResultsTab.h"
#include "ui/study/StudyExport.h"
#include "ui/widgets/Parts.h"

#include "core/io/reports/StudyActions.h"
#include "core/paper/Formats.h"
#include <QAction>
#include <QCheckBox>

namespace icr::ui {

StudyExports::StudyExports(const Services& services, QWidget& page, std::function<StudyView()> view)
    : QObject(&page), m_services(services), m_page(page), m_view(std::move(view)),
      m_job(services.jobs)
{
    const auto add = [this](const QString& name, const std::function<void()>& act) {
        m_actions << new QAction(name, this);
        connect(m_actions.back(), &QAction::triggered, this, act);
    };
    add(tr("Export the study…"), [this] {
        auto* tables = new QCheckBox(tr("Include the &whole table of people"));
        tables->setObjectName("withTables");
        tables->setToolTip(tip(tr("With it, anyone who has the folder can run the study again, and "
                                  "can read every row.")));
        auto* every = new QCheckBox(tr("&Every chart, in every format"));
        every->setObjectName("everyFigure");
        every->setToolTip(tip(tr("Each chart of each model as PNG, SVG and PDF, with its CSV. That "
                                 "can be hundreds of files.")));
        auto* dialog = new ExportDialog(
            m_services, overviewArtwork(m_view()), FileFormat::Pdf, *m_page.window(),
            [this, tables, every](const QString& parent, const ArtworkStyle& style, int dotsPerInch,
                                  FileFormat format) {
                exportAll(parent, style, dotsPerInch, tables->isChecked(),
                          every->isChecked() ? std::nullopt : std::optional(format));
            });
        dialog->addOption(every);
        dialog->addOption(tables);
        const StudyView shown = m_view();
        tables->setVisible(std::ranges::any_of(shown.results().projects, [](const auto& studied) {
            return studied.project.table != nullptr;
        }));
        dialog->open();
    });
    add(tr("Export the four charts as one figure…"), [this] {
        (new ExportDialog(m_services, overviewArtwork(m_view()), FileFormat::Pdf, *m_page.window()))
            ->open();
    });
    add(tr("Export the study's results as CSV…"),
        [this] { exportResultsCsv(m_services, m_page, m_view()); });
    add(tr("Export the study's results as LaTeX…"),
        [this] { exportResultsLatex(m_services, m_page, m_view()); });
    add(tr("Export the average costs as CSV…"), [this] {
        saveAs(m_services, m_page, tr("costs"), "csv",
               [report = m_view().report] { return costsCsv(*report); });
    });
    add(tr("Export the average costs as LaTeX…"), [this] {
        saveAs(m_services, m_page, tr("costs"), "tex",
               [report = m_view().report] { return paper::latexTablesOf(costsDocument(*report)); });
    });
    add(tr("Export the study's people as CSV…"), [this] {
        saveAs(m_services, m_page, tr("people"), "csv",
               [report = m_view().report] { return peopleCsv(*report); });
    });
    add(tr("Export the applicants, for another method…"), [this] {
        saveAs(m_services, m_page, tr("applicants"), "csv",
               [report = m_view().report] { return applicantsCsv(report->results); });
    });
}

void StudyExports::exportAll(const QString& parent, const ArtworkStyle& style, int dotsPerInch,
                             bool withTables, std::optional<FileFormat> format)
{
    m_job.start(
        tr("Exporting the study"),
        [study = StudyExport{m_view(), style, dotsPerInch, withTables,
                             pathOf(m_services.document.file().path), format},
         parent](JobControl& control) { return exportStudy(study, pathOf(parent), control); },
        [this](const Result<std::filesystem::path>& folder) {
            if (!folder) {
                return showError(&m_page, tr("The study was not exported in full."),
                                 sentence(folder.error()));
            }
            emit m_services.navigator.statusMessage(
                tr("Exported the study to %1.").arg(qt(folder->string())));
        });
}

} // namespace icr::ui
