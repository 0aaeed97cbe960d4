#pragma once

#include <QTemporaryDir>

namespace icr::test {

/// While it lives, the process's numbers have a decimal comma. It compiles the locale itself, since
/// few systems have it.
class GermanLocale {
public:
    static constexpr const char* name = "de_DE.ISO-8859-1";

    GermanLocale();
    ~GermanLocale();

private:
    QTemporaryDir m_folder;
};

} // namespace icr::test
