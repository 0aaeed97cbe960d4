#include "tests/support/Checks.h"
#include "tests/support/TestRegistry.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace icr::test;

namespace {

QString contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString inSource(const QString& path)
{
    return QString::fromStdString(sourcePath(path.toStdString()).string());
}

QStringList capturesIn(const QString& text, const QString& pattern)
{
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text)) {
        found << match.captured(1);
    }
    return found;
}

QStringList includesOf(const QString& file)
{
    return capturesIn(contentOf(inSource(file)), R"(^#include "([a-z]+/[^"]+))");
}

} // namespace

class LayeringTest : public QObject {
    Q_OBJECT

private slots:
    /// The order is that of the tables in the manual.
    void aFolderUsesOnlyThoseAboveIt()
    {
        const QStringList folders = capturesIn(contentOf(inSource("docs/architecture.md")),
                                               R"(^\| `((?:core|ui|app)/[a-z/]+)` \|)");
        const auto rankOf = [&](const QString& file) {
            return std::ranges::find_if(
                       folders,
                       [&](const QString& folder) { return file.startsWith(folder + '/'); }) -
                   folders.begin();
        };
        int checked = 0;
        for (const char* layer : {"core", "ui", "app"}) {
            for (QDirIterator files(inSource(layer), {"*.h", "*.cpp"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QString file = QDir(inSource(".")).relativeFilePath(files.next());
                QVERIFY2(rankOf(file) < folders.size(), qPrintable(file + " has no row"));
                for (const QString& included : includesOf(file)) {
                    QVERIFY2(rankOf(included) <= rankOf(file),
                             qPrintable(file + " includes " + included));
                    ++checked;
                }
                QVERIFY2(!file.startsWith("core") ||
                             !contentOf(files.filePath()).contains("#include <Q"),
                         qPrintable(file + " uses Qt"));
            }
        }
        QVERIFY(checked > 1000);
    }

    void theFrontDoorLeadsToFewHeaders()
    {
        QStringList headers{"core/include/icr/icr.h"};
        for (qsizetype at = 0; at < headers.size(); ++at) {
            headers << includesOf(headers[at]);
            headers.removeDuplicates();
        }
        QVERIFY2(headers.size() > 10 && headers.size() <= 45, qPrintable(headers.join(' ')));
    }
};

ICR_TEST(LayeringTest)
#include "LayeringTest.moc"
