#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/graphs/GraphWriter.h"
#include "core/project/document/Scenario.h"
#include "core/project/editing/NetworkProject.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/recourse/search/Archive.h"
#include "tests/support/Checks.h"
#include "tests/support/Diagrams.h"

#include <QFile>
#include <fmt/ranges.h>

using namespace icr;
using namespace icr::test;

namespace {

std::string examNetwork(std::string_view path)
{
    return must(readFile(sourcePath("tests/fuzz/inputs") / path));
}

QString edgesRead(std::string_view text, const GraphOptions& options = {})
{
    const Diagram diagram = must(importGraph(text, options)).diagram;
    QStringList edges;
    for (const auto& [from, to, type] : diagram.edges()) {
        edges << QString::fromStdString(diagram.name(from) + std::string(edgeSymbol(type)) +
                                        diagram.name(to));
    }
    edges.sort();
    return edges.join(", ");
}

/// Sums over the states of all that the action reaches on the way to the outcome, from the
/// network's own tables.
class ExactInference {
public:
    ExactInference(const Diagram& network, const Model& model, const std::vector<bool>& favourable)
        : m_network(network), m_model(model), m_favourable(favourable)
    {
    }

    double improvement(const Values& person, const Action& action)
    {
        Values values = person;
        std::vector<NodeId> set;
        for (const auto& [node, value] : action) {
            values[node] = value;
            set.push_back(node);
        }
        m_states = PerNode<std::size_t>(m_model.size());
        for (const NodeId node : m_model.features()) {
            const std::vector<std::string>& states = m_network.tables()[node].states;
            m_states[node] = static_cast<std::size_t>(
                std::ranges::find(states, m_model.format(node, values[node])) - states.begin());
        }
        std::vector<NodeId> open = m_model.order();
        std::erase_if(open, [&, reached = m_model.graph().descendants(set)](NodeId node) {
            return node != m_model.outcome() &&
                   (!reached[node] || m_model.role(node) != CausalRole::Cause ||
                    std::ranges::count(set, node) > 0);
        });
        return sumOver(open);
    }

private:
    double sumOver(std::span<const NodeId> open)
    {
        const NodeTable& table = m_network.tables()[open.front()];
        std::size_t row = 0;
        for (const NodeId parent : table.parents) {
            row = row * m_network.tables()[parent].states.size() + m_states[parent];
        }
        double sum = 0;
        for (std::size_t state = 0; state < table.states.size(); ++state) {
            m_states[open.front()] = state;
            sum += table.chances[row * table.states.size() + state] *
                   (open.size() > 1       ? sumOver(open.subspan(1))
                    : m_favourable[state] ? 1
                                          : 0);
        }
        return sum;
    }

    const Diagram& m_network;
    const Model& m_model;
    std::vector<bool> m_favourable;
    PerNode<std::size_t> m_states;
};

} // namespace

class NetworkFilesTest : public QObject {
    Q_OBJECT

private slots:
    void threeFormatsGiveOneNetwork_data()
    {
        QTest::addColumn<QString>("path");
        for (const char* path : {"bif/exam.bif", "hugin/exam.net", "xdsl/exam.xdsl"}) {
            QTest::newRow(path) << path;
        }
    }

    void threeFormatsGiveOneNetwork()
    {
        QFETCH(QString, path);
        const Diagram network = must(importGraph(examNetwork(path.toStdString()))).diagram;
        const Project project =
            must(projectFromNetwork(network, *network.find("passes"), "well or Barely"));
        QCOMPARE(project.variables[indexOf(*network.find("passes"))].definition.equation,
                 "bernoulli(pick(study, pick(sleep, 0.3, 0.3, 0.5), pick(sleep, 0.7, 0.95, 0.9)))");
        QCOMPARE(
            project.variables[indexOf(*network.find("sleep"))].definition.equation,
            "categorical(pick(study, 0.2, 0.5), pick(study, 0.5, 0.4), pick(study, 0.3, 0.1))");
        CHECK_CONTAINS(project.notice.c_str(), "assumed noise");
        CHECK_CONTAINS(project.notice.c_str(), "pooled");
        CHECK_CONTAINS(errorOf(projectFromNetwork(network, *network.find("passes"), "yes")),
                       "has no state");
    }

