#include "core/lesson/ClassMarks.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/tables/CsvWriter.h"
#include "core/lesson/Examiner.h"
#include "core/lesson/LessonFile.h"

#include "core/base/Numbers.h"
#include <fmt/ranges.h>

namespace icr {
namespace {

using Lessons = std::vector<std::shared_ptr<const Lesson>>;

constexpr std::size_t largestAnswers = 1 << 26;
constexpr std::size_t mostFilesLookedAt = 100'000;

struct HandedIn {
    std::vector<std::filesystem::path> answers;
    std::vector<std::filesystem::path> lessons;
};

// Course websites put each student's files into a folder of their own, so a lesson that lies deeper
// may be a student's.
Result<HandedIn> findHandedIn(std::span<const std::filesystem::path> paths)
{
    HandedIn found;
    std::size_t seen = 0;
    const auto hasSuffix = [](const std::filesystem::path& path, std::string_view suffix) {
        return foldName(textOfPath(path.extension())) == suffix;
    };
    for (const std::filesystem::path& path : paths) {
        std::error_code error;
        if (!std::filesystem::is_directory(path, error)) {
            (hasSuffix(path, ".lesson") ? found.lessons : found.answers).push_back(path);
            continue;
        }
        for (std::filesystem::recursive_directory_iterator entry(path, error);
             !error && entry != end(entry); entry.increment(error)) {
            if (++seen > mostFilesLookedAt) {
                return fail("{}: it holds more than {} files", textOfPath(path), mostFilesLookedAt);
            }
            // An archive that was made on a Mac has a twin of each file.
            if (textOfPath(entry->path().filename()).starts_with("._")) {
                continue;
            }
            if (hasSuffix(entry->path(), ".answers")) {
                found.answers.push_back(entry->path());
            } else if (entry.depth() == 0 && hasSuffix(entry->path(), ".lesson")) {
                found.lessons.push_back(entry->path());
            }
        }
        if (error) {
            return fail("{}: {}", textOfPath(path), error.message());
        }
    }
    std::ranges::sort(found.answers);
    std::ranges::sort(found.lessons);
    return found;
}

std::string answerInWords(const Attempt& attempt)
{
    std::vector<std::string> parts;
    for (const auto& [name, value] : attempt.plan.value_or(std::vector<NamedValue>())) {
        const auto number = parseNumber(value);
        parts.push_back(fmt::format("{} = {}", name, number ? formatNumber(*number, 5) : value));
    }
    if (!attempt.answer.empty()) {
        parts.push_back(attempt.answer);
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string whyWrong(const Result<Verdict>& verdict, const Lesson& lesson)
{
    if (!verdict) {
        return verdict.error().message;
    }
    if (verdict->changed) {
        return fmt::format("changes {}, which the exercise fixes", inWords(*verdict->changed));
    }
    if (verdict->brokenRule) {
        return "breaks a rule: " + describe(*verdict->brokenRule);
    }
    const auto& figure = lesson.exercise.requirements[*verdict->unmet].figure;
    const auto value = figure ? valueOf(*figure, verdict->readings) : fail("it was typed");
    return fmt::format("fails check {}, on {}{}", *verdict->unmet + 1,
                       figure ? toString(*figure) : "the typed number",
                       value ? ", which is " + formatNumber(*value, 3) : "");
}

void grade(const LessonWork& work, const Lesson& lesson, const Examiner& examiner,
           StudentMark& mark, const std::stop_token& stop)
{
    using enum StudentMark::Grade;
    mark.grade = Unsolved;
    for (std::size_t at = 0; at < work.attempts.size() && !mark.solvedAt && !stop.stop_requested();
         ++at) {
        const Attempt& attempt = work.attempts[at];
        const auto verdict = examiner.mark(attempt, stop);
        mark.answer = answerInWords(attempt);
        if (verdict && verdict->isSolved()) {
            mark.grade = attempt.helped ? SolvedWithHelp : Solved;
            mark.solvedAt = at + 1;
        }
        mark.note = mark.solvedAt ? "" : whyWrong(verdict, lesson);
    }
}

StudentMark unmarked(const std::string& student, const LessonWork& work,
                     const std::filesystem::path& file)
{
    std::vector<std::string> predictions;
    predictions.reserve(work.predictions.size());
    for (const auto& [step, choice] : work.predictions) {
        predictions.push_back(fmt::format("step {}: {}", step + 1, choice));
    }
    return {.student = student,
            .lesson = work.lesson,
            .attempts = work.attempts.size(),
            .predictions = fmt::format("{}", fmt::join(predictions, "; ")),
            .file = textOfPath(file)};
}

} // namespace

std::string_view nameOf(StudentMark::Grade grade)
{
    constexpr std::array names{"solved", "solved after being shown", "not solved", "not marked"};
    return names[static_cast<std::size_t>(grade)];
}

Result<std::vector<StudentMark>> markClass(std::span<const std::filesystem::path> paths,
                                           Lessons lessons, const FitControl& control)
{
    const auto files = findHandedIn(paths);
    ICR_TRY(files);
    if (files->answers.empty()) {
        return fail("there is no file whose name ends in .answers");
    }
    for (const std::filesystem::path& path : files->lessons) {
        ICR_TRY(readLesson(path).map([&](const Lesson& lesson) {
            lessons.push_back(std::make_shared<const Lesson>(lesson));
        }));
    }
    std::vector<StudentMark> marks;
    std::vector<std::pair<std::size_t, LessonWork>> tasks;
    std::map<std::string, std::pair<std::shared_ptr<const Lesson>, Result<Examiner>>> examiners;
    for (const std::filesystem::path& path : files->answers) {
        auto answers = readFile(path, largestAnswers).and_then(parseAnswers);
        if (!answers || answers->work.empty()) {
            marks.push_back({.student = answers ? answers->student : "",
                             .note = answers ? "it holds no work" : answers.error().message,
                             .file = textOfPath(path)});
            continue;
        }
        for (LessonWork& work : answers->work) {
            const auto lesson = std::ranges::find(lessons, work.lesson, &Lesson::title);
            marks.push_back(unmarked(answers->student, work, path));
            if (lesson == lessons.end()) {
                marks.back().note =
                    "there is no lesson of this title; put its file into the folder";
                continue;
            }
            if (!examiners.contains(work.lesson)) {
                examiners.try_emplace(work.lesson, *lesson,
                                      Examiner::of(*lesson, nullptr, control.stop));
            }
            tasks.emplace_back(marks.size() - 1, std::move(work));
        }
    }
    forEachCounted(tasks.size(), control, [&](std::size_t at) {
        const auto& [place, work] = tasks[at];
        if (const auto& [lesson, examiner] = examiners.at(work.lesson); examiner) {
            grade(work, *lesson, *examiner, marks[place], control.stop);
        } else {
            marks[place].note = examiner.error().message;
        }
    });
    std::ranges::stable_sort(marks, {}, [](const StudentMark& mark) {
        return std::pair(mark.lesson, foldName(mark.student));
    });
    return control.stop.stop_requested() ? failAsCancelled()
                                         : Result<std::vector<StudentMark>>(std::move(marks));
}

std::string marksCsv(std::span<const StudentMark> marks)
{
    CsvWriter csv;
    csv.texts({"student", "lesson", "result", "attempts", "solved_at", "answer", "predictions",
               "note", "file"})
        .endRow();
    for (const StudentMark& mark : marks) {
        csv.text(mark.student)
            .text(mark.lesson)
            .text(nameOf(mark.grade))
            .number(static_cast<double>(mark.attempts))
            .number(mark.solvedAt ? static_cast<double>(*mark.solvedAt) : gap)
            .texts({mark.answer, mark.predictions, mark.note, mark.file})
            .endRow();
    }
    return csv.str();
}

} // namespace icr
