#include "core/plotdata/Beliefs.h"

#include "core/project/document/Scenario.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

#include <bitset>

using namespace icr;
using namespace icr::test;

class BeliefsTest : public QObject {
    Q_OBJECT

    enum AsiaNode : std::size_t { Asia, Smoke, Tub, Lung, Bronc, Either, Xray, Dysp, NodeCount };
    using World = std::bitset<NodeCount>;

    /// The network of Lauritzen and Spiegelhalter (1988).
    static std::array<double, NodeCount> asiaChances(World is)
    {
        return {0.01,
                0.5,
                is[Asia] ? 0.05 : 0.01,
                is[Smoke] ? 0.1 : 0.01,
                is[Smoke] ? 0.6 : 0.3,
                is[Tub] || is[Lung] ? 1.0 : 0.0,
                is[Either] ? 0.98 : 0.05,
                is[Bronc] ? (is[Either] ? 0.9 : 0.8) : (is[Either] ? 0.7 : 0.1)};
    }

    /// The mass of all worlds that fit, and then that of those in which each variable is 1.
    static std::pair<double, std::array<double, NodeCount>>
    enumerate(const std::vector<Finding>& findings)
    {
        double total = 0;
        std::array<double, NodeCount> masses{};
        for (unsigned code = 0; code < 1U << NodeCount; ++code) {
            const World is(code);
            std::array chances = asiaChances(is);
            double mass = 1;
            for (const auto& [node, value, kind] : findings) {
                mass *= is[indexOf(node)] == (value == 1) ? 1 : 0;
                chances[indexOf(node)] =
                    kind == Finding::Kind::Set ? value : chances[indexOf(node)];
            }
            for (std::size_t at = 0; at < NodeCount; ++at) {
                mass *= is[at] ? chances[at] : 1 - chances[at];
            }
            total += mass;
            for (std::size_t at = 0; at < NodeCount; ++at) {
                masses[at] += is[at] ? mass : 0;
            }
        }
        return {total, masses};
    }

    static BeliefNetwork networkOf(const std::vector<TypedVariable>& variables)
    {
        return must(BeliefNetwork::of(must(buildModel(typedProject(variables))), Seed{1}));
    }

private slots:
    void anyTwoFindingsOnAsiaMatchEnumeration()
    {
        const BeliefNetwork network =
            networkOf({{"asia", "bernoulli(0.01)"},
                       {"smoke", "bernoulli(0.5)"},
                       {"tub", "bernoulli(0.01 + 0.04*asia)"},
                       {"lung", "bernoulli(0.01 + 0.09*smoke)"},
                       {"bronc", "bernoulli(0.3 + 0.3*smoke)"},
                       {"either", "bernoulli(tub + lung - tub*lung)"},
                       {"xray", "bernoulli(0.05 + 0.93*either)"},
                       {"y", "bernoulli(0.1 + 0.7*bronc + 0.6*either - 0.5*bronc*either)"}});
        std::vector<Finding> all;
        for (std::size_t at = 0; at < 4 * NodeCount; ++at) {
            all.push_back({nodeAt(at / 4), static_cast<double>(at % 2),
                           at % 4 < 2 ? Finding::Kind::Observed : Finding::Kind::Set});
        }
        int refused = 0;
        for (const Finding& first : all) {
            for (const Finding& second : all) {
                if (first.node >= second.node) {
                    continue;
                }
                const auto [total, masses] = enumerate({first, second});
                const auto beliefs = network.given(std::array{first, second});
                QCOMPARE(beliefs.has_value(), total > 0);
                refused += beliefs ? 0 : 1;
                for (std::size_t at = 0; at < NodeCount && beliefs; ++at) {
                    CHECK_NEAR(beliefs->chances[nodeAt(at)][1], masses[at] / total, 1e-12);
                }
            }
        }
        QVERIFY(refused > 0);
    }

    void aNumberThatIsObservedTellsOfItsCauseAndOneThatIsSetDoesNot()
    {
        const BeliefNetwork network =
            networkOf({{"y", "bernoulli(0.5)"}, {"sign", "y + normal(0, 1)"}});
        const auto chanceOf = [&](Finding::Kind kind) {
            return must(network.given(std::array{Finding{nodeAt(1), 2, kind}}))
                .chances[nodeAt(0)][1];
        };
        CHECK_NEAR(chanceOf(Finding::Kind::Observed), 1 / (1 + std::exp(-1.5)), 0.02);
        CHECK_NEAR(chanceOf(Finding::Kind::Set), 0.5, 0.02);
    }
};

ICR_TEST(BeliefsTest)
#include "BeliefsTest.moc"
