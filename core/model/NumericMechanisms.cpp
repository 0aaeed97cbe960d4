#include "core/model/NumericMechanisms.h"

#include "core/kernels/Kernels.h"

#include <array>

namespace icr {
namespace {

enum Output : std::size_t { Location, Spread, Shape, Rate };

constexpr double largest = std::numeric_limits<double>::max();
constexpr double smallest = std::numeric_limits<double>::min();

/// With a standard deviation of this many whole steps, rounding hides too little to draw it.
constexpr double finelyRounded = 4;

/// Values of the noise, as its Distribution has them, or of its quantile.
struct NoiseRange {
    double low;
    double high;
};

class NumericMechanism : public Mechanism {
public:
    NumericMechanism(Program program, const AddedNoise& noise, const Domain& domain)
        : Mechanism(std::move(program)), m_noise(noise), m_domain(domain)
    {
    }

    ValueKind kind() const final
    {
        return m_domain.whole ? ValueKind::Whole : ValueKind::Continuous;
    }
    std::size_t levelCount() const final { return 0; }

    std::optional<std::string> flaw(Parameters parameters, std::size_t count) const final
    {
        const NoiseLaw law = m_noise.law;
        if (!allWithin(parameters[Location], -largest, largest, count)) {
            return "the result is not a number (NaN) or is infinite";
        }
        if (!allWithin(parameters[Spread], smallest, largest, count)) {
            return m_noise.hasFactor
                       ? "what multiplies the noise, and its own spread, must be above 0"
                   : law == NoiseLaw::Normal  ? "the sd of normal(mean, sd) must be above 0"
                   : law == NoiseLaw::Uniform ? "uniform(low, high) needs low below high"
                                              : "the rate of gamma(shape, rate) must be above 0";
        }
        // Past these limits the special functions lose their accuracy or take very long.
        if (!allWithin(parameters[Shape], 1e-6, 1e9, count)) {
            return fmt::format("the shape of {}(shape, rate) must be from 1e-6 to 1e9",
                               law == NoiseLaw::Gamma ? "gamma" : "gamma_poisson");
        }
        if (!allWithin(parameters[Rate], law == NoiseLaw::Poisson ? 0 : 1e-6, 1e9, count)) {
            return law == NoiseLaw::Poisson
                       ? "the rate of poisson(rate) must be from 0 to 1e9"
                       : "the rate of gamma_poisson(shape, rate) must be from 1e-6 to 1e9";
        }
        return std::nullopt;
    }

    double logLikelihood(Parameters parameters, double value) const final
    {
        const Distribution noise = distribution(parameters, 0);
        if (gathers(value)) {
            // Far out the difference cancels, and the density is the better measure.
            const auto [low, high] = rangeOf(parameters, value);
            if (const double mass = noise.chanceWithin(low, high); mass > 1e-10) {
                return std::log(mass);
            }
        }
        return logDensity(parameters, value);
    }

    Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                   LaneBuffer out) const override
    {
        const Lanes recomputed = recompute(evidence, parameters, Lanes::of(0.5), out);
        return out.fill(recomputed.varies(), [&](std::size_t lane) {
            return std::abs(recomputed[lane] - value) <= 1e-9 * (1 + std::abs(value)) ? 1.0 : 0.0;
        });
    }

protected:
    Distribution distribution(Parameters parameters, std::size_t lane) const
    {
        return m_noise.fixed
                   ? *m_noise.fixed
                   : Distribution{m_noise.law, parameters[Shape][lane], parameters[Rate][lane]};
    }

    /// On the scale where the noise is added. On a log scale, 0 and less are as low as can be.
    double scaled(double value) const
    {
        return m_noise.isLogScale ? std::log(std::max(value, smallest)) : value;
    }

    double residual(Parameters parameters, double value) const
    {
        return (scaled(value) - parameters[Location][0]) / (m_noise.sign * parameters[Spread][0]);
    }

    double logDensity(Parameters parameters, double value) const
    {
        if (m_noise.isLogScale && value <= 0) {
            return -Domain::unbounded;
        }
        return distribution(parameters, 0).logDensity(residual(parameters, value)) -
               std::log(parameters[Spread][0]) - (m_noise.isLogScale ? std::log(value) : 0);
    }

    /// Whether the domain moves a whole stretch of results to this value, which then has a mass.
    bool gathers(double value) const
    {
        return m_domain.whole || value <= m_domain.min || value >= m_domain.max;
    }

