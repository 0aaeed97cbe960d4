#include "core/data/ColumnReading.h"
#include "core/data/ColumnTyping.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/Dates.h"
#include "core/data/TableText.h"
#include "core/io/files/Files.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/TableReader.h"
#include "core/io/tables/Workbook.h"
#include "core/project/fitting/FitProject.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

std::filesystem::path surveyFile(std::string_view name)
{
    return sourcePath("tests/data/tables") / name;
}

/// Each column as it is typed, with a bar after each cell.
QString typedCells(const TextTable& table)
{
    std::string text;
    for (std::size_t at = 0; at < table.columnCount(); ++at) {
        const Column column = must(typeColumn(table, at));
        text += column.name + ':';
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            text += cellText(column, row) + '|';
        }
    }
    return QString::fromStdString(text);
}

/// Style 1 is a built-in date, 2 a date of the user's own, and 3 a number with a unit that has a d
/// in it. No part lies where Excel would put it.
QString sheetCells(std::string_view rows, bool from1904 = false)
{
    const std::vector<Sheet> sheets = must(readXlsx(
        {{"_rels/.rels",
          R"(<Relationships><Relationship Type="http://x/officeDocument" Target="book/main.xml"/></Relationships>)"},
         {"book/main.xml",
          fmt::format(
              R"(<workbook><workbookPr date1904="{}"/><sheets><sheet name="S" r:id="a"/></sheets></workbook>)",
              from1904)},
         {"book/_rels/main.xml.rels",
          R"(<Relationships><Relationship Id="a" Target="/xl/s.xml"/>)"
          R"(<Relationship Type="http://x/sharedStrings" Target="../words.xml"/>)"
          R"(<Relationship Type="http://x/styles" Target="looks.xml"/></Relationships>)"},
         {"words.xml", "<sst><si><t>d_x0061_y_x000D_</t></si><si><r><t>do</t></r><r><t>se</t></"
                       "r><rPh><t>x</t></rPh></si></sst>"},
         {"book/looks.xml",
          R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-407]d\. mmm yy"/><numFmt numFmtId="165" formatCode="0 &quot;mg/dL&quot;;[Red]0"/></numFmts>)"
          R"(<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>)"},
         {"xl/s.xml", fmt::format("<worksheet><sheetData>{}</sheetData></worksheet>", rows)}}));
    return typedCells(must(parseTable(sheets.front().csv())));
}

std::optional<std::vector<double>> datesIn(std::string_view cells)
{
    return readDates(must(parseTable("when\n" + std::string(cells),
                                     {.separator = Separator::Semicolon, .hasHeader = true})),
                     0);
}

} // namespace

class TableFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatGivesTheSameTable_data()
    {
        QTest::addColumn<QString>("file");
        for (const char* file :
             {"survey.csv.gz", "survey.xlsx", "survey.sav", "survey-na-words.csv"}) {
            QTest::newRow(file) << file;
        }
    }

    void everyFormatGivesTheSameTable()
    {
        QFETCH(QString, file);
        QCOMPARE(typedCells(must(readTable(surveyFile(file.toStdString())))),
                 typedCells(must(readTable(surveyFile("survey.csv")))));
    }

    void keepsWhatAFileDeclares()
    {
        const TextTable spss = must(readTable(surveyFile("survey.sav")));
        QVERIFY(!spss.declared(0).label.empty());
        const Column hours = must(typeColumn(must(readTable(surveyFile("survey.xpt"))), 0));
        QCOMPARE(gapCount(hours), 20U);
        QCOMPARE(hours.values.size(), 400U);

        const TextTable weka =
            must(parseTable("% c\n@RELATION r\n@attribute 'a b' real\n@attribute size {small, "
                            "'very, very big', medium, unused}\n@data\n"
                            "1,medium\n?, 'very, very big' % remark\r\n3,small\n"));
        QCOMPARE(typedCells(weka), "a b:1||3|size:medium|very, very big|small|");
        QCOMPARE(must(typeColumn(weka, 1)).levels,
                 (std::vector<std::string>{"small", "very, very big", "medium"}));
        CHECK_CONTAINS(errorOf(parseTable("@relation r\n@attribute a real\n@data\n1,2\n")),
                       "line 4 has 2 values");
    }

    void choosesASheet()
    {
        const std::string bytes = must(readFile(surveyFile("survey.xlsx")));
        const TableFormat format = must(importTable(bytes)).format;
        QCOMPARE(format.sheet, format.sheets.at(1));
        CHECK_CONTAINS(errorOf(importTable(bytes, {.sheet = "other"})),
                       QString::fromStdString(format.sheet));
    }

    void asksWhichOfTwoLongSheetsIsTheTable()
    {
        const auto path = sourcePath("tests/data/sheets/two-sheets.xlsx");
        QCOMPARE(proposalsOf(must(importTableFile(path)).notes),
                 (std::vector<Answer>{{Choice::Sheet, {}, {"Last year"}}}));
        QVERIFY(must(importTableFile(path, {.sheet = "Last year"})).notes.empty());
    }

    void readsWhatASheetShowsOrAsks()
    {
        const auto proposalsOn = [](const char* file) {
            Inquiry inquiry;
            must(readColumn(must(readTable(sourcePath("tests/data/sheets") / file)), 1, {},
                            inquiry));
            return proposalsOf(inquiry.diagnostics());
        };
        QCOMPARE(proposalsOn("mixed-percent.xls").at(0).choice, Choice::BarePercent);
        QCOMPARE(proposalsOn("label-apart.sav"),
                 (std::vector<Answer>{{Choice::Missing, "v", {"Can't choose"}}}));
        const TextTable merged = must(readTable(sourcePath("tests/data/sheets/merged-down.xlsx")));
        QCOMPARE(gapCount(must(typeColumn(merged, 1))), 0U);
        QCOMPARE(merged.cell(9, 1), "south");
    }

    void workbookReadsTheSameHoweverItIsLaidOut()
    {
        const QString plain = sheetCells(
            R"(<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row><row><c s="1"><v>45292</v></c><c><v>2.5</v></c></row>)"
            R"(<row><c s="1"><v>45475</v></c><c><v>7</v></c></row>)");
        QCOMPARE(plain, "day:2024|2024.5|dose:2.5|7|");
        QCOMPARE(
            sheetCells(
                R"(<row r="2"><c r="C2" t="inlineStr"><is><t>A "title"</t></is></c></row>)"
                R"(<row r="4"><c r="C4" t="s"><v>0</v></c><c r="D4" t="s"><v>1</v></c><c r="F4" s="1"/></row>)"
                R"(<row r="5"><c r="C5" s="2"><v>43830.25</v></c><c r="D5" t="inlineStr"><is><t> 2.5</t></is></c></row><row r="6"/>)"
                R"(<row r="9"><c r="C9" t="str"><v>2.7.2024</v></c><c r="D9" s="3"><v>7</v></c></row>)",
                true),
            plain);
    }

    void refusesWhatIsDamagedOrSwells()
    {
        for (const char* file : {"survey.csv.gz", "survey.xlsx", "survey.sav"}) {
            const std::string bytes = must(readFile(surveyFile(file)));
            QVERIFY2(!importTable(bytes.substr(0, bytes.size() / 2)), file);
        }
        // Members of a gzip file may follow one another. Each of these is a megabyte of zeros.
        const std::string member = must(readFile(surveyFile("zeros.gz")));
        std::string many;
        for (int count = 0; count < 100; ++count) {
            many += member;
        }
        CHECK_CONTAINS(errorOf(importTable(many)), "unpacks to more than 64 MB");
    }

    void readsDatesOnlyWhereTheyAreClear()
    {
        const std::vector<double> middle{2024.5, 2023.9973};
        for (const char* cells : {"2024-07-02\n2023-12-31T23:00", "20240702\n20231231",
                                  "2.7.2024\n31.12.2023", "2 Jul 2024\nDecember 31, 2023",
                                  "7/2/2024\n12/31/2023", "02/07/2024 10:30\n31/12/2023"}) {
            QVERIFY2(datesIn(cells) == middle, cells);
        }
        for (const char* cells :
             {"7/2/2024\n1/3/2023", "20240702\n20231331", "2024-02-30\n2024-02-01", "1.5\n2.5"}) {
            QVERIFY2(!datesIn(cells), cells);
        }
    }

    void readsTheHeadersOfRAndPandas()
    {
        QCOMPARE(typedCells(must(parseTable("\"a\" \"b\"\n\"2\" 22 \"yes\"\n\"5\" 15 \"no\"\n"))),
                 "a:22|15|b:yes|no|");
        QCOMPARE(must(parseTable("0,1,2\n0.3,4,1\n0.2,7,0\n")).rowCount(), 2U);
    }

    void threeFilesOfOneStudyGiveTheSameEquations()
    {
        if (!std::filesystem::exists(sharedPath("data/public"))) {
            QSKIP("The public tables are not here");
        }
        const Diagram graph = must(readGraph(sharedPath("data/public/nhefs.edges.csv"))).diagram;
        // The workbook lacks the labels by which the other two declare this lock and this code.
        FitOptions options{"death", "0", {"school"}};
        options.answers = {{Choice::Missing, "hbp", {"2"}}};
        std::set<std::string> models;
        for (const char* file : {"nhefs.dta", "nhefs.sas7bdat", "NHEFS.xls"}) {
            const TextTable table = must(readTable(sharedPath("data/public") / file));
            QCOMPARE(table.rowCount(), 1629U);
            const FittedProject fitted = must(fitProject(table, graph, options));
            std::string equations;
            for (const ProjectVariable& variable : fitted.project.variables) {
                equations += variable.definition.equation;
            }
            models.insert(equations);
        }
        QCOMPARE(models.size(), 1U);
    }
};

ICR_TEST(TableFormatsTest)
#include "TableFormatsTest.moc"
