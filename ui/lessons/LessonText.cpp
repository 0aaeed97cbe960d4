#include "ui/lessons/LessonText.h"

#include "core/lesson/Examiner.h"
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

Result<Marking> judge(const std::shared_ptr<const Lesson>& lesson, Attempt attempt,
                      const Readings& readings)
{
    if (!readings.shown) {
        return fail("there is no plan on show to check");
    }
    const auto staged = stageScene(lesson->steps.back().scene, nullptr, readings.stop);
    ICR_TRY(staged);
    attempt.project = attemptedProject(*readings.shown->project, staged->project);
    const auto verdict =
        Examiner::of(lesson, readings.study, readings.stop).and_then([&](const Examiner& examiner) {
            return examiner.mark(attempt, readings.stop);
        });
    ICR_TRY(verdict);
    const Exercise& exercise = lesson->exercise;
    Result<QString> words;
    if (verdict->changed) {
        words = QObject::tr("This exercise keeps %1 unchanged. Undo that change, or go Back and "
                            "come here again.")
                    .arg(qt(inWords(*verdict->changed)));
    } else if (verdict->brokenRule) {
        words = Vocabulary(*readings.shown->project).say(*verdict->brokenRule).toHtmlEscaped();
    } else {
        words =
            writeOut(verdict->unmet ? exercise.requirements[*verdict->unmet].hint : exercise.praise,
                     &verdict->readings);
    }
    ICR_TRY(words);
    return Marking{verdict->isSolved(), *words, std::move(attempt)};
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
