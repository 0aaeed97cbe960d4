#include "core/fit/InteractionScreen.h"

#include "core/data/Sorting.h"
#include "core/fit/FitLimits.h"
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace icr {
namespace {

using Shape = BasisFunction::Shape;

constexpr std::size_t screenBins = 32;

constexpr std::size_t mostLeads = 6;
constexpr std::size_t mostRatios = 20;
/// Of a variable with many levels, only the commonest multiply another, or are screened for.
constexpr std::size_t mostScreenedLevels = 4;
/// With more parents, three meet only if two of them already do.
constexpr std::size_t mostParentsInThrees = 8;
/// In deviance: the least for a product, and the most for the place of a cut or for a ratio.
constexpr double priceOfChoice = 8;
constexpr double priceOfThirdFactor = 3;

/// A step alone is measured against the bins this near, since a spline explains the rest.
constexpr double stepWindow = 4;

bool hasParent(const InteractionTerm& product, std::size_t parent)
{
    return std::ranges::count(product, parent, &BasisFunction::parent) > 0;
}

/// The places of the largest few.
std::vector<std::size_t> largestOf(const std::vector<double>& sizes)
{
    std::vector<std::size_t> places(sizes.size());
    std::iota(places.begin(), places.end(), std::size_t{0});
    std::ranges::stable_sort(places, std::greater(), [&](std::size_t at) { return sizes[at]; });
    places.resize(std::min(places.size(), mostScreenedLevels));
    return places;
}

/// Takes out of the values what `other` explains, under these weights.
void removePart(std::vector<double>& values, const std::vector<double>& other,
                const std::vector<double>& weights)
{
    double shared = 0;
    double square = 1e-300;
    for (std::size_t at = 0; at < values.size(); ++at) {
        shared += weights[at] * values[at] * other[at];
        square += weights[at] * other[at] * other[at];
    }
    for (std::size_t at = 0; at < values.size(); ++at) {
        values[at] -= shared / square * other[at];
    }
}

} // namespace

InteractionScreen::InteractionScreen(const PredictorFitter& fitter)
    : m_fitter(fitter), m_people(fitter.people())
{
    for (std::size_t parent = 0; parent < fitter.parents.size(); ++parent) {
        m_bins.push_back(binsOf(parent));
        if (fitter.parents[parent].line.trend == Trend::Free && m_bins.back().means.size() > 1) {
            m_free.push_back(parent);
        }
    }
    for (const std::size_t above : m_free) {
        for (const std::size_t below : m_free) {
            if (auto ratio = m_free.size() <= mostParentsInThrees
                                 ? ratioOf(above, below, fitter.parents)
                                 : std::nullopt) {
                m_ratios.push_back(*std::move(ratio));
            }
        }
    }
    // Among many, only those that stand in for an interaction that was found are tried.
    m_ratios.resize(m_ratios.size() <= mostRatios ? m_ratios.size() : 0);
}

InteractionScreen::Bins InteractionScreen::binsOf(std::size_t parent) const
{
    const Regressor& regressor = m_fitter.parents[parent];
    const std::vector<double>& values = regressor.column().values;
    Bins bins;
    if (regressor.isNominal()) {
        bins.ofRow.assign(values.begin(), values.end());
        bins.means.resize(regressor.column().levels.size());
        std::iota(bins.means.begin(), bins.means.end(), 0.0);
        for (const std::size_t level : regressor.line.isFactor() ? largestOf(regressor.line.shares)
                                                                 : std::vector<std::size_t>{1}) {
            bins.simple.push_back({parent, Shape::Level, static_cast<double>(level)});
        }
        return bins;
    }
    std::vector<double> sorted = values;
    sortNumbers(sorted);
    const auto size = std::ssize(sorted) / static_cast<std::ptrdiff_t>(screenBins) + 1;
    for (auto from = sorted.begin(); from != sorted.end();) {
        const auto to =
            std::upper_bound(from, sorted.end(), *(from + std::min(size, sorted.end() - from) - 1));
        bins.means.push_back(std::accumulate(from, to, 0.0) / static_cast<double>(to - from));
        bins.isCoarse = bins.isCoarse || *from != *(to - 1);
        if (to != sorted.end()) {
            const double room = std::max((*to - *(to - 1)) * 0.4, (*(to - 1) - *from) / 4);
            bins.edges.push_back(roundWithin((*to + *(to - 1)) / 2, room));
        }
        from = to;
    }
    std::ranges::sort(bins.edges);
    for (const double value : values) {
        bins.ofRow.push_back(static_cast<std::uint8_t>(std::ranges::lower_bound(bins.edges, value) -
                                                       bins.edges.begin()));
    }
    bins.simple = {
        {parent, Shape::Centred, roundWithin(regressor.line.mean, regressor.line.unit / 2)}};
    return bins;
}

double InteractionScreen::price(const InteractionTerm& product) const
{
    const auto scores =
        static_cast<double>(m_fitter.family == Family::Multinomial ? m_fitter.levelCount - 1 : 1);
    double price = std::max(std::log(m_people), priceOfChoice) + 3 * (scores - 1) +
                   (product.size() > 2 ? priceOfThirdFactor : 0);
    for (std::size_t at = 0; at < product.size(); ++at) {
        const BasisFunction& piece = product[at];
        const auto bins = static_cast<double>(m_bins[piece.parent].means.size());
        price +=
            2 * std::log(static_cast<double>(m_free.size() - at) / static_cast<double>(at + 1));
        price += piece.shape == Shape::Centred ? 0
                 : piece.isOfRatio()           ? priceOfChoice / 2
                 : piece.shape == Shape::Level
                     ? 2 * std::log(bins - 1)
                     : std::min(priceOfChoice, 1 + 2 * std::log(bins - 1));
    }
    return price;
}

InteractionTerm InteractionScreen::plainInteractionLike(InteractionTerm product) const
{
    for (BasisFunction& piece : product) {
        piece = piece.shape == Shape::Level ? piece : m_bins[piece.parent].simple.front();
    }
    return product;
}

bool InteractionScreen::hasSupport(const InteractionTerm& product) const
{
    const Column column = valuesOf(product, m_fitter.parents);
    double zeros = 0;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        zeros += column.values[row] == 0 ? m_fitter.cases[row] : 0;
    }
    return m_people - zeros >= fewestRowsApart &&
           (column.kind != ValueKind::Binary || zeros >= fewestRowsApart);
}

