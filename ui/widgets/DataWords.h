#pragma once

#include "core/data/Table.h"
#include "core/io/graphs/GraphOptions.h"
#include "core/recourse/actions/ActionRule.h"

#include <QCoreApplication>
#include <QStringList>

namespace icr::ui {

/// Names that the import, the rules and the Data workspace share.
class DataWords {
    Q_DECLARE_TR_FUNCTIONS(DataWords)

public:
    /// In the order of `ValueKind`.
    static QStringList kinds();
    static QString kind(ValueKind kind);
    /// Those that the kind allows, in the order in which they are offered.
    static std::vector<Permission> permissionsFor(std::optional<ValueKind> kind);
    /// An answer to "can it change?".
    static QString permission(Permission permission);
    static QString format(GraphFormat format);
    /// An equation that is far worse than the mean has a score with no useful digits.
    static QString score(double score);
    /// With its thousands grouped.
    static QString count(std::size_t count);
};

} // namespace icr::ui
