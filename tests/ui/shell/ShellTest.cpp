#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/shell/ProjectCard.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Words.h"

#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QRegularExpression>
#include <QSignalSpy>
#include <QSplitter>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

void retarget(Document& document, double target, Merge merge = Merge::Never)
{
    document.edit(
        "target", [=](Project& project) { project.target = target; }, merge);
}

/// Returns the box's text.
QString answer(TestWindow& app, QMessageBox::StandardButton button)
{
    auto& box = app.find<QMessageBox>();
    const QString text = box.text();
    QTest::mouseClick(box.button(button), Qt::LeftButton);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    app.settle();
    return text;
}

} // namespace

class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void everyImageOfTheStyleSheetCanBeDrawn()
    {
        const TestWindow app;
        int images = 0;
        for (const QRegularExpressionMatch& url :
             QRegularExpression(R"(url\((.*?)\))").globalMatch(qApp->styleSheet())) {
            QVERIFY2(!QImage(url.captured(1)).isNull(), qPrintable(url.captured(1)));
            ++images;
        }
        QVERIFY(images > 0);
    }

    void oneGestureIsOneUndoStep()
    {
        TestWindow app;
        app.open("3var-causal");
        QUndoStack& stack = app.document.undoStack();
        retarget(app.document, 0.9);
        QCOMPARE(stack.count(), 0);
        retarget(app.document, 0.8, Merge::WithinGesture);
        retarget(app.document, 0.7, Merge::WithinGesture);
        app.document.endGesture();
        retarget(app.document, 0.6, Merge::WithinGesture);
        retarget(app.document, 0.7, Merge::WithinGesture);
        QCOMPARE(stack.count(), 1);
        QTest::keyClick(&app.window, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.document.project().target, 0.9);
        QVERIFY(!app.window.isWindowModified());
        QTest::keyClick(&app.window, Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(app.document.project().target, 0.7);
        QVERIFY(!app.document.undoStack().isClean());
    }

    void onlyEditsThatMatterDropTheScenario()
    {
        TestWindow app;
        app.open("3var-causal");
        const auto before = app.document.scenario();
        app.document.edit("words", [](Project& project) {
            project.name = "Other";
            project.variables[0].position = Point{1, 2};
        });
        QCOMPARE(app.document.scenario(), before);
        app.document.edit("equation", [](Project& project) {
            project.variables[0].definition.equation = "normal(z, 1)";
        });
        QVERIFY(!app.document.scenario());
        app.settle();
        CHECK_CONTAINS(qt(app.document.problem().value().message), "\"z\"");
    }

    void asksBeforeLosingChanges()
    {
        TestWindow app;
        app.open("3var-causal");
        const QString path = app.folder.filePath("Größe.icr");
        app.window.files().saveTo(path);
        app.settle();
        retarget(app.document, 0.8);
        QVERIFY(!app.window.close());
        answer(app, QMessageBox::Cancel);
        QVERIFY(app.window.isVisible());

        app.open("3var-noncausal");
        answer(app, QMessageBox::Save);
        QCOMPARE(app.document.project().name, "3var-noncausal");
        QCOMPARE(must(readProject(pathOf(path))).project.target, 0.8);
        QCOMPARE(app.window.files().recent(), QStringList{path});

        app.document.edit("name", [](Project& project) { project.name = "Mine"; });
        app.window.close();
        answer(app, QMessageBox::Discard);
        QVERIFY(!app.window.isVisible());
    }

    void anotherAimAloneIsNoWorkToSave()
    {
        TestWindow app;
        app.open("3var-causal");
        retarget(app.document, 0.8);
        QVERIFY(!app.window.isWindowModified());
        app.document.edit("name", [](Project& project) { project.name = "Mine"; });
        QVERIFY(app.window.isWindowModified());
        app.document.undoStack().undo();
        QVERIFY(!app.window.isWindowModified());

        app.document.replaceUnsaved(app.document.project());
        retarget(app.document, 0.7);
        QVERIFY(app.window.isWindowModified());
    }

    void failuresLeaveProjectAsItWas()
    {
        TestWindow app;
        app.open("3var-causal");
        app.document.edit("name", [](Project& project) { project.name = "Mine"; });
        const QString broken = app.folder.filePath("broken.icr");
        must(writeFile(pathOf(broken), "{\"format\": "));
        app.open(broken);
        CHECK_CONTAINS(answer(app, QMessageBox::Ok), "broken.icr");
        app.window.files().saveTo(app.folder.filePath("no/such/folder.icr"));
        app.settle();
        CHECK_CONTAINS(answer(app, QMessageBox::Ok), "could not be saved");
        QCOMPARE(app.document.project().name, "Mine");
        QVERIFY(app.document.isModified());
        QVERIFY(app.document.path().isEmpty());
    }

    void editDuringSaveStaysUnsavedAndLastSaveWins()
    {
        TestWindow app;
        app.open("3var-causal");
        const QString path = app.folder.filePath("a.icr");
        app.window.files().saveTo(path);
        retarget(app.document, 0.8);
        app.window.files().saveTo(path);
        retarget(app.document, 0.7);
        app.settle();
        QCOMPARE(must(readProject(pathOf(path))).project.target, 0.8);
        QVERIFY(app.document.isModified());
    }

    void opensDroppedFile()
    {
        TestWindow app;
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(qt(sourcePath("datasets/5var-skill.icr").string()))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&app.window, &enter);
        QCoreApplication::sendEvent(&app.window, &drop);
        app.settle();
        QCOMPARE(app.document.project().name, "5var-skill");
        QCOMPARE(app.window.page(), Page::Person);
    }

    void remembersLayoutAndTheme()
    {
        TestWindow app;
        app.open("3var-causal");
        app.services.theme.setShade(Shade::Dark);
        auto& splitter = app.find<QSplitter>("personColumns");
        splitter.setSizes({400, splitter.width() - 400});
        const QByteArray state = splitter.saveState();
        app.window.close();

        Studio again(app.settings);
        const MainWindow window(again.services());
        QCOMPARE(again.services().theme.shade(), Shade::Dark);
        QCOMPARE(window.findChild<QSplitter*>("personColumns")->saveState(), state);
    }

    void fitsSmallScreenOnEveryPage()
    {
        TestWindow app;
        app.open("wcgs");
        QVERIFY(app.window.minimumSizeHint().width() <= 1280);
        QVERIFY(app.window.minimumSizeHint().height() <= 690);
    }

    void recoversWorkOfCrashedRunButNotOfRunningOne()
    {
        TestWindow app;
        app.open("3var-causal");
        const QString path = app.folder.filePath("mine.icr");
        app.window.files().saveTo(path);
        app.settle();
        retarget(app.document, 0.8);
        QVERIFY(QSignalSpy(&app.window.recovery(), &Recovery::copied).wait(60'000));
        Recovery whileRunning(app.services);
        app.settle();
        QVERIFY(!whileRunning.orphan());

        // A crash leaves the same files, and a lock that no longer holds.
        QDir folder(app.folder.filePath("recovery"));
        const QString copy = folder.filePath(folder.entryList({"*.icr"}).at(0));
        QVERIFY(QFile::copy(copy, folder.filePath("crashed.icr")));
        QVERIFY(QFile::copy(copy + ".origin", folder.filePath("crashed.icr.origin")));
        {
            Studio again(app.settings);
            MainWindow window(again.services());
            window.show();
            QTRY_VERIFY(window.findChild<QPushButton*>("recover"));
            QTest::mouseClick(window.findChild<QPushButton*>("recover"), Qt::LeftButton);
            const Document& document = again.services().document;
            QCOMPARE(document.project().target, 0.8);
            QCOMPARE(document.path(), path);
            QVERIFY(document.isModified());
        }
        QCOMPARE(folder.entryInfoList({"*.icr"}).size(), 1);
    }

    void startPageLeadsWithGamingAndOpensOnEnter()
    {
        TestWindow app;
        app.settle();
        const auto topOf = [&](const char* name) { return app.find<ProjectCard>(name).y(); };
        QVERIFY(topOf("7var-covid") < topOf("wcgs") && topOf("cleveland") < topOf("3var-causal"));

        auto& card = app.find<ProjectCard>("wcgs");
        card.setAttribute(Qt::WA_UnderMouse);
        const QImage hovered = card.grab().toImage();
        card.setAttribute(Qt::WA_UnderMouse, false);
        card.setFocus();
        QVERIFY(card.grab().toImage() != hovered);
        QTest::keyClick(&card, Qt::Key_Return);
        app.settle();
        QCOMPARE(app.document.project().name, "wcgs");
    }
};

ICR_TEST(ShellTest)
#include "ShellTest.moc"
