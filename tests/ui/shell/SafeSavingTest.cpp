#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "tests/support/GermanLocale.h"
#include "tests/support/Notebooks.h"
#include "tests/support/Studies.h"
#include "tests/ui/support/Answers.h"
#include "ui/export/Saving.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSignalSpy>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

class SafeSavingTest : public QObject {
    Q_OBJECT

    static std::string bytesOf(const QString& path) { return must(readFile(pathOf(path))); }

    static bool isPrivate(const QString& path)
    {
        return QFile::exists(path) &&
               !QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther);
    }

    static void renameProject(TestWindow& app, const char* name)
    {
        app.document.edit("name", [name](Project& project) { project.name = name; });
    }

    struct Launch {
        int code = -1;
        QString messages;
    };

    /// On a GTK desktop's settings, without a display. A window that opens is ended after a moment.
    static Launch launch(const QStringList& arguments, const QTemporaryDir& home,
                         int milliseconds = 300'000)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name :
             {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE"}) {
            environment.remove(name);
        }
        environment.insert("QT_QPA_PLATFORMTHEME", "gtk3");
        environment.insert("XDG_CONFIG_HOME", home.path());
        environment.insert("XDG_RUNTIME_DIR", home.path());
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(programPath("icr-studio"), arguments);
        if (!process.waitForFinished(milliseconds)) {
            process.kill();
            process.waitForFinished();
            return {0, "still running"};
        }
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardError()};
    }

private slots:
    void aNameWithoutItsSuffixReplacesNothingUnasked()
    {
        TestWindow app;
        app.open("3var-causal");
        const std::vector<std::pair<QString, std::function<void()>>> ways{
            {".icr", [&] { app.window.files().saveAs(); }},
            {".csv", [&] {
                 saveAs(app.services, app.window, "table", "csv",
                        [] { return std::string("a,b\n"); });
             }}};
        for (const auto& [suffix, save] : ways) {
            const QString typed = app.folder.filePath("thesis_v1.2");
            must(writeFile(pathOf(typed + suffix), "years of work"));
            save();
            // A native dialog would add one behind the back of its own question.
            QCOMPARE(app.find<QFileDialog>().defaultSuffix(), "");
            typeFileName(app, typed);
            CHECK_CONTAINS(answerBox(app, "Choose another name"),
                           "thesis_v1.2" + suffix + "” already exists");
            typeFileName(app, typed);
            QCOMPARE(bytesOf(typed + suffix), "years of work");
            answerBox(app, "Replace");
            app.settle();
            QVERIFY(bytesOf(typed + suffix) != "years of work");
        }
    }

    void asksBeforeSavingOverAnotherWindowsWork()
    {
        TestWindow mine;
        mine.open("3var-causal");
        const QString path = mine.folder.filePath("thesis.icr");
        mine.window.files().saveTo(path);
        mine.settle();
        TestWindow theirs;
        theirs.open(path);
        renameProject(theirs, "Theirs");
        theirs.window.files().save();
        theirs.settle();

        renameProject(mine, "Mine");
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner));
        for (const char* button : {"Cancel", "Keep both"}) {
            QVERIFY(mine.document.isModified());
            mine.window.files().save();
            mine.settle();
            CHECK_CONTAINS(answerBox(mine, button), "“thesis.icr” was changed by another");
            mine.settle();
            QCOMPARE(must(readProject(pathOf(path))).project.name, "Theirs");
        }
        QCOMPARE(mine.document.path(), mine.folder.filePath("thesis (2).icr"));
        QCOMPARE(must(readProject(pathOf(mine.document.path()))).project.name, "Mine");
        QVERIFY(!mine.document.isModified());
#ifdef __linux__ // Windows has no such modes.
        QVERIFY(isPrivate(mine.document.path()));
