#include "core/base/DiagnosticWords.h"
#include "core/discover/EquivalenceClass.h"
#include "core/discover/FamilyScore.h"
#include "core/discover/ProjectSuggestion.h"
#include "core/project/fitting/Rewiring.h"
#include "tests/support/Checks.h"
#include "tests/support/Confounded.h"
#include "tests/support/PlainModels.h"

#include <numeric>

using namespace icr;
using namespace icr::test;

namespace {

std::vector<Column> columnsSampledFrom(const std::vector<TypedVariable>& variables,
                                       std::optional<Seed> seed = {})
{
    Project project = typedProject(variables);
    project.seed = seed.value_or(project.seed);
    return must(withTable(project, {})).table->columns;
}

QString edgesOf(const GraphSuggestion& suggestion, const std::vector<Column>& columns)
{
    QStringList edges;
    for (const auto& [edge, support] : suggestion.edges) {
        edges << QString::fromStdString(fmt::format("{}{}{}", columns[indexOf(edge.from)].name,
                                                    edgeSymbol(edge.type),
                                                    columns[indexOf(edge.to)].name));
    }
    return edges.join(' ');
}

std::vector<Column> mixedColumns()
{
    return columnsSampledFrom({{"a", "normal(0, 1)"},
                               {"b", "a^2 + normal(0, 1)"},
                               {"c", "categorical(0.3, 0.3, 0.4)", {}, false},
                               {"d", "tanh(b - 1) + pick(c, 0, 1, -1) + normal(0, 0.7)"},
                               {"y", "bernoulli(sigmoid(1.5*d))"},
                               {"e", "normal(0, 1)"}});
}

std::set<std::array<std::size_t, 3>> collidersOf(const std::vector<ColumnSet>& parents)
{
    std::set<std::array<std::size_t, 3>> colliders;
    for (std::size_t effect = 0; effect < parents.size(); ++effect) {
        for (std::size_t a = 0; a < parents.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (parents[effect][a] && parents[effect][b] && !parents[a][b] && !parents[b][a]) {
                    colliders.insert({a, b, effect});
                }
            }
        }
    }
    return colliders;
}

/// The parents that all orders agree on which give the same colliders and keep to the limits.
std::vector<ColumnSet> compelledByEnumeration(const std::vector<ColumnSet>& parents,
                                              const ArrowLimits& limits)
{
    std::vector<ColumnSet> shared = parents;
    std::vector<std::size_t> place(parents.size());
    std::iota(place.begin(), place.end(), std::size_t{0});
    do {
        std::vector<ColumnSet> other(parents.size());
        bool allowed = true;
        for (std::size_t a = 0; a < parents.size(); ++a) {
            for (std::size_t b = 0; b < parents.size(); ++b) {
                other[b][a] = (parents[a][b] || parents[b][a]) && place[a] < place[b];
                allowed = allowed && (!other[b][a] || limits.allows(a, b));
            }
        }
        if (allowed && collidersOf(other) == collidersOf(parents)) {
            std::ranges::transform(shared, other, shared.begin(), std::bit_and());
        }
    } while (std::ranges::next_permutation(place).found);
    return shared;
}

} // namespace

class SuggestionTest : public QObject {
    Q_OBJECT

private slots:
    void equivalenceClassMatchesEnumeration()
    {
        Random random(Seed{1});
        for (int turn = 0; turn < 150; ++turn) {
            const std::vector<ColumnSet> none(6);
            std::vector<ColumnSet> parents = none;
            ArrowLimits limits{none, none, none};
            for (std::size_t effect = 0; effect < parents.size(); ++effect) {
                for (std::size_t cause = 0; cause < effect; ++cause) {
                    parents[effect][cause] = random.chance(0.55);
                    limits.forbidden[cause][effect] = turn % 2 == 1 && random.chance(0.2);
                }
            }
            QVERIFY(compelledParents(parents, limits) == compelledByEnumeration(parents, limits));
        }
    }

    void findsCurvesAndLevelsAndLeavesOpenWhatIsOpen()
    {
        const std::vector<Column> columns = mixedColumns();
        const GraphSuggestion suggestion = must(suggestGraph(columns, {}));
        QCOMPARE(edgesOf(suggestion, columns), "a--b b->d c->d d->y");
        QVERIFY(std::ranges::all_of(suggestion.edges,
                                    [](const SuggestedEdge& edge) { return edge.support > 0.9; }));
        QCOMPARE(edgesOf(must(suggestGraph(columns, {.tiers = {0, 1, {}, {}, {}, {}}})), columns),
                 "a->b b->d c->d d->y");
    }

