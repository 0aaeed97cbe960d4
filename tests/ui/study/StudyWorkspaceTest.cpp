#include "ui/study/StudyWorkspace.h"
#include "core/io/files/Files.h"
#include "core/io/reports/StudyCsv.h"
#include "tests/support/Studies.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/charts/FigureView.h"
#include "ui/export/ExportDialog.h"
#include "ui/study/MeasureFigures.h"
#include "ui/study/ParticipantsModel.h"
#include "ui/study/ProjectChoices.h"
#include "ui/study/StudyPanel.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Words.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

StudyChoice smallChoice()
{
    return {.projects = {"3var-causal", "5var-skill"},
            .settings = {.methods = {Method::Ce, Method::IcrIndividual},
                         .targets = {0.75, 0.9},
                         .individuals = 6,
                         .runs = 2,
                         .rounds = 1}};
}

struct StudyWindow : TestWindow {
    StudyWindow() { window.showPage(Page::Study); }

    template <class Widget>
    Widget& part(const QString& name = {})
    {
        return *study.findChild<Widget*>(name);
    }

    void pressRun() { QTest::mouseClick(&part<QPushButton>("runStudy"), Qt::LeftButton); }

    void run(const StudyChoice& choice)
    {
        panel.setChoice(choice);
        pressRun();
        settle();
    }

    void showTab(int tab)
    {
        part<QTabWidget>("studyTabs").setCurrentIndex(tab);
        settle();
    }

    void choose(const char* box, const QString& entry)
    {
        part<QComboBox>(box).setCurrentText(entry);
        emit part<QComboBox>(box).activated(part<QComboBox>(box).currentIndex());
        settle();
    }

    void clickCell(const char* name, int row, int column)
    {
        auto& table = part<QTableView>(name);
        const QModelIndex cell = table.model()->index(row, column);
        table.scrollTo(cell);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(cell).center());
        settle();
    }

    QString cellText(const char* name, int row, int column)
    {
        return part<QTableView>(name).model()->index(row, column).data().toString();
    }

    QStringList figureTitles()
    {
        QStringList titles;
        for (const FigureView* view : study.findChildren<FigureView*>()) {
            if (view->isVisible() && view->hasFigure()) {
                titles << view->figure().title;
            }
        }
        return titles;
    }

    StudyWorkspace& study = find<StudyWorkspace>();
    StudyPanel& panel = find<StudyPanel>();
};

} // namespace

class StudyWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void oneButtonRerunsThePublishedStudy()
    {
        TestWindow app;
        app.find<QPushButton>("rerunPublished").click();
        auto& study = app.find<StudyWorkspace>();
        QTRY_VERIFY_WITH_TIMEOUT(study.view().report != nullptr, 120'000);
        study.cancel();
        app.settle();
        QCOMPARE(study.view().results().progress.total, 10'000U);
        QVERIFY(study.view().published == Publication::Reproduction);
    }
    void offersBothPresets()
    {
        StudyWindow test;
        QVERIFY(must(test.panel.choice()).settings == quickStudy());
        test.choose("Preset", "Full protocol");
        const StudyChoice full = must(test.panel.choice());
        QCOMPARE(full.projects.size(), 5U);
        QCOMPARE(armsOf(full.settings).size(), 17U);
        QCOMPARE(full.settings.runs * full.settings.individuals, 2000U);
        test.part<QLineEdit>("Targets").setText("0,9; 75 % 0.8,0.85");
        QVERIFY(must(test.panel.choice()).settings.targets == (std::vector{0.75, 0.8, 0.85, 0.9}));
        QCOMPARE(test.part<QComboBox>("Preset").currentText(), "Custom");
        test.part<QLineEdit>("Targets").setText("90");
        CHECK_CONTAINS(test.part<Banner>().text(), "between 0 and 1");
        QVERIFY(!test.part<QPushButton>("runStudy").isEnabled());
    }

    void appliesTheChoiceToEveryProject()
    {
        StudyWindow test;
        StudyChoice choice = smallChoice();
        choice.seed = Seed{UINT64_MAX};
        choice.classifier = ClassifierChoice::OriginalForest;
        choice.search = SearchChoice::Custom;
        choice.customSearch = {20, 30, 0.5, 0.25, 0};
        choice.customSearch.localSearch = false;
        test.panel.setChoice(choice);
        const Project project = must(projectsOf(must(test.panel.choice()), {}))[0];
        QVERIFY(project.seed == choice.seed && project.search == choice.customSearch);
        QVERIFY(project.classifier.forest == originalPaperForest && !project.search.localSearch);
        QCOMPARE(project.classifier.kind, ClassifierKind::Forest);
        choice.search = SearchChoice::Published;
        QCOMPARE(must(projectsOf(choice, {}))[1].search.populationSize, 500U);
        choice.openProject = true;
        CHECK_CONTAINS(errorOf(projectsOf(choice, badgeProject())), "only the study models");
    }

    void givesTheLibrarysResultsAndFillsEveryTab()
    {
        StudyWindow test;
        test.run(smallChoice());
        QCOMPARE(resultsCsv(*test.study.view().report),
                 resultsCsv(studyOf({shippedProject("3var-causal"), shippedProject("5var-skill")},
                                    smallChoice().settings)));
        QCOMPARE(test.figureTitles().last(), "Cost at the target 90%");
        test.choose("studyTarget", "Target 75%");
        QCOMPARE(test.figureTitles().first(), "Improvement at the target 75%");
        test.showTab(2);
        QCOMPARE(test.cellText("verdicts", 3, 2), "Not judged");
        test.clickCell("verdicts", 4, 0);
        QCOMPARE(test.cellText("conditions", 2, 1), "Cost of ICR-ind");
        QCOMPARE(test.cellText("conditions", 2, 4), "Holds");
        test.choose("studyProject", "Hiring a programmer");
        test.showTab(3);
        QCOMPARE(test.figureTitles().first(), "Hiring a programmer: variables acted on");
        test.showTab(4);
        QCOMPARE(test.figureTitles(), QStringList{"Hiring a programmer: retraining"});
        test.showTab(5);
        test.choose("auditVariable", "Repository stars");
        QCOMPARE(test.figureTitles().last(), "Hiring a programmer: cost by repository stars");
        QVERIFY(QSize(1200, 650).expandedTo(test.study.minimumSizeHint()) == QSize(1200, 650));
    }

    void listsACellsPeopleAndOpensOne()
    {
        StudyWindow test;
        const QAbstractItemModelTester tester(&test.part<ParticipantsModel>());
        std::optional<PersonRequest> arrived;
        connect(&test.services.navigator, &Navigator::personArrived, this,
                [&](const PersonRequest& request) { arrived = request; });
        test.run(smallChoice());
        test.showTab(1);
        test.clickCell("results", 5, 10);
        const int cost = ParticipantsModel::columnOf(Measure::Cost);
        QCOMPARE(test.part<ParticipantsModel>().rowCount(), 12);
        QVERIFY(test.cellText("participants", 0, cost).toDouble() <
                test.cellText("participants", 11, cost).toDouble());
        test.clickCell("results", 5, 0);
        QCOMPARE(test.cellText("participants", 11, 0), "2");
        const std::size_t row = test.cellText("participants", 11, 1).toULong() - 1;
        test.clickCell("participants", 11, 2);

        QCOMPARE(test.window.page(), Page::Person);
        QVERIFY(arrived->method == Method::IcrIndividual && arrived->target == 0.75);
        QCOMPARE(test.document.project().name, "5var-skill");
        QVERIFY(test.document.scenario()->heldOut.at(row - 2000).values == arrived->values);
        QCOMPARE(test.part<Banner>().text(), "");
    }

    void showsResultsWhileItRunsAndKeepsThemWhenCancelled()
    {
        StudyWindow test;
        StudyChoice endless = publishedChoice();
        endless.settings.runs = 200;
        test.panel.setChoice(endless);
        test.pressRun();
        QTRY_VERIFY_WITH_TIMEOUT(test.figureTitles().size() == 4, 120'000);
        QVERIFY(test.study.isRunning());
        CHECK_CONTAINS(test.part<QLabel>("studyStatus").text(), " left");
        const std::size_t seen = test.study.view().results().progress.done;
        test.pressRun();
        test.settle();
        QVERIFY(test.study.view().results().partial);
        QVERIFY(test.study.view().results().progress.done >= seen);
        CHECK_CONTAINS(test.part<QLabel>("studyStatus").text(), "Partial");
    }

    void letsANewStudySupersedeARunningOne()
    {
        StudyWindow test;
        test.study.run(publishedChoice());
        test.study.run(smallChoice());
        test.settle();
        QVERIFY(test.study.view().results().settings == smallChoice().settings);
        QVERIFY(!test.study.view().results().partial);
    }

    void keepsItsResultsWhenTheNextStudyFails()
    {
        StudyWindow test;
        test.run(smallChoice());
        const auto report = test.study.view().report;
        test.part<ProjectChoices>().addFile(test.folder.filePath("gone.icr"));
        CHECK_CONTAINS(test.part<Banner>().text(), "earlier settings");
        test.pressRun();
        test.settle();
        CHECK_CONTAINS(test.part<Banner>().text(), "gone.icr");
        QCOMPARE(test.study.view().report, report);
    }

    void studiesTheOpenProjectAndNoticesItsEdits()
    {
        StudyWindow test;
        test.document.replace(awkwardProject());
        StudyChoice choice = must(test.panel.choice());
        QVERIFY(choice.openProject && choice.projects.empty());
        choice.settings = smallChoice().settings;
        test.run(choice);
        QCOMPARE(test.figureTitles().first(), "=a_b% <i>&</i>: improvement");
        QCOMPARE(test.part<Banner>().text(), "");
        test.document.edit("cost", [](Project& project) { project.variables[0].rule.cost = 3; });
        CHECK_CONTAINS(test.part<Banner>().text(), "has changed since");
        test.run(choice);
        QCOMPARE(test.part<Banner>().text(), "");
        test.document.undoStack().setClean();
        test.showTab(1);
        test.clickCell("results", 0, 0);
        test.clickCell("participants", 11, 2);
        QVERIFY(test.document.project().seed != awkwardProject().seed);
        QCOMPARE(test.part<Banner>().text(), "");
    }

    void runningThePageAgainKeepsTheRunBefore()
    {
        StudyWindow test;
        test.run(smallChoice());
        const auto first = test.study.view().report;
        QVERIFY(!test.study.view().earlier);
        test.window.runPage();
        test.settle();
        QCOMPARE(test.study.view().earlier, first);
        CHECK_CONTAINS(qt(measureFigure(test.study.view(), Measure::Cost).csv), "the run before");
    }

    void exportsEverythingIntoANewFolder()
    {
        StudyWindow test;
        QVERIFY(!test.study.exportActions().first()->isEnabled());
        StudyChoice choice = smallChoice();
        choice.projects.pop_back();
        test.run(choice);
        QVERIFY(QDir(test.folder.path()).mkdir("icr-study"));
        test.study.exports().exportAll(test.folder.path());
        test.settle();
        const QDir folder(test.folder.filePath("icr-study-2"));
        const QDir figures(folder.filePath("figures/3var-causal"));
        for (const char* pattern : {"*.png", "*.svg", "*.pdf", "*.csv"}) {
            QCOMPARE(figures.entryList({pattern}).size(), 11);
        }
        QCOMPARE(QImage(figures.filePath("improvement.png")).width(), 2008);
        QCOMPARE(must(readFile(pathOf(folder.filePath("people.csv")))),
                 peopleCsv(*test.study.view().report));
        QVERIFY(folder.exists("settings.txt") && folder.exists("projects/3var-causal.icr"));

        test.study.exportActions().first()->trigger();
        const auto& dialog = test.find<ExportDialog>();
        QTest::keyClick(dialog.findChild<QComboBox*>("layout"), Qt::Key_Down);
        dialog.findChild<QSpinBox*>("resolution")->setValue(127);
        dialog.findChild<QPushButton*>("save")->click();
        QVERIFY(QDir(test.folder.path()).mkdir("styled"));
        auto& chooser = test.find<QFileDialog>();
        emit chooser.fileSelected(test.folder.filePath("styled"));
        test.settle();
        QCOMPARE(QDir(test.folder.filePath("styled/icr-study/figures"))
                     .entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"overview.pdf"});
        QCOMPARE(test.study.exportActions().size(), 1);

        test.study.exports().exportAll(test.folder.path());
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(test.folder.filePath("icr-study-3/figures")),
                                 60'000);
        test.services.jobs.cancel(test.services.jobs.jobs().back().id);
        test.settle();
        CHECK_CONTAINS(test.find<QMessageBox>().text(), "icr-study-3 is incomplete");
    }
};

ICR_TEST(StudyWorkspaceTest)
#include "StudyWorkspaceTest.moc"
