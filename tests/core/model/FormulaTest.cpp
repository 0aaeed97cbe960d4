#include "core/model/Formula.h"

#include "core/model/Model.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class FormulaTest : public QObject {
    Q_OBJECT

    static Result<Formula> parse(std::string_view text)
    {
        const std::vector<FormulaInput> inputs{{"age"},
                                               {"job", {"none", "part time", "full time"}},
                                               {"dose", {"0", "5", "10"}},
                                               {"body mass"}};
        return Formula::parse(text, inputs);
    }

    static double valueOf(std::string_view text, double age = 40)
    {
        return must(parse(text)).at(Values({age, 1, 2, 81}));
    }

private slots:
    void readsWhatPeopleType()
    {
        QCOMPARE(valueOf(R"("body mass" / 1.8^2)"), 25.0);
        QCOMPARE(valueOf("dose * 2 + AGE"), 60.0);
        for (const char* holds :
             {"age >= 18 and job = 'Part time'", "age < 18 || job <> none", "not age = 41",
              "job = “part time” & dose == 10", "age > 30 or age > 50 and dose = 0",
              "max(age > 50, dose > 5) = 1", "job > none"}) {
            QVERIFY2(must(parse(holds)).isCondition() && valueOf(holds) == 1, holds);
        }
        for (const char* fails :
             {"(age > 30 or age > 50) and dose = 0", "not (age = 40)", "job = none"}) {
            QVERIFY2(valueOf(fails) == 0, fails);
        }
        QVERIFY(!must(parse("(age > 3) + 1")).isCondition());
    }

    void whatIsNotKnownIsAGap()
    {
        QVERIFY(isGap(valueOf("age > 3", gap)));
        QVERIFY(isGap(valueOf("1 / age", 0)));
        QCOMPARE(valueOf("dose", gap), 10.0);
    }

    void namesTheFault()
    {
        CHECK_CONTAINS(errorOf(parse("agee > 3")), "did you mean age?");
        CHECK_CONTAINS(errorOf(parse("job = retired")),
                       R"("retired" is none of the levels of "job")");
        CHECK_CONTAINS(errorOf(parse("(age > 3")), "it ends where \")\" should be");
        CHECK_CONTAINS(errorOf(parse("age) + (3")), "\")\" stands where");
        CHECK_CONTAINS(errorOf(parse("age >")), "it ends where");
        CHECK_CONTAINS(errorOf(parse("age + normal(0, 1)")), "cannot be random");
    }

    void splitsAndRenamesOutsideQuotes()
    {
        QCOMPARE(splitFormulas("a > 1; job = 'x;y' ;"),
                 (std::vector<std::string>{"a > 1", "job = 'x;y'"}));
        QCOMPARE(formulaWithName("age + wage", "age", "years old"), "`years old` + wage");
    }
};

ICR_TEST(FormulaTest)
#include "FormulaTest.moc"
