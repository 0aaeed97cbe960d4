#pragma once

#include "ui/services/Services.h"

class QWidget;

namespace icr::ui {

/// New, Open and Save, with the prompt for unsaved changes and the list of recent files. Files are
/// read and written in the background, and a failure leaves the open project as it was.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    using Next = std::function<void()>;

    ProjectFiles(const Services& services, QWidget& window);

    void createNew();
    void chooseAndOpen();
    /// A built-in name or a project file.
    void open(const QString& nameOrPath);
    /// Opens a project or a lesson among them, or else hands them all to the import.
    void openOrImport(const QStringList& paths);

    /// `next` is called only after a save that worked.
    void save(const Next& next = {});
    void saveAs(const Next& next = {});
    void saveTo(const QString& path, const Next& next = {});

    /// Calls `next` at once if nothing is unsaved, and otherwise if the user saves or discards it.
    void confirmLeaving(const Next& next);

    /// Newest first.
    QStringList recent() const;

signals:
    void recentChanged();

private:
    void remember(const QString& path);
    void showPerson(const PersonRequest& request);

    Services m_services;
    QWidget& m_window;
    JobSlot m_reading;
    JobSlot m_writing;
    /// Saves asked for while another is written. They take turns, so the last one wins.
    std::vector<Next> m_queuedSaves;
};

} // namespace icr::ui
