#include "core/project/editing/Editing.h"
#include "core/advice/Advise.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/project/document/Scenario.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/editing/EquationText.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/Obstacles.h"
#include "core/project/editing/OutdatedFits.h"
#include "core/recourse/Recourse.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class EditingTest : public QObject {
    Q_OBJECT

    static Project typed(std::string_view text, std::string outcome = {})
    {
        Project project = readEquationText({}, text).project.value();
        project.outcome = std::move(outcome);
        return project;
    }

    static VariableId id(const Project& project, std::string_view name)
    {
        return findVariable(project, name)->id;
    }

    static std::string equation(const Project& project, std::string_view name)
    {
        return findVariable(project, name)->definition.equation;
    }

    static void checkRuns(Project project)
    {
        project.rows = 600;
        const auto scenario = prepare(project);
        QVERIFY2(scenario, (equationText(project) + errorOf(scenario).toStdString()).c_str());
        const std::vector<Person> rejected = scenario->rejected();
        QVERIFY2(rejected.size() > 15 && rejected.size() < 285, equationText(project).c_str());
        const Recourse recourse =
            must(findRecourse(scenario->context, rejected.front().values,
                              requestOf(project, must(buildModel(project))).search));
        QVERIFY2(recourse.recommendations.front().status != Status::Unreachable,
                 equationText(project).c_str());
    }

    static Diagram tangledDiagram()
    {
        Diagram diagram;
        for (const char* name : {"a", "b", "c", "y", "hidden"}) {
            must(diagram.addNode(name));
        }
        const auto edge = [&](std::size_t from, std::size_t to, EdgeType type) {
            must(diagram.addEdge({nodeAt(from), nodeAt(to), type}));
        };
        edge(1, 0, EdgeType::Directed);
        edge(0, 1, EdgeType::Directed);
        edge(4, 2, EdgeType::Directed);
        edge(0, 4, EdgeType::Directed);
        edge(1, 3, EdgeType::Directed);
        edge(0, 2, EdgeType::Bidirected);
        edge(2, 3, EdgeType::Undirected);
        diagram.markLatent(nodeAt(4));
        return diagram;
    }

