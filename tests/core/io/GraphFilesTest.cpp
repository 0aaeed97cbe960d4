#include "core/base/Text.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/graphs/GraphWriter.h"
#include "core/io/tables/TableReader.h"
#include "tests/support/Checks.h"
#include "tests/support/Diagrams.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

using namespace icr;
using namespace icr::test;

namespace {

/// The edges and the isolated nodes, sorted.
QString summary(const Diagram& diagram)
{
    std::set<std::string> parts;
    for (const auto& [from, to, type] : diagram.edges()) {
        parts.insert(
            fmt::format("{} {} {}", diagram.name(from), edgeSymbol(type), diagram.name(to)));
    }
    for (const NodeId node : diagram.isolatedNodes()) {
        parts.insert(diagram.name(node));
    }
    return QString::fromStdString(fmt::format("{}", fmt::join(parts, "; ")));
}

QString edgesIn(std::string_view text, const GraphOptions& options = {})
{
    const Result<ImportedGraph> graph = importGraph(text, options);
    return graph ? summary(graph->diagram) : errorOf(graph);
}

QString warningsOf(std::string_view text)
{
    return QString::fromStdString(
        fmt::format("{}", fmt::join(must(importGraph(text)).warnings, "\n")));
}

Diagram diagramOf(std::string_view text)
{
    return must(importGraph(text)).diagram;
}

std::string repeated(const char* text, int count)
{
    return QByteArray(text).repeated(count).toStdString();
}

std::string numberedNames(const char* prefix, int count)
{
    std::string names;
    for (int index = 0; index < count; ++index) {
        names += fmt::format("{}{} ", prefix, index);
    }
    return names;
}

/// Every edge type, every mark, and names that trouble one format or another.
Diagram awkwardDiagram()
{
    Diagram diagram;
    for (const char* name : {"hours-per-week", "credit score", "Größe", "node", "node_",
                             "credit_score", "a \"b\"", "end\\", "a\\\"b", "(age)", "x;y,z",
                             "% fat", "=A1", "1", "a&amp;b", "x -> y", "体重", "{"}) {
        const NodeId node = must(diagram.addNode(name));
        diagram.setPosition(node, {0.125 * static_cast<double>(indexOf(node)), -2});
    }
    for (std::size_t index = 0; index + 2 < diagram.nodes().size(); ++index) {
        must(diagram.addEdge({nodeAt(index), nodeAt(index + 1), static_cast<EdgeType>(index % 5)}));
    }
    diagram.markOutcome(nodeAt(1));
    diagram.markLatent(nodeAt(2));
    return diagram;
}

} // namespace

class GraphFilesTest : public QObject {
    Q_OBJECT

private slots:
    void readsDagitty()
    {
        QCOMPARE(edgesIn("dag G { x <- z -> y; y <-> x\n1 -- 2.5;; }"),
                 "1 -- 2.5; y <-> x; z -> x; z -> y");
        QCOMPARE(edgesIn("x -> {a -> b}"), "a -> b; x -> a; x -> b");
        QCOMPARE(edgesIn("pag{a<-@b b@-@c}"), "b o-> a; b o-o c");
        QCOMPARE(edgesIn("dag { \"a \\\"\" + \"b\" -> \"c\\d\" graph [bb=\"0,0,1,1\"] }"),
                 "a \"b -> c\\d");
        QCOMPARE(edgesIn("digraph { a.b -> c; c [latent] }"), "a.b -> c");
        const Diagram marked =
            diagramOf("dag { y [o, pos=\"12., 1e-3\"] u [latent=false] u -> y [pos=\"5,5\"] }");
        QCOMPARE(marked.nodes(), (std::vector<DiagramNode>{{"y", Point{12, 0.001}, true, false},
                                                           {"u", {}, false, true}}));
    }

    void readsLegacyDagitty()
    {
        const char* nodes = "a%20b E @1,2\ny O @3,4\nu U @0,0\n\n";
        QCOMPARE(edgesIn(nodes + std::string("a%20b y @1,1 u\nu a%20b\n")), "a b -> y; a b <-> u");
        const Diagram diagram = diagramOf(nodes + std::string("0 1 0\n0 0 0\n0 1 0\n"));
        QCOMPARE(summary(diagram), "a b -> y; u -> y");
        QCOMPARE(diagram.nodes()[1], (DiagramNode{"y", Point{3, 4}, true, false}));
        QVERIFY(diagram.nodes()[2].latent);
    }

