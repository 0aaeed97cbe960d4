#include "tests/support/TestRegistry.h"

#include <QTest>

#include <map>

namespace icr::test {
namespace {

auto& registry()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

} // namespace

bool registerTest(const char* name, std::function<std::unique_ptr<QObject>()> create)
{
    return registry().emplace(name, std::move(create)).second;
}

int runTests(QStringList arguments)
{
    const bool named = arguments.size() > 1 && !arguments[1].startsWith('-');
    const QString wanted = named ? arguments.takeAt(1) : QString();
    if (named && !registry().contains(wanted)) {
        qCritical("There is no test class called %s", qPrintable(wanted));
        return 1;
    }
    int failures = 0;
    for (const auto& [name, create] : registry()) {
        if (!named || name == wanted) {
            failures += QTest::qExec(create().get(), arguments);
        }
    }
    return failures == 0 ? 0 : 1;
}

} // namespace icr::test
