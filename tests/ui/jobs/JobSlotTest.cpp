#include "ui/jobs/JobSlot.h"

#include "tests/support/Checks.h"

#include <QThread>

#include <condition_variable>
#include <semaphore>

using namespace icr;
using namespace icr::ui;

namespace {

Result<int> untilStopped(JobControl& control)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, control.stop(), [] { return false; });
    return 7;
}

} // namespace

class JobSlotTest : public QObject {
    Q_OBJECT

private slots:
    void worksInBackgroundAndDeliversOnInterfaceThread()
    {
        JobRunner runner;
        JobSlot slot(runner);
        std::optional<bool> apart;
        slot.start(
            "t", [](JobControl&) -> Result<QThread*> { return QThread::currentThread(); },
            [&](const Result<QThread*>& worker) {
                apart = *worker != thread() && QThread::currentThread() == thread();
            });
        QTRY_COMPARE(apart, std::optional(true));
    }

    void cancelStillDeliversWhatWorkReturns()
    {
        JobRunner runner;
        JobSlot slot(runner);
        int result = 0;
        slot.start("t", untilStopped, [&](const Result<int>& value) { result = *value; });
        QVERIFY(slot.isRunning());
        slot.cancel();
        QVERIFY(runner.jobs().front().cancelling);
        QTRY_COMPARE(result, 7);
    }

    void supersededJobThatEndsLaterIsDropped()
    {
        std::binary_semaphore mayEnd(0);
        JobRunner runner;
        JobSlot slot(runner);
        std::vector<int> seen;
        const auto keep = [&](const Result<int>& value) { seen.push_back(*value); };
        slot.start(
            "old",
            [&](JobControl& control) -> Result<int> {
                control.post([&] { seen.push_back(0); });
                mayEnd.acquire();
                return 1;
            },
            keep);
        slot.start(
            "new", [](JobControl&) -> Result<int> { return 2; }, keep);
        const bool delivered = QTest::qWaitFor([&] { return !seen.empty(); });
        mayEnd.release();
        QVERIFY(delivered);
        QTRY_VERIFY(runner.isIdle());
        QCOMPARE(seen, std::vector{2});
    }

    void destroyedSlotStopsItsJob()
    {
        JobRunner runner;
        bool delivered = false;
        JobSlot(runner).start("t", untilStopped, [&](const Result<int>&) { delivered = true; });
        QTRY_VERIFY(runner.isIdle());
        QVERIFY(!delivered);
    }

    void showsProgressTimeLeftAndLatestUpdate()
    {
        JobRunner runner;
        JobSlot slot(runner);
        int shown = 0;
        slot.start(
            "t",
            [&](JobControl& control) {
                control.setProgress(0.25);
                control.post([&] { shown = 1; });
                control.post([&] { shown = 2; });
                return untilStopped(control);
            },
            [](const Result<int>&) {});
        QTRY_COMPARE(shown, 2);
        QTRY_VERIFY(runner.jobs().front().secondsLeft);
        const JobStatus status = runner.jobs().front();
        CHECK_NEAR(*status.secondsLeft, 3 * status.seconds, 1e-9);
    }

    void exceptionBecomesError()
    {
        JobRunner runner;
        JobSlot slot(runner);
        QString error;
        slot.start(
            "t", [](JobControl&) -> Result<int> { throw std::bad_alloc(); },
            [&](const Result<int>& value) { error = test::errorOf(value); });
        QTRY_VERIFY(error.contains("not enough memory"));
    }
};

ICR_TEST(JobSlotTest)
#include "JobSlotTest.moc"