std::vector<InteractionTerm> InteractionScreen::cornersOf(const InteractionTerm& product) const
{
    const auto shapesOf = [&](const BasisFunction& piece) {
        const std::vector<double>& edges = m_bins[piece.parent].edges;
        std::vector<BasisFunction> shapes = plainInteractionLike({piece});
        if (edges.size() > 3) {
            shapes.push_back({piece.parent, Shape::ShortOf, edges[edges.size() / 3]});
            shapes.push_back({piece.parent, Shape::Beyond, edges[edges.size() / 2]});
            shapes.push_back({piece.parent, Shape::Beyond, edges[edges.size() * 4 / 5]});
        }
        return shapes;
    };
    std::vector<InteractionTerm> corners;
    for (const BasisFunction& first : shapesOf(product.front())) {
        for (const BasisFunction& second : shapesOf(product.back())) {
            if (hasSupport({first, second})) {
                corners.push_back({first, second});
            }
        }
    }
    return corners;
}

std::vector<InteractionTerm> InteractionScreen::multipliers(const LinearPredictor& score) const
{
    std::set<InteractionTerm> all{{}};
    for (const std::size_t parent : m_free) {
        for (const BasisFunction& piece : m_bins[parent].simple) {
            all.insert({piece});
        }
        for (const std::size_t other : m_free) {
            if (other < parent && m_free.size() <= mostParentsInThrees && m_free.size() > 2) {
                all.insert({m_bins[other].simple.front(), m_bins[parent].simple.front()});
            }
        }
    }
    for (const InteractionTerm& product : score.form.products) {
        if (product.size() < mostFactors) {
            all.insert(product);
        }
        for (auto piece = product.begin(); piece != product.end(); ++piece) {
            InteractionTerm rest(product.begin(), piece);
            rest.insert(rest.end(), piece + 1, product.end());
            all.insert(std::move(rest));
        }
    }
    return {all.begin(), all.end()};
}

