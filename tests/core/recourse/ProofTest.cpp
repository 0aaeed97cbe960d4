#include "core/recourse/Recourse.h"
#include "core/recourse/proof/ConfidenceBound.h"
#include "core/recourse/proof/SampledBound.h"
#include "tests/support/HardModels.h"
#include "tests/support/PlainModels.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

namespace {

Recommendation recommendationFor(const Context& context, const Values& person,
                                 const RecourseOptions& options)
{
    return must(findRecourse(context, person, options)).recommendations.front();
}

double costIfReached(const Recommendation& best)
{
    return best.status == Status::Unreachable ? HUGE_VAL : best.plan.cost;
}

/// A box of any width, and an action within it.
std::pair<std::vector<MoveRange>, Moves> randomBox(const ActionSpace& space, Random& random)
{
    std::vector<MoveRange> box;
    Moves moves;
    const double wide = random.uniform() * random.uniform();
    for (const Axis& axis : space.axes()) {
        const auto some = [&](double reach) {
            return static_cast<Move>(std::round(reach * axis.spread() * random.uniform()));
        };
        const Move up = some(5);
        const Move move =
            random.uniform() < 0.55 ? 0 : std::clamp(up - some(5), axis.lowest(), axis.highest());
        moves.push_back(move);
        box.push_back({std::max(move - some(3 * wide), axis.lowest()),
                       std::min(move + some(3 * wide), axis.highest())});
    }
    return {box, moves};
}

} // namespace

class ProofTest : public QObject {
    Q_OBJECT

private slots:
    /// ICR_PROOF_CASES sets how many.
    void agreesWithBruteForce()
    {
        const int count = std::max(qEnvironmentVariableIntValue("ICR_PROOF_CASES"), 160);
        int proven = 0;
        int cheapest = 0;
        int reachable = 0;
        int unaided = 0;
        for (int seed = 0; seed < count; ++seed) {
            const HardCase hard = hardCase(static_cast<std::uint32_t>(seed));
            const double target = 0.61 + 0.11 * (seed / 8 % 4);
            const double least = hard.leastCost(target);
            const Context context = must(prepare(hard.project)).context;
            const Recommendation best =
                recommendationFor(context, hard.person, {.targets = {target}});
            const bool isLeast = !isCheaper(least, costIfReached(best));
            const std::string where =
                fmt::format("case {}: {} against {}", seed, costIfReached(best), least);
            QVERIFY2(!isCheaper(costIfReached(best), least), where.c_str());
            QVERIFY2(!isCheaper(least, best.proof.lowerBound), where.c_str());
            QVERIFY2(isLeast || best.proof.kind != Proof::Kind::Complete, where.c_str());
            proven += best.proof.kind == Proof::Kind::Complete ? 1 : 0;
            cheapest += isLeast ? 1 : 0;
            reachable += std::isfinite(least) ? 1 : 0;
            unaided +=
                isCheaper(least, costIfReached(recommendationFor(
                                     context, hard.person, {.targets = {target}, .proofWork = 0})))
                    ? 0
                    : 1;
        }
        qInfo("%d cases, %d reachable: %d cheapest, %d proven; %d cheapest without the proof",
              count, reachable, cheapest, proven, unaided);
        QVERIFY(reachable > count / 2 && reachable < count && unaided < count);
        QVERIFY(cheapest >= 0.995 * count && proven >= 0.95 * count);
    }

