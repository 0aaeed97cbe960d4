#include "core/io/files/Files.h"
#include "tests/support/Checks.h"

#include <QTemporaryDir>

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <thread>

using namespace icr;
using namespace icr::test;
namespace fs = std::filesystem;

class FilesTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    fs::path at(const char* name) const { return m_folder->filePath(name).toStdString(); }
    auto fileCount() const { return std::distance(fs::directory_iterator(at(".")), {}); }

private slots:
    void init() { m_folder.emplace(); }

    void namesTheFileAndTheCause()
    {
        CHECK_CONTAINS(errorOf(readFile(at("absent"))), "absent: cannot be read: there is no such");
        CHECK_CONTAINS(errorOf(readFile(at("."))), "is a folder");
        CHECK_CONTAINS(errorOf(writeFile(at("."), "")), "is a folder");
        CHECK_CONTAINS(errorOf(writeFile(at("no/file"), "")), "its folder does not exist");
        must(writeFile(at("file"), "12345"));
        QCOMPARE(must(readFile(at("file"), 5)), "12345");
        CHECK_CONTAINS(errorOf(readFile(at("file"), 4)), "larger than the limit");
    }

    void replacesThroughALinkAndKeepsPermissions()
    {
        const auto permissions = fs::perms::owner_all | fs::perms::group_write;
        fs::create_symlink("file", at("link"));
        must(writeFile(at("link"), "the longer old text"));
        fs::permissions(at("file"), permissions);
        must(writeFile(at("link"), "new"));
        QCOMPARE(must(readFile(at("file"))), "new");
        QVERIFY(fs::is_symlink(at("link")));
        QCOMPARE(fs::status(at("file")).permissions(), permissions);
        QCOMPARE(fileCount(), 2);
    }

    void leavesTheOldFileWholeWhenWritingFails()
    {
        must(writeFile(at("file"), "old"));
        rlimit usual{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
        const rlimit small{10, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const Result<void> written = writeFile(at("file"), std::string(100, 'x'));
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        CHECK_CONTAINS(errorOf(written), "file: cannot be written");
        QCOMPARE(must(readFile(at("file"))), "old");
        QCOMPARE(fileCount(), 1);
    }

    void replacesABatchAllOrNothing()
    {
        must(writeFile(at("first"), "old"));
        {
            FileBatch batch;
            must(batch.add(at("first"), "new"));
            CHECK_CONTAINS(errorOf(batch.add(at("missing/second"), "new")),
                           "second: cannot be written");
        }
        QCOMPARE(must(readFile(at("first"))), "old");
        QCOMPARE(fileCount(), 1);
        FileBatch batch;
        must(batch.add(at("first"), "new"));
        must(batch.add(at("second"), "new too"));
        must(batch.commit());
        QCOMPARE(must(readFile(at("first"))) + must(readFile(at("second"))), "newnew too");
        QCOMPARE(fileCount(), 2);
    }

    void readsAndWritesAPipe()
    {
        QCOMPARE(mkfifo(at("pipe").c_str(), 0600), 0);
        const std::string text(200'000, 'x');
        const std::jthread writer([&] { must(writeFile(at("pipe"), text)); });
        QVERIFY(must(readFile(at("pipe"))) == text);
        QVERIFY(fs::is_fifo(at("pipe")));
    }
};

ICR_TEST(FilesTest)
#include "FilesTest.moc"
