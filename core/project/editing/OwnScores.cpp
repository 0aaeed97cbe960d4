#include "core/project/editing/OwnScores.h"

#include "core/base/Text.h"
#include "core/project/editing/TestPanel.h"

namespace icr {
namespace {

/// Scores that were printed with few decimals agree as far as those go.
double toleranceFor(const std::vector<double>& scores)
{
    for (const double scale : {1e2, 1e3}) {
        if (std::ranges::all_of(scores, [scale](double score) {
                return std::abs(score * scale - std::round(score * scale)) < 1e-6;
            })) {
            return 0.51 / scale;
        }
    }
    return 1e-4;
}

struct Disagreement {
    std::size_t people = 0;
    /// The person for whom it is largest, and our score for them.
    std::size_t worst = 0;
    double score = 0;
};

Disagreement disagreementOf(std::vector<double> ours, const std::vector<double>& theirs)
{
    const double tolerance = toleranceFor(theirs);
    std::array<Disagreement, 2> byClass;
    std::array<double, 2> totals{};
    for (std::size_t side = 0; side < byClass.size(); ++side) {
        Disagreement& own = byClass[side];
        for (std::size_t person = 0; person < ours.size(); ++person) {
            ours[person] = side == 0 ? ours[person] : 1 - ours[person];
            const double error = std::abs(ours[person] - theirs[person]);
            own.people += error > tolerance ? 1 : 0;
            own.worst = error > std::abs(ours[own.worst] - theirs[own.worst]) ? person : own.worst;
            totals[side] += error;
        }
        own.score = ours[own.worst];
    }
    return byClass[std::pair(byClass[0].people, totals[0]) <=
                           std::pair(byClass[1].people, totals[1])
                       ? 0
                       : 1];
}

} // namespace

bool holdsScores(const Column& column)
{
    return column.kind == ValueKind::Continuous &&
           std::ranges::none_of(column.values, [](double value) { return value < 0 || value > 1; });
}

Result<ImportedModel> readingWithScores(const OwnScores& scores, const ImportedModel& imported,
                                        std::span<const ImportedModel> readings, const Model& model,
                                        Inquiry& inquiry, const std::stop_token& stop)
{
    const auto panel = TestPanel::ofTable(model, imported, *scores.table, scores.column);
    ICR_TRY(panel);
    if (!holdsScores(*scores.table->find(scores.column))) {
        return fail("{} must hold the model's probabilities, from 0 to 1", quote(scores.column));
    }
    std::optional<Disagreement> least;
    for (const ImportedModel& reading : readings) {
        auto ours = stop.stop_requested() ? failAsCancelled() : panel->scoresBy(reading);
        ICR_TRY(ours);
        const Disagreement own = disagreementOf(*std::move(ours), panel->targets());
        if (own.people == 0) {
            inquiry.tell({.code = DiagnosticCode::ScoresAgree,
                          .variables = {scores.column},
                          .numbers = {static_cast<double>(panel->targets().size())}});
            return reading;
        }
        least = least && least->people <= own.people ? least : own;
    }
    return fail("the file does not give the scores in {} for {} of {} people; row {} has "
                "{:.4f}, and the file gives {:.4f}. Check what each input is fed, and in which "
                "units. If that is right, the file disagrees with its own library",
                quote(scores.column), least->people, panel->targets().size(),
                panel->rowOf(least->worst) + 1, panel->targets()[least->worst], least->score);
}

} // namespace icr
