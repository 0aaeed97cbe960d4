// Measures how the window responds. It needs a display; tests/benchmarks/run gives it one.

#include "core/io/project/BuiltInProjects.h"
#include "core/project/editing/EquationText.h"
#include "ui/model/network/NetworkView.h"
#include "ui/person/PersonWorkspace.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Studio.h"

#include <QAbstractButton>
#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QSettings>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>
#include <fstream>

namespace {

using namespace icr;
using namespace icr::ui;

double millisecondsOf(const QElapsedTimer& clock)
{
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Runs the event loop until `done`, and returns the longest gap between a 1 ms timer's ticks.
double runUntil(const std::function<bool()>& done)
{
    double longest = 0;
    QElapsedTimer gap;
    QEventLoop loop;
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticks, &QTimer::timeout, &loop, [&] {
        longest = std::max(longest, millisecondsOf(gap));
        gap.restart();
        if (done()) {
            loop.quit();
        }
    });
    gap.start();
    ticks.start(1);
    loop.exec();
    return longest;
}

double residentMegabytes()
{
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmRSS:";) {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

double quantile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

/// This program again, until its window is painted. That includes loading the libraries.
double measureLaunch()
{
    std::vector<double> times(11);
    for (double& time : times) {
        QElapsedTimer clock;
        clock.start();
        QProcess::execute(QCoreApplication::applicationFilePath(), {"--launch"});
        time = millisecondsOf(clock);
    }
    return quantile(times, 0.5);
}

class WindowBenchmark {
public:
    WindowBenchmark(const Services& services, MainWindow& window)
        : m_services(services), m_window(window),
          m_session(window.findChild<PersonWorkspace*>()->session())
    {
    }

    void measure(const QString& project)
    {
        m_window.files().open(project);
        settle();
        const std::vector<double> whatIf = measureWhatIf();
        const auto published = findPreset(m_services.document.project(), "published");
        m_services.document.edit("preset", [&](Project& own) { own.search = published.value(); });
        settle();
        double stall = 0;
        auto& tabs = *m_window.findChild<QTabWidget*>("personTabs");
        for (int tab = tabs.count() - 1; tab >= 0; --tab) {
            tabs.setCurrentIndex(tab);
            settle();
            m_session.stepThroughRejected(1);
            stall = std::max(stall, settle());
        }
        fmt::print("{},{:.1f},{:.1f},{:.1f},{:.1f}\n", project.toStdString(), stall,
                   measureCancel(), quantile(whatIf, 0.5), quantile(whatIf, 0.95));
        m_services.document.undoStack().setClean();
    }

    /// Steps through 16 people of a model in which each variable has up to two causes.
    void measureLargeModel(int count)
    {
        std::string text = "v0 = normal(0, 1)\nv1 = normal(0, 1)\n";
        for (int at = 2; at < count - 1; ++at) {
            text += fmt::format("v{} = 0.5*v{} - 0.4*v{} + normal(0, 1)\n", at, at / 2, at / 3);
        }
        text += "y = bernoulli(sigmoid(v9 + v20 - v33))";
        Project project = readEquationText({}, text).project.value();
        project.outcome = "y";
        m_services.document.replace(project);
        m_window.findChild<QTabWidget*>("personTabs")->setCurrentIndex(0);
        settle();
        const double before = residentMegabytes();
        double stall = 0;
        for (int person = 0; person < 16; ++person) {
            QTimer::singleShot(0, &m_session, [this] { m_session.stepThroughRejected(1); });
            stall = std::max(stall, settle());
        }
        fmt::print(
            "16 people of {} variables: longest stall {:.0f} ms, memory from {:.0f} to {:.0f} MB\n",
            count, stall, before, residentMegabytes());
    }

    /// From a click on a value until all 30 variables are painted again.
    void measureNetwork(bool withLevels)
    {
        const char* form = withLevels ? "{} = bernoulli(sigmoid(v{} - v{}))\n"
                                      : "{} = 0.5*v{} - 0.4*v{} + normal(0, 1)\n";
        std::string text =
            "v0 = bernoulli(0.5)\nv1 = bernoulli(0.3)\ny = bernoulli(sigmoid(v9 + v20 - v28))\n";
        for (int at = 2; at < 29; ++at) {
            text += fmt::format(fmt::runtime(form), fmt::format("v{}", at), at - 1, at / 3);
        }
        Project project = readEquationText({}, text).project.value();
        project.outcome = "y";
        m_services.document.replace(project);
        m_window.showPage(Page::Model);
        m_window.findChild<QAbstractButton*>("showDistributions")->click();
        settle();
        auto& view = *m_window.findChild<NetworkView*>();
        std::vector<double> times(90);
        for (std::size_t step = 0; double& time : times) {
            QElapsedTimer clock;
            clock.start();
            QEventLoop loop;
            QObject::connect(&view, &NetworkView::explained, &loop, &QEventLoop::quit);
            QTest::mouseClick(&view, Qt::LeftButton, {},
                              view.middleOf({nodeAt(step++ / 2 % 30), 1}));
            loop.exec();
            QCoreApplication::processEvents();
            time = millisecondsOf(clock);
        }
        fmt::print("A click on 30 variables of {}: median {:.1f} ms, 95th percentile {:.1f}\n",
                   withLevels ? "levels" : "numbers", quantile(times, 0.5), quantile(times, 0.95));
    }

private:
    double settle()
    {
        int idleTicks = 0;
        return runUntil(
            [&] { return (idleTicks = m_services.jobs.isIdle() ? idleTicks + 1 : 0) > 20; });
    }

    /// From a changed value until the window has been painted with its figures.
    std::vector<double> measureWhatIf()
    {
        const PersonCase person = *m_session.person();
        const NodeId node = person.model().features().front();
        std::vector<double> times;
        for (int step = 1; step <= 200; ++step) {
            QElapsedTimer clock;
            clock.start();
            m_session.tryChange(
                {node, person.values[node] + (1 + step % 50) * person.context().step(node)});
            QEventLoop loop;
            QObject::connect(&m_session, &PersonSession::planChanged, &loop, &QEventLoop::quit);
            loop.exec();
            QCoreApplication::processEvents();
            QCoreApplication::processEvents();
            times.push_back(millisecondsOf(clock));
        }
        return times;
    }

    double measureCancel()
    {
        double longest = 0;
        for (int attempt = 0; attempt < 5; ++attempt) {
            m_session.search();
            runUntil([&] { return m_session.run().history.size() > 2; });
            QElapsedTimer clock;
            clock.start();
            m_session.cancel();
            runUntil([&] { return !m_session.isSearching(); });
            longest = std::max(longest, millisecondsOf(clock));
        }
        return longest;
    }

    Services m_services;
    MainWindow& m_window;
    PersonSession& m_session;
};

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    Studio studio(settings);
    MainWindow window(studio.services());
    window.resize(1280, 720);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window)) {
        return 1;
    }
    QCoreApplication::processEvents();
    if (QCoreApplication::arguments().contains("--launch")) {
        folder.remove();
        std::_Exit(0);
    }
    WindowBenchmark benchmark(studio.services(), window);
    benchmark.measureNetwork(true);
    benchmark.measureNetwork(false);
    window.showPage(Page::Person);
    benchmark.measureLargeModel(200);
    if (QCoreApplication::arguments().contains("--large")) {
        return 0;
    }
    fmt::print("From launch to a painted window, median: {:.0f} ms\n", measureLaunch());

    fmt::print("project,longest stall ms,longest cancel ms,median what-if ms,95th percentile\n");
    for (const char* project :
         {"3var-causal", "3var-noncausal", "5var-nonlinear", "5var-skill", "7var-covid"}) {
        benchmark.measure(project);
    }
    return 0;
}
