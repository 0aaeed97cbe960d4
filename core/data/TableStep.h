#pragma once

#include <string>
#include <variant>
#include <vector>

namespace icr {

/// Cells with these values become gaps.
struct MarkMissing {
    std::string column;
    std::vector<std::string> codes;

    bool operator==(const MarkMissing&) const = default;
};

/// The levels become one, which stands where the first of them stood. One level is just renamed.
struct MergeLevels {
    std::string column;
    std::vector<std::string> levels;
    std::string into;

    bool operator==(const MergeLevels&) const = default;
};

/// A row for which the condition is not known goes too.
struct KeepRows {
    std::string condition;

    bool operator==(const KeepRows&) const = default;
};

struct AddColumn {
    std::string column;
    std::string formula;

    bool operator==(const AddColumn&) const = default;
};

/// Gives each row its weight. One with a weight of 0, or none, is left out.
struct WeighRows {
    enum class Kind {
        /// An import settles it, or asks. In a saved project of format 2 it means counts if the
        /// weights can be counts.
        Automatic,
        /// A row stands for so many people who were observed.
        Counts,
        /// Only the ratios matter, as with a survey's weights.
        Sampling,
    };

    std::string column;
    Kind kind = Kind::Automatic;

    bool operator==(const WeighRows&) const = default;
};

/// Rows that have the same value in the column are not independent of each other.
struct ClusterRows {
    std::string column;

    bool operator==(const ClusterRows&) const = default;
};

/// The outcome becomes "no event by the horizon". It is carried out after all other steps, and the
/// other columns then explain who was lost before the horizon.
struct SetHorizon {
    /// How long each person was followed: until the event, or until they were lost.
    std::string column;
    /// In the same unit.
    double horizon = 0;
    /// Its favourable level is that no event was seen.
    std::string outcome;

    bool operator==(const SetHorizon&) const = default;
};

/// One change between the table as it was imported and the one that a project is fitted on.
using TableStep =
    std::variant<MarkMissing, MergeLevels, KeepRows, AddColumn, WeighRows, ClusterRows, SetHorizon>;

} // namespace icr
