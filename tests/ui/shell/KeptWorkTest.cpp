#include "core/io/reports/StudyCsv.h"
#include "core/study/Study.h"
#include "tests/support/Studies.h"
#include "tests/ui/support/Answers.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/study/StudyPanel.h"
#include "ui/study/StudyWorkspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Grid.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

class KeptWorkTest : public QObject {
    Q_OBJECT

    static StudyChoice shortStudy()
    {
        return {.openProject = true,
                .projects = {"3var-causal"},
                .settings = {.methods = {Method::Ce, Method::IcrIndividual},
                             .targets = {0.8, 0.9},
                             .individuals = 4,
                             .runs = 2,
                             .rounds = 1}};
    }

    static void pin(PersonWindow& app, const QString& name, const QString& note)
    {
        app.find<QAction>("pinPlan").trigger();
        auto& dialog = app.find<QDialog>("pinDialog");
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), name);
        QTest::keyClicks(dialog.findChild<QPlainTextEdit*>(), note);
        QTest::mouseClick(dialog.findChild<QPushButton*>("acceptPin"), Qt::LeftButton);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        app.settle();
    }

    static QString pinnedTable(PersonWindow& app)
    {
        app.showTab("Compare");
        return QString::fromStdString(
            gridAsCsv(static_cast<GridModel*>(app.part<QTableView>("methods").model())->grid()));
    }

    static QString studyRemark(TestWindow& app)
    {
        return app.find<StudyWorkspace>().findChild<Banner*>()->text();
    }

