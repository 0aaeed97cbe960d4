#include "core/io/files/Files.h"
#include "core/io/reports/StudyFolder.h"
#include "tests/support/Studies.h"

#include <QTemporaryDir>

#include <csignal>
#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

using namespace icr;
using namespace icr::test;
namespace fs = std::filesystem;

class ReplacementTest : public QObject {
    Q_OBJECT

    using Contents = std::map<std::string, std::string>;
    static constexpr uid_t owner = 4101;
    static constexpr uid_t colleague = 4102;
    static constexpr gid_t team = 4200;
    static constexpr const char* accessListKey = "system.posix_acl_access";

    std::optional<QTemporaryDir> m_folder;

    fs::path at(const char* name) const { return m_folder->filePath(name).toStdString(); }
    auto entryCount() const { return std::distance(fs::directory_iterator(at(".")), {}); }

    /// Of every file that a user would see.
    static Contents contentsOf(const fs::path& folder)
    {
        Contents contents;
        for (const auto& entry : fs::recursive_directory_iterator(folder)) {
            const std::string name = entry.path().lexically_relative(folder).string();
            if (name.find(".icr-") == std::string::npos && entry.is_regular_file()) {
                contents[name] = must(readFile(entry.path()));
            }
        }
        return contents;
    }

    /// Runs the work in a child, and calls `look` wherever a kill could end it: at each system
    /// call. The child is killed once `look` returns false. Returns whether the work succeeded.
    static bool atEachSystemCall(const std::function<bool()>& work,
                                 const std::function<bool()>& look)
    {
        const pid_t child = fork();
        if (child == 0) {
            _exit(ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0 && raise(SIGSTOP) == 0 && work()
                      ? 0
                      : 1);
        }
        int status = 0;
        while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
            look() ? ptrace(PTRACE_SYSCALL, child, nullptr, nullptr) : kill(child, SIGKILL);
        }
        return WIFEXITED(status) && WEXITSTATUS(status) == 0;
    }

    /// As on a FAT drive.
    static bool forbidLinks()
    {
        std::array<sock_filter, 5> rules{
            {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
             BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_link, 1, 0),
             BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_linkat, 0, 1),
             BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
             BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
        const sock_fprog program{rules.size(), rules.data()};
        return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
               prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
    }

    bool writeSet(const char* text) const
    {
        FileBatch batch;
        return batch.add(at("a"), text) && batch.add(at("b"), text) && batch.add(at("c"), text) &&
               batch.commit();
    }

    /// Also lets this user read.
    static std::string accessListFor(uid_t reader)
    {
        constexpr auto anyone = static_cast<std::uint32_t>(ACL_UNDEFINED_ID);
        const struct {
            posix_acl_xattr_header header{POSIX_ACL_XATTR_VERSION};
            std::array<posix_acl_xattr_entry, 5> entries;
        } list{.entries = {{{ACL_USER_OBJ, 6, anyone},
                            {ACL_USER, 4, reader},
                            {ACL_GROUP_OBJ, 6, anyone},
                            {ACL_MASK, 6, anyone},
                            {ACL_OTHER, 0, anyone}}}};
        return {reinterpret_cast<const char*>(&list), sizeof list};
    }

    static std::string accessListOf(const fs::path& path)
    {
        std::string list(200, '\0');
        list.resize(static_cast<std::size_t>(
            std::max<ssize_t>(0, getxattr(path.c_str(), accessListKey, list.data(), list.size()))));
        return list;
    }

