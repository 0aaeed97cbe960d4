#include "ui/person/pins/PinDialog.h"

#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace icr::ui {
namespace {

QString originOf(const ShownPlan& shown, const MethodRun& run)
{
    if (!shown.isRecommended()) {
        return shown.source == PlanSource::WhatIf ? QObject::tr("a what-if")
                                                  : QObject::tr("picked by hand");
    }
    QStringList words;
    if (!shown.question.isExpected()) {
        words << criterionInWords(shown.question);
    }
    if (run.wasCancelled()) {
        words << QObject::tr("search cancelled");
    }
    if (shown.status == Status::Unreachable) {
        words << QObject::tr("misses the target");
    }
    return words.join(", ");
}

PinnedPlan pinOf(const ShownPlan& shown, const MethodRun& run)
{
    const PersonCase& person = *shown.person;
    const Plan& plan = shown.plan();
    PinnedPlan pin{.person = {person.name.toStdString(), person.row,
                              noteFeatures(*person.project, person.values)},
                   .method = shown.method,
                   .target = shown.target,
                   .origin = originOf(shown, run).toStdString(),
                   .cost = plan.cost,
                   .favourable = shown.appraisal.favourable,
                   .improvement = plan.improvement,
                   .acceptance = plan.acceptance,
                   .interval =
                       shown.intervals ? std::optional(shown.intervals->improvement) : std::nullopt,
                   .warning = shown.caveats().join(' ').toStdString(),
                   .basis = person.project};
    for (const auto& [node, value] : plan.action) {
        pin.steps.push_back({{person.variable(node).id, person.model().name(node), value},
                             valueInWords(person, node, person.values[node]).toStdString(),
                             valueInWords(person, node, value).toStdString()});
    }
    return pin;
}

std::string freePinName(const Notebook& notebook)
{
    for (std::size_t number = notebook.pins.size() + 1;; ++number) {
        std::string name = QObject::tr("Plan %1").arg(number).toStdString();
        if (std::ranges::count(notebook.pins, name, &PinnedPlan::name) == 0) {
            return name;
        }
    }
}

/// The dialog goes if another project is opened behind it.
void askForWords(const Document& document, QWidget& parent, const QString& verb,
                 const PinnedPlan& pin, const std::function<void(const PinnedPlan&)>& done)
{
    auto* dialog = new QDialog(parent.window());
    dialog->setObjectName("pinDialog");
    dialog->setWindowTitle(QObject::tr("Pinned plan"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* name = new QLineEdit(qt(pin.name));
    auto* note = new QPlainTextEdit(qt(pin.note));
    auto* cancel = new QPushButton(QObject::tr("Cancel"));
    QPushButton* accept = primaryButton(verb);
    name->setAccessibleName(QObject::tr("Name"));
    name->selectAll();
    note->setAccessibleName(QObject::tr("Note"));
    note->setPlaceholderText(QObject::tr("Why this plan is worth keeping"));
    note->setTabChangesFocus(true);
    accept->setObjectName("acceptPin");
    accept->setDefault(true);

    QBoxLayout* buttons = hbox({Stretch{}, cancel, accept});
    vbox(dialog,
         {label(QObject::tr("Name")), name, label(QObject::tr("Note")), {note, 1}, buttons});
    dialog->resize(420, 250);
    QWidget::setTabOrder(note, accept);

    QObject::connect(name, &QLineEdit::textChanged, accept, [accept](const QString& text) {
        accept->setEnabled(!text.trimmed().isEmpty());
    });
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(&document, &Document::replaced, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog,
                     [name, note, done, worded = pin]() mutable {
                         worded.name = name->text().trimmed().toStdString();
                         worded.note = note->toPlainText().trimmed().toStdString();
                         done(worded);
                     });
    dialog->open();
}

} // namespace

void pinShownPlan(const PersonSession& session, QWidget& parent)
{
    const Services& services = session.services();
    PinnedPlan pin = pinOf(*session.shown(), session.run());
    pin.name = freePinName(services.document.notebook());
    askForWords(
        services.document, parent, QObject::tr("Pin"), pin, [services](const PinnedPlan& worded) {
            services.document.note(Worth::Notes,
                                   [&](Notebook& notebook) { notebook.pins.push_back(worded); });
            emit services.navigator.statusMessage(
                QObject::tr("“%1” is now under Compare, and will be saved with the project.")
                    .arg(qt(worded.name)));
        });
}

void editPin(Document& document, std::size_t place, QWidget& parent)
{
    askForWords(document, parent, QObject::tr("OK"), document.notebook().pins[place],
                [&document, place](const PinnedPlan& worded) {
                    document.note(Worth::Notes,
                                  [&](Notebook& notebook) { notebook.pins[place] = worded; });
                });
}

} // namespace icr::ui
