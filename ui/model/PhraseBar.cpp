#include "ui/model/PhraseBar.h"

#include "core/project/document/Variables.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"

#include <QLineEdit>

namespace icr::ui {

QWidget* phraseBar(const Services& services, ModelEditor& editor)
{
    auto* words = new QLineEdit;
    QToolButton* close = iconButton("close", QObject::tr("Not now"));
    QWidget* bar = hboxWidget(
        {label(QObject::tr("What do people hope for? The chance of")), {words, 1}, close},
        {.margins = {6, 0, 0, 0}});
    words->setObjectName("askedPhrase");
    words->setAccessibleName(QObject::tr("The goal in words"));
    words->setPlaceholderText(QObject::tr("such as: passing the exam"));
    bar->hide();

    const Document& document = services.document;
    const auto outcomeOf = [&document]() -> std::optional<VariableId> {
        const ProjectVariable* outcome =
            findVariable(document.project(), document.project().outcome);
        return outcome != nullptr ? std::optional(outcome->id) : std::nullopt;
    };
    const auto known = std::make_shared<std::optional<VariableId>>();
    QObject::connect(&document, &Document::replaced, bar, [bar, known, outcomeOf] {
        *known = outcomeOf();
        bar->hide();
    });
    QObject::connect(&document, &Document::changed, bar, [bar, words, known, outcomeOf, &document] {
        const bool isNew = std::exchange(*known, outcomeOf()) != outcomeOf();
        if (!*known || !findVariable(document.project(), **known)->wording.phrase.empty()) {
            bar->hide();
        } else if (isNew) {
            words->clear();
            bar->show();
        }
    });
    QObject::connect(words, &QLineEdit::editingFinished, bar, [words, known, &editor] {
        if (const std::string phrase = words->text().simplified().toStdString();
            *known && !phrase.empty()) {
            words->clear();
            editor.change(
                QObject::tr("Change wording"), **known,
                [phrase](ProjectVariable& variable) { variable.wording.phrase = phrase; });
        }
    });
    QObject::connect(close, &QToolButton::clicked, bar, &QWidget::hide);
    return bar;
}

} // namespace icr::ui
