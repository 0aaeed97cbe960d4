#pragma once

#include <QTemporaryDir>

namespace icr::test {

/// While it lives, the process's numbers have a decimal comma. It compiles the locale itself, since
/// few Linux systems have it.
class GermanLocale {
public:
#ifdef _WIN32
    static constexpr const char* name = "German_Germany.1252";
#else
    static constexpr const char* name = "de_DE.ISO-8859-1";
#endif

    GermanLocale();
    ~GermanLocale();

private:
    QTemporaryDir m_folder;
};

} // namespace icr::test