    /// An estimate may err by a few thousandths, so the cost must lie between those of two targets.
    void boxesOnTheDrawsFindChangesThatHelpOnlyTogether()
    {
        constexpr double sampling = 0.004;
        const int count = std::max(qEnvironmentVariableIntValue("ICR_PROOF_CASES"), 96);
        int cheapest = 0;
        int unaided = 0;
        int sampled = 0;
        for (int seed = 0; seed < count; ++seed) {
            const HardCase hard = hardCase(static_cast<std::uint32_t>(seed));
            const double target = 0.39 + 0.11 * (seed / 8 % 4);
            const Context context = must(prepare(hard.project)).context;
            RecourseOptions options{Method::IcrSubpopulation, {target}};
            const Recommendation best = recommendationFor(context, hard.person, options);
            QVERIFY(!isCheaper(costIfReached(best), hard.leastCostForGroup(target - sampling)));
            const double most = hard.leastCostForGroup(target + sampling);
            cheapest += isCheaper(most, costIfReached(best)) ? 0 : 1;
            sampled += best.plan.confidence.exact ? 0 : 1;
            options.proofWork = 0;
            unaided +=
                isCheaper(most, costIfReached(recommendationFor(context, hard.person, options)))
                    ? 0
                    : 1;
        }
        qInfo("%d cases, %d plans sampled: %d cheapest; %d without the boxes", count, sampled,
              cheapest, unaided);
        QVERIFY(cheapest >= 0.995 * count && unaided < count && sampled > count / 8);
    }

    void knapsacksAreProven()
    {
        for (std::uint32_t seed = 0; seed < 6; ++seed) {
            const HardCase hard = knapsackCase(20, seed);
            const Context context = must(prepare(hard.project)).context;
            const Recommendation best = recommendationFor(context, hard.person, {.targets = {0.8}});
            CHECK_NEAR(best.plan.cost, hard.leastCost(0.8), 1e-9);
            QCOMPARE(best.proof.kind, Proof::Kind::Complete);
            QCOMPARE(recommendationFor(context, hard.person, {Method::Ce}).proof.kind,
                     Proof::Kind::Complete);
        }
    }

    void provenCostsIgnoreTheSeedAndRiseWithTheTarget()
    {
        for (std::uint32_t model = 0; model < 8; ++model) {
            const HardCase hard = hardCase(model);
            Context context = must(prepare(hard.project)).context;
            double last = 0;
            for (const double target : {0.3, 0.6, 0.9, 0.92}) {
                context.seed = Seed{1};
                const Recommendation first =
                    recommendationFor(context, hard.person, {.targets = {target}});
                context.seed = Seed{2};
                const Recommendation second =
                    recommendationFor(context, hard.person, {.targets = {target}});
                QCOMPARE(first.proof.kind, Proof::Kind::Complete);
                QCOMPARE(costIfReached(first), costIfReached(second));
                QVERIFY(
                    !isCheaper(costIfReached(first), std::exchange(last, costIfReached(first))));
            }
        }
    }

    void boundHoldsEveryActionOfItsBox_data()
    {
        QTest::addColumn<QString>("name");
        for (const BuiltInProject& project : builtInProjects()) {
            QTest::newRow(std::string(project.name).c_str()) << QString::fromUtf8(project.name);
        }
    }

    void boundHoldsEveryActionOfItsBox()
    {
        QFETCH(QString, name);
        Project project = shippedProject(name.toStdString());
        project.provenSteps = false;
        project.rows = 1000;
        Random random(Seed{4});
        int informative = 0;
        int informativeOnDraws = 0;
        int sampled = 0;
        for (const ClassifierKind kind :
             {ClassifierKind::Logistic, ClassifierKind::Forest, ClassifierKind::Boosted}) {
            project.classifier.kind = kind;
            const Scenario scenario = must(prepare(project));
            for (std::size_t trial = 0; trial < 8 * allMethods.size(); ++trial) {
                const Method method = allMethods[trial % allMethods.size()];
                Forecast forecast =
                    must(Forecast::of(scenario.context, scenario.heldOut[trial].values));
                const ActionSpace space(scenario.context, forecast.person(), method);
                ConfidenceBound bound(forecast, space, method);
                SampledBound onDraws(forecast, space, method);
                for (int boxes = 0; boxes < 40; ++boxes) {
                    const auto [box, moves] = randomBox(space, random);
                    Action action;
                    space.translate(moves, action);
                    const auto own = forecast.confidence(action, method, Precision::Search);
                    if (!own || action.empty()) {
                        continue;
                    }
                    Moves nearest(box.size());
                    std::ranges::transform(box, nearest.begin(), &MoveRange::nearest);
                    const double most =
                        own->exact
                            ? bound.over(box, space.cost(moves) * (1 + 1e-12) - space.cost(nearest))
                            : onDraws.over(box);
                    QVERIFY2(most >= own->value - 1e-11,
                             fmt::format("{}: {} is above {}", nameOf(method), own->value, most)
                                 .c_str());
                    (own->exact ? informative : informativeOnDraws) += most < 0.9 ? 1 : 0;
                    sampled += own->exact ? 0 : 1;
                }
            }
        }
        QVERIFY(informative > 100 && informativeOnDraws >= sampled / 20);
    }

