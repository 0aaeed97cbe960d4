#include "core/base/Inquiry.h"
#include "core/classifier/Classifier.h"
#include "core/io/files/Files.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/People.h"
#include "core/io/tables/TableReader.h"
#include "core/model/Sampling.h"
#include "core/study/Enactment.h"
#include "tests/support/IcrRunner.h"
#include "tests/support/Studies.h"
#include "tests/ui/support/Answers.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/export/DocumentView.h"
#include "ui/import/PeopleSource.h"
#include "ui/person/applicants/Letter.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Words.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableView>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

class ApplicantsTest : public QObject {
    Q_OBJECT

    /// The heart cohort has gaps in its cholesterol. Returns the path of a file of 50 whom the
    /// model rejects, of whom every tenth lacks it too, and one row that cannot be used.
    static QString openHeartWithXgboost(PersonWindow& app)
    {
        const QString project = app.folder.filePath("heart.icr");
        const QString sources = qt(sourcePath("datasets/sources/").string());
        IcrRunner icr("classifiers");
        if (icr.run("fit --data " + sources + "wcgs.csv --graph " + sources +
                    "wcgs.edges.csv --outcome chd69 --favourable 0 "
                    "--lock height0 --classifier-file heart-softmax.json --classifier-favourable 0 "
                    "--assume -o " +
                    project) != 0) {
            qFatal("%s", qPrintable(icr.messages()));
        }
        app.open(project);
        const Model& model = app.document.scenario()->context.model;
        std::string file = "file number";
        std::ranges::for_each(model.features(),
                              [&](NodeId node) { file += ',' + model.name(node); });
        const std::vector<Person> rejected = app.document.scenario()->rejected();
        for (std::size_t at = 0; at < 50; ++at) {
            file += fmt::format("\n<A-{}>", at + 1);
            for (const NodeId node : model.features()) {
                file += ',' + (at % 10 == 9 && model.name(node) == "chol0"
                                   ? ""
                                   : model.format(node, rejected[at].values[node]));
            }
        }
        must(writeFile(pathOf(app.folder.filePath("applicants.csv")),
                       file + "\nnobody,old,70,170,120,80,200,0,0,0\n"));
        return app.folder.filePath("applicants.csv");
    }

    static qsizetype pagesOf(const QString& path)
    {
        return QByteArray::fromStdString(must(readFile(pathOf(path)))).count("/Type /Page\n");
    }

private slots:
    void aFileOfApplicantsBecomesLettersAndAnAudit()
    {
        PersonWindow app;
        const QString file = openHeartWithXgboost(app);
        app.window.showPage(Page::Person);
        app.showTab("People");
        app.click("openPeople");
        typeFileName(app, file);
        CHECK_CONTAINS(app.part<Banner>("applicantsState").text(), "1 that cannot be used");
        auto& table = app.part<QTableView>("applicants");
        QCOMPARE(table.model()->rowCount(), 51);
        table.sortByColumn(4, Qt::DescendingOrder);
        QVERIFY(table.model()->index(0, 4).data().toDouble() >
                table.model()->index(40, 4).data().toDouble());

        app.click("letters");
        app.find<QPlainTextEdit>("letterOpening").setPlainText("Dear <b>{id}</b>,");
        CHECK_CONTAINS(app.find<DocumentView>("letterPreview").toPlainText(), "Dear <b><A-");
        QCOMPARE(must(parseProject(serializeProject(app.document.project()))).project.letter,
                 app.document.project().letter);
        app.find<QPushButton>("lettersInOne").click();
        typeFileName(app, app.folder.filePath("letters.pdf"));
        CHECK_CONTAINS(app.find<Banner>("letterState").text(), "Saved 50 letters");
        QCOMPARE(pagesOf(app.folder.filePath("letters.pdf")), 50);
        app.find<QPushButton>("lettersInOne").window()->close();

        app.part<QLineEdit>("applicantsFilter").setText("<A-17>");
        QCOMPARE(table.model()->rowCount(), 1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(0, 0)).center());
        app.settle();
        QCOMPARE(app.shown().person->name, "<A-17>");

