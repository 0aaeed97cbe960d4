// Takes the manual's screenshots from the real window. `./run screenshots` runs it.

#include "core/project/document/Variables.h"
#include "core/project/fitting/Rewiring.h"
#include "ui/model/network/NetworkView.h"
#include "ui/person/PersonWorkspace.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Studio.h"

#include "core/io/files/Files.h"
#include "core/io/tables/People.h"
#include "ui/export/DocumentView.h"
#include "ui/import/PeopleSource.h"
#include "ui/widgets/Words.h"
#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QMouseEvent>
#include <QScrollBar>
#include <QSettings>
#include <QTabWidget>
#include <QTemporaryDir>

namespace {

using namespace icr;
using namespace icr::ui;

class Photographer {
public:
    explicit Photographer(const QString& folder) : m_folder(folder)
    {
        m_window.resize(1360, 800);
        m_window.show();
        settle();
    }

    void open(const QString& project)
    {
        m_window.files().open(project);
        settle();
    }

    void press(const QString& button)
    {
        m_window.findChild<QAbstractButton*>(button)->click();
        settle();
    }

    void show(Page page)
    {
        m_window.showPage(page);
        settle();
    }

    void showPersonTab(int tab)
    {
        m_window.findChild<QTabWidget*>("personTabs")->setCurrentIndex(tab);
    }

    void stepThroughRejected(int steps)
    {
        for (int step = 0; step < steps; ++step) {
            m_window.findChild<PersonWorkspace*>()->session().stepThroughRejected(1);
            settle();
        }
    }

    void pin(const QString& name)
    {
        m_window.findChild<QAction*>("pinPlan")->trigger();
        m_window.findChild<QDialog*>("pinDialog")->findChild<QLineEdit*>()->setText(name);
        press("acceptPin");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void edit(const std::function<void(Project&)>& change)
    {
        m_studio.services().document.edit({}, change);
        settle();
    }

    void observe(std::string_view variable, std::size_t row)
    {
        auto& view = *m_window.findChild<NetworkView*>();
        const QPointF place =
            view.middleOf({view.drawing()->network().model().graph().find(variable).value(), row});
        QMouseEvent click(QEvent::MouseButtonPress, place, place, Qt::LeftButton, Qt::LeftButton,
                          {});
        QCoreApplication::sendEvent(&view, &click);
    }

    void discardWork() { m_studio.services().document.replace({}); }

    void shootRules()
    {
        press("openRules");
        shoot("rules", m_window.findChild<QAbstractButton*>("rulesDone")->window());
        press("rulesDone");
    }

    void shootApplicants()
    {
        const Scenario& scenario = *m_studio.services().document.scenario();
        std::vector<Values> people(40);
        const std::vector<Person> rejected = scenario.rejected();
        std::ranges::transform(std::span(rejected).first(people.size()), people.begin(),
                               &Person::values);
        const QString file = m_scratch.filePath("applicants.csv");
        if (!writeFile(pathOf(file), peopleAsCsv(scenario.context.model, people))) {
            qFatal("%s could not be written", qPrintable(file));
        }
        auto& source = *m_window.findChild<PeopleSource*>("applicantsFile");
        source.setPath(file);
        shoot("applicants");
        press("letters");
        shootAndClose("letters", "letterPreview");
        source.setPath({});
        m_window.findChild<QAction*>("writeReport")->trigger();
        settle();
        auto& report = *m_window.findChild<DocumentView*>("report");
        report.find("Total effects");
        report.moveCursor(QTextCursor::StartOfLine);
        report.verticalScrollBar()->setValue(report.verticalScrollBar()->value() +
                                             report.cursorRect().top() - 12);
        shootAndClose("report", "report");
    }

    void shootAndClose(const QString& name, const QString& view)
    {
        QWidget* dialog = m_window.findChild<DocumentView*>(view)->window();
        shoot(name, dialog);
        dialog->close();
    }

    void shoot(const QString& name, QWidget* dialog = nullptr)
    {
        settle();
        if (!(dialog != nullptr ? dialog : &m_window)
                 ->grab()
                 .save(m_folder.filePath(name + ".png"), nullptr, 0)) {
            qFatal("%s.png could not be written", qPrintable(name));
        }
    }

private:
    /// Until jobs and replays are over, and layouts have had time to follow.
    void settle()
    {
        const Playback& playback = m_window.findChild<PersonWorkspace*>()->playback();
        for (int quiet = 0; quiet < 5;) {
            QEventLoop loop;
            QTimer::singleShot(40, &loop, &QEventLoop::quit);
            loop.exec();
            quiet = m_studio.services().jobs.isIdle() && !playback.isPlaying() ? quiet + 1 : 0;
        }
    }

    QDir m_folder;
    QTemporaryDir m_scratch;
    QSettings m_settings{m_scratch.filePath("settings.ini"), QSettings::IniFormat};
    Studio m_studio{m_settings};
    MainWindow m_window{m_studio.services()};
};

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    Photographer camera(QApplication::arguments().value(1, "."));
    camera.shoot("start");
    camera.open("wcgs");
    camera.stepThroughRejected(3);
    camera.shoot("person");
    camera.showPersonTab(3);
    camera.shoot("doubts");
    camera.shootApplicants();
    camera.shootRules();
    camera.show(Page::Data);
    camera.shoot("data");
    camera.show(Page::Person);
    camera.pin("As advised");
    camera.edit([](Project& project) { project.target = 0.8; });
    camera.pin("A lower target");
    camera.edit([](Project& project) {
        project.target = 0.9;
        findVariable(project, findVariable(project, "sbp0")->id)->rule.change = Permission::Locked;
    });
    camera.pin("Without blood pressure");
    camera.showPersonTab(2);
    camera.shoot("pins");
    camera.discardWork();
    camera.open("wcgs");

    camera.edit([](Project& project) {
        NewCauses none;
        const std::map<std::string, std::size_t> tiers{{"age0", 0},    {"height0", 0},
                                                       {"weight0", 1}, {"dibpat0", 1},
                                                       {"ncigs0", 1},  {"chd69", 3}};
        for (ProjectVariable& variable : project.variables) {
            none[variable.id] = {};
            variable.tier =
                tiers.contains(variable.definition.name) ? tiers.at(variable.definition.name) : 2;
        }
        project = rewire(project, none, {}).value();
    });
    camera.show(Page::Model);
    camera.press("offerSuggestion");
    camera.press("suggest");
    camera.shoot("suggestion");
    camera.show(Page::Person);
    camera.discardWork();
    camera.open("7var-covid");
    camera.showPersonTab(4);
    camera.edit([](Project& project) { project.search.populationSize = 12; });
    camera.press("watchRandomStart");
    camera.shoot("search");
    camera.show(Page::Model);
    camera.shoot("model");
    camera.press("showDistributions");
    camera.observe("fever", 0);
    camera.shoot("network");
    camera.show(Page::Audit);
    camera.shoot("audit");
    camera.show(Page::Study);
    camera.press("runStudy");
    camera.shoot("study");
    camera.discardWork();
    camera.show(Page::Learn);
    camera.press("lesson 1-gaming");
    for (int step = 0; step < 3; ++step) {
        camera.press("lessonNext");
    }
    camera.shoot("lesson");
    return 0;
}
