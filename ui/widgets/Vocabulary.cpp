#include "ui/widgets/Vocabulary.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/DesignSteps.h"
#include "ui/widgets/Words.h"

#include <QCoreApplication>

namespace icr::ui {

NodeId Vocabulary::nodeOf(VariableId id) const
{
    return nodeAt(
        static_cast<std::size_t>(findVariable(m_project, id) - m_project.variables.data()));
}

const Wording& Vocabulary::wording(NodeId node) const
{
    static const Wording none;
    return m_project.showsColumnNames ? none : variable(node).wording;
}

QString Vocabulary::name(NodeId node) const
{
    return qt(shownNameOf(m_project, variable(node))).simplified();
}

QString Vocabulary::heading(NodeId node) const
{
    const bool worded = !m_project.showsColumnNames &&
                        (!wording(node).name.empty() ||
                         readableName(variable(node)) != variable(node).definition.name);
    return worded ? capitalized(name(node)) : name(node);
}

QString Vocabulary::headingWithUnit(NodeId node) const
{
    const QString unit = qt(wording(node).unit);
    return unit.isEmpty() ? heading(node) : heading(node) + " (" + unit + ')';
}

QString Vocabulary::withUnit(NodeId node, const QString& value) const
{
    const QString unit = qt(wording(node).unit);
    const bool bare =
        unit.isEmpty() || value == gapIn(node) || shapeOf(variable(node).definition).levelCount > 0;
    return bare ? value : unit == "%" ? value + unit : value + ' ' + unit;
}

QString Vocabulary::gapIn(NodeId node) const
{
    return variable(node).definition.notApplicable
               ? QCoreApplication::translate("Vocabulary", "does not apply")
               : QCoreApplication::translate("Vocabulary", "not known");
}

QString Vocabulary::level(NodeId node, double code) const
{
    if (isGap(code)) {
        return gapIn(node);
    }
    const std::string own = levelName(variable(node).definition, static_cast<std::size_t>(code));
    const auto label = wording(node).levels.find(own);
    // A drawn variable of two values has no names for them. A table's sex or race is no yes or no.
    if (wording(node).levels.empty() && !m_project.showsColumnNames &&
        variable(node).definition.levels.empty() &&
        shapeOf(variable(node).definition).kind == ValueKind::Binary &&
        (!m_project.table || std::ranges::count(unchangeableVariables(m_project), node) == 0)) {
        return code == 1 ? QCoreApplication::translate("Vocabulary", "yes")
                         : QCoreApplication::translate("Vocabulary", "no");
    }
    return qt(label == wording(node).levels.end() || label->second.empty() ? own : label->second);
}

QStringList Vocabulary::levels(NodeId node) const
{
    QStringList labels;
    const std::size_t count = shapeOf(variable(node).definition).levelCount;
    for (std::size_t code = 0; code < count; ++code) {
        labels << level(node, static_cast<double>(code));
    }
    return labels;
}

QString Vocabulary::event(NodeId node, double code) const
{
    const bool phrased = code == 1 && variable(node).definition.name == m_project.outcome &&
                         !wording(node).phrase.empty();
    // "The chance of death = 0" is too easily misread.
    const bool absent = code == 1 && !m_project.showsColumnNames &&
                        variable(node).definition.name == m_project.outcome &&
                        level(node, 1) == "0" && level(node, 0) == "1";
    const bool isParticiple =
        (name(node).endsWith("ed") && !name(node).endsWith("eed")) || name(node).endsWith("dead");
    return phrased ? qt(wording(node).phrase)
           : absent && isParticiple
               ? QCoreApplication::translate("Vocabulary", "not %1").arg(name(node))
           : absent ? QCoreApplication::translate("Vocabulary", "no %1").arg(name(node))
                    : statement(name(node), level(node, code));
}

QString Vocabulary::goal() const
{
    const QString good = event(nodeOf(findVariable(m_project, m_project.outcome)->id), 1);
    const QString horizon = qt(horizonInWords(m_project.steps));
    return horizon.isEmpty() ? good : good + ' ' + horizon;
}

VariableNames Vocabulary::names() const
{
    return variableNamesOf(m_project);
}

QString Vocabulary::say(const Diagnostic& diagnostic) const
{
    return sentence({describe(diagnostic, names())});
}

QString Vocabulary::say(const Error& error) const
{
    return sentence({describe(error, names())});
}

} // namespace icr::ui
