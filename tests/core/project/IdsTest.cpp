#include "tests/support/Checks.h"
#include "tests/support/IcrRunner.h"

#include "core/base/Random.h"
#include "core/io/tables/TableReader.h"

using namespace icr;
using namespace icr::test;

class IdsTest : public QObject {
    Q_OBJECT

private slots:
    void plansKeepTheIdsOfAFilteredTableAndASharedCopyHasNone()
    {
        IcrRunner icr("models");
        std::string table = "who,x,y\n";
        Random random(Seed{1});
        for (int row = 1; row <= 400; ++row) {
            const double x = random.uniform();
            table += fmt::format("P-{:04},{:.3f},{}\n", 1000 - row, x, random.chance(x) ? 1 : 0);
        }
        icr.put("table.csv", table);
        icr.put("graph.csv", "from,to\nx,y\n");
        const QString fit =
            "fit --data table.csv --graph graph.csv --outcome y --favourable 1 --filter x>0.1";
        QCOMPARE(icr.run(fit + " --id nobody -o a.icr"), 2);
        QCOMPARE(icr.run(fit + " --id who -o a.icr"), 0);
        QCOMPARE(icr.run("recourse a.icr --limit 20"), 0);
        const TextTable plans = icr.table();
        QCOMPARE(plans.rowCount(), 20U);
        for (std::size_t row = 0; row < plans.rowCount(); ++row) {
            QCOMPARE(std::string(plans.cell(row, plans.findColumn("id").value())),
                     fmt::format("P-{:04}", 1000 - std::stoi(std::string(plans.cell(row, 0)))));
        }
        for (const QString& command : QStringList{"share a.icr", "share a.icr --model-only", fit}) {
            QCOMPARE(icr.run(command), 0);
            QVERIFY(icr.output().contains("variables") && !icr.output().contains("P-0"));
        }
    }
};

ICR_TEST(IdsTest)
#include "IdsTest.moc"