    void readsDot()
    {
        QCOMPARE(edgesIn("\uFEFF/* { */ strict DiGraph \"g\" { node [shape=box] // }\n"
                         "# note\n a:p:n, b -> {c d} -> <e> }"),
                 "a -> c; a -> d; b -> c; b -> d; c -> e; d -> e");
        QCOMPARE(edgesIn("digraph { a -> b [dir=back]; b -> c [dir=both]; c -> d [arrowhead=none];"
                         "d -> e [arrowtail=odot]; e -> f [dir=none] }"),
                 "b -> a; b <-> c; c -- d; d o-> e; e -- f");
        QCOMPARE(edgesIn("graph { a -- b }"), "a -- b");
        QCOMPARE(edgesIn("digraph { 0 [label=\"Age\"]; 1 [label=\"\\N\"]; 0 -> 1 }"), "Age -> 1");
        QCOMPARE(diagramOf("digraph { u [observed=\"no\", pos=\"1,2!\"] }").nodes()[0],
                 (DiagramNode{"u", Point{1, -2}, false, true}));
    }

    void readsGml()
    {
        QCOMPARE(edgesIn("Creator \"x\" # note\ngraph[directed 1 edge[source a target 2 w +INF]"
                         "node[id a label \"&auml;&#246;&#x41;&yuml;&x;\\\"]node[id 2]]"),
                 "äöAÿ&x;\\ -> 2");
        QCOMPARE(edgesIn("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"),
                 "1 -- 2");
    }

    void readsTetrad()
    {
        const char* text = "\nGraph Nodes:\nA B\n(L) E\n\nGraph Edges:\n1. A <-- B dd nl\n"
                           "2. L o-> A [L o-> A]:0.8;[no edge]:0.2;\n\n3. A ... E\n4. C <-o B\n\n"
                           "Graph Attributes:\nBIC: 1.5\n";
        QCOMPARE(edgesIn(text), "B -> A; B o-> C; E; L o-> A");
        QCOMPARE(diagramOf(text).latentNodes(), std::vector{nodeAt(2)});
    }

    void readsEdgeLists()
    {
        QCOMPARE(edgesIn("My graph\nweight;Target;Source\n2;b;a x\n;;c\n"), "a x -> b; c");
        QCOMPARE(edgesIn("from,to,type\na,b,<-\nb,c,undirected\nc,b,--\n"), "b -- c; b -> a");
        QCOMPARE(edgesIn("a,b,->\nb,c,<->\n"), "a -> b; b <-> c");
        QCOMPARE(edgesIn("1 2\n2 3\n"), "1 -> 2; 2 -> 3");
        QCOMPARE(edgesIn("\"a cause with a \"\" in its long name\",b\nb,c\n"),
                 "a cause with a \" in its long name -> b; b -> c");
    }

    void readsMatrices()
    {
        for (const char* text :
             {"a,b,c\n0,1,0\n0,0,1\n0,0,0\n", ",a,b,c\nb,0,0,1\na,0,1,0\nc,0,0,0\n",
              "\"a\" \"b\" \"c\" \n\"a\" 0 1 0 \n\"b\" 0 0 1 \n\"c\" 0 0 0 \n",
              ",a,b,c\n0,0,1,0\n1,0,0,1\n2,0,0,0\n", "a;b;c\n0;-0,5;0\n0;0;2\n0;0;0\n",
              "a,b,c\n0,2,0\n3,0,2\n0,3,0\n", "a,b,c\n0,-1,0\n1,0,-1\n0,1,0\n"}) {
            QCOMPARE(edgesIn(text, {.orientation = MatrixOrientation::RowIsCause}),
                     "a -> b; b -> c");
            QCOMPARE(edgesIn(text, {.orientation = MatrixOrientation::RowIsEffect}),
                     "b -> a; c -> b");
        }
        QCOMPARE(edgesIn("0 1\n0 0\n", {.tool = MatrixTool::Igraph}), "V1 -> V2");
        QCOMPARE(edgesIn("a,b\n0,1\n1,0\n"), "a -- b");
        QCOMPARE(edgesIn("a,b,c\n0,2,0\n1,0,2\n0,2,0\n", {.tool = MatrixTool::Pcalg}),
                 "a o-> b; b <-> c");
    }

