#include "core/model/LevelMechanisms.h"

#include "core/kernels/Kernels.h"
#include "core/model/GumbelCoupling.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

using enum Operation;

/// Mechanism::drawWithin, for a batch.
Lanes drawsWithin(const Evidence* evidence, Lanes draws, LaneBuffer out)
{
    if (evidence == nullptr) {
        return draws;
    }
    const Lanes noise =
        addScaled(Lanes::of(evidence->low), evidence->high - evidence->low, draws, out);
    return evidence->high > 1e-200
               ? noise
               : compute(Max, noise, Lanes::of(std::numeric_limits<double>::min()), out);
}

class BinaryMechanism final : public Mechanism {
public:
    using Mechanism::Mechanism;

    ValueKind kind() const override { return ValueKind::Binary; }
    std::size_t levelCount() const override { return 2; }

    std::optional<std::string> flaw(Parameters parameters, std::size_t count) const override
    {
        if (allWithin(parameters[0], 0, 1, count)) {
            return std::nullopt;
        }
        return std::isnan(parameters[0][0])
                   ? "the p of bernoulli(p) is not a number (NaN)"
                   : fmt::format("the p of bernoulli(p) must be from 0 to 1{}",
                                 count == 1 ? fmt::format(", not {:g}", parameters[0][0]) : "");
    }

    double logLikelihood(Parameters parameters, double value) const override
    {
        if (parameters.size() == 1) {
            return value == 1 ? std::log(parameters[0][0]) : std::log1p(-parameters[0][0]);
        }
        // A sigmoid rounds to 1 long before the other level is impossible.
        const double logOdds = value == 1 ? parameters[1][0] : -parameters[1][0];
        return std::min(logOdds, 0.0) - std::log1p(std::exp(-std::abs(logOdds)));
    }

    Evidence abduct(Parameters parameters, double value) const override
    {
        const double p = parameters[0][0];
        return evidenceOf(parameters, value, value == 1 ? 0 : p, value == 1 ? p : 1);
    }

    Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                   LaneBuffer out) const override
    {
        const Lanes p = parameters[0];
        if (evidence == nullptr) {
            return value == 1 ? p : compute(Subtract, Lanes::of(1), p, out);
        }
        if (p.varies() && evidence->low < evidence->high) {
            const Lanes length = value == 1 ? compute(Subtract, p, Lanes::of(evidence->low), out)
                                            : compute(Subtract, Lanes::of(evidence->high), p, out);
            return nearestIn(
                {.min = 0, .max = 1},
                compute(Divide, length, Lanes::of(evidence->high - evidence->low), out), out);
        }
        return out.fill(p.varies(), [&](std::size_t lane) {
            return value == 1 ? shareWithin(evidence, 0, p[lane])
                              : shareWithin(evidence, p[lane], 1);
        });
    }

    Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                    LaneBuffer out) const override
    {
        return compute(LessOrEqual, drawsWithin(evidence, draws, out), parameters[0], out);
    }
};

class CategoricalMechanism : public Mechanism {
public:
    CategoricalMechanism(Program program, std::size_t levelCount)
        : Mechanism(std::move(program)), m_levelCount(levelCount)
    {
    }

    std::size_t levelCount() const final { return m_levelCount; }

    std::optional<std::string> flaw(Parameters parameters, std::size_t count) const final
    {
        for (std::size_t level = 0; level < m_levelCount; ++level) {
            if (!allWithin(parameters[level], 0, 1, count)) {
                return fmt::format("the probability of level {} must be a number from 0 to 1",
                                   level);
            }
        }
        // Loose enough for thirds typed as 0.333. What is left over is spread in proportion.
        constexpr double slack = 1.5e-3;
        Scratch room;
        const Lanes sums = totals(parameters, room.first(count));
        if (!allWithin(sums, 1 - slack, 1 + slack, count)) {
            std::size_t lane = 0;
            while (allWithin(Lanes::of(sums[lane]), 1 - slack, 1 + slack, 1)) {
                ++lane;
            }
            return fmt::format("the probabilities must add up to 1, not {:g}", sums[lane]);
        }
        return std::nullopt;
    }

    double logLikelihood(Parameters parameters, double value) const final
    {
        return std::log(parameters[static_cast<std::size_t>(value)][0] / total(parameters, 0));
    }

protected:
    using Room = std::array<double, maxLevels + 1>;

    static double total(Parameters parameters, std::size_t lane)
    {
        double sum = 0;
        for (const Lanes probability : parameters) {
            sum += probability[lane];
        }
        return sum;
    }

    static Lanes totals(Parameters parameters, LaneBuffer out)
    {
        Lanes sum = Lanes::of(0);
        for (const Lanes probability : parameters) {
            sum = compute(Add, sum, probability, out);
        }
        return sum;
    }

