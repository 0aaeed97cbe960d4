#include "core/checks/Independence.h"
#include "core/classifier/TreeEnsemble.h"
#include "core/classifier/external/Binding.h"
#include "core/classifier/external/CalledFile.h"
#include "core/classifier/external/ExternalClassifier.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/reports/AuditCsv.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/ModelMatching.h"
#include "core/project/fitting/HeldColumns.h"
#include "core/study/Study.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"
#include <atomic>

using namespace icr;
using namespace icr::test;

namespace {

/// A cause, a symptom that is cheap to hide, and a group that nobody can leave.
Project symptomProject(const std::string& formula)
{
    Project project = typedProject({{"cause", "normal(0, 1)", {.cost = 5, .step = 0.1}},
                                    {"group", "bernoulli(0.5)", {.change = Permission::Locked}},
                                    {"y", "bernoulli(sigmoid(2*cause))"},
                                    {"symptom", "normal(0, 0.5) - 2*y", {.step = 0.1}}},
                                   2000);
    project.classifier.kind = ClassifierKind::Formula;
    project.classifier.formula = formula;
    return project;
}

} // namespace

class GivenClassifierTest : public QObject {
    Q_OBJECT

private slots:
    void aCalledModelGivesThePlansOfItsFormulaInBatchesAndWithoutAProof()
    {
        std::atomic<std::size_t> calls = 0;
        std::atomic<std::size_t> rows = 0;
        const auto file =
            calledFile("called", {.inputs = {{"symptom"}, {"cause"}}}, {false, false},
                       [&](std::span<const double> inputs) {
                           std::vector<double> scores(inputs.size() / 2);
                           for (std::size_t row = 0; row < scores.size(); ++row) {
                               scores[row] =
                                   1 / (1 + std::exp(inputs[2 * row] - inputs[2 * row + 1] + 1));
                           }
                           ++calls;
                           rows += scores.size();
                           return scores;
                       });
        const Project typed = symptomProject("sigmoid(cause - symptom - 1)");
        Project called = typed;
        called.classifier = {.kind = ClassifierKind::Imported,
                             .imported = must(matchModel(file, typed))};
        const Scenario ours = must(prepare(typed));
        const Scenario theirs = must(prepare(called));
        QVERIFY(calls <= 2);
        for (const Method method : {Method::Ce, Method::CrIndividual, Method::IcrIndividual}) {
            const auto planIn = [&](const Scenario& scenario) {
                return must(
                           findRecourse(scenario.context, ours.rejected().front().values, {method}))
                    .recommendations.front();
            };
            const Recommendation plan = planIn(theirs);
            CHECK_NEAR(plan.plan.cost, planIn(ours).plan.cost, 1e-9);
            CHECK_NEAR(plan.plan.acceptance.value, planIn(ours).plan.acceptance.value, 1e-9);
            QCOMPARE(plan.proof.kind == Proof::Kind::Complete, method == Method::IcrIndividual);
        }
        QVERIFY(rows > 20 * calls);
        CHECK_CONTAINS(errorOf(checkStorable(called)), "cannot be stored");
    }

    void formulaGivesItsValue()
    {
        const Context context =
            must(prepare(symptomProject("sigmoid(cause^2 - symptom - 2*(group = 1))"))).context;
        CHECK_NEAR(context.classifier->scoreOf(Values({1.5, 1, 0, -0.5})),
                   1 / (1 + std::exp(-0.75)), 1e-15);
        CHECK_CONTAINS(errorOf(prepare(symptomProject("cause - symptom"))), "not a probability");
        CHECK_CONTAINS(errorOf(prepare(symptomProject("sigmoid(y)"))), "is the outcome");
        CHECK_CONTAINS(errorOf(prepare(symptomProject("sigmoid(symtom)"))), "symtom");
    }

    void scorecardAcceptsItsCutOffFromEitherSide()
    {
        Project project = symptomProject({});
        project.classifier.kind = ClassifierKind::Scorecard;
        project.classifier.threshold = 0.9;
        for (const bool acceptsMore : {true, false}) {
            project.classifier.scorecard = {
                {{"cause >= 0.8", 0.1}, {"symptom < 0 and group = 0", 0.2}, {"group", 4}},
                0.3,
                acceptsMore};
            const Context context =
                must(prepare(must(parseProject(serializeProject(project))).project)).context;
            const auto accepts = [&](std::vector<double> person) {
                return context.classifier->scoreOf(Values(std::move(person))) >= context.threshold;
            };
            QVERIFY(accepts({1, 0, 0, -1}));
            CHECK_NEAR(pointsBehind(project.classifier.scorecard,
                                    context.classifier->scoreOf(Values({1, 1, 0, 1}))),
                       4.1, 1e-9);
            QCOMPARE(accepts({1, 1, 0, 1}), acceptsMore);
            QCOMPARE(accepts({0.7, 0, 0, -1}), !acceptsMore);
            const Recommendation best =
                must(findRecourse(context, Values({0.7, 0, 0, -1}), {Method::Ce}))
                    .recommendations.front();
            CHECK_NEAR(best.plan.cost, acceptsMore ? 0.5 : 0, 1e-9);
            QCOMPARE(best.proof.kind, Proof::Kind::Complete);
        }
    }

