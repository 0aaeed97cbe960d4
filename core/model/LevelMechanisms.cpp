#include "core/model/LevelMechanisms.h"

#include "core/model/GumbelCoupling.h"
#include "core/model/Kernels.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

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
            return value == 1 ? p : compute(Operation::Subtract, Lanes::of(1), p, out);
        }
        return out.fill(p.varies(), [&](std::size_t lane) {
            return value == 1 ? shareWithin(evidence, 0, p[lane])
                              : shareWithin(evidence, p[lane], 1);
        });
    }

    Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                    LaneBuffer out) const override
    {
        const Lanes noise =
            evidence == nullptr ? draws : out.fill(draws.varies(), [&](std::size_t lane) {
                return drawWithin(evidence, draws[lane]);
            });
        return compute(Operation::LessOrEqual, noise, parameters[0], out);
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
        for (std::size_t lane = 0; lane < (anyVaries(parameters) ? count : 1); ++lane) {
            // Loose enough for thirds typed as 0.333. What is left over is spread in proportion.
            if (const double sum = total(parameters, lane); std::abs(sum - 1) > 1.5e-3) {
                return fmt::format("the probabilities must add up to 1, not {:g}", sum);
            }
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
        const bool varies = anyVaries(parameters);
        Room tails;
        return out.fill(varies || draws.varies(), [&](std::size_t lane) {
            if (varies || lane == 0) {
                readTails(parameters, lane, tails);
            }
            const double noise = drawWithin(evidence, draws[lane]);
            double level = 0;
            for (std::size_t above = 1; above < levelCount(); ++above) {
                level += noise <= tails[above] ? 1 : 0;
            }
            return level;
        });
    }

private:
    /// tails[k] = P(level >= k). The level is at least k when the noise is at most that.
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
        const bool varies = anyVaries(parameters);
        Room sums;
        return out.fill(varies || draws.varies(), [&](std::size_t lane) {
            if (varies || lane == 0) {
                double sum = 0;
                for (std::size_t level = 0; level < levelCount(); ++level) {
                    sums[level] = sum += chance(level, evidence, parameters, lane);
                }
            }
            const double* last = &sums[levelCount() - 1];
            const double* first = sums.data();
            return static_cast<double>(std::lower_bound(first, last, draws[lane] * *last) - first);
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
