#include "core/recourse/search/InitialPopulation.h"

#include "core/search/Variation.h"

namespace icr {
namespace {

/// The first range, in standard deviations to either side of the person.
constexpr double firstReach = 4;
/// Doublings without a rise after which confidence is taken to be flat for good.
constexpr int mostFlatDoublings = 8;
constexpr double leastUsefulRise = 1e-6;
constexpr int randomProbes = 12;

std::vector<Gene> genesWithin(const ActionSpace& space, double reach)
{
    std::vector<Gene> genes;
    for (const Axis& axis : space.axes()) {
        const double moves = axis.unordered() ? Axis::farthest : std::ceil(reach * axis.spread());
        genes.push_back({axis.unordered() ? Gene::Kind::Choice : Gene::Kind::Steps,
                         std::max<double>(-moves, axis.lowest()),
                         std::min<double>(moves, axis.highest()), axis.spread()});
    }
    return genes;
}

/// Tries the edge of the range: along each axis, from the best action so far, and at some corners.
void probe(Archive& archive, const std::vector<Gene>& genes, Random& random,
           const std::stop_token& stop)
{
    const ActionSpace& space = archive.space();
    Trial best = archive.mostConfident();
    const auto attempt = [&](const Moves& moves) {
        if (space.withinCap(moves) && !stop.stop_requested()) {
            const Trial trial = archive.evaluate(moves);
            best = archive.confidence(trial).value > archive.confidence(best).value ? trial : best;
        }
    };
    std::vector<Genome> corners(randomProbes, Genome(genes.size()));
    for (Genome& corner : corners) {
        for (std::size_t at = 0; at < genes.size(); ++at) {
            corner[at] = std::array{genes[at].low, genes[at].high, 0.0}[random.below(5) / 2];
        }
        limitActive(corner, genes, space.maxChanges(), random);
    }
    archive.tryMany([&] {
        for (std::size_t at = 0; at < genes.size(); ++at) {
            for (const double end : {genes[at].low, genes[at].high}) {
                for (const Trial from : {Trial::Nothing, best}) {
                    Moves moves = archive.moves(from);
                    moves[at] = static_cast<Move>(end);
                    attempt(moves);
                }
            }
        }
        for (const Genome& corner : corners) {
            attempt(Moves(corner.begin(), corner.end()));
        }
    });
}

/// Single-variable actions, at lengths that grow by half each time.
void climbLadders(Archive& archive, const std::vector<Gene>& genes, double ceiling,
                  const std::stop_token& stop)
{
    for (std::size_t at = 0; at < genes.size() && !stop.stop_requested(); ++at) {
        Moves moves(genes.size(), 0);
        for (const int direction : {1, -1}) {
            const auto end = static_cast<Move>(direction > 0 ? genes[at].high : -genes[at].low);
            for (Move length = 1; length <= end;
                 length += genes[at].kind == Gene::Kind::Choice ? 1 : std::max(1, length / 2)) {
                moves[at] = direction * length;
                if (archive.confidence(archive.evaluate(moves)).value >= ceiling) {
                    break;
                }
            }
        }
    }
}

} // namespace

Problem initialProblem(Archive& archive, double ceiling, Random& random,
                       const std::stop_token& stop, Start start)
{
    const ActionSpace& space = archive.space();
    const auto highest = [&] { return archive.confidence(archive.mostConfident()).value; };
    double useful = firstReach;
    double record = ConfidenceSource::undefined;
    double reach = firstReach;
    for (int flat = 0; flat <= mostFlatDoublings && record < ceiling; ++flat) {
        probe(archive, genesWithin(space, reach), random, stop);
        if (highest() > record + leastUsefulRise) {
            record = highest();
            useful = reach;
            flat = 0;
        }
        reach *= 2;
    }
    Problem problem{genesWithin(space, useful), space.maxChanges()};
    if (start == Start::Random) {
        return problem;
    }
    archive.tryMany([&] { climbLadders(archive, problem.genes, ceiling, stop); });

    // Nothing dearer than an action that reaches the ceiling is of interest, and all that is
    // cheaper may be, however far out it lies.
    const Trial enough = archive.mostConfident(std::max(leastUsefulRise, highest() - ceiling));
    const double budget = archive.cost(enough);
    const bool reached = archive.confidence(enough).value >= ceiling;
    for (std::size_t at = 0; at < space.size(); ++at) {
        const Axis& axis = space.axes()[at];
        if (reached && axis.cost(1) > 0) {
            problem.genes[at].low = axis.farthestWithin(budget, -1);
            problem.genes[at].high = axis.farthestWithin(budget, 1);
        }
    }
    for (const Trial trial : archive.front(false)) {
        Genome genome(archive.view(trial).begin(), archive.view(trial).end());
        const auto fits = [](double move, const Gene& gene) {
            return move >= gene.low && move <= gene.high;
        };
        if (std::ranges::equal(genome, problem.genes, fits)) {
            problem.seeds.push_back(std::move(genome));
        }
    }
    return problem;
}

} // namespace icr
