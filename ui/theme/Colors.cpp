#include "ui/theme/Colors.h"

#include <cmath>

namespace icr::ui {

QColor Colors::of(Ink ink) const
{
    const auto pick = [this](QRgb onLight, QRgb onDark) { return QColor(dark ? onDark : onLight); };
    switch (ink) {
    case Ink::Text:
    case Ink::Outcome:
        return text;
    case Ink::Muted:
        return muted;
    case Ink::Accent:
        return accent;
    case Ink::Good:
    case Ink::Cause:
        return pick(0x008a65, 0x35c59b);
    case Ink::Warning:
        return pick(0xa86500, 0xf0b429);
    case Ink::Danger:
        return pick(0xc4352b, 0xff7b6e);
    case Ink::Ce:
        return pick(0xc0619a, 0xdc8fbb);
    case Ink::CrIndividual:
    case Ink::Effect:
        return pick(0xd55e00, 0xf07a2b);
    case Ink::CrSubpopulation:
        return pick(0xe69f00, 0xf2c14e);
    case Ink::IcrIndividual:
        return pick(0x0072b2, 0x3d9be9);
    case Ink::IcrSubpopulation:
        return pick(0x4aaee6, 0x9adcff);
    case Ink::Other:
        return pick(0x7263b8, 0xa99be8);
    case Ink::Locked:
        break;
    }
    return pick(0x7d8794, 0x8a94a3);
}

QColor Colors::tint(Ink ink, double strength) const
{
    return mix(panel, of(ink), strength);
}

Colors lightColors()
{
    return {.window = 0xf3f5f8,
            .panel = 0xffffff,
            .border = 0xd5dae2,
            .grid = 0xeaedf2,
            .text = 0x1b2330,
            .muted = 0x5c6776,
            .accent = 0x0b6bcb};
}

Colors darkColors()
{
    return {.window = 0x14181e,
            .panel = 0x1d222b,
            .border = 0x38414e,
            .grid = 0x2a313c,
            .text = 0xe6eaf0,
            .muted = 0x9ba6b5,
            .accent = 0x5aa9f7,
            .dark = true};
}

QColor mix(const QColor& from, const QColor& to, double share)
{
    const auto between = [share](float a, float b) {
        return std::lerp(a, b, static_cast<float>(share));
    };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

} // namespace icr::ui
