#include "core/base/Text.h"
#include "tests/support/Checks.h"

using namespace icr;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void foldsCaseAndSpacingInEveryScript()
    {
        QCOMPARE(foldName("\u00A0 Rest SBP\t"), "rest sbp");
        QCOMPARE(foldName("GRÖSSE"), foldName("Größe"));
        QCOMPARE(foldName("Gro\u0308ße"), foldName("größe"));
        QCOMPARE(foldName("ŁÓDŹ ВОЗРАСТ"), "łódź возраст");
        QCOMPARE(foldName("ΒΆΡΟΣ"), foldName("βάρος"));
        QCOMPARE(foldName("ＢＭＩ"), "bmi");
        QVERIFY(foldName("Größe") != foldName("Grosse"));
        QCOMPARE(foldName("A\xFF"), "a\xFF");
    }

    void suggestsOnlyCloseNames()
    {
        const std::vector<std::string> names{"age", "hours-per-week", "cholesterol", "x"};
        QCOMPARE(closestName("Hours.per.week", names).value(), "hours-per-week");
        QCOMPARE(closestName("aeg", names).value(), "age");
        QCOMPARE(closestName("chol", names).value(), "cholesterol");
        QVERIFY(!closestName("income", names));
        QVERIFY(!closestName("y", names));
        QVERIFY(!closestName("", names));
    }

    void shortensLongListsAndTexts()
    {
        QCOMPARE(quoteList({"a"}), "\"a\"");
        QCOMPARE(quoteList({"a", "b", "c"}), "\"a\", \"b\" and \"c\"");
        QVERIFY(quoteList(std::vector<std::string>(20, "a")).ends_with("\"a\" and 13 more"));
        const std::string start = fmt::format("{:a<79}", "");
        QCOMPARE(quote(start + "ö"), fmt::format("\"{}...\"", start));
    }
};

ICR_TEST(TextTest)
#include "TextTest.moc"
