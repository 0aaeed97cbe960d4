#include "core/data/ColumnTyping.h"

#include "core/base/Text.h"
#include "core/data/ColumnWarnings.h"
#include "tests/support/Checks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

using namespace icr;
using namespace icr::test;

namespace {

/// A column "x" of the cells between bars.
TextTable tableOf(std::string_view cells)
{
    TextTable table({"x"});
    for (const std::string_view cell : split(cells, '|')) {
        table.appendRow({&cell, 1});
    }
    return table;
}

/// `kind [levels] values`, or the error.
QString summary(const Result<Column>& column)
{
    if (!column) {
        return errorOf(column);
    }
    const std::array kinds{"continuous", "whole", "binary", "ordered", "unordered"};
    return QString::fromStdString(
        fmt::format("{} [{}] {}", kinds[static_cast<std::size_t>(column->kind)],
                    fmt::join(column->levels, "|"), fmt::join(column->values, " ")));
}

QString typed(std::string_view cells)
{
    return summary(typeColumn(tableOf(cells), 0));
}

QString readAs(std::string_view cells, ValueKind kind, const std::vector<std::string>& levels = {})
{
    return summary(readColumnAs(tableOf(cells), 0, kind, levels));
}

QString outcome(std::string_view cells, std::string_view favourable)
{
    return summary(typeColumn(tableOf(cells), 0).and_then([&](const Column& values) {
        return divideOutcome(values, favourable);
    }));
}

Column generated(std::string name, ValueKind kind, const std::function<double(int)>& valueAt)
{
    Column column{std::move(name), kind};
    for (int row = 0; row < 100; ++row) {
        column.values.push_back(valueAt(row));
    }
    return column;
}

} // namespace

class ColumnTypingTest : public QObject {
    Q_OBJECT

private slots:
    void detectsKinds()
    {
        QCOMPARE(typed("1.5|NA|2e1"), "continuous [] 1.5 nan 20");
        QCOMPARE(typed("1|2.0|1"), "whole [] 1 2 1");
        QCOMPARE(typed("1.0|0|?"), "binary [0|1] 1 0 nan");
        QCOMPARE(typed("1,0|0,0"), "binary [0|1] 1 0");
        QCOMPARE(typed("TRUE|FALSE|true"), "binary [FALSE|TRUE] 1 0 1");
        QCOMPARE(typed("yes|no|no|1|yes|false"), "binary [no|yes] 1 0 0 1 1 0");
        QCOMPARE(typed("daily|no"), "binary [no|daily] 1 0");
        QCOMPARE(typed("m|f|F"), "binary [F|m] 1 0 0");
        QCOMPARE(typed("1 234,5|\u22122|1.000"), "continuous [] 1234.5 -2 1000");
        CHECK_CONTAINS(typed("|NA"), "\"x\" has no values");
    }

    void ordersLevelsWhateverTheRowOrderAndCase()
    {
        QCOMPARE(typed("b 10|B 2|a|A|a"), "unordered [a|B 2|b 10] 2 1 0 0 0");
        QCOMPARE(typed("A|a|a|B 2|b 10"), "unordered [a|B 2|b 10] 0 0 0 1 2");
        QCOMPARE(distinctLevels(tableOf("10|-1|9|9.0|9|NA"), 0),
                 (std::vector<std::string>{"-1", "9", "10"}));
    }

    void neverTurnsNumbersIntoLevels()
    {
        QCOMPARE(typed("1|2|abc|4"), "row 3, \"x\": \"abc\" is not a number");
        CHECK_CONTAINS(typed("0|1|0|unknown"), "row 4");
        CHECK_CONTAINS(typed("n.d.|n.d.|n.d.|n.d.|1.5|2.5|4"), "row 1");
        CHECK_CONTAINS(typed("1|2|1.2.3"), "row 3");
        QCOMPARE(typed("few|many|0|few"), "unordered [0|few|many] 1 2 0 1");
    }