    void saysWhatItAssumed()
    {
        QCOMPARE(warningsOf("dag { a -> b c -> d; e }"), "");
        QCOMPARE(warningsOf("dag { x y x -> y\nz\n}"), "");
        CHECK_CONTAINS(warningsOf("dag {\nmy var -> y }"), "line 2: \"my\" stands next to an edge");
        CHECK_CONTAINS(warningsOf("https://example.org/x#\ndag { a }"), "line 1 is a web address");
        CHECK_CONTAINS(warningsOf("dag { a [selected] }"), "selection");
        CHECK_CONTAINS(warningsOf("from,to\nAge,y\nage,z\n"), "\"Age\" and \"age\" are two");
        CHECK_CONTAINS(warningsOf("v,w\nw,b\n"), "no header");
        CHECK_CONTAINS(warningsOf("digraph { a -> b [style=invis] }"), "invisible");
        QCOMPARE(edgesIn("digraph { a -> b [style=invis]; a -> c }"), "a -> c; b");
        CHECK_CONTAINS(warningsOf("digraph { a [label=Age] }"), "\"a\", not \"Age\"");
    }

    void namesThePlaceAndCause_data()
    {
        QTest::addColumn<QString>("message");
        const auto add = [](const char* text, const char* message) {
            QTest::newRow(text) << message;
        };
        add(" ", "is empty");
        add("dag {}", "no nodes");
        add("hello", "not a graph");
        add("{\"format\": 1}", "JSON");
        add("dag {\na -> hours-per-week }", "line 2: put double quotes around \"hours-per-week\"");
        add("my var -> y", "line 1: \"my\"");
        add("dag { a -> b\n# c\n}", "line 2: DAGitty code cannot have comments");
        add("dag { a -> 'b' }", "need double quotes");
        add("dag { a -> b", "found the end of the text");
        add("dag { a -> b } c", "expected the end of the graph");
        add("dag { a [pos= }", "expected a value");
        add("pag { a @-- b }", "a circle at one end and a tail at the other");
        add("a E @1,1\n\na b", "line 3: \"b\" is not among the nodes");
        add("digraph {\n/*\n*/ a -> ; }", "line 3");
        add("digraph { a -> \"b }", "not closed");
        add("digraph { node [shape=box] 1st -> b }", "1s");
        add("digraph { a.b -> c [dir=back] }", "double quotes");
        add("digraph { a }\ndigraph { b }", "line 2: there is more text");
        add("graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]",
            "line 2: the edge's target \"2\"");
        add("graph [ node [ id 1 label a ] node [ id 2 label a ] ]", "two nodes are called");
        add("graph [\nnode [ id 1", "line 2: the bracket after \"node\"");
        add("Graph Nodes:\nA;B\n\nGraph Edges:\n1. A ==> B", "line 5");
        add("Graph Nodes:\nA;B C\n\nGraph Edges:\n1. A --> B C", "line 5");
        add("from,to,type\na,b,maybe", "line 2: \"maybe\" is not one of the edge types");
        add("from,to\n,b", "line 2: the edge has no cause");
        add("from,to\na,b,c", "line 2: there are 3 cells");
        add("a,b,c\n0,1,0\n0,0,1\n0,0,0\n1,1,1\n2,2,2", "as many columns as rows");
        add(",a,b\na,0,1\nc,0,0", "line 3: the row \"c\" is not among the columns");
    }

    void namesThePlaceAndCause()
    {
        QFETCH(QString, message);
        CHECK_CONTAINS(errorOf(importGraph(QTest::currentDataTag())), message);
        // Graphviz keeps state between parses, and a failure must not spill over.
        QCOMPARE(edgesIn("digraph { x -> y }", {.format = GraphFormat::Dot}), "x -> y");
    }

