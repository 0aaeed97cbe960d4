#include "core/io/reports/PlanCsv.h"
#include "core/recourse/Fronts.h"
#include "core/recourse/actions/ActionSpace.h"

#include "core/base/DiagnosticWords.h"
#include "core/io/tables/PeopleFile.h"
#include "core/recourse/confidence/BrokenRules.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr {

PlanCsv::PlanCsv(const Context& context, Columns columns) : m_context(context), m_columns(columns)
{
    const Model& model = context.model;
    m_csv.texts({"row", "method", "target", "status", "score", "cost", "confidence",
                 "confidence_se", "improvement", "acceptance"});
    for (const NodeId node : model.features()) {
        m_csv.text("set:" + model.name(node));
    }
    m_csv.text("q");
    for (const NodeId node : model.features()) {
        m_csv.text("now:" + model.name(node));
    }
    if (columns.bound) {
        m_csv.text("acceptance_bound");
    }
    if (columns.trust) {
        m_csv.texts({"confidence_low", "confidence_high", "improvement_low", "improvement_high",
                     "extrapolates"});
    }
    m_csv.text("improvement_se").text("acceptance_se");
    if (columns.trust) {
        m_csv.text("doubts");
        for (const NodeId node : model.features()) {
            for (const char* name : {"adds:", "adds_low:", "adds_high:"}) {
                m_csv.text(name + model.name(node));
            }
        }
    }
    m_csv.text("observed")
        .text("accepted")
        .text("trained_on")
        .text("proof")
        .text("cost_lower_bound");
    if (columns.trust) {
        m_csv.text("reason").text("measure");
    }
    for (const NodeId node : columns.slack ? model.features() : std::vector<NodeId>()) {
        m_csv.text("furthest:" + model.name(node));
    }
    if (columns.skips && !columns.trust) {
        m_csv.text("reason");
    }
    if (!columns.ids.empty()) {
        m_csv.text("id");
    }
    if (columns.brokenRules) {
        m_csv.text("broken_rules");
    }
    m_csv.endRow();
}

void PlanCsv::add(const PlanOwner& owner, const Recommendation& recommendation,
                  const PlanTrust& trust)
{
    addRow(owner, recommendation.target, nameOf(recommendation.status), recommendation.plan, trust);
    endRow(owner.person, recommendation.plan.action, recommendation.proof, trust);
}

void PlanCsv::add(const PlanOwner& owner, double target, const Plan& plan, const PlanTrust& trust,
                  PlanLimits limits)
{
    const Status status = pickFromFront({plan}, target).status;
    addRow(owner, target,
           isCheaper(limits.budget, plan.cost) ? "over_budget"
           : status == Status::Unreachable || plan.acceptance.value < limits.acceptance - 1e-12
               ? "short"
               : nameOf(status),
           plan, trust);
    endRow(owner.person, plan.action, {}, trust);
}

void PlanCsv::addOutside(const Person& person, Method method, double target,
                         const std::string& reason)
{
    const Estimate none{gap, gap};
    addRow({person, method, gap}, target, "outside", {{}, gap, none, none, none},
           {.extrapolation = warning(DiagnosticCode::FarOutside)});
    endRow(person, {}, {}, {}, reason);
}

void PlanCsv::addSkipped(std::size_t row, Method method, const std::string& reason)
{
    const Estimate none{gap, gap};
    const Person nobody{row, Values(m_context.model.size(), gap), gap};
    addRow({nobody, method, gap}, gap, "skipped", {{}, gap, none, none, none}, {});
    endRow(nobody, {}, {}, {}, reason);
}

