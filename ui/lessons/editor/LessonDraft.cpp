#include "ui/lessons/editor/LessonDraft.h"

#include "core/base/Numbers.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

namespace {

using OptionalLimit = std::optional<Requirement::Limit>;

QString typedLimit(const OptionalLimit& limit)
{
    if (!limit) {
        return {};
    }
    const auto* figure = std::get_if<LiveFigure>(&*limit);
    return qt(figure != nullptr ? toString(*figure) : formatExact(std::get<double>(*limit)));
}

Result<OptionalLimit> limitTyped(const QString& typed, bool isChance)
{
    const std::string text = QString(typed).remove('%').replace(',', '.').trimmed().toStdString();
    if (text.empty()) {
        return OptionalLimit();
    }
    if (const std::optional<double> value = parseNumber(text)) {
        return OptionalLimit(isChance && (typed.contains('%') || *value > 1) ? *value / 100
                                                                             : *value);
    }
    return parseFigure(text).map([](const LiveFigure& figure) { return OptionalLimit(figure); });
}

Result<Requirement> requirementOf(const LessonDraft::Check& check)
{
    Requirement wanted{.slack = check.slack};
    if (check.figure != "answer") {
        ICR_TRY(parseFigure(check.figure.toStdString()).map([&](const LiveFigure& figure) {
            wanted.figure = figure;
        }));
    }
    const bool isChance = wanted.figure && isProbability(wanted.figure->quantity);
    const auto min = limitTyped(check.min, isChance);
    ICR_TRY(min);
    const auto max = limitTyped(check.max, isChance);
    ICR_TRY(max);
    if (!*min && !*max) {
        return fail("give it a lower limit, an upper one or both");
    }
    const auto hint =
        parsePassage(check.hint.isEmpty() && wanted.figure
                         ? fmt::format("The {0} is {{{0}}}.", toString(*wanted.figure))
                         : check.hint.toStdString());
    ICR_TRY(hint);
    wanted.min = *min;
    wanted.max = *max;
    wanted.hint = *hint;
    return wanted;
}

Result<LessonStep> stepOf(const LessonDraft::Step& typed)
{
    const auto text = parsePassage(typed.text.trimmed().toStdString());
    ICR_TRY(text);
    LessonStep step{*text, typed.scene};
    const std::vector<std::string> choices = splitAtSemicolons(typed.choices);
    if (!typed.question.trimmed().isEmpty()) {
        step.prediction = {typed.question.trimmed().toStdString(), choices};
    } else if (!choices.empty()) {
        return fail("it has choices, but no question");
    }
    return step;
}

} // namespace

LessonDraft draftOf(const Lesson& lesson)
{
    const Exercise& exercise = lesson.exercise;
    LessonDraft draft{.title = qt(lesson.title),
                      .summary = qt(lesson.summary),
                      .checks = {},
                      .praise = qt(toString(exercise.praise))};
    for (const LessonStep& step : lesson.steps) {
        const Prediction asked = step.prediction.value_or(Prediction());
        draft.steps.push_back({step.scene, qt(toString(step.text)), qt(asked.question),
                               qtList(asked.choices).join("; ")});
    }
    for (const Requirement& wanted : exercise.requirements) {
        draft.checks.push_back({wanted.figure ? qt(toString(*wanted.figure)) : "answer",
                                typedLimit(wanted.min), typedLimit(wanted.max),
                                qt(toString(wanted.hint)), wanted.slack});
    }
    if (exercise.changes) {
        draft.changes = *exercise.changes;
    } else if (!lesson.asksForPlan()) {
        draft.changes = {Aspect::Target, Aspect::Method, Aspect::Caution, Aspect::Search,
                         Aspect::Classifier};
    }
    if (exercise.hasSolution) {
        draft.solution = exercise.solution;
    }
    return draft;
}

Result<Lesson> lessonOf(const LessonDraft& draft)
{
    if (draft.title.trimmed().isEmpty() || draft.steps.empty() || draft.checks.empty()) {
        return fail("a lesson needs a title, a step and a check");
    }
    Lesson lesson{draft.title.trimmed().toStdString(), draft.summary.trimmed().toStdString()};
    for (const LessonDraft::Step& typed : draft.steps) {
        const auto step = atPlace(fmt::format("step {}", lesson.steps.size() + 1), stepOf(typed));
        ICR_TRY(step);
        lesson.steps.push_back(*step);
    }
    Exercise& exercise = lesson.exercise;
    for (const LessonDraft::Check& check : draft.checks) {
        const auto wanted = atPlace(fmt::format("check {}", exercise.requirements.size() + 1),
                                    requirementOf(check));
        ICR_TRY(wanted);
        exercise.requirements.push_back(*wanted);
    }
    const auto praise = atPlace("the praise", parsePassage(draft.praise.toStdString()));
    ICR_TRY(praise);
    exercise.praise = *praise;
    exercise.changes = draft.changes;
    Scene& last = lesson.steps.back().scene;
    if (lesson.asksForPlan()) {
        last.page = LessonPage::Person;
        last.view.clear();
        last.whatIf = last.whatIf.value_or(std::vector<NamedValue>());
    }
    exercise.hasSolution = draft.solution || exercise.asksForNumber();
    exercise.solution = draft.solution.value_or(last);
    return lesson;
}

} // namespace icr::ui
