#include "core/io/files/Files.h"
#include "tests/support/Studies.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/export/ExportButton.h"
#include "ui/export/ExportDialog.h"
#include "ui/export/Saving.h"
#include "ui/person/plan/PlanDocument.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QProcess>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QToolButton>
#include <QXmlStreamReader>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

/// One bar that fills the plot.
Figure barFigure()
{
    return {.title = "<b>x</b> & \"y\"\x01",
            .x = {"=SUM(A1)", 0, 1},
            .y = {"<i>up</i>", 0, 1},
            .series = {{.name = "a_b%", .marker = Marker::Bar, .points = {{0.5, 1}}}}};
}

QByteArray bytesOf(const Artwork& artwork, FileFormat format, double dotsPerInch = 96)
{
    return QByteArray::fromStdString(must(renderFile(artwork, format, dotsPerInch)()));
}

/// The words of an SVG file, or what is wrong with it.
QString svgWords(const QByteArray& svg)
{
    QXmlStreamReader xml(svg);
    QString words;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") {
            words += xml.readElementText() + ' ';
        }
    }
    return xml.hasError() ? xml.errorString() : words.simplified();
}

QByteArray contentsOf(const QString& path)
{
    return QByteArray::fromStdString(must(readFile(pathOf(path))));
}

void answerFileDialog(TestWindow& test, const QString& path)
{
    auto& dialog = test.find<QFileDialog>();
    emit dialog.fileSelected(path);
    dialog.close();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    test.settle();
}