    /// The noise that gives this value.
    NoiseRange rangeOf(Parameters parameters, double value) const
    {
        // A range leaves out its lower end, which a count must not fall on.
        const double half = m_domain.whole ? 0.5 : distribution(parameters, 0).isCount() ? 1e-3 : 0;
        const auto [low, high] =
            std::minmax({value <= m_domain.min ? -m_noise.sign * Domain::unbounded
                                               : residual(parameters, value - half),
                         value >= m_domain.max ? m_noise.sign * Domain::unbounded
                                               : residual(parameters, value + half)});
        // Halves round up, so they belong to the value above.
        const double tie =
            m_domain.whole && m_noise.sign > 0 && distribution(parameters, 0).isCount() ? 1e-5 : 0;
        return {low - tie, high - tie};
    }

    static std::array<Lanes, 4> inLane(Parameters parameters, std::size_t lane)
    {
        std::array<Lanes, 4> own;
        std::ranges::transform(parameters, own.begin(),
                               [&](Lanes all) { return Lanes::of(all[lane]); });
        return own;
    }

    Lanes intoDomain(Lanes sums, LaneBuffer out) const
    {
        return nearestIn(m_domain,
                         m_noise.isLogScale ? compute(Operation::Exp, sums, {}, out) : sums, out);
    }

    const AddedNoise& noise() const { return m_noise; }
    const Domain& domain() const { return m_domain; }

private:
    AddedNoise m_noise;
    Domain m_domain;
};

/// Its evidence is a value or a range of its Distribution.
class FixedNoiseMechanism final : public NumericMechanism {
public:
    FixedNoiseMechanism(Program program, const AddedNoise& noise, const Domain& domain)
        : NumericMechanism(std::move(program), noise, domain),
          m_deviation(domain.whole ? (law().quantile(0.84) - law().quantile(0.16)) / 2 : 0),
          m_drawsUniforms(law().isCount() &&
                          (std::isfinite(domain.min) || std::isfinite(domain.max)))
    {
    }

    bool revealsNoise() const override { return domain() == Domain{}; }
    bool isRevealedBy(const Evidence& evidence) const override
    {
        return evidence.low == evidence.high;
    }
    bool explainsAnyValue() const override { return true; }

    Evidence abduct(Parameters parameters, double value) const override
    {
        const double exact = residual(parameters, value);
        NoiseRange known{exact, exact};
        if (gathers(value) && !isFinelyRounded(parameters, value)) {
            const NoiseRange range = rangeOf(parameters, value);
            if (law().chanceWithin(range.low, range.high) > 1e-290) {
                const double first = law().quantileWithin(range.low, range.high, 1e-9);
                const double last = law().quantileWithin(range.low, range.high, 1 - 1e-9);
                known = first == last ? NoiseRange{first, first} : range;
            }
        }
        return evidenceOf(parameters, value, known.low, known.high);
    }

    Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                   LaneBuffer out) const override
    {
        // Even fine rounding counts here, since the value may have come from the true noise.
        std::array<Lanes, 4> before;
        std::ranges::transform(evidence->parameters, before.begin(), Lanes::of);
        const NoiseRange seen = rangeOf(before, evidence->value);
        const double mass = gathers(evidence->value) ? law().chanceWithin(seen.low, seen.high) : 0;
        if (!(mass > 1e-290)) {
            return NumericMechanism::chanceOf(value, evidence, parameters, out);
        }
        return out.fill(anyVaries(parameters), [&](std::size_t lane) {
            const std::array<Lanes, 4> own = inLane(parameters, lane);
            const NoiseRange needed = rangeOf(own, value);
            const double low = std::max(seen.low, needed.low);
            const double high = std::min(seen.high, needed.high);
            return low > high                          ? 0
                   : gathers(value) || law().isCount() ? law().chanceWithin(low, high) / mass
                                                       : std::exp(logDensity(own, value)) / mass;
        });
    }

    double prepareDraw(double uniform) const override
    {
        return m_drawsUniforms ? uniform : noise().sign * law().quantile(uniform);
    }

    double drawNoise(const Evidence& evidence, double uniform) const override
    {
        return noise().sign * (isRevealedBy(evidence)
                                   ? evidence.low
                                   : law().quantileWithin(evidence.low, evidence.high, uniform));
    }

    std::optional<double> narrowDraw(const Evidence& evidence, double draw) const override
    {
        return m_drawsUniforms ? std::nullopt : std::optional(noiseOf(&evidence, draw));
    }

    Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                    LaneBuffer out) const override
    {
        const Lanes location = parameters[Location];
        const Lanes spread = parameters[Spread];
        if (evidence == nullptr || !isRevealedBy(*evidence)) {
            if (evidence != nullptr || m_drawsUniforms) {
                draws = out.fill(draws.varies(),
                                 [&](std::size_t lane) { return noiseOf(evidence, draws[lane]); });
            }
            const Lanes scaled = compute(Operation::Multiply, spread, draws, out);
            return intoDomain(compute(Operation::Add, location, scaled, out), out);
        }
        // Written as a change, so that unchanged parents give back exactly the value seen.
        const std::vector<double>& before = evidence->parameters;
        const double own = noise().sign * evidence->low;
        Lanes change = compute(Operation::Subtract, location, Lanes::of(before[Location]), out);
        if (spread.varies() || spread.constant != before[Spread]) {
            change = out.fill(change.varies() || spread.varies(), [&](std::size_t lane) {
                return change[lane] + (spread[lane] - before[Spread]) * own;
            });
        }
        if (noise().isLogScale) {
            const Lanes factor = compute(Operation::Exp, change, {}, out);
            return nearestIn(domain(),
                             compute(Operation::Multiply, Lanes::of(evidence->value), factor, out),
                             out);
        }
        // A count is known even where the domain has moved its result.
        const double start =
            law().isCount() && gathers(evidence->value) ? before[Location] + own : evidence->value;
        return nearestIn(domain(), compute(Operation::Add, Lanes::of(start), change, out), out);
    }

