#pragma once

#include "ui/services/Services.h"
#include "ui/study/ChosenProjects.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;

namespace icr::ui {

/// Ticks the projects of a study: the open one, built-in ones and files.
class ProjectChoices : public QWidget {
    Q_OBJECT

public:
    explicit ProjectChoices(const Services& services);

    void readInto(StudyChoice& choice) const;
    void tick(const StudyChoice& choice);
    /// Lists the file if it is new, and ticks it.
    void addFile(const QString& path);

signals:
    void edited();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Entry {
        std::string nameOrPath;
        QCheckBox* box;
    };

    QCheckBox* addBox(const QString& text, const QString& explanation);
    /// Lists it if it is new.
    const Entry& entryFor(const std::string& nameOrPath);
    void followDocument();
    void chooseFiles();

    const Document& m_document;
    QBoxLayout* m_boxes;
    QCheckBox* m_open;
    std::vector<Entry> m_entries;
    bool m_titled = false;
    JobSlot m_titling;
};

} // namespace icr::ui
