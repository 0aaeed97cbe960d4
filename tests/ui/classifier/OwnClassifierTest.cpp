#include "core/classifier/Classifier.h"
#include "core/io/files/Files.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/editing/Editing.h"
#include "tests/support/Checks.h"
#include "tests/support/IcrRunner.h"
#include "tests/ui/support/Answers.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/classifier/InputsModel.h"
#include "ui/classifier/ModelFileDialog.h"
#include "ui/classifier/TypedDialogs.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/import/ImportDialog.h"
#include "ui/shell/ProjectSaver.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Spoken.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTextBrowser>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

namespace {

void enterInto(TestWindow& app, const char* field, const QString& text)
{
    app.find<QLineEdit>(field).selectAll();
    QTest::keyClicks(&app.find<QLineEdit>(field), text);
    QTest::keyClick(&app.find<QLineEdit>(field), Qt::Key_Return);
    app.settle();
}

void chooseIn(TestWindow& app, const char* box, int index)
{
    app.find<QComboBox>(box).setCurrentIndex(index);
    emit app.find<QComboBox>(box).activated(index);
    app.settle();
}

void useClassifier(TestWindow& app)
{
    QTest::mouseClick(&app.find<QPushButton>("useClassifier"), Qt::LeftButton);
    app.settle();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void loadEduProject(TestWindow& app)
{
    const QString path = app.folder.filePath("edu.icr");
    IcrRunner("models").run("fit --data edu.csv --graph edu.edges.csv --outcome ok --favourable 1 "
                            "--levels edu=low,medium,high -o " +
                            path);
    app.open(path);
}

/// Its levels were numbered from low to high, which its file does not say.
void loadEduModel(TestWindow& app)
{
    loadEduProject(app);
    emit app.services.navigator.classifierRequested(
        QString::fromStdString(sourcePath("tests/data/models/edu.json").string()));
    app.settle();
}

QString auditText(TestWindow& app)
{
    return app.find<QTextBrowser>("auditPage").toPlainText();
}

} // namespace

class OwnClassifierTest : public QObject {
    Q_OBJECT

private slots:
    void modelFileIsMatchedTriedAndUndone()
    {
        TestWindow app;
        app.open("wcgs");
        app.window.files().openOrImport({QString::fromStdString(
            sourcePath("tests/data/classifiers/heart-boosted.onnx").string())});
        app.settle();
        auto& inputs = app.find<InputsModel>();
        const QAbstractItemModelTester tester(&inputs);
        auto& trial = app.find<Banner>("trial");
        CHECK_CONTAINS(trial.text(), "Choose a variable for");
        QVERIFY(!app.find<QPushButton>("useClassifier").isEnabled());

        enterInto(app, "inputNames", "['age0', 'weight0', 'sbp0', 'chol0', 'ncigs0', 'dibpat0']");
        QCOMPARE(trial.tone(), Tone::Good);
        chooseIn(app, "favourableClass", 1);
        CHECK_CONTAINS(trial.text(), "probably the other one");
        chooseIn(app, "favourableClass", 0);
        const QModelIndex last = inputs.index(5, InputsModel::Variable);
        inputs.setData(last, last.data(ChoicesRole).toStringList().indexOf("1 where dibpat0 = 1"),
                       Qt::EditRole);
        app.settle();
        // Leaving the field for the button starts a trial, and the click must outlast it.
        QTest::keyClicks(&app.find<QLineEdit>("givenThreshold"), "0.9");
        emit app.find<QLineEdit>("givenThreshold").editingFinished();
        useClassifier(app);

        const ClassifierSettings settings = app.document.project().classifier;
        QCOMPARE(settings.kind, ClassifierKind::Imported);
        QCOMPARE(settings.imported->inputs.back(), (InputMatch{"dibpat0", "1"}));
        QCOMPARE(app.document.scenario()->context.threshold, 0.9);
        app.document.undoStack().undo();
        QCOMPARE(app.document.project().classifier.kind, ClassifierKind::Logistic);
    }

    void deletedVariableLeavesTheSavedFile()
    {
        TestWindow app;
        loadEduProject(app);
        ProjectSaver saver(app.services, app.window);
        const ProjectVariable& first = app.document.project().variables.front();
        const std::string name = first.definition.name;
        app.document.apply("delete", removeVariables(app.document.project(), {first.id}));
        const QString path = app.folder.filePath("less.icr");
        saver.saveTo(path);
        app.settle();
        QVERIFY(must(readProject(path.toStdString())).project.table->find(name) == nullptr);
    }

