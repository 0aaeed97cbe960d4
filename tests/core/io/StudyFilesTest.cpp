#include "core/base/Numbers.h"
#include "core/io/files/Files.h"
#include "core/io/reports/StudyCsv.h"
#include "core/io/reports/StudyFolder.h"
#include "core/io/reports/StudyPublished.h"
#include "core/io/reports/StudyTypeset.h"
#include "tests/support/Studies.h"

#include <QProcess>
#include <QTemporaryDir>

#include "core/paper/Formats.h"
#include "core/paper/Typesetting.h"
#include <csignal>

using namespace icr;
using namespace icr::test;

namespace {

const StudySettings tinyStudy{
    .methods = {Method::Ce, Method::IcrIndividual}, .targets = {0.9}, .individuals = 8, .runs = 2};

struct StudyRun {
    int code;
    std::string output;
    QString errors;
};

StudyRun runIcr(const QStringList& arguments, const QString& folder = {})
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(programPath("icr"), arguments);
    process.waitForFinished(120'000);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError()};
}

} // namespace

class StudyFilesTest : public QObject {
    Q_OBJECT

private slots:
    void printsThePublishedColumns()
    {
        const StudyRun run = runIcr({"study", "3var-causal", "5var-skill", "--runs", "1",
                                     "--individuals", "3", "--method", "ce"});
        QCOMPARE(run.code, 0);
        QCOMPARE(run.errors, "");
        const std::string_view published = publishedCsv().substr(0, publishedCsv().find('\n'));
        QVERIFY(("source," + run.output).starts_with(std::string(published) + ",promised,"));
        auto rows = csvRows(run.output);
        QCOMPARE(rows.size(), 2U);
        QCOMPARE(rows[1]["model"], "5var-skill");
        QCOMPARE(rows[1]["target"], "");
        QCOMPARE(rows[1]["cost_sd"], "");
    }

#ifdef __linux__
    void printsWhatIsFinishedAfterCtrlC()
    {
        QProcess process;
        process.setChildProcessModifier([] { std::signal(SIGINT, SIG_DFL); });
        process.start(programPath("icr"), {"study", "3var-causal", "--runs", "1000"});
        QVERIFY(process.waitForStarted());
        const auto listens = [&] {
            const std::string status =
                must(readFile(fmt::format("/proc/{}/status", process.processId())));
            return (std::stoull(status.substr(status.find("SigCgt:") + 7), nullptr, 16) &
                    (1U << (SIGINT - 1U))) != 0;
        };
        QTRY_VERIFY_WITH_TIMEOUT(listens(), 60'000);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        CHECK_CONTAINS(process.readAllStandardError(), "interrupted after");
        QCOMPARE(csvRows(process.readAllStandardOutput().toStdString())[16]["note"],
                 "partial results");
    }
#endif

    void refusesBadFlagsBeforeItRuns_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("message");
        QTest::newRow("runs") << "--runs 0"
                              << "--runs";
        QTest::newRow("table") << "--table chair"
                               << "there is no table \"chair\"";
        QTest::newRow("rounds") << "--table retraining"
                                << "needs --rounds";
        QTest::newRow("group") << "--table audit --group z"
                               << "there is no variable \"z\"";
        QTest::newRow("output") << "-o missing/folder/out.csv"
                                << "there is no folder";
    }

    void refusesBadFlagsBeforeItRuns()
    {
        QFETCH(QString, flags);
        QFETCH(QString, message);
        const StudyRun run = runIcr(("study 3var-causal " + flags).split(' '));
        QCOMPARE(run.code, 2);
        CHECK_CONTAINS(run.errors, message);
    }

