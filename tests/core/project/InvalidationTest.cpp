#include "core/project/document/Invalidation.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

class InvalidationTest : public QObject {
    Q_OBJECT

    /// What a user would see of the first rejected person.
    static std::string figuresOf(const Scenario& scenario)
    {
        const Person person = scenario.rejected().at(0);
        const Plan plan =
            must(findRecourse(scenario.context, person.values, {Method::CrIndividual}))
                .recommendations[0]
                .plan;
        return fmt::format("{} {} {} {} {}", person.row, person.score, plan.cost,
                           plan.improvement.value, plan.acceptance.value);
    }

private slots:
    /// The truth is what preparing from nothing gives.
    void keepsExactlyWhatAnEditLeavesAlone()
    {
        constexpr Invalidation model{.model = true, .classifier = true};
        const std::vector<std::pair<std::function<void(Project&)>, Invalidation>> edits{
            {[](Project& own) { own.variables[2].definition.equation = "y + normal(0, 1)"; },
             model},
            {[](Project& own) { own.seed = Seed{5}; }, model},
            {[](Project& own) { own.rows = 500; }, model},
            {[](Project& own) { own.classifier.threshold = 0.7; }, {.classifier = true}},
            {[](Project& own) { own.variables[2].rule.cost = 3; }, {.rules = true}},
            {[](Project& own) { own.variables[2].rule.change = Permission::Locked; },
             {.rules = true}},
            {[](Project& own) { own.search.localSearch = false; }, {.search = true}},
            {[](Project& own) { own.target = 0.8; }, {.aim = true}},
            {[](Project& own) { own.cautious = true; }, {.criterion = true}},
            {[](Project& own) { own.robust = true; }, {.criterion = true}},
            {[](Project& own) { own.variables[0].label = "Skill"; },
             {.presentation = true, .words = true}},
            {[](Project& own) { own.presets.push_back({"mine"}); }, {.presentation = true}}};
        const Project before = badgeProject();
        const Scenario scenario = must(prepare(before));
        QVERIFY(invalidatedBy(before, before) == Invalidation());
        for (const auto& [edit, expected] : edits) {
            Project after = before;
            edit(after);
            QVERIFY(invalidatedBy(before, after) == expected);
            const Scenario again = must(prepareAgain(after, before, scenario));
            QCOMPARE(figuresOf(again), figuresOf(must(prepare(after))));
            QCOMPARE(figuresOf(again) != figuresOf(scenario), expected.scenario());
            QCOMPARE(again.context.classifier != scenario.context.classifier, expected.classifier);
        }
    }

    void aBadRuleIsStillRefused()
    {
        const Project before = badgeProject();
        Project after = before;
        after.variables[0].rule.cost = -1;
        CHECK_CONTAINS(errorOf(prepareAgain(after, before, must(prepare(before)))), "skill");
    }

    void cancellingKeepsItsKindUnderAnyPlace()
    {
        const std::stop_source source;
        source.request_stop();
        const Error error = prepare(shippedProject("wcgs"), source.get_token()).error();
        QCOMPARE(failAt("wcgs", error).value().kind, ErrorKind::Cancelled);
        QCOMPARE(prepare(shippedProject("5var-skill"), source.get_token()).error().kind,
                 ErrorKind::Cancelled);
        QCOMPARE(prepare(Project()).error().kind, ErrorKind::BadInput);
    }
};

ICR_TEST(InvalidationTest)
#include "InvalidationTest.moc"
