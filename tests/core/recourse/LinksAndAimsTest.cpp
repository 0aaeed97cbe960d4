#include "core/project/document/Scenario.h"
#include "core/recourse/Recourse.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

/// Against every action of a model with a category, a computed variable and a constraint.
class LinksAndAimsTest : public QObject {
    Q_OBJECT

    struct State {
        double a = 0;
        double b = 0;
        /// 0 for neither member of the category.
        int home = 0;

        double chance() const
        {
            return 1 / (1 + std::exp(3.5 - 0.5 * a - 0.3 * b - 0.05 * a * b -
                                     std::array{0.0, 0.7, 1.6}[static_cast<std::size_t>(home)]));
        }
        Values values() const
        {
            return Values({a, b, a * b, home == 1 ? 1.0 : 0.0, home == 2 ? 1.0 : 0.0, 0});
        }
    };

    static constexpr std::array<State, 4> people{{{0, 0, 0}, {1, 3, 1}, {4, 0, 0}, {2, 1, 2}}};

    static Context linkedContext()
    {
        Project project = typedProject(
            {{"a", "normal(3, 2)", {.cost = 0.37, .step = 1, .min = 0, .max = 8}},
             {"b", "normal(3, 2)", {.cost = 0.61, .step = 1, .min = 0, .max = 8}},
             {"both", "a*b + normal(0, 0.001)", {.cost = 0.001}},
             {"rent", "bernoulli(0.4)", {.cost = 0.45}},
             {"own", "bernoulli((1 - rent)*0.5)", {.cost = 1.3}},
             {"y", "bernoulli(sigmoid(-3.5 + 0.5*a + 0.3*b + 0.05*both + 0.7*rent + 1.6*own))"}});
        project.variables[2].definition.computed = true;
        project.variables[3].definition.category = project.variables[4].definition.category =
            "home";
        project.constraints = {"a <= b + 2", "both < 30.5"};
        return must(prepare(project)).context;
    }

    static std::vector<TradeOff> everyAction(const State& from)
    {
        std::vector<TradeOff> all{{0, from.chance()}};
        for (int a = 0; a <= 8; ++a) {
            for (int b = std::max(a - 2, 0); b <= 8 && a * b <= 30; ++b) {
                for (const int home : {0, 1, 2}) {
                    // Entering a member costs that member's price, and so does leaving it for none.
                    const int priced = home == from.home ? 0 : home == 0 ? from.home : home;
                    all.push_back({0.37 * std::abs(a - from.a) + 0.61 * std::abs(b - from.b) +
                                       std::array{0.0, 0.45, 1.3}[static_cast<std::size_t>(priced)],
                                   State{1.0 * a, 1.0 * b, home}.chance()});
                }
            }
        }
        return all;
    }

    static double cheapestFor(const State& from, double target)
    {
        std::vector<TradeOff> all = everyAction(from);
        std::erase_if(all, [&](TradeOff one) { return one.confidence < target; });
        return std::ranges::min(all, {}, &TradeOff::cost).cost;
    }

    const Context m_context = linkedContext();

    Recommendation recommend(const State& person, const RecourseOptions& options) const
    {
        return must(findRecourse(m_context, person.values(), options)).recommendations.at(0);
    }

private slots:
    void theCheapestPlanKeepsLinksAndConstraints()
    {
        for (const State& person : people) {
            for (const double target : {0.5, 0.8, 0.95}) {
                CHECK_NEAR(recommend(person, {.targets = {target}}).plan.cost,
                           cheapestFor(person, target), 1e-9);
            }
        }
    }

    void aBudgetBuysTheMostConfidence()
    {
        for (const State& person : people) {
            for (const double budget : {0.1, 1.0, 2.5, 4.0}) {
                std::vector<TradeOff> all = everyAction(person);
                std::erase_if(all, [&](TradeOff one) { return one.cost > budget; });
                const Recommendation best =
                    recommend(person, {.aim = Aim{Aim::Kind::Budget, budget}});
                QVERIFY(best.plan.cost <= budget);
                CHECK_NEAR(best.plan.confidence.value,
                           std::ranges::max(all, {}, &TradeOff::confidence).confidence, 1e-3);
            }
        }
    }

    void aCutOfTheRiskIsATargetOfOnesOwn()
    {
        for (const State& person : people) {
            const Recommendation best = recommend(person, {.aim = Aim{Aim::Kind::RiskCut, 0.6}});
            const double target = 1 - 0.4 * (1 - person.chance());
            CHECK_NEAR(best.target, target, 1e-9);
            CHECK_NEAR(best.plan.cost, cheapestFor(person, target), 1e-9);
        }
    }
};

ICR_TEST(LinksAndAimsTest)
#include "LinksAndAimsTest.moc"