    void groupOnTheThresholdIsAcceptedWhateverTheRounding()
    {
        Project project = must(openProject("wcgs")).project;
        project.provenSteps = false;
        project.classifier.kind = ClassifierKind::Imported;
        project.classifier.imported = must(matchModel(
            must(readModelFile(sourcePath("tests/data/classifiers/heart-tree.onnx"))), project,
            std::vector<std::string>{"age0", "weight0", "sbp0", "chol0", "ncigs0", "dibpat0"}));
        const Scenario automatic = must(prepare(project));
        QCOMPARE(notesOnInputs(project, automatic.context.model).at(0).code,
                 DiagnosticCode::AutomaticThreshold);
        // A leaf of single precision falls short of the share that it stands for.
        const Person& middle = automatic.heldOut.front();
        const auto rejectedFrom = [&](double threshold) {
            project.classifier.threshold = threshold;
            const Scenario scenario = must(prepare(project));
            return scenario.rejects(*scenario.inRow(middle.row));
        };
        QVERIFY(!rejectedFrom(middle.score + 3e-8));
        QVERIFY(rejectedFrom(middle.score + 1e-5));
    }

    void columnOutsideTheGraphIsHeld()
    {
        Project project = must(openProject("wcgs")).project;
        project.provenSteps = false;
        project = removeVariables(project, {findVariable(project, "arcus0")->id});
        project.classifier.kind = ClassifierKind::Formula;
        project.classifier.formula = "sigmoid(8 - 0.03*chol0 - 3*arcus0)";
        project = must(holdColumns(project));
        const Scenario scenario = must(prepare(project));
        const Model& model = scenario.context.model;
        const NodeId held = model.graph().find("arcus0").value();
        const Diagnostic note = notesOnInputs(project, model).at(0);
        QVERIFY(note.code == DiagnosticCode::InputsHeld && note.variables.at(0) == "arcus0");
        const std::vector<Person> people = scenario.rejected();
        for (const Person& person : std::span(people).first(5)) {
            CHECK_NEAR(person.score,
                       1 / (1 + std::exp(0.03 * person.values[model.graph().find("chol0").value()] +
                                         3 * person.values[held] - 8)),
                       1e-12);
            const Action action = must(findRecourse(scenario.context, person.values, {Method::Ce}))
                                      .recommendations[0]
                                      .plan.action;
            QCOMPARE(std::ranges::count(action, held, &Change::node), 0);
        }
        for (const IndependenceTest& test : must(testIndependences(project, model)).tests) {
            QVERIFY(claimOf(test, model).find("arcus0") == std::string::npos);
        }
    }

    void studySaysThatItCannotBeTrainedAgain()
    {
        const StudyResults results = must(runStudy(
            {symptomProject("sigmoid(-symptom - 1)")},
            {.methods = {Method::Ce}, .individuals = 3, .runs = 2, .rounds = 2}, Threads::One));
        QCOMPARE(results.warnings.size(), 1U);
        CHECK_CONTAINS(results.warnings[0].c_str(), "cannot be trained again");
    }

    void auditFindsTheSymptomAndTheGroupThatIsShutOut()
    {
        const Project project = symptomProject("(group = 0) * sigmoid(-symptom - 1)");
        const Scenario scenario = must(prepare(project));
        const Model& model = scenario.context.model;
        const GamingAudit audit = must(auditGaming(project, scenario, 60));
        const std::vector<StuckGroup> groups =
            stuckByGroup(audit, model, usualGroup(project, model));
        QCOMPARE(groups.size(), 2U);
        QCOMPARE(groups[0].people + groups[1].people, 60U);
        QVERIFY(groups[0].people > 0 && groups[0].stuck == 0 &&
                groups[1].stuck == groups[1].people);
        QCOMPARE(audit.gaming, groups[0].people);
        QCOMPARE(audit.routes.size(), 1U);
        QCOMPARE(model.name(audit.routes[0].feature), "symptom");
        CHECK_NEAR(audit.cheapest.improvement, audit.favourableBefore, 1e-9);
        QVERIFY(audit.honest.improvement >= 0.9 &&
                audit.honest.medianCost > audit.cheapest.medianCost);
        // The symptom's two normal distributions lie four deviations apart.
        QVERIFY(audit.standIns->onAll.auc > 0.99 && audit.standIns->onCauses.auc < 0.9);
        CHECK_CONTAINS(auditAsCsv(audit, model, nodeAt(1)).c_str(),
                       QString("no_way,group: 1,1,%1").arg(groups[1].people));
    }

