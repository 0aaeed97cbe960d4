#include "core/data/ColumnReading.h"
#include "core/data/Quantities.h"
#include "core/data/TableText.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

/// Cells with bars between them. One that ends in *N is repeated.
TextTable columnOfCells(const QString& cells, const std::string& name = "x")
{
    TextTable table({name});
    for (const QString& cell : cells.split('|')) {
        const QStringList parts = cell.split('*');
        for (int copy = parts.value(1, "1").toInt(); copy > 0; --copy) {
            table.appendRow(std::array<std::string_view, 1>{parts[0].toStdString()});
        }
    }
    return table;
}

/// The first cells as they were read, with "ordered" in front if they are.
QString firstCells(const Result<ReadColumn>& read)
{
    if (!read) {
        return errorOf(read);
    }
    const Column& column = read->column;
    std::vector<std::string> cells;
    for (std::size_t row = 0; row < std::min<std::size_t>(column.values.size(), 4); ++row) {
        cells.push_back(cellText(column, row));
    }
    return QString::fromStdString(column.kind == ValueKind::Ordered
                                      ? fmt::format("ordered {}", fmt::join(column.levels, " < "))
                                      : fmt::format("{}{}", fmt::join(cells, "|"),
                                                    read->unit.empty() ? "" : " " + read->unit));
}

/// The first text of each open question.
QString askedAbout(const Inquiry& inquiry)
{
    QStringList texts;
    for (const Diagnostic& one : inquiry.diagnostics()) {
        if (one.isOpen()) {
            texts << (one.texts.empty() ? "the column" : QString::fromStdString(one.texts[0]));
        }
    }
    return texts.join(' ');
}

QString countingFrom(int first, int last, const QString& suffix = {})
{
    QStringList cells;
    for (int value = first; value <= last; ++value) {
        cells << QString::number(value) + suffix;
    }
    return cells.join('|');
}

} // namespace

class ColumnReadingTest : public QObject {
    Q_OBJECT

private slots:
    void doesWhatIsClearAndAsksTheRest_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("read");
        QTest::addColumn<QString>("asked");
        const auto row = [](const QString& cells, const char* read, const char* asked = "") {
            QTest::newRow(qPrintable(cells.left(50))) << cells << read << asked;
        };
        row("2|NULL|<NA>|3", "2|||3");
        row("2|\\N|#DIV/0!|—|3", "2|||");
        row("yes|-|no", "yes||no");
        row("+|-|++|-", "+|-|++|-");
        row("2|Don't know|3|Refused/not sure|4", "2||3|");
        row("EU|NA|AS", "EU|NA|AS", "NA");
        row("Europe|NA|Asia", "Europe||Asia");
        row(">50K|<=50K.|>50K.|>50K|<=50K|<=50K", ">50K|<=50K|>50K|>50K");

        row("4 h|5h|11 H|NA|4 h", "4|5|11| h");
        row("1 year|2 years|2 years|10 years", "1|2|2|10 years");
        row("1,5 kg|2,25 kg", "1.5|2.25 kg");
        row("21 kg/m2|30.5 kg/m2", "21|30.5 kg/m2");
        row("4 h|5|11 h|0", "4|5|11|0 h");
        row("1st|2nd|3rd", "1st|2nd|3rd");
        row("6:15|0:45:00|26:30|7", "6.25|0.75|26.5|7 hours");
        row("20|26%|0|56", "0.2|0.26|0|0.56", "56");
        row("0.2|26%|0.5", "0.2|0.26|0.5", "0.5");
        row("0|26%|7%", "0|0.26|0.07");

        row("2+|0|1|0", "ordered 0 < 1 < 2+");
        row("3 or more|0|1|2", "ordered 0 < 1 < 2 < 3 or more");
        row("80+|<20|60-79|20-39|40-59", "ordered <20 < 20-39 < 40-59 < 60-79 < 80+");
        row("(5,10]|(-5,0]|(0,5]", "ordered (-5,0] < (0,5] < (5,10]");
        row("$10,000 to $19,999|Under $10,000|$20,000 or more|Prefer not to say",
            "ordered Under $10,000 < $10,000 to $19,999 < $20,000 or more");
        row("10+ years|< 1 year|1 year|2 years", "ordered < 1 year < 1 year < 2 years < 10+ years");
        row("6-11 months|1-2 years|3-5 years", "6-11 months|1-2 years|3-5 years");
        row("Type 1|Type 2|Type 3", "Type 1|Type 2|Type 3");
        row("<1|1.5|2.5|3.5", "0.5|1.5|2.5|3.5", "<1");
        row("90+|" + countingFrom(20, 60), "90|20|21|22", "90+");
        row("six|1|2|3", "|1|2|3", "six");

