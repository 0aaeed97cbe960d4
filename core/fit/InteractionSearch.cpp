#include "core/fit/InteractionSearch.h"

#include "core/base/Numbers.h"
#include "core/fit/FitLimits.h"
#include "core/fit/InteractionScreen.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace icr {
namespace {

constexpr std::size_t fewestRowsForInteractions = 100;
constexpr std::size_t mostInteractions = 12;

constexpr std::size_t mostRunnersUp = 4;
constexpr std::size_t mostDoubtful = 32;
/// In deviance: about what a cliff gains by being free to lie between any two rows.
constexpr double priceOfCliff = 6;

bool hasSameParents(const InteractionTerm& first, const InteractionTerm& second)
{
    return std::ranges::equal(first, second, {}, &BasisFunction::parent, &BasisFunction::parent);
}

class InteractionSearch {
public:
    InteractionSearch(const PredictorFitter& fitter, LinearPredictor score)
        : m_fitter(fitter), m_screen(fitter), m_score(std::move(score))
    {
    }

    SearchedPredictor run() &&
    {
        std::vector<Offer> offers;
        for (std::size_t round = 0; round < 2 * mostInteractions && !m_fitter.stop.stop_requested();
             ++round) {
            offers = weighOffers();
            const auto best = std::span(offers).first(std::min<std::size_t>(offers.size(), 2));
            if (m_score.form.products.size() == mostInteractions ||
                std::ranges::none_of(best, [&](const Offer& offer) {
                    return offer.profit > 0 && tryAdding(offer.product);
                })) {
                break;
            }
            offers.clear();
            simplify();
            prune();
        }
        std::vector<InteractionTerm> doubtful = runnersUpAmong(offers);
        addSurfaces(doubtful);
        return {std::move(m_score), std::move(doubtful)};
    }

private:
    struct Offer {
        InteractionTerm product;
        double profit = 0;
    };

    /// By falling profit.
    std::vector<Offer> weighOffers() const
    {
        const std::vector<InteractionTerm> proposed = m_screen.propose(m_score);
        if (proposed.empty()) {
            return {};
        }
        PredictorForm form = m_score.form;
        form.products.insert(form.products.end(), proposed.begin(), proposed.end());
        const LinearPredictor wider = m_fitter.design(std::move(form));
        const std::vector<double> gains =
            evidenceOfAdding(m_fitter.problem(wider.basis), m_score.basis, m_score.fit)
                .gainOfEach(proposed.size());
        std::vector<Offer> offers;
        for (std::size_t at = 0; at < proposed.size(); ++at) {
            const InteractionTerm& product = proposed[at];
            // A step alone or a ratio may take the place of curves.
            const bool replaces =
                gains[at] > splinePenalty &&
                (product.size() == 1 || std::ranges::all_of(product, &BasisFunction::isOfRatio));
            double saved = 0;
            for (const BasisFunction& piece : product) {
                saved += replaces
                             ? splinePenalty *
                                   m_score.fit.effectiveFreedom[m_score.termOfParent(piece.parent)]
                             : 0;
            }
            if (std::isfinite(gains[at])) {
                offers.push_back({product, gains[at] + saved - m_screen.price(product)});
            }
        }
        std::ranges::stable_sort(offers, std::greater(), &Offer::profit);
        return offers;
    }

    /// The best for each set of parents.
    static std::vector<InteractionTerm> runnersUpAmong(const std::vector<Offer>& offers)
    {
        std::vector<InteractionTerm> chosen;
        for (const Offer& offer : offers) {
            const auto isAlike = [&](const InteractionTerm& other) {
                return hasSameParents(other, offer.product);
            };
            if (chosen.size() < mostRunnersUp && std::ranges::none_of(chosen, isAlike)) {
                chosen.push_back(offer.product);
            }
        }
        return chosen;
    }

