#include "core/graph/CausalGraph.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class CausalGraphTest : public QObject {
    Q_OBJECT

    CausalGraph m_graph;
    NodeId m_fever{}, m_ill{}, m_shot{}, m_age{}, m_height{};

private slots:
    void init()
    {
        m_graph = {};
        m_fever = must(m_graph.addNode("fever"));
        m_ill = must(m_graph.addNode("ill"));
        m_shot = must(m_graph.addNode("shot"));
        m_age = must(m_graph.addNode("age"));
        m_height = must(m_graph.addNode("height"));
        for (const Edge edge :
             {Edge{m_ill, m_fever}, {m_shot, m_ill}, {m_age, m_shot}, {m_age, m_height}}) {
            must(m_graph.addEdge(edge));
        }
    }

    void rejectsEdgeThatClosesCycle()
    {
        CHECK_CONTAINS(errorOf(m_graph.addEdge({m_fever, m_shot})),
                       R"("shot" -> "ill" -> "fever" -> "shot")");
        CHECK_CONTAINS(errorOf(m_graph.addEdge({m_age, m_age})), R"("age" -> "age")");
        QCOMPARE(m_graph.edges().size(), 4U);
    }

    void rejectsRepeatedName() { CHECK_CONTAINS(errorOf(m_graph.addNode("age")), "\"age\""); }

    void ordersCausesFirst()
    {
        const auto order = m_graph.topologicalOrder();
        QCOMPARE(order.size(), 5U);
        for (const Edge edge : m_graph.edges()) {
            QVERIFY(std::ranges::find(order, edge.cause) < std::ranges::find(order, edge.effect));
        }
    }

    void tellsCausesFromEffects()
    {
        using enum CausalRole;
        QVERIFY(m_graph.roles(m_ill) ==
                PerNode<CausalRole>({Effect, Outcome, Cause, Cause, Other}));
    }
};

ICR_TEST(CausalGraphTest)
#include "CausalGraphTest.moc"
