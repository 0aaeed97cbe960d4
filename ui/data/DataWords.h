#pragma once

#include "core/data/Table.h"
#include "core/io/GraphFormat.h"

#include <QCoreApplication>

namespace icr::ui {

/// Names that the import and the Data workspace share.
class DataWords {
    Q_DECLARE_TR_FUNCTIONS(DataWords)

public:
    static QString kind(ValueKind kind);
    static QString format(GraphFormat format);
    /// With its thousands grouped.
    static QString count(std::size_t count);
};

} // namespace icr::ui
