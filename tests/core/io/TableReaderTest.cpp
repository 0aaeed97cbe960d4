#include "core/io/tables/TableReader.h"

#include "core/base/Numbers.h"
#include "core/data/ColumnTyping.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/CsvWriter.h"
#include "tests/support/Checks.h"
#include "tests/support/Diagrams.h"

#include <QStringEncoder>

using namespace icr;
using namespace icr::test;
using namespace std::string_literals;

namespace {

/// `name=value value; ...` after typing each column, or the first error.
QString summary(std::string_view bytes, const TableOptions& options = {})
{
    const Result<TextTable> table = parseTable(bytes, options);
    if (!table) {
        return errorOf(table);
    }
    std::string text;
    for (std::size_t index = 0; index < table->columnCount(); ++index) {
        const Result<Column> column = typeColumn(*table, index);
        if (!column) {
            return errorOf(column);
        }
        text += (index == 0 ? "" : "; ") + column->name + "=";
        for (const double value : column->values) {
            text += isGap(value)              ? "_"
                    : hasLevels(column->kind) ? column->levels[static_cast<std::size_t>(value)]
                                              : formatExact(value);
            text += ' ';
        }
        text.pop_back();
    }
    return QString::fromStdString(text);
}

const char* const clean = "Größe,max HR,job\n1.5,1200,head chef\n-2.25,95,none\n3,_,none\n";

QString cleanWithGap()
{
    return QString(clean).replace('_', "NA");
}

QByteArray encoded(QStringEncoder::Encoding encoding, QStringEncoder::Flags flags = {})
{
    return QStringEncoder(encoding, flags).encode(cleanWithGap());
}

} // namespace

class TableReaderTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryFormAlike_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto add = [](const char* name, const QString& text) {
            QTest::newRow(name) << text.toUtf8();
        };
        const QString rows = cleanWithGap();
        const QString german = QString(rows).replace(',', ';').replace('.', ',');
        for (const char* marker : {"", "NaN", "?", "*", ".", "na"}) {
            QTest::addRow("gap '%s'", marker) << QByteArray(clean).replace('_', marker);
        }
        add("semicolons", QString(rows).replace(',', ';'));
        add("tabs", QString(rows).replace(',', '\t'));
        add("pipes", QString(rows).replace(',', '|'));
        add("padding", QString(rows).replace(',', " , "));
        add("aligned", QString(rows).replace(',', "   "));
        add("decimal commas", german);
        add("grouped", QString(german).replace("1200", "1.200"));
        add("grouped and quoted", QString(rows).replace("1200", "\"1,200\""));
        add("declared", "sep=;\r\n" + german);
        add("CRLF", QString(rows).replace('\n', "\r\n"));
        add("CR", QString(rows).replace('\n', '\r'));
        add("no last line end", rows.trimmed());
        add("empty rows", "\n" + QString(rows).replace('\n', "\n\n,,\n"));
        add("titles", "My \"first\" study\nExported, 2024\n\n" + rows);
        add("padded titles", "Study;;\n;;\n" + german);
        add("wide title", "Study,of,chefs\n\n" + rows);
        add("trailing separators", QString(rows).replace('\n', ",\n"));
        add("trailing in rows only", QString(rows).replace('\n', ",\n").replace("job,", "job"));
        add("trailing in header only", QString(rows).replace("job", "job,"));
        add("index", ",Größe,max HR,job\n0,1.5,1200,head chef\n1,-2.25,95,none\n7,3,,none\n");
        add("R", "\"Größe\" \"max HR\" \"job\"\n\"1\" 1.5 1200 \"head chef\"\n"
                 "\"2\" -2.25 95 \"none\"\n\"3\" 3 NA \"none\"\n");
        add("quoted", "\"Größe\", \"max HR\",job\n\"1,5\",\"1200\",\"head chef\"\n"
                      "\"-2,25\",95,none\n3,\"\",none\n");
        add("byte-order mark", "\uFEFF" + rows);
        QTest::newRow("Windows-1252") << encoded(QStringEncoder::Latin1);
        QTest::newRow("UTF-16 BE")
            << encoded(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom);
        QTest::newRow("UTF-16 marked")
            << encoded(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom);
    }

    void readsEveryFormAlike()
    {
        QFETCH(QByteArray, bytes);
        QCOMPARE(summary(bytes.toStdString()),
                 "Größe=1.5 -2.25 3; max HR=1200 95 _; job=head chef none none");
    }

    void readsSmallAndUnusualTables()
    {
        QCOMPARE(summary("study hours\n12"), "study hours=12");
        QCOMPARE(summary("x\n1,5\n2,25\n"), "x=1.5 2.25");
        QCOMPARE(summary("pain\ntypical ang\nnone\nmild\n"), "pain=typical ang none mild");
        QCOMPARE(summary("a;b\n1,5;2,5"), "a=1.5; b=2.5");
        QCOMPARE(summary("a b\n1,5  2\n 3 4,5\n"), "a=1.5 3; b=2 4.5");
        QCOMPARE(summary("a,b\n1,5\n2,7\n"), "a=1 2; b=5 7");
        QCOMPARE(summary("1,5\n2,7\n"), "V1=1 2; V2=5 7");
        QCOMPARE(summary("m,5,NA\nf,7,2\n"), "V1=m f; V2=5 7; V3=_ 2");
        QCOMPARE(summary("yes,red\nno,red\nyes,blue\n"), "V1=yes no yes; V2=red red blue");
        QCOMPARE(summary("Title\nsex,job\nm,chef\nf,none\n"), "sex=m f; job=chef none");
        QCOMPARE(summary("age,2020\n30,5\n"), "age=30; 2020=5");
        QCOMPARE(summary("a,tags\n2,x;y\n3,x;z\n"), "a=2 3; tags=x;y x;z");
        QCOMPARE(summary("kg, net;m\n2,5;7\n"), "kg, net=2.5; m=7");
        QCOMPARE(summary("a,b\n5\" nail,\"x\ny\"\n"), "a=5\" nail; b=x\ny");
        QCOMPARE(summary("price,share\n$5,7%\n-$2.50,10%\n"), "price=5 -2.5; share=0.07 0.1");
        QCOMPARE(summary("x\n\x80 5\n"), "x=5");
    }

    void namesThePlaceAndCause()
    {
        CHECK_CONTAINS(summary(" \n"), "is empty");
        CHECK_CONTAINS(summary("a,b\n"), "no rows below the header");
        CHECK_CONTAINS(summary("a,b\n\"x\ny\",2\n3\n"), "line 4 has 1 cell, but the header");
        CHECK_CONTAINS(summary("a,b,c\n1,2\n3,4\n"), "line 2 has 2 cells");
        CHECK_CONTAINS(summary("a,b\n4,2,3\n9,5,6\n"), "line 2 has 3 cells");
        CHECK_CONTAINS(summary("t\na,b,a\n1,2,3\n"), "a (1)=1; b=2; a (2)=3");
        CHECK_CONTAINS(summary("a,b\n1,2\n3,\"x\n5,6\n"), "line 3: a quotation mark");
        CHECK_CONTAINS(summary("a,b\n1,\"x\n3,4\n5,\"y\"\n"), "line 2: a quotation mark");
        CHECK_CONTAINS(summary("a;b\n1,234;2\n"), "row 1, \"a\": \"1,234\" is ambiguous");
        CHECK_CONTAINS(summary("a;b\n1.5;2\n2.5;3\n1,5;4\n"),
                       "row 3, \"a\": \"1,5\" has a decimal");
        CHECK_CONTAINS(summary("PK\x03\x04"), "damaged, cut short");
        CHECK_CONTAINS(summary("a,b\n1,2\n3,4\n5,6\n7,8\n9,\0\n"s),
                       "line 6 has the control character");
        CHECK_CONTAINS(summary("Größe\n\xE4\n"), "line 2: a character is not valid UTF-8");
        CHECK_CONTAINS(summary("\xFF\xFEx\0\0\xD8"s), "not valid UTF-16");
        CHECK_CONTAINS(summary(std::string(20'000, ','), {.separator = Separator::Comma}),
                       "more than 10000 columns");
    }

    void tellsATotalByItsFigures()
    {
        QCOMPARE(summary("a,b\nx,2\ny,3\n合计,5\n"), "a=x y; b=2 3");
        QCOMPARE(summary("a,b,c\nx,2,1\ny,3,2\nØ,2.5,1.5\n"), "a=x y; b=2 3; c=1 2");
        QCOMPARE(summary("firm,b\nBP,2\nEni,3\nTotal,4\n"), "firm=BP Eni Total; b=2 3 4");

        const std::string rows = "a,b\n" + QByteArray("1,10\n4,41\n").repeated(5).toStdString();
        QCOMPARE(must(parseTable(rows + "25,255\n2.5,25.5\n")).rowCount(), 10U);
        QCOMPARE(must(parseTable(rows + "2.5,25.5\n1.6,16.3\n")).rowCount(), 10U);
    }

    void checksRowsBeyondTheSample()
    {
        const std::string rows = "a,b\n" + QByteArray("1,2\n").repeated(500).toStdString();
        QCOMPARE(must(parseTable(rows)).rowCount(), 500U);
        CHECK_CONTAINS(summary(rows + "1,2,3\n"), "line 502 has 3 cells");
        CHECK_CONTAINS(summary(rows + "1,\"2\n"), "line 502: a quotation mark");
    }

    void reportsWhatItDetectedAndTakesCorrections()
    {
        const TableFormat format = must(importTable("Title\n;\xC3\xA4;b\n1;1,5;2\n")).format;
        QCOMPARE(format.encoding, "UTF-8");
        QCOMPARE(format.separator, Separator::Semicolon);
        QCOMPARE(format.titleRows, 1U);
        QVERIFY(format.hasHeader && format.hadIndexColumn);
        QCOMPARE(format.decimalMark, DecimalMark::Comma);

        QCOMPARE(summary("a;b\n1,234;2", {.decimalMark = DecimalMark::Comma}), "a=1.234; b=2");
        QCOMPARE(summary("a;b\n1,234;2", {.decimalMark = DecimalMark::Point}), "a=1234; b=2");
        QCOMPARE(summary("7,8\n3,4", {.hasHeader = true}), "7=3; 8=4");
        QCOMPARE(summary("1,5\n2,7", {.separator = Separator::None}), "V1=1.5 2.7");
        QCOMPARE(summary("title\nx\n2", {.titleRows = 1}), "x=2");
        QCOMPARE(summary("ä\n2", {.encoding = "cp1252"}), "Ã¤=2");
    }

    void writesCsvThatSpreadsheetsDoNotRun()
    {
        CsvWriter csv;
        csv.text("=1+2").text("-3").text("a,\"b\"").number(0.1 + 0.2).exact(0.1 + 0.2);
        QCOMPARE(csv.blank().endRow().str(), "'=1+2,-3,\"a,\"\"b\"\"\",0.3,0.30000000000000004,\n");
    }

    void readsBackWhatItWrote()
    {
        const std::vector<std::string> texts{"=A1", "@x",  "-",    "+a",    "'=b", "'tis",
                                             "'-1", "a;b", "a\nb", "\"q\"", "",    "𝛽"};
        CsvWriter csv;
        csv.text("=name").endRow();
        for (const std::string& text : texts) {
            csv.text(text).endRow();
        }
        const TextTable table = must(parseTable(csv.str()));
        QCOMPARE(table.names(), std::vector<std::string>{"=name"});
        QCOMPARE(table.rowCount(), texts.size());
        for (std::size_t row = 0; row < texts.size(); ++row) {
            QCOMPARE(table.cell(row, 0), texts[row]);
        }
    }

    void readsRealTablesWithTheirGraphs_data()
    {
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("favourable");
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("favourableRows");
        QTest::addColumn<int>("gaps");
        // Counted with Python's csv module.
        QTest::newRow("bundled/wcgs.csv") << "chd69"
                                          << "0" << 3154 << 2897 << 14;
        QTest::newRow("bundled/heart_disease.csv") << "diameter narrowing"
                                                   << "0" << 303 << 164 << 6;
        QTest::newRow("bundled/german_credit.csv") << "class"
                                                   << "good" << 1000 << 700 << 0;
        QTest::newRow("public/student-mat.csv") << "G3"
                                                << ">=10" << 395 << 265 << 0;
        QTest::newRow("public/processed.cleveland.data") << "(num) (the predicted attribute)"
                                                         << "0" << 303 << 164 << 6;
        QTest::newRow("public/brfss2015_diabetes_subset.csv") << "Diabetes_binary"
                                                              << "0" << 9999 << 8393 << 0;
    }

    void readsRealTablesWithTheirGraphs()
    {
        std::filesystem::path path = QTest::currentDataTag();
        path = path.parent_path() == "bundled" ? sourcePath("datasets/sources") / path.filename()
                                               : sharedPath("data") / path;
        if (!exists(path)) {
            QSKIP("The shared tables are absent.");
        }
        QFETCH(QString, outcome);
        QFETCH(QString, favourable);
        const TextTable table = must(readTable(path));
        QTEST(static_cast<int>(table.rowCount()), "rows");
        std::ptrdiff_t gaps = 0;
        for (std::size_t column = 0; column < table.columnCount(); ++column) {
            gaps += std::ranges::count_if(must(typeColumn(table, column)).values, isGap);
        }
        QTEST(static_cast<int>(gaps), "gaps");
        const Column classes = must(
            divideOutcome(must(typeColumn(table, table.findColumn(outcome.toStdString()).value())),
                          favourable.toStdString()));
        QTEST(static_cast<int>(std::ranges::count(classes.values, 1.0)), "favourableRows");
        const CausalGraph graph =
            must(toCausalGraph(must(readDiagram(path.replace_extension(".edges.csv")))));
        for (const NodeId node : graph.nodes()) {
            QVERIFY2(table.findColumn(graph.name(node)), graph.name(node).c_str());
        }
    }

    void refusesTooManyColumnsWhateverDividesThem()
    {
        for (const char separator : {',', ';', '\t'}) {
            std::string line = "1";
            for (int column = 0; column < 10'000; ++column) {
                line += {separator, '1'};
            }
            CHECK_CONTAINS(errorOf(parseTable(fmt::format("{0}\n{0}\n", line))),
                           "more than 10000 columns");
        }
    }

    void refusesTooManyRows()
    {
        std::string text = "a,b\n";
        for (int row = 0; row <= 2'000'000; ++row) {
            text += "1,2\n";
        }
        CHECK_CONTAINS(errorOf(parseTable(text)), "line 2000002: a table may have at most");
    }
};

ICR_TEST(TableReaderTest)
#include "TableReaderTest.moc"
