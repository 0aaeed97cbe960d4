#include "ui/lessons/LessonText.h"

#include "core/lesson/Marking.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

Result<QString> figureInWords(const LiveFigure& figure, const Readings& readings)
{
    const auto value = valueOf(figure, readings);
    ICR_TRY(value);
    if (figure.quantity == Quantity::Action) {
        const PlanOnShow& shown = *readings.shown;
        return actionInBrief({shown.project, shown.scenario, shown.person},
                             planOf(figure, readings)->action);
    }
    if (figure.quantity == Quantity::Value || figure.quantity == Quantity::After) {
        const PersonCase person{readings.shown->project, readings.shown->scenario};
        return valueInWords(person, *person.model().graph().find(figure.variable), *value);
    }
    return isProbability(figure.quantity) ? percent(*value) : number(*value, 3);
}

} // namespace

Result<QString> writeOut(const Passage& passage, const Readings* readings)
{
    QString markup;
    for (const Phrase& phrase : passage) {
        markup += qt(phrase.words).toHtmlEscaped().replace('\n', "<br>");
        if (phrase.figure) {
            const auto value =
                readings == nullptr ? QString("…") : figureInWords(*phrase.figure, *readings);
            ICR_TRY(value);
            markup += "<b>" + value->toHtmlEscaped().replace(" → ", "\u00a0→\u00a0") + "</b>";
        }
    }
    return markup;
}

Result<Marking> judge(const Exercise& exercise, const Readings& readings, const QString& answer)
{
    const auto unmet = firstUnmet(exercise, readings, answer.toStdString());
    ICR_TRY(unmet);
    const bool solved = *unmet == nullptr;
    const auto words = writeOut(solved ? exercise.praise : (*unmet)->hint, &readings);
    ICR_TRY(words);
    return Marking{solved, *words};
}

Result<QString> rightAnswer(const Exercise& exercise, const Readings& readings)
{
    return modelAnswer(exercise, readings).map([](const std::optional<ModelAnswer>& answer) {
        return !answer                 ? QString()
               : answer->isProbability ? percent(answer->value).remove('<').remove('>')
                                       : number(answer->value);
    });
}

} // namespace icr::ui
