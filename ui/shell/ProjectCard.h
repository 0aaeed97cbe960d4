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
    bool hasRealData() const { return m_realData; }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    const Theme& m_theme;
    GraphThumbnail* m_graph;
    QString m_description;
    QString m_facts;
    bool m_realData = false;
};

} // namespace icr::ui
