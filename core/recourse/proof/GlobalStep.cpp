#include "core/recourse/proof/GlobalStep.h"
#include "core/recourse/proof/ConfidenceBound.h"
#include "core/recourse/proof/SampledBound.h"
#include <numeric>

namespace icr {

namespace {

/// Boxes are cut to the best cost, so almost any plan saves most of them. This looks for one that
/// changes a single variable.
void findFirstPlan(Archive& archive, double target, const std::stop_token& stop)
{
    constexpr double mostSpreads = 16;
    const ActionSpace& space = archive.space();
    double best = Domain::unbounded;
    Moves moves(space.size(), 0);
    for (std::size_t at = 0; at < space.size() && !stop.stop_requested(); ++at) {
        const Axis& axis = space.axes()[at];
        const auto clearlyPasses = [&](Move move) {
            moves[at] = move;
            const Estimate own = archive.confidence(archive.evaluate(moves));
            return own.value >= target + (own.exact ? 0 : archive.firstDoubt(target));
        };
        for (const int direction : {1, -1}) {
            const auto far = static_cast<Move>(std::min<double>(
                std::abs(axis.farthestWithin(best, direction)), mostSpreads * axis.spread()));
            if (far == 0 || !clearlyPasses(direction * far)) {
                continue;
            }
            Move enough = far;
            for (Move tooShort = 0; enough - tooShort > 1;) {
                const Move middle = std::midpoint(tooShort, enough);
                (clearlyPasses(direction * middle) ? enough : tooShort) = middle;
            }
            best = axis.cost(direction * enough);
        }
        moves[at] = 0;
    }
}

} // namespace

GlobalStep::GlobalStep(Archive& archive, std::stop_token stop)
    : m_archive(archive), m_stop(std::move(stop))
{
}

template <class Bound>
void GlobalStep::makeBounds(BoxBounds& bounds) const
{
    if (!bounds.empty()) {
        return;
    }
    const ConfidenceSource& source = m_archive.source();
    for (const ConfidenceSource::Chance& own : source.chances()) {
        if (own.forecast->abduction().completions().empty() || own.method == Method::Ce) {
            bounds.emplace_back(own, std::make_unique<Bound>(*own.forecast, m_archive.space(),
                                                             own.method, source.clashes()));
        }
    }
}

GlobalStep::Findings GlobalStep::finish(double target, std::size_t mostWork, double mostCost)
{
    if (m_archive.passes(Trial::Nothing, target)) {
        return {{Proof::Kind::Complete}, 0, true};
    }
    makeBounds<ConfidenceBound>(m_exact);
    if (m_exact.empty()) {
        return {};
    }
    if (m_archive.space().maxChanges() > 0 && std::isinf(mostCost) &&
        !m_archive.bestConfirmed(target)) {
        findFirstPlan(m_archive, target, m_stop);
    }
    const auto search = [&](BoxBounds& bounds, BoundBasis basis) {
        return searchBoxes(m_archive, bounds, {target, basis, mostWork, mostCost}, m_stop);
    };
    BoxResult last = search(m_exact, BoundBasis::Exact);
    Findings findings{last.proof};
    if (last.metSampled) {
        const std::optional<Trial> before = m_archive.bestConfirmed(target);
        makeBounds<SampledBound>(m_sampled);
        last = search(m_sampled, BoundBasis::Draws);
        // A cheaper plan may leave only exact actions to rule out.
        if (m_archive.bestConfirmed(target) != before) {
            const Proof again = search(m_exact, BoundBasis::Exact).proof;
            findings.proof = again.kind == Proof::Kind::None ? findings.proof : again;
        }
    }
    if (last.proof.kind == Proof::Kind::Complete) {
        findings.leastCost = last.proof.lowerBound;
    }
    findings.settlesTies = last.settlesTies;
    return findings;
}

} // namespace icr