        app.find<PeopleSource>("auditedPeople").setPath(file);
        app.window.showPage(Page::Audit);
        app.settle();
        for (const char* part : {"of 50 people in applicants.csv", "SHA-256 of heart-softmax.json",
                                 "The rules", "1 of the file's rows"}) {
            CHECK_CONTAINS(app.find<DocumentView>("auditPage").toPlainText(), part);
        }
    }

    void peopleWhoFollowTheirLettersAreAcceptedAsOftenAsTheySay()
    {
        PersonWindow app;
        const TextTable table = must(readTable(pathOf(openHeartWithXgboost(app))));
        const Context& context = app.document.scenario()->context;
        Inquiry inquiry;
        const Applicants applicants(app.document.snapshot(), app.document.scenario(),
                                    std::make_shared<const PeopleFile>(must(readPeopleFile(
                                        table, app.document.project(), context, inquiry))),
                                    {}, 0);
        constexpr std::size_t lives = 400;
        for (std::size_t row = 0; row < 50; row += 3) {
            const Applicant applicant = applicants.advise(row, {});
            const QString letter = plainTextOf(letterTo(applicant, {}));
            const ShownPlan& shown = applicant.plan.value();
            if (shown.appraisal.score >= context.threshold) {
                CHECK_CONTAINS(letter, "details is favourable");
                continue;
            }
            double accepted = 0;
            for (std::size_t life = 0; life < lives && !shown.plan().action.empty(); ++life) {
                Values person = shown.person->values;
                person[context.model.outcome()] =
                    (static_cast<double>(life) + 0.5) / lives < shown.appraisal.favourable ? 1 : 0;
                const Values after = must(enactUnderModel(
                    context.model, person, noiseOfRow(Seed{row}, life), shown.plan().action));
                accepted +=
                    context.classifier->scoreOf(after) >= context.threshold ? 1.0 / lives : 0;
            }
            const auto said =
                QRegularExpression(R"((?:assessment|that chance) at (?:over |under )?(\d+)%)")
                    .match(letter);
            CHECK_NEAR(said.captured(1).toDouble() / 100, accepted, 0.08);
            QCOMPARE(letter.contains("count on this following"),
                     std::ranges::any_of(shown.appraisal.consequences, [](const Consequence& own) {
                         return own.chanceOfChange >= 0.05;
                     }));
            QCOMPARE(letter.contains("not a way to"),
                     !shown.plan().action.empty() && shown.plan().acceptance.value < 0.5);
        }
    }

    void aLetterNeverReachesTheAimThatItMisses()
    {
        PersonWindow app("3var-causal");
        ShownPlan shown = app.shown();
        shown.status = Status::Unreachable;
        shown.appraisal.plan.confidence.value = 0.7;
        shown.appraisal.plan.acceptance.value = 0.2;
        shown.furthest = Plan{.confidence = {0.899}};
        const QString letter = plainTextOf(letterTo({.plan = shown}, {}));
        CHECK_CONTAINS(letter, "falls just short of the aim of 90%");
        CHECK_CONTAINS(letter, "not a way to a favourable assessment");
    }

    void aFavourableLetterNamesTheMissingValuesToo()
    {
        PersonWindow app("wcgs");
        Inquiry inquiry;
        const Applicants applicants(
            app.document.snapshot(), app.document.scenario(),
            std::make_shared<const PeopleFile>(must(readPeopleFile(
                must(parseTable("age0,height0,weight0,sbp0,dbp0,chol0,ncigs0,dibpat0,arcus0\n"
                                "40,70,160,118,76,,0,0,0\n41,70,160,118,76,180,0,0,0\n")),
                app.document.project(), app.document.scenario()->context, inquiry))),
            {}, 0);
        const QString letter = plainTextOf(letterTo(applicants.advise(0, {}), {}));
        CHECK_CONTAINS(letter, "is favourable");
        CHECK_CONTAINS(letter, "We had no value for: cholesterol");
        QVERIFY(!plainTextOf(letterTo(applicants.advise(1, {}), {})).contains("no value"));
    }

    void aColumnOfActionsMeansOneVariable()
    {
        const Scenario scenario = must(prepare(
            Project{.variables = {{VariableId{1}, {"x", "normal(0, 1)"}},
                                  {VariableId{2}, {"X", "normal(0, 1)"}},
                                  {VariableId{3}, {"dose", "normal(0, 1)"}},
                                  {VariableId{4}, {"y", "bernoulli(sigmoid(x + X + dose))"}}},
                    .outcome = "y"}));
        const Model& model = scenario.context.model;
        const auto read = [&](const char* text) {
            return readActions(must(parseTable(text)), model).at(0);
        };
        QVERIFY(must(read("id,set:X\na,2\n")) == Action({{*model.graph().find("X"), 2}}));
        const auto twice = read("set:dose,SET:DOSE\n1,2\n");
        QVERIFY(!twice);
        CHECK_CONTAINS(qt(twice.error().message), "set the same variable");
    }

    void cancelledLettersLeaveTheOldFileAndAFolderIsNeverMixed()
    {
        PersonWindow app("3var-causal");
        const Applicant applicant{.reference = "../a", .plan = app.shown()};
        LetterOrder order{40,
                          [&](std::size_t row, const std::stop_token&) {
                              return Applicant{row, applicant.reference, applicant.plan};
                          },
                          {},
                          pathOf(app.folder.filePath("letters.pdf"))};
        must(writeFile(order.path, "old"));
        std::stop_source stop;
        QVERIFY(!writeLetters(
            order, {.stop = stop.get_token(),
                    .onProgress = [&](std::size_t, std::size_t) { stop.request_stop(); }}));
        QVERIFY(must(readFile(order.path)) == "old");

        LetterOrder unlawful = order;
        unlawful.applicantIn = [&](std::size_t row, const std::stop_token&) {
            return Applicant{row,
                             "b",
                             applicant.plan,
                             {},
                             std::vector(row % 2, Diagnostic{.code = DiagnosticCode::Remark,
                                                             .texts = {"it is locked"}})};
        };
        QCOMPARE(must(writeLetters(unlawful, {})).skipped.size(), 20U);

        order.path.replace_extension();
        order.isFolder = true;
        QCOMPARE(must(writeLetters(order, {})).written, 40U);
        QCOMPARE(pagesOf(app.folder.filePath("letters/07-a.pdf")), 1);
        QVERIFY(!writeLetters(order, {}));
    }

    void theReportHasTheTickedSectionsAndAboutCopiesTheCitation()
    {
        PersonWindow app("german-credit");
        app.find<QAction>("writeReport").trigger();
        app.settle();
        auto& report = app.find<DocumentView>("report");
        CHECK_CONTAINS(report.toPlainText(), "Risk ratio");
        app.find<QAbstractButton>("section effects").click();
        app.settle();
        QVERIFY(!report.toPlainText().contains("Risk ratio"));
        report.window()
            ->findChild<QPushButton*>("saveDocument")
            ->menu()
            ->actions()
            .front()
            ->trigger();
        typeFileName(app, app.folder.filePath("report.pdf"));
        QVERIFY(pagesOf(app.folder.filePath("report.pdf")) > 2);

        app.find<QAction>("about").trigger();
        app.find<QPushButton>("copyCitation").click();
        CHECK_CONTAINS(QApplication::clipboard()->text(), "@inproceedings{koenig2023icr,");
    }
};

ICR_TEST(ApplicantsTest)
#include "ApplicantsTest.moc"