ShownPlan planOf(const Project& project, const Action& action)
{
    const auto scenario = std::make_shared<const Scenario>(must(prepare(project)));
    const auto person = std::make_shared<const PersonCase>(
        PersonCase{std::make_shared<const Project>(project), scenario,
                   scenario->rejected().front().values, "<u>Ann</u>"});
    return {.person = person,
            .source = PlanSource::WhatIf,
            .appraisal =
                must(appraise(scenario->context, person->values, action, Method::IcrIndividual))};
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void aHandleOfTheWindowIsNotPrinted()
    {
        Figure figure = barFigure();
        figure.guides = {{.value = 0.5, .label = "Target", .draggable = true}};
        const QString words = svgWords(bytesOf(artworkOf(figure), FileFormat::Svg));
        QVERIFY2(words.contains("Target") && !words.contains("drag"), qPrintable(words));
    }

    void paintsOnWhiteAtTheChosenSizeWhateverTheTheme()
    {
        const Theme theme(Shade::Dark);
        Artwork artwork = artworkOf(barFigure());
        artwork.size = QSizeF(4, 3) * pixelsPerInch;
        const QImage image = QImage::fromData(bytesOf(artwork, FileFormat::Png, 200));
        QCOMPARE(image.size(), QSize(800, 600));
        QCOMPARE(image.dotsPerMeterX(), 7874);
        QCOMPARE(image.pixelColor(799, 599), QColor(Qt::white));
        QCOMPARE(image.pixelColor(400, 300), lightColors().accent);
        CHECK_CONTAINS(errorOf(renderFile(artwork, FileFormat::Png, 5000)()), "20000 by 15000");
    }

    void writesSvgAsShapesAndLiteralText()
    {
        const QByteArray svg = bytesOf(artworkOf(barFigure()), FileFormat::Svg);
        QVERIFY(!svg.contains("<image"));
        for (const char* text : {"<b>x</b> & \"y\"", "=SUM(A1)", "<i>up</i>", "a_b%"}) {
            CHECK_CONTAINS(svgWords(svg), text);
        }
        QImage image(340, 220, QImage::Format_RGB32);
        image.fill(Qt::black);
        QPainter painter(&image);
        QSvgRenderer(svg).render(&painter);
        QCOMPARE(image.pixelColor(339, 219), QColor(Qt::white));
        QCOMPARE(image.pixelColor(170, 110), lightColors().accent);
    }

    void writesPdfAsOnePageOfVectors()
    {
        Artwork artwork = artworkOf(barFigure());
        artwork.size = QSizeF(4, 3) * pixelsPerInch;
        const QString pdf = QString::fromLatin1(bytesOf(artwork, FileFormat::Pdf));
        QCOMPARE(pdf.count(QRegularExpression("/Type /Page\\s")), 1);
        QVERIFY(pdf.contains(QRegularExpression(R"(/MediaBox \[0 0 288(\.0+)? 216(\.0+)?\])")));
        QVERIFY(pdf.contains("/FontFile2") && !pdf.contains("/Subtype /Image"));
    }

    void savesAndCopiesThroughTheMenu()
    {
        TestWindow test;
        QToolButton* button = exportButton(test.services, [] { return artworkOf(barFigure()); });
        button->setParent(&test.window);
        const QList<QAction*> actions = button->menu()->actions();
        actions.first()->trigger();
        QCOMPARE(QGuiApplication::clipboard()->image().width(), 2008);

        actions.last()->trigger();
        answerFileDialog(test, test.folder.filePath("data.csv"));
        CHECK_CONTAINS(contentsOf(test.folder.filePath("data.csv")), "series,'=SUM(A1),");

        actions[2]->trigger();
        test.find<QSpinBox>("width").setValue(600);
        test.find<QSpinBox>("resolution").setValue(1200);
        QVERIFY(!test.find<ExportDialog>().findChild<QPushButton*>("save")->isEnabled());
        test.find<QSpinBox>("width").setValue(127);
        test.find<QSpinBox>("resolution").setValue(100);
        QTest::mouseClick(test.find<ExportDialog>().findChild<QPushButton*>("save"),
                          Qt::LeftButton);
        answerFileDialog(test, test.folder.filePath("bar.png"));
        QCOMPARE(QImage(test.folder.filePath("bar.png")).size(), QSize(500, 433));
        QVERIFY(test.window.findChild<ExportDialog*>() == nullptr);
    }

    void takesAnotherTitle()
    {
        TestWindow test;
        (new ExportDialog(test.services, artworkOf(barFigure()), FileFormat::Svg, test.window))
            ->open();
        test.find<ExportDialog>().findChild<QLineEdit*>("title")->setText("Figure 2");
        QTest::mouseClick(test.find<ExportDialog>().findChild<QPushButton*>("save"),
                          Qt::LeftButton);
        answerFileDialog(test, test.folder.filePath("bar.svg"));
        CHECK_CONTAINS(svgWords(contentsOf(test.folder.filePath("bar.svg"))), "Figure 2");
    }

    void dialogSetsTypeRangeCaptionAndLegend()
    {
        TestWindow test;
        (new ExportDialog(test.services, artworkOf(barFigure()), FileFormat::Svg, test.window))
            ->open();
        const auto& dialog = test.find<ExportDialog>();
        auto* save = dialog.findChild<QPushButton*>("save");
        QTest::keyClick(dialog.findChild<QComboBox*>("layout"), Qt::Key_Down);
        QCOMPARE(dialog.findChild<QDoubleSpinBox*>("typeSize")->value(), 7.0);
        dialog.findChild<QDoubleSpinBox*>("typeSize")->setValue(16.5);
        QVERIFY(!save->isEnabled());
        dialog.findChild<QSpinBox*>("width")->setValue(170);
        dialog.findChild<QSpinBox*>("height")->setValue(130);
        dialog.findChild<QLineEdit*>("caption")->setText("Mine");
        dialog.findChild<QCheckBox*>("legend")->click();
        dialog.findChild<QLineEdit*>("yMin")->setText("900");
        dialog.findChild<QLineEdit*>("yMax")->setText("800");
        QVERIFY(!save->isEnabled());
        dialog.findChild<QLineEdit*>("yMin")->setText("0");
        QTest::mouseClick(save, Qt::LeftButton);
        answerFileDialog(test, test.folder.filePath("bar.svg"));

        const QByteArray svg = contentsOf(test.folder.filePath("bar.svg"));
        CHECK_CONTAINS(svgWords(svg), "800");
        CHECK_CONTAINS(svgWords(svg), "Mine");
        QVERIFY(!svgWords(svg).contains("a_b%"));
        QCOMPARE(QSvgRenderer(svg).viewBox().width(), qRound(170 * pixelsPerMillimetre));
        // Labels of 11 pixels are 8.25 points.
        QVERIFY(svg.contains("matrix(2,0,0,2,") && svg.contains("font-size=\"11"));
    }

    void signsInAPdfStayText()
    {
        const QByteArray pdf = bytesOf(artworkOf({.title = "A-1 = 2 − 3"}), FileFormat::Pdf);
        // A font's table maps each glyph that was used back to its character.
        for (const char* character : {"<002D>", "<003D>", "<2212>"}) {
            QVERIFY2(pdf.contains(character), character);
        }
    }

    void reportsAFailedSaveAndKeepsTheOldFile()
    {
        TestWindow test;
        const QString path = test.folder.filePath("old.csv");
        must(writeFile(pathOf(path), "old"));
        saveInBackground(test.services, test.window, path,
                         []() -> Result<std::string> { return fail("no room"); });
        test.settle();
        CHECK_CONTAINS(test.find<QMessageBox>().text(), "old.csv: no room");
        QCOMPARE(contentsOf(path), "old");
    }

    void putsAPlanInWordsWithTheUsersTextAsItIs()
    {
        Project project = awkwardProject();
        project.notice = "<h1>Not advice</h1>";
        const ShownPlan shown = planOf(project, {{nodeAt(0), 1.5}});
        const QString words = svgWords(bytesOf(planArtwork(shown), FileFormat::Svg));
        for (const QString& text :
             QStringList{"<u>Ann</u>", "=a_b% <i>&</i>", "Raise =SUM(A1) from", "<b>x</b>",
                         "<h1>Not advice</h1>", "chosen by hand", "The advice assumes",
                         percent(shown.plan().improvement.value)}) {
            QVERIFY2(words.contains(text), qPrintable(words));
        }
    }

    void fitsAPlanOfManyChangesOnOnePage()
    {
        std::string variables = R"~({"name": "y", "equation": "bernoulli(sigmoid(v1))"})~";
        Action action;
        for (std::size_t at = 1; at <= 40; ++at) {
            variables += fmt::format(R"~(, {{"name": "v{}", "equation": "normal(0, 1)"}})~", at);
            action.push_back({nodeAt(at), 7});
        }
        const Artwork page = planArtwork(planOf(studyProject(variables), action));
        CHECK_CONTAINS(svgWords(bytesOf(page, FileFormat::Svg)), "Raise v40");
        QImage margin = renderImage(page, 96).copy(0, 1075, 790, 45);
        QImage white = margin;
        white.fill(Qt::white);
        QCOMPARE(margin, white);
    }

    void writesFiguresWithoutADisplay_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("text");
        const auto row = [](const char* arguments, int code, const char* text) {
            QTest::newRow(arguments) << arguments << code << text;
        };
        row("5var-skill --figure graph", 0, "Repository stars");
        row("5var-skill --figure graph --column-names", 0, "nr_commits");
        row("3var-causal --figure front --method cr-ind --row 2001", 0, "CR-ind, Person 2001");
        row("5var-skill --figure plan --target 0.8", 0, "at the target 80%");
        row("5var-skill --figure improvement", 0, "Hiring a programmer: improvement");
        row("3var-causal --figure acceptance --published original", 0, "Original paper");
        row("3var-causal 5var-skill --figure refit", 0, "Acceptance after refits at the target");
        row("wcgs --figure cost --method icr-ind", 0, "simulated under the fitted model");
        row("5var-skill --figure audit-cost --group Degree", 0, "cost by degree");
        row("3var-causal 5var-skill --figure overview --layout one-column", 0,
            "(c) Acceptance after refits");
        row("3var-causal --figure improvement --over rejected", 0, "Of all the rejected");
        row("3var-causal --figure cost --caption Mine --y-range 0,800", 0, "600");
        row("3var-causal --figure improvement --y-range 50,100", 2, "shares run from 0 to 1");
        row("3var-causal --figure graph --x-range 0,1", 2, "no such axis");
        row("3var-causal --figure improvement --risk-cut 0.5", 0, "for a risk cut of 50%");
        row("5var-skill --figure plan --budget 2", 0, "within a budget of 2");
        row("3var-causal --figure audit --limit 5 --risk-cut 0.5", 0, "risk cut of 50%");
        row("3var-causal --figure cost --rounds 3", 2, "has no use for --rounds");
        row("3var-causal --figure cost --bins 3", 2, "has no use for --bins");
        row("3var-causal --figure audit --runs 3", 2, "has no use for --runs");
        row("3var-causal --figure audit --method ce", 2, "has no use for --method");
        row("3var-causal --figure audit --cautious", 2, "--cautious");
        row("5var-skill --figure pie", 2, "there is no figure \"pie\"");
        row("study --figure graph", 2, "shows one project");
        row("5var-skill --figure retraining", 2, "needs --rounds");
        row("5var-skill --figure front --row 1", 2, "has no usable row 1");
        row("missing.icr --figure cost", 2, "missing.icr");
        row("5var-skill", 2, "needs --figure");
    }

    void writesFiguresWithoutADisplay()
    {
        QFETCH(QString, arguments);
        QFETCH(int, code);
        QFETCH(QString, text);
        const QTemporaryDir folder;
        const QString path = folder.filePath("figure.svg");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("QT_QPA_PLATFORM");
        QProcess process;
        process.setProcessEnvironment(environment);
        const bool ofStudy = !arguments.contains(QRegularExpression("graph|front|plan|audit($| )"));
        process.start(programPath("icr-studio"),
                      (arguments + (ofStudy ? " --runs 1 --individuals 2" : "")).split(' ')
                          << "-o" << path);
        QVERIFY(process.waitForFinished(120'000));
        QCOMPARE(process.exitCode(), code);
        QCOMPARE(QFile::exists(path), code == 0);
        CHECK_CONTAINS(code == 0 ? svgWords(contentsOf(path)) : process.readAllStandardError(),
                       text);
    }
};

ICR_TEST(ExportTest)
#include "ExportTest.moc"