    /// Two parents that interact seldom do so as a plain product, so each of their corners gets a
    /// term.
    void addSurfaces(std::vector<InteractionTerm>& doubtful) const
    {
        const std::vector<InteractionTerm>& entered = m_score.form.products;
        for (const InteractionTerm& product : entered) {
            for (InteractionTerm& corner : product.size() == 2 ? m_screen.cornersOf(product)
                                                               : std::vector<InteractionTerm>()) {
                if (doubtful.size() < mostDoubtful &&
                    std::ranges::count(doubtful, corner) + std::ranges::count(entered, corner) ==
                        0) {
                    doubtful.push_back(std::move(corner));
                }
            }
        }
    }

    double criterion(const LinearPredictor& score) const
    {
        double sum = m_fitter.criterion(score);
        for (const InteractionTerm& product : score.form.products) {
            sum += m_screen.price(product);
        }
        return sum;
    }

    bool takeIfBetter(LinearPredictor score)
    {
        const bool better = criterion(score) < criterion(m_score);
        if (better) {
            m_score = std::move(score);
        }
        return better;
    }

    bool tryAdding(const InteractionTerm& product)
    {
        PredictorForm form = m_score.form;
        form.products.push_back(product);
        LinearPredictor score = m_fitter.fit(std::move(form), &m_score);
        if (std::ranges::any_of(product, &BasisFunction::isCliff)) {
            if (m_fitter.problem(score.basis).scoreCount() == 1) {
                score = m_fitter.fit(withStepsPlaced(score), &score);
            }
            score = softened(std::move(score));
        }
        const double price = m_screen.price(product);
        const double gain = criterion(m_score) + price - criterion(score);
        return gain > price * m_fitter.varianceInflation(score, score.basis.terms().size() - 1) &&
               takeIfBetter(std::move(score));
    }

    /// A plan goes just past a cliff, so it must be proven against a gentle S.
    LinearPredictor softened(LinearPredictor score) const
    {
        const InteractionTerm product = score.form.products.back();
        for (std::size_t factor = 0; factor < product.size(); ++factor) {
            if (!product[factor].isCliff() || !m_screen.hasFinerValues(product[factor].parent)) {
                continue;
            }
            double toBeat = m_fitter.criterion(score) + priceOfCliff;
            for (const double share : {0.1, 0.25, 0.6}) {
                PredictorForm form = score.form;
                BasisFunction& piece = form.products.back()[factor];
                piece.softness = roundToDigits(share * m_fitter.parents[piece.parent].line.unit, 1);
                piece.leeway = piece.softness / 2;
                piece.at = roundWithin(piece.at, piece.softness / 10);
                LinearPredictor soft = m_fitter.fit(std::move(form), &score);
                if (const double own = m_fitter.criterion(soft); own < toBeat) {
                    toBeat = own + 1;
                    score = std::move(soft);
                }
            }
        }
        return score;
    }

    /// While a strong interaction is missing, part of it can seem the best addition. So the plain
    /// product of the newest
    /// one's parents, and their ratios, are tried in place of all that they have.
    void simplify()
    {
        const InteractionTerm plain = m_screen.plainInteractionLike(m_score.form.products.back());
        const std::size_t first = plain.front().parent;
        const std::size_t last = plain.back().parent;
        std::vector<std::optional<InteractionTerm>> simple{plain};
        if (plain.size() == 2) {
            simple.insert(simple.end(), {ratioOf(first, last, m_fitter.parents),
                                         ratioOf(last, first, m_fitter.parents)});
        }
        for (const std::optional<InteractionTerm>& product : simple) {
            PredictorForm form = m_score.form;
            std::erase_if(form.products, [&](const InteractionTerm& other) {
                return hasSameParents(other, plain);
            });
            form.products.push_back(product.value_or(InteractionTerm()));
            if (form.products.back().size() > 1 && form.products != m_score.form.products) {
                takeIfBetter(m_fitter.fit(std::move(form), &m_score));
            }
        }
    }