    void refusesWhatIsTooLargeOrTooDeep()
    {
        const std::string square =
            fmt::format("{{{}}} -> {{{}}} }}", numberedNames("a", 480), numberedNames("b", 480));
        for (const std::string heading : {"dag {", "digraph {"}) {
            CHECK_CONTAINS(edgesIn(heading + repeated("{", 100'000)), "nest more than 64 deep");
            CHECK_CONTAINS(edgesIn(heading + numberedNames("a", 1001) + "}"),
                           "more than 1000 nodes");
            CHECK_CONTAINS(edgesIn(heading + square), "edges");
        }
        CHECK_CONTAINS(edgesIn("digraph { subgraph s {" + numberedNames("a", 300) + "}" +
                               repeated(" -> subgraph s {}", 1000) + "}"),
                       "more edges or subgraphs");
        CHECK_CONTAINS(edgesIn("graph [ " + repeated("a [ ", 100'000)), "nest more than 64 deep");
        CHECK_CONTAINS(edgesIn(std::string(5 << 20, ' ')), "limit of 4 MB");
    }

    void readsBackWhatItWroteOrReportsTheRenaming()
    {
        const Diagram original = awkwardDiagram();
        for (const GraphFormat format : writableGraphFormats) {
            const ExportedGraph exported = must(exportGraph(original, format));
            const ImportedGraph imported = must(importGraph(exported.text));
            QCOMPARE(imported.format, format);
            QCOMPARE(imported.diagram.edges(), original.edges());
            QCOMPARE(imported.diagram.nodes().size(), original.nodes().size());
            std::size_t renamings = 0;
            for (std::size_t index = 0; index < original.nodes().size(); ++index) {
                const DiagramNode& before = original.nodes()[index];
                const DiagramNode& after = imported.diagram.nodes()[index];
                const std::string report =
                    quote(before.name) + " is written as " + quote(after.name);
                QCOMPARE(std::ranges::any_of(exported.warnings,
                                             [&](const auto& w) { return w.starts_with(report); }),
                         after.name != before.name);
                renamings += after.name != before.name ? 1 : 0;
                QVERIFY(format == GraphFormat::Edges || after.latent == before.latent);
                if (format != GraphFormat::Edges && format != GraphFormat::Tetrad) {
                    QCOMPARE(after.position, before.position);
                    QCOMPARE(after.outcome, before.outcome);
                }
            }
            const std::array<std::size_t, 5> expected{0, 2, 2, 0, 7};
            QCOMPARE(renamings, expected[static_cast<std::size_t>(format)]);
        }
        QVERIFY(std::ranges::all_of(must(exportGraph(original, GraphFormat::Gml)).text, isAscii));
        QVERIFY(must(exportGraph(original, GraphFormat::Edges)).warnings[0].ends_with("as latent"));
        QVERIFY(!exportGraph(original, GraphFormat::Matrix));
    }

    void writesEdgesAsPlainCsv()
    {
        QCOMPARE(must(exportGraph(diagramOf("dag { a -> b -- c; d }"), GraphFormat::Edges)).text,
                 "from,to,type\na,b,->\nb,c,--\nd,,\n");
    }

    void runsOnlyWhatIsDirectedAndAcyclic()
    {
        const auto refusal = [](const char* text) {
            return errorOf(toCausalGraph(diagramOf(text)));
        };
        CHECK_CONTAINS(refusal("x -> a -> b -> c -> a"),
                       "\"a\" -> \"b\" -> \"c\" -> \"a\" is a cycle");
        CHECK_CONTAINS(refusal("a -> a"), "\"a\" -> \"a\" is a cycle");
        CHECK_CONTAINS(refusal("a <-> b"), "no hidden common causes");
        CHECK_CONTAINS(refusal("a -- b"), "\"a\" -- \"b\"");
        CHECK_CONTAINS(refusal("a @-> b"), "circle mark");
        CHECK_CONTAINS(refusal("u [latent] u -> b"), "latent node (\"u\")");
        QCOMPARE(obstacles(diagramOf("u [l] u -> u <-> b -- c")).size(), 4U);
        const CausalGraph graph = must(toCausalGraph(diagramOf("c; a -> b")));
        QCOMPARE(summary(must(toDiagram(graph))), "a -> b; c");
    }

    void countsPublicFilesAsTheirOwnToolsDo()
    {
        if (!exists(sharedPath("graphs/expected.csv"))) {
            QSKIP("The shared graphs are absent.");
        }
        const TextTable expected = must(readTable(sharedPath("graphs/expected.csv")));
        for (std::size_t row = 0; row < expected.rowCount(); ++row) {
            const std::string_view file = expected.cell(row, 0);
            const Diagram diagram =
                must(readGraph(sharedPath("graphs") / file, {.tool = MatrixTool::Bnlearn})).diagram;
            const auto countsOf = [&](const Diagram& d) {
                const std::size_t other = d.nonDirectedEdges().size();
                return fmt::format("{} {} {} {} {}", file, d.nodes().size(),
                                   d.edges().size() - other, other, d.findCycle().empty());
            };
            QCOMPARE(countsOf(diagram), fmt::format("{} {} {} {} {}", file, expected.cell(row, 1),
                                                    expected.cell(row, 2), expected.cell(row, 3),
                                                    expected.cell(row, 4)));
            for (const GraphFormat format : writableGraphFormats) {
                QCOMPARE(countsOf(diagramOf(must(exportGraph(diagram, format)).text)),
                         countsOf(diagram));
            }
        }
    }
};

ICR_TEST(GraphFilesTest)
#include "GraphFilesTest.moc"
