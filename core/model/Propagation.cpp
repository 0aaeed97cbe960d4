#include "core/model/Propagation.h"

#include "core/base/DiagnosticWords.h"
#include "core/kernels/Kernels.h"
#include "core/model/Intervention.h"
#include <bit>
#include <ranges>

namespace icr {
namespace {

/// More combinations of levels than this are sampled instead of enumerated.
constexpr double mostCombinations = 64;
/// Bounds the memory for plans, which a large model needs for ever new sets of variables.
constexpr std::size_t mostPlannedSteps = 1'000'000;

/// About as many as the completions that count, but so that each slice has a few draws.
std::size_t slicesFor(std::ranges::input_range auto weights)
{
    double squares = 0;
    for (const double weight : weights) {
        squares += weight * weight;
    }
    return std::bit_floor(static_cast<std::size_t>(std::clamp(1.001 / squares, 1.0, 32.0)));
}

std::size_t slicesAmong(std::span<const Abduction> abductions)
{
    return slicesFor(abductions | std::views::transform(&Abduction::weight));
}

} // namespace

Propagation::Propagation(const Abduction& abduction, const DrawBank& draws, Scope scope,
                         Reach reach)
    : m_abduction(abduction), m_model(abduction.model()), m_draws(draws), m_scope(scope),
      m_reach(reach), m_state(m_model), m_tabulation(m_model),
      m_abductions(abduction.completions().empty() ? std::span(&abduction, 1)
                                                   : std::span(abduction.completions()))
{
    const std::size_t slices = slicesAmong(m_abductions);
    for (const Abduction& own : m_abductions) {
        m_narrowed.emplace_back(own, draws, DrawSlice{m_narrowed.size() % slices, slices});
    }
    m_state.load(abduction.completed());
}

Result<std::size_t> Propagation::run(const Action& action, Precision precision,
                                     const Visitor& visit)
{
    m_plan = &planFor(action);
    m_visit = &visit;
    m_precision = precision;
    impose(action, m_state);

    const SampleSize size = m_plan->draws ? sampleSizeOf(precision) : SampleSize{1, 1};
    m_count = std::min(size.drawsEach / m_plan->slices, batchSize);
    m_columns.resize(std::max(m_columns.size(), m_model.size() * m_count));
    const Result<void> walked = walkCompletions();

    const Values& person = m_abduction.completed();
    for (const NodeId node : m_touched) {
        m_state.set(node, Lanes::of(person[node]));
    }
    for (const Step& step : m_plan->steps) {
        m_state.set(step.node, Lanes::of(person[step.node]));
    }
    ICR_TRY(walked);
    return m_plan->draws ? size.replicates : 0;
}

Result<void> Propagation::walkCompletions()
{
    ICR_TRY(m_plan->points);
    const bool individual = m_scope == Scope::Individual;
    for (m_point = 0; m_point < (individual ? m_abductions.size() : m_plan->points->size());
         ++m_point) {
        m_pointWeight =
            individual ? m_abductions[m_point].weight() : (*m_plan->points)[m_point].weight;
        for (std::size_t at = 0; at < m_abduction.unknowns().nodes.size(); ++at) {
            const NodeId node = m_abduction.unknowns().nodes[at];
            m_state.set(node, Lanes::of(individual ? m_abductions[m_point].completed()[node]
                                                   : (*m_plan->points)[m_point].values[at]));
        }
        ICR_TRY(walkDraws());
    }
    return {};
}

Result<void> Propagation::walkDraws()
{
    const SampleSize size = m_plan->draws ? sampleSizeOf(m_precision) : SampleSize{1, 1};
    const std::size_t each = size.drawsEach / m_plan->slices;
    for (std::size_t drawn = 0; drawn < size.replicates * each; drawn += m_count) {
        m_firstDraw =
            drawn / each * size.drawsEach + m_point % m_plan->slices * each + drawn % each;
        ICR_TRY(walk({}));
    }
    return {};
}

const Propagation::Plan& Propagation::planFor(const Action& action)
{
    if (m_plan != nullptr && std::ranges::equal(action, m_touched, {}, &Change::node)) {
        return *m_plan;
    }
    m_touched.clear();
    for (const Change& change : action) {
        m_touched.push_back(change.node);
    }
    if (const auto known = m_plans.find(m_touched); known != m_plans.end()) {
        return known->second;
    }
    if (m_plans.size() * m_model.size() > mostPlannedSteps) {
        m_plans.clear();
    }
    return m_plans.emplace(m_touched, makePlan(action)).first->second;
}

Propagation::Plan Propagation::makePlan(const Action& action) const
{
    const NodeId y = m_model.outcome();
    const Intervention intervention(m_model, action);
    Plan plan{.reachesOutcome = intervention.follows(y)};
    const auto unknown = std::ranges::find_if(
        action, [&](const Change& change) { return isGap(m_abduction.person()[change.node]); });
    if (unknown != action.end()) {
        plan.points = refuse(DiagnosticCode::StepFromGap, {m_model.name(unknown->node)});
    } else if (m_scope == Scope::Subpopulation && m_abduction.completions().empty()) {
        plan.points->push_back({{}, 1, m_abduction.favourableWithout(intervention.altered())});
    } else if (m_scope == Scope::Subpopulation) {
        plan.points = completionsOf(m_model, m_abduction.person(), intervention.altered());
    }
    const bool needsOutcome = m_reach != Reach::Features ||
                              std::ranges::any_of(m_model.graph().children(y), [&](NodeId c) {
                                  return intervention.follows(c);
                              });

    double combinations = 1;
    for (const NodeId node : m_model.order()) {
        const Mechanism& mechanism = m_model.mechanism(node);
        const bool wanted = m_reach != Reach::FavourableOutcome ||
                            (plan.reachesOutcome && m_model.role(node) == CausalRole::Cause);
        if (node == y && needsOutcome) {
            plan.steps.push_back({node, Mode::Outcome});
        } else if (node == y || !intervention.follows(node) || !wanted ||
                   m_abduction.unknowns().idle[node]) {
            continue;
        } else if (m_scope == Scope::Individual && isRevealed(node)) {
            plan.steps.push_back({node, Mode::Compute});
        } else {
            plan.steps.push_back({node, Mode::Enumerate});
            combinations *= static_cast<double>(mechanism.levelCount());
            plan.draws = plan.draws || mechanism.levelCount() == 0;
        }
    }
    plan.draws = plan.draws || combinations > mostCombinations;
    if (plan.draws && plan.points) {
        plan.slices = m_scope == Scope::Individual
                          ? slicesAmong(m_abductions)
                          : slicesFor(*plan.points | std::views::transform(&Completion::weight));
    }
    for (Step& step : plan.steps) {
        step.mode = plan.draws && step.mode == Mode::Enumerate ? Mode::Draw : step.mode;
    }
    return plan;
}

Result<void> Propagation::walk(Path path)
{
    for (; path.step < m_plan->steps.size(); ++path.step) {
        const auto [node, mode] = m_plan->steps[path.step];
        m_work += m_count;
        if (mode == Mode::Outcome) {
            return sumOverOutcome(path);
        }
        const Mechanism& mechanism = m_model.mechanism(node);
        const Evidence* known = evidence(node, path.before);
        if (mode == Mode::Enumerate) {
            const auto parameters = m_tabulation.parameters(node, m_state, m_count);
            ICR_TRY(parameters);
            for (std::size_t level = 0; level < mechanism.levelCount(); ++level) {
                const auto code = static_cast<double>(level);
                ICR_TRY(
                    branch(path, code, mechanism.chanceOf(code, known, *parameters, buffer(node))));
            }
            return {};
        }
        Lanes draws;
        if (mode == Mode::Draw) {
            const NarrowedDraws::Noise noise =
                known != nullptr
                    ? m_narrowed[m_point].of(node, path.before, m_precision, m_firstDraw)
                    : NarrowedDraws::Noise{nullptr,
                                           &m_draws.column(node, m_precision)[m_firstDraw]};
            known = noise.evidence;
            draws = {noise.draws};
        }
        const auto parameters = m_tabulation.parameters(node, m_state, m_count);
        ICR_TRY(parameters);
        m_state.set(node, mechanism.recompute(known, *parameters, draws, buffer(node)));
        m_tabulation.forget(node);
        ICR_TRY(m_state.checkFinite(node, m_count));
    }
    const std::size_t drawsEach = m_plan->draws ? sampleSizeOf(m_precision).drawsEach : 1;
    (*m_visit)(
        {m_state.lanes(), path.weights,
         m_pointWeight * static_cast<double>(m_plan->slices) / static_cast<double>(drawsEach),
         m_count, m_firstDraw / drawsEach});
    return {};
}

/// Goes on with the step's variable at one level. Its buffer, being free, holds the weights.
Result<void> Propagation::branch(const Path& path, double level, Lanes chance)
{
    const NodeId node = m_plan->steps[path.step].node;
    const Lanes weights = compute(Operation::Multiply, path.weights, chance, buffer(node));
    if (allWithin(weights, 0, 0, m_count)) {
        return {};
    }
    m_state.set(node, Lanes::of(level));
    return walk({path.step + 1, weights, path.before});
}

// For a person, P(favourable afterwards) sums to the closed form
// q min(1, p1 / p0) + (1 - q) max(0, (p1 - p0) / (1 - p0)).
Result<void> Propagation::sumOverOutcome(Path path)
{
    const NodeId y = m_model.outcome();
    const auto parameters =
        m_plan->reachesOutcome ? m_tabulation.parameters(y, m_state, m_count) : Parameters();
    ICR_TRY(parameters);
    for (const Outcome before : bothOutcomes) {
        // Fresh noise forgets the outcome before, so one pass then stands for both.
        double prior = 0;
        if (m_scope == Scope::Individual) {
            prior = m_abductions[m_point].chanceOf(before);
        } else {
            const double favourable =
                m_plan->reachesOutcome ? 1 : (*m_plan->points)[m_point].favourable;
            prior = before == Outcome::Favourable ? favourable : 1 - favourable;
        }
        path.before = before;
        for (const Outcome after : bothOutcomes) {
            if (prior == 0 ||
                (m_reach == Reach::FavourableOutcome && after != Outcome::Favourable)) {
                continue;
            }
            const Lanes chance =
                m_plan->reachesOutcome
                    ? m_model.mechanism(y).chanceOf(codeOf(after), evidence(y, before), *parameters,
                                                    buffer(y))
                    : Lanes::of(after == before ? 1 : 0);
            ICR_TRY(branch(path, codeOf(after),
                           compute(Operation::Multiply, chance, Lanes::of(prior), buffer(y))));
        }
    }
    return {};
}

const Evidence* Propagation::evidence(NodeId node, Outcome before) const
{
    return m_scope == Scope::Individual ? &m_abductions[m_point].evidence(node, before) : nullptr;
}

bool Propagation::isRevealed(NodeId node) const
{
    return std::ranges::all_of(m_abductions, [&](const Abduction& own) {
        return std::ranges::all_of(bothOutcomes, [&](Outcome outcome) {
            return own.chanceOf(outcome) == 0 ||
                   m_model.mechanism(node).isRevealedBy(own.evidence(node, outcome));
        });
    });
}

LaneBuffer Propagation::buffer(NodeId node)
{
    return {&m_columns[indexOf(node) * m_count], m_count};
}

} // namespace icr