#endif

        must(writeFile(pathOf(path), "from an editor"));
        theirs.window.files().save();
        theirs.settle();
        answerBox(theirs, "Replace it");
        theirs.settle();
        QCOMPARE(must(readProject(pathOf(path))).project.name, "Theirs");
    }

    void sharesACopyAndLeavesTheProjectWhole()
    {
        TestWindow app;
        const LoadedWork work = workWithEverything();
        const QString path = app.folder.filePath("survey.icr");
        must(writeFile(pathOf(path), must(serializeWork(work.project, work.notebook))));
        app.open(path);
        for (const QString& chosen : {path, app.folder.filePath("shared")}) {
            app.window.files().share();
            app.settle();
            CHECK_CONTAINS(app.find<QLabel>("copyHolds").text(), "120 rows in 3 columns");
            CHECK_CONTAINS(app.find<QLabel>("copyLeavesOut").text(), "diagnosis");
            app.find<QPushButton>("saveCopy").click();
            typeFileName(app, chosen.endsWith(".icr") ? chosen.chopped(4) : chosen);
            if (chosen == path) {
                answerBox(app, "Replace");
                CHECK_CONTAINS(answerBox(app, "OK"), "would replace the project itself");
            }
        }
        QCOMPARE(must(readProject(pathOf(app.folder.filePath("shared.icr"))))
                     .project.table->columns.size(),
                 3U);
        QCOMPARE(must(readProject(pathOf(path))).project.table->columns.size(), 4U);
        QVERIFY(app.document.path() == path && !app.document.isModified());
    }

    void sharesAModelWithoutItsRows()
    {
        TestWindow app;
        app.document.replace(workWithEverything().project);
        app.window.files().share();
        app.find<QCheckBox>("withRows").click();
        app.settle();
        app.find<QPushButton>("saveCopy").click();
        typeFileName(app, app.folder.filePath("model"));
        QVERIFY(!must(readProject(pathOf(app.folder.filePath("model.icr")))).project.table);
    }

    void offersToDropTheUnusedColumnsOfAnOlderProject()
    {
        TestWindow app;
        const QString path = app.folder.filePath("old.icr");
        must(writeFile(pathOf(path), must(readFile(sourcePath("tests/data/version2/work.icr")))));
        app.open(path);
        CHECK_CONTAINS(answerBox(app, "Drop it"), "\"diagnosis\"");
        QVERIFY(!app.document.project().table->find("diagnosis"));
        app.document.undoStack().undo();
        QVERIFY(app.document.project().table->find("diagnosis") && !app.document.isModified());
        app.document.undoStack().redo();
        app.window.files().save();
        app.settle();
        QCOMPARE(bytesOf(path).find("diagnosis"), std::string::npos);
        const LoadedWork saved = must(readWork(pathOf(path)));
        QVERIFY(saved.notebook.study && !isOutdated(saved.notebook.pins.at(0), saved.project));
    }

    void aFileThatWasReadInPartIsNotSavedOver()
    {
        TestWindow app;
        const QString path = app.folder.filePath("odd.icr");
        must(writeFile(pathOf(path), replaceAll(serializeProject(shippedProject("3var-causal")),
                                                "\"outcome\":", "\"remarks\": 1, \"outcome\":")));
        app.open(path);
        CHECK_CONTAINS(answerBox(app, "OK"), "open as a copy");
        QVERIFY(app.document.path().isEmpty() && !app.document.project().variables.empty());
    }

    void aTypedCommaIsADecimalMarkOrIsRefused()
    {
        const GermanLocale german;
        QLocale::setDefault(QLocale(QLocale::German));
        TestWindow app;
        app.open("3var-causal");
        const auto boxes = app.window.findChildren<QAbstractSpinBox*>();
        QVERIFY(boxes.size() > 10);
        for (QAbstractSpinBox* box : boxes) {
            QVERIFY2(dynamic_cast<NumberBox*>(box) || dynamic_cast<CountBox*>(box),
                     qPrintable(box->objectName()));
        }
        const auto typed = [](auto& box, const char* text) {
            box.setRange(0, 100'000);
            box.setValue(7);
            box.selectAll();
            QTest::keyClicks(&box, text);
            QTest::keyClick(&box, Qt::Key_Return);
            return box.value();
        };
        NumberBox number;
        number.setDecimals(3);
        number.setSuffix(" pt");
        QCOMPARE(typed(number, "1,5"), 1.5);
        QCOMPARE(typed(number, "1.5"), 1.5);
        QCOMPARE(typed(number, "0,125"), 0.125);
        QCOMPARE(typed(number, "1,500"), 7.0);
        CountBox count;
        QCOMPARE(typed(count, "15"), 15);
        for (const char* text : {"1,5", "1.5", "1e5", "1000000"}) {
            QCOMPARE(typed(count, text), 7);
        }
    }

    void recoversTheNotebookOfAnUntitledProject()
    {
        TestWindow app;
        app.document.replace(Project());
        app.document.note(Worth::Notes,
                          [](Notebook& notebook) { notebook.pins.push_back({.name = "Kept"}); });
        QVERIFY(QSignalSpy(&app.window.recovery(), &Recovery::copied).wait(60'000));
        const QDir folder(app.folder.filePath("recovery"));
#ifdef __linux__ // Windows has no such modes.
        QVERIFY(isPrivate(folder.path()));
        QVERIFY(isPrivate(folder.filePath(folder.entryList({"*.icr"}).at(0))));
#endif
        QVERIFY(QFile::copy(folder.filePath(folder.entryList({"*.icr"}).at(0)),
                            folder.filePath("crashed.icr")));

        Studio again(app.settings);
        MainWindow window(again.services());
        QTRY_VERIFY(window.recovery().orphan());
        CHECK_CONTAINS(window.findChild<Banner*>("recovery")->text(), "“Untitled”");
        window.recovery().restore();
        QCOMPARE(again.services().document.notebook().pins.at(0).name, "Kept");
    }

    void aGermanDesktopTypesAndSavesTheSameNumbers()
    {
        const GermanLocale german;
        QLocale::setDefault(QLocale(QLocale::German));
        TestWindow app;
        const QString path = app.folder.filePath("wcgs.icr");
        const std::string original = serializeProject(shippedProject("wcgs"));
        must(writeFile(pathOf(path), original));
        app.open(path);
        app.window.files().save();
        app.settle();
        QVERIFY(serializeProject(must(readProject(pathOf(path))).project) == original);
        QCOMPARE(app.find<QDoubleSpinBox>("Crossover").valueFromText("0.25"), 0.25);
    }

    void theProgramDoesWithoutADisplay()
    {
        const QTemporaryDir home;
#ifdef __linux__
        const Launch window = launch({"wcgs"}, home);
        QCOMPARE(window.code, 2);
        CHECK_CONTAINS(window.messages, "no window can be opened");
#endif
        const QString figure = home.filePath("graph.svg");
        QCOMPARE(launch({"wcgs", "-style", "fusion", "--figure", "graph", "-o", figure}, home).code,
                 0);
        QVERIFY(QFile::exists(figure));
    }

    void theWindowTakesQtsFlagsAndThreads()
    {
        const QTemporaryDir home;
        QCOMPARE(launch({"-platform", "offscreen", "-style=fusion", "-session", "1_2", "--threads",
                         "1", "wcgs"},
                        home, 3000)
                     .messages,
                 "still running");
        CHECK_CONTAINS(launch({"-platform", "offscreen", "--runs", "1"}, home).messages,
                       "--runs needs --figure");
    }
};

ICR_TEST(SafeSavingTest)
#include "SafeSavingTest.moc"
