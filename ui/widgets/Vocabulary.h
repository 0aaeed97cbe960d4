#pragma once

#include "core/base/DiagnosticWords.h"
#include "core/project/document/Project.h"

#include <QStringList>

namespace icr::ui {

/// What a project's variables and levels are called on the screen: its wording, or its column names
/// if it shows those. All text is plain. The project must outlive it.
class Vocabulary {
public:
    explicit Vocabulary(const Project& project) : m_project(project) {}

    /// Of a variable that exists.
    NodeId nodeOf(VariableId id) const;

    /// As within a sentence. No two variables have the same.
    QString name(NodeId node) const;
    /// The same, to stand alone.
    QString heading(NodeId node) const;
    /// Such as "Cholesterol (mg/dL)".
    QString headingWithUnit(NodeId node) const;
    /// Such as "211 mg/dL".
    QString withUnit(NodeId node, const QString& value) const;

    QString level(NodeId node, double code) const;
    /// Empty for a number.
    QStringList levels(NodeId node) const;
    /// What stands in place of a missing value.
    QString gapIn(NodeId node) const;

    /// To follow "the chance of", such as "staying free of heart disease" or "passes = 1".
    QString event(NodeId node, double code) const;
    /// The same for the favourable outcome. The project must have an outcome.
    QString goal() const;

    VariableNames names() const;

    /// In full sentences.
    QString say(const Diagnostic& diagnostic) const;
    QString say(const Error& error) const;

private:
    const ProjectVariable& variable(NodeId node) const
    {
        return m_project.variables[indexOf(node)];
    }
    const Wording& wording(NodeId node) const;

    const Project& m_project;
};

} // namespace icr::ui
