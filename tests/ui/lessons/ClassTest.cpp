#include "core/io/files/Files.h"
#include "tests/support/Studies.h"
#include "tests/ui/model/Modeller.h"
#include "tests/ui/support/Answers.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/lessons/editor/LessonEditor.h"
#include "ui/person/features/ValueTrack.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Words.h"

#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

class ClassTest : public QObject {
    Q_OBJECT

    static void click(TestWindow& app, const QString& name)
    {
        app.settle();
        auto& button = app.find<QAbstractButton>(name);
        QVERIFY2(button.isVisible() && button.isEnabled(), qPrintable(name));
        QTest::mouseClick(&button, Qt::LeftButton);
        app.settle();
    }

    static void write(TestWindow& app, const QString& field, const QString& text)
    {
        QTest::keyClicks(&app.find<QWidget>(field), text);
    }

    static void makeLesson(Modeller& app, const QString& path)
    {
        app.add("study", {130, 70});
        app.add("passes", {380, 190});
        app.add("grin", {380, 300});
        app.click("passes");
        app.press(Qt::Key_O);
        app.dragOnto("study", "passes");
        app.dragOnto("passes", "grin");
        app.fill("askedPhrase", "passing the exam");
        app.settle();
        QCOMPARE(app.variable("passes").wording.phrase, "passing the exam");

        app.window.showPage(Page::Learn);
        click(app, "makeLesson");
        write(app, "lessonTitle", "Exams");
        click(app, "addLessonStep");
        write(app, "stepText", "Get them through. Their chance is {q}.");
        write(app, "stepQuestion", "Does a grin help?");
        write(app, "stepChoices", "Yes; No");
        app.window.showPage(Page::Model);
        click(app, "addLessonStep");
        write(app, "stepText", "The graph.");
        click(app, "stepUp");
        app.find<QTabWidget>("lessonParts").setCurrentIndex(1);
        write(app, "praise", "Well done.");
        click(app, "saveLesson");
        typeFileName(app, path);
        CHECK_CONTAINS(app.find<Banner>("lessonState").text(), "Saved");
        click(app, "tryLesson");
        answerBox(app, "Discard");
        app.settle();
        QCOMPARE(app.find<QLabel>("lessonText").text(), "The graph.");
    }

    /// In a profile of their own, they drag one variable to its top.
    static void handIn(const QString& lesson, const QString& student, const QString& variable,
                       const QString& verdict, const QString& path)
    {
        PersonWindow app;
        app.window.files().openOrImport({lesson});
        click(app, "lessonNext");
        click(app, "lessonChoice2");
        auto& track = *app.part<QWidget>("feature " + variable).findChild<ValueTrack*>();
        drag(track,
             QPoint(qRound(track.placeOf(
                        app.session.person()->values[app.node(variable.toStdString())])),
                    20),
             QPoint(track.width() - 1, 20));
        click(app, "lessonCheck");
        CHECK_CONTAINS(app.find<QLabel>("lessonResponse").text(), verdict);
        if (verdict == "Right.") {
            click(app, "lessonHandIn");
        } else {
            click(app, "lessonClose");
            click(app, "handIn");
        }
        write(app, "studentName", student);
        click(app, "saveAnswers");
        typeFileName(app, path);
    }

private slots:
    void aLessonFromADrawnModelIsSolvedHandedInAndMarked()
    {
        Modeller lecturer;
        const QString lesson = lecturer.folder.filePath("exams.lesson");
        const QTemporaryDir inbox;
        makeLesson(lecturer, lesson);
        QVERIFY(!QTest::currentTestFailed());
        handIn(lesson, "=First student", "study", "Right.", inbox.filePath("a.answers"));
        handIn(lesson, "Second student", "grin", "Not yet.", inbox.filePath("b.answers"));
        must(writeFile(pathOf(inbox.filePath("c.answers")), "solved"));

        lecturer.window.files().openOrImport({inbox.path()});
        lecturer.settle();
        QCOMPARE(lecturer.find<QTableView>("marks").model()->rowCount(), 3);
        click(lecturer, "saveMarks");
        typeFileName(lecturer, inbox.filePath("marks.csv"));
        std::map<std::string, std::string> results;
        for (auto& row : csvRows(must(readFile(pathOf(inbox.filePath("marks.csv")))))) {
            results[row["student"]] = row["result"];
            QVERIFY(row["student"].empty() || row["predictions"].ends_with("No"));
        }
        CHECK_CONTAINS(qt(must(readFile(pathOf(inbox.filePath("marks.csv"))))), "'=First student");
        QCOMPARE(qt(results["=First student"]), "solved");
        QCOMPARE(results["Second student"], "not solved");
        QCOMPARE(results[""], "not marked");
    }

    void aTableStaysOutOfALessonUnlessItsAuthorAgrees()
    {
        TestWindow app;
        app.open("german-credit");
        app.window.showPage(Page::Learn);
        click(app, "makeLesson");
        write(app, "lessonTitle", "Loans");
        click(app, "addLessonStep");
        QTest::mouseClick(app.find<QMessageBox>().defaultButton(), Qt::LeftButton);
        QVERIFY(!app.window.close());
        answerBox(app, "Cancel");
        click(app, "saveLesson");
        typeFileName(app, app.folder.filePath("loans.lesson"));
        const QString text = qt(must(readFile(pathOf(app.folder.filePath("loans.lesson")))));
        QVERIFY(text.contains("credit_amount") && !text.contains("\"table\""));
    }
};

ICR_TEST(ClassTest)
#include "ClassTest.moc"
