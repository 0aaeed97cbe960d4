#include "tests/support/Checks.h"

namespace icr::test {

std::filesystem::path sourcePath(std::string_view relative)
{
    return std::filesystem::path(ICR_SOURCE_DIR) / relative;
}

std::filesystem::path sharedPath(std::string_view relative)
{
    return sourcePath("../shared") / relative;
}

QString programPath(const char* name)
{
    return QStringLiteral(ICR_BINARY_DIR "/") + name;
}

} // namespace icr::test
