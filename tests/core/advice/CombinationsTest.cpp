#include "core/advice/Advise.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/HiddenCauses.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/project/fitting/Rewiring.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/PosteriorDraws.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"
#include "tests/support/TestRegistry.h"

using namespace icr;
using namespace icr::test;

namespace {

/// Two causes and a symptom, fitted from a table. In the rival graph, "b" is no cause.
Project crossedProject(bool hidden, bool given)
{
    Project project = fitSample(typedProject({{"a", "normal(0, 1)"},
                                              {"b", "normal(0, 1)"},
                                              {"y", "bernoulli(sigmoid(0.3 + 1.8*a + 1.2*b))"},
                                              {"s", "bernoulli(0.2 + 0.6*y)"}}),
                                400, Seed{5});
    project.provenSteps = false;
    for (const std::size_t at : {0U, 1U}) {
        project.variables[at].rule = {.step = 0.5, .min = -2.5, .max = 2.5};
    }
    const auto idOf = [&](std::size_t at) { return project.variables[at].id; };
    if (hidden) {
        project = must(refitOutdated(
            project, must(supposeHidden(project, {.strengths = {{idOf(0), 0.4}, {idOf(2), 0.8}}})),
            {}));
    }
    if (given) {
        project.classifier.kind = ClassifierKind::Formula;
        project.classifier.formula = "sigmoid(a + 0.5*b + 1.5*s - 1)";
    }
    const Project rival = must(refitOutdated(project, removeEdge(project, {idOf(1), idOf(2)}), {}));
    project = must(keepRival(project, "without b", rival));
    project.cautious = project.robust = true;
    return project;
}

/// Every action on the grid for one person and method, with each figure that a request may ask for.
class EveryAction {
public:
    struct Entry {
        Action action;
        double cost = 0;
        /// By the method, and then by its individualized form.
        std::array<double, 2> expected{}, lowerEnd{}, rival{};
    };

    EveryAction(const Context& context, const Safeguards& safeguards, const Values& person,
                Method method)
    {
        Forecast own = must(Forecast::of(context, person));
        Forecast other = must(Forecast::of(*safeguards.rivals.value()[0].context, person));
        PosteriorForecasts draws(
            *safeguards.draws.value(),
            must(Abduction::of(safeguards.draws.value()->contexts.front().model, person)));
        const std::array methods{method, !isForSubpopulation(method) ? method
                                         : aimsAtImprovement(method) ? Method::IcrIndividual
                                                                     : Method::CrIndividual};
        const ActionSpace space(context, person, method);
        Moves moves;
        std::ranges::transform(space.axes(), std::back_inserter(moves), &Axis::lowest);
        for (std::size_t carry = 0; carry < moves.size();) {
            Entry& entry = m_entries.emplace_back();
            space.translate(moves, entry.action);
            entry.cost = own.cost(entry.action);
            for (std::size_t form = 0; form < 2; ++form) {
                const Estimate estimate = must(own.confidence(entry.action, methods[form]));
                const Estimate there = must(other.confidence(entry.action, methods[form]));
                m_exact = m_exact && estimate.exact && there.exact;
                entry.expected[form] = estimate.value;
                entry.rival[form] = there.value;
                if (aimsAtImprovement(method)) {
                    entry.lowerEnd[form] =
                        draws
                            .interval(entry.action, scopeOfImprovement(methods[form]),
                                      estimate.value)
                            .low;
                }
            }
            for (carry = 0; carry < moves.size() && ++moves[carry] > space.axes()[carry].highest();
                 ++carry) {
                moves[carry] = space.axes()[carry].lowest();
            }
        }
    }

    const std::vector<Entry>& entries() const { return m_entries; }
    const Entry& of(const Action& action) const
    {
        return m_entries.at(static_cast<std::size_t>(
            std::ranges::find(m_entries, action, &Entry::action) - m_entries.begin()));
    }

