#include "core/model/NumericMechanisms.h"

#include "core/model/Kernels.h"

#include <array>

namespace icr {
namespace {

enum Output : std::size_t { Location, Spread, Shape, Rate };

constexpr double largest = std::numeric_limits<double>::max();
constexpr double smallest = std::numeric_limits<double>::min();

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
            return law == NoiseLaw::Normal    ? "the sd of normal(mean, sd) must be above 0"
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
        // The domain gathers a whole stretch of results into one value, which then has a mass.
        const double half = m_domain.whole ? 0.5 : 0;
        const double from = value <= m_domain.min ? -Domain::unbounded : value - half;
        const double to = value >= m_domain.max ? Domain::unbounded : value + half;
        if (from < to) {
            const double first = residual(parameters, from);
            const double second = residual(parameters, to);
            const double mass = noise.cumulative(std::max(first, second)) -
                                noise.cumulative(std::min(first, second) -
                                                 (noise.isCount() && half == 0 ? 1e-3 : 0));
            // Far out the difference cancels, and the density is the better measure.
            if (mass > 1e-10) {
                return std::log(mass);
            }
        }
        return noise.logDensity(residual(parameters, value)) - std::log(parameters[Spread][0]);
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

    double residual(Parameters parameters, double value) const
    {
        return (value - parameters[Location][0]) / (m_noise.sign * parameters[Spread][0]);
    }

    Lanes intoDomain(Lanes values, LaneBuffer out) const
    {
        return nearestIn(m_domain, values, out);
    }

    const AddedNoise& noise() const { return m_noise; }
    const Domain& domain() const { return m_domain; }

private:
    AddedNoise m_noise;
    Domain m_domain;
};

class FixedNoiseMechanism final : public NumericMechanism {
public:
    using NumericMechanism::NumericMechanism;

    bool revealsNoise() const override { return true; }
    bool explainsAnyValue() const override { return true; }

    Evidence abduct(Parameters parameters, double value) const override
    {
        const double known = noise().sign * residual(parameters, value);
        return evidenceOf(parameters, value, known, known);
    }

    double prepareDraw(double uniform) const override
    {
        return noise().sign * noise().fixed->quantile(uniform);
    }

    Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                    LaneBuffer out) const override
    {
        const Lanes location = parameters[Location];
        const Lanes spread = parameters[Spread];
        if (evidence == nullptr) {
            const Lanes scaled = compute(Operation::Multiply, spread, draws, out);
            return intoDomain(compute(Operation::Add, location, scaled, out), out);
        }
        // Written as a change, so that unchanged parents give back exactly the value seen.
        const std::vector<double>& before = evidence->parameters;
        Lanes moved = compute(Operation::Subtract, location, Lanes::of(before[Location]), out);
        moved = compute(Operation::Add, Lanes::of(evidence->value), moved, out);
        if (spread.varies() || spread.constant != before[Spread]) {
            moved = out.fill(moved.varies() || spread.varies(), [&](std::size_t lane) {
                return moved[lane] + (spread[lane] - before[Spread]) * evidence->low;
            });
        }
        return intoDomain(moved, out);
    }
};

class ShapedNoiseMechanism final : public NumericMechanism {
public:
    using NumericMechanism::NumericMechanism;

    bool revealsNoise() const override { return noise().law == NoiseLaw::Gamma; }

    Evidence abduct(Parameters parameters, double value) const override
    {
        const Interval seen = quantilesOf(parameters, value);
        return evidenceOf(parameters, value, seen.low, seen.high);
    }

    Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                   LaneBuffer out) const override
    {
        if (revealsNoise()) {
            return NumericMechanism::chanceOf(value, evidence, parameters, out);
        }
        return out.fill(anyVaries(parameters), [&](std::size_t lane) {
            std::array<Lanes, 4> own;
            std::ranges::transform(parameters, own.begin(),
                                   [&](Lanes all) { return Lanes::of(all[lane]); });
            const Interval needed = quantilesOf(own, value);
            return shareWithin(evidence, needed.low, needed.high);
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
                return parameters[Location][lane] + noise().sign * parameters[Spread][lane] *
                                                        distribution(parameters, lane).quantile(u);
            });
        return intoDomain(values, out);
    }

private:
    struct Interval {
        double low;
        double high;
    };

    /// The uniform noise that gives this value.
    Interval quantilesOf(Parameters parameters, double value) const
    {
        const Distribution shaped = distribution(parameters, 0);
        if (!shaped.isCount()) {
            const double u = shaped.cumulative(residual(parameters, value));
            return {u, u};
        }
        const double half = domain().whole ? 0.5 : 1e-3;
        const double first =
            residual(parameters, value <= domain().min ? -Domain::unbounded : value - half);
        const double second =
            residual(parameters, value >= domain().max ? Domain::unbounded : value + half);
        return {shaped.cumulative(std::min(first, second)),
                shaped.cumulative(std::max(first, second))};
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
