#pragma once

#include "core/project/document/Project.h"
#include "ui/theme/Theme.h"

#include <QAbstractButton>

namespace icr::ui {

class GraphThumbnail;
class JobRunner;

/// A built-in project on the start page.
class ProjectCard : public QAbstractButton {
    Q_OBJECT

public:
    ProjectCard(const Theme& theme, JobRunner& jobs, const QString& name);

    void describe(const Project& project);
    /// The suggested project is wide, and says why it is suggested.
    void suggest(const QString& reason);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Theme& m_theme;
    GraphThumbnail* m_graph;
    QString m_description;
    QString m_facts;
    QString m_reason;
};

} // namespace icr::ui