    void honestAdviceIsNotCheapForLeavingPeopleRejected()
    {
        Project project = symptomProject("sigmoid(2*cause - 3)");
        project.aim = {Aim::Kind::RiskCut, 0.05};
        const auto audit = [&] { return must(auditGaming(project, must(prepare(project)), 20)); };
        // The one cause is all that the classifier reads, so both plans must take it to 1.5.
        const GamingAudit both = audit();
        QVERIFY(both.compared >= 15 && both.honest.acceptance == 1);
        QVERIFY(both.honest.medianCost >= both.cheapest.medianCost);
        project.accepted = 0;
        const GamingAudit improving = audit();
        QVERIFY(improving.honest.medianCost < improving.cheapest.medianCost / 2);
    }

    void aWayToAcceptanceIsAsLikelyAsTheTargetUnderASmallAimToo()
    {
        // Only the cause can move, and the symptom that is read then follows by chance.
        Project project = symptomProject("sigmoid(-symptom - 1)");
        project.variables[3].rule.change = Permission::Locked;
        project.aim = {Aim::Kind::RiskCut, 0.1};
        const GamingAudit audit = must(auditGaming(project, must(prepare(project)), 10));
        QVERIFY(audit.compared >= 8 && audit.cheapest.acceptance >= project.target);
    }

    void auditClearsAClassifierOfTheCause()
    {
        const Project project = symptomProject("sigmoid(2*cause - 3)");
        const GamingAudit audit =
            must(auditGaming(project, must(prepare(project)), 40, {Threads::One}));
        QVERIFY(audit.withWay == 40 && audit.gaming < 4);
        std::stop_source stop;
        stop.request_stop();
        QCOMPARE(auditGaming(project, must(prepare(project)), 40, {.stop = stop.get_token()})
                     .error()
                     .kind,
                 ErrorKind::Cancelled);
    }

    void boostingNearsTheTrueChances()
    {
        Project project =
            typedProject({{"a", "normal(0, 1)"},
                          {"b", "categorical(0.3, 0.3, 0.4)"},
                          {"y", "bernoulli(sigmoid(pick(b, 2, -2, 1) * (2*(a > 0) - 1)))"}},
                         20'000);
        project.variables[1].definition.ordered = false;
        project.classifier.kind = ClassifierKind::Boosted;
        const Context context = must(prepare(project)).context;
        for (const auto& [level, slope] : {std::pair(0.0, 2.0), {1, -2}, {2, 1}}) {
            for (const double a : {-1, 1}) {
                CHECK_NEAR(context.classifier->scoreOf(Values({a, level, 0})),
                           1 / (1 + std::exp(-slope * a)), 0.05);
            }
        }
    }

    void everyTrainedKindReadsOnlyItsFeatures()
    {
        Project project = symptomProject({});
        for (const ClassifierKind kind :
             {ClassifierKind::Logistic, ClassifierKind::Forest, ClassifierKind::Boosted}) {
            for (const bool causesOnly : {true, false}) {
                project.classifier = {.kind = kind,
                                      .causesOnly = causesOnly,
                                      .ignored = {causesOnly ? "group" : "cause"}};
                const auto classifier =
                    must(prepare(must(parseProject(serializeProject(project))).project))
                        .context.classifier;
                const double score = classifier->scoreOf(Values({-1, 0, 0, 0}));
                QCOMPARE(classifier->scoreOf(Values({-1, 0, 0, -2})) == score, causesOnly);
                QCOMPARE(classifier->scoreOf(Values({2, 0, 0, 0})) == score, !causesOnly);
            }
        }
    }

    /// Large enough for the batch to go by bins, with values on the cuts.
    void batchOfTreesAgreesWithWalkingThem()
    {
        Random random(Seed{5});
        const auto value = [&] { return static_cast<double>(random.below(40)) / 4; };
        std::vector<DecisionTree> trees(21, DecisionTree(63));
        for (DecisionTree& tree : trees) {
            for (std::uint32_t at = 0; at < tree.size(); ++at) {
                tree[at] = {at < 31 ? 2 * at + 1 : 0, nodeAt(random.below(3)), false, value()};
            }
        }
        std::array<std::array<double, batchSize>, 2> columns{};
        std::ranges::for_each(columns, [&](auto& column) { std::ranges::generate(column, value); });
        const PerNode<Lanes> inputs({{columns[0].data()}, Lanes::of(5), {columns[1].data()}});
        for (const std::size_t count : {batchSize, std::size_t{37}}) {
            Scratch room;
            const Lanes sums = TreeEnsemble(trees, 3).sum(inputs, room.first(count));
            for (std::size_t lane = 0; lane < count; ++lane) {
                double sum = 0;
                for (const DecisionTree& tree : trees) {
                    std::size_t at = 0;
                    while (at < 31) {
                        at = 2 * at + (inputs[tree[at].feature][lane] <= tree[at].value ? 1 : 2);
                    }
                    sum += tree[at].value;
                }
                QCOMPARE(sums[lane], sum);
            }
        }
    }
};

ICR_TEST(GivenClassifierTest)
#include "GivenClassifierTest.moc"
