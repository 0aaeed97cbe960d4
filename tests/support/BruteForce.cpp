#include "tests/support/BruteForce.h"

#include "core/classifier/RandomForest.h"
#include "core/project/document/Scenario.h"
#include "tests/support/Oracle.h"

#include <fmt/format.h>

namespace icr::test {
namespace {

/// An unreachable target is checked against the actions that cost at most this much.
constexpr double dearestChecked = 6;
constexpr double costRounding = 1e-9;

struct PricedValue {
    double value;
    double cost;
};

class Auditor {
public:
    Auditor(const PlainModel& model, const Scenario& scenario, const AuditOptions& options)
        : m_model(model), m_scenario(scenario), m_context(scenario.context),
          m_method(options.method), m_mostChanges(std::min(options.mostChanges, cap())),
          m_oracle(model, scenario.context)
    {
    }

    void add(const Person& person, const Recourse& recourse, Audit& audit)
    {
        m_oracle.setPerson(person.values);
        audit.exactError =
            std::max(audit.exactError, std::abs(recourse.favourable - m_oracle.favourable()));
        for (const Recommendation& recommendation : recourse.recommendations) {
            const Plan& plan = recommendation.plan;
            const double truth = m_oracle.confidence(plan.action, m_method);
            const double tolerance = plan.confidence.exact ? exactTolerance : sampledTolerance;
            double& error = plan.confidence.exact ? audit.exactError : audit.sampledError;
            error = std::max(error, std::abs(plan.confidence.value - truth));
            const double improvement = m_oracle.confidence(plan.action, Method::IcrIndividual);
            audit.exactError =
                std::max(audit.exactError, std::abs(plan.improvement.value - improvement));

            const bool reached = recommendation.status != Status::Unreachable;
            const bool valid =
                isAllowed(plan) && (!reached || truth >= recommendation.target - tolerance);
            m_target = recommendation.target;
            m_budget = reached ? plan.cost : dearestChecked;
            m_toBeat = reached ? std::max(m_target, truth + tolerance) : m_target;
            m_cheaper.reset();
            m_outdone = false;
            tryAll();

            ++audit.recommendations;
            audit.valid += valid ? 1 : 0;
            audit.cheapest += m_cheaper ? 0 : 1;
            audit.mostConfident += m_cheaper || m_outdone ? 0 : 1;
            if (!valid || m_cheaper || m_outdone) {
                audit.findings +=
                    fmt::format("{} {} row {} at {}: {} at cost {:.4f}, truly {:.5f}; {}\n",
                                m_model.project.name, nameOf(m_method), person.row + 1, m_target,
                                nameOf(recommendation.status), plan.cost, truth,
                                m_cheaper.value_or(valid ? "a tie is more confident" : "invalid"));
            }
        }
    }

private:
    bool leadsTo(std::size_t cause, std::size_t effect) const
    {
        return std::ranges::any_of(m_model.variables[effect].parents, [&](std::size_t parent) {
            return parent == cause || leadsTo(cause, parent);
        });
    }

    /// Times the standard deviation, by counting everyone.
    double scaledEffort(std::size_t at, double value) const
    {
        const double now = m_oracle.person()[at];
        std::vector<double> all;
        std::ranges::transform(m_scenario.training, std::back_inserter(all),
                               [&](const Values& one) { return one[nodeAt(at)]; });
        std::ranges::transform(m_scenario.heldOut, std::back_inserter(all),
                               [&](const Person& one) { return one.values[nodeAt(at)]; });
        const auto beyond = [&](double mark) {
            return 1.0 + static_cast<double>(std::ranges::count_if(
                             all, [&](double x) { return value > now ? x >= mark : x <= mark; }));
        };
        return m_context.summaries[nodeAt(at)].deviation * std::log(beyond(now) / beyond(value)) +
               std::abs(value - now) / 4;
    }

    /// What the rules allow, by brute force over a variable's steps.
    std::vector<PricedValue> valuesOf(std::size_t at, double budget) const
    {
        const std::size_t outcome = indexOf(m_context.model.outcome());
        const auto& [definition, rule] =
            std::tie(m_model.project.variables[at].definition, m_model.project.variables[at].rule);
        if (at == outcome || rule.change == Permission::Locked ||
            (aimsAtImprovement(m_method) && !leadsTo(at, outcome))) {
            return {};
        }
        const auto levels = static_cast<double>(m_context.model.levels(nodeAt(at)).size());
        const double low = levels > 0 ? 0 : rule.min.value_or(-1e9);
        const double high = levels > 0 ? levels - 1 : rule.max.value_or(1e9);
        const double step = rule.step.value_or(1);
        std::vector<PricedValue> values;
        for (const double direction : {1.0, -1.0}) {
            if (rule.change == (direction > 0 ? Permission::Down : Permission::Up)) {
                continue;
            }
            for (int steps = 1;; ++steps) {
                const double value = m_oracle.person()[at] + direction * steps * step;
                const double cost =
                    rule.cost * (!definition.ordered               ? 1
                                 : rule.pricing == Pricing::Effort ? scaledEffort(at, value)
                                                                   : steps * step);
                if (cost > budget + costRounding || (direction > 0 ? value > high : value < low)) {
                    break;
                }
                const bool banned = std::ranges::any_of(rule.never, [&](const Ban& ban) {
                    return (!ban.from || ban.from == m_oracle.person()[at]) &&
                           (!ban.to || ban.to == value);
                });
                const bool suits =
                    !definition.ordered || (steps * step >= rule.smallestMove.value_or(0) - 1e-9 &&
                                            steps * step <= rule.largestMove.value_or(1e9) + 1e-9);
                if (value >= low && value <= high && suits && !banned) {
                    values.push_back({value, cost});
                }
            }
        }
        return values;
    }

