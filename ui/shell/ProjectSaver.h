#pragma once

#include "ui/services/FileChoice.h"

#include <deque>

namespace icr::ui {

/// Writes the document in the background, and never over what someone else has saved meanwhile.
class ProjectSaver : public QObject {
    Q_OBJECT

public:
    using Next = std::function<void()>;

    ProjectSaver(const Services& services, QWidget& window);

    /// `next` is called only after a save that worked. Any other file than the document's own is
    /// replaced.
    void saveTo(const QString& path, const Next& next = {});

signals:
    void saved(const QString& path);

private:
    enum class OnChange { Ask, Replace, KeepBoth };

    struct Request {
        WorkSnapshot work;
        QString path;
        /// The document's, when the save was asked for.
        DocumentFile known;
        std::uint64_t opening = 0;
        OnChange onChange = OnChange::Ask;
        Next next;
        std::shared_ptr<const Project> opened;
    };

    static Result<DocumentFile> write(const Request& request);
    void enqueue(Request request);
    void writeNext();
    void finish(const Request& request, const Result<DocumentFile>& written);
    void askAboutChange(const Request& request);

    Services m_services;
    QWidget& m_window;
    /// They take turns, so the last one wins.
    std::deque<Request> m_waiting;
    JobSlot m_writing;
    /// The project as it was opened or imported.
    std::shared_ptr<const Project> m_opened;
};

} // namespace icr::ui
