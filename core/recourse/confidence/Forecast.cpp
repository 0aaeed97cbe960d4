#include "core/recourse/confidence/Forecast.h"

#include "core/classifier/Classifier.h"
#include "core/kernels/Kernels.h"
#include "core/model/LinkedValues.h"
#include "core/recourse/confidence/ConsequenceTally.h"

#include <numeric>

namespace icr {

namespace {

/// A large classifier takes far longer than the equations, and a batch shares most of that time.
std::size_t workOfScoring(const Classifier& classifier, std::size_t lanes)
{
    return classifier.effort() * (6 + lanes / 16);
}

} // namespace

Result<Forecast> Forecast::of(const Context& context, Values person)
{
    auto abduction = Abduction::of(context.model, std::move(person));
    ICR_TRY(abduction);
    return Forecast(context, *std::move(abduction));
}

Result<Forecast> Forecast::under(const Context& other) const
{
    auto abduction = m_abduction->under(other.model);
    ICR_TRY(abduction);
    return Forecast(other, *std::move(abduction));
}

Forecast::Forecast(const Context& context, Abduction abduction)
    : m_context(&context), m_abduction(std::make_unique<const Abduction>(std::move(abduction))),
      m_features(person().size())
{
    for (const NodeId node : context.model.features()) {
        const bool lacking = isGap(person()[node]);
        m_features[node] =
            Lanes::of(lacking ? context.classifier->standInFor(node) : person()[node]);
        if (lacking) {
            m_gaps.push_back(node);
        }
    }
}

Propagation& Forecast::propagation(Scope scope, Reach reach)
{
    auto& slot = m_propagations[static_cast<std::size_t>(scope)][static_cast<std::size_t>(reach)];
    if (!slot) {
        slot = std::make_unique<Propagation>(*m_abduction, *m_context->draws, scope, reach);
    }
    return *slot;
}

template <class Quantity>
Result<Estimate> Forecast::average(const Action& action, Propagation& through, Precision precision,
                                   Quantity quantity)
{
    std::array<double, maxReplicates> sums{};
    const auto replicates =
        through.run(action, precision, [&](const CounterfactualSamples& samples) {
            sums[samples.replicate] +=
                samples.share * dot(samples.weights, quantity(samples), samples.count);
        });
    ICR_TRY(replicates);
    const auto count = static_cast<double>(std::max<std::size_t>(*replicates, 1));
    const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / count;
    double squares = 0;
    for (const double sum : std::span(sums).first(*replicates)) {
        squares += (sum - mean) * (sum - mean);
    }
    return Estimate{std::clamp(mean, 0.0, 1.0),
                    count > 1 ? std::sqrt(squares / (count - 1) / count) : 0, *replicates == 0};
}

Lanes Forecast::accepts(const Classifier& classifier, const CounterfactualSamples& samples)
{
    m_scores.resize(batchSize);
    m_scoringWork += workOfScoring(classifier, samples.count);
    const LaneBuffer room{m_scores.data(), samples.count};
    // What was missing is still missing when the person comes back.
    if (!m_gaps.empty()) {
        m_seen = samples.values;
        std::ranges::for_each(
            m_gaps, [&](NodeId node) { m_seen[node] = Lanes::of(classifier.standInFor(node)); });
    }
    return classifier.accepts(m_gaps.empty() ? samples.values : m_seen, m_context->threshold, room);
}

ScoreBatch Forecast::scoreAhead(const Action& action, Propagation& through, Precision precision)
{
    const Classifier& classifier = *m_context->classifier;
    return {classifier, [&] {
                std::ignore = through.run(action, precision, [&](const CounterfactualSamples& own) {
                    accepts(classifier, own);
                });
            }};
}

Result<Estimate> Forecast::improvement(const Action& action, Scope scope, Precision precision)
{
    return average(action, propagation(scope, Reach::FavourableOutcome), precision,
                   [](const CounterfactualSamples&) { return Lanes::of(1); });
}

Result<Estimate> Forecast::acceptance(const Action& action, Scope scope, Precision precision)
{
    Propagation& through = propagation(scope, Reach::Features);
    const ScoreBatch batch = scoreAhead(action, through, precision);
    return average(action, through, precision, [this](const CounterfactualSamples& samples) {
        return accepts(*m_context->classifier, samples);
    });
}

Result<Estimate> Forecast::acceptedAndFavourable(const Action& action)
{
    Propagation& through = propagation(Scope::Individual, Reach::Everything);
    const ScoreBatch batch = scoreAhead(action, through, Precision::Confirm);
    return average(action, through, Precision::Confirm,
                   [this](const CounterfactualSamples& samples) {
                       return samples.values[m_context->model.outcome()][0] == 1
                                  ? accepts(*m_context->classifier, samples)
                                  : Lanes::of(0);
                   });
}

Result<Estimate> Forecast::acceptanceBy(const Action& action,
                                        std::span<const std::shared_ptr<const Classifier>> others)
{
    std::array<double, batchSize> votes{};
    return average(action, propagation(Scope::Individual, Reach::Features), Precision::Confirm,
                   [&](const CounterfactualSamples& samples) {
                       const LaneBuffer room{votes.data(), samples.count};
                       Lanes sum = Lanes::of(0);
                       for (const auto& other : others) {
                           sum = compute(Operation::Add, sum, accepts(*other, samples), room);
                       }
                       return compute(Operation::Divide, sum,
                                      Lanes::of(static_cast<double>(others.size())), room);
                   });
}

double Forecast::score(const Action& action)
{
    m_scoringWork += workOfScoring(*m_context->classifier, 1);
    if (!m_context->model.computed().empty()) {
        Values after = person();
        for (const Change& change : action) {
            after[change.node] = change.value;
        }
        return m_context->classifier->scoreOf(withComputed(m_context->model, after, &person()));
    }
    for (const Change& change : action) {
        m_features[change.node] = Lanes::of(change.value);
    }
    double room = 0;
    const double result = m_context->classifier->score(m_features, {&room, 1})[0];
    for (const Change& change : action) {
        m_features[change.node] = Lanes::of(person()[change.node]);
    }
    return result;
}

Result<Estimate> Forecast::confidence(const Action& action, Method method, Precision precision)
{
    if (method == Method::Ce) {
        return Estimate{score(action)};
    }
    const Scope scope = isForSubpopulation(method) ? Scope::Subpopulation : Scope::Individual;
    return aimsAtImprovement(method) ? improvement(action, scope, precision)
                                     : acceptance(action, scope, precision);
}

double Forecast::cost(const Action& action) const
{
    double sum = 0;
    for (const Change& change : stepsOf(m_context->model, action)) {
        sum += costOf(*m_context, person(), change);
    }
    return sum;
}

Result<Plan> Forecast::assess(const Action& action, Method method,
                              std::optional<Estimate> knownConfidence)
{
    return completePlan(action, method, knownConfidence, std::nullopt);
}

Result<Plan> Forecast::completePlan(const Action& action, Method method,
                                    std::optional<Estimate> knownConfidence,
                                    std::optional<Estimate> knownAcceptance)
{
    if (method == Method::CrIndividual && !knownConfidence) {
        knownConfidence = knownAcceptance;
    }
    const auto own = knownConfidence ? *knownConfidence : confidence(action, method);
    ICR_TRY(own);
    const auto improves =
        method == Method::IcrIndividual ? own : improvement(action, Scope::Individual);
    ICR_TRY(improves);
    const auto accepted = method == Method::CrIndividual ? own
                          : knownAcceptance              ? *knownAcceptance
                                                         : acceptance(action, Scope::Individual);
    ICR_TRY(accepted);
    const double total = cost(action);
    if (!std::isfinite(total)) {
        return fail("the cost of this action is too large to represent");
    }
    return Plan{action, total, *own, *improves, *accepted};
}

Result<std::vector<Consequence>> Forecast::consequences(const Action& action, Precision precision)
{
    ConsequenceTally tally(m_context->model, person(), action);
    ICR_TRY(propagation(Scope::Individual, Reach::Features)
                .run(action, precision,
                     [&](const CounterfactualSamples& samples) { tally.add(samples); }));
    return tally.result();
}

Result<Forecast::Explanation> Forecast::explain(const Action& action, Method method,
                                                std::optional<Estimate> knownConfidence)
{
    ConsequenceTally tally(m_context->model, person(), action);
    Propagation& through = propagation(Scope::Individual, Reach::Features);
    const ScoreBatch batch = scoreAhead(action, through, Precision::Confirm);
    const auto accepted =
        average(action, through, Precision::Confirm, [&](const CounterfactualSamples& samples) {
            tally.add(samples);
            return accepts(*m_context->classifier, samples);
        });
    ICR_TRY(accepted);
    auto plan = completePlan(action, method, knownConfidence, *accepted);
    ICR_TRY(plan);
    return Explanation{*std::move(plan), tally.result()};
}

std::size_t Forecast::work() const
{
    std::size_t sum = m_scoringWork;
    for (const auto& ofScope : m_propagations) {
        for (const auto& used : ofScope) {
            sum += used ? used->work() : 0;
        }
    }
    return sum;
}

} // namespace icr
