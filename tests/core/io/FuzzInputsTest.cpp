#include "core/io/files/Files.h"
#include "tests/support/Checks.h"
#include "tests/support/FuzzTargets.h"

using namespace icr;
using namespace icr::test;

/// Replays the fuzzers' starting inputs, and all that they ever found.
class FuzzInputsTest : public QObject {
    Q_OBJECT

private slots:
    void everyInputIsHandled()
    {
        for (const FuzzTarget& target : fuzzTargets()) {
            int accepted = 0;
            for (const auto& file : std::filesystem::directory_iterator(
                     sourcePath("tests/fuzz/inputs") / target.name)) {
                const Result<bool> fed = target.feed(must(readFile(file)));
                QVERIFY2(fed, qPrintable(file.path().string().c_str() + (": " + errorOf(fed))));
                accepted += *fed ? 1 : 0;
            }
            QVERIFY2(accepted > 0, target.name.data());
        }
    }
};

ICR_TEST(FuzzInputsTest)
#include "FuzzInputsTest.moc"
