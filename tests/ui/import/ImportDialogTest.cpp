#include "ui/import/ImportDialog.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/TableText.h"
#include "core/io/files/Files.h"
#include "core/io/graphs/GraphReader.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/import/ColumnsModel.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

#include <sys/stat.h>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

namespace {

/// As a German spreadsheet saves it: Windows-1252, semicolons, decimal commas and a title.
std::string exportedTable()
{
    std::string text = "Survey 2024\r\n\r\nid;Gr\xf6\xdf"
                       "e;hours per week;effort;grade\r\n";
    for (int row = 0; row < 90; ++row) {
        const int hours = row * 7 % 31;
        text += fmt::format("{};1,{};{};{};{}\r\n", row + 1, 50 + row * 11 % 47,
                            row == 4 ? "NA" : std::to_string(hours),
                            std::array{"idle", "steady", "keen"}[static_cast<std::size_t>(row % 3)],
                            hours / 3 + row % 3 + row * 5 % 7);
    }
    return text;
}

/// The window, with the import open in it.
struct Import : TestWindow {
    QString file(const char* name, std::string_view bytes) const
    {
        must(writeFile(pathOf(folder.filePath(name)), bytes));
        return folder.filePath(name);
    }

    void start(const QStringList& paths)
    {
        window.files().openOrImport(paths);
        settle();
    }

    QString status() { return find<Banner>("importStatus").text(); }

    void choose(const char* name, const QString& text)
    {
        auto& box = *find<ImportDialog>().findChild<QComboBox*>(name);
        const int place = box.findText(text);
        QVERIFY2(place >= 0, qPrintable(text));
        while (box.currentIndex() != place) {
            QTest::keyClick(&box, box.currentIndex() < place ? Qt::Key_Down : Qt::Key_Up);
        }
        settle();
    }

    void type(const char* name, const QString& text)
    {
        QLineEdit* edit = find<ImportDialog>().findChild<QComboBox*>(name)->lineEdit();
        edit->selectAll();
        QTest::keyClicks(edit, text);
        settle();
    }

    void paste(const QString& code)
    {
        find<ImportDialog>().showPart(ImportDialog::Part::Graph);
        QGuiApplication::clipboard()->setText(code);
        QTest::keySequence(&find<QPlainTextEdit>("graphText"), QKeySequence::SelectAll);
        QTest::keySequence(&find<QPlainTextEdit>("graphText"), QKeySequence::Paste);
        settle();
    }

    void clickCell(const char* name, int row, int column)
    {
        auto& view = find<QTableView>(name);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(row, column)).center());
    }

    void pickInCell(const char* name, int row, int column, const QString& text)
    {
        clickCell(name, row, column);
        auto* menu = find<QTableView>(name).findChildren<QMenu*>().last();
        const QList<QAction*> actions = menu->actions();
        const auto action = std::ranges::find(actions, text, &QAction::text);
        QVERIFY2(action != actions.end(), qPrintable(text));
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
        settle();
    }

    QString cell(int row, int column)
    {
        return find<QTableView>("columns").model()->index(row, column).data().toString();
    }

    void click(const char* name)
    {
        QTest::mouseClick(&find<QPushButton>(name), Qt::LeftButton);
        settle();
    }

    /// Clicks the first button of the questions whose text starts so.
    void answer(const QString& text)
    {
        const QList<QPushButton*> buttons =
            find<ImportDialog>().findChildren<QPushButton*>("answer");
        const auto button = std::ranges::find_if(buttons, [&](const QPushButton* one) {
            return one->isVisible() && one->text().startsWith(text);
        });
        QVERIFY2(button != buttons.end(), qPrintable(text));
        QTest::mouseClick(*button, Qt::LeftButton);
        settle();
    }

    const ProjectVariable& variable(std::string_view name) const
    {
        return *findVariable(document.project(), name);
    }
};

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

