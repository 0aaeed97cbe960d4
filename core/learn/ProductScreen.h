#pragma once

#include "core/learn/Likelihood.h"
#include "core/learn/ScoreFitter.h"

namespace icr {

/// Finds the few products that are worth an exact test, in one pass over the rows for each pair of
/// a multiplier and a parent. It follows Friedman's MARS (1991), on binned parents.
class ProductScreen {
public:
    /// The fitter must outlive it. A parent with a trend takes no part, since a product could
    /// break it.
    explicit ProductScreen(const ScoreFitter& fitter);

    /// None of them is in the score yet.
    std::vector<Product> propose(const Score& score) const;
    /// What a product must gain in deviance: what BIC asks, and more for each choice that was made
    /// in finding it.
    double price(const Product& product) const;
    /// With a straight line in place of each step and bend.
    Product plainProductLike(Product product) const;

    /// Other shapes for a product of two: those of a line or a bend in each parent.
    std::vector<Product> cornersOf(const Product& product) const;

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
        std::vector<Piece> simple;
    };
    struct Lead {
        Product product;
        double promise = 0;
    };
    /// For each bin: the score and the information of a shift in it.
    struct Tally {
        std::vector<double> slope;
        std::vector<double> information;
    };

    Bins binsOf(std::size_t parent) const;
    bool hasSupport(const Product& product) const;
    std::vector<Product> multipliers(const Score& score) const;
    void addLeads(const Product& multiplier, std::size_t parent, std::span<const Tally> tallies,
                  double dispersion, std::vector<Lead>& leads) const;
    std::vector<Product> mirrorImages(const Product& product) const;
    std::vector<Product> select(std::vector<Lead> leads, const Score& score) const;

    const ScoreFitter& m_fitter;
    std::vector<Bins> m_bins;
    std::vector<std::size_t> m_free;
    std::vector<Product> m_ratios;
};

} // namespace icr
