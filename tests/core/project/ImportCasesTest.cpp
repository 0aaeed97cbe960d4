#include "core/base/DiagnosticWords.h"
#include "core/base/Inquiry.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/TableText.h"
#include "core/data/Weighting.h"
#include "core/import/ImportOrder.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/People.h"
#include "core/project/document/Variables.h"
#include "core/recourse/Recourse.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

/// A file of tests/data, imported with every proposal taken.
struct ImportedCase {
    Project project;
    Inquiry inquiry;

    explicit ImportedCase(const std::string& file, FitOptions options = {})
    {
        const std::filesystem::path path = sourcePath("tests/data/" + file);
        const std::filesystem::path own =
            sourcePath("tests/data/" + file.substr(0, file.find('.')) + ".edges.csv");
        options.outcome = file.starts_with("sheets") ? "y" : "ok";
        options.favourable = "1";
        options.assume = true;
        const ImportOrder order{
            file, std::make_shared<const ImportedTable>(must(importTableFile(path))),
            must(readGraph(exists(own) ? own : path.parent_path() / "edges.csv")).diagram, options};
        project = must(makeProject(order, inquiry, {})).project;
    }

    const Column& column(std::string_view name) const { return *project.table->find(name); }
    std::size_t rows() const { return project.table->rowCount(); }

    std::vector<DiagnosticCode> asked() const
    {
        std::vector<DiagnosticCode> codes;
        for (const Diagnostic& one : inquiry.diagnostics()) {
            if (one.isOpen()) {
                codes.push_back(one.code);
            }
        }
        return codes;
    }

    QString notes() const
    {
        return QString::fromStdString(
            fmt::format("{}", fmt::join(describeNotes(inquiry.diagnostics()), " ")));
    }

    /// The variables that the plans of the first rejected people change.
    std::set<std::string> advised() const
    {
        const Scenario scenario = must(prepare(project));
        const std::vector<Person> rejected = scenario.rejected();
        std::set<std::string> names;
        for (const Person& person : std::span(rejected).first(15)) {
            const auto result = must(findRecourse(scenario.context, person.values, {}));
            for (const Change& change : result.recommendations[0].plan.action) {
                names.insert(scenario.context.model.name(change.node));
            }
        }
        return names;
    }
};

using AskedCodes = std::vector<DiagnosticCode>;
using LevelNames = std::vector<std::string>;

} // namespace

class ImportCasesTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheseCells_data()
    {
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("cells");
        QTest::newRow("cells/null-number.csv") << "hours"
                                               << "|3.4|2.4";
        QTest::newRow("cells/units.csv") << "hours"
                                         << "4|5|11";
        QTest::newRow("cells/duration.csv") << "sleep"
                                            << "6.25|7.166666666666667|6.15";
        QTest::newRow("cells/gbk.csv") << "job"
                                       << "经理|经理|职员";
        QTest::newRow("cells/cp1251.csv") << "курит"
                                          << "да|да|нет";
        QTest::newRow("sheets/errors.xls") << "v"
                                           << "7.7||5.5";
        QTest::newRow("sheets/unit-mgdl.xls") << "v"
                                              << "107.7|107.1|105.5";
        QTest::newRow("sheets/formula.xls") << "v"
                                            << "15.4|14.2|11";
        QTest::newRow("sheets/hidden-sheet.xlsx") << "v"
                                                  << "7.7|7.1|5.5";
        QTest::newRow("sheets/quarters.dta") << "v"
                                             << "2010|";
        QTest::newRow("sheets/quarter.sav") << "v"
                                            << "1234567.25|";
    }

    void readsTheseCells()
    {
        QFETCH(QString, column);
        QFETCH(QString, cells);
        const ImportedCase read(QTest::currentDataTag());
        const Column& own = read.column(column.toStdString());
        const QString first = QString::fromStdString(
            fmt::format("{}|{}|{}", cellText(own, 0), cellText(own, 1), cellText(own, 2)));
        QCOMPARE(first.left(cells.size()), cells);
        QVERIFY(read.asked().empty());
    }

    void aCleanTableRaisesNoQuestionAndOnlyItsLockIsTold()
    {
        const ImportedCase base("cells/base.csv");
        QVERIFY(base.asked().empty());
        QCOMPARE(base.notes(), "\"age\" is locked, since nobody can be asked to change it.");
    }

    void theBuiltInSourcesRaiseNoQuestion()
    {
        for (const auto& [name, outcome, favourable] :
             {std::tuple{"wcgs", "chd69", "0"},
              {"heart_disease", "diameter narrowing", "0"},
              {"german_credit", "class", "good"}}) {
            const std::string path = sourcePath("datasets/sources").string() + '/' + name;
            QCOMPARE(errorOf(fitProject(must(readTable(path + ".csv")),
                                        must(readGraph(path + ".edges.csv")).diagram,
                                        {outcome, favourable})),
                     "no error");
        }
    }

    void gapsAreGaps()
    {
        const ImportedCase dash("cells/level-dash.csv");
        QCOMPARE(dash.column("smokes").levels, (LevelNames{"no", "yes"}));
        CHECK_CONTAINS(dash.notes(), "\"-\" in \"smokes\" is read as a missing value");
        const ImportedCase labelled("cells/partly-labelled.sav");
        QCOMPARE(summarize(labelled.column("effort").values).max, 7.0);
        CHECK_CONTAINS(labelled.notes(), "Don't know");
        QVERIFY(dash.asked().empty() && labelled.asked().empty());
    }

    void codesAreAskedAbout()
    {
        const ImportedCase outcome("cells/outcome-99.csv");
        QCOMPARE(outcome.asked(), AskedCodes{DiagnosticCode::OtherOutcomeValue});
        QCOMPARE(gapCount(outcome.column("ok")), 135U);
        const ImportedCase code("cells/code99.csv");
        QCOMPARE(code.asked(), AskedCodes{DiagnosticCode::SuspectCode});
        QVERIFY(summarize(code.column("hours").values).max < 30);
    }

    void anOpenQuestionStopsTheFit()
    {
        const auto fitted = fitProject(
            must(readTable(sourcePath("tests/data/cells/code99.csv"))),
            must(readGraph(sourcePath("tests/data/cells/edges.csv"))).diagram, {"ok", "1"});
        CHECK_CONTAINS(errorOf(fitted), "\"hours\" is 99 in");
        QCOMPARE(fitted.error().kind, ErrorKind::OpenQuestion);
    }

    void aLevelCalledNaCanBeKept()
    {
        QCOMPARE(ImportedCase("cells/na-level.csv").asked(),
                 AskedCodes{DiagnosticCode::GapOrLevel});
        const ImportedCase kept("cells/na-level.csv",
                                {.answers = {{Choice::NotMissing, "market", {"NA"}}}});
        QCOMPARE(kept.column("market").levels, (LevelNames{"AS", "EU", "NA"}));
        const ImportedCase labelled("sheets/label-na.sav");
        QCOMPARE(labelled.column("v").levels.size(), 3U);
        QVERIFY(kept.asked().empty() && labelled.asked().empty());
        QCOMPARE(gapCount(kept.column("market")) + gapCount(labelled.column("v")), 0U);
    }

    void scalesAndLimits()
    {
        const ImportedCase top("cells/top-coded.csv");
        QCOMPARE(top.column("cards").levels, (LevelNames{"0", "1", "2+"}));
        QVERIFY(top.column("cards").kind == ValueKind::Ordered && top.asked().empty());
        const ImportedCase scales("cells/scales.csv");
        QCOMPARE(scales.asked(), AskedCodes{DiagnosticCode::ScaleOrder});
        QCOMPARE(scales.column("revises").levels,
                 (LevelNames{"Never", "Rarely", "Sometimes", "Often", "Always"}));
        QCOMPARE(scales.column("minutes").levels,
                 (LevelNames{"<20", "20-39", "40-59", "60-79", "80+"}));
        QCOMPARE(ImportedCase("cells/below-limit.csv").asked(),
                 AskedCodes{DiagnosticCode::LimitValue});
        QCOMPARE(ImportedCase("cells/pct.csv").asked(), AskedCodes{DiagnosticCode::MixedPercent});
    }

    void rowsThatAreNoPeopleAreLeftOut()
    {
        for (const char* file : {"cells/total-row.csv", "cells/footnote.csv"}) {
            const ImportedCase read(file);
            QCOMPARE(read.rows(), 200U);
            CHECK_CONTAINS(read.notes(), "is left out");
        }
        const ImportedCase survey("cells/survey-3-headers.csv");
        QCOMPARE(survey.rows(), 500U);
        QCOMPARE(findVariable(survey.project, "Q2")->label, "How well do you sleep?");
        for (const char* file : {"cells/merged.xlsx", "cells/zipped.csv.zip"}) {
            QCOMPARE(must(readTable(sourcePath("tests/data") / file)).names(),
                     (LevelNames{"hours", "sleep", "ok"}));
        }
        CHECK_CONTAINS(ImportedCase("sheets/hidden-sheet.xlsx").notes(), "hidden sheets");
    }

    void datesAgeAndSexAreLocked()
    {
        const ImportedCase dates("sheets/ambiguous-dates.csv");
        QCOMPARE(dates.asked(), AskedCodes{DiagnosticCode::DateOrder});
        for (const ImportedCase& read : {dates, ImportedCase("sheets/quarters.dta")}) {
            QCOMPARE(findVariable(read.project, "v")->rule.change, Permission::Locked);
        }
        QCOMPARE(ImportedCase("advice/agesex.csv").advised(), std::set<std::string>{"hours"});
    }

    void weightsAreUsedAndTheirKindIsAsked()
    {
        const ImportedCase declared("sheets/weighted.sav");
        QCOMPARE(declared.asked(), AskedCodes{DiagnosticCode::WeightKind});
        const std::vector<double>& counts = declared.project.table->weighting.counts;
        QCOMPARE(totalWeight(counts, 0), 600.0);
        CHECK_NEAR(summarize(declared.column("y").values, counts).mean, 0.9, 1e-12);
        QCOMPARE(ImportedCase("sheets/weighted.sav", {.unweighted = true}).rows(), 120U);

        const ImportedCase whole("advice/whole-weights.csv", {.steps = {WeighRows{"wt"}}});
        QCOMPARE(whole.asked(), AskedCodes{DiagnosticCode::WeightKind});
        QVERIFY(whole.rows() == 300 && !whole.advised().contains("charm"));
        QVERIFY(
            ImportedCase("tables/weights.csv", {.steps = {WeighRows{"count"}}}).asked().empty());
    }

    void aRepeatedIdentifierIsAskedAboutAndMakesTheClusters()
    {
        const ImportedCase repeated("advice/repeated.csv");
        QCOMPARE(repeated.asked(), AskedCodes{DiagnosticCode::RepeatedIdentifier});
        QVERIFY(repeated.advised().empty());
        const ImportedCase apart("advice/repeated.csv", {.answers = {{Choice::IndependentRows}}});
        const std::vector<double> ids =
            ImportedCase("cells/private.csv").column("patient_id").values;
        QCOMPARE(std::ranges::max(ids),
                 static_cast<double>(std::set(ids.begin(), ids.end()).size()));
        QVERIFY(apart.asked().empty() && apart.project.table->weighting.isPlain());
    }

    void aProjectHoldsNoColumnThatItDoesNotUse()
    {
        const std::string saved = serializeProject(ImportedCase("cells/private.csv").project);
        for (const char* name : {"\"ssn\"", "\"phone\"", "Example", "\"hiv\""}) {
            QVERIFY2(saved.find(name) == std::string::npos, name);
        }
    }

    void otherPeopleAreReadByTheSavedAnswers()
    {
        const auto hoursOf = [](const char* file, const char* cell) {
            const Project project =
                must(parseProject(serializeProject(ImportedCase(file).project))).project;
            const Context context = must(prepare(project)).context;
            const auto read =
                readPeople(must(parseTable(fmt::format(
                               "age,job,income,hours,smokes,mood\n40,clerk,2000,{},no,0\n", cell))),
                           project, context);
            return read ? QString::number(
                              read->people[0].values[*context.model.graph().find("hours")])
                        : errorOf(read);
        };
        QCOMPARE(hoursOf("cells/units.csv", "7 h"), "7");
        CHECK_CONTAINS(hoursOf("cells/units.csv", "7 min"), "\"7 min\" is not a number");
        QCOMPARE(hoursOf("cells/code99.csv", "99"), "nan");
    }

    void aComputedValueIsThePersonsOwnUnlessItIsOutOfDate()
    {
        std::string csv = "rent,food,spent,ok\n";
        for (int row = 0; row < 200; ++row) {
            const double rent = 300 + row * 37 % 101 * 3.1;
            const double food = 100 + row * 53 % 89 * 2.3;
            csv += fmt::format("{:.1f},{:.1f},{:.0f},{}\n", rent, food, rent + food, row % 3 % 2);
        }
        const Project project = must(fitProject(must(parseTable(csv)), Diagram(),
                                                {.outcome = "ok",
                                                 .favourable = "1",
                                                 .unconnected = {"rent", "food", "spent", "ok"}}))
                                    .project;
        QVERIFY(findVariable(project, "spent")->definition.computed);
        const Context context = must(prepare(project)).context;
        const auto spentOf = [&](const char* people) {
            return must(readPeople(must(parseTable(people)), project, context))
                .people[0]
                .values[*context.model.graph().find("spent")];
        };
        QCOMPARE(spentOf("rent,food,spent\n400.2,150.1,550\n"), 550);
        CHECK_NEAR(spentOf("rent,food,spent\n450.2,150.1,550\n"), 600.3, 0.1);
        CHECK_NEAR(spentOf("rent,food,spent\n400.2,150.1,\n"), 550.3, 0.1);
        CHECK_NEAR(spentOf("rent,food\n400.2,150.1\n"), 550.3, 0.1);
        QCOMPARE(spentOf("rent,food,spent\n400.2,,550\n"), 550);
    }

    void aSumThatIsRoundedToHundredsIsComputed()
    {
        std::string csv = "wage,bonus,total,ok\n";
        for (int row = 0; row < 300; ++row) {
            const int wage = 2000 + row * 37 % 101 * 23;
            const int bonus = 100 + row * 53 % 89 * 17;
            csv += fmt::format("{},{},{},{}\n", wage, bonus, (wage + bonus + 50) / 100 * 100,
                               row % 3 % 2);
        }
        const FitOptions options{
            .outcome = "ok", .favourable = "1", .unconnected = {"wage", "bonus", "total", "ok"}};
        const Project project = must(fitProject(must(parseTable(csv)), Diagram(), options)).project;
        QVERIFY(findVariable(project, "total")->definition.computed);
    }

    void namesAFormatThatIsNotRead()
    {
        using namespace std::string_view_literals;
        CHECK_CONTAINS(errorOf(parseTable("PAR1\x15\x04\x15\x00PAR1"sv)), "Parquet");
        CHECK_CONTAINS(errorOf(parseTable("RDX3\nX\n\0\0\0\3"sv)), "RData");
        CHECK_CONTAINS(errorOf(parseTable("[{\"a\": 1, \"b\": 2}, {\"a\": 3, \"b\": 4}]")), "JSON");
    }

    void namesInSingleQuotesLoseThem()
    {
        QCOMPARE(must(parseTable("'a' 'b'\n1 2\n3 4\n")).names(), (LevelNames{"a", "b"}));
    }

    void columnsOfOneNameAndTheSameValuesAreOne()
    {
        QCOMPARE(must(parseTable("a,b,a,b\n1,2,1,3\n4,5,4,5\n")).names(),
                 (LevelNames{"a", "b (1)", "b (2)"}));
    }
};

ICR_TEST(ImportCasesTest)
#include "ImportCasesTest.moc"
