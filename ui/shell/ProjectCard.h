#pragma once

#include "core/project/Project.h"
#include "ui/theme/Theme.h"

#include <QAbstractButton>

namespace icr::ui {

/// A built-in project on the start page.
class ProjectCard : public QAbstractButton {
    Q_OBJECT

public:
    ProjectCard(const Theme& theme, const QString& name);

    void describe(const Project& project);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& m_theme;
    QString m_description;
    QString m_facts;
};

} // namespace icr::ui