private:
    const Distribution& law() const { return *noise().fixed; }

    bool isFinelyRounded(Parameters parameters, double value) const
    {
        const double steps = m_deviation * parameters[Spread][0] * (noise().isLogScale ? value : 1);
        return value > domain().min && value < domain().max && !law().isCount() &&
               steps >= finelyRounded;
    }

    /// With its sign, from a prepared draw.
    double noiseOf(const Evidence* evidence, double draw) const
    {
        const double uniform =
            m_drawsUniforms ? draw
                            : std::clamp(law().cumulative(noise().sign * draw), 1e-12, 1 - 1e-12);
        return noise().sign * (evidence == nullptr
                                   ? law().quantile(uniform)
                                   : law().quantileWithin(evidence->low, evidence->high, uniform));
    }

    double m_deviation;
    /// A drawn count does not tell which uniform gave it, and narrowing it takes that.
    bool m_drawsUniforms;
};

/// Its evidence is a value or a range of the noise's quantile.
class ShapedNoiseMechanism final : public NumericMechanism {
public:
    using NumericMechanism::NumericMechanism;

    bool revealsNoise() const override { return !isCount() && domain() == Domain{}; }
    double drawNoise(const Evidence& evidence, double uniform) const override
    {
        return noise().sign * drawWithin(&evidence, uniform);
    }

    bool isRevealedBy(const Evidence& evidence) const override
    {
        return !isCount() && !gathers(evidence.value);
    }

    Evidence abduct(Parameters parameters, double value) const override
    {
        const NoiseRange seen = quantilesOf(parameters, value);
        return evidenceOf(parameters, value, seen.low, seen.high);
    }

    Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                   LaneBuffer out) const override
    {
        if (evidence != nullptr && isRevealedBy(*evidence)) {
            return NumericMechanism::chanceOf(value, evidence, parameters, out);
        }
        return out.fill(anyVaries(parameters), [&](std::size_t lane) {
            const std::array<Lanes, 4> own = inLane(parameters, lane);
            const auto [low, high] = quantilesOf(own, value);
            if (isCount() || gathers(value)) {
                return shareWithin(evidence, low, high);
            }
            const NoiseRange seen =
                evidence != nullptr ? NoiseRange{evidence->low, evidence->high} : NoiseRange{0, 1};
            return low > seen.low && low <= seen.high
                       ? std::exp(logDensity(own, value)) / (seen.high - seen.low)
                       : 0;
        });
    }

    Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                    LaneBuffer out) const override
    {
        const Lanes values =
            out.fill(anyVaries(parameters) || draws.varies(), [&](std::size_t lane) {
                const auto inLane = [&](Lanes all) { return all[lane]; };
                if (evidence != nullptr &&
                    std::ranges::equal(parameters, evidence->parameters, {}, inLane)) {
                    return evidence->value;
                }
                const double u = std::min(drawWithin(evidence, draws[lane]), 1 - 0x1p-53);
                const double sum =
                    parameters[Location][lane] + noise().sign * parameters[Spread][lane] *
                                                     distribution(parameters, lane).quantile(u);
                return noise().isLogScale ? std::exp(sum) : sum;
            });
        return nearestIn(domain(), values, out);
    }

private:
    bool isCount() const { return noise().law != NoiseLaw::Gamma; }

    /// The uniform noise that gives this value.
    NoiseRange quantilesOf(Parameters parameters, double value) const
    {
        const Distribution shaped = distribution(parameters, 0);
        const auto [low, high] = rangeOf(parameters, value);
        return {shaped.cumulative(low), shaped.cumulative(high)};
    }
};

} // namespace

std::unique_ptr<Mechanism> makeNumericMechanism(Program program, const AddedNoise& noise,
                                                const Domain& domain)
{
    if (noise.fixed) {
        return std::make_unique<FixedNoiseMechanism>(std::move(program), noise, domain);
    }
    return std::make_unique<ShapedNoiseMechanism>(std::move(program), noise, domain);
}

} // namespace icr
