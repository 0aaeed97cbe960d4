#include "ui/theme/Theme.h"
#include "ui/theme/StyleSheet.h"

#include <QApplication>
#include <QDirIterator>
#include <QFontDatabase>
#include <QPalette>
#include <QScreen>
#include <QToolTip>
#include <QWidget>

#include <mutex>

namespace icr::ui {
namespace {

constexpr double bodyPixels = 13;

/// A build for a system that lacks our fonts has them inside.
void addBuiltInFonts()
{
    for (QDirIterator files(":/fonts"); files.hasNext();) {
        QFontDatabase::addApplicationFont(files.next());
    }
}

QFont shapedTypeface(double pixels, QFont::Weight weight = QFont::Normal)
{
    QFont font(QStringList{"Inter", "DejaVu Sans"});
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(qRound(pixels));
    font.setWeight(weight);
    return font;
}

/// As large as the screen allows.
double presentingScale()
{
    const QWidget* window = QApplication::activeWindow();
    const QSizeF screen =
        (window != nullptr ? window->screen() : QApplication::primaryScreen())->size();
    return std::clamp(std::min(screen.width() / 850, screen.height() / 480), 1.15, 3.0);
}

QPalette paletteOf(const Colors& colors)
{
    QPalette palette(colors.panel, colors.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, mix(colors.muted, colors.window, 0.4));
    }
    palette.setColor(QPalette::Base, colors.panel);
    palette.setColor(QPalette::AlternateBase, mix(colors.panel, colors.window, 0.6));
    palette.setColor(QPalette::ToolTipBase, colors.panel);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Mid, colors.border);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, colors.panel);
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::LinkVisited, colors.accent);
    return palette;
}

} // namespace

Theme::Theme(Shade shade)
{
    static std::once_flag fontsAdded;
    std::call_once(fontsAdded, addBuiltInFonts);
    // Setting a style makes every widget polish itself again.
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
    }
    setShade(shade);
}

void Theme::setShade(Shade shade)
{
    m_look.colors = shade == Shade::Dark ? darkColors() : lightColors();
    apply();
}

void Theme::setPresenting(bool presenting)
{
    if (presenting == this->presenting()) {
        return;
    }
    m_look.scale = presenting ? presentingScale() : 1;
    apply();
}

void Theme::apply()
{
    QApplication::setFont(shapedTypeface(bodyPixels * m_look.scale));
    QApplication::setPalette(paletteOf(colors()));
    QToolTip::setPalette(paletteOf(colors()));
    // The main window applies the first one.
    if (!qApp->styleSheet().isEmpty()) {
        applyStyleSheet(m_look);
    }
    emit changed();
}

QFont typeface(double pixels, QFont::Weight weight)
{
    QFont font = shapedTypeface(pixels, weight);
    // Shaping swaps in variants of signs such as minus, which a PDF cannot map back to text.
    font.setStyleStrategy(
        static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    return font;
}

QFont fixedTypeface(double pixels)
{
    QFont font(QStringList{"DejaVu Sans Mono", "Source Code Pro"});
    font.setStyleHint(QFont::Monospace, QFont::NoSubpixelAntialias);
    font.setPixelSize(qRound(pixels));
    return font;
}

} // namespace icr::ui