        row("Often|Never|Always|Sometimes", "ordered Never < Sometimes < Often < Always",
            "the column");
        row("Agree|Strongly disagree|Neither agree nor disagree|Strongly agree|Disagree",
            "ordered Strongly disagree < Disagree < Neither agree nor disagree < Agree < Strongly "
            "agree",
            "the column");
        row("very unhappy|happy|not very happy", "ordered very unhappy < not very happy < happy",
            "the column");
        row("red|green|blue", "red|green|blue");

        row("03/04/2021|05/04/2021|01/01/2021", "2021.1699|2021.337|2021", "03/04/2021");
        row("01/07/2021|01/01/2021", "2021.4959|2021", "01/07/2021");
        row("03/04/2021|05/04/2021", "2021.2521|2021.2575", "03/04/2021");
        row("03/04/2021|25/04/2021", "2021.2521|2021.3123");

        row("999*3|" + countingFrom(0, 40), "|||0", "999");
        row("0*3|" + countingFrom(70, 110), "|||70", "0");
        row("0*30|" + countingFrom(70, 110), "0|0|0|0", "0");
        row("0%*3|" + countingFrom(60, 100, "%"), "0|0|0|0.6");

        row("-999*3|" + countingFrom(-20, 20), "|||-20", "-999");
        row("999.9*3|" + countingFrom(0, 40), "|||0", "999.9");
        row("66*3|1*9|2*9|3*9|4*9", "|||1", "66");
        row("9*9|1*9|2*9|3*9|4*9|5*9", "|||", "9");
        row("-1*3|0*9|1*9|2*9|3*9", "|||0", "-1");
        row("-1*12|0*12|1*12", "-1|-1|-1|-1");
        row("1000*9|0*9|1*9|10*9|100*9", "1000|1000|1000|1000");
        row("-99|red|green|blue", "|red|green|blue", "-99");
        row("(blank)|yes|no", "|yes|no", "(blank)");
        row("No phone|yes|no", "No phone|yes|no");
        row("DK|Often|Never|Always|Sometimes", "ordered Never < Sometimes < Often < Always",
            "DK the column");

