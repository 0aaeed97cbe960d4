#pragma once

#include "core/project/document/Scenario.h"

namespace icr {

/// What no longer holds after an edit. Two projects are equal exactly if nothing is set.
struct Invalidation {
    /// The equations or the people, and with them every check, refit and interval.
    bool model = false;
    /// The trained classifier. Always set with the model.
    bool classifier = false;
    /// What may be changed, and at what cost.
    bool rules = false;
    /// The settings of the search.
    bool search = false;
    /// The method, the target or the aim in its place.
    bool aim = false;
    /// Whether plans are cautious or robust, and under which graphs.
    bool criterion = false;
    /// What no result depends on: names, notes, labels, positions and presets.
    bool presentation = false;
    /// What the project, its variables or their levels are called on the screen.
    bool words = false;

    static constexpr Invalidation everything()
    {
        return {true, true, true, true, true, true, true, true};
    }

    /// Whether the figures of a given action may differ.
    bool scenario() const { return classifier || rules; }
    /// Whether more differs than how recourse is asked for.
    bool content() const { return scenario() || presentation; }

    bool operator==(const Invalidation&) const = default;
};

Invalidation invalidatedBy(const Project& before, const Project& after);

/// `prepare`, without drawing the people and training the classifier again if they still hold. The
/// scenario is that of the earlier project.
[[nodiscard]] Result<Scenario> prepareAgain(const Project& project, const Project& earlier,
                                            const Scenario& scenario,
                                            const std::stop_token& stop = {});

} // namespace icr