    void readsAgainstKnownLevels()
    {
        using enum ValueKind;
        QCOMPARE(readAs("HIGH|low|1|", Ordered, {"low", "mid", "high"}),
                 "ordered [low|mid|high] 2 0 1 nan");
        QCOMPARE(readAs("3.0|1", Ordered, {"1", "3", "7"}), "ordered [1|3|7] 1 0");
        QCOMPARE(readAs("yes|FALSE|1.0", Binary, {"1", "0"}), "binary [1|0] 0 1 0");
        QCOMPARE(readAs("true|0", Binary, {"no", "yes"}), "binary [no|yes] 1 0");
        QCOMPARE(readAs("true|0", Binary), "binary [] 1 0");
        QCOMPARE(readAs("NA|?", Unordered, {"EU", "NA"}), "unordered [EU|NA] 1 nan");
        QCOMPARE(readAs("2", Ordered, {"1", "3", "7"}),
                 "row 1, \"x\": \"2\" is not one of the levels \"1\", \"3\" and \"7\"");
        CHECK_CONTAINS(readAs("a|2", Unordered, {"a", "b"}), "row 2");
        CHECK_CONTAINS(readAs("2", Binary), "is not 0 or 1");
        CHECK_CONTAINS(readAs("1|2.5", Whole), "row 2, \"x\": \"2.5\" is not a whole number");
    }

    void splitsTheOutcome()
    {
        QCOMPARE(outcome("0|1|NA", "0"), "binary [1|0] 1 0 nan");
        QCOMPARE(outcome("0.0|1.0", "no"), "binary [1|0] 1 0");
        QCOMPARE(outcome("good|bad", "Good"), "binary [bad|good] 1 0");
        QCOMPARE(outcome("1|2", "2"), "binary [1|2] 0 1");
        QCOMPARE(outcome("0|1|4", "0"), "binary [not 0|0] 1 0 0");
        QCOMPARE(outcome("9|10|11", ">= 10"), "binary [<10|>=10] 0 1 1");
        QCOMPARE(outcome("9|10|11", "<10"), "binary [>=10|<10] 1 0 0");
        QCOMPARE(outcome("<0|>=200|none", "<0"), "binary [not <0|<0] 1 0 0");
        CHECK_CONTAINS(outcome("good|bad", "1"), "its values are \"bad\" and \"good\"");
        CHECK_CONTAINS(outcome("good|bad", ">0"), "is not a value");
        CHECK_CONTAINS(outcome("3|9", "5"), "from 3 to 9");
        CHECK_CONTAINS(outcome("3|9", ">=3"), "only one class: every row");
        CHECK_CONTAINS(outcome("0|0", "1"), "only one class: no row");
    }

    void findsColumnsExactlyFirst()
    {
        const TextTable table({"x", "X", "Größe"});
        QCOMPARE(table.findColumn("X"), 1U);
        QCOMPARE(table.findColumn(" GRÖSSE "), 2U);
        QVERIFY(!table.findColumn("y"));
    }

    void warnsOfLevelInOneRow()
    {
        Column gender{"gender",
                      ValueKind::Unordered,
                      {"femal", "female", "male"},
                      std::vector<double>(30, 1)};
        gender.values[0] = 0;
        gender.values[1] = gender.values[2] = 2;
        CHECK_CONTAINS(QString::fromStdString(columnWarnings({{gender}}).at(0).message),
                       "\"femal\" in one row only");
    }

    void warnsOfColumnsThatMislead()
    {
        using enum ValueKind;
        const Table table{{
            generated("number", Whole, [](int row) { return 1000 + row * 37 % 100; }),
            generated("name", Unordered, [](int row) { return row; }),
            generated("site", Whole, [](int row) { return row == 3 ? gap : 5; }),
            generated("days ill", Continuous, [](int row) { return row % 2 == 0 ? row + 0.5 : 0; }),
            generated("diagnosis", Unordered, [](int row) { return row % 4; }),
            generated("income", Whole, [](int row) { return row * 7919 % 10007; }),
            generated("related", Whole, [](int row) { return row % 2 + row % 3; }),
            generated("y", Binary, [](int row) { return row % 2; }),
        }};
        using enum ColumnConcern;
        const std::vector<ColumnWarning> warnings = columnWarnings(table, "y");
        const std::array expected{Identifier, Identifier, Constant, RevealsOutcome, RevealsOutcome};
        QCOMPARE(warnings.size(), expected.size());
        for (std::size_t column = 0; column < expected.size(); ++column) {
            QCOMPARE(warnings[column].column, column);
            QCOMPARE(warnings[column].concern, expected[column]);
            QVERIFY(warnings[column].message.starts_with(quote(table.columns[column].name)));
        }
        QCOMPARE(columnWarnings(table).size(), 3U);
        QCOMPARE(gapCount(table.columns[2]), 1U);
    }
};

ICR_TEST(ColumnTypingTest)
#include "ColumnTypingTest.moc"
