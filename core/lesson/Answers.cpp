#include "core/lesson/Answers.h"

#include "core/lesson/LessonEntries.h"

namespace icr {
namespace {

json::Object attemptEntries(const Attempt& attempt)
{
    json::Object object;
    if (attempt.row) {
        object.add("row", *attempt.row + 1);
    } else {
        object.raw("person", namedValuesLiteral(attempt.person));
    }
    if (attempt.plan) {
        object.raw("plan", namedValuesLiteral(*attempt.plan));
    }
    object.addUnless("answer", attempt.answer).addUnless("helped", attempt.helped);
    return attempt.project.empty() ? object : object.raw("project", attempt.project);
}

json::Object workEntries(const LessonWork& work)
{
    std::vector<json::Object> predictions;
    predictions.reserve(work.predictions.size());
    for (const auto& [step, choice] : work.predictions) {
        predictions.push_back(json::Object().add("step", step + 1).add("choice", choice));
    }
    return json::Object()
        .add("lesson", work.lesson)
        .addUnless("predictions", predictions)
        .raw("attempts", json::oneToALine(work.attempts, attemptEntries));
}

Attempt readAttempt(json::Fields fields)
{
    Attempt attempt{.row = readPersonRow(fields),
                    .person = readNamedValues(fields, "person").value_or(std::vector<NamedValue>()),
                    .plan = readNamedValues(fields, "plan")};
    if (const json::Json* project = fields.find("project")) {
        attempt.project = project->dump();
    }
    fields.read("answer", attempt.answer);
    fields.read("helped", attempt.helped);
    fields.finish();
    return attempt;
}

LessonWork readLessonWork(json::Fields fields)
{
    LessonWork work;
    for (const json::Json& object : fields.list("predictions")) {
        json::Fields own = fields.within(object, "predictions");
        std::size_t step = 1;
        own.read("step", step);
        own.read("choice", work.predictions[std::max<std::size_t>(step, 1) - 1]);
        own.finish();
    }
    for (const json::Json& object : fields.list("attempts")) {
        work.attempts.push_back(readAttempt(
            fields.within(object, fmt::format("attempt {}", work.attempts.size() + 1))));
    }
    fields.require("lesson", work.lesson);
    fields.finish();
    return work;
}

} // namespace

LessonWork& Answers::workOn(const std::string& lesson)
{
    const auto found = std::ranges::find(work, lesson, &LessonWork::lesson);
    return found != work.end() ? *found : work.emplace_back(LessonWork{lesson});
}

std::string serializeAnswers(const Answers& answers)
{
    return json::Object()
        .add("format", std::string_view("icr-answers"))
        .add("version", answersFormatVersion)
        .add("student", answers.student)
        .raw("work", json::oneToALine(answers.work, workEntries))
        .asFile();
}

Result<Answers> parseAnswers(std::string_view bytes)
{
    const auto document = json::parse(bytes);
    ICR_TRY(document);
    json::Findings findings;
    json::Fields fields(*document, "", findings);
    std::string format;
    std::size_t version = answersFormatVersion;
    fields.read("format", format);
    fields.read("version", version);
    if (format != "icr-answers") {
        fields.refuse(R"(these are no answers: the file has no "format": "icr-answers")");
    } else if (version > answersFormatVersion) {
        fields.refuse(
            fmt::format("these answers have format version {}, and this program reads up to {}",
                        version, answersFormatVersion));
    }
    Answers answers;
    fields.read("student", answers.student);
    for (const json::Json& object : fields.list("work")) {
        answers.work.push_back(readLessonWork(
            fields.within(object, fmt::format("lesson {}", answers.work.size() + 1))));
    }
    fields.finish();
    return findings.error ? fail(*findings.error) : Result<Answers>(std::move(answers));
}

} // namespace icr