private slots:
#ifdef __linux__
    /// A pipe is as slow as the test wants.
    void aSlowDropNeverReplacesALaterFile()
    {
        Import test;
        ImportSession session(test.services);
        const auto dropSlowly = [&](const char* name, const std::function<void()>& meanwhile,
                                    const char* bytes) {
            const QString pipe = test.folder.filePath(name);
            QCOMPARE(mkfifo(qPrintable(pipe), 0600), 0);
            session.openFiles({pipe});
            meanwhile();
            QTRY_COMPARE_WITH_TIMEOUT(test.services.jobs.jobs().size(), 1U, 60'000);
            must(writeFile(pathOf(pipe), bytes));
            test.settle();
        };
        dropSlowly(
            "early.csv", [&] { session.openTable(test.file("late.csv", exportedTable())); },
            "a,b,c\n1,2,3\n");
        QCOMPARE(session.tableName(), "late.csv");
        dropSlowly(
            "early.dot", [&] { session.setGraphText("dag { typed -> y }"); }, "digraph { a -> b }");
        QVERIFY(session.draft().graph()->diagram.find("typed"));
        // A later graph is no reason to drop a table.
        dropSlowly(
            "slow.csv", [&] { session.openFiles({test.file("g.dot", "digraph { a -> b }")}); },
            "a,b,c\n1,2,3\n");
        QCOMPARE(session.tableName(), "slow.csv");
        QVERIFY(session.draft().graph()->diagram.find("a"));
    }
#endif

    void goesFromASpreadsheetAndPastedCodeToAProjectThatRuns()
    {
        Import app;
        app.start({app.file("survey.csv", exportedTable())});
        const QAbstractItemModelTester tester(app.find<QTableView>("columns").model());
        QCOMPARE(app.find<QComboBox>("separator").currentText(), "Semicolon (detected)");
        CHECK_CONTAINS(app.find<QComboBox>("encoding").currentText(), "(detected)");
        QCOMPARE(app.cell(1, ColumnsModel::Name), "Größe");
        QCOMPARE(app.cell(1, ColumnsModel::Kind), "Continuous");
        QCOMPARE(app.cell(2, ColumnsModel::Gaps), "1");
        CHECK_CONTAINS(app.cell(0, ColumnsModel::Note), "\"id\"");

        app.pickInCell("columns", 1, ColumnsModel::Change, "No, locked");
        app.clickCell("columns", 3, ColumnsModel::Values);
        app.find<QListWidget>("levels").setCurrentRow(2);
        app.click("levelUp");
        QCOMPARE(app.cell(3, ColumnsModel::Values), "idle → steady → keen");

        app.paste(
            R"(dag { grade [outcome] hours_per_week -> grade Effort -> grade "größe" -> grade })");
        QCOMPARE(app.find<QComboBox>("outcome").currentText(), "grade");
        CHECK_CONTAINS(app.status(), "no column called \"hours_per_week\"");
        QVERIFY(!app.find<QPushButton>("fit").isEnabled());
        app.click("acceptLikely");
        app.type("favourable", ">=9");
        CHECK_CONTAINS(app.status(), "Rows with gaps count too");
        app.click("fit");

        QCOMPARE(app.window.page(), Page::Person);
        QVERIFY(app.document.scenario() && app.document.isModified());
        QCOMPARE(app.document.project().name, "survey");
        QCOMPARE(app.document.project().variables.size(), 4U);
        QCOMPARE(app.variable("Größe").rule.change, Permission::Locked);
        QCOMPARE(app.variable("effort").definition.levels.back(), "keen");
        QCOMPARE(parentsOf(app.document.project(), app.variable("grade")).size(), 3U);
    }

    void keepsOnlyTheColumnsThatAreUsedOrTicked()
    {
        Import app;
        app.start({qt(sourcePath("tests/data/cells/private.csv").string()),
                   qt(sourcePath("tests/data/cells/edges.csv").string())});
        app.choose("outcome", "ok");
        app.choose("favourable", "1");
        QAbstractItemModel& columns = *app.find<QTableView>("columns").model();
        QCOMPARE(app.cell(9, ColumnsModel::Name), "consent");
        columns.setData(columns.index(9, ColumnsModel::Name), Qt::Checked, Qt::CheckStateRole);
        // Its identifiers repeat, which is a question.
        app.choose("cluster", "No clusters");
        app.click("fit");
        const Project& project = app.document.project();
        QVERIFY(project.table);
        QCOMPARE(textOf(*project.table).names(),
                 (std::vector<std::string>{"age", "job", "income", "hours", "smokes", "mood", "ok",
                                           "consent"}));
        QVERIFY(!project.source);
    }

    void theOpenTableKeepsItsHorizonAndItsTimeIsNoVariable()
    {
        std::string table = "dose,futime,dead\n";
        for (int row = 0; row < 300; ++row) {
            const bool dead = row * 7 % 11 < 4;
            table +=
                fmt::format("{},{},{}\n", row % 23, 1 + row * 13 % (dead ? 80 : 150), dead ? 1 : 0);
        }
        Import app;
        app.start({app.file("trial.csv", table)});
        app.paste("dag { dose -> dead }");
        app.find<ImportDialog>().showPart(ImportDialog::Part::Table);
        app.choose("outcome", "dead");
        app.choose("favourable", "0");
        app.choose("followUp", "Followed for futime");
        app.find<ImportDialog>().findChild<QLineEdit*>("horizon")->selectAll();
        QTest::keyClicks(app.find<ImportDialog>().findChild<QLineEdit*>("horizon"), "50");
        app.settle();
        app.click("fit");
        QVERIFY(Vocabulary(app.document.project()).goal().endsWith("by futime = 50"));
        CHECK_CONTAINS(qt(withoutUnusedColumns(app.document.project()).notice), "by futime = 50");

        emit app.services.navigator.importRequested({});
        app.click("reuseTable");
        QVERIFY(!app.find<ImportDialog>().findChild<QWidget*>("followUp")->isVisible());
        app.click("fit");
        QCOMPARE(app.document.project().variables.size(), 2U);
        QVERIFY(Vocabulary(app.document.project()).goal().endsWith("by futime = 50"));
    }

    void takesTheNameOfAnyEncoding()
    {
        Import app;
        app.start({app.file("koi.csv", "\xE4\xC1,b\n1,2\n3,4\n")});
        app.type("encoding", "koi8-r\r");
        QCOMPARE(app.cell(0, ColumnsModel::Name), "Да");
        app.type("encoding", "klingon\r");
        CHECK_CONTAINS(app.status(), "is no encoding");
    }

    void escapeAsksBeforeItDropsTheChoices()
    {
        Import app;
        app.start({app.file("survey.csv", exportedTable())});
        QTest::keyClick(&app.find<ImportDialog>(), Qt::Key_Escape);
        QTest::mouseClick(app.find<QMessageBox>().button(QMessageBox::No), Qt::LeftButton);
        QVERIFY(app.find<ImportDialog>().isVisible());
    }

    void sortsDroppedFilesByContent()
    {
        Import app;
        app.start({app.file("a.csv",
                            must(readFile(sourcePath("datasets/sources/heart_disease.edges.csv")))),
                   qt(sourcePath("datasets/sources/heart_disease.csv").string())});
        app.choose("outcome", "diameter narrowing");
        app.choose("favourable", "0");
        app.click("fit");
        QCOMPARE(app.document.scenario()->context.model.graph().edges().size(), 21U);
    }

    void aQuestionTakesOneClickAndItsAnswerCanBeChanged()
    {
        Import app;
        app.start({qt(sourcePath("tests/data/tables/code999.csv").string()),
                   qt(sourcePath("tests/data/tables/code999.edges.csv").string())});
        app.choose("outcome", "ok");
        app.choose("favourable", "1");
        QVERIFY(!app.find<QPushButton>("fit").isEnabled());
        app.answer("A missing value");
        QCOMPARE(app.cell(0, ColumnsModel::Gaps), "24");
        app.answer("A real value");
        QCOMPARE(app.cell(0, ColumnsModel::Gaps), "");
        app.answer("A missing value");
        app.click("fit");
        const Project& project = app.document.project();
        QCOMPARE(gapCount(*project.table->find("exercise")), 24U);
        QCOMPARE(project.variables[1].rule.change, Permission::Locked);
    }

    void workbookOffersItsSheets()
    {
        Import app;
        app.start({qt(sourcePath("tests/data/tables/survey.xlsx").string())});
        auto& sheets = *app.find<ImportDialog>().findChild<QComboBox*>("sheet");
        QVERIFY(sheets.isVisible() && sheets.currentIndex() == 1);
        app.choose("sheet", sheets.itemText(0));
        QVERIFY(app.find<ImportDialog>().session().tableOptions().sheet ==
                sheets.itemText(0).toStdString());
        app.choose("sheet", sheets.itemText(1));
        QCOMPARE(app.find<ImportDialog>().session().draft().table()->table.rowCount(), 400U);
    }

    void aFailureLeavesTheOpenProjectAndCanBeMended()
    {
        Import app;
        app.open("3var-causal");
        const auto before = app.document.snapshot();
        app.start({app.file("bad.csv", "a,y\n1,0\n2,1\n3,0\n4,1\n5,1\nsix,0\n")});
        CHECK_CONTAINS(app.status(), "Choose the outcome");
        app.pickInCell("columns", 0, ColumnsModel::Kind, "Binary");
        // A column with a fault is unticked, and stops nothing.
        CHECK_CONTAINS(app.status(), "Choose the outcome");
        app.click("tickAll");
        CHECK_CONTAINS(app.status(), "a binary column has 2");
        app.pickInCell("columns", 0, ColumnsModel::Kind, "Unordered");
        app.choose("outcome", "y");
        app.type("favourable", "7");
        QVERIFY(!app.find<QPushButton>("fit").isEnabled());
        app.type("favourable", "1");
        app.paste("dag { a -> ");
        CHECK_CONTAINS(app.status(), "The graph cannot be read");
        app.paste("dag { a -> y }");
        app.click("fit");
        CHECK_CONTAINS(app.status(), "a fit needs 10");
        QVERIFY(app.find<ImportDialog>().isVisible());
        QVERIFY(app.document.snapshot() == before);
    }

    void correctsTheHeader()
    {
        Import app;
        app.start({app.file("years.csv", "2020,2021\n1,0\n2,1\n3,0\n")});
        QCOMPARE(app.cell(0, ColumnsModel::Name), "V1");
        app.choose("header", "Yes");
        QCOMPARE(app.cell(0, ColumnsModel::Name), "2020");
    }

    void aTableAloneGoesToTheCanvas()
    {
        Import app;
        app.start({app.file("survey.csv", exportedTable())});
        app.choose("outcome", "grade");
        app.type("favourable", ">=9");
        app.click("fit");
        QCOMPARE(app.window.page(), Page::Model);
        QCOMPARE(app.document.project().variables.size(), 4U);
        QVERIFY(findVariable(app.document.project(), "id") == nullptr);
        QVERIFY(app.window.findChild<QPushButton*>("rulesDone") == nullptr);
        QVERIFY(!app.document.project().aim);
    }

    void aTableAloneLeavesOutColumnsWhoseGapsWouldStopIt()
    {
        std::string table = "a,b,sum,rare,year of death,died\n";
        for (int row = 0; row < 300; ++row) {
            const int a = row * 7 % 31;
            const int b = row * 5 % 17;
            const bool died = row % 5 < 3;
            table += fmt::format("{},{},{},{},{},{:d}\n", a, b, a + b,
                                 row % 3 == 0 ? std::to_string(row % 11) : "",
                                 died ? std::to_string(83 + row % 9) : "", died);
        }
        Import app;
        app.start({app.file("cohort.csv", table)});
        app.choose("outcome", "died");
        app.type("favourable", "0");
        app.click("fit");
        QVERIFY(findVariable(app.document.project(), "rare") == nullptr);
        QVERIFY(findVariable(app.document.project(), "year of death") == nullptr);
        QVERIFY(app.variable("sum").definition.computed);
        QVERIFY(app.find<QPushButton>("offerSuggestion").isVisible());

        app.window.showPage(Page::Audit);
        app.settle();
        CHECK_CONTAINS(app.find<Banner>("auditState").text(), "gives \"died\" no causes");
    }

    void aMatrixAloneRunsOnceItsDirectionIsAnswered()
    {
        Import app;
        app.start({app.file("matrix.csv", ",a,b\na,0,0\nb,1,0\n")});
        app.choose("outcome", "b");
        QVERIFY(!app.find<QPushButton>("fit").isEnabled());
        app.answer("b -> a");
        QVERIFY(app.find<QPushButton>("fit").isEnabled());
        app.answer("a -> b");
        app.click("fit");
        QVERIFY(app.document.scenario()->context.model.graph().hasEdge({nodeAt(0), nodeAt(1)}));
    }

    void keepsWhatCannotRunAndSaysWhy()
    {
        Import app;
        app.start({app.file("survey.csv", exportedTable()),
                   app.file("g.txt", "dag { grade [outcome] luck -> grade effort <-> grade }")});
        app.find<ImportDialog>().showPart(ImportDialog::Part::Graph);
        app.pickInCell("matches", 0, 2, "Nothing: it was not measured");
        app.type("favourable", ">=9");
        app.click("fit");
        QCOMPARE(app.window.page(), Page::Model);
        QVERIFY(app.variable("luck").latent);
        CHECK_CONTAINS(qt(app.document.problem()->message), "bidirected");
    }

    void fitsAnotherGraphOnTheOpenTable()
    {
        Import app;
        app.open("german-credit");
        const ProjectVariable before = app.variable("employment");
        emit app.services.navigator.importRequested({});
        app.click("reuseTable");
        app.paste("dag { employment -> class }");
        app.click("fit");
        QCOMPARE(app.document.project().variables.size(), 2U);
        QVERIFY(app.variable("employment").rule == before.rule);
        QVERIFY(app.variable("employment").definition.levels == before.definition.levels);
        QCOMPARE(app.variable("class").definition.levels.back(), "good");
    }

    void cancellingTheFitKeepsTheDialog()
    {
        Import app;
        app.start({app.file("survey.csv", exportedTable())});
        app.choose("outcome", "grade");
        app.type("favourable", ">=9");
        QTest::mouseClick(&app.find<QPushButton>("fit"), Qt::LeftButton);
        app.find<ImportDialog>().reject();
        app.settle();
        QCOMPARE(app.document.timesReplaced(), 0U);
        QVERIFY(app.find<ImportDialog>().isVisible() && app.find<QPushButton>("fit").isEnabled());
    }

    void copiesTheGraphAsDagittyCode()
    {
        Import app;
        app.open("cleveland");
        app.find<QMenu>("graphExport").actions().last()->trigger();
        const Diagram diagram =
            must(importGraph(QGuiApplication::clipboard()->text().toStdString())).diagram;
        QCOMPARE(diagram.edges().size(), 21U);
        QCOMPARE(diagram.name(*diagram.outcome()), "diameter narrowing");
    }
};

ICR_TEST(ImportDialogTest)
#include "ImportDialogTest.moc"
