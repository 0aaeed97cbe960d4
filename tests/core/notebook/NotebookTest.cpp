#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/reports/PinsCsv.h"
#include "core/io/reports/StudyCsv.h"
#include "core/io/reports/StudyFolder.h"
#include "core/notebook/SharedCopy.h"
#include "core/notebook/SpareColumns.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/TableSteps.h"
#include "tests/support/Notebooks.h"
#include "tests/support/Studies.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace icr;
using namespace icr::test;

class NotebookTest : public QObject {
    Q_OBJECT

    LoadedWork m_work;
    std::string m_saved;

    static std::string tablesOf(const KeptStudy& study)
    {
        const StudyReport report(*study.results);
        return describeSettings(report) + resultsCsv(report) + peopleCsv(report) +
               claimsCsv(report) + variablesCsv(report) + retrainingCsv(report) + auditCsv(report);
    }

    static PinReview reviewOf(const Project& project, const Notebook& notebook)
    {
        const auto scenario = prepare(project);
        return reviewPin(notebook.pins.at(0), project,
                         scenario.map([](const Scenario& own) { return &own.context; }));
    }

    static LoadedWork reopened(const Project& project, const Notebook& notebook)
    {
        return must(parseWork(must(serializeWork(project, notebook))));
    }

private slots:
    void initTestCase()
    {
        m_work = workWithEverything();
        m_saved = must(serializeWork(m_work.project, m_work.notebook));
    }

    void everythingComesBack()
    {
        const LoadedWork again = must(parseWork(m_saved));
        const Notebook& notebook = again.notebook;
        QVERIFY(again.warnings.empty());
        QVERIFY(notebook.person == m_work.notebook.person);
        QVERIFY(notebook.studyChoice == m_work.notebook.studyChoice);
        QVERIFY(notebook.study.value().choice == m_work.notebook.study->choice);
        QCOMPARE(tablesOf(*notebook.study), tablesOf(*m_work.notebook.study));
        QVERIFY(holdsFor(*notebook.study->results, notebook.study->choice, again.project));
        const std::array review{reviewOf(again.project, notebook)};
        QVERIFY(!review[0].modelChanged);
        QCOMPARE(pinsCsv(notebook.pins, review), pinsCsv(m_work.notebook.pins, review));
        QVERIFY(must(serializeWork(again.project, notebook)) == m_saved);
    }

    void theLibraryWritesTheNotebookThatItRead()
    {
        const QTemporaryDir folder;
        const std::string first = folder.filePath("first.icr").toStdString();
        const std::string second = folder.filePath("second.icr").toStdString();
        must(writeFile(first, m_saved));
        Project project = must(openProject(first)).project;
        must(writeProject(second, project));
        QVERIFY(must(readFile(second)) == m_saved);

        project.variables[0].rule.cost *= 2;
        must(writeProject(second, project));
        const LoadedWork edited = must(readWork(second));
        QVERIFY(edited.notebook.study && isOutdated(edited.notebook.pins.at(0), edited.project));
    }

    void aPinSaysWhenTheModelHasChanged()
    {
        Project project = m_work.project;
        project.name = "Other words";
        project.target = 0.5;
        QVERIFY(!reviewOf(project, m_work.notebook).modelChanged);

        project.variables[2].rule.cost *= 2;
        const LoadedWork again = reopened(project, m_work.notebook);
        QVERIFY(reviewOf(again.project, again.notebook).modelChanged);
        QVERIFY(reviewOf(again.project, again.notebook).figuresHold);
        QVERIFY(
            !holdsFor(*again.notebook.study->results, again.notebook.study->choice, again.project));

        project.variables[0].rule.change = Permission::Locked;
        QCOMPARE(reviewOf(project, m_work.notebook).brokenRules.at(0).code,
                 DiagnosticCode::RuleLocked);

        project.variables[0].rule.cost *= 2;
        project = must(renameVariable(project, project.variables[0].id, "talent"));
        QCOMPARE(must(reviewOf(project, m_work.notebook).now).cost,
                 2 * m_work.notebook.pins[0].cost);
        project = removeVariables(project, {project.variables[0].id});
        CHECK_CONTAINS(errorOf(reviewOf(project, m_work.notebook).now),
                       "\"skill\" is no longer a feature");
    }

    void aPinNoticesAnEditByHand()
    {
        const LoadedWork edited =
            must(parseWork(replaceAll(m_saved, "bernoulli(sigmoid(", "bernoulli(sigmoid(-1 + ")));
        QVERIFY(reviewOf(edited.project, edited.notebook).modelChanged);
    }

