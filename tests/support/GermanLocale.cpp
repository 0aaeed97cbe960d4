#include "tests/support/GermanLocale.h"

#include "tests/support/Checks.h"

#include <QProcess>

#include <clocale>

namespace icr::test {

GermanLocale::GermanLocale()
{
    const QString sources = QString::fromStdU16String(sourcePath("tests/data/locale").u16string());
    // The source defines numbers alone, and localedef must be forced to leave the rest empty.
    QProcess::execute("localedef", {"--force", "--quiet", "-i", sources + "/german", "-f",
                                    sources + "/charmap", m_folder.filePath(name)});
    qputenv("LOCPATH", m_folder.path().toLocal8Bit());
    if (std::setlocale(LC_NUMERIC, name) == nullptr || *std::localeconv()->decimal_point != ',') {
        qFatal("localedef could not make a German locale");
    }
}

GermanLocale::~GermanLocale()
{
    std::setlocale(LC_NUMERIC, "C");
    qunsetenv("LOCPATH");
}

} // namespace icr::test