        row("811|1.151|2.300", "811|1151|2300", "1.151");
        row("811|1.151|2.3", "811|1.151|2.3");
        row("-|$5|$7.50", "0|5|7.5", "-");
        row("45:00|1:30:00", "0.75|1.5 hours", "45:00");
        row("23:30|00:30|22:00", "23.5|24.5|22 hours", "00:30");
        row("1/1/40|13/1/89", "1940|1989.0329", "1/1/40");
        row("1.1.99|13.10.01", "1999|2001.7808");
        row("1.2.10|1.3.11", "1.2.10|1.3.11");
        row("202201|202301", "2022|2023");
        row("Jan-19|Jan-20", "2019|2020");
    }

    void doesWhatIsClearAndAsksTheRest()
    {
        QFETCH(QString, cells);
        Inquiry inquiry;
        QTEST(firstCells(readColumn(columnOfCells(cells), 0, {}, inquiry)), "read");
        QTEST(askedAbout(inquiry), "asked");

        // The proposals, given as answers, read the same and leave nothing open.
        Inquiry answered(proposalsOf(inquiry.diagnostics()));
        QTEST(firstCells(readColumn(columnOfCells(cells), 0, {}, answered)), "read");
        QCOMPARE(askedAbout(answered), "");
    }

    void followsTheOtherAnswers()
    {
        const auto readWith = [](const QString& cells, const Answer& answer) {
            Inquiry inquiry({answer});
            return firstCells(readColumn(columnOfCells(cells), 0, {}, inquiry)) +
                   askedAbout(inquiry);
        };
        QCOMPARE(readWith("EU|NA|AS", {Choice::Missing, "X", {"na"}}), "EU||AS");
        QCOMPARE(readWith("a|-|b", {Choice::NotMissing, {}, {"-"}}), "a|-|b");
        QCOMPARE(readWith("20|26%", {Choice::BareFraction}), "20|0.26");
        QCOMPARE(readWith("<1|1,5|2,5", {Choice::CountsAs, "x", {"<1", "0.7"}}), "0.7|1.5|2.5");
        QCOMPARE(readWith("low|high|medium", {Choice::Unordered, "x"}), "low|high|medium");
        QCOMPARE(readWith("03/04/2021|01/01/2021", {Choice::DayFirst}), "2021.2521|2021");
        QCOMPARE(readWith("999*3|" + countingFrom(0, 40), {Choice::NotMissing, "x", {"999.0"}}),
                 "999|999|999|0");
    }

    void aZeroIsNoSuspectInAColumnOfPercentages()
    {
        Inquiry inquiry;
        const TextTable table = columnOfCells("0*3|" + countingFrom(60, 100), "attendance (%)");
        QCOMPARE(firstCells(readColumn(table, 0, {}, inquiry)), "0|0|0|60");
        QCOMPARE(askedAbout(inquiry), "");
    }

    void aSuffixThatScalesTheNumberIsNoUnit()
    {
        Inquiry inquiry;
        CHECK_CONTAINS(errorOf(readColumn(
                           columnOfCells(countingFrom(1, 9, "k") + '|' + countingFrom(800, 830)), 0,
                           {}, inquiry)),
                       "row 1, \"x\": \"1k\" is not a number");
    }

    void refusesAmountsInTwoUnits()
    {
        Inquiry inquiry;
        CHECK_CONTAINS(errorOf(readColumn(columnOfCells("$5|¥700|$6"), 0, {}, inquiry)),
                       "one currency");
        CHECK_CONTAINS(errorOf(readColumn(columnOfCells("1.5|" + countingFrom(50, 90, " min")), 0,
                                          {}, inquiry)),
                       "another unit");
    }

    void aStarBesideTwoIsARating()
    {
        TextTable table({"x"});
        for (const std::string_view cell : {"*", "**", "***"}) {
            table.appendRow(std::array{cell});
        }
        Inquiry inquiry;
        QCOMPARE(firstCells(readColumn(table, 0, {}, inquiry)), "*|**|***");
    }

    void asksAboutOtherValuesOfTheOutcome_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("favourable");
        QTest::addColumn<QString>("asked");
        const auto row = [](const QString& cells, const char* favourable, const char* asked) {
            QTest::addRow("%s, %s", qPrintable(cells.left(40)), favourable)
                << cells << favourable << asked;
        };
        row("0*50|1*50|-99*60", "1", "-99");
        row("1*50|2*50|9*5", "1", "9");
        row("0*50|1*50|2*5", "1", "2");
        row("-1*50|1*50", "1", "");
        row("0*50|1*30|2*20|3*10|4*5", "0", "");
        row("0*50|1*50|7*3|8*3|9*9", "1", "7 8 9");
        row("yes*50|no*50|pending*40", "yes", "pending");
        row("passed*200|failed*200|pased", "passed", "pased");
        row("paid*50|late*40|default*30|unknown*9", "paid", "unknown default late");
        row("Graduate*50|Dropout*40|Enrolled*30", "Graduate", "Dropout Enrolled");
        row("good*50|bad*40|-99*30", "good", "-99");
        row("good*50|fair*40|poor*30", "good", "");
        row("0*50|0.5*9|1*50", "1", "0.5");
        row("0*9|" + countingFrom(50, 100), ">=70", "");
        row("999*9|" + countingFrom(50, 100), ">=70", "999");
    }

    void asksAboutOtherValuesOfTheOutcome()
    {
        QFETCH(QString, cells);
        QFETCH(QString, favourable);
        Inquiry inquiry;
        must(readOutcome(columnOfCells(cells), 0, favourable.toStdString(), inquiry));
        QTEST(askedAbout(inquiry), "asked");
    }

    void aNumberGoesToTheOneRangeThatHoldsIt()
    {
        const std::vector<std::string> ranges{"<20", "20-40", "40-59", "60+"};
        const auto rangeOf = [&](double number) {
            return rangeHolding(number, ranges, DecimalMark::Point);
        };
        QCOMPARE(rangeOf(2), 0U);
        QCOMPARE(rangeOf(20), 1U);
        QCOMPARE(rangeOf(99), 3U);
        QVERIFY(!rangeOf(40) && !rangeOf(59.5));
    }
};

ICR_TEST(ColumnReadingTest)
#include "ColumnReadingTest.moc"