private slots:
    void sketchesBrokenEquationsAndCycles()
    {
        const Project project = typed("a = c + normal(0, 1)\nb = a + (\nc = b + normal(0, 1)\n"
                                      "y = bernoulli(sigmoid(c))\ne = y + yy + normal(0, 1)\n"
                                      "o = a + normal(0, 1)",
                                      "y");
        const Sketch sketch(project);
        QCOMPARE(sketch.edges().size(), 6U);
        QCOMPARE(sketch.cyclicEdges().size(), 3U);
        using enum CausalRole;
        const std::vector roles{Cause, Cause, Cause, Outcome, Effect, Other};
        QVERIFY(std::ranges::equal(sketch.nodes(), roles, {}, &SketchNode::role));
        CHECK_CONTAINS(sketch.nodes()[0].error->message.c_str(), R"("c" → "a" → "b" → "c")");
        QCOMPARE(sketch.nodes()[4].error->range.begin, 4U);
        QCOMPARE(sketch.nodes()[4].error->range.end, 6U);
        QVERIFY(!sketch.nodes()[5].error);
    }

    void refusesArrowThatClosesCycle()
    {
        const Project project =
            typed("a = normal(0, 1)\nb = a + normal(0, 1)\nc = a + b + normal(0, 1)");
        const VariableId a = id(project, "a");
        const VariableId c = id(project, "c");
        CHECK_CONTAINS(errorOf(addArrow(project, c, a)), R"("c" → "a" → "c")");
        CHECK_CONTAINS(errorOf(addArrow(project, a, a)), R"("a" → "a")");
        CHECK_CONTAINS(errorOf(directEdge(project, {a, c}, c)), R"("c" → "a" → "b" → "c")");
        QVERIFY(must(addArrow(project, a, c)) == project);
        const Project reversed = must(directEdge(project, {id(project, "b"), c}, c));
        QCOMPARE(equation(reversed, "b"), "a + 0.8*c + normal(0, 1)");
        QCOMPARE(equation(reversed, "c"), "a + normal(0, 1)");
    }

    void scalesTermToItsCause()
    {
        Project project = typed("age = normal(45, 10)\ny = bernoulli(0.5)", "y");
        project = must(addArrow(project, id(project, "age"), id(project, "y")));
        CHECK_CONTAINS(equation(project, "y").c_str(), "bernoulli(sigmoid(0.2*(age - ");
        checkRuns(project);
    }

    void removingArrowRestoresTypedEquation()
    {
        const Project project = must(openProject("5var-skill")).project;
        const SketchEdge edge{id(project, "degree"), id(project, "nr_commits")};
        const Project connected = must(addArrow(project, edge.from, edge.to));
        QVERIFY(Sketch(connected).contains(edge));
        QVERIFY(removeEdge(connected, edge) == project);
    }

    void removingVariableLeavesValidModel()
    {
        for (const char* name : {"5var-skill", "7var-covid", "wcgs"}) {
            const Project project = must(openProject(name)).project;
            const Sketch whole(project);
            for (const ProjectVariable& variable : project.variables) {
                const Sketch rest(removeVariables(project, {variable.id}));
                std::vector<SketchEdge> expected = whole.edges();
                std::erase_if(expected, [&](const SketchEdge& edge) {
                    return edge.from == variable.id || edge.to == variable.id;
                });
                QVERIFY(std::ranges::is_permutation(rest.edges(), expected));
                QVERIFY(std::ranges::none_of(
                    rest.nodes(), [](const SketchNode& node) { return node.error.has_value(); }));
            }
        }
    }

    void renamingCarriesEquationsOutcomeAndColumn()
    {
        const Project project = must(openProject("wcgs")).project;
        Project renamed = must(renameVariable(project, id(project, "chd69"), " heart `ok` "));
        renamed = must(renameVariable(renamed, id(project, "age0"), "normal"));
        QCOMPARE(renamed.outcome, "heart `ok`");
        QCOMPARE(must(prepare(renamed)).quality.auc, must(prepare(project)).quality.auc);
        QVERIFY(outdatedFits(project, renamed).empty());
        CHECK_CONTAINS(errorOf(renameVariable(project, id(project, "age0"), "sbp0")), "already");
        CHECK_CONTAINS(errorOf(renameVariable(project, id(project, "age0"), " ")), "needs a name");
    }

    void tellsWhichFitsAreOutdated()
    {
        const Project project = must(openProject("wcgs")).project;
        const VariableId arcus = id(project, "arcus0");
        const Project connected = must(addArrow(project, id(project, "height0"), arcus));
        QCOMPARE(outdatedFits(project, connected), std::vector{arcus});

        const std::string text = equationText(project);
        const Project cut = *readEquationText(project, text.substr(text.find('\n'))).project;
        QVERIFY(outdatedFits(project, cut).empty());

        const Project without = removeVariables(project, {arcus});
        const Project restored = must(addVariable(without, std::nullopt));
        QCOMPARE(restored.variables.back().definition.name, "arcus0");
        QCOMPARE(outdatedFits(without, restored), std::vector{restored.variables.back().id});
        CHECK_CONTAINS(errorOf(markOutcome(project, id(project, "sbp0"))), "cut-off");
    }

    void changingKindKeepsTypedScore()
    {
        const Project project = typed("a = normal(0, 1)\nb = 1 - a^2 + normal(0, 2)\n"
                                      "c = 5*b + normal(0, 1)\nd = 1000*a + normal(9, 1)");
        const Project marked = must(markOutcome(project, id(project, "b")));
        QCOMPARE(equation(marked, "b"), "bernoulli(sigmoid(1 - a^2))");
        QCOMPARE(equation(marked, "c"), equation(project, "c"));
        CHECK_CONTAINS(errorOf(changeKind(marked, id(project, "b"), ValueKind::Whole)), "outcome");
        QCOMPARE(equation(must(markOutcome(project, id(project, "d"))), "d"),
                 "bernoulli(sigmoid((1000*a)/1000))");
    }

    void anyDrawnGraphRuns()
    {
        for (std::uint64_t trial = 0; trial < 25; ++trial) {
            Random random(Seed{trial});
            const std::size_t count = 2 + random.below(7);
            Project project;
            for (std::size_t at = 0; at < count; ++at) {
                project = must(addVariable(project, std::nullopt));
            }
            const auto any = [&] { return project.variables[random.below(count)].id; };
            const VariableId outcome = project.variables[1].id;
            project = must(addArrow(project, project.variables[0].id, outcome));
            const std::size_t steps = 3 * count;
            const std::size_t marking = random.below(steps);
            for (std::size_t step = 0; step < steps; ++step) {
                const VariableId first = any();
                project = (random.below(3) == 0
                               ? changeKind(project, first, static_cast<ValueKind>(random.below(5)))
                               : addArrow(project, first, any()))
                              .value_or(project);
                project = step == marking ? must(markOutcome(project, outcome)) : project;
            }
            checkRuns(project);
        }
    }

    void denseDiagramRuns()
    {
        constexpr std::size_t count = 25;
        Diagram diagram;
        for (std::size_t to = 0; to < count; ++to) {
            must(diagram.addNode(fmt::format("v {}", to)));
            for (std::size_t from = 0; from < to; ++from) {
                must(diagram.addEdge({nodeAt(from), nodeAt(to)}));
            }
        }
        diagram.markOutcome(nodeAt(count - 3));
        checkRuns(projectFromDiagram(diagram));
    }

    void diagramSurvivesProject()
    {
        const Diagram diagram = tangledDiagram();
        const Diagram again = must(diagramOf(projectFromDiagram(diagram)));
        QVERIFY(again.nodes() == diagram.nodes());
        QVERIFY(std::ranges::is_permutation(again.edges(), diagram.edges()));
    }

    void spreadsDiagramOverCanvas()
    {
        Diagram diagram;
        diagram.setPosition(must(diagram.addNode("a")), {0, 0});
        diagram.setPosition(must(diagram.addNode("b")), {0.1, 0});
        diagram.setPosition(must(diagram.addNode("c")), {0.1, 0.2});
        const auto positions = canvasPositions(diagram);
        QVERIFY(positions[1]->x > 60 && positions[1]->x < 200);
        CHECK_NEAR(positions[2]->y, 2 * positions[1]->x, 1);
    }

    void remediesLeadToProjectThatRuns()
    {
        for (const bool first : {true, false}) {
            Project project = projectFromDiagram(tangledDiagram());
            QCOMPARE(obstaclesOf(project, Sketch(project), 10).size(), 5U);
            for (int step = 0; step < 5; ++step) {
                QVERIFY(!prepare(project));
                const auto remedies = obstaclesOf(project, Sketch(project), 1).at(0).remedies;
                project = must((first ? remedies.front() : remedies.back()).apply(project));
            }
            QVERIFY(obstaclesOf(project, Sketch(project), 10).empty());
            checkRuns(project);
        }
    }

    void textReadsBackUnchanged()
    {
        for (const char* name : {"5var-skill", "7var-covid", "wcgs"}) {
            const Project project = must(openProject(name)).project;
            const TextReading reading = readEquationText(project, equationText(project));
            QVERIFY(reading.errors.empty());
            QVERIFY(reading.project == project);
        }
    }

    void textRenamesAddsAndRemoves()
    {
        Project base = typed("a = normal(0, 1)\ny = bernoulli(sigmoid(a))\nz = normal(0, 1)", "y");
        base.variables[0].rule.cost = 7;
        const Project project =
            readEquationText(base, "my age = normal(0, 1)\r\n\r\nnew = gamma(1, 1)\r\n"
                                   "y = bernoulli(sigmoid(a))")
                .project.value();
        QCOMPARE(equationText(project),
                 "`my age` = normal(0, 1)\nnew = gamma(1, 1)\ny = bernoulli(sigmoid(`my age`))\n");
        QCOMPARE(project.variables[0].rule.cost, 7);
        QVERIFY(findVariable(project, id(base, "z")) == nullptr);
    }

    void pastedModelInheritsNothing()
    {
        const Project base = must(openProject("wcgs")).project;
        const Project project =
            readEquationText(base, "a = normal(0, 1)\nb = a + normal(0, 1)").project.value();
        QVERIFY(project.table == base.table);
        for (const ProjectVariable& variable : project.variables) {
            QVERIFY(variable.rule == ActionRule() && variable.definition.domain == Domain());
        }
    }

    void swappingFavourableLevelKeepsTheModel()
    {
        const Project project = typed("a = normal(0, 1)\ny = bernoulli(sigmoid(1 + a))\n"
                                      "e = 4*y + exp(1 - y) + normal(0, 0.1)",
                                      "y");
        const Project swapped = must(swapFavourableLevel(project));
        const auto mean = [](const Project& model, std::string_view name) {
            return summarize(must(valuesOf(model, id(model, name), 20'000))).mean;
        };
        // Four standard errors of a difference.
        CHECK_NEAR(mean(swapped, "y"), 1 - mean(project, "y"), 0.02);
        CHECK_NEAR(mean(swapped, "e"), mean(project, "e"), 0.045);
        QCOMPARE(equationText(must(swapFavourableLevel(swapped))), equationText(project));

        const Project wcgs = must(openProject("wcgs")).project;
        const Project ill = must(swapFavourableLevel(wcgs));
        CHECK_NEAR(mean(ill, "chd69"), 1 - mean(wcgs, "chd69"), 1e-12);
        QCOMPARE(ill.table->find("chd69")->levels.back(), "1");
        CHECK_NEAR(*must(prepare(ill)).quality.auc, *must(prepare(wcgs)).quality.auc, 1e-6);
    }

    void textErrorsPointAtTheirPlace()
    {
        const auto marked = [](std::string_view text) {
            const TextRange range = readEquationText({}, text).errors.at(0).range;
            return std::string(text.substr(range.begin, range.end - range.begin));
        };
        QCOMPARE(marked("ä = normal(0, 1)\nb =  ä + zz + normal(0, 1)"), "zz");
        QCOMPARE(marked("a = normal(0, 1)\n nonsense "), "nonsense");
        QCOMPARE(marked("a = normal(0, 1)\n`a` = normal(0, 1)"), "`a`");
        QVERIFY(!readEquationText({}, "nonsense").project);
    }
};

ICR_TEST(EditingTest)
#include "EditingTest.moc"
