#pragma once

#include "ui/shell/ProjectSaver.h"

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
    void saveTo(const QString& path, const Next& next = {}) { m_saver.saveTo(path, next); }
    /// Says what a copy for others would hold, and then asks where to put it.
    void share();

    /// Calls `next` at once if nothing is unsaved, and otherwise if the user saves or discards it.
    /// A study that is running counts as unsaved.
    void confirmLeaving(const Next& next);

    /// Newest first.
    QStringList recent() const;

signals:
    void recentChanged();

private:
    enum class Study { Goes, Stays };
    struct Opening;

    void offerToDropColumns(const Opening& opening);
    void take(const Opening& opening, bool trimmed);
    SaveQuestion saveQuestion(const QString& prompt, const QString& nameEnd) const;
    void confirmUnsaved(Study study, const Next& next);
    void remember(const QString& path);
    void showPerson(const PersonRequest& request);

    Services m_services;
    QWidget& m_window;
    JobSlot m_reading;
    ProjectSaver m_saver;
};

} // namespace icr::ui
