#include "ui/theme/StyleSheet.h"

#include <QApplication>
#include <QFile>

namespace icr::ui {
namespace {

QString styleSheetOf(const Look& look)
{
    QFile file(":/theme/studio.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const Colors& colors = look.colors;
    const std::vector<std::pair<QString, QColor>> named{
        {"window", colors.window},
        {"panel", colors.panel},
        {"border", colors.border},
        {"grid", colors.grid},
        {"text", colors.text},
        {"muted", colors.muted},
        {"faint", mix(colors.muted, colors.window, 0.4)},
        {"accent", colors.accent},
        {"good", colors.of(Ink::Good)},
        {"warning", colors.of(Ink::Warning)},
        {"danger", colors.of(Ink::Danger)},
        {"hover", colors.tint(Ink::Muted, 0.12)},
        {"accentTint", colors.tint(Ink::Accent)},
        {"goodTint", colors.tint(Ink::Good)},
        {"warningTint", mix(colors.panel, 0xf0b429, 0.17)},
        {"dangerTint", colors.tint(Ink::Danger)},
    };
    for (const auto& [name, color] : named) {
        sheet.replace('$' + name + '$', color.name());
    }
    for (const int pixels : {11, 12, 15, 16, 17, 18, 26}) {
        sheet.replace(QString("$%1px$").arg(pixels),
                      QString("%1px").arg(qRound(pixels * look.scale)));
    }
    return sheet.replace("$shade$", colors.dark ? "dark" : "light");
}

} // namespace

void applyStyleSheet(const Look& look)
{
    if (const QString sheet = styleSheetOf(look); sheet != qApp->styleSheet()) {
        qApp->setStyleSheet(sheet);
        // That brings back the fonts which Windows has for menus, messages and lists.
        if (QApplication::font("QMenuBar") != QApplication::font()) {
            QApplication::setFont(QApplication::font());
        }
    }
}

} // namespace icr::ui