    void aDamagedPartCostsOnlyThatPart_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("damage");
        QTest::addColumn<QString>("warning");
        QTest::newRow("short list") << R"("status": \[\d,)"
                                    << R"("status": [)"
                                    << "\"status\" has too few";
        QTest::newRow("long list") << R"("score": \[)"
                                   << R"("score": [0.5,)"
                                   << "\"score\" has too many";
        QTest::newRow("no such variable") << R"("action": \[1,\d)"
                                          << R"("action": [1,77)"
                                          << "has 77 where";
        QTest::newRow("more runs") << R"("individuals": 3, "runs": 2)"
                                   << R"("individuals": 3, "runs": 3)"
                                   << "must have 3 entries";
        QTest::newRow("chance of a pin") << R"("q": )"
                                         << R"("q": -)"
                                         << "pinned plan 1: \"q\" must be from 0 to 1";
    }

    void aDamagedPartCostsOnlyThatPart()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, damage);
        QFETCH(QString, warning);
        const LoadedWork work = must(parseWork(QString::fromStdString(m_saved)
                                                   .replace(QRegularExpression(pattern), damage)
                                                   .toStdString()));
        QCOMPARE(work.warnings.size(), 1U);
        CHECK_CONTAINS(QString::fromStdString(work.warnings[0]), warning);
        QVERIFY(work.notebook.person &&
                work.notebook.study.has_value() == work.notebook.pins.empty());
    }

    void aSharedCopyHasNoTraceOfWhatIsNotUsed()
    {
        const SharedCopy copy = copyToShare(m_work.project, m_work.notebook);
        const std::string text = must(serializeWork(copy.project, copy.notebook));
        for (const char* secret : {"diagnosis", "4711.25", "secret.icr"}) {
            QVERIFY(m_saved.find(secret) != std::string::npos &&
                    text.find(secret) == std::string::npos);
        }
        QCOMPARE(copy.leavesOut,
                 std::vector<std::string>{"1 column that the model does not use: \"diagnosis\""});
        QCOMPARE(copy.holds.at(1),
                 "the table's 120 rows in 3 columns: \"skill\", \"y\", \"badge\"");
        const LoadedWork shared = must(parseWork(text));
        QVERIFY(!reviewOf(shared.project, shared.notebook).modelChanged);
        QCOMPARE(tablesOf(shared.notebook.study.value()), tablesOf(*m_work.notebook.study));
    }

    void aRemovedVariableDoesNotTravelInTheNotebook()
    {
        const SharedCopy copy = copyToShare(
            removeVariables(m_work.project, {m_work.project.variables[2].id}), m_work.notebook);
        QCOMPARE(copy.notebook.pins.size(), 1U);
        QVERIFY(!copy.notebook.study && copy.leavesOut.back().starts_with("the study's results"));
        QCOMPARE(must(serializeWork(copy.project, copy.notebook)).find("badge"), std::string::npos);
    }

    void aStudyFolderCarriesTheTableOnlyOnRequest()
    {
        const QTemporaryDir folder;
        const StudyReport report(*m_work.notebook.study->results);
        const std::string path =
            folder.path().toStdString() + "/projects/" + fileStems(report.results)[0] + ".icr";
        must(writeStudyFolder(report, folder.path().toStdString(), {.withTables = true}));
        QCOMPARE(must(readProject(path)).project.table->columns.size(), 3U);
        must(writeStudyFolder(report, folder.path().toStdString()));
        QVERIFY(!must(readProject(path)).project.table);
    }

    void spareColumnsGoAndTheNotebookStillHolds()
    {
        const TrimmedWork trimmed = withoutSpareColumns(m_work.project, m_work.notebook);
        QCOMPARE(trimmed.droppedColumns, std::vector<std::string>{"diagnosis"});
        const std::string text = must(serializeWork(trimmed.project, trimmed.notebook));
        QCOMPARE(text.find("4711.25"), std::string::npos);
        const LoadedWork again = must(parseWork(text));
        QVERIFY(!reviewOf(again.project, again.notebook).modelChanged);
        QVERIFY(
            holdsFor(*again.notebook.study->results, again.notebook.study->choice, again.project));
    }

    void aColumnThatAStepNeedsIsNotSpare()
    {
        Project project = m_work.project;
        Table source = *project.table;
        for (const char* name : {"visits", "phone"}) {
            source.columns.push_back({.name = name, .values = source.columns[0].values});
        }
        project.steps = {MarkMissing{"phone", {"-9"}}, AddColumn{"twice", "2*visits"},
                         AddColumn{"half", "diagnosis/2"}, KeepRows{"twice > 0"}};
        project.source = std::make_shared<const Table>(source);
        project.table = std::make_shared<const Table>(must(applySteps(source, project.steps)));

        const auto [trimmed, notebook, dropped] = withoutSpareColumns(project, {});
        QCOMPARE(dropped, (std::vector<std::string>{"diagnosis", "phone", "half"}));
        const Table redone = must(applySteps(*trimmed.source, trimmed.steps));
        QCOMPARE(redone.fileRows, project.table->fileRows);
        QCOMPARE(redone.columns.size(), trimmed.table->columns.size());
        QCOMPARE(serializeProject(trimmed).find("phone"), std::string::npos);
    }
};

ICR_TEST(NotebookTest)
#include "NotebookTest.moc"
