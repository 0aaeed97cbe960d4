#include "ui/help/Manual.h"

#include "tests/ui/support/TestWindow.h"

#include <QDirIterator>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>

using namespace icr::test;

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void everyLinkAndPictureIsInsideTheProgram()
    {
        const QRegularExpression link("\\]\\(([^):#]+)[)#]");
        int links = 0;
        for (QDirIterator pages(":/manual", {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             pages.hasNext();) {
            QFile page(pages.next());
            QVERIFY(page.open(QFile::ReadOnly));
            for (const QRegularExpressionMatch& match :
                 link.globalMatch(QString::fromUtf8(page.readAll()))) {
                const QString target =
                    QDir::cleanPath(pages.fileInfo().dir().filePath(match.captured(1)));
                QVERIFY2(QFile::exists(target),
                         qPrintable(page.fileName() + " links to " + target));
                ++links;
            }
        }
        QVERIFY(links > 0);
    }

    void findsWordsAndHeadings()
    {
        TestWindow app;
        icr::ui::showManual(app.window, "methods.md#the-search");
        auto& view = *app.find<QWidget>("manual").findChild<icr::ui::ManualView*>();
        QTRY_COMPARE(view.cursorForPosition({30, 8}).block().text(), "The search");
        app.find<QLineEdit>("findOnPage").setText("sobol");
        QCOMPARE(view.textCursor().selectedText(), "Sobol");
    }

    void helpListsEveryPageAndShowsIt()
    {
        TestWindow app;
        QTest::keyClick(&app.window, Qt::Key_F1);
        auto& manual = app.find<QWidget>("manual");
        auto& list = *manual.findChild<QListWidget*>();
        QCOMPARE(list.count(), QDir(":/manual/docs").entryList({"*.md"}).size());
        for (int row = 0; row < list.count(); ++row) {
            list.setCurrentRow(row);
            QCOMPARE(manual.findChild<icr::ui::ManualView*>()->toPlainText().section('\n', 0, 0),
                     list.item(row)->text());
        }
    }
};

ICR_TEST(ManualTest)
#include "ManualTest.moc"