    void subpopulationConfidenceIsExactInference_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("favourable");
        QTest::newRow("exam") << QString::fromStdString(
                                     sourcePath("tests/fuzz/inputs/bif/exam.bif").string())
                              << "passes"
                              << "well";
        for (const auto& [file, outcome, favourable] : {std::array{"asia.bif", "dysp", "no"},
                                                        {"sachs.bif", "Akt", "LOW"},
                                                        {"alarm.bif", "BP", "NORMAL or HIGH"}}) {
            QTest::newRow(file) << QString::fromStdString((sharedPath("networks") / file).string())
                                << outcome << favourable;
        }
    }

    void subpopulationConfidenceIsExactInference()
    {
        QFETCH(QString, path);
        QFETCH(QString, outcome);
        QFETCH(QString, favourable);
        if (!QFile::exists(path)) {
            QSKIP("the shared folder is absent");
        }
        const Diagram network = must(readDiagram(path.toStdString()));
        const NodeId node = *network.find(outcome.toStdString());
        const Scenario scenario =
            must(prepare(must(projectFromNetwork(network, node, favourable.toStdString()))));
        const Model& model = scenario.context.model;
        ExactInference exact(network, model,
                             must(favourableStates(network, node, favourable.toStdString())));
        double worst = 0;
        for (const Person& person : std::span(scenario.heldOut).first(3)) {
            Forecast forecast = must(Forecast::of(scenario.context, person.values));
            for (const NodeId cause : model.features()) {
                const Action action{{cause, person.values[cause] == 0 ? 1.0 : 0.0}};
                if (model.role(cause) == CausalRole::Cause) {
                    const Estimate reported = must(reportedConfidence(
                        [&](Precision precision) {
                            return forecast.improvement(action, Scope::Subpopulation, precision);
                        },
                        Method::IcrSubpopulation, 0.9));
                    worst = std::max(
                        worst, std::abs(reported.value - exact.improvement(person.values, action)));
                }
            }
        }
        qInfo("largest error %.5f", worst);
        QVERIFY(worst < 0.003);
    }

    void faultsAreNamed_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("sum") << "bif/exam.bif"
                             << "0.4, 0.6"
                             << "0.4, 0.9"
                             << "row 1 of the table of \"study\"";
        QTest::newRow("missing row") << "bif/exam.bif"
                                     << "(no) 0.1, 0.9;"
                                     << ""
                                     << "row 3 of the table of \"proud\"";
        QTest::newRow("state") << "bif/exam.bif"
                               << "(well)"
                               << "(good)"
                               << "line 16: \"good\"";
        QTest::newRow("continuous") << "hugin/exam.net"
                                    << "discrete node"
                                    << "continuous node"
                                    << "continuous node study";
        QTest::newRow("size") << "hugin/exam.net"
                              << "(0.1 0.9)"
                              << ""
                              << "needs 6 probabilities";
        QTest::newRow("noisy") << "xdsl/exam.xdsl"
                               << "deterministic"
                               << "noisyadder"
                               << "noisyadder";
    }

    void faultsAreNamed()
    {
        QFETCH(QString, path);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        CHECK_CONTAINS(errorOf(importGraph(replaceAll(examNetwork(path.toStdString()),
                                                      from.toStdString(), to.toStdString()))),
                       message);
    }

    void readsWhatOtherToolsWrite_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("edges");
        QTest::newRow("model string") << "[1] \"[a][b c|a][d|a:b c]\""
                                      << "a->b c, a->d, b c->d";
        QTest::newRow("formulas") << "y ~ a + `b c`,\na ~ `b c` # why"
                                  << "a->y, b c->a, b c->y";
        QTest::newRow("ggdag")
            << "dag <- dagify(y ~ a, a ~~ y, exposure = \"a\", labels = c(a = \"A\", y = \"Y\"))"
            << "a->y, y<->a";
        QTest::newRow("lavaan") << "m <- '\nf =~ q + 0.5*r\ny ~ b*f +\n 1\ny ~~ y\n'"
                                << "f->q, f->r, f->y";
        QTest::newRow("igraph") << "digraph { 0 [name=a]; 1 [name=\"b c\"]; 0 -> 1 }"
                                << "a->b c";
        QTest::newRow("R's dagitty") << "\"\",\"v\",\"w\",\"e\",\"x\"\n\"1\",\"a\",\"b\",\"->\",NA"
                                     << "a->b";
        QTest::newRow("Tetrad's log")
            << "====\nFGES\npenalty: 2\n\nGraph Nodes:\na;b\n\nGraph Edges:\n1. a --> b"
            << "a->b";
    }

    void readsWhatOtherToolsWrite()
    {
        QFETCH(QString, text);
        QFETCH(QString, edges);
        QCOMPARE(edgesRead(text.toStdString()), edges);
    }

    void toolSettlesAMatrix()
    {
        const auto by = [](MatrixTool tool) { return GraphOptions{.tool = tool}; };
        QCOMPARE(edgesRead("a,b\n0,0\n1,0", by(MatrixTool::Pcalg)), "a->b");
        QCOMPARE(edgesRead("a,b\n0,0\n1,0", by(MatrixTool::Bnlearn)), "b->a");
        QCOMPARE(edgesRead("a,b\n0,0\n0.7,0", by(MatrixTool::Lingam)), "a->b");
        QCOMPARE(edgesRead("a,b\n0,2\n3,0", by(MatrixTool::Pcalg)), "a->b");
        QCOMPARE(edgesRead("a,b\n0,2\n2,0", by(MatrixTool::CausalLearn)), "ao-ob");
    }

    void unknownTextIsNoKnownFormat()
    {
        CHECK_CONTAINS(errorOf(importGraph("flowchart LR\n a --> b")), "Mermaid");
        CHECK_CONTAINS(errorOf(importGraph("@startuml\nA -> B : hello\n@enduml")),
                       "not a graph in a format that is read");
        CHECK_CONTAINS(errorOf(importGraph("y ~ log(a)")), "line 1");
    }

    void exportsSayWhatTheyDrop()
    {
        const Diagram diagram =
            must(importGraph(
                     "dag { \"%fat\" [exposure] Größe [outcome] \"%fat\" -> Größe <- \"a&b\" }"))
                .diagram;
        const auto warningsOf = [&](GraphFormat format) {
            return QString::fromStdString(
                fmt::format("{}", fmt::join(must(exportGraph(diagram, format)).warnings, "|")));
        };
        QCOMPARE(warningsOf(GraphFormat::Dagitty), "");
        CHECK_CONTAINS(must(exportGraph(diagram, GraphFormat::Dagitty)).text.c_str(), "[exposure]");
        CHECK_CONTAINS(warningsOf(GraphFormat::Edges),
                       "exposure mark of \"%fat\"|the format drops the outcome");
        CHECK_CONTAINS(warningsOf(GraphFormat::Gml), "igraph");
        CHECK_CONTAINS(must(exportGraph(diagram, GraphFormat::Gml)).text.c_str(), "a&amp;b");
        const std::string dot = must(exportGraph(diagram, GraphFormat::Dot)).text;
        CHECK_CONTAINS(dot.c_str(), "label=\"%fat\"");
        QVERIFY(must(importGraph(dot)).warnings.empty());
    }
};

ICR_TEST(NetworkFilesTest)
#include "NetworkFilesTest.moc"
