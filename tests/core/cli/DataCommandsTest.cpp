#include "core/base/Numbers.h"
#include "core/io/files/Files.h"
#include "core/io/tables/TableReader.h"
#include "tests/support/Checks.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace icr;
using namespace icr::test;

class DataCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    int m_code = -1;
    QString m_messages;

    QString icr(const QString& arguments)
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(programPath("icr"), QProcess::splitCommand(arguments));
        m_code = process.waitForFinished(600'000) ? process.exitCode() : -1;
        m_messages = process.readAllStandardError();
        return process.readAllStandardOutput();
    }

    void put(const char* name, std::string_view text) const
    {
        must(writeFile(m_folder.filePath(name).toStdString(), text));
    }

private slots:
    void initTestCase()
    {
        put("loans.csv", must(readFile(sourcePath("datasets/sources/german_credit.csv"))));
        put("graph.txt", "dag { age -> employment -> class term -> class }");
        put("cycle.txt", "dag { age -> class -> age alone }");
    }

    void saysWhyItLockedAColumnOfDates()
    {
        std::string table = "joined,x,y\n";
        for (int row = 0; row < 200; ++row) {
            table += fmt::format("{}-03-14,{},{}\n", 2000 + row % 20, row % 13,
                                 row % 13 + row % 7 > 8 ? 1 : 0);
        }
        put("dated.csv", table);
        put("dated.txt", "y ~ joined + x");
        const QString fit =
            "fit --data dated.csv --graph dated.txt --outcome y --favourable 1 -o dated.icr";
        icr(fit + " --lock X");
        CHECK_CONTAINS(m_messages, "\"joined\" holds dates, which are read in years.");
        CHECK_CONTAINS(m_messages, "\"joined\" is locked");
        icr(fit + " --unlock joined");
        CHECK_CONTAINS(m_messages, "A plan may change \"joined\" and \"x\"");
        QVERIFY(!m_messages.contains("is locked"));
    }

    void listsAllQuestionsAtOnceWithFlagsThatAnswerThem()
    {
        std::string table = "hours;crp;share;day;effort;ok\n";
        for (int row = 0; row < 300; ++row) {
            table += fmt::format("{};{};{}{};0{}/03/2021;{};{}\n", row % 20 == 0 ? 999 : row % 13,
                                 row % 9 == 0 ? "<1" : fmt::format("{},5", 1 + row % 17),
                                 10 + row % 23, row % 2 == 0 ? "%" : "", 1 + row % 7,
                                 std::array{"low", "medium", "high"}.at(row % 3U),
                                 row % 31 == 0            ? -9
                                 : row % 13 + row % 5 > 8 ? 1
                                                          : 0);
        }
        put("doubts.csv", table);
        put("doubts.txt", "ok ~ hours + crp + share + day + effort");
        const QString fit = "fit --data doubts.csv --graph doubts.txt --outcome ok --favourable 1";
        QCOMPARE(icr(fit), "");
        QCOMPARE(m_code, 2);
        CHECK_CONTAINS(m_messages, "6 questions are open");
        QString flags;
        for (const QString& line : m_messages.split('\n').filter("(proposed)")) {
            flags += ' ' + line.trimmed().section("  ", 0, 0).replace('\'', '"');
        }
        icr(fit + flags + " -o answered.icr");
        QVERIFY2(m_code == 0 && !m_messages.contains("Assumed"), qPrintable(m_messages));
        icr(fit + " --assume -o assumed.icr");
        QCOMPARE(m_messages.count("Assumed"), 6);
        const QString plans = icr("recourse answered.icr --limit 2");
        QCOMPARE(icr("recourse assumed.icr --limit 2"), plans);
        QCOMPARE(plans.count('\n'), 3);

        icr("suggest --data doubts.csv --resamples 0");
        CHECK_CONTAINS(m_messages, "--missing hours=999");
        QCOMPARE(m_code, 2);
        icr("suggest --data doubts.csv --resamples 0 --missing ok=-9" + flags);
        QCOMPARE(m_code, 0);

        // The project's answers hold for other people, and the flags reach their file.
        put("others.csv", "title\nhours|crp|share|day|effort\n3|<1|12%|04/03/2021|low\n");
        const QString row =
            icr("whatif assumed.icr --people others.csv --set hours=5 --separator pipe "
                "--title-rows 1 --read-as crp=<1->0.75");
        CHECK_CONTAINS(row + m_messages, ",0.75,");
    }

    void asksWhichProgramWroteAMatrix()
    {
        put("matrix.csv", must(readFile(sourcePath("tests/data/syntax/matrix.csv"))));
        QCOMPARE(icr("graph matrix.csv"), "");
        QCOMPARE(m_code, 2);
        CHECK_CONTAINS(m_messages, "--matrix pcalg");
        CHECK_CONTAINS(icr("graph matrix.csv --matrix pcalg"), "income,ok,->");
        QCOMPARE(m_messages, "");
        CHECK_CONTAINS(icr("graph matrix.csv --assume"), "income,ok,->");
        CHECK_CONTAINS(m_messages, "Assumed");
    }

    void goesFromATableToASuggestionAndItsDoubts()
    {
        const QString suggest = "suggest --data loans.csv --tier age --tier employment,duration "
                                "--tier class --require duration=class";
        const QString edges = icr(suggest);
        QVERIFY(edges.startsWith("from,to,type,support"));
        CHECK_CONTAINS(icr(suggest + " --columns age --resamples 5"), "duration,class,->,\n");
        CHECK_CONTAINS(m_messages, "hypothesis");
        icr(suggest + " --require class=age");
        CHECK_CONTAINS(m_messages, "put its effect first");
        icr(suggest + " --columns age --forward --to dagitty -o forward.txt");

        put("hidden.txt", "dag { age -> class <- duration  duration <-> class }");
        const QString fit = "fit --data loans.csv --graph hidden.txt --outcome class --favourable "
                            "good --lock age --unproven-steps -o hidden.icr";
        icr(fit);
        CHECK_CONTAINS(m_messages, "see --hidden");
        icr(fit + " --hidden duration=0.2,class=-0.3");
        QCOMPARE(m_code, 0);
        QVERIFY(!m_messages.contains("names one variable"));
        icr(fit + " --hidden duration=0.2 --hidden class=-0.3");
        CHECK_CONTAINS(m_messages, "--hidden duration=0.2 names one variable");
        icr("fit --data loans.csv --graph forward.txt --outcome class --favourable good --lock age "
            "-o forward.icr");
        put("rival.txt", "class ~ duration");
        const QString doubts = icr("doubt forward.icr --against rival.txt --set duration=6");
        for (const char* kind : {",plan,duration=6,", ",reversed,duration -> class,",
                                 ",rival,rival.txt,", ",tipping-point,", ",partly,"}) {
            CHECK_CONTAINS(doubts, kind);
        }
        CHECK_CONTAINS(
            icr("recourse forward.icr --limit 3 --target 0.7 --against rival.txt --robust"),
            ",found,");
        CHECK_CONTAINS(icr("doubt hidden.icr --set duration=6"), ",hidden,");
    }

    void opensANetworkWithoutATable()
    {
        put("exam.bif", must(readFile(sourcePath("tests/fuzz/inputs/bif/exam.bif"))));
        icr("fit --graph exam.bif --outcome passes --favourable well --favourable barely -o "
            "exam.icr");
        CHECK_CONTAINS(m_messages, "assumed noise");
        CHECK_CONTAINS(icr("recourse exam.icr --limit 9 --method icr-sub"), ",0.95,");
        icr("fit --graph graph.txt --outcome class --favourable good");
        CHECK_CONTAINS(m_messages, "--data is required");
    }

    void fitsWithOverridesAndRecommendsCautiously()
    {
        const QString fit =
            "fit --data loans.csv --graph graph.txt --outcome class --favourable good";
        icr(fit);
        QCOMPARE(m_code, 2);
        CHECK_CONTAINS(m_messages, "no column for the graph's node \"term\"");
        icr(fit + " --match term=duration --levels employment=unemployed,<1,1<=X<4,4<=X<7,>=7"
                  " --mechanism class=linear -o loans.icr");
        QCOMPARE(m_code, 0);
        CHECK_CONTAINS(icr("check loans.icr"), "ordered logit,1000");
        CHECK_CONTAINS(icr("check loans.icr --independences"), "not rejected");

        const TextTable plans = must(
            parseTable(icr("recourse loans.icr --limit 3 --target 0.75 --cautious").toStdString()));
        QCOMPARE(plans.rowCount(), 3U);
        for (std::size_t row = 0; row < plans.rowCount(); ++row) {
            QVERIFY(plans.cell(row, *plans.findColumn("status")) == "found");
            QVERIFY(*parseNumber(plans.cell(row, *plans.findColumn("confidence_low"))) >= 0.75);
        }
    }

    void fitSaysWhatItsFlagsDoToGraphAndRules()
    {
        const QString fit = "fit --data loans.csv --graph graph.txt --outcome class --favourable "
                            "good --match term=duration";
        icr(fit + " --equation class=bernoulli(sigmoid(age/30-duration/30))");
        CHECK_CONTAINS(m_messages, "removes the edge from \"employment\" to \"class\"");
        CHECK_CONTAINS(m_messages, "adds the edge from \"age\" to \"class\"");
        CHECK_CONTAINS(m_messages, R"("age" is locked)");
        icr(fit + " --only-up age --only-down age");
        QCOMPARE(m_code, 2);
    }

    void fitKeepsToARequiredDirection()
    {
        const QString fit = "fit --data loans.csv --graph graph.txt --outcome class --favourable "
                            "good --match term=duration -o held.icr";
        icr(fit);
        CHECK_CONTAINS(icr("check held.icr --effects"),
                       QRegularExpression("duration,class,12,24,good,-0.*,sure"));
        icr(fit + " --raises duration=class");
        CHECK_CONTAINS(icr("check held.icr --effects"),
                       QRegularExpression("duration,class,12,24,good,0[.,].*,required"));
        icr(fit + " --raises duration=class --lowers duration=class");
        CHECK_CONTAINS(m_messages, "cannot both raise and lower");
        icr(fit + " --lowers age=class");
        CHECK_CONTAINS(m_messages, R"(--lowers: there is no arrow from "age" to "class")");
    }

    void everyRuleHasAFlag()
    {
        const QString project =
            icr("fit --data loans.csv --graph graph.txt --outcome class --favourable good --match "
                "term=duration --min duration=9 --max duration=none"
                " --cost duration=2 --step duration=3 --smallest-move duration=6 --largest-move "
                "duration=12 --pricing duration=unit"
                " --never employment=unemployed --never \"employment=<1->>=7\" --missing age=19 "
                "--unproven-steps");
        CHECK_CONTAINS(
            project,
            QRegularExpression(
                R"("cost": 2, "step": 3, "min": 9, "smallestMove": 6, "largestMove": 12)"));
        CHECK_CONTAINS(project, R"("never": [{"to": 4}, {"from": 2, "to": 3}])");
        CHECK_CONTAINS(m_messages, R"(2 in "age")");
        QVERIFY(!project.contains("provenSteps"));
    }

    void stepsConstraintsAndAimsHaveFlags()
    {
        icr("fit --data loans.csv --graph graph.txt --outcome class --favourable good --match "
            "term=duration --lock age"
            " --filter \"age >= 30\" --merge \"employment=<1,unemployed->new\" --constraint "
            "\"duration >= 15\" --unproven-steps -o steps.icr");
        QCOMPARE(m_code, 0);
        // The second row is of someone aged 22.
        icr("recourse steps.icr --row 2");
        QCOMPARE(m_code, 2);
        const TextTable plans =
            must(parseTable(icr("recourse steps.icr --row 4 --budget 9").toStdString()));
        const auto cell = [&](const char* name) {
            return plans.cell(0, plans.findColumn(name).value());
        };
        QVERIFY(cell("set:duration") == "15" && cell("observed") == "good");

        put("people.csv", "age,employment,duration\n40,unemployed,36\n40,retired,36\n50,>=7,48\n");
        QCOMPARE(
            must(parseTable(
                     icr("recourse steps.icr --people people.csv --risk-cut 0.2").toStdString()))
                .rowCount(),
            3U);
        CHECK_CONTAINS(m_messages, "retired");
    }

    void theGraphsDoubtReachesOnlyThePlansThatItWouldMove()
    {
        const auto doubtsOf = [&](const QString& command) {
            const TextTable plans = must(parseTable(icr(command).toStdString()));
            return QString::fromUtf8(plans.cell(0, plans.findColumn("doubts").value()));
        };
        QVERIFY(!doubtsOf("recourse wcgs --limit 1").contains("graph"));
        CHECK_CONTAINS(m_messages, "The table rejects");
        CHECK_CONTAINS(doubtsOf("recourse german-credit --row 64 --risk-cut 0.3"), "graph");
        CHECK_CONTAINS(m_messages, "missing arrows");
    }

    void whatIfRepeatsTheFiguresOfARecommendation()
    {
        for (const QString method : {"cr-sub", "icr-sub", "cr-ind"}) {
            const TextTable plans = must(
                parseTable(icr("recourse 5var-skill --limit 4 --method " + method).toStdString()));
            for (std::size_t row = 0; row < plans.rowCount(); ++row) {
                QString command = "whatif 5var-skill --method " + method + " --row " +
                                  QString::fromUtf8(plans.cell(row, 0));
                for (std::size_t column = 0; column < plans.columnCount(); ++column) {
                    if (plans.names()[column].starts_with("set:") &&
                        !plans.cell(row, column).empty()) {
                        command += QString::fromStdString(
                            fmt::format(" --set {}={}", plans.names()[column].substr(4),
                                        plans.cell(row, column)));
                    }
                }
                const TextTable again = must(parseTable(icr(command).toStdString()));
                for (const char* name : {"confidence", "confidence_se", "improvement",
                                         "improvement_se", "acceptance", "acceptance_se"}) {
                    const std::size_t column = plans.findColumn(name).value();
                    CHECK_NEAR(*parseNumber(again.cell(0, column)),
                               *parseNumber(plans.cell(row, column)), 1e-9);
                }
            }
        }
    }

    void aCycleIsAWarningForGraphAndAnErrorForFit()
    {
        QCOMPARE(icr("graph cycle.txt"), "from,to,type\nage,class,->\nclass,age,->\nalone,,\n");
        QCOMPARE(m_code, 0);
        CHECK_CONTAINS(m_messages, "is a cycle");
        icr("fit --data loans.csv --graph cycle.txt --outcome class --favourable good");
        QCOMPARE(m_code, 2);
        CHECK_CONTAINS(m_messages, "is a cycle");
    }

    void cautionNeedsAFittedModel()
    {
        icr("recourse 3var-causal --limit 1 --cautious");
        QCOMPARE(m_code, 2);
        CHECK_CONTAINS(m_messages, "fitted from a table");
    }
};

ICR_TEST(DataCommandsTest)
#include "DataCommandsTest.moc"
