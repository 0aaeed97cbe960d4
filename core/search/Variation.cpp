#include "core/search/Variation.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

using Kind = Gene::Kind;

// Both operators use a distribution index of 15. The powers of 16 that this leads to take four
// squarings or square roots, which are quicker than pow and the same on every platform.
double power16(double x)
{
    x *= x;
    x *= x;
    x *= x;
    return x * x;
}

double root16(double x)
{
    return std::sqrt(std::sqrt(std::sqrt(std::sqrt(x))));
}

/// Bounded simulated binary crossover (Deb and Agrawal, 1995), for low < high.
void blend(double& low, double& high, const Gene& gene, double u)
{
    const double middle = (low + high) / 2;
    const double half = (high - low) / 2;
    const auto reach = [&](double room) {
        const double alpha = 2 - power16(half / (half + room));
        return half * root16(u * alpha <= 1 ? u * alpha : 1 / (2 - u * alpha));
    };
    low = std::max(gene.low, middle - reach(low - gene.low));
    high = std::min(gene.high, middle + reach(gene.high - high));
}

/// Bounded polynomial mutation (Deb and Goyal, 1996).
double perturb(double value, const Gene& gene, double u)
{
    const double range = gene.high - gene.low;
    const double room = (u < 0.5 ? value - gene.low : gene.high - value) / range;
    const double side = 2 * std::min(u, 1 - u);
    const double distance = range * (1 - root16(side + (1 - side) * power16(1 - room)));
    return std::clamp(u < 0.5 ? value - distance : value + distance, gene.low, gene.high);
}

/// Moves by 1 to `farthest` steps, each order of magnitude being as likely as the next.
double step(double value, const Gene& gene, double farthest, Random& random)
{
    if (gene.kind == Kind::Choice) {
        const auto others = static_cast<std::size_t>(gene.high - gene.low);
        const double other = gene.low + static_cast<double>(random.below(others));
        return other < value ? other : other + 1;
    }
    const double distance = std::floor(std::pow(farthest + 1, random.uniform()));
    const bool up = value == gene.low || (value < gene.high && random.chance(0.5));
    return std::clamp(up ? value + distance : value - distance, gene.low, gene.high);
}

} // namespace

void randomize(std::span<double> genome, std::span<const Gene> genes, Random& random)
{
    const double activeShare = std::min(0.6, 2.5 / static_cast<double>(genes.size()));
    for (std::size_t at = 0; at < genes.size(); ++at) {
        const Gene& gene = genes[at];
        if (gene.kind == Kind::Real) {
            genome[at] = gene.low + random.uniform() * (gene.high - gene.low);
        } else if (gene.low < gene.high && random.chance(activeShare)) {
            genome[at] = step(0, gene, std::max(-gene.low, gene.high), random);
        } else {
            genome[at] = 0;
        }
    }
}

void crossOver(std::span<double> a, std::span<double> b, std::span<const Gene> genes,
               Random& random)
{
    for (std::size_t at = 0; at < genes.size(); ++at) {
        const Gene& gene = genes[at];
        if (std::abs(a[at] - b[at]) < 1e-14 || random.chance(0.5)) {
            continue;
        }
        if (gene.kind == Kind::Choice || (gene.kind == Kind::Steps && a[at] * b[at] == 0)) {
            std::swap(a[at], b[at]);
            continue;
        }
        double low = std::min(a[at], b[at]);
        double high = std::max(a[at], b[at]);
        blend(low, high, gene, random.uniform());
        a[at] = gene.kind == Kind::Real ? low : std::round(low);
        b[at] = gene.kind == Kind::Real ? high : std::round(high);
        if (random.chance(0.5)) {
            std::swap(a[at], b[at]);
        }
    }
}

void mutate(std::span<double> genome, std::span<const Gene> genes, double probability,
            Random& random)
{
    for (std::size_t at = 0; at < genes.size(); ++at) {
        const Gene& gene = genes[at];
        double& value = genome[at];
        if (!random.chance(probability) || gene.low == gene.high) {
            continue;
        }
        if (gene.kind == Kind::Real) {
            value = perturb(value, gene, random.uniform());
        } else if (value != 0 && random.chance(0.2)) {
            value = 0;
        } else {
            const double farthest = random.chance(0.2) ? gene.high - gene.low
                                                       : std::max(2 * gene.spread, std::abs(value));
            value = step(value, gene, std::max(1.0, farthest), random);
        }
    }
}

void limitActive(std::span<double> genome, std::span<const Gene> genes, std::size_t mostActive,
                 Random& random)
{
    if (mostActive >= genes.size()) {
        return;
    }
    const auto isActive = [&](std::size_t at) {
        return genes[at].kind != Kind::Real && genome[at] != 0;
    };
    std::size_t active = 0;
    for (std::size_t at = 0; at < genes.size(); ++at) {
        active += isActive(at) ? 1 : 0;
    }
    while (active > mostActive) {
        if (const std::size_t at = random.below(genes.size()); isActive(at)) {
            genome[at] = 0;
            --active;
        }
    }
}

} // namespace icr