/// The best of each shape.
void InteractionScreen::addLeads(const InteractionTerm& multiplier, std::size_t parent,
                                 std::span<const Tally> tallies, double dispersion,
                                 std::vector<Lead>& leads) const
{
    const Bins& bins = m_bins[parent];
    const std::size_t count = bins.means.size();
    const std::vector<double> ones(count, 1);
    std::vector<double> values(count);
    std::vector<double> line;
    const auto statisticOf = [&](const BasisFunction& piece, std::size_t place) {
        double sum = 0;
        for (const auto& [slope, information] : tallies) {
            for (std::size_t bin = 0; bin < count; ++bin) {
                const double away = static_cast<double>(bin) - static_cast<double>(place) - 0.5;
                values[bin] =
                    multiplier.empty()
                        ? std::copysign(std::max(0.0, 1 - std::abs(away) / stepWindow), away)
                        : piece(bins.means[bin]);
            }
            removePart(values, ones, information);
            if (piece.shape == Shape::Beyond) {
                removePart(line = bins.means, ones, information);
                removePart(values, line, information);
            }
            double score = 0;
            double variance = 1e-9;
            for (std::size_t bin = 0; bin < count; ++bin) {
                score += values[bin] * slope[bin];
                variance += values[bin] * values[bin] * information[bin];
            }
            sum += score * score / variance / dispersion;
        }
        return sum;
    };
    const auto addBest = [&](Shape shape, std::span<const double> places) {
        BasisFunction best;
        double highest = -1;
        for (std::size_t at = 0; at < places.size(); ++at) {
            const BasisFunction piece{parent, shape, places[at]};
            if (const double statistic = statisticOf(piece, at); statistic > highest) {
                highest = statistic;
                best = piece;
            }
        }
        InteractionTerm product = multiplier;
        product.insert(std::ranges::upper_bound(product, best), best);
        leads.push_back({product, highest - price(product)});
    };

    const bool nominal = m_fitter.parents[parent].isNominal();
    if (multiplier.empty()) {
        if (!nominal && count > 4 && tallies.size() == 1) {
            addBest(Shape::Above, bins.edges);
        }
    } else if (nominal) {
        addBest(Shape::Level, std::span(bins.means).subspan(count == 2 ? 1 : 0));
    } else {
        addBest(Shape::Centred, {&bins.simple.front().at, 1});
        if (count > 2) {
            addBest(Shape::Above, bins.edges);
        }
        if (count > 4) {
            addBest(Shape::Beyond, std::span(bins.edges).subspan(1, count - 3));
        }
    }
}

/// The product with each of its one-sided pieces turned either way.
std::vector<InteractionTerm> InteractionScreen::mirrorImages(const InteractionTerm& product) const
{
    std::vector<InteractionTerm> all{product};
    for (std::size_t at = 0; at < product.size() && product.size() > 1; ++at) {
        BasisFunction piece = product[at];
        if (piece.isStep()) {
            piece.shape = piece.shape == Shape::Above ? Shape::UpTo : Shape::Above;
        } else if (piece.shape == Shape::Beyond || piece.shape == Shape::ShortOf) {
            piece.shape = piece.shape == Shape::Beyond ? Shape::ShortOf : Shape::Beyond;
        } else if (m_fitter.parents[piece.parent].column().kind == ValueKind::Binary) {
            piece.at = 1 - piece.at;
        } else {
            continue;
        }
        for (std::size_t known = 0, count = all.size(); known < count; ++known) {
            all.push_back(all[known]);
            all.back()[at] = piece;
        }
    }
    return all;
}

