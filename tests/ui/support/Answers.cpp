#include "tests/ui/support/Answers.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>

namespace icr::test {

QString answerBox(TestWindow& app, const QString& button)
{
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    auto& box = app.find<QMessageBox>();
    const QString text = box.text();
    for (QAbstractButton* own : box.buttons()) {
        if (own->text().remove('&') == button) {
            QTest::mouseClick(own, Qt::LeftButton);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            return text;
        }
    }
    qFatal("No button \"%s\" answers: %s", qPrintable(button), qPrintable(text));
}

void typeFileName(TestWindow& app, const QString& path)
{
    auto& dialog = app.find<QFileDialog>();
    dialog.findChild<QListView*>("listView")->clearSelection();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog&>(dialog).accept();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    app.settle();
}

} // namespace icr::test
