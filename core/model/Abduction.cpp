#include "core/model/Abduction.h"

#include "core/base/DiagnosticWords.h"
#include "core/kernels/Kernels.h"
#include "core/model/Intervention.h"
#include "core/model/ModelState.h"

namespace icr {
namespace {

constexpr double ruledOut = -std::numeric_limits<double>::infinity();

} // namespace

Result<Abduction> Abduction::of(const Model& model, Values person)
{
    if (person.size() != model.size()) {
        return fail("the person has {} values, but the model has {} variables", person.size(),
                    model.size());
    }
    for (const NodeId node : model.features()) {
        ICR_TRY(isGap(person[node]) ? Result<void>() : model.checkValue(node, person[node]));
    }
    person[model.outcome()] = 0;
    Abduction blank(model, std::move(person));
    return blank.m_unknowns.nodes.empty() ? explained(std::move(blank), nullptr)
                                          : overUnknowns(blank);
}

Result<Abduction> Abduction::overUnknowns(const Abduction& blank)
{
    const Model& model = blank.model();
    const auto points = completionsOf(model, blank.m_person, NodeSet(model.size(), false));
    ICR_TRY(points);
    std::vector<Abduction> all;
    double total = 0;
    double favourable = 0;
    for (const Completion& point : *points) {
        Abduction own = blank;
        for (std::size_t at = 0; at < point.values.size(); ++at) {
            own.m_completed[blank.m_unknowns.nodes[at]] = point.values[at];
        }
        auto known = explained(std::move(own), all.empty() ? nullptr : &all.front());
        if (known) {
            total += known->m_weight = point.weight;
            favourable += point.weight * known->chanceOf(Outcome::Favourable);
            all.push_back(*std::move(known));
        } else if (all.empty() && &point == &points->back()) {
            return known;
        }
    }
    std::ranges::for_each(all, [total](Abduction& own) { own.m_weight /= total; });
    // Of equally likely ones, the middle one is the most typical.
    const Abduction& middle = all[all.size() / 2];
    const Abduction& heaviest = *std::ranges::max_element(all, {}, &Abduction::m_weight);
    Abduction result = heaviest.m_weight > middle.m_weight ? heaviest : middle;
    result.m_weight = 1;
    result.m_completions = std::move(all);
    result.m_worlds[1].chance = std::min(favourable / total, 1.0);
    result.m_worlds[0].chance = 1 - result.m_worlds[1].chance;
    return result;
}

Result<Abduction> Abduction::under(const Model& other) const
{
    Abduction blank(other, m_person);
    return blank.m_unknowns.nodes.empty() ? explained(std::move(blank), this) : overUnknowns(blank);
}

Result<Abduction> Abduction::explained(Abduction result, const Abduction* known)
{
    const Model& model = result.model();
    ModelState state(model);
    state.load(result.m_completed);
    for (const Outcome outcome : bothOutcomes) {
        ICR_TRY(result.explainWith(outcome, state, known));
    }
    for (const NodeId node : model.features()) {
        if (!model.graph().hasEdge({model.outcome(), node}) &&
            result.m_worlds[0].logLikelihood[node] == ruledOut) {
            if (!model.mechanism(node).explainsAnyValue()) {
                return refuse(DiagnosticCode::ImpossibleValue, {model.name(node)},
                              {model.format(node, result.m_completed[node])});
            }
            result.m_outliers.push_back(node);
        }
    }
    const NodeSet none(model.size(), false);
    const double logOdds =
        result.logWeight(Outcome::Favourable, none) - result.logWeight(Outcome::Unfavourable, none);
    if (std::isnan(logOdds)) {
        return fail(result.whyImpossible());
    }
    result.m_worlds[0].chance = sigmoid(-logOdds);
    result.m_worlds[1].chance = sigmoid(logOdds);
    return result;
}

Result<void> Abduction::explainWith(Outcome outcome, ModelState& state, const Abduction* known)
{
    const NodeId y = m_model->outcome();
    const bool first = outcome == bothOutcomes.front();
    World& world = m_worlds[static_cast<std::size_t>(outcome)];
    world = first ? World{PerNode<Evidence>(m_model->size()), PerNode<double>(m_model->size())}
                  : m_worlds.front();
    state.set(y, Lanes::of(codeOf(outcome)));
    for (const NodeId node : m_model->order()) {
        // The two worlds differ only in the outcome and its children.
        const bool isChild = m_model->graph().hasEdge({y, node});
        if (m_unknowns.idle[node] || (!first && node != y && !isChild)) {
            continue;
        }
        const auto isAsKnown = [&](NodeId other) {
            return known->m_completed[other] == m_completed[other];
        };
        if (known != nullptr && node != y && !isChild && isAsKnown(node) &&
            std::ranges::all_of(m_model->graph().parents(node), isAsKnown) &&
            &known->model().mechanism(node) == &m_model->mechanism(node)) {
            world.logLikelihood[node] = known->world(outcome).logLikelihood[node];
            world.evidence[node] = known->evidence(node, outcome);
            continue;
        }
        const auto parameters = state.parameters(node);
        if (!parameters && world.logLikelihood[y] == ruledOut && isChild) {
            world.logLikelihood[node] = 0;
            world.evidence[node] = {};

            continue; // An equation need not be defined for an outcome that cannot occur.
        }
        ICR_TRY(parameters);
        const Mechanism& mechanism = m_model->mechanism(node);
        const double value = node == y ? codeOf(outcome) : m_completed[node];
        world.logLikelihood[node] = mechanism.logLikelihood(*parameters, value);
        world.evidence[node] = mechanism.abduct(*parameters, value);
    }
    return {};
}

double Abduction::logWeight(Outcome outcome, const NodeSet& unseen) const
{
    const PerNode<double>& logLikelihood = world(outcome).logLikelihood;
    double sum = logLikelihood[m_model->outcome()];
    for (const NodeId child : m_model->graph().children(m_model->outcome())) {
        sum += unseen[child] ? 0 : logLikelihood[child];
    }
    return sum;
}

double Abduction::favourableWithout(const NodeSet& unseen) const
{
    if (!m_completions.empty()) {
        double favourable = 0;
        for (const Completion& point :
             completionsOf(*m_model, m_person, unseen).value_or(std::vector<Completion>())) {
            favourable += point.weight * point.favourable;
        }
        return favourable;
    }
    return sigmoid(logWeight(Outcome::Favourable, unseen) -
                   logWeight(Outcome::Unfavourable, unseen));
}

Error Abduction::whyImpossible() const
{
    const NodeId y = m_model->outcome();
    Diagnostic why = warning(DiagnosticCode::ImpossibleUnderOutcome, {m_model->name(y)});
    for (const NodeId child : m_model->graph().children(y)) {
        if (std::ranges::any_of(
                m_worlds, [&](const World& own) { return own.logLikelihood[child] == ruledOut; })) {
            why.where.push_back({m_model->name(child), Comparison::Kind::Is,
                                 m_model->format(child, m_completed[child])});
        }
    }
    return refuse(std::move(why)).value();
}

// What is unknown is as it was or, where the action reaches it, follows with its median noise.
Result<void> Abduction::loadAfter(const Action& action, const Values& after, Outcome before,
                                  ModelState& state) const
{
    state.load(after);
    for (const NodeId node : m_model->order()) {
        if (!isGap(m_person[node]) && !m_model->isHidden(node)) {
            continue;
        }
        state.set(node, Lanes::of(m_completed[node]));
        if (!m_unknowns.idle[node] && !m_model->isHidden(node) &&
            Intervention(*m_model, action).follows(node)) {
            const Mechanism& mechanism = m_model->mechanism(node);
            ICR_TRY(followParents(node, state, 1, [&](Parameters parameters) {
                double room = 0;
                return Lanes::of(mechanism.recompute(&evidence(node, before), parameters,
                                                     Lanes::of(mechanism.prepareDraw(0.5)),
                                                     {&room, 1})[0]);
            }));
        }
    }
    return {};
}

// The outcome and each of its children keep one noise value for both worlds. A pair of outcomes
// (before, afterwards) therefore weighs P(before | features) times, for each of those variables
// that was not acted on, the chance of its new value given what its old one says about its noise.
Result<std::array<double, 2>> Abduction::weighAfter(const Action& action, Values after) const
{
    const NodeId y = m_model->outcome();
    std::vector<NodeId> witnesses = m_model->graph().children(y);
    for (const NodeId hidden : m_unknowns.nodes) {
        for (const NodeId child : m_model->graph().children(hidden)) {
            if (child != y && hasLevels(m_model->kind(child)) &&
                std::ranges::count(witnesses, child) == 0) {
                witnesses.push_back(child);
            }
        }
    }
    std::erase_if(witnesses, [&](NodeId node) {
        return isGap(m_person[node]) || std::ranges::count(action, node, &Change::node) > 0;
    });
    witnesses.insert(witnesses.begin(), y);

    ModelState state(*m_model);
    std::array<double, 2> weights{};
    for (const Outcome afterwards : bothOutcomes) {
        after[y] = codeOf(afterwards);
        for (const Outcome before : bothOutcomes) {
            double weight = chanceOf(before);
            ICR_TRY(weight > 0 ? loadAfter(action, after, before, state) : Result<void>());
            for (auto node = witnesses.begin(); node != witnesses.end() && weight > 0; ++node) {
                const auto parameters = state.parameters(*node);
                ICR_TRY(parameters);
                double room = 0;
                weight *= m_model->mechanism(*node).chanceOf(after[*node], &evidence(*node, before),
                                                             *parameters, {&room, 1})[0];
            }
            weights[static_cast<std::size_t>(afterwards)] += weight;
        }
    }
    return weights;
}

Result<double> Abduction::predictAfter(const Action& action, const Values& after) const
{
    double favourable = 0;
    double total = 0;
    for (const Abduction& own :
         m_completions.empty() ? std::span(this, 1) : std::span(m_completions)) {
        const auto weights = own.weighAfter(action, after);
        ICR_TRY(weights);
        favourable += own.m_weight * weights->back();
        total += own.m_weight * (weights->front() + weights->back());
    }
    if (!(total > 0)) {
        return fail("the action cannot lead to these features under the model");
    }
    return favourable / total;
}

} // namespace icr