    /// The level is at least k when the noise is at most P(level >= k).
    static Lanes levelsAt(Lanes noise, Parameters parameters, LaneBuffer out)
    {
        std::array<Scratch, 3> rooms;
        const Lanes scaled = compute(Multiply, noise, totals(parameters, rooms[0].first(out.count)),
                                     rooms[0].first(out.count));
        Lanes tail = Lanes::of(0);
        Lanes levels = Lanes::of(0);
        for (std::size_t level = parameters.size() - 1; level > 0; --level) {
            tail = compute(Add, tail, parameters[level], rooms[1].first(out.count));
            levels = compute(Add, levels,
                             compute(LessOrEqual, scaled, tail, rooms[2].first(out.count)), out);
        }
        return levels;
    }

private:
    std::size_t m_levelCount;
};

class OrderedMechanism final : public CategoricalMechanism {
public:
    using CategoricalMechanism::CategoricalMechanism;

    ValueKind kind() const override { return ValueKind::Ordered; }

    Evidence abduct(Parameters parameters, double value) const override
    {
        const auto level = static_cast<std::size_t>(value);
        Room tails;
        readTails(parameters, 0, tails);
        return evidenceOf(parameters, value, tails[level + 1], tails[level]);
    }

    Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                   LaneBuffer out) const override
    {
        const auto level = static_cast<std::size_t>(value);
        Room tails;
        return out.fill(anyVaries(parameters), [&](std::size_t lane) {
            readTails(parameters, lane, tails);
            return shareWithin(evidence, tails[level + 1], tails[level]);
        });
    }

    Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                    LaneBuffer out) const override
    {
        return levelsAt(drawsWithin(evidence, draws, out), parameters, out);
    }

private:
    /// tails[k] = P(level >= k).
    void readTails(Parameters parameters, std::size_t lane, Room& tails) const
    {
        tails[levelCount()] = 0;
        for (std::size_t level = levelCount(); level-- > 0;) {
            tails[level] = tails[level + 1] + parameters[level][lane];
        }
        for (std::size_t level = levelCount(); level-- > 0;) {
            tails[level] /= tails[0];
        }
    }
};

class UnorderedMechanism final : public CategoricalMechanism {
public:
    using CategoricalMechanism::CategoricalMechanism;

    ValueKind kind() const override { return ValueKind::Unordered; }

    double sample(Parameters parameters, Random& noise) const override
    {
        // The largest log p + Gumbel is the largest p / Exponential.
        double best = -1;
        std::size_t winner = 0;
        for (std::size_t level = 0; level < levelCount(); ++level) {
            const double score = parameters[level][0] / -std::log(noise.uniform());
            if (score > best) {
                best = score;
                winner = level;
            }
        }
        return static_cast<double>(winner);
    }

    Evidence abduct(Parameters parameters, double value) const override
    {
        return evidenceOf(parameters, value, 0, 1);
    }

    Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                   LaneBuffer out) const override
    {
        return out.fill(anyVaries(parameters), [&](std::size_t lane) {
            return chance(static_cast<std::size_t>(value), evidence, parameters, lane);
        });
    }

    /// One action needs only the distribution of the new level, so one uniform draw will do.
    Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                    LaneBuffer out) const override
    {
        if (evidence == nullptr) {
            return levelsAt(draws, parameters, out);
        }
        // The level seen comes first. Most lanes keep it, and the other chances are slow to
        // compute.
        const auto seen = static_cast<std::size_t>(evidence->value);
        const bool varies = anyVaries(parameters);
        Room chances;
        std::size_t known = 0;
        return out.fill(varies || draws.varies(), [&](std::size_t lane) {
            known = varies ? 0 : known;
            std::size_t taken = seen;
            double left = draws[lane];
            for (std::size_t turn = 0; turn < levelCount() && left > 0; ++turn) {
                const std::size_t level = (seen + turn) % levelCount();
                if (turn == known) {
                    chances[known++] = chance(level, evidence, parameters, lane);
                }
                taken = chances[turn] > 0 ? level : taken;
                left -= chances[turn];
            }
            return static_cast<double>(taken);
        });
    }

private:
    double chance(std::size_t level, const Evidence* evidence, Parameters parameters,
                  std::size_t lane) const
    {
        if (evidence == nullptr) {
            return parameters[level][lane] / total(parameters, lane);
        }
        Room after;
        std::ranges::transform(parameters, after.begin(), [&](Lanes p) { return p[lane]; });
        return gumbelTransition({evidence->parameters, static_cast<std::size_t>(evidence->value)},
                                {{after.data(), levelCount()}, level});
    }
};

} // namespace

std::unique_ptr<Mechanism> makeBinaryMechanism(Program program)
{
    return std::make_unique<BinaryMechanism>(std::move(program));
}

std::unique_ptr<Mechanism> makeOrderedMechanism(Program program, std::size_t levelCount)
{
    return std::make_unique<OrderedMechanism>(std::move(program), levelCount);
}

std::unique_ptr<Mechanism> makeUnorderedMechanism(Program program, std::size_t levelCount)
{
    return std::make_unique<UnorderedMechanism>(std::move(program), levelCount);
}

} // namespace icr