    /// A sampled figure has a standard error of about 0.002.
    double tolerance() const { return m_exact ? 2e-4 : 0.008; }

private:
    std::vector<Entry> m_entries;
    bool m_exact = true;
};

/// For a cut, the rival counts with the chance at which the own graph has the same cut.
double assuredBy(const EveryAction::Entry& entry, const EveryAction::Entry& before,
                 const AdviceRequest& request)
{
    const bool cutsRisk = request.search.aim && !isBudget(request.search.aim);
    double lowest = 1;
    for (std::size_t form = 0; form < (cutsRisk ? 2 : 1); ++form) {
        const double left = (1 - entry.rival[form]) / (1 - before.rival[1]);
        const double rival = cutsRisk && request.search.method != Method::Ce
                                 ? std::max(0.0, 1 - left * (1 - before.expected[1]))
                                 : entry.rival[form];
        lowest = std::min({lowest, request.cautious ? entry.lowerEnd[form] : entry.expected[form],
                           request.robust ? rival : 1});
    }
    return lowest;
}

/// Empty if the recommendation is right.
std::string faultOf(const Recommendation& advice, const AdviceRequest& request,
                    const EveryAction& all, double threshold)
{
    const std::optional<Aim>& aim = request.search.aim;
    const double reached = assuredBy(all.of(advice.plan.action), all.of({}), request);
    const double slack = all.tolerance();
    if (std::abs(advice.plan.assured() - reached) > slack) {
        return fmt::format("it reports {}, and has {}", advice.plan.assured(), reached);
    }
    const double target = request.search.method == Method::Ce ? threshold
                          : aim ? 1 - (1 - all.of({}).expected[1]) * (1 - aim->value)
                                : request.search.targets[0];
    const bool found = advice.status != Status::Unreachable;
    if (isBudget(aim) ? advice.plan.cost > aim->value + 1e-9 : found && reached < target - slack) {
        return fmt::format("it misses its goal, with {} at a cost of {}", reached,
                           advice.plan.cost);
    }
    for (const EveryAction::Entry& entry : all.entries()) {
        const double other = assuredBy(entry, all.of({}), request);
        const bool better = isBudget(aim) ? entry.cost <= aim->value &&
                                                std::min(other, allButSure) > reached + slack
                            : found ? entry.cost < advice.plan.cost - 1e-9 && other > target + slack
                                    : other > std::min(target, reached) + slack;
        if (better) {
            return fmt::format("{} at a cost of {} beats {} at {}", other, entry.cost, reached,
                               advice.plan.cost);
        }
    }
    return {};
}

} // namespace

class CombinationsTest : public QObject {
    Q_OBJECT

private slots:
    void everyRequestIsRightOrRefusedByName_data()
    {
        QTest::addColumn<bool>("hidden");
        QTest::addColumn<bool>("given");
        QTest::newRow("plain") << false << false;
        QTest::newRow("a hidden cause") << true << false;
        QTest::newRow("a given classifier") << false << true;
        QTest::newRow("both") << true << true;
    }

    void everyRequestIsRightOrRefusedByName()
    {
        QFETCH(bool, hidden);
        QFETCH(bool, given);
        const Project project = crossedProject(hidden, given);
        const Scenario scenario = must(prepare(project));
        const Context& context = scenario.context;
        const Safeguards safeguards = must(safeguardsOfCriterion(project, scenario, {}));
        const Values person = scenario.rejected().at(hidden ? 1 : 0).values;
        const std::array<std::optional<Aim>, 3> aims{std::nullopt, Aim{Aim::Kind::Budget, 1.6},
                                                     Aim{Aim::Kind::RiskCut, 0.5}};
        int acted = 0;
        for (const Method method : allMethods) {
            const EveryAction all(context, safeguards, person, method);
            for (std::size_t choice = 0; choice < 4 * aims.size(); ++choice) {
                const AdviceRequest request{
                    {.method = method, .targets = {0.85}, .aim = aims[choice / 4]},
                    choice % 2 == 1,
                    choice % 4 >= 2};
                const auto advice = advise(person, context, safeguards, request);
                if (request.cautious && !aimsAtImprovement(method)) {
                    QVERIFY(!advice);
                    QCOMPARE(advice.error().cause->code, DiagnosticCode::CautionNeedsIcr);
                    continue;
                }
                const Recommendation own = must(advice).plans.at(0).recommendation;
                const std::string fault = faultOf(own, request, all, context.threshold);
                QVERIFY2(fault.empty(),
                         fmt::format("{}, choice {}: {}", nameOf(method), choice, fault).c_str());
                acted += own.status == Status::Found ? 1 : 0;
            }
        }
        // Of the 42 that are not refused.
        QVERIFY(acted >= 35);
    }

    void refusesACriterionThatHasNothingToGoOn()
    {
        const Project typed = typedProject({{"a", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(a))"}});
        const Context context = must(prepare(typed)).context;
        const auto refusal = [&](const AdviceRequest& request) {
            return advise(Values(2), context, {}, request).error().cause->code;
        };
        QCOMPARE(refusal({.cautious = true}), DiagnosticCode::NoPosterior);
        QCOMPARE(refusal({.robust = true}), DiagnosticCode::NoRivalGraph);
    }
};

ICR_TEST(CombinationsTest)
#include "CombinationsTest.moc"
