#pragma once

#include "ui/export/Artwork.h"

namespace icr::ui {

/// A size and a type that suit a place in print.
enum class PageLayout { Standard, OneColumn, TwoColumns, Slide };

inline constexpr double leastTypePoints = 5;
inline constexpr double mostTypePoints = 24;

/// What the export dialog and the command line choose. What is unset follows the layout.
struct ArtworkStyle {
    PageLayout layout = PageLayout::Standard;
    /// In millimetres.
    std::optional<int> width;
    std::optional<int> height;
    std::optional<double> typePoints;
    /// In place of the artwork's own. An empty one leaves it out.
    std::optional<QString> title;
    std::optional<QString> caption;
    bool legend = true;
    /// An axis that is fixed ignores its range.
    AxisRange x;
    AxisRange y;
    /// Black and white, for artwork that has such a style.
    bool plain = false;
};

Artwork styled(Artwork artwork, const ArtworkStyle& style);

/// Refuses a chosen type that would leave the picture no room.
[[nodiscard]] Result<void> checkRoom(const Artwork& artwork);

/// The size that its labels are printed in.
double typePointsOf(const Artwork& artwork);

} // namespace icr::ui