    void supportTellsAWeakEdgeAndIgnoresTheThreads()
    {
        const std::vector<Column> columns =
            columnsSampledFrom({{"a", "normal(0, 1)"},
                                {"b", "0.02*a + normal(0, 1)"},
                                {"y", "bernoulli(sigmoid(0.16*b))"}});
        const PriorKnowledge none;
        const SuggestedEdge weak = must(suggestGraph(columns, none)).edges.at(0);
        QVERIFY(weak.support > 0.3 && weak.support < 1);
        QCOMPARE(must(suggestGraph(columns, none, {}, {Threads::One})).edges.at(0).support,
                 weak.support);
    }

    void aSlightBendDoesNotBuryAClearLine()
    {
        for (const double bend : {0.04, 0.06, 0.08, 0.1}) {
            const auto columns =
                columnsSampledFrom({{"x", "normal(0, 1)"},
                                    {"w", fmt::format("0.14*x + {}*x^2 + normal(0, 1)", bend)},
                                    {"y", "bernoulli(0.5)"}});
            QCOMPARE(edgesOf(must(suggestGraph(columns, {}, {0})), columns), "x--w");
        }
    }

    void warnsOfAnArrowIntoAge()
    {
        const auto columns = columnsSampledFrom(
            {{"x", "normal(0, 1)"}, {"age", "x + normal(0, 1)"}, {"y", "bernoulli(0.5)"}});
        QCOMPARE(must(suggestGraph(columns, {.tiers = {0, 1, 1}}, {0})).notes.at(0).code,
                 DiagnosticCode::ArrowIntoUnchangeable);
    }

    void knowledgeAlwaysHolds()
    {
        const std::vector<Column> columns = mixedColumns();
        Random random(Seed{2});
        for (int held = 0; held < 40;) {
            const auto anyEdge = [&] {
                return Edge{nodeAt(random.below(6)), nodeAt(random.below(6))};
            };
            PriorKnowledge knowledge{
                {}, {anyEdge(), anyEdge()}, {anyEdge(), anyEdge(), anyEdge(), anyEdge()}};
            while (knowledge.tiers.size() < 6) {
                knowledge.tiers.push_back(random.chance(0.3) ? std::nullopt
                                                             : std::optional(random.below(3)));
            }
            const auto suggestion = suggestGraph(columns, knowledge, {.resamples = 0});
            if (!suggestion) {
                CHECK_CONTAINS(errorOf(suggestion), "is required, but");
                continue;
            }
            ++held;
            for (const auto [cause, effect] : knowledge.required) {
                QCOMPARE(std::ranges::count(suggestion->edges, DiagramEdge{cause, effect},
                                            &SuggestedEdge::edge),
                         1);
            }
            const auto breaks = [&](NodeId cause, NodeId effect) {
                const auto late = knowledge.tiers[indexOf(effect)];
                return std::ranges::count(knowledge.forbidden, Edge{cause, effect}) > 0 ||
                       (late && knowledge.tiers[indexOf(cause)] > late);
            };
            for (const auto& [edge, support] : suggestion->edges) {
                QVERIFY(!breaks(edge.from, edge.to) &&
                        (edge.type == EdgeType::Directed || !breaks(edge.to, edge.from)));
            }
        }
    }

    void aCauseThatBendsALittleDoesNotLoseToItsStandIn()
    {
        const std::vector<Column> columns =
            columnsSampledFrom({{"a", "normal(0, 1)"},
                                {"b", "a + normal(0, 0.35)"},
                                {"c", "0.4*a + 0.075*a^2 + normal(0, 1)"},
                                {"y", "bernoulli(0.5)"}});
        const ScoredColumns scored(columns);
        FamilyScore score(scored);
        const ColumnSet cause = ColumnSet().set(0);
        QVERIFY(score.regress(2, cause).parameters > 1);
        QVERIFY(score.of(2, cause) > score.of(2, ColumnSet().set(1)));
    }

