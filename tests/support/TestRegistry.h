#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace icr::test {

bool registerTest(const char* name, std::function<std::unique_ptr<QObject>()> create);

/// Runs the test class named by the first argument, or all of them. Other arguments go to QtTest.
int runTests(QStringList arguments);

} // namespace icr::test

/// Makes a test class runnable. Its file must have the class's name.
#define ICR_TEST(Class)                                                                            \
    static const bool registered##Class =                                                          \
        icr::test::registerTest(#Class, [] { return std::make_unique<Class>(); });