private slots:
    void init() { m_folder.emplace(); }

    void aStudyFolderIsNeverAMix()
    {
        const StudySettings settings{.methods = {Method::Ce}, .individuals = 2, .runs = 1};
        const StudyReport first = studyOf({badgeProject()}, settings);
        const StudyReport second = studyOf({badgeProject(), awkwardProject()}, settings);
        must(writeStudyFolder(first, at(".")));
        must(writeFile(at("my notes.txt"), "mine"));
        const Contents before = contentsOf(at("."));

        std::set<Contents> seen;
        QVERIFY(atEachSystemCall([&] { return writeStudyFolder(second, at(".")).has_value(); },
                                 [&] { return seen.insert(contentsOf(at("."))), true; }));
        const Contents after = contentsOf(at("."));
        QVERIFY(after.at("people.csv") != before.at("people.csv") &&
                after.at("my notes.txt") == "mine");
        QVERIFY(seen == (std::set{before, after}));
        for (const auto& entry : fs::recursive_directory_iterator(at("."))) {
            QVERIFY(!entry.is_symlink() && !entry.path().filename().string().starts_with(".icr-"));
        }
    }

    void theNextWriteMendsWhatAKillLeft()
    {
        QVERIFY(writeSet("old"));
        QVERIFY(!atEachSystemCall([&] { return writeSet("new"); },
                                  [&] { return !fs::is_symlink(at("b")); }));
        QVERIFY(fs::is_symlink(at("a")) && readFile(at("a")) == "old");
        QVERIFY(writeSet("newer"));
        QVERIFY(!fs::is_symlink(at("a")) && !fs::is_symlink(at("b")));
        QVERIFY(contentsOf(at(".")) == (Contents{{"a", "newer"}, {"b", "newer"}, {"c", "newer"}}));
    }

    void withoutLinksFilesMayBeMissingButNeverMixed()
    {
        QVERIFY(writeSet("old"));
        std::set<std::set<std::string>> seen;
        const auto look = [&] {
            std::set<std::string> texts;
            for (const auto& [name, text] : contentsOf(at("."))) {
                texts.insert(text);
            }
            return seen.insert(texts), true;
        };
        QVERIFY(atEachSystemCall([&] { return forbidLinks() && writeSet("new"); }, look));
        QVERIFY(seen == (std::set<std::set<std::string>>{{"old"}, {}, {"new"}}));
        QCOMPARE(entryCount(), 3);
    }

    void aColleaguesSaveKeepsOwnerGroupAndAccessList()
    {
        if (geteuid() != 0) {
            QSKIP("Only root can act as two users");
        }
        must(writeFile(at("file"), "the longer old text"));
        QVERIFY(chown(at(".").c_str(), owner, team) == 0 && chmod(at(".").c_str(), 0770) == 0);
        QVERIFY(chown(at("file").c_str(), owner, team) == 0 &&
                chmod(at("file").c_str(), 0660) == 0);
        const std::string list = accessListFor(4103);
        const bool hasLists =
            setxattr(at("file").c_str(), accessListKey, list.data(), list.size(), 0) == 0;

        std::set<std::string> seen;
        const auto save = [&] {
            return setgroups(1, &team) == 0 && setgid(colleague) == 0 && setuid(colleague) == 0 &&
                   writeFile(at("file"), "new");
        };
        QVERIFY(
            atEachSystemCall(save, [&] { return seen.insert(must(readFile(at("file")))), true; }));
        QVERIFY(seen == (std::set<std::string>{"the longer old text", "new"}));
        struct stat status {};
        QCOMPARE(stat(at("file").c_str(), &status), 0);
        QCOMPARE(status.st_uid, owner);
        QCOMPARE(status.st_gid, team);
        QCOMPARE(status.st_mode & 0777, 0660U);
        QCOMPARE(accessListOf(at("file")), hasLists ? list : "");
        QCOMPARE(entryCount(), 1);
    }

    void anAccessListIsNeitherDroppedNorInherited()
    {
        must(writeFile(at("listed"), "old"));
        must(writeFile(at("plain"), "old"));
        const std::string own = accessListFor(4103);
        const std::string inherited = accessListFor(4104);
        if (setxattr(at("listed").c_str(), accessListKey, own.data(), own.size(), 0) != 0) {
            QSKIP("The file system has no access lists");
        }
        QCOMPARE(setxattr(at(".").c_str(), "system.posix_acl_default", inherited.data(),
                          inherited.size(), 0),
                 0);
        must(writeFile(at("listed"), "new"));
        must(writeFile(at("plain"), "new"));
        QCOMPARE(accessListOf(at("listed")), own);
        QCOMPARE(accessListOf(at("plain")), "");
    }

    void anOpenDescriptorIsNotOpenedAgain()
    {
        const int file = open(at("log").c_str(), O_WRONLY | O_CREAT, 0600);
        must(writeFile(fmt::format("/dev/fd/{}", file), "first "));
        QCOMPARE(write(file, "second", 6), 6);
        QCOMPARE(must(readFile(at("log"))), "first second");

        std::array<int, 2> ends{};
        QCOMPARE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
        must(writeFile(fmt::format("/dev/fd/{}", ends[0]), "sent"));
        std::string received(4, '\0');
        QCOMPARE(read(ends[1], received.data(), received.size()), 4);
        QCOMPARE(received, "sent");
        std::ranges::for_each(std::array{file, ends[0], ends[1]}, close);
    }

    void checksAFileWithoutTouchingIt()
    {
        must(writeFile(at("file"), "old"));
        QVERIFY(checkWritable(at("file")) && checkWritable(at("absent")));
        QVERIFY(contentsOf(at(".")) == (Contents{{"file", "old"}}) && entryCount() == 1);
        CHECK_CONTAINS(errorOf(checkWritable("/proc/version")), "/proc/version: cannot be written");
    }
};

ICR_TEST(ReplacementTest)
#include "ReplacementTest.moc"
