#include "core/base/Numbers.h"
#include "tests/support/Checks.h"

using namespace icr;

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void readsOnlyWholeFiniteNumbers()
    {
        QCOMPARE(parseNumber("+1.5e2").value(), 150.0);
        for (const char* text : {"", "1x", "nan", "inf", "1e999", "+-1", " 1"}) {
            QVERIFY2(!parseNumber(text), text);
        }
    }

    void hidesRoundingErrorOnlyWhenAsked()
    {
        QCOMPARE(formatNumber(0.1 + 0.2), "0.3");
        QCOMPARE(formatExact(0.1 + 0.2), "0.30000000000000004");
        QCOMPARE(formatNumber(-0.0), "0");
        QCOMPARE(formatNumber(12345, 3), "12300");
    }

    void roundsStepsToOneTwoOrFive()
    {
        QCOMPARE(roundStep(0.098), 0.1);
        QCOMPARE(roundStep(0.23), 0.2);
        QCOMPARE(roundStep(430), 500.0);
    }
};

ICR_TEST(NumbersTest)
#include "NumbersTest.moc"
