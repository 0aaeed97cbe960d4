#include "core/base/Parallel.h"
#include "tests/support/Checks.h"

#include <thread>

using namespace icr;

class ParallelTest : public QObject {
    Q_OBJECT

private slots:
    void aLimitHoldsForLoopsThatAskForAllThreads()
    {
        const auto limit = limitThreads(Threads::One);
        std::vector<std::thread::id> workers(50);
        forEachInParallel(workers.size(), Threads::All, [&](std::size_t item) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            workers[item] = std::this_thread::get_id();
        });
        QCOMPARE(std::ranges::count(workers, std::this_thread::get_id()), 50);
    }
};

ICR_TEST(ParallelTest)
#include "ParallelTest.moc"
