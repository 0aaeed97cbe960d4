#pragma once

#include "core/project/document/Project.h"

namespace icr {

struct NotedValue {
    VariableId id{};
    /// The variable's, when the value was noted.
    std::string name;
    double value = 0;

    bool operator==(const NotedValue& other) const
    {
        return id == other.id && name == other.name && isSameNumber(value, other.value);
    }
};

/// A person in a form that outlasts edits of the project.
struct NotedPerson {
    /// Such as "Row 66".
    std::string name;
    /// From 0, for one of the project's own people.
    std::optional<std::size_t> row;
    /// Of the features. It may be empty for one who has a row.
    std::vector<NotedValue> values;

    bool operator==(const NotedPerson&) const = default;
};

std::vector<NotedValue> noteFeatures(const Project& project, const Values& values);

/// With 0 for the outcome. Fails if the project has gained a feature.
[[nodiscard]] Result<Values> recallValues(const NotedPerson& person, const Project& project);

} // namespace icr
