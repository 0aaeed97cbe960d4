#include "ui/services/NumberFormat.h"

#include <QLocale>

#include <clocale>

namespace icr::ui {

void useDecimalPoint()
{
    // A German spin box would read the 0.9 of every label and file as 9.
    QLocale plain = QLocale::c();
    plain.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    QLocale::setDefault(plain);
    // Graphviz would otherwise switch to this and back under the other threads' feet.
    std::setlocale(LC_NUMERIC, "C");
}

} // namespace icr::ui