    void proofAloneGivesThePlanOfTheSearch()
    {
        int unsearched = 0;
        for (const char* name : {"3var-causal", "5var-skill", "7var-covid", "german-credit"}) {
            const Scenario scenario = must(prepare(shippedProject(name)));
            const std::vector<Person> people = scenario.rejected();
            for (std::size_t at = 0; at < 6 * allMethods.size(); ++at) {
                const Method method = allMethods[at % allMethods.size()];
                const Recourse alone =
                    must(findRecourse(scenario.context, people[at].values, {method}));
                const Recourse searched = must(findRecourse(
                    scenario.context, people[at].values, {.method = method, .wholeFront = true}));
                QCOMPARE(alone.recommendations[0].plan.action,
                         searched.recommendations[0].plan.action);
                unsearched += alone.generations == 0 ? 1 : 0;
            }
        }
        QVERIFY(unsearched > 90);
    }

    void gridValuesAreTheDecimalsThatArePrinted()
    {
        const auto costFor = [](const std::string& condition, double from) {
            const Context context =
                must(prepare(typedProject(
                         {{"a", "normal(0, 1)", {.step = 0.1}},
                          {"y", fmt::format("bernoulli(sigmoid(6*({}) - 1))", condition)}})))
                    .context;
            return costIfReached(recommendationFor(context, Values(std::vector{from, 0.0}), {}));
        };
        CHECK_NEAR(costFor("a >= 0.8", 0.7), 0.1, 1e-9);
        CHECK_NEAR(costFor("a == 0.3", 0), 0.3, 1e-9);
        CHECK_NEAR(costFor("a > 0.3", 0), 0.4, 1e-9);
    }

    void nothingIsProvenBeyondTheFarthestMove()
    {
        for (const double most : {1200.0, 5000.0}) {
            const Context context =
                must(prepare(typedProject({{"a", "normal(0, 1000)", {.step = 1e-6, .max = most}},
                                           {"y", "bernoulli(sigmoid(6*(a > 1500) - 1))"}})))
                    .context;
            const Recommendation best = recommendationFor(context, Values(2, 0), {});
            QCOMPARE(best.status, Status::Unreachable);
            QCOMPARE(best.proof.kind == Proof::Kind::Complete, most < 1500);
        }
    }

    void littleWorkGivesALowerBound()
    {
        const HardCase hard = hardCase(5);
        const Context context = must(prepare(hard.project)).context;
        const Proof proof =
            recommendationFor(context, hard.person, {.targets = {0.7}, .proofWork = 1}).proof;
        QVERIFY(proof.kind == Proof::Kind::Bounded && proof.outOfWork &&
                proof.lowerBound <= hard.leastCost(0.7));
        QCOMPARE(
            recommendationFor(context, hard.person, {.search = {.localSearch = false}}).proof.kind,
            Proof::Kind::None);
    }

    void sampledConfidenceIsNeverProven()
    {
        const Context context =
            must(prepare(typedProject({{"a", "normal(0, 1)"},
                                       {"b", "a + normal(0, 1)", {.change = Permission::Locked}},
                                       {"y", "bernoulli(sigmoid(b))"}})))
                .context;
        QCOMPARE(recommendationFor(context, Values(3, 0), {Method::IcrSubpopulation}).proof.kind,
                 Proof::Kind::None);
        QCOMPARE(recommendationFor(context, Values(3, 0), {Method::IcrIndividual}).proof.kind,
                 Proof::Kind::Complete);
    }
};

ICR_TEST(ProofTest)
#include "ProofTest.moc"
