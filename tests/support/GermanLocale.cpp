#include "tests/support/GermanLocale.h"

#include <QProcess>

#include <clocale>

namespace icr::test {

GermanLocale::GermanLocale()
{
    QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", m_folder.filePath(name)});
    qputenv("LOCPATH", m_folder.path().toLocal8Bit());
    if (std::setlocale(LC_NUMERIC, name) == nullptr || *std::localeconv()->decimal_point != ',') {
        qFatal("No German locale could be made; install the package locales");
    }
}

GermanLocale::~GermanLocale()
{
    std::setlocale(LC_NUMERIC, "C");
    qunsetenv("LOCPATH");
}

} // namespace icr::test
