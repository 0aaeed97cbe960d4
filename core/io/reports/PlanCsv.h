#pragma once

#include "core/advice/Safeguards.h"
#include "core/io/tables/CsvWriter.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/PosteriorDraws.h"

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
    enum class Trust { Hidden, Shown };
    enum class Slacks { Hidden, Shown };

    /// The context must outlive it.
    explicit PlanCsv(const Context& context, Bound bound = Bound::Hidden,
                     Trust trust = Trust::Hidden, Slacks slacks = Slacks::Hidden);

    void add(const PlanOwner& owner, const Recommendation& recommendation,
             const PlanTrust& trust = {});
    /// A plan that was not chosen for the target. Its status is "short" if it does not reach it.
    void add(const PlanOwner& owner, double target, const Plan& plan, const PlanTrust& trust = {},
             double budget = Domain::unbounded);
    /// A person who lies far outside the table has the status "outside", and no plan or chances.
    void addOutside(const Person& person, Method method, double target, const std::string& reason);

    const std::string& str() const { return m_csv.str(); }

private:
    void addRow(const PlanOwner& owner, double target, std::string_view status, const Plan& plan,
                const PlanTrust& trust);
    void endRow(const Proof& proof, const PlanTrust& trust, std::string_view reason = {});
    void addValue(NodeId node, double value);

    const Context& m_context;
    Bound m_bound;
    Trust m_trust;
    Slacks m_slacks;
    CsvWriter m_csv;
};

} // namespace icr
