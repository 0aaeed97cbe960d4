#pragma once

#include "core/search/SearchOptions.h"

#include <span>
#include <variant>

namespace icr {

/// One member of `SearchOptions`. The check of its range, its flag and help, its entry in a project
/// file and its field in the window all follow from this.
struct SearchSetting {
    using Count = std::size_t SearchOptions::*;
    using Probability = double SearchOptions::*;
    /// None stands for automatic.
    using OptionalProbability = std::optional<double> SearchOptions::*;
    /// Its flag switches it off.
    using Switch = bool SearchOptions::*;

    std::variant<Count, Probability, OptionalProbability, Switch> member;
    /// In a project file, and as its field's object name.
    const char* key;
    const char* flag;
    const char* caption;
    const char* purpose;
    double least = 0;
    double most = 1;
    /// What the window shows in place of the least value.
    const char* leastMeans = "";

    template <class Kind>
    bool is() const
    {
        return std::holds_alternative<Kind>(member);
    }
    /// A switch is 0 or 1.
    std::optional<double> valueIn(const SearchOptions& options) const;
    /// Below 0 is automatic, where there is such a thing.
    void set(SearchOptions& options, double value) const;
};

std::span<const SearchSetting> searchSettings();

} // namespace icr
