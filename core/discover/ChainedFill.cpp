#include "core/discover/ChainedFill.h"

#include "core/base/Random.h"
#include "core/discover/FamilyScore.h"

#include <algorithm>
#include <numeric>

namespace icr {
namespace {

/// The known and the missing rows of one column.
struct Rows {
    std::vector<std::size_t> known;
    std::vector<std::size_t> missing;
};

/// What the other columns expect of each of a block's lines, in each row.
Matrix expectedOfBlock(const Matrix& design, const Matrix& precision,
                       const ScoredColumns::Block& block)
{
    std::vector<std::size_t> all(design.columns());
    std::iota(all.begin(), all.end(), std::size_t{0});
    const auto own = std::span(all).subspan(block.first, block.straight + block.bends);
    const Matrix slopes =
        product(submatrix(precision, all, own), inverse(submatrix(precision, own, own)));
    Matrix expected(design.rows(), block.straight,
                    {&design.data()[block.first * design.rows()], design.rows() * block.straight});
    expected.addBlock(0, 0,
                      product(design, Matrix(slopes.rows(), block.straight,
                                             {slopes.data(), slopes.rows() * block.straight})),
                      -1);
    return expected;
}

/// The nearest of a few that are picked at random.
std::size_t donorFor(std::size_t row, const Matrix& expected, std::span<const std::size_t> known,
                     Random& random)
{
    std::pair<double, std::size_t> best{HUGE_VAL, known.front()};
    for (int turn = 0; turn < 50; ++turn) {
        const std::size_t other = known[random.below(known.size())];
        double distance = 0;
        for (std::size_t at = 0; at < expected.columns(); ++at) {
            distance += std::abs(expected(row, at) - expected(other, at));
        }
        best = distance < best.first ? std::pair(distance, other) : best;
    }
    return best.second;
}

} // namespace

void fillByMatching(std::vector<Column>& columns, const std::stop_token& stop)
{
    Random random(Seed{0});
    std::vector<Rows> rows(columns.size());
    double worst = 0;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        std::vector<double>& values = columns[at].values;
        for (std::size_t row = 0; row < values.size(); ++row) {
            (isGap(values[row]) ? rows[at].missing : rows[at].known).push_back(row);
        }
        for (const std::size_t row : rows[at].missing) {
            values[row] = values[rows[at].known[random.below(rows[at].known.size())]];
        }
        worst = std::max(worst, static_cast<double>(rows[at].missing.size()) /
                                    static_cast<double>(values.size()));
    }
    // Each turn leaves about the missing share of the error before it.
    for (double left = worst > 0 ? 1 : 0; left > 0.005 && !stop.stop_requested();
         left *= std::min(worst, 0.7)) {
        ScoredColumns scored(columns);
        Matrix& design = scored.design;
        Matrix squares = gram(design);
        for (std::size_t at = 1; at < squares.rows(); ++at) {
            squares(at, at) = squares(at, at) * (1 + 1e-4) + 1e-6;
        }
        const Matrix precision = inverse(squares);
        for (std::size_t at = 0; at < columns.size() && !stop.stop_requested(); ++at) {
            const ScoredColumns::Block& block = scored.blocks[at];
            const Matrix expected =
                rows[at].missing.empty() ? Matrix() : expectedOfBlock(design, precision, block);
            for (const std::size_t row : rows[at].missing) {
                const std::size_t donor = donorFor(row, expected, rows[at].known, random);
                columns[at].values[row] = columns[at].values[donor];
                for (std::size_t own = 0; own < block.straight + block.bends; ++own) {
                    design(row, block.first + own) = design(donor, block.first + own);
                }
            }
        }
    }
}

} // namespace icr