std::vector<InteractionTerm> InteractionScreen::propose(const LinearPredictor& score) const
{
    const RowSlopes slopes = slopesOfRows(m_fitter.problem(score.basis), score.fit.coefficients);
    const std::size_t rows = slopes.first.rows();
    std::vector<double> sizes(slopes.second.columns());
    for (std::size_t at = 0; at < sizes.size(); ++at) {
        sizes[at] = std::accumulate(slopes.second.data() + at * rows,
                                    slopes.second.data() + (at + 1) * rows, 0.0);
    }
    const std::vector<std::size_t> scores = largestOf(sizes);

    std::vector<Lead> leads;
    // The empty multiplier comes first, and leaves the sums that centre the others in each bin.
    std::vector<std::vector<Tally>> plain(m_bins.size());
    for (const InteractionTerm& multiplier : multipliers(score)) {
        const std::vector<double> factors = valuesOf(multiplier, m_fitter.parents).values;
        for (const std::size_t parent : m_free) {
            if (hasParent(multiplier, parent) || m_fitter.stop.stop_requested()) {
                continue;
            }
            const Bins& bins = m_bins[parent];
            std::vector<Tally> tallies;
            for (const std::size_t own : scores) {
                const std::vector<double> zeros(bins.means.size(), 0);
                Tally tally{zeros, zeros};
                std::vector<double> shared = zeros;
                for (std::size_t row = 0; row < rows; ++row) {
                    const double weighted = slopes.second(row, own) * factors[row];
                    tally.slope[bins.ofRow[row]] += slopes.first(row, own) * factors[row];
                    tally.information[bins.ofRow[row]] += weighted * factors[row];
                    shared[bins.ofRow[row]] += weighted;
                }
                for (std::size_t bin = 0; bin < zeros.size() && !multiplier.empty(); ++bin) {
                    const Tally& all = plain[parent][tallies.size()];
                    const double mean = shared[bin] / (all.information[bin] + 1e-9);
                    tally.slope[bin] -= mean * all.slope[bin];
                    tally.information[bin] =
                        std::max(0.0, tally.information[bin] - mean * shared[bin]);
                }
                tallies.push_back(std::move(tally));
            }
            addLeads(multiplier, parent, tallies, score.fit.dispersion, leads);
            if (multiplier.empty()) {
                plain[parent] = std::move(tallies);
            }
        }
    }
    return select(std::move(leads), score);
}

std::vector<InteractionTerm> InteractionScreen::select(std::vector<Lead> leads,
                                                       const LinearPredictor& score) const
{
    std::ranges::stable_sort(leads, std::greater(), &Lead::promise);
    std::set<InteractionTerm> seen(score.form.products.begin(), score.form.products.end());
    std::vector<InteractionTerm> chosen;
    std::size_t followed = 0;
    for (const Lead& lead : leads) {
        // A step alone may pay by taking a curve's place, which the screen cannot see.
        const bool mayReplaceCurve =
            lead.product.size() == 1 &&
            score.fit.effectiveFreedom[score.termOfParent(lead.product[0].parent)] > 2;
        if ((followed >= mostLeads && !mayReplaceCurve) || seen.contains(lead.product)) {
            continue;
        }
        ++followed;
        for (InteractionTerm& product : mirrorImages(lead.product)) {
            if (hasSupport(product) && seen.insert(product).second) {
                chosen.push_back(std::move(product));
            }
        }
    }
    std::ranges::copy_if(m_ratios, std::back_inserter(chosen),
                         [&](const InteractionTerm& ratio) { return seen.insert(ratio).second; });
    return chosen;
}

} // namespace icr
