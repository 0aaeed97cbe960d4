#include "core/search/Nsga2.h"
#include "core/search/Ranking.h"
#include "core/search/Variation.h"
#include "tests/support/Checks.h"
#include "tests/support/Zdt.h"

#include <set>

using namespace icr;
using namespace icr::test;

namespace {

const Problem zdtProblem{std::vector<Gene>(Zdt::genes)};

const std::vector<Gene> mixedGenes{{Gene::Kind::Real, -1, 2},
                                   {Gene::Kind::Steps, -5, 4000, 300},
                                   {Gene::Kind::Steps, 0, 3},
                                   {Gene::Kind::Choice, -1, 2},
                                   {Gene::Kind::Steps, 0, 0}};

bool isValidGenome(const Genome& genome)
{
    return std::ranges::equal(genome, mixedGenes, [](double value, const Gene& gene) {
        return value >= gene.low && value <= gene.high &&
               (gene.kind == Gene::Kind::Real || value == std::round(value));
    });
}

} // namespace

class Nsga2Test : public QObject {
    Q_OBJECT

private slots:
    void convergesOnZdt()
    {
        for (const int number : {1, 2, 3}) {
            std::vector<double> distances;
            for (std::uint64_t seed = 1; seed <= 11; ++seed) {
                const SearchSummary summary = runNsga2(
                    zdtProblem, Zdt{number},
                    {.populationSize = 100, .generations = 250, .patience = 0}, Seed{seed});
                QCOMPARE(summary.evaluations, 25'100U);
                std::vector<Objectives> front;
                for (const Solution& solution : summary.front) {
                    QVERIFY(Zdt{number}.score(solution.genome) == solution.objectives);
                    front.push_back(solution.objectives);
                }
                distances.push_back(Zdt{number}.distanceTo(front));
            }
            std::ranges::sort(distances);
            qInfo("ZDT%d: median IGD %.4f, worst %.4f", number, distances[5], distances.back());
            QVERIFY(distances[5] <= 0.007);
        }
    }

    void reportsEachGenerationAndStopsWhenAsked()
    {
        std::stop_source stop;
        std::vector<std::size_t> numbers;
        std::vector<double> volumes;
        const SearchSummary summary =
            runNsga2(zdtProblem, Zdt(), {.populationSize = 21, .patience = 0}, Seed{1},
                     stop.get_token(), [&](const Generation& generation) {
                         QCOMPARE(generation.population.size(), 21U);
                         QCOMPARE(sortIntoFronts(generation.population).front().size(),
                                  generation.frontSize);
                         numbers.push_back(generation.number);
                         volumes.push_back(generation.hypervolume);
                         if (generation.number == 4) {
                             stop.request_stop();
                         }
                     });
        QCOMPARE(numbers, (std::vector<std::size_t>{0, 1, 2, 3, 4}));
        QVERIFY(volumes.back() > volumes.front());
        QCOMPARE(summary.stopReason, StopReason::Cancelled);
        QVERIFY(!summary.front.empty());
    }

    void stopsOnStagnationUnlessToldNotTo()
    {
        const auto flat = [](std::span<const double>, std::span<Objectives> results) {
            std::ranges::fill(results, Objectives{1, 1});
        };
        const SearchSummary early = runNsga2(zdtProblem, flat, {.patience = 7}, Seed{1});
        QCOMPARE(early.stopReason, StopReason::Stagnation);
        QCOMPARE(early.generations, 7U);
        const SearchSummary full =
            runNsga2(zdtProblem, flat, {.generations = 30, .patience = 0}, Seed{1});
        QCOMPARE(full.stopReason, StopReason::Generations);
        QCOMPARE(full.generations, 30U);
    }

    void keepsASeedAndMakesNothingNewWithoutVariation()
    {
        Problem problem = zdtProblem;
        problem.seeds = {Genome(Zdt::genes, 0)};
        std::set<double> seen;
        const auto record = [&](std::span<const double> genomes, std::span<Objectives> results) {
            Zdt()(genomes, results);
            std::ranges::for_each(results, [&](Objectives result) { seen.insert(result.second); });
        };
        const SearchSummary summary = runNsga2(
            problem, record,
            {.populationSize = 20, .crossoverProbability = 0, .mutationProbability = 0}, Seed{2});
        QCOMPARE(seen.size(), 20U);
        QCOMPARE(summary.front.front().genome, problem.seeds.front());
    }

    void refusesBadOptions()
    {
        CHECK_CONTAINS(errorOf(validate(SearchOptions{.populationSize = 3})),
                       "from 4 to 10000, not 3");
        CHECK_CONTAINS(errorOf(validate(SearchOptions{.generations = 100'001})), "not 100001");
        CHECK_CONTAINS(errorOf(validate(SearchOptions{.crossoverProbability = NAN})), "crossover");
        CHECK_CONTAINS(errorOf(validate(SearchOptions{.mutationProbability = 1.5})), "mutation");
    }

    void sortsLikePeelingByDefinition()
    {
        Random random(Seed{9});
        for (std::size_t round = 0; round < 200; ++round) {
            std::vector<Objectives> points(1 + round);
            const std::size_t grid = round % 2 == 0 ? 8 : 1000;
            for (Objectives& point : points) {
                point = {double(random.below(grid)), -double(random.below(grid))};
            }
            Front left(points.size());
            std::iota(left.begin(), left.end(), 0);
            for (const Front& front : sortIntoFronts(points)) {
                Front expected = left;
                std::erase_if(expected, [&](std::size_t b) {
                    return std::ranges::any_of(left, [&](std::size_t a) {
                        return points[a] == points[b] ? a < b
                                                      : points[a].first <= points[b].first &&
                                                            points[a].second <= points[b].second;
                    });
                });
                std::ranges::sort(expected, {}, [&](std::size_t at) { return points[at].first; });
                QCOMPARE(front, expected);
                std::erase_if(left,
                              [&](std::size_t at) { return std::ranges::count(front, at) > 0; });
            }
            QVERIFY(left.empty());
        }
    }

    void measuresCrowdingAndArea()
    {
        const std::vector<Objectives> points{{4, 1}, {0, 10}, {10, 0}, {1, 5}};
        const Front front{1, 3, 0, 2};
        const std::vector<double> distances = crowdingDistances(points, front);
        QVERIFY(std::isinf(distances[0]) && std::isinf(distances[3]));
        CHECK_NEAR(distances[1], 0.4 + 0.9, 1e-15);
        CHECK_NEAR(distances[2], 0.9 + 0.5, 1e-15);
        QCOMPARE(hypervolume(points, front, {8, 8}), 3.0 * 3 + 4 * 7);
    }

    void variationKeepsGenomesValid()
    {
        Random random(Seed{3});
        Genome a(mixedGenes.size());
        Genome b = a;
        for (int round = 0; round < 20'000; ++round) {
            randomize(b, mixedGenes, random);
            QVERIFY(isValidGenome(b));
            crossOver(a, b, mixedGenes, random);
            QVERIFY(isValidGenome(a) && isValidGenome(b));
            mutate(a, mixedGenes, 0.5, random);
            QVERIFY(isValidGenome(a));
            b = a;
            limitActive(b, mixedGenes, 1, random);
            QCOMPARE(b[0], a[0]);
            QCOMPARE(std::count(b.begin() + 1, b.end(), 0.0),
                     std::max<std::ptrdiff_t>(3, std::count(a.begin() + 1, a.end(), 0.0)));
        }
    }

    /// Far from the bounds, P(spread factor <= b) is b^16 / 2 for b up to 1 (Deb and Agrawal,
    /// 1995).
    void crossoverSpreadsAsPublished()
    {
        const std::vector<Gene> genes{{Gene::Kind::Real, -1000, 1000}};
        Random random(Seed{4});
        constexpr double count = 40'000;
        double untouched = 0;
        double narrow = 0;
        for (int round = 0; round < count; ++round) {
            Genome a{-1};
            Genome b{1};
            crossOver(a, b, genes, random);
            CHECK_NEAR(a[0] + b[0], 0, 1e-9);
            untouched += a[0] == -1 ? 1 : 0;
            narrow += std::abs(a[0]) <= 0.95 ? 1 : 0;
        }
        CHECK_NEAR(untouched / count, 0.5, 0.01);
        CHECK_NEAR(narrow / count, std::pow(0.95, 16) / 4, 0.007);
    }

    void mutatesAtItsRateByEachGenesSpreadAndBackToRest()
    {
        const std::vector<Gene> genes{{Gene::Kind::Real, -1, 1},
                                      {Gene::Kind::Steps, -20, 20, 1},
                                      {Gene::Kind::Steps, -20'000, 20'000, 1000}};
        Random random(Seed{5});
        constexpr double count = 40'000;
        std::array<double, 3> changed{};
        std::array<double, 3> travelled{};
        double rested = 0;
        for (int round = 0; round < count; ++round) {
            const Genome start{0, 1, 7};
            Genome genome = start;
            mutate(genome, genes, 0.3, random);
            for (std::size_t at = 0; at < genes.size(); ++at) {
                changed[at] += genome[at] != start[at] ? 1 : 0;
                travelled[at] += std::abs(genome[at] - start[at]);
            }
            rested += genome[2] == 0 ? 1 : 0;
        }
        for (const double times : changed) {
            CHECK_NEAR(times / count, 0.3, 0.01);
        }
        // A polynomial mutation of index 15 moves by 1/17 of the range on average.
        CHECK_NEAR(travelled[0] / changed[0], 2.0 / 17, 0.005);
        QVERIFY(travelled[2] > 100 * travelled[1]);
        QVERIFY(rested > 0.15 * changed[2]);
    }
};

ICR_TEST(Nsga2Test)
#include "Nsga2Test.moc"