void PlanCsv::addRow(const PlanOwner& owner, double target, std::string_view status,
                     const Plan& plan, const PlanTrust& trust)
{
    const Model& model = m_context.model;
    m_csv.number(static_cast<double>(owner.person.row + 1))
        .text(nameOf(owner.method))
        .number(target)
        .text(status)
        .number(owner.person.score)
        .number(plan.cost)
        .number(plan.confidence.value)
        .number(plan.confidence.standardError)
        .number(plan.improvement.value)
        .number(plan.acceptance.value);
    for (const NodeId node : model.features()) {
        const auto change = std::ranges::find(plan.action, node, &Change::node);
        if (change == plan.action.end()) {
            m_csv.blank();
        } else {
            addValue(node, change->value);
        }
    }
    m_csv.number(owner.favourable);
    for (const NodeId node : model.features()) {
        addValue(node, owner.person.values[node]);
    }
    if (m_columns.bound) {
        m_csv.number(actsOnCausesOnly(model, plan.action) && !isGap(plan.improvement.value)
                         ? acceptanceBound(plan.improvement.value, m_context.threshold)
                         : gap);
    }
    if (m_columns.trust) {
        const Interval none{gap, gap};
        const PlanIntervals intervals = trust.intervals.value_or(PlanIntervals{none});
        for (const Interval interval :
             {intervals.confidence.value_or(none), intervals.improvement}) {
            m_csv.number(interval.low).number(interval.high);
        }
        m_csv.number(trust.extrapolation ? 1 : 0);
    }
    m_csv.number(plan.improvement.standardError).number(plan.acceptance.standardError);
    if (m_columns.trust) {
        std::vector<std::string_view> kinds;
        for (const Diagnostic& own : trust.doubts) {
            constexpr std::array<std::string_view, 3> topics{"graph", "equation", "gain"};
            const std::string_view topic = topics[static_cast<std::size_t>(topicOfDoubt(own.code))];
            if (kinds.empty() || kinds.back() != topic) {
                kinds.push_back(topic);
            }
        }
        m_csv.text(fmt::format("{}", fmt::join(kinds, "; ")));
        for (const NodeId node : model.features()) {
            const auto found = std::ranges::find(trust.steps, node, &StepGain::node);
            const StepGain step =
                found != trust.steps.end() ? *found : StepGain{node, gap, {gap, gap}};
            m_csv.number(step.gain).number(step.interval.low).number(step.interval.high);
        }
    }
    const Person& person = owner.person;
    m_csv.text(person.observed ? model.format(model.outcome(), *person.observed ? 1 : 0) : "")
        .number(isGap(person.score)                   ? gap
                : person.score >= m_context.threshold ? 1
                                                      : 0)
        .number(person.trainedOn ? 1 : 0);
}

void PlanCsv::endRow(const Person& person, const Action& action, const Proof& proof,
                     const PlanTrust& trust, std::string_view reason)
{
    const bool bounded = proof.kind != Proof::Kind::None && std::isfinite(proof.lowerBound);
    m_csv.text(nameOf(proof.kind)).number(bounded ? proof.lowerBound : gap);
    if (m_columns.trust) {
        const bool tells =
            trust.measuring && trust.measuring->code == DiagnosticCode::WorthMeasuring;
        m_csv.text(reason).text(tells ? trust.measuring->variables.front() : "");
    }
    for (const NodeId node : m_columns.slack ? m_context.model.features() : std::vector<NodeId>()) {
        const auto own = std::ranges::find(trust.slack, node, &Slack::node);
        addValue(node, own != trust.slack.end() ? own->furthest : gap);
    }
    if (m_columns.skips && !m_columns.trust) {
        m_csv.text(reason);
    }
    if (!m_columns.ids.empty()) {
        m_csv.text(person.row < m_columns.ids.size() ? m_columns.ids[person.row] : "");
    }
    if (m_columns.brokenRules) {
        m_csv.text(
            action.empty() ? "" : describeAll(brokenRules(m_context, person.values, action), "; "));
    }
    m_csv.endRow();
}

void PlanCsv::addValue(NodeId node, double value)
{
    // Fourteen digits keep a person's own value, and still hide the rounding of a sum of steps.
    m_csv.text(m_context.model.format(node, value, 14));
}

} // namespace icr
