#pragma once

#include "core/model/Formula.h"
#include "core/project/document/Scenario.h"

namespace icr {

/// Conditions on people with commas between them: `age > 50, smoker = yes`. A name is a feature, or
/// `row` or `score`. A number alone is a row.
class PeopleFilter {
public:
    [[nodiscard]] static Result<PeopleFilter> parse(std::string_view text, const Model& model);

    bool matches(const Person& person) const;

private:
    std::vector<Formula> m_conditions;
};

} // namespace icr
