#pragma once

#include "core/io/CsvWriter.h"
#include "core/project/Scenario.h"

namespace icr {

/// What the plans of one person and method have in common.
struct PlanOwner {
    const Person& person;
    Method method;
    /// q.
    double favourable;
};

/// Plans as CSV, one to a row. The command line's manual lists the columns.
class PlanCsv {
public:
    enum class Bound { Hidden, Shown };

    /// The context must outlive it.
    explicit PlanCsv(const Context& context, Bound bound = Bound::Hidden);

    void add(const PlanOwner& owner, const Recommendation& recommendation);
    /// A plan that was not chosen for the target. Its status is "short" if it does not reach it.
    void add(const PlanOwner& owner, double target, const Plan& plan);

    const std::string& str() const { return m_csv.str(); }

private:
    void addRow(const PlanOwner& owner, double target, std::string_view status, const Plan& plan);
    void addValue(NodeId node, double value);

    const Context& m_context;
    Bound m_bound;
    CsvWriter m_csv;
};

} // namespace icr
