#include "core/base/DiagnosticWords.h"
#include "core/base/Inquiry.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/graphs/GraphReader.h"
#include "core/project/document/Scenario.h"
#include "core/project/editing/NetworkProject.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

std::string syntaxCase(std::string_view name)
{
    return must(readFile(sourcePath("tests/data/syntax") / name));
}

/// An edge whose ends are alike has them in the order of the alphabet.
QString spelledEdges(const Result<ImportedGraph>& graph)
{
    if (!graph) {
        return errorOf(graph);
    }
    QStringList edges;
    for (const auto& [from, to, type] : graph->diagram.edges()) {
        std::array names{graph->diagram.name(from), graph->diagram.name(to)};
        if (type != EdgeType::Directed && type != EdgeType::PartlyDirected) {
            std::ranges::sort(names);
        }
        edges << QString::fromStdString(names[0] + std::string(edgeSymbol(type)) + names[1]);
    }
    edges.sort();
    return edges.join(' ');
}

const NodeTable& tableOfNode(const Diagram& network, std::string_view name)
{
    return network.tables()[*network.find(name)];
}

} // namespace

class GraphSyntaxTest : public QObject {
    Q_OBJECT

private slots:
    void asksWhoWroteAMatrix()
    {
        const std::string text = syntaxCase("matrix.csv");
        QCOMPARE(importGraph(text).error().kind, ErrorKind::OpenQuestion);

        Inquiry open;
        QCOMPARE(spelledEdges(importGraph(text, {.outcome = "OK"}, open)),
                 "hours->ok income->ok ok->mood");
        QCOMPARE(open.diagnostics().size(), 1U);
        const Diagnostic& question = open.diagnostics()[0];
        QVERIFY(question.isOpen());
        QCOMPARE(question.answers.size(), 2U);
        CHECK_CONTAINS(describe(question).c_str(), "the row \"ok\" and the column \"income\"");
        QCOMPARE(describe(question.answers[0], question), "income -> ok (pcalg, tetrad, lingam)");

        Inquiry withoutOutcome;
        QCOMPARE(spelledEdges(importGraph(text, {}, withoutOutcome)),
                 "hours->ok income->ok ok->mood");

        Inquiry answered({question.answers[1]});
        QCOMPARE(spelledEdges(importGraph(text, {.outcome = "ok"}, answered)),
                 "mood->ok ok->hours ok->income");
        QVERIFY(checkAnswered(answered.diagnostics()));
    }

    void takesNoHeaderOrFenceForANode()
    {
        CHECK_CONTAINS(errorOf(importGraph("outcome,predictor\nok,hours\nok,income\n")),
                       "may be a header");
        QCOMPARE(
            must(importGraph("Here it is:\n```csv\nfrom,to\na,b\n```\n")).diagram.nodes().size(),
            2U);
    }

    void asksOnlyWhereProgramsDisagree_data()
    {
        QTest::addColumn<QString>("proposed");
        QTest::addColumn<bool>("asks");
        QTest::newRow("a,b\n0,1\n0,0") << "a->b" << true;
        QTest::newRow("a,b\n0,0.7\n0,0") << "b->a" << true;
        QTest::newRow("a,b\n0,2\n2,0") << "a<->b" << true;
        QTest::newRow("a,b\n0,2\n1,0") << "ao->b" << false;
        QTest::newRow("a,b\n0,1\n1,0") << "a--b" << false;
        QTest::newRow("a,b\n0,2\n3,0") << "a->b" << false;
        QTest::newRow("a,b\n0,-1\n1,0") << "a->b" << false;
    }

    void asksOnlyWhereProgramsDisagree()
    {
        QFETCH(QString, proposed);
        QFETCH(bool, asks);
        Inquiry inquiry;
        QCOMPARE(spelledEdges(importGraph(QTest::currentDataTag(), {}, inquiry)), proposed);
        QCOMPARE(!inquiry.diagnostics().empty(), asks);
    }

    void readsFormulas_data()
    {
        QTest::addColumn<QString>("edges");
        const auto add = [](const std::string& text, const char* edges) {
            QTest::newRow(text.c_str()) << edges;
        };
        add(syntaxCase("lavaan-zero.txt"), "x1->y");
        add(syntaxCase("ggdag-bidirected.txt"), "w1->x w1->y w1<->w2 w2->y x->y");
        add("y ~ 0.0*a + c(0, 0)*b + c(0, NA)*c + (0)*d + 1e-3*e + -0.5*f", "c->y e->y f->y");
        add("y ~ start(0)*a + 0?b + NA*c + label(\"k\")*d + equal('y~d')*e",
            "a->y b->y c->y d->y e->y");
        add("y ~ k*a + 0*a + b", "b->y");
        add("y ~ b1*m + direct*x\nm ~ a*x\nind := a*b1\ndirect == 0\nb1 > 0", "m->y x->m");
        add("f = ~ a + 0*b\ng <~ 1*a + b\na | t1 + t2\na ~*~ a\na ~ 1 ! its mean",
            "a->g b->g f->a");
        add("y + z ~ a\n  + a:b", "a->y a->z b->y b->z");
        add("library(lavaan) # it's R\nm <- \"\n y ~ slope*x # one, two\n\"\nsem(m, data = d)",
            "x->y");
        add("at <- list(x = c(a = 1, y = 2))\nggdag::dagify(\n coords = at,\n y\n ~ a\n) |> plot()",
            "a->y");
        add("lm(y ~ age*sex - 1, data = d)", "age->y sex->y");
        add("y ~ age*sex\nage ~ z", "age->y sex->y z->age");
    }

