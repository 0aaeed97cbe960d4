#include "tests/support/GermanLocale.h"

#include "tests/support/Checks.h"

#include <QProcess>

#include <clocale>

namespace icr::test {

GermanLocale::GermanLocale()
{
#ifndef _WIN32
    const QString sources = QString::fromStdU16String(sourcePath("tests/data/locale").u16string());
    // The source defines numbers alone, and localedef must be forced to leave the rest empty.
    QProcess::execute("localedef", {"--force", "--quiet", "-i", sources + "/german", "-f",
                                    sources + "/charmap", m_folder.filePath(name)});
    qputenv("LOCPATH", m_folder.path().toLocal8Bit());
#endif
    if (std::setlocale(LC_NUMERIC, name) == nullptr || *std::localeconv()->decimal_point != ',') {
        qFatal("There is no German locale");
    }
}

GermanLocale::~GermanLocale()
{
    std::setlocale(LC_NUMERIC, "C");
    qunsetenv("LOCPATH");
}

} // namespace icr::test
