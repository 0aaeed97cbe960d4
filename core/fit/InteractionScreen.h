#pragma once

#include "core/fit/Likelihood.h"
#include "core/fit/LinearPredictor.h"

namespace icr {

/// Finds the few products that are worth an exact test, in one pass over the rows for each pair of
/// a multiplier and a parent. It follows Friedman's MARS (1991), on binned parents.
class InteractionScreen {
public:
    /// The fitter must outlive it. A parent with a trend takes no part, since a product could
    /// break it.
    explicit InteractionScreen(const PredictorFitter& fitter);

    /// None of them is in the score yet.
    std::vector<InteractionTerm> propose(const LinearPredictor& score) const;
    /// What a product must gain in deviance: what BIC asks, and more for each choice that was made
    /// in finding it.
    double price(const InteractionTerm& product) const;
    /// With a straight line in place of each step and bend.
    InteractionTerm plainInteractionLike(InteractionTerm product) const;

    /// Other shapes for a product of two: those of a line or a bend in each parent.
    std::vector<InteractionTerm> cornersOf(const InteractionTerm& product) const;

    /// Whether a step in this parent can lie between the edges of its bins.
    bool hasFinerValues(std::size_t parent) const { return m_bins[parent].isCoarse; }

private:
    struct Bins {
        std::vector<std::uint8_t> ofRow;
        /// Of a number: between the bins, and their means.
        std::vector<double> edges;
        std::vector<double> means;
        bool isCoarse = false;
        /// The pieces that stand for the parent as a multiplier.
        std::vector<BasisFunction> simple;
    };
    struct Lead {
        InteractionTerm product;
        double promise = 0;
    };
    /// For each bin: the score and the information of a shift in it.
    struct Tally {
        std::vector<double> slope;
        std::vector<double> information;
    };

    Bins binsOf(std::size_t parent) const;
    bool hasSupport(const InteractionTerm& product) const;
    std::vector<InteractionTerm> multipliers(const LinearPredictor& score) const;
    void addLeads(const InteractionTerm& multiplier, std::size_t parent,
                  std::span<const Tally> tallies, double dispersion,
                  std::vector<Lead>& leads) const;
    std::vector<InteractionTerm> mirrorImages(const InteractionTerm& product) const;
    std::vector<InteractionTerm> select(std::vector<Lead> leads,
                                        const LinearPredictor& score) const;

    const PredictorFitter& m_fitter;
    double m_people;
    std::vector<Bins> m_bins;
    std::vector<std::size_t> m_free;
    std::vector<InteractionTerm> m_ratios;
};

} // namespace icr
