#include "tests/support/BruteForce.h"
#include "tests/support/Checks.h"
#include "tests/support/RandomModels.h"

using namespace icr;
using namespace icr::test;

/// ICR_AUDIT_PEOPLE and ICR_AUDIT_SEED give the larger run that the manual reports.
class BruteForceTest : public QObject {
    Q_OBJECT

    Audit m_total;

private slots:
    void recommendationsAreValid_data()
    {
        QTest::addColumn<QString>("name");
        for (const std::string& name : plainModelNames()) {
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    void recommendationsAreValid()
    {
        QFETCH(QString, name);
        PlainModel model = plainModel(name.toStdString());
        model.project.name = name.toStdString();
        model.project.seed = Seed{qEnvironmentVariable("ICR_AUDIT_SEED", "11").toULongLong()};
        const std::size_t people = qEnvironmentVariable("ICR_AUDIT_PEOPLE", "3").toULongLong();
        const Audit before = m_total;
        for (const Method method : allMethods) {
            auditRecourse(model, {.method = method, .people = people}, m_total);
        }
        QVERIFY(m_total.recommendations > before.recommendations);
        QVERIFY2(m_total.valid - before.valid == m_total.recommendations - before.recommendations,
                 m_total.findings.c_str());
    }

    /// Two of these people gain most from a cause whose descendant must be held still.
    void findsAPairThatPaysOnlyTogether()
    {
        Audit audit;
        auditRecourse(randomModel(30, Seed{7}), {.targets = {0.9}, .people = 4, .mostChanges = 2},
                      audit);
        QVERIFY2(audit.cheapest == 4, audit.findings.c_str());
    }

    void cleanupTestCase()
    {
        qInfo("%zu recommendations: %zu valid, %zu cheapest, %zu also win their ties; largest "
              "error %.1e exact, %.1e sampled\n%s",
              m_total.recommendations, m_total.valid, m_total.cheapest, m_total.mostConfident,
              m_total.exactError, m_total.sampledError, m_total.findings.c_str());
        QVERIFY(m_total.exactError <= exactTolerance);
        QVERIFY(m_total.sampledError <= sampledTolerance);
        QVERIFY(100 * m_total.mostConfident >= 99 * m_total.recommendations);
    }
};

ICR_TEST(BruteForceTest)
#include "BruteForceTest.moc"
