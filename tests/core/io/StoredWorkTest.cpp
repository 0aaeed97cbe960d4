#include "core/io/files/Files.h"
#include "core/io/project/WorkFile.h"
#include "core/io/reports/StudyCsv.h"
#include "core/lesson/LessonFile.h"
#include "core/lesson/Rehearsal.h"
#include "tests/support/Checks.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

class StoredWorkTest : public QObject {
    Q_OBJECT

private slots:
    void anOlderProjectOpensWholeAndIsSavedInTheNewestFormat_data()
    {
        QTest::addColumn<int>("steps");
        QTest::newRow("version1/work.icr") << 0;
        QTest::newRow("version2/work.icr") << 1;
    }

    void anOlderProjectOpensWholeAndIsSavedInTheNewestFormat()
    {
        QFETCH(int, steps);
        const LoadedWork old = must(readWork(sourcePath("tests/data") / QTest::currentDataTag()));
        const std::string saved = must(serializeWork(old.project, old.notebook));
        CHECK_CONTAINS(saved.c_str(), "\n  \"version\": 4,");
        const LoadedWork again = must(parseWork(saved));
        QVERIFY(old.mayHoldUnchosenColumns && !again.mayHoldUnchosenColumns);

        const auto printed =
            csvRows(must(readFile(sourcePath("tests/data/version2/work-results.csv"))));
        for (const LoadedWork* work : {&old, &again}) {
            QVERIFY(work->warnings.empty());
            QCOMPARE(std::ssize(work->project.steps), steps);
            QCOMPARE(work->project.table->find("diagnosis")->values.at(119), 4711.25);
            const Notebook& notebook = work->notebook;
            QCOMPARE(notebook.person.value().name, "Typed in");
            QCOMPARE(notebook.studyChoice.value().customSearch.populationSize, 20U);
            QCOMPARE(notebook.pins.at(0).cost, 2.072);
            QVERIFY(!isOutdated(notebook.pins[0], work->project));
            const auto rows = csvRows(resultsCsv(StudyReport(*notebook.study.value().results)));
            QCOMPARE(rows.size(), printed.size());
            for (std::size_t row = 0; row < rows.size(); ++row) {
                for (const auto& [column, cell] : printed[row]) {
                    QCOMPARE(rows[row].at(column), cell);
                }
            }
        }
    }

    void aLessonOfFormatOneNamesTabsByTitle()
    {
        const Lesson lesson = must(readLesson(sourcePath("tests/data/version1/tab-titles.lesson")));
        QCOMPARE(lesson.steps[0].scene.view, "compare");
        QCOMPARE(lesson.steps[1].scene.view, "map");
    }

    void aLessonOfFormatOneStillPlays()
    {
        const Lesson lesson =
            must(readLesson(sourcePath("tests/data/version1/hidden-cause.lesson")));
        QCOMPARE(errorOf(rehearse(lesson, {})), "no error");
    }
};

ICR_TEST(StoredWorkTest)
#include "StoredWorkTest.moc"
