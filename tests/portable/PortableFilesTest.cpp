#include "core/base/Paths.h"
#include "core/io/files/Files.h"

#include <QTemporaryDir>
#include <QTest>

using namespace icr;
namespace fs = std::filesystem;

class PortableFilesTest : public QObject {
    Q_OBJECT

private slots:
    void replacesFilesAndKeepsTheirPermissions()
    {
        const QTemporaryDir scratch;
        const fs::path folder = scratch.path().toStdU16String();
        const fs::path first = folder / pathOfText("Größe.csv");
        QVERIFY(writeFile(first, "old"));
        fs::permissions(first, fs::perms::owner_read | fs::perms::owner_write);
        FileBatch batch;
        QVERIFY(batch.add(first, std::string_view("a\r\n\0b", 5)) &&
                batch.add(folder / "second", "new"));
        QCOMPARE(readFile(first).value(), "old");
        QVERIFY(batch.commit());
        QCOMPARE(readFile(first).value(), std::string("a\r\n\0b", 5));
        QCOMPARE(fs::status(first).permissions(), fs::perms::owner_read | fs::perms::owner_write);
        QCOMPARE(std::distance(fs::directory_iterator(folder), fs::directory_iterator()), 2);

        fs::permissions(first, fs::perms::owner_read);
        QVERIFY(writeFile(first, "x").error().message.find("Größe.csv: cannot be written") !=
                std::string::npos);
        QVERIFY(writeFile(folder / "none" / "x", "x")
                    .error()
                    .message.ends_with("its folder does not exist"));
    }
};

QTEST_APPLESS_MAIN(PortableFilesTest)
#include "PortableFilesTest.moc"