    void writesAFolderWhoseCommandGivesTheSameResults()
    {
        Project project = awkwardProject();
        project.seed = Seed{77};
        project.search.populationSize = 12;
        const StudyReport report = studyOf({project, project}, tinyStudy);
        const QTemporaryDir scratch;
        const std::filesystem::path folder = scratch.filePath("new/study").toStdString();
        must(writeStudyFolder(report, folder));
        QVERIFY(fileStems(report.results) == (std::vector<std::string>{"a_b-i-i", "a_b-i-i-2"}));

        const QStringList lines =
            QString::fromStdString(must(readFile(folder / "settings.txt"))).split('\n');
        const StudyRun run = runIcr(lines.filter("icr study").first().split(' ').mid(1),
                                    QString::fromStdString(folder.string()));
        QCOMPARE(run.output, must(readFile(folder / "results.csv")));
        QCOMPARE(csvRows(must(readFile(folder / "people.csv"))).size(), 2U * 2 * 8 * 2);
        CHECK_CONTAINS(errorOf(writeStudyFolder(report, folder / "results.csv")), "results.csv");
    }

#ifdef __linux__
    void folderIsAsPrivateAsItsProject()
    {
        using std::filesystem::perms;
        const QTemporaryDir scratch;
        const std::filesystem::path folder = scratch.path().toStdString();
        must(writeFile(folder / "own.icr", "{}"));
        std::filesystem::permissions(folder / "own.icr", perms::owner_read | perms::owner_write);
        must(writeStudyFolder(studyOf({awkwardProject()}, tinyStudy), folder,
                              {.originals = {"wcgs", folder / "own.icr"}}));
        QCOMPARE(std::filesystem::status(folder / "people.csv").permissions(),
                 perms::owner_read | perms::owner_write);
    }
#endif

    void listsPeopleWhoseMeansAreTheResults()
    {
        const StudyReport report = studyOf({badgeProject()}, tinyStudy);
        double cost = 0;
        for (auto& row : csvRows(peopleCsv(report, StudyCell{0, 1}))) {
            QCOMPARE(row["method"], "icr-ind");
            QCOMPARE(row["set:badge"], "");
            CHECK_NEAR(parseNumber(row["set:skill"]).value() -
                           parseNumber(row["now:skill"]).value(),
                       parseNumber(row["cost"]).value(), 1e-9);
            cost += parseNumber(row["cost"]).value() / 16;
        }
        CHECK_NEAR(parseNumber(csvRows(resultsCsv(report))[1]["cost"]).value(), cost, 1e-5);
    }

    void keepsAUsersTextAsText()
    {
        const StudyReport report = studyOf({awkwardProject()}, tinyStudy);
        const QString variables = QString::fromStdString(variablesCsv(report));
        QVERIFY2(variables.contains("\n'=a_b% <i>&</i>,ce,,16,'=SUM(A1),cause,"),
                 qPrintable(variables));
        const QString people = QString::fromStdString(peopleCsv(report));
        QVERIFY2(people.contains(",'@no\n"), qPrintable(people));
        QVERIFY2(people.contains(",-1.") && !people.contains("'-"), "numbers stay numbers");
        CHECK_CONTAINS(QString::fromStdString(paper::latexTablesOf(resultsDocument(report))),
                       R"(\caption{=a\_b\% \textless{}i\textgreater{}\&\textless{}/i)");
        CHECK_CONTAINS(QString::fromStdString(paper::markdownOf(resultsDocument(report))),
                       R"(=a\_b% \<i\>\&)");
        QCOMPARE(paper::escapeLatex("\\input{a}\n\n$#--é"),
                 R"(\textbackslash{}input\{a\}  \$\#-{}-é)");
    }

    void roundsToWhatAReaderNeeds()
    {
        QCOMPARE(formatSpread({0.4567, 0.0123}, Measure::Improved), "0.46 ± 0.01");
        QCOMPARE(formatSpread({10.578, 0.345}, Measure::Cost), "10.6 ± 0.3");
        QCOMPARE(formatSpread({0.01234}, Measure::Cost), "0.0123");
        QCOMPARE(formatSpread({1e300}, Measure::Cost), "1.00e+300");
    }

    void setsPublishedFiguresOnlyBesideTheModelTheyAreFor()
    {
        Project project = shippedProject("3var-causal");
        const StudyReport report = studyOf({project}, tinyStudy);
        QCOMPARE(csvRows(resultsCsv(report, Publication::Reproduction))[1]["published_cost"],
                 "3.783");
        CHECK_CONTAINS(QString::fromStdString(
                           paper::markdownOf(resultsDocument(report, Publication::Original))),
                       "3.92 ± 0.37 |");
        CHECK_CONTAINS(QString::fromStdString(
                           paper::latexTablesOf(resultsDocument(report, Publication::Original))),
                       "3.92 \\ensuremath{\\pm} 0.37 \\\\");
        QCOMPARE(publishedResults(project, Publication::Reproduction).size(), 17U);
        QVERIFY(publishedResults(shippedProject("5var-nonlinear"), Publication::Original).empty());
        project.variables[0].rule.cost = 2;
        QVERIFY(publishedResults(project, Publication::Reproduction).empty());
    }
};

ICR_TEST(StudyFilesTest)
#include "StudyFilesTest.moc"
