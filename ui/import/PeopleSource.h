#pragma once

#include "core/io/tables/PeopleFile.h"
#include "ui/jobs/JobSlot.h"
#include "ui/services/Services.h"
#include "ui/widgets/QuestionList.h"

namespace icr::ui {

/// A file of new people. It shows the questions that reading it raises, and is hidden while there
/// are none.
class PeopleSource : public QuestionList {
    Q_OBJECT

public:
    struct Reading {
        /// Null while a question is open.
        std::shared_ptr<const PeopleFile> file;
        QStringList columns;
        std::vector<Diagnostic> diagnostics;
    };

    explicit PeopleSource(const Services& services);

    /// Asks for a file, and returns at once.
    void choose();
    /// An empty path closes the file.
    void setPath(const QString& path);
    void setIdColumn(const QString& name);

    bool isOpen() const { return !m_path.isEmpty(); }
    /// Without its folder.
    QString fileName() const;

    /// Under the open project, whose scenario must be ready.
    void read(std::function<void(const Result<Reading>&)> done);
    void abandon() { m_job.abandon(); }

signals:
    /// It must be read again.
    void changed();

private:
    Services m_services;
    QString m_path;
    std::vector<Answer> m_answers;
    /// With none, it is guessed.
    std::optional<std::string> m_idColumn;
    JobSlot m_job;
};

} // namespace icr::ui