    void openQuestionHoldsTheModelBack()
    {
        TestWindow app;
        loadEduModel(app);
        auto& use = app.find<QPushButton>("useClassifier");
        QVERIFY(!use.isEnabled());
        const auto answers = app.find<ModelFileDialog>().findChildren<QPushButton*>("answer");
        QCOMPARE(answers.size(), 2);
        CHECK_CONTAINS(answers[0]->text(), "In the project's order (AUC");
        QTest::mouseClick(answers[1], Qt::LeftButton);
        app.settle();
        useClassifier(app);
        const ImportedModel imported = app.document.project().classifier.imported.value();
        QVERIFY(imported.codes.at(0) == (LevelCodes{{"high", 0}, {"low", 1}, {"medium", 2}}));

        app.find<QPushButton>("editClassifier").click();
        app.settle();
        useClassifier(app);
        QVERIFY(app.window.findChild<ModelFileDialog*>() == nullptr);
        QVERIFY(app.document.project().classifier.imported == imported);
    }

    void modelThatMissesItsOwnScoresIsHeldBack()
    {
        TestWindow app;
        loadEduModel(app);
        const QString path = app.folder.filePath("scored.csv");
        for (const bool agree : {false, true}) {
            // The scores of its trees, with the levels numbered from low to high.
            must(writeFile(
                path.toStdString(),
                fmt::format("edu,hours,income,p\nmedium,4.0,1127.93,{}\nhigh,5.1,2257.14,0.64959\n",
                            agree ? "0.07002" : "0.9123")));
            chooseIn(app, "ownScores", app.find<QComboBox>("ownScores").count() - 1);
            typeFileName(app, path);
            app.settle();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            QCOMPARE(app.find<QPushButton>("useClassifier").isEnabled(), agree);
            CHECK_CONTAINS(app.find<Banner>("trial").text(),
                           agree ? "for all 2 people" : "row 1 has 0.9123");
        }
        useClassifier(app);
        QCOMPARE(app.document.project().classifier.imported->codes.at(0).at("high"), 2.0);
        QVERIFY(app.document.project().table->find("p") == nullptr);
    }

    void auditWithoutAProjectLeadsToTheImport()
    {
        TestWindow app;
        app.window.showPage(Page::Audit);
        app.settle();
        app.find<QPushButton>("importForAudit").click();
        QVERIFY(app.find<ImportDialog>().isVisible());
    }

    void auditFollowsTheClassifier()
    {
        TestWindow app;
        app.open("5var-skill");
        app.window.showPage(Page::Audit);
        app.settle();
        CHECK_CONTAINS(auditText(app), "Yes: most rejected people can game");
        CHECK_CONTAINS(auditText(app), "(not a cause)");
        CHECK_CONTAINS(auditText(app), "omits no common cause");

        app.find<QCheckBox>("causesOnly").click();
        QVERIFY(auditText(app).isEmpty());
        app.settle();
        CHECK_CONTAINS(auditText(app), "on causes only) accepts");
        QVERIFY(!auditText(app).contains("(not a cause)"));
    }

    void formulaAndScorecardAreTypedIn()
    {
        TestWindow app;
        app.open("3var-causal");
        app.window.showPage(Page::Model);
        chooseIn(app, "classifierKind", static_cast<int>(ClassifierKind::Formula));
        app.find<QPlainTextEdit>("classifierFormula").setPlainText("x1 + x2");
        app.settle();
        CHECK_CONTAINS(app.find<Banner>("trial").text(), "not a probability");
        app.find<QPlainTextEdit>("classifierFormula").setPlainText("sigmoid(x1 + x2)");
        app.settle();
        useClassifier(app);
        CHECK_NEAR(app.document.scenario()->context.classifier->scoreOf(Values({1, -1, 5, 0})), 0.5,
                   1e-12);

        chooseIn(app, "classifierKind", static_cast<int>(ClassifierKind::Scorecard));
        auto& rows = app.find<QTableWidget>("scorecard");
        rows.item(0, 0)->setText("x3 > 0");
        rows.item(0, 1)->setText("2");
        enterInto(app, "cutOff", "2");
        QCOMPARE(app.find<QLineEdit>("cutOff").text(), "2");
        QCOMPARE(rows.rowCount(), 2);
        useClassifier(app);
        QVERIFY(app.document.project().classifier.scorecard == (Scorecard{{{"x3 > 0", 2}}, 2}));
        const Scenario& scenario = *app.document.scenario();
        QVERIFY(std::ranges::all_of(scenario.heldOut, [&](const Person& person) {
            return scenario.rejects(person) == (person.values[nodeAt(2)] <= 0);
        }));
    }
};

ICR_TEST(OwnClassifierTest)
#include "OwnClassifierTest.moc"
