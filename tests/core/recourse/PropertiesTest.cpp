#include "core/classifier/Classifier.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/support/Checks.h"
#include "tests/support/RandomModels.h"

#include <rapidcheck.h>

using namespace icr;
using namespace icr::test;

namespace {

int anyBelow(int end)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end));
}

/// A random model with random rules. Bounds are narrow, so many people start outside them.
Project anyProject()
{
    Project project = randomModel(2 + std::size_t(anyBelow(5)), Seed(anyBelow(1'000'000))).project;
    for (ProjectVariable& variable : project.variables) {
        if (variable.definition.name == project.outcome) {
            variable.rule = {};
            continue;
        }
        ActionRule& rule = variable.rule;
        rule.cost = anyBelow(12) == 11 ? 0 : rule.cost;
        rule.change = std::array{
            Permission::Any, Permission::Any,  Permission::Any,
            Permission::Up,  Permission::Down, Permission::Locked}[std::size_t(anyBelow(6))];
        if (anyBelow(3) == 2) {
            rule.min = 0.1 * anyBelow(25) - 2;
        }
        if (anyBelow(3) == 2) {
            rule.max = rule.min.value_or(-1) + 0.1 * anyBelow(30);
        }
    }
    if (anyBelow(2) == 1) {
        project.maxChanges = 1 + anyBelow(2);
    }
    project.rows = 200;
    project.classifier.kind = anyBelow(2) == 0 ? ClassifierKind::Logistic : ClassifierKind::Forest;
    project.method = allMethods[std::size_t(anyBelow(5))];
    project.target = 0.5 + 0.01 * anyBelow(45);
    RC_LOG() << serializeProject(project);
    return project;
}

struct AnyCase {
    Project project = anyProject();
    Scenario scenario = valueOrDiscard(prepare(project));
    Values person = scenario.heldOut[std::size_t(anyBelow(100))].values;

    /// A model may have nothing to act on, or rows of one class only.
    template <class T>
    static T valueOrDiscard(Result<T> result)
    {
        RC_PRE(!errorOf(result).contains("locked") &&
               !errorOf(result).contains("both of its values"));
        return must(std::move(result));
    }

    Recourse solve(std::vector<double> targets, bool wholeFront = false) const
    {
        return valueOrDiscard(findRecourse(
            scenario.context, person,
            {.method = project.method, .targets = std::move(targets), .wholeFront = wholeFront}));
    }
};

void assertRulesHold(const AnyCase& given, const Plan& plan)
{
    const Model& model = given.scenario.context.model;
    double cost = 0;
    for (const Change& change : plan.action) {
        const ActionRule& rule = given.project.variables[indexOf(change.node)].rule;
        const double distance = change.value - given.person[change.node];
        const double steps = distance / rule.step.value_or(1);
        RC_ASSERT(change.node != model.outcome() && rule.change != Permission::Locked);
        RC_ASSERT(rule.change != (distance > 0 ? Permission::Down : Permission::Up));
        RC_ASSERT(change.value >= rule.min.value_or(change.value));
        RC_ASSERT(change.value <= rule.max.value_or(change.value));
        RC_ASSERT(std::abs(steps) > 0.5 && std::abs(steps - std::round(steps)) < 1e-6);
        RC_ASSERT(model.checkValue(change.node, change.value).has_value());
        RC_ASSERT(!aimsAtImprovement(given.project.method) ||
                  model.graph().ancestors(model.outcome())[change.node]);
        cost += rule.cost * std::abs(distance);
    }
    RC_ASSERT(plan.action.size() <= given.project.maxChanges.value_or(model.size()));
    RC_ASSERT(std::abs(cost - plan.cost) <= 1e-9 * (1 + cost));
}

} // namespace

/// RC_PARAMS="seed=7 max_success=5000" runs other cases, and more of them.
class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("RC_PARAMS")) {
            qputenv("RC_PARAMS", "seed=1 max_success=60");
        }
    }

    void rulesHoldAndTheFrontIsNonDominated()
    {
        QVERIFY(rc::check([] {
            const AnyCase given;
            const Recourse recourse = given.solve({given.project.target}, true);
            assertRulesHold(given, recourse.recommendations.front().plan);
            RC_ASSERT(recourse.front.at(0).cost == 0);
            for (std::size_t at = 0; at < recourse.front.size(); ++at) {
                const Plan& plan = recourse.front[at];
                assertRulesHold(given, plan);
                for (const Plan& earlier : std::span(recourse.front).first(at)) {
                    RC_ASSERT(earlier.cost < plan.cost);
                    RC_ASSERT(earlier.confidence.value < plan.confidence.value);
                }
            }
        }));
    }

    void aHigherTargetNeverCostsLess()
    {
        QVERIFY(rc::check([] {
            const AnyCase given;
            const double lower = given.project.target;
            const double higher = lower + 0.01 * (1 + anyBelow(5));
            const std::vector<Recommendation> together =
                given.solve({higher, lower}).recommendations;
            const std::vector<Recommendation> apart{given.solve({higher}).recommendations[0],
                                                    given.solve({lower}).recommendations[0]};
            for (const auto& pair : {together, apart}) {
                if (pair[0].status != Status::Unreachable) {
                    RC_ASSERT(pair[1].status != Status::Unreachable);
                    RC_ASSERT(pair[1].plan.cost <= pair[0].plan.cost + 1e-9);
                }
            }
        }));
    }

    void doingNothingChangesNothing()
    {
        QVERIFY(rc::check([] {
            const AnyCase given;
            const Context& context = given.scenario.context;
            Forecast forecast = must(Forecast::of(context, given.person));
            const double q = forecast.abduction().chanceOf(Outcome::Favourable);
            const double accepted =
                context.classifier->scoreOf(given.person) >= context.threshold ? 1 : 0;
            const auto assertUnchanged = [&](const Action& action, Scope scope) {
                RC_ASSERT(std::abs(must(forecast.improvement(action, scope)).value - q) < 1e-9);
                RC_ASSERT(std::abs(must(forecast.acceptance(action, scope)).value - accepted) <
                          1e-9);
            };
            assertUnchanged({}, Scope::Individual);
            assertUnchanged({}, Scope::Subpopulation);
            // Setting a variable to what it is runs every equation below it, to no effect.
            for (const NodeId node : context.model.features()) {
                const Action same{{node, given.person[node]}};
                assertUnchanged(same, Scope::Individual);
                for (const Consequence& consequence : must(forecast.consequences(same))) {
                    RC_ASSERT(consequence.chanceOfChange < 1e-9);
                }
            }
        }));
    }

    void savingAndOpeningIsTheIdentity()
    {
        QVERIFY(rc::check([] {
            Project project = anyProject();
            project.description = *rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127));
            project.seed = Seed{*rc::gen::arbitrary<std::uint64_t>()};
            project.variables[0].position = Point{*rc::gen::arbitrary<double>() / 1e12, 1.0 / 3};
            RC_ASSERT(must(parseProject(serializeProject(project))).project == project);
        }));
    }
};

ICR_TEST(PropertiesTest)
#include "PropertiesTest.moc"
