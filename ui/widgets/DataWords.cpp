#include "ui/widgets/DataWords.h"
#include "ui/widgets/Words.h"

#include <QLocale>

namespace icr::ui {

QStringList DataWords::kinds()
{
    return {tr("Continuous"), tr("Whole number"), tr("Binary"), tr("Ordered"), tr("Unordered")};
}

QString DataWords::kind(ValueKind kind)
{
    return kinds().at(static_cast<int>(kind));
}

std::vector<Permission> DataWords::permissionsFor(std::optional<ValueKind> kind)
{
    using enum Permission;
    return kind == ValueKind::Unordered ? std::vector{Any, Locked}
                                        : std::vector{Any, Up, Down, Locked};
}

QString DataWords::permission(Permission permission)
{
    return QStringList{tr("Yes"), tr("Only up"), tr("Only down"), tr("No, locked")}.at(
        static_cast<int>(permission));
}

QString DataWords::format(GraphFormat format)
{
    return QStringList{tr("Edge list"),
                       tr("DAGitty code"),
                       tr("DOT"),
                       tr("GML"),
                       tr("Tetrad text"),
                       tr("Adjacency matrix"),
                       tr("bnlearn model string"),
                       tr("Formulas"),
                       tr("BIF network"),
                       tr("Hugin network"),
                       tr("GeNIe network")}
        .at(static_cast<int>(format));
}

QString DataWords::score(double score)
{
    return score >= -9 ? fixed(score, 2) : "< -9";
}

QString DataWords::count(std::size_t count)
{
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

} // namespace icr::ui