private slots:
    void findsEverythingAsItWasAfterARestart()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("thesis.icr");
        QString pins;
        std::string people;
        Action whatIf;
        std::optional<std::size_t> row;
        StudyChoice next = shortStudy();
        next.settings.runs = 7;
        {
            PersonWindow app("german-credit");
            pin(app, "<b>First</b>", "as advised");
            whatIf = {app.shown().plan().action.at(0)};
            app.session.tryAction(whatIf);
            app.settle();
            pin(app, "Less", "");
            app.session.stepThroughRejected(1);
            row = app.session.person()->row;
            pins = pinnedTable(app);
            for (const char* part : {"<b>First</b>", "Less"}) {
                QVERIFY2(pins.contains(part), qPrintable(pins));
            }

            auto& study = app.find<StudyWorkspace>();
            study.run(shortStudy());
            app.settle();
            people = peopleCsv(*study.view().report) + retrainingCsv(*study.view().report);
            study.findChild<QSpinBox*>("Runs")->setValue(7);
            QCOMPARE(app.document.undoStack().count(), 0);

            QVERIFY(!app.window.close());
            CHECK_CONTAINS(answerBox(app, "Save"), "and the study's results?");
            typeFileName(app, path);
            QVERIFY(!app.window.isVisible());
        }

        PersonWindow app(path);
        QVERIFY(app.session.person()->row == row);
        QCOMPARE(pinnedTable(app), pins);
        const auto report = app.find<StudyWorkspace>().view().report;
        QCOMPARE(peopleCsv(*report) + retrainingCsv(*report), people);
        QVERIFY(must(app.find<StudyPanel>().choice()) == next);
        QVERIFY(!app.window.isWindowModified());

        const auto& table = app.part<QTableView>("methods");
        QTest::mouseClick(
            table.viewport(), Qt::LeftButton, {},
            table.visualRect(table.model()->index(table.model()->rowCount() - 1, 0)).center());
        app.settle();
        CHECK_CONTAINS(app.part<QLabel>("pinInWords").text(), "what-if");
        app.click("openPin");
        QVERIFY(app.shown().plan().action == whatIf);
        QVERIFY(app.session.person()->row == app.document.notebook().pins[1].person.row);
        QVERIFY(app.session.person()->row != row);
    }

    void pinsSayWhenTheModelChangesAndOutlastUndo()
    {
        PersonWindow app("3var-causal");
        const QAbstractItemModelTester tester(app.part<QTableView>("methods").model());
        const auto classifier = app.document.scenario()->context.classifier;
        pin(app, "Before", "");
        const double cost = app.shown().plan().cost;
        app.edit([](Project& project) {
            for (ProjectVariable& variable : project.variables) {
                variable.rule.cost *= 2;
            }
        });
        QCOMPARE(app.document.scenario()->context.classifier, classifier);
        pin(app, "After", "");
        CHECK_CONTAINS(pinnedTable(app), "out of date");

        app.document.undoStack().undo();
        app.settle();
        CHECK_CONTAINS(app.part<QLabel>("pinInWords").text(), QString("Now: cost %1,").arg(cost));
        QVERIFY(app.window.isWindowModified());

        // The newest is selected.
        app.click("removePin");
        QCOMPARE(app.document.notebook().pins.at(0).name, "Before");
        app.click("removePin");
        for (int times = 0; times < 2; ++times) {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            app.click("restorePin");
        }
        QCOMPARE(app.document.notebook().pins.at(0).name, "Before");
        QCOMPARE(app.document.notebook().pins.at(1).name, "After");
    }

    void remembersSomeoneWhoWasTypedIn()
    {
        PersonWindow app("3var-causal");
        app.session.stepThroughRejected(1);
        QVERIFY(!app.window.isWindowModified());
        const Values typed({-1.25, 0.5, -2, 0});
        app.session.choose(typed, "Typed in");
        app.session.stepThroughRejected(1);
        app.showTab("People");
        app.click("backToTyped");
        QVERIFY(app.window.isWindowModified());
        app.window.files().saveTo(app.folder.filePath("typed.icr"));
        app.settle();
        const PersonWindow again(app.folder.filePath("typed.icr"));
        QVERIFY(again.session.person()->values == typed);
    }

    void asksBeforeAStudyIsLost()
    {
        TestWindow app;
        auto& study = app.find<StudyWorkspace>();
        StudyChoice choice = shortStudy();
        choice.openProject = false;
        study.run(choice);
        QVERIFY(!app.window.close());
        CHECK_CONTAINS(answerBox(app, "Let it run"), "still running");
        app.settle();
        QVERIFY(!app.window.close());
        CHECK_CONTAINS(answerBox(app, "Save"), "Save the study's results with “Untitled”?");
        typeFileName(app, app.folder.filePath("only a study"));

        TestWindow again;
        again.open(app.folder.filePath("only a study.icr"));
        QCOMPARE(again.window.page(), Page::Study);
        QVERIFY(again.find<StudyWorkspace>().view().report != nullptr);
        again.open("3var-noncausal");
        QVERIFY(again.find<StudyWorkspace>().view().report == nullptr);
    }

    void aCancelledStudyDoesNotDisplaceAFinishedOne()
    {
        TestWindow app;
        app.open("3var-noncausal");
        auto& study = app.find<StudyWorkspace>();
        study.run(shortStudy());
        app.settle();
        study.run(publishedChoice());
        QTRY_VERIFY_WITH_TIMEOUT(study.view().results().partial, 120'000);
        study.cancel();
        app.settle();
        QVERIFY(app.document.notebook().study.value().choice == shortStudy());
        CHECK_CONTAINS(studyRemark(app), "keeps your last finished study");
        app.find<QPushButton>("showKeptStudy").click();
        app.settle();
        QVERIFY(!study.view().results().partial);

        // Nor does a lesson's.
        StudyChoice ofLesson = shortStudy();
        ofLesson.settings.runs = 1;
        study.run(ofLesson, Worth::Nothing);
        app.settle();
        QVERIFY(app.document.notebook().study.value().choice == shortStudy());

        study.run(ofLesson);
        app.settle();
        app.find<QAction>("clearStudy").trigger();
        answerBox(app, "Clear");
        QVERIFY(study.view().report == nullptr && !app.document.notebook().study);
    }

    void aStudysPersonDoesNotCloseAFileUnasked()
    {
        TestWindow app;
        app.open("3var-noncausal");
        auto& study = app.find<StudyWorkspace>();
        study.run(shortStudy());
        app.settle();
        app.window.files().saveTo(app.folder.filePath("mine.icr"));
        app.settle();
        const ProjectResults studied = study.view().results().projects[0];
        emit app.services.navigator.personRequested(
            {std::make_shared<const Project>(projectOfRun(studied, 1)),
             studied.runs[1].participants[0]->person.values, "Row 1 of run 2"});
        QCOMPARE(app.document.title(), "mine.icr");
        CHECK_CONTAINS(answerBox(app, "Open the run"), "brings you back to “mine.icr”");
        QVERIFY(app.document.project().seed == studied.runs[1].seed &&
                study.view().report != nullptr);
    }

    void noticesAnEditBeforeTheFirstProgress()
    {
        TestWindow app;
        app.open("3var-noncausal");
        app.find<StudyWorkspace>().run(shortStudy());
        app.document.edit("cost", [](Project& project) { project.variables[0].rule.cost = 3; });
        app.settle();
        CHECK_CONTAINS(studyRemark(app), "has changed since");
        app.document.undoStack().undo();
        QCOMPARE(studyRemark(app), "");
    }
};

ICR_TEST(KeptWorkTest)
#include "KeptWorkTest.moc"
