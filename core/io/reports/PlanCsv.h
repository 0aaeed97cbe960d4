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

/// What a plan must keep to, beside its target.
struct PlanLimits {
    double budget = Domain::unbounded;
    double acceptance = 0;
};

/// Plans as CSV, one to a row. The command line's manual lists the columns.
class PlanCsv {
public:
    /// Those that not every table of plans has.
    struct Columns {
        bool bound = false;
        bool trust = false;
        bool slack = false;
        bool brokenRules = false;
        /// Whether a row may be skipped, as one of a file may.
        bool skips = false;
        /// By row. They must outlive the table.
        std::span<const std::string> ids;
    };

    /// The context must outlive it.
    PlanCsv(const Context& context, Columns columns);
    explicit PlanCsv(const Context& context) : PlanCsv(context, Columns()) {}

    void add(const PlanOwner& owner, const Recommendation& recommendation,
             const PlanTrust& trust = {});
    /// A plan that was not chosen for the target. Its status is "short" if it does not reach it.
    void add(const PlanOwner& owner, double target, const Plan& plan, const PlanTrust& trust = {},
             PlanLimits limits = {});
    /// A person who lies far outside the table has the status "outside", and no plan or chances.
    void addOutside(const Person& person, Method method, double target, const std::string& reason);

    /// A row of the file that cannot be used has the status "skipped", and nothing but its reason.
    void addSkipped(std::size_t row, Method method, const std::string& reason);

    const std::string& str() const { return m_csv.str(); }

private:
    void addRow(const PlanOwner& owner, double target, std::string_view status, const Plan& plan,
                const PlanTrust& trust);
    void endRow(const Person& person, const Action& action, const Proof& proof,
                const PlanTrust& trust, std::string_view reason = {});
    void addValue(NodeId node, double value);

    const Context& m_context;
    Columns m_columns;
    CsvWriter m_csv;
};

} // namespace icr
