#include "core/base/Parallel.h"
#include "tests/support/Checks.h"

#include <QThread>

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

    void aLoopUsesASecondCore()
    {
        std::vector<std::thread::id> workers(200);
        forEachInParallel(workers.size(), Threads::All, [&](std::size_t item) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            workers[item] = std::this_thread::get_id();
        });
        QCOMPARE(std::ranges::count(workers, workers.front()) < std::ssize(workers),
                 QThread::idealThreadCount() > 1);
    }

    /// Left alone, MinGW frees them first.
    void aThreadsOwnObjectsLastUntilTheirDestructors()
    {
        thread_local int mark = 0;
        struct Witness {
            int& seen;
            ~Witness() { seen = mark; }
        };
        int seen = 0;
        std::thread([&] {
            thread_local const Witness witness{seen};
            mark = 5;
        }).join();
        QCOMPARE(seen, 5);
    }
};

ICR_TEST(ParallelTest)
#include "ParallelTest.moc"