    void readsFormulas()
    {
        QFETCH(QString, edges);
        QCOMPARE(spelledEdges(importGraph(QTest::currentDataTag())), edges);
    }

    void keepsTheVariablesAndMarksOfFormulas()
    {
        QVERIFY(must(importGraph(syntaxCase("lavaan-zero.txt"))).diagram.find("x2"));
        const Diagram graph =
            must(importGraph("dagify(outcome = 'y', latent = c(\"u\"), y ~ u + c)")).diagram;
        QCOMPARE(graph.outcome(), graph.find("y"));
        QCOMPARE(graph.latentNodes(), std::vector{*graph.find("u")});
    }

    void refusesFormulasInDoubt()
    {
        CHECK_CONTAINS(errorOf(importGraph("y ~ age*sex")), "\"age\" before * is a label");
        CHECK_CONTAINS(errorOf(importGraph("y ~ a + b - c")), "\"-\" does not belong");
        CHECK_CONTAINS(errorOf(importGraph("level: 1\ny ~ a\nlevel: 2\ny ~ b")), "each level");
        CHECK_CONTAINS(errorOf(importGraph("a <- 'y ~ x'\nb <- 'x ~ y'")), "line 2: a second");
        CHECK_CONTAINS(errorOf(importGraph("dagify(y ~ x)\ndagify(x ~ y)")), "line 2: a second");
    }

    void readsIntervalsAsStates()
    {
        for (const auto& [low, high] : {std::array<std::string, 2>{"[0,5]", "(5,10]"},
                                        {"(-Inf, 5)", "[5, Inf)"},
                                        {"(0_5]", "dose(high)"}}) {
            const Diagram network =
                must(importGraph(replaceAll(replaceAll(syntaxCase("interval.bif"), "[0,5]", low),
                                            "(5,10]", high)))
                    .diagram;
            QCOMPARE(tableOfNode(network, "level").states, (std::vector{low, high}));
            QCOMPARE(tableOfNode(network, "ok").chances, (std::vector{0.8, 0.2, 0.05, 0.95}));
            QVERIFY(prepare(must(projectFromNetwork(network, *network.find("ok"), "yes"))));
        }
    }

    void expandsNoisyOr()
    {
        const Diagram network = must(importGraph(syntaxCase("noisy-or.xdsl"))).diagram;
        const std::array coughs{0.8575, 0.715, 0.525, 0.05};
        for (std::size_t row = 0; row < coughs.size(); ++row) {
            CHECK_NEAR(tableOfNode(network, "cough").chances.at(2 * row), coughs[row], 1e-12);
        }
    }

    void noisyMaxIsTheStrongestOfItsCauses()
    {
        const std::string text = R"(<smile><nodes>
            <cpt id="a"><state id="none"/><state id="much"/><state id="some"/>
              <probabilities>0.5 0.2 0.3</probabilities></cpt>
            <noisymax id="y"><state id="severe"/><state id="mild"/><state id="absent"/>
              <parents>a</parents><strengths>1 2 0</strengths>
              <parameters>0.6 0.3 0.1  0.2 0.5 0.3  0 0 1  0.1 0.2 0.7</parameters>
            </noisymax></nodes></smile>)";
        const std::array<std::array<double, 3>, 3> alone{
            {{0, 0, 1}, {0.6, 0.3, 0.1}, {0.2, 0.5, 0.3}}};
        const std::array leak{0.1, 0.2, 0.7};
        const Diagram network = must(importGraph(text)).diagram;
        for (std::size_t parent = 0; parent < 3; ++parent) {
            std::array<double, 3> expected{};
            for (std::size_t pair = 0; pair < 9; ++pair) {
                expected[std::min(pair / 3, pair % 3)] += alone[parent][pair / 3] * leak[pair % 3];
            }
            for (std::size_t state = 0; state < 3; ++state) {
                CHECK_NEAR(tableOfNode(network, "y").chances.at(3 * parent + state),
                           expected[state], 1e-12);
            }
        }
        CHECK_CONTAINS(errorOf(importGraph(replaceAll(text, "1 2 0<", "1 1 0<"))), "strengths");
        CHECK_CONTAINS(errorOf(importGraph(replaceAll(text, "0.6", "0.9"))), "add up to 1");
        CHECK_CONTAINS(errorOf(importGraph(replaceAll(text, "0.6", ""))), "12 parameters");
    }
};

ICR_TEST(GraphSyntaxTest)
#include "GraphSyntaxTest.moc"
