#include "core/io/files/Files.h"
#include "core/base/Paths.h"
#include "core/io/files/FileStamp.h"
#include "tests/support/Checks.h"

#include <QTemporaryDir>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#else
#include <sys/resource.h>
#include <sys/stat.h>
#endif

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

#ifdef __linux__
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

    void readsAndWritesAPipe()
    {
        QCOMPARE(mkfifo(at("pipe").c_str(), 0600), 0);
        const std::string text(200'000, 'x');
        const std::jthread writer([&] { must(writeFile(at("pipe"), text)); });
        QVERIFY(must(readFile(at("pipe"))) == text);
        QVERIFY(fs::is_fifo(at("pipe")));
    }
#endif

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

    void refusesToReplaceWhatHasChanged()
    {
        must(writeFileUnlessChanged(at("file"), "mine", stampOf("one that was deleted")));
        must(writeFileUnlessChanged(at("file"), "ours", stampOf("mine")));
        for (const auto expected : {std::optional(stampOf("mine")), std::optional<FileStamp>()}) {
            QCOMPARE(writeFileUnlessChanged(at("file"), "late", expected).error().kind,
                     ErrorKind::ChangedOnDisk);
        }
        QVERIFY(readFile(at("file")) == "ours" && fileCount() == 1);
    }

    void takesSpacesAndAnyScript()
    {
        const fs::path folder = at("Мои данные 数据");
        QVERIFY(fs::create_directory(folder));
        must(writeFile(folder / pathOfText("δοκιμή 🙂.csv"), "old"));
        must(writeFile(folder / pathOfText("δοκιμή 🙂.csv"), "a\r\nb\n\x1A."));
        QFile file(m_folder->filePath("Мои данные 数据/δοκιμή 🙂.csv"));
        QVERIFY(file.open(QFile::ReadOnly));
        QCOMPARE(file.readAll(), "a\r\nb\n\x1A.");
        QCOMPARE(must(readFile(folder / pathOfText("δοκιμή 🙂.csv"))), "a\r\nb\n\x1A.");
    }

#ifdef _WIN32
    /// Excel lets others read its files, and a database does not even that.
    void losesNothingOfAFileThatIsHeldOpen()
    {
        constexpr const char* reason = "another program has it open";
        must(writeFile(at("file"), "old"));
        int held = _wsopen(at("file").c_str(), _O_RDWR, _SH_DENYWR);
        CHECK_CONTAINS(errorOf(checkWritable(at("file"))), reason);
        CHECK_CONTAINS(errorOf(writeFile(at("file"), "new")), reason);
        QCOMPARE(must(readFile(at("file"))), "old");
        _close(held);
        held = _wsopen(at("file").c_str(), _O_RDWR, _SH_DENYRW);
        CHECK_CONTAINS(errorOf(readFile(at("file"))), reason);
        _close(held);
        QCOMPARE(must(readFile(at("file"))), "old");
        QCOMPARE(fileCount(), 1);
    }

    void keepsTheOldSetIfOneFileIsOpenedLate()
    {
        must(writeFile(at("first"), "old"));
        must(writeFile(at("second"), "old"));
        for (const auto& names : {std::vector{"second"}, std::vector { "first", "second" }}) {
            FileBatch batch;
            for (const char* name : names) {
                must(batch.add(at(name), "new"));
            }
            const int held = _wsopen(at("second").c_str(), _O_RDWR, _SH_DENYWR);
            CHECK_CONTAINS(errorOf(batch.commit()), "second: cannot be written: another program");
            _close(held);
            QCOMPARE(must(readFile(at("first"))) + must(readFile(at("second"))), "oldold");
            QCOMPARE(fileCount(), 2);
        }
    }

    /// As a virus scanner holds it.
    void waitsForAFileThatIsHeldForAMoment()
    {
        must(writeFile(at("file"), "old"));
        const std::jthread scanner([held = _wsopen(at("file").c_str(), _O_RDONLY, _SH_DENYNO)] {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
            _close(held);
        });
        must(writeFile(at("file"), "new"));
        QCOMPARE(must(readFile(at("file"))), "new");
    }
#endif
};

ICR_TEST(FilesTest)
#include "FilesTest.moc"