    void aCauseWhoseBendRunsThroughAnotherParentDoesNotLoseToItsStandIn()
    {
        int tempted = 0;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const std::vector<Column> columns =
                columnsSampledFrom({{"a", "normal(0, 1)"},
                                    {"b", "a + 0.25*a^2 + normal(0, 0.35)"},
                                    {"c", "a^2 + normal(0, 3)"},
                                    {"d", "0.2*a + 0.05*c + normal(0, 1)"},
                                    {"y", "bernoulli(0.5)"}},
                                   Seed{seed});
            const ScoredColumns scored(columns);
            FamilyScore score(scored);
            const auto beside = [&](std::size_t parent) {
                return score.of(3, ColumnSet().set(2).set(parent));
            };
            tempted += beside(1) > beside(0) ? 1 : 0;
            const PriorKnowledge knowledge{.tiers = {0, 1, 1, 2, 3}};
            const QString edges =
                edgesOf(must(suggestGraph(columns, knowledge, {.resamples = 0})), columns);
            QVERIFY2(edges.contains("a->d") && !edges.contains("b->d"), qPrintable(edges));
        }
        QVERIFY(tempted > 0);
    }

    void slightBendsFavourNoOrderOfACompleteGraph()
    {
        int judged = 0;
        for (const char* effect :
             {"0.4*a + 0.03*a^2 + normal(0, 1)", "0.4*a + 0.04*a^2 + normal(0, 1)",
              "0.4*a + 0.05*a^2 + normal(0, 1)", "0.4*a + 0.06*a^2 + normal(0, 1)"}) {
            const std::vector<Column> columns =
                columnsSampledFrom({{"a", "normal(0, 1)"},
                                    {"b", "a - 0.05*a^2 + normal(0, 0.2)"},
                                    {"c", effect},
                                    {"y", "bernoulli(0.5)"}});
            const ScoredColumns scored(columns);
            FamilyScore score(scored);
            const auto bends = [&](std::size_t child, std::size_t parent) {
                return score.regress(child, ColumnSet().set(parent)).parameters > 1;
            };
            if (!bends(1, 0) || !bends(2, 0) || !bends(2, 1)) {
                continue;
            }
            ++judged;
            std::array<std::size_t, 3> order{0, 1, 2};
            const auto total = [&] {
                return score.of(order[1], ColumnSet().set(order[0])) +
                       score.of(order[2], ColumnSet().set(order[0]).set(order[1]));
            };
            const double first = total();
            while (std::ranges::next_permutation(order).found) {
                QVERIFY2(std::abs(total() - first) < 2,
                         qPrintable(QString::number(total() - first)));
            }
        }
        QVERIFY(judged > 1);
    }

    void saysWhatItLeavesOut()
    {
        std::vector<Column> columns = mixedColumns();
        std::fill_n(columns[0].values.begin(), 4000, gap);
        std::fill_n(columns[1].values.begin(), 100, gap);
        std::ranges::fill(columns[5].values, 1);
        const GraphSuggestion suggestion = must(suggestGraph(columns, {}, {.resamples = 0}));
        QCOMPARE(edgesOf(suggestion, columns), "a--b b->d c->d d->y");
        QCOMPARE(suggestion.notes.size(), 1);
        CHECK_CONTAINS(describe(suggestion.notes[0]).c_str(), columns[5].name.c_str());
        std::stop_source source;
        source.request_stop();
        QCOMPARE(suggestGraph(columns, {}, {}, {.stop = source.get_token()}).error().kind,
                 ErrorKind::Cancelled);
    }

    void lockedAgeStartsInAFirstTierUnlessTheUserKnowsBetter()
    {
        const auto tiersOf = [](const char* ageEquation, Permission permission,
                                std::optional<std::size_t> tierOfX) {
            Project project = typedProject(
                {{"x", "normal(0, 1)"}, {"age", ageEquation}, {"y", "bernoulli(0.5)"}});
            project.variables[0].tier = tierOfX;
            project.variables[1].rule.change = permission;
            std::string tiers;
            for (const ProjectVariable& variable : withFirstTier(project).variables) {
                tiers += variable.tier ? std::to_string(*variable.tier) : "-";
            }
            return tiers;
        };
        QCOMPARE(tiersOf("normal(0, 1)", Permission::Locked, {}), "101");
        QCOMPARE(tiersOf("normal(0, 1)", Permission::Any, {}), "---");
        QCOMPARE(tiersOf("normal(0, 1)", Permission::Locked, 3), "3--");
        QCOMPARE(tiersOf("x + normal(0, 1)", Permission::Locked, {}), "---");
    }

    void tiersAloneGiveEveryForwardArrow()
    {
        Project project = typedProject({{"a", "normal(0, 1)"},
                                        {"b", "normal(0, 1)"},
                                        {"c", "a + normal(0, 1)"},
                                        {"y", "bernoulli(0.5)"}});
        for (std::size_t at = 0; const std::size_t tier : {0U, 0U, 1U, 2U}) {
            project.variables[at++].tier = tier;
        }
        project.variables[3].arrowRules[idNamed(project, "b")] = ArrowRule::Forbidden;
        const std::vector<SketchEdge> arrows = forwardArrows(project);
        QCOMPARE(arrows.size(), 3);
        const Project drawn = must(addEdges(project, arrows));
        QCOMPARE(Sketch(drawn).edges().size(), 4);
        CHECK_CONTAINS(errorOf(addEdges(drawn, std::array{SketchEdge{idNamed(project, "y"),
                                                                     idNamed(project, "b")}})),
                       "cycle");
    }
};

ICR_TEST(SuggestionTest)
#include "SuggestionTest.moc"
