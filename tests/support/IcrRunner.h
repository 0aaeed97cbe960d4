#pragma once

#include "core/data/TextTable.h"
#include "core/project/document/Project.h"

#include <QTemporaryDir>

namespace icr::test {

/// Runs `icr` in a folder of its own, which starts as a copy of one in `tests/data`.
class IcrRunner {
public:
    explicit IcrRunner(std::string_view dataFolder);

    /// Returns the exit code.
    int run(const QString& arguments);
    /// The project that `icr fit` makes with these flags. It must succeed.
    Project fit(const QString& flags);
    void put(const char* name, std::string_view text) const;

    /// Of the last run.
    TextTable table() const;
    QString output() const { return m_output; }
    const QString& messages() const { return m_messages; }

private:
    QTemporaryDir m_folder;
    QByteArray m_output;
    QString m_messages;
};

} // namespace icr::test
