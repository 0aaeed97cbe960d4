#include "ui/person/applicants/LetterDialog.h"

#include "core/base/Paths.h"
#include "core/io/reports/StudyFolder.h"
#include "ui/document/Document.h"
#include "ui/export/DocumentView.h"
#include "ui/export/Saving.h"
#include "ui/jobs/Counting.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QPushButton>

namespace icr::ui {

LetterDialog::LetterDialog(const Services& services,
                           std::vector<std::shared_ptr<const Applicant>> applicants,
                           std::shared_ptr<const Applicant> sample, QWidget& parent)
    : QDialog(parent.window()), m_services(services), m_applicants(std::move(applicants)),
      m_sample(std::move(sample)), m_preview(new DocumentView(services.theme)),
      m_banner(new Banner), m_job(services.jobs)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Letters"));
    m_preview->setObjectName("letterPreview");
    m_preview->setAccessibleName(tr("One of the letters"));
    m_preview->setContent(letterTo(*m_sample, services.document.project().letter));
    m_banner->setObjectName("letterState");
    auto* close = new QPushButton(tr("Close"));
    auto* folder = new QPushButton(tr("Save one PDF each…"));
    QPushButton* single = primaryButton(tr("Save all in one PDF…"));
    folder->setObjectName("lettersInFolder");
    single->setObjectName("lettersInOne");
    QBoxLayout* words =
        vbox({makeField("letterSender", tr("Sender"), &LetterWords::sender),
              makeField("letterOpening", tr("Opening"), &LetterWords::opening),
              makeField("letterClosing", tr("Closing"), &LetterWords::closing),
              paragraph(tr("These are saved with the project. {id} stands for each person's id."),
                        TextStyle::Muted)});
    vbox(this, {{hbox({{words, 2}, {card(m_preview), 5}}), 1},
                m_banner,
                hbox({Stretch{}, close, folder, single})});
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(this, &QDialog::finished, &services.document, &Document::endGesture);
    connect(single, &QPushButton::clicked, this, [this] {
        askForFile(m_services, *this, tr("letters"), "pdf",
                   [this](const QString& path) { write(path, false); });
    });
    connect(folder, &QPushButton::clicked, this, [this] {
        askForFolder(m_services, *this, tr("Choose where to make the folder of letters"),
                     [this](const QString& path) { write(path, true); });
    });
    resize(QSize(1000, 720).boundedTo(parent.window()->size()));
}

QWidget* LetterDialog::makeField(const char* id, const QString& name,
                                 std::string LetterWords::*part)
{
    auto* field = new QPlainTextEdit(qt(m_services.document.project().letter.*part));
    field->setObjectName(id);
    field->setAccessibleName(name);
    field->setPlaceholderText(qt(usualLetterWords().*part));
    field->setTabChangesFocus(true);
    connect(field, &QPlainTextEdit::textChanged, this, [this, field, part] {
        m_services.document.edit(
            tr("change the letter"),
            [&](Project& project) { project.letter.*part = field->toPlainText().toStdString(); },
            Merge::WithinGesture);
        m_preview->setContent(letterTo(*m_sample, m_services.document.project().letter));
    });
    return vboxWidget({label(name, TextStyle::Section), field});
}

void LetterDialog::write(const QString& path, bool isFolder)
{
    m_banner->say(Tone::Info, tr("Writing the letters…"));
    m_banner->offer(tr("Cancel"), [this] { m_job.cancel(); });
    m_job.start(
        tr("Writing the letters"),
        [order = LetterOrder{m_applicants.size(),
                             [all = m_applicants](std::size_t row, const std::stop_token&) {
                                 return *all[row];
                             },
                             m_services.document.project().letter, pathOf(path),
                             isFolder}](JobControl& control) mutable -> Result<QString> {
            const auto place = order.isFolder ? makeNewFolder(order.path, "letters") : order.path;
            ICR_TRY(place);
            order.path = *place;
            const auto count = writeLetters(order, countingInto(control));
            ICR_TRY(count);
            return tr("Saved %1 letters in %2.")
                       .arg(count->written)
                       .arg(QDir::toNativeSeparators(qt(textOfPath(order.path)))) +
                   (count->skipped.empty() ? ""
                                           : tr(" %1 of the rows got none, such as %2.")
                                                 .arg(QString::number(count->skipped.size()),
                                                      qt(count->skipped.front())));
        },
        [this, isFolder](const Result<QString>& done) {
            const bool cancelled = !done && done.error().kind == ErrorKind::Cancelled;
            m_banner->say(done        ? Tone::Good
                          : cancelled ? Tone::Info
                                      : Tone::Danger,
                          done         ? *done
                          : !cancelled ? sentence(done.error())
                          : isFolder   ? tr("Cancelled. The folder holds only the first letters.")
                                       : tr("Cancelled. Nothing was saved."));
        });
}

} // namespace icr::ui
