#include "core/base/Numbers.h"
#include "core/io/files/Files.h"
#include "core/study/Claims.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

class ReproductionTest : public QObject {
    Q_OBJECT

private slots:
    // Claims whose margin in the full protocol is within the noise of 160 people are left out.
    void bearsOutTheClaims_data()
    {
        QTest::addColumn<QString>("holding");
        QTest::addColumn<QString>("failing");
        QTest::addColumn<bool>("gamingPays");
        QTest::newRow("3var-causal") << "3 4a"
                                     << "4b" << false;
        QTest::newRow("3var-noncausal") << "3 4a"
                                        << "" << false;
        QTest::newRow("5var-skill") << "1 2 3 4a 4b"
                                    << "" << true;
        QTest::newRow("5var-nonlinear") << "1 4a 4b"
                                        << "" << true;
        QTest::newRow("7var-covid") << "1 3 4a 4b"
                                    << "" << true;
    }

    void bearsOutTheClaims()
    {
        QFETCH(QString, holding);
        QFETCH(QString, failing);
        QFETCH(bool, gamingPays);
        const std::string model = QTest::currentDataTag();
        const StudyReport report = studyOf(
            {shippedProject(model)}, {.targets = {claimTarget}, .individuals = 40, .runs = 4});
        QVERIFY(report.results.warnings.empty());
        const std::vector<ArmSummary>& arms = report.summaries[0].arms;
        for (const Claim claim : allClaims) {
            const QString number = QString::fromStdString(std::string(numberOf(claim)));
            const Verdict verdict = judge(claim, arms).verdict();
            QVERIFY2(!holding.contains(number) || verdict == Verdict::Holds, qPrintable(number));
            QVERIFY2(!failing.contains(number) || verdict == Verdict::DoesNotHold,
                     qPrintable(number));
        }
        for (const ArmSummary& arm : arms) {
            if (gamingPays && !aimsAtImprovement(arm.arm.method)) {
                QVERIFY(arm[Measure::Accepted]->mean > 0.8);
                QVERIFY(arm[Measure::Improved]->mean < 0.3);
            }
        }

        // A mean cost of 160 people has a standard error of about 5%, and a share of 0.03.
        std::size_t compared = 0;
        for (auto& row : csvRows(must(readFile(sourcePath("datasets/reference/optimal.csv"))))) {
            const Arm arm{must(parseMethod(row["method"])), parseNumber(row["target"])};
            if (const ArmSummary* ours = findArm(arms, arm); ours && row["model"] == model) {
                const double improved = parseNumber(row["improved"]).value();
                CHECK_NEAR((*ours)[Measure::Cost]->mean / parseNumber(row["cost"]).value(), 1,
                           0.16);
                CHECK_NEAR((*ours)[Measure::Improved]->mean, improved, 0.09);
                CHECK_NEAR((*ours)[Measure::ExpectedImprovement]->mean, improved, 0.04);
                ++compared;
            }
        }
        QCOMPARE(compared, 2U);
    }
};

ICR_TEST(ReproductionTest)
#include "ReproductionTest.moc"
