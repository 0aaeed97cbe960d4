#pragma once

#include "core/data/Table.h"
#include "core/io/graphs/GraphFormat.h"

#include <QCoreApplication>
#include <QStringList>

namespace icr::ui {

/// Names that the import and the Data workspace share.
class DataWords {
    Q_DECLARE_TR_FUNCTIONS(DataWords)

public:
    /// In the order of `ValueKind`.
    static QStringList kinds();
    static QString kind(ValueKind kind);
    static QString format(GraphFormat format);
    /// An equation that is far worse than the mean has a score with no useful digits.
    static QString score(double score);
    /// With its thousands grouped.
    static QString count(std::size_t count);
};

} // namespace icr::ui
