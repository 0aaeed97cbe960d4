#include "ui/lessons/Readings.h"

#include "core/base/Numbers.h"
#include "ui/lessons/LiveValues.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

Result<double> limitValue(const Requirement::Limit& limit, const Readings& readings)
{
    if (const auto* figure = std::get_if<LiveFigure>(&limit)) {
        return valueOf(*figure, readings).map([](const LiveValue& value) { return value.number; });
    }
    return std::get<double>(limit);
}

/// What a typed number is in the units of its limits.
double answerUnit(const Requirement& requirement)
{
    const auto* figure =
        std::get_if<LiveFigure>(requirement.min ? &*requirement.min : &*requirement.max);
    return figure != nullptr && isProbability(figure->quantity) ? 0.01 : 1;
}

Result<bool> holds(const Requirement& requirement, const Readings& readings, QString answer)
{
    const auto typed = parseNumber(answer.remove('%').replace(',', '.').trimmed().toStdString());
    if (!requirement.figure && !typed) {
        return fail("type a number first");
    }
    const auto value = requirement.figure ? limitValue(*requirement.figure, readings)
                                          : *typed * answerUnit(requirement);
    ICR_TRY(value);
    const auto min = limitValue(requirement.min.value_or(-Domain::unbounded), readings);
    ICR_TRY(min);
    const auto max = limitValue(requirement.max.value_or(Domain::unbounded), readings);
    ICR_TRY(max);
    const double slack = requirement.slack + 1e-9;
    return *value >= *min - slack && *value <= *max + slack;
}

} // namespace

Result<QString> writeOut(const Passage& passage, const Readings* readings)
{
    QString markup;
    for (const Phrase& phrase : passage) {
        markup += qt(phrase.words).toHtmlEscaped().replace('\n', "<br>");
        if (phrase.figure) {
            const auto value =
                readings == nullptr ? LiveValue{.text = "…"} : valueOf(*phrase.figure, *readings);
            ICR_TRY(value);
            markup += "<b>" + value->text.toHtmlEscaped().replace(" → ", "\u00a0→\u00a0") + "</b>";
        }
    }
    return markup;
}

Result<Marking> judge(const Exercise& exercise, const Readings& readings, const QString& answer)
{
    for (const Requirement& requirement : exercise.requirements) {
        const auto met = holds(requirement, readings, answer);
        ICR_TRY(met);
        if (!*met) {
            return writeOut(requirement.hint, &readings).map([](const QString& hint) {
                return Marking{false, hint};
            });
        }
    }
    return writeOut(exercise.praise, &readings).map([](const QString& praise) {
        return Marking{true, praise};
    });
}

Result<QString> rightAnswer(const Exercise& exercise, const Readings& readings)
{
    const auto typed = std::ranges::find_if(
        exercise.requirements, [](const Requirement& wanted) { return !wanted.figure; });
    if (typed == exercise.requirements.end()) {
        return QString();
    }
    return limitValue(typed->min ? *typed->min : *typed->max, readings).map([&](double value) {
        return answerUnit(*typed) < 1 ? percent(value).remove('<').remove('>') : number(value);
    });
}

} // namespace icr::ui
