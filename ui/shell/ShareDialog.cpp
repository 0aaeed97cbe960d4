#include "ui/shell/ShareDialog.h"

#include "core/io/project/WorkFile.h"
#include "ui/export/Saving.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace icr::ui {

ShareDialog::ShareDialog(const Services& services, SaveQuestion question, QWidget& window)
    : QDialog(&window), m_services(services), m_question(std::move(question)), m_holds(paragraph()),
      m_leavesOutHeading(label(tr("It leaves out"), TextStyle::Heading)), m_leavesOut(paragraph()),
      m_withRows(
          new QCheckBox(tr("Include the table's rows, which anyone with the copy can read"))),
      m_withNotebook(new QCheckBox(tr("Include the chosen person, pinned plans and the study"))),
      m_save(primaryButton(tr("Save the copy…"))), m_copying(services.jobs)
{
    setWindowTitle(m_question.prompt);
    setAttribute(Qt::WA_DeleteOnClose);
    m_holds->setObjectName("copyHolds");
    m_leavesOut->setObjectName("copyLeavesOut");
    m_save->setObjectName("saveCopy");
    m_save->setDefault(true);
    m_withRows->setObjectName("withRows");
    m_withRows->setChecked(true);
    m_withNotebook->setChecked(true);

    auto* contents = new QWidget;
    vbox(contents, {label(tr("The copy holds"), TextStyle::Heading), m_holds, Spacing{10},
                    m_leavesOutHeading, m_leavesOut, Stretch{}});

    auto* cancel = new QPushButton(tr("Cancel"));
    QBoxLayout* buttons = hbox({Stretch{}, cancel, m_save});

    vbox(this, {{card(scrolling(contents)), 1}, m_withRows, m_withNotebook, buttons},
         {.spacing = 10});
    m_withRows->setVisible(services.document.project().table != nullptr);
    m_withNotebook->setVisible(!services.document.notebook().empty());
    resize(580, 440);

    connect(m_withRows, &QCheckBox::toggled, m_withNotebook, &QWidget::setEnabled);
    connect(m_withRows, &QCheckBox::toggled, this, &ShareDialog::makeCopy);
    connect(m_withNotebook, &QCheckBox::toggled, this, &ShareDialog::makeCopy);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &ShareDialog::save);
    m_leavesOutHeading->hide();
    makeCopy();
}

void ShareDialog::makeCopy()
{
    m_save->setEnabled(false);
    m_copying.start(
        tr("Making the copy"),
        [work = m_services.document.work(), withRows = m_withRows->isChecked(),
         whole = m_withNotebook->isChecked()](JobControl&) -> Result<SharedCopy> {
            return withRows ? copyToShare(*work.project, whole ? work.notebook : Notebook())
                            : copyModelToShare(*work.project);
        },
        [this](const Result<SharedCopy>& copy) { describe(copy); });
}

void ShareDialog::describe(const Result<SharedCopy>& copy)
{
    if (!copy) {
        return m_holds->setText(sentence(copy.error()));
    }
    m_copy = std::make_shared<const SharedCopy>(*copy);
    m_holds->setText(sentences(copy->holds).join("\n\n"));
    m_leavesOut->setText(sentences(copy->leavesOut).join("\n\n"));
    m_leavesOutHeading->setVisible(!copy->leavesOut.empty());
    m_save->setEnabled(true);
}

void ShareDialog::save()
{
    QWidget* window = parentWidget();
    accept();
    askToSave(
        *window, m_question, [services = m_services, copy = m_copy, window](const QString& path) {
            if (const QString& own = services.document.path();
                !own.isEmpty() && QFileInfo(path) == QFileInfo(own)) {
                return showError(window, tr("The copy was not saved."),
                                 tr("It would replace the project itself. Choose another name."));
            }
            saveInBackground(services, *window, path,
                             [copy] { return serializeWork(copy->project, copy->notebook); });
        });
}

} // namespace icr::ui
