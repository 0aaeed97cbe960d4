#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/reports/StudyCsv.h"
#include "tests/support/Checks.h"
#include "tests/support/Notebooks.h"
#include "tests/support/PlainModels.h"
#include "tests/support/Studies.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#ifdef __linux__
#include <sys/resource.h>
#endif

#include <csignal>

using namespace icr;
using namespace icr::test;

namespace {

using CsvRow = QMap<QString, QString>;

struct Finished {
    int code = -1;
    QString out;
    QString messages;

    /// For cells without commas.
    QList<CsvRow> rows() const
    {
        const QStringList lines = QString(out).remove('"').split('\n', Qt::SkipEmptyParts);
        const QStringList header = lines.value(0).trimmed().split(',');
        QList<CsvRow> result;
        for (const QString& line : lines.mid(1)) {
            const QStringList cells = line.trimmed().split(',');
            CsvRow& row = result.emplace_back();
            for (qsizetype at = 0; at < header.size(); ++at) {
                row[header[at]] = cells.value(at);
            }
        }
        return result;
    }
};

#ifdef __linux__
void limitResource(int resource, rlim_t most)
{
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
}
#endif

std::string repeated(std::string_view text, int times)
{
    std::string result;
    for (int number = 0; number < times; ++number) {
        result += fmt::format(fmt::runtime(text), number);
    }
    return result;
}

/// The outcome follows x, which has this equation.
Project projectAround(const std::string& equation, std::vector<TypedVariable> others = {},
                      std::size_t rows = 1000)
{
    others.push_back({"x", equation});
    others.push_back({"y", "bernoulli(sigmoid(x))"});
    return typedProject(others, rows);
}

std::vector<TypedVariable> manyRoots(std::size_t count)
{
    std::vector<TypedVariable> roots;
    while (roots.size() < count) {
        roots.push_back({fmt::format("r{}", roots.size()), "normal(0, 1)"});
    }
    return roots;
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Finished icr(const QString& arguments,
                 [[maybe_unused]] const std::function<void()>& confine = {}) const
    {
        QProcess process;
#ifdef __linux__
        process.setChildProcessModifier(confine);
#endif
        process.setWorkingDirectory(m_folder.path());
        process.start(programPath("icr"), QProcess::splitCommand(arguments));
        const bool ended =
            process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    void put(const char* name, std::string_view text) const
    {
        must(writeFile(m_folder.filePath(name).toStdString(), text));
    }

private slots:
    void initTestCase()
    {
        put("wcgs.csv", must(readFile(sourcePath("datasets/sources/wcgs.csv"))));
        put("edges.csv", must(readFile(sourcePath("datasets/sources/wcgs.edges.csv"))));
        put("cycle.csv", "from,to\nsbp0,chol0\nchol0,sbp0\nsbp0,chd69\n");
        put("person.csv", "note,x3,x2,x1,y\nfirst,-1.1138,-1.3941,0.0342,1\n");
        put("words.csv", "x1,x2,x3\n1,many,3\n");
        put("short.csv", "x1,x2\n1,2\n");
        put("impossible.csv",
            "pop_density,flu_shot,covid_shots,bmi_diff,appetite_loss,fever,fatigue\n"
            "3,0,0,0,2.5,1,0\n");
        put("broken.icr", "{\"format\": \"icr-project\",\n\"version\": }");
        put("sure.icr", serializeProject(projectAround("normal(100, 1)")));
        put("later.icr", R"({"format": "icr-project", "version": 7})");
    }

    void listsTheBuiltInProjects()
    {
        const Finished list = icr("list");
        QCOMPARE(list.code, 0);
        for (const char* name :
             {"3var-causal", "3var-noncausal", "5var-nonlinear", "5var-skill",
              "5var-nonlinear-printed", "7var-covid", "7var-covid-intended", "wcgs"}) {
            CHECK_CONTAINS(list.out, QString("\n%1,").arg(name));
        }
    }

    void helpShowsExamples()
    {
        for (const char* command : {"list", "sample", "fit", "recourse", "whatif"}) {
            const Finished help = icr(QString("%1 --help").arg(command));
            QCOMPARE(help.code, 0);
            CHECK_CONTAINS(help.out.section("Examples:", 1), QString("icr %1").arg(command));
        }
    }

    void samplesPeopleThatItCanReadBack()
    {
        const Finished sampled = icr("sample 5var-skill --rows 6 --seed 3");
        QCOMPARE(sampled.rows().size(), 6);
        QVERIFY(sampled.out != icr("sample 5var-skill --rows 6 --seed 4").out);
        QCOMPARE(icr("sample 5var-skill --rows 6 --seed 3 -o people.csv").out, "");
        const QList<CsvRow> solved = icr("recourse 5var-skill --people people.csv").rows();
        QCOMPARE(solved.size(), 6);
        QCOMPARE(solved[5]["row"], "6");
        QCOMPARE(solved[5]["now:nr_commits"], sampled.rows()[5]["nr_commits"]);
    }

    /// The figures are those of the first person in tests/data/answers/3var-causal.csv.
    void recourseAndWhatIfGiveTheExactAnswer()
    {
        const Finished found = icr("recourse 3var-causal --people person.csv --target 0.95");
        QVERIFY(found.out.startsWith("row,method,target,status,score,cost,confidence,confidence_se,"
                                     "improvement,acceptance,set:x1,set:x2,set:x3"));
        const Finished tried =
            icr("whatif 3var-causal --people person.csv --target 0.95 --set x1=1.4342");
        for (const CsvRow& row : {found.rows().value(0), tried.rows().value(0)}) {
            QCOMPARE(row["status"], "found");
            QCOMPARE(row["set:x1"], "1.4342");
            QCOMPARE(row["set:x2"], "");
            CHECK_NEAR(row["cost"].toDouble(), 1.4, 1e-9);
            CHECK_NEAR(row["improvement"].toDouble(), 0.957965, 1e-5);
            CHECK_NEAR(row["q"].toDouble(), 0.077723, 1e-5);
        }
    }

    void saysWhetherAPlanIsProven()
    {
        const CsvRow proven = icr("recourse 3var-causal --people person.csv").rows().value(0);
        QCOMPARE(proven["proof"], "proven");
        QCOMPARE(proven["cost_lower_bound"], proven["cost"]);
        for (const char* flags : {"--proof 0", "--method icr-sub"}) {
            const CsvRow open =
                icr(QString("recourse 3var-causal --people person.csv %1").arg(flags))
                    .rows()
                    .value(0);
            QCOMPARE(open["proof"], "open");
        }
    }

    void fitKeepsAModelFileAndAuditsIt()
    {
        for (const char* name : {"heart-boosted.onnx", "heart-dart.ubj"}) {
            put(name, must(readFile(sourcePath("tests/data/classifiers") / name)));
        }
        put("few.csv",
            "from,to\nage0,chd69\nsbp0,chd69\nchol0,chd69\nncigs0,chd69\nweight0,sbp0\n");
        const QString fit = "fit --data wcgs.csv --graph few.csv --outcome chd69 --favourable 0 -o "
                            "kept.icr --classifier-file heart-boosted.onnx ";
        CHECK_CONTAINS(icr(fit).messages, "name them in order with --classifier-inputs");
        const Finished fitted =
            icr(fit + "--classifier-inputs age0,weight0,sbp0,chol0,ncigs0,dibpat0 "
                      "--classifier-version heart-dart.ubj");
        QCOMPARE(fitted.code, 0);
        CHECK_CONTAINS(fitted.messages, "\"dibpat0\", which the graph does not connect");
        QVERIFY(QFile::remove(m_folder.filePath("heart-boosted.onnx")));
        const Finished audited = icr("audit kept.icr --limit 5 --group dibpat0");
        CHECK_CONTAINS(audited.out, "\nno_way,dibpat0: 1,");
        CHECK_CONTAINS(audited.out, "\nacceptance_by_versions,honest,");
        CHECK_CONTAINS(icr("recourse wcgs --limit 1 --classifier-file heart-dart.ubj "
                           "--classifier-favourable 1")
                           .messages,
                       "probably the other one");
        put("card.csv", "Points;note;Condition\n2,5;first;x1 >= 1\n1;second;x2 >= 0\n");
        const CsvRow row = icr("recourse 3var-causal --people person.csv --method ce "
                               "--classifier-scorecard card.csv --cut-off 2.5")
                               .rows()
                               .value(0);
        QCOMPARE(row["set:x1"], "1.0342");
    }

    void picksOnePersonByRow()
    {
        const QStringList all = QString(icr("recourse 3var-causal --limit 2").out).split('\n');
        const QString row = all.at(2).section(',', 0, 0);
        QCOMPARE(QString(icr("recourse 3var-causal --row " + row).out),
                 all[0] + '\n' + all[2] + '\n');
        CHECK_CONTAINS(icr("recourse 3var-causal --row 999999").messages,
                       "has no usable row 999999");
    }

    void checksTheOutputBeforeItWorks()
    {
        CHECK_CONTAINS(icr("recourse no-such-project -o /proc/plans.csv").messages,
                       "plans.csv: cannot be written");
        CHECK_CONTAINS(icr("recourse no-such-project -o missing/plans.csv").messages,
                       "there is no folder");
    }

    void knowsTheWindowsPresets()
    {
        QCOMPARE(icr("recourse 3var-causal --limit 1 --preset thorough").code, 0);
    }

    void printsTheWholeFront()
    {
        const QList<CsvRow> front = icr("recourse 3var-causal --people person.csv --front").rows();
        QVERIFY(front.size() > 15);
        QCOMPARE(front[0]["cost"], "0");
        QVERIFY(front.back()["confidence"].toDouble() > 0.99);
        for (qsizetype at = 1; at < front.size(); ++at) {
            QVERIFY(front[at]["cost"].toDouble() > front[at - 1]["cost"].toDouble());
            QVERIFY(front[at]["confidence"].toDouble() > front[at - 1]["confidence"].toDouble());
        }
    }

    void fitsWcgsAndHelpsMostRejectedMen()
    {
        const Finished fitted = icr("fit --data wcgs.csv --graph edges.csv --outcome chd69 "
                                    "--favourable 0 --lock age0 --lock height0 -o heart.icr");
        QVERIFY2(fitted.code == 0, qPrintable(fitted.messages));
        const QList<CsvRow> men =
            Finished{0, must(readFile(sourcePath("datasets/sources/wcgs.csv"))).c_str()}.rows();
        const QList<CsvRow> plans = icr("recourse heart.icr --refits 0").rows();
        QVERIFY(plans.size() > 80);
        int found = 0;
        for (const CsvRow& plan : plans) {
            found += plan["status"] == "found" ? 1 : 0;
            QVERIFY(plan["status"] == "unreachable" || plan["improvement"].toDouble() >= 0.9);
            QCOMPARE(plan["now:chol0"], men[plan["row"].toInt() - 1]["chol0"]);
            for (const char* name : {"age0", "height0", "dbp0", "arcus0"}) {
                QCOMPARE(plan.value(QString("set:") + name, "absent"), "");
            }
            for (const char* name : {"weight0", "sbp0", "chol0", "ncigs0", "dibpat0"}) {
                bool whole = false;
                const QString cell = plan[QString("set:") + name];
                const int value = cell.toInt(&whole);
                const auto someone = [&](auto compare) {
                    return std::ranges::any_of(men, [&](const CsvRow& man) {
                        return !man[name].isEmpty() && compare(man[name].toInt(), value);
                    });
                };
                QVERIFY(cell.isEmpty() ||
                        (whole && someone(std::less_equal()) && someone(std::greater_equal())));
            }
        }
        qInfo("%d of %lld rejected men get an action", found, plans.size());
        QVERIFY(found > 0.8 * static_cast<double>(plans.size()));
    }

    void theThreadCountChangesNoByte()
    {
        for (const char* project : {"5var-nonlinear --front", "wcgs --refits 10"}) {
            const QString command =
                QString("recourse %1 --limit 3 --method ce --method cr-ind "
                        "--method cr-sub --method icr-ind --method icr-sub --threads ")
                    .arg(project);
            const Finished alone = icr(command + "1");
            QVERIFY(alone.rows().size() >= 15);
            QCOMPARE(icr(command + "7").out, alone.out);
        }
    }

#ifdef __linux__
    /// Past its limit on file size, a process is refused as on a full disk. By default it would be
    /// killed.
    void aFullDiskLeavesTheOldFileWhole()
    {
        for (const char* command :
             {"sample wcgs -o old", "recourse 3var-causal --limit 40 -o old",
              "fit --data wcgs.csv --graph edges.csv --outcome chd69 --favourable 0 -o old"}) {
            put("old", "what was there");
            const Finished failed = icr(command, [] {
                limitResource(RLIMIT_FSIZE, 1000);
                std::signal(SIGXFSZ, SIG_DFL);
            });
            QCOMPARE(failed.code, 2);
            CHECK_CONTAINS(failed.messages, "old: cannot be written: File too large");
            QCOMPARE(must(readFile(m_folder.filePath("old").toStdString())), "what was there");
            QVERIFY(
                QDir(m_folder.path()).entryList({".icr-*"}, QDir::Files | QDir::Hidden).isEmpty());
        }
    }
#endif

    void listsSharesAndTabulatesWhatTheWindowSaved()
    {
        const LoadedWork work = workWithEverything();
        put("work.icr", must(serializeWork(work.project, work.notebook)));
        const Finished shared = icr("share work.icr -o shared.icr");
        CHECK_CONTAINS(shared.messages, "1 column that the model does not use: \"diagnosis\"");
        const auto pins = csvRows(icr("pins shared.icr").out.toStdString());
        QCOMPARE(pins.at(0).at("model_changed"), "0");
        QCOMPARE(pins.at(0).at("improvement_now"), pins.at(0).at("improvement"));
        QCOMPARE(icr("study shared.icr --saved --table people").out.toStdString(),
                 peopleCsv(StudyReport(*work.notebook.study->results)));
        CHECK_CONTAINS(icr("study shared.icr --saved --runs 2").messages,
                       "no flag that would change");
        QCOMPARE(icr("share work.icr --model-only -o bare.icr").code, 0);
        CHECK_CONTAINS(icr("study bare.icr --saved").messages, "it holds no results");
        const QString bare = icr("share work.icr --model-only").out;
        QVERIFY(bare.contains("\"equation\"") && !bare.contains("\"values\""));
        QCOMPARE(icr("recourse bare.icr --limit 1").code, 0);
    }

    void replacesPinnedPlansAndAStudyOnlyOnRequest()
    {
        const LoadedWork work = workWithEverything();
        put("kept.icr", must(serializeWork(work.project, work.notebook)));
        const QString fit =
            "fit --data absent.csv --graph absent.txt --outcome y --favourable 1 -o kept.icr";
        CHECK_CONTAINS(icr(fit).messages, "give --replace");
        QCOMPARE(icr("share wcgs -o kept.icr").code, 2);
        QCOMPARE(csvRows(icr("pins kept.icr").out.toStdString()).size(), 1U);

        const QString study = "study kept.icr --saved --folder kept";
        QCOMPARE(icr(study).code, 0);
        QCOMPARE(icr("share kept.icr -o kept/projects/Untitled.icr").code, 0);
        CHECK_CONTAINS(icr(study).messages, "give --replace");
        CHECK_CONTAINS(icr("study kept/projects/Untitled.icr --folder kept --replace").messages,
                       "give --with-tables");

        QCOMPARE(icr("share wcgs -o kept.icr --replace").code, 0);
        QCOMPARE(icr("share 3var-causal -o kept.icr").code, 0);
    }

    void refusesWhatIsPastALimitWithinLittleMemory()
    {
        const std::string noise = "normal(0, 1)";
        std::vector<TypedVariable> dense = manyRoots(301);
        for (TypedVariable& variable : std::span(dense).subspan(200)) {
            variable.equation = repeated("r{} + ", 200) + noise;
        }
        Project forest = projectAround(noise, {}, 300'000);
        forest.classifier = {.kind = ClassifierKind::Forest, .forest = {1000, 64}};
        const std::vector<std::pair<Project, const char*>> cases{
            {projectAround(noise, manyRoots(999)), "1000"},
            {projectAround(noise, dense), "20000 edges"},
            {projectAround(repeated("1+", 100'000) + noise), "100000 characters"},
            {projectAround(std::string(40'000, '(')), "100 deep"},
            {projectAround("categorical(1" + repeated(", 0", 100) + ")"), "2 to 100 values"},
            {projectAround(noise, {}, 2'000'001), "2000000"},
            {projectAround(noise, manyRoots(900), 2'000'000), "50000000 values"},
            {forest, "50000000 leaves"},
            {{}, "larger than the limit"}};
        for (const auto& [project, message] : cases) {
            put("large.icr", serializeProject(project));
            if (project.variables.empty()) {
                std::filesystem::resize_file(m_folder.filePath("large.icr").toStdString(),
                                             largestFile + 1);
            }
            const Finished refused = icr("recourse large.icr", [] {
// The sanitizers reserve terabytes.
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
                limitResource(RLIMIT_DATA, rlim_t{256} << 20U);
#endif
            });
            CHECK_CONTAINS(QString(refused.messages).remove(','), message);
            QCOMPARE(refused.code, 2);
        }
    }

    void takesAndPrintsAnyScript()
    {
        QVERIFY(QDir(m_folder.path()).mkdir("мои 数据"));
        QCOMPARE(icr("sample 3var-causal -o \"мои 数据/δοκιμή.csv\"").code, 0);
        QCOMPARE(must(readFile(m_folder.filePath("мои 数据/δοκιμή.csv").toStdU16String())),
                 icr("sample 3var-causal").out.toStdString());
        CHECK_CONTAINS(icr("recourse \"мои 数据/нет.icr\"").messages, "мои 数据/нет.icr");
    }

    void saysSoWhenNobodyIsRejected()
    {
        put("easy.icr", serializeProject(projectAround("normal(3, 0.1)")));
        const Finished none = icr("recourse easy.icr");
        QCOMPARE(none.code, 0);
        QVERIFY(none.out.startsWith("row,") && none.rows().empty());
        CHECK_CONTAINS(none.messages, "rejects nobody");
    }

    void hugeValuesLeaveNoNanInTheOutput()
    {
        put("huge.icr",
            serializeProject(projectAround("1e300*r0 + normal(0, 1e300)", manyRoots(1))));
        const Finished huge =
            icr("recourse huge.icr --limit 2 --front --method ce --method cr-sub --method icr-ind");
        QVERIFY(huge.rows().size() >= 6);
        QVERIFY(!huge.out.contains("nan") && !huge.out.contains("inf"));
    }

    void unknownProjectListsEveryBuiltInOne()
    {
        const Finished refused = icr("sample nonesuch");
        for (const BuiltInProject& project : builtInProjects()) {
            CHECK_CONTAINS(refused.messages, std::string(project.name).c_str());
        }
    }

    void takesMethodInAnyCaseAndWarnsOfMissingPublishedFigures()
    {
        const Finished study = icr("study wcgs --runs 1 --individuals 1 --method ICR-ind "
                                   "--target 0.9 --published original");
        QCOMPARE(study.rows().value(0)["method"], "icr-ind");
        CHECK_CONTAINS(study.messages, "no figures for wcgs");
    }

    void badInputExitsWithTwoAndOneMessage_data()
    {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, const char* message) {
            QTest::newRow(arguments) << message;
        };
        row("recourse absent.icr", "absent.icr");
        row("recourse broken.icr", "line 2");
        row("recourse sure.icr", "needs both of its values");
        row("recourse later.icr", "version 7");
        row("recourse wcgs --method best", "no method \"best\"");
        row("recourse wcgs --target 90", "between 0 and 1");
        row("recourse wcgs --population 10001", "4 to 10000");
        row("recourse wcgs --generations 100001", "1 to 100000");
        row("sample wcgs --rows 99999999999", "--rows");
        row("recourse 3var-causal --lock x1 --lock x2 --lock x3", "every feature is locked");
        row("recourse 3var-causal --people words.csv", "many");
        row("recourse 3var-causal --people short.csv", "x3");
        row("recourse 7var-covid --people impossible.csv", "row 1: this person is impossible");
        row("whatif 3var-causal --people person.csv --set x9=1", "x9");
        row("whatif 3var-causal --people person.csv --set y=1", "is the outcome");
        row("whatif 3var-causal --people person.csv --set x1=nan", "nan");
        row("fit --data wcgs.csv --graph cycle.csv --outcome chd69 --favourable 0", "cycle");
        row("fit --data wcgs.csv --graph edges.csv --outcome chd69 --favourable 7", "7");
        row("fit --data wcgs.csv --graph edges.csv --outcome chd69 --favourable 0 -o wcgs.csv",
            "input wcgs.csv");
        row("fit --data wcgs.csv --graph edges.csv --outcome chd69 --favourable 0 -o ./edges.csv",
            "input edges.csv");
        row("-o edges.csv graph edges.csv", "input edges.csv");
        row("recourse 3var-causal --people person.csv -o person.csv", "input person.csv");
        row("sample sure.icr -o sure.icr", "input sure.icr");
        row("study wcgs sure.icr -o sure.icr", "input sure.icr");
        row("sample wcgs --rows 1 -o no/folder.csv", "there is no folder");
#ifdef __linux__
        row("sample wcgs --rows 1 -o /dev/full", "No space left");
#endif
    }

    void badInputExitsWithTwoAndOneMessage()
    {
        QFETCH(QString, message);
        const Finished refused = icr(QTest::currentDataTag());
        CHECK_CONTAINS(refused.messages, message);
        QCOMPARE(refused.messages.count('\n'), 1);
        QCOMPARE(refused.code, 2);
        QCOMPARE(refused.out, "");
    }
};

ICR_TEST(CommandLineTest)
#include "CommandLineTest.moc"