    /// Where only a forest reads a variable, a longer step is no use until it changes a split.
    void dropRepeats(std::size_t at, std::vector<PricedValue>& values) const
    {
        const auto* forest = dynamic_cast<const RandomForest*>(m_context.classifier.get());
        const bool hasEffects = std::ranges::any_of(m_model.variables, [&](const PlainVariable& v) {
            return std::ranges::count(v.parents, at) > 0;
        });
        if (forest == nullptr || (hasEffects && m_method != Method::Ce)) {
            return;
        }
        std::vector<TreeNode> splits;
        for (const DecisionTree& tree : forest->trees()) {
            std::ranges::copy_if(tree, std::back_inserter(splits), [&](const TreeNode& node) {
                return node.left != 0 && node.feature == nodeAt(at);
            });
        }
        const auto repeats = std::ranges::unique(values, [&](PricedValue a, PricedValue b) {
            return a.cost < b.cost && std::ranges::all_of(splits, [&](const TreeNode& split) {
                       return (a.value <= split.value) == (b.value <= split.value);
                   });
        });
        values.erase(repeats.begin(), repeats.end());
    }

    bool isAllowed(const Plan& plan) const
    {
        double cost = 0;
        for (const Change& change : plan.action) {
            const std::vector<PricedValue> values = valuesOf(indexOf(change.node), plan.cost);
            const auto match = std::ranges::find_if(values, [&](PricedValue allowed) {
                return std::abs(allowed.value - change.value) < 1e-9;
            });
            if (match == values.end()) {
                return false;
            }
            cost += match->cost;
        }
        return std::abs(cost - plan.cost) < costRounding && plan.action.size() <= cap();
    }

    std::size_t cap() const { return m_model.project.maxChanges.value_or(maxVariables); }

    void tryAll()
    {
        m_values.clear();
        for (std::size_t at = 0; at < m_model.variables.size(); ++at) {
            dropRepeats(at, m_values.emplace_back(valuesOf(at, m_budget)));
        }
        extend(0, 0);
    }

    void extend(std::size_t first, double spent)
    {
        const bool cheaper = spent < m_budget - costRounding;
        const double needed = cheaper ? m_target : m_toBeat;
        if (const double reached = m_oracle.confidence(m_action, m_method, needed);
            reached >= needed && cheaper) {
            m_cheaper = fmt::format("cost {:.4f} reaches {:.5f}", spent, reached);
            for (const auto& [node, value] : m_action) {
                *m_cheaper += fmt::format(" {}={:g}", m_context.model.name(node), value);
            }
        } else if (reached >= needed) {
            m_outdone = true;
        }
        for (std::size_t at = first; at < m_values.size() && m_action.size() < m_mostChanges;
             ++at) {
            for (const auto& [value, cost] : m_values[at]) {
                if (spent + cost <= m_budget + costRounding && !m_cheaper) {
                    m_action.push_back({nodeAt(at), value});
                    extend(at + 1, spent + cost);
                    m_action.pop_back();
                }
            }
        }
    }

    const PlainModel& m_model;
    const Scenario& m_scenario;
    const Context& m_context;
    Method m_method;
    std::size_t m_mostChanges;
    Oracle m_oracle;

    // The recommendation being checked.
    double m_target = 0;
    double m_budget = 0;
    double m_toBeat = 0;
    std::vector<std::vector<PricedValue>> m_values;
    Action m_action;
    std::optional<std::string> m_cheaper;
    bool m_outdone = false;
};

} // namespace

void auditRecourse(const PlainModel& model, const AuditOptions& options, Audit& audit)
{
    const Scenario scenario = prepare(model.project).value();
    Auditor auditor(model, scenario, options);
    std::vector<Person> people = scenario.rejected();
    people.resize(std::min(options.people, people.size()));
    const auto targets =
        std::span(options.targets).first(options.method == Method::Ce ? 1 : options.targets.size());
    for (const Person& person : people) {
        // One target at a time, so that no search profits from the work done for another.
        for (const double target : targets) {
            auditor.add(
                person,
                findRecourse(scenario.context, person.values, {options.method, {target}}).value(),
                audit);
        }
    }
}

} // namespace icr::test
