#include "core/lesson/LessonFile.h"

#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

Result<Lesson> lessonWith(std::string_view steps,
                          std::string_view check = R"("figure": "cost", "max": 1)")
{
    return parseLesson(fmt::format(R"({{"format": "icr-lesson", "title": "T", "steps": [{}],
        "exercise": {{"checks": [{{{}, "hint": "H"}}], "praise": "P"}}}})",
                                   steps, check));
}

} // namespace

class LessonFileTest : public QObject {
    Q_OBJECT

private slots:
    void settingsLastUntilNextProjectAndWhatIfsOneStep()
    {
        const Lesson lesson = must(lessonWith(R"(
            {"project": "wcgs", "lock": ["a"], "method": "ce", "set": {"b": 1.5}, "text": ""},
            {"lock": ["c"], "text": "{cr-sub.after:a.b}"},
            {"project": "wcgs", "text": ""})"));
        QCOMPARE(lesson.steps[0].scene.whatIf->at(0).value, "1.5");
        const Scene& second = lesson.steps[1].scene;
        QCOMPARE(second.locked, (std::vector<std::string>{"a", "c"}));
        QCOMPARE(second.method, Method::Ce);
        QVERIFY(!second.whatIf);
        QVERIFY(lesson.steps[1].text[0].figure ==
                (LiveFigure{Quantity::After, Method::CrSubpopulation, "a.b"}));
        QVERIFY(lesson.steps[2].scene.locked.empty());
    }

    void errorsNamePlaceAndCause()
    {
        const auto step = [](const char* entries) {
            return errorOf(lessonWith(fmt::format(R"({{"project": "wcgs", {}}})", entries)));
        };
        CHECK_CONTAINS(step(R"("text": "{cots}")"), R"(step 1: there is no figure "cots")");
        CHECK_CONTAINS(errorOf(parsePassage("{cost")), "never closed");
        QCOMPARE(must(parsePassage("{{cost}")).at(0).words, "{cost}");
        CHECK_CONTAINS(step(R"("text": "{improved}")"), "needs a method");
        CHECK_CONTAINS(step(R"("text": "{value}")"), "needs a variable");
        CHECK_CONTAINS(step(R"("text": "", "hilight": "x")"), R"(did you mean "highlight")");
        CHECK_CONTAINS(step(R"("text": "", "zzz": 1)"), R"("zzz" is not allowed)");
        CHECK_CONTAINS(step(R"("text": "", "set": [1])"), R"("set" must be names)");
        CHECK_CONTAINS(errorOf(lessonWith(R"({"text": ""})")), R"(step 1: "project" is missing)");
        CHECK_CONTAINS(
            errorOf(lessonWith(R"({"project": "wcgs", "text": ""})", R"("figure": "cost")")),
            "exercise: check 1: it needs");
        CHECK_CONTAINS(errorOf(parseLesson(R"({"format": "icr-lesson", "version": 3})")),
                       "version 3");
    }
};

ICR_TEST(LessonFileTest)
#include "LessonFileTest.moc"
