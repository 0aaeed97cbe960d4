#pragma once

#include "core/base/Result.h"
#include "tests/support/TestRegistry.h"

#include <QTest>

#include <cmath>
#include <filesystem>

namespace icr::test {

/// A file of the source tree.
std::filesystem::path sourcePath(std::string_view relative);

/// A file of the optional `shared` folder beside the source tree. Skip the test if it is absent.
std::filesystem::path sharedPath(std::string_view relative);

/// One of the built programs.
QString programPath(const char* name);

/// The value of a result that the test's setup relies on. An error ends the test program.
template <class T>
T must(Result<T> result)
{
    if (!result) {
        qFatal("Unexpected error: %s", result.error().message.c_str());
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

/// The error's message, or "no error".
template <class T>
QString errorOf(const Result<T>& result)
{
    return result ? QStringLiteral("no error") : QString::fromStdString(result.error().message);
}

} // namespace icr::test

#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    do {                                                                                           \
        const double actualValue = (actual);                                                       \
        const double expectedValue = (expected);                                                   \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (tolerance),                             \
                 fmt::format("{} is {}, not {}", #actual, actualValue, expectedValue).c_str());    \
    } while (false)

#define CHECK_CONTAINS(text, part)                                                                 \
    do {                                                                                           \
        const QString wholeText = QString(text);                                                   \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText));                                 \
    } while (false)