    void prune()
    {
        while (m_score.form.products.size() > 1) {
            const std::vector<double> evidence =
                m_fitter.evidence(m_score, PredictorFitter::Part::Whole);
            PredictorForm form = m_score.form;
            const auto surplus = [&](const InteractionTerm& product) {
                return evidence[m_score.termOfInteraction(
                           static_cast<std::size_t>(&product - form.products.data()))] -
                       m_screen.price(product);
            };
            const auto weakest = std::ranges::min_element(form.products, {}, surplus);
            if (surplus(*weakest) > 0) {
                return;
            }
            form.products.erase(weakest);
            if (!takeIfBetter(m_fitter.fit(std::move(form), &m_score))) {
                return;
            }
        }
    }

    PredictorForm withStepsPlaced(const LinearPredictor& score) const
    {
        const RowSlopes slopes =
            slopesOfRows(m_fitter.problem(score.basis), score.fit.coefficients);
        PredictorForm form = score.form;
        for (std::size_t at = 0; at < form.products.size(); ++at) {
            const BasisTerm& term = score.basis.terms()[score.termOfInteraction(at)];
            for (std::size_t factor = 0; factor < form.products[at].size(); ++factor) {
                BasisFunction& piece = form.products[at][factor];
                if (piece.isCliff() && m_screen.hasFinerValues(piece.parent)) {
                    InteractionTerm rest = score.form.products[at];
                    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(factor));
                    std::vector<double> jumps = valuesOf(rest, m_fitter.parents).values;
                    const double height = score.fit.coefficients[term.first] / term.unit;
                    std::ranges::for_each(jumps, [&](double& jump) { jump *= height; });
                    place(piece, jumps, slopes, score.fit.dispersion);
                }
            }
        }
        return form;
    }

    /// Moves a step to the mean of its posterior. A plan goes just past it, so a bin's edge is not
    /// near enough. `jumps` says how much each row's score gains where the step is 1.
    void place(BasisFunction& step, const std::vector<double>& jumps, const RowSlopes& slopes,
               double dispersion) const
    {
        const std::vector<double>& x = m_fitter.parents[step.parent].column().values;
        std::vector<std::size_t> order(x.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        const auto valueOf = [&](std::size_t row) { return x[row]; };
        std::ranges::sort(order, {}, valueOf);
        const auto now = std::ranges::upper_bound(order, step.at, {}, valueOf) - order.begin();
        const std::ptrdiff_t reach = std::ssize(order) / 16;
        const auto near = std::span(order.begin() + std::max<std::ptrdiff_t>(0, now - reach),
                                    order.begin() + std::min(std::ssize(order), now + reach));

        // The loss with the step just above each of these rows, but for a constant.
        std::vector<double> losses;
        double loss = 0;
        for (const std::size_t row : near) {
            const double shift = jumps[row] * (1 - 2 * step(x[row]));
            const double change =
                (slopes.first(row, 0) + slopes.second(row, 0) * shift / 2) * shift / dispersion;
            losses.push_back(loss += x[row] > step.at ? change : -change);
        }
        const double least = std::ranges::min(losses);
        double mass = 0;
        double sum = 0;
        double squares = 0;
        for (std::size_t at = 0; at + 1 < near.size(); ++at) {
            const double width = x[near[at + 1]] - x[near[at]];
            const double middle = x[near[at]] + width / 2 - step.at;
            const double weight = width * std::exp(least - losses[at]);
            mass += weight;
            sum += weight * middle;
            squares += weight * (middle * middle + width * width / 12);
        }
        if (mass > 0) {
            // Half the width of a uniform law with that variance.
            step.leeway = std::sqrt(3 * std::max(0.0, squares / mass - sum * sum / mass / mass));
            step.at = roundWithin(step.at + sum / mass, step.leeway / 4);
        }
    }

    const PredictorFitter& m_fitter;
    InteractionScreen m_screen;
    LinearPredictor m_score;
};

} // namespace

SearchedPredictor addInteractions(const PredictorFitter& fitter, LinearPredictor score)
{
    if (fitter.parents.empty() || fitter.people() < fewestRowsForInteractions ||
        score.fit.coefficients.size() > mostFlexibleCoefficients) {
        return {std::move(score)};
    }
    return InteractionSearch(fitter, std::move(score)).run();
}

} // namespace icr
