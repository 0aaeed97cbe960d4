#include "ui/shell/Recovery.h"

#include "core/io/files/Files.h"
#include "core/io/project/WorkFile.h"
#include "ui/widgets/Words.h"

#include <QDir>
#include <QLockFile>
#include <QSettings>
#include <QUuid>

namespace icr::ui {

/// A project file, files with the path and the stamp of the file that it came from, and their lock.
/// Any thread may use it.
class Recovery::Copy {
public:
    explicit Copy(QString file) : m_file(std::move(file)), m_lock(m_file + ".lock")
    {
        m_lock.setStaleLockTime(0);
    }

    /// Fails while another running program has it.
    bool claim() { return m_lock.isLocked() || m_lock.tryLock(); }

    Result<void> write(const WorkSnapshot& work, const DocumentFile& origin)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_closed) {
            return {};
        }
        if (!makePrivateFiles()) {
            return fail("{} cannot be written to", QFileInfo(m_file).path().toStdString());
        }
        const auto bytes = serializeWork(*work.project, work.notebook).or_else([&](const Error&) {
            Notebook withoutStudy = work.notebook;
            withoutStudy.study.reset();
            return serializeWork(*work.project, withoutStudy);
        });
        ICR_TRY(bytes);
        const auto stamp = static_cast<std::uint64_t>(origin.stamp.value_or(FileStamp{}));
        // The stamp comes last: an older one makes saving ask, and a newer one would let it
        // overwrite.
        ICR_TRY(writeFile(pathOf(m_file + ".origin"), origin.path.toStdString()));
        ICR_TRY(writeFile(pathOf(m_file), *bytes));
        return writeFile(pathOf(m_file + ".stamp"), std::to_string(stamp));
    }

    Result<LoadedWork> read() const { return openWork(m_file.toStdString()); }

    DocumentFile origin() const
    {
        const auto textOf = [this](const char* suffix) {
            return qt(readFile(pathOf(m_file + suffix)).value_or(""));
        };
        return {textOf(".origin"), FileStamp{textOf(".stamp").toULongLong()}};
    }

    void remove()
    {
        const std::scoped_lock lock(m_mutex);
        for (const char* suffix : suffixes) {
            QFile::remove(m_file + suffix);
        }
    }

    /// Removes it, and lets no write that is still to come bring it back.
    void close()
    {
        m_closed = true;
        remove();
    }

private:
    static constexpr std::array suffixes{"", ".origin", ".stamp"};

    /// Only the user can read them, and writing a file keeps its access.
    bool makePrivateFiles()
    {
        const QString folder = QFileInfo(m_file).path();
        const QFile::Permissions own = QFile::ReadOwner | QFile::WriteOwner;
        if (!QDir().mkpath(folder) || !claim()) {
            return false;
        }
        QFile::setPermissions(folder, own | QFile::ExeOwner);
        return std::ranges::all_of(suffixes, [&](const char* suffix) {
            return QFile(m_file + suffix).open(QFile::ReadWrite, own);
        });
    }

    QString m_file;
    QLockFile m_lock;
    std::mutex m_mutex;
    std::atomic<bool> m_closed = false;
};

struct Recovery::Orphan {
    std::unique_ptr<Copy> copy;
    LoadedWork work;
    DocumentFile origin;
};

Recovery::Recovery(const Services& services)
    : m_services(services), m_folder(QFileInfo(services.settings.fileName()).path() + "/recovery"),
      m_copy(std::make_shared<Copy>(m_folder + '/' +
                                    QUuid::createUuid().toString(QUuid::WithoutBraces) + ".icr")),
      m_finding(services.jobs), m_copying(services.jobs)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(1000);
    const auto soon = [this] {
        if (!m_delay.isActive()) {
            m_delay.start();
        }
    };
    connect(&services.document, &Document::changed, this, soon);
    connect(&services.document, &Document::fileStateChanged, this, soon);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::update);
    findOrphan();
}

Recovery::~Recovery()
{
    m_copy->close();
    if (m_restored) {
        m_restored->copy->close();
    }
}

std::optional<QString> Recovery::orphan() const
{
    return m_orphan ? std::optional(titleOf(m_orphan->work.project, m_orphan->origin.path))
                    : std::nullopt;
}

void Recovery::findOrphan()
{
    m_finding.start(
        tr("Looking for unsaved work"),
        [folder = m_folder](JobControl&) -> Result<std::shared_ptr<Orphan>> {
            for (const QFileInfo& file :
                 QDir(folder).entryInfoList({"*.icr"}, QDir::Files, QDir::Time)) {
                auto copy = std::make_unique<Copy>(file.filePath());
                if (const auto loaded = copy->claim() ? copy->read() : fail("in use")) {
                    const DocumentFile origin = copy->origin();
                    return std::make_shared<Orphan>(Orphan{std::move(copy), *loaded, origin});
                }
            }
            return nullptr;
        },
        [this](const Result<std::shared_ptr<Orphan>>& found) {
            m_orphan = found.value_or(nullptr);
            emit orphanChanged();
        });
}

void Recovery::restore()
{
    if (m_orphan) {
        m_restored = std::exchange(m_orphan, nullptr);
        m_services.document.replaceUnsaved(m_restored->work.project, m_restored->work.notebook,
                                           m_restored->origin);
        emit m_services.navigator.pageRequested(m_restored->work.project.variables.empty() &&
                                                        m_restored->work.notebook.study
                                                    ? Page::Study
                                                    : Page::Model);
        findOrphan();
    }
}

void Recovery::discard()
{
    if (const auto gone = std::exchange(m_orphan, nullptr)) {
        gone->copy->close();
        findOrphan();
    }
}

void Recovery::update()
{
    if (m_copying.isRunning()) {
        return m_delay.start();
    }
    const Document& document = m_services.document;
    m_copying.start(
        tr("Keeping a copy of unsaved work"),
        [copy = m_copy,
         work = document.isModified() ? std::optional(document.work()) : std::nullopt,
         origin = document.file()](JobControl&) {
            if (!work) {
                copy->remove();
            }
            return work ? copy->write(*work, origin) : Result<void>();
        },
        [this, restored = m_restored](const Result<void>& written) {
            if (!written) {
                emit m_services.navigator.statusMessage(
                    tr("No copy of your unsaved work could be kept. %1")
                        .arg(sentence(written.error())));
                return;
            }
            if (restored) {
                restored->copy->close();
            }
            emit copied();
        });
}

} // namespace icr::ui
