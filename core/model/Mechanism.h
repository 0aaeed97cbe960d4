#pragma once

#include "core/base/Random.h"
#include "core/data/Table.h"
#include "core/kernels/Program.h"

namespace icr {

/// The outputs of a mechanism's program: its distribution, given its parents. Functions that take
/// no buffer or count read the first lane.
using Parameters = std::span<const Lanes>;

/// What one observed value reveals about a variable's noise.
struct Evidence {
    double value = 0;
    /// As they were for that observation.
    std::vector<double> parameters;
    /// The noise lies above `low` and at most at `high`. They are equal if it is known exactly.
    double low = 0;
    double high = 0;
};

/// How one variable follows from its parents and its noise. Immutable, so threads share it.
/// Where evidence is optional, null stands for fresh noise.
class Mechanism {
public:
    explicit Mechanism(Program program) : m_program(std::move(program)) {}
    virtual ~Mechanism() = default;

    const Program& program() const { return m_program; }

    /// Never Whole unless the domain says so.
    virtual ValueKind kind() const = 0;
    /// 0 for a numeric variable.
    virtual std::size_t levelCount() const = 0;
    /// Whether every observation fixes the noise, so that no counterfactual needs draws.
    virtual bool revealsNoise() const { return false; }
    /// Whether this one does. A value at the end of its domain does not, nor one that was rounded
    /// on a short scale.
    virtual bool isRevealedBy(const Evidence& /*evidence*/) const { return revealsNoise(); }
    /// Whether counterfactuals are defined even for a value that the equation cannot give.
    virtual bool explainsAnyValue() const { return false; }

    /// The rule that some lane's parameters break, in words. Other functions need there to be none.
    virtual std::optional<std::string> flaw(Parameters parameters, std::size_t count) const = 0;

    virtual double sample(Parameters parameters, Random& noise) const;
    virtual double logLikelihood(Parameters parameters, double value) const = 0;
    virtual Evidence abduct(Parameters parameters, double value) const = 0;

    /// The probability of taking `value` under these parameters. A numeric variable needs evidence,
    /// and gives a density if the evidence leaves its noise open but `value` would fix it.
    virtual Lanes chanceOf(double value, const Evidence* evidence, Parameters parameters,
                           LaneBuffer out) const = 0;

    /// Turns a uniform draw into what `recompute` reads, so that slow quantiles are taken once.
    virtual double prepareDraw(double uniform) const { return uniform; }
    /// A prepared draw of fresh noise, moved into what the evidence allows, if the mechanism can
    /// then do without the evidence. That too is slow, and is done once for a person.
    virtual std::optional<double> narrowDraw(const Evidence& /*evidence*/, double /*draw*/) const
    {
        return std::nullopt;
    }
    /// Noise that the evidence allows, at a quantile, on a scale along which the value rises.
    virtual double drawNoise(const Evidence& evidence, double uniform) const
    {
        return drawWithin(&evidence, uniform);
    }

    /// The variable's value in each lane. `draws` is unused if the evidence reveals the noise.
    virtual Lanes recompute(const Evidence* evidence, Parameters parameters, Lanes draws,
                            LaneBuffer out) const = 0;

protected:
    static bool anyVaries(Parameters parameters);
    static Evidence evidenceOf(Parameters parameters, double value, double low, double high);
    /// The probability that noise within the evidence lies above `low` and at most at `high`.
    static double shareWithin(const Evidence* evidence, double low, double high);
    /// Maps a uniform draw into the evidence's interval.
    static double drawWithin(const Evidence* evidence, double uniform);

private:
    Program m_program;
};

} // namespace icr
