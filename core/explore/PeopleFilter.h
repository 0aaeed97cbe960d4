#pragma once

#include "core/model/Equation.h"
#include "core/project/document/Scenario.h"

namespace icr {

/// Conditions on people, as a user types them: `age > 50, smoker = yes`. A name is a feature, or
/// `row` or `score`. A number alone is a row.
class PeopleFilter {
public:
    [[nodiscard]] static Result<PeopleFilter> parse(std::string_view text, const Model& model);

    bool matches(const Person& person) const;

private:
    enum class Subject { Feature, Row, Score };

    struct Condition {
        Subject subject = Subject::Row;
        NodeId node{};
        Operation comparison = Operation::Equal;
        double value = 0;
    };

    static Result<Condition> parseCondition(std::string_view text, const Model& model);

    std::vector<Condition> m_conditions;
};

} // namespace icr
