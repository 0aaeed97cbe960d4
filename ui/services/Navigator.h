#pragma once

#include "core/project/document/Project.h"

#include <QObject>

namespace icr::ui {

enum class Page { Start, Model, Data, Person, Study, Audit, Learn };

/// Someone to show in the Person workspace.
struct PersonRequest {
    /// The project that they belong to. It is opened if it is not the open one.
    std::shared_ptr<const Project> project;
    Values values;
    /// Such as "Row 12 of run 3".
    QString name;
    /// In place of the project's own.
    std::optional<Method> method;
    std::optional<double> target;
    /// From 0, if they are in this row of the open project.
    std::optional<std::size_t> row;
};

/// Carries requests between workspaces and the window, which do not know one another.
class Navigator : public QObject {
    Q_OBJECT

signals:
    void pageRequested(icr::ui::Page page);
    /// A short plain text for the status bar.
    void statusMessage(const QString& text);

    /// Opens a project that has no file yet, once the user has agreed to leave unsaved changes.
    /// `opened` is called only if they do. The project counts as modified.
    void projectOffered(const icr::Project& project, const std::function<void()>& opened);
    /// `agreed` is called once nothing is unsaved, or the user has let it go.
    void leaveRequested(const std::function<void()>& agreed);
    /// A lesson file that was dropped or opened.
    void lessonRequested(const QString& path);
    /// Files of answers, or folders of them, that were dropped or opened.
    void answersRequested(const QStringList& paths);
    /// Tables and graphs that were dropped or opened. With no paths, the user is to choose them.
    void importRequested(const QStringList& paths);

    /// A model file that was dropped or opened.
    void classifierRequested(const QString& path);
    /// The checks of this variable's equation or, with none, the tests of the graph.
    void checksRequested(std::optional<icr::VariableId> variable);
    /// The dialog that asks what people can change.
    void rulesRequested();
    void personRequested(const icr::ui::PersonRequest& request);
    /// Follows `personRequested` once their project is the open one.
    void personArrived(const icr::ui::PersonRequest& request);
};

} // namespace icr::ui
