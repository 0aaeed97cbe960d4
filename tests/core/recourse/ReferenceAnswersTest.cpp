#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/support/BruteForce.h"
#include "tests/support/Checks.h"
#include "tests/support/Oracle.h"

#include <QFile>

using namespace icr;
using namespace icr::test;

namespace {

struct ExactAnswer {
    Values person;
    Method method;
    double q;
    double target;
    double cost;
    double confidence;
    double improvement;
    Action action;
};

std::vector<ExactAnswer> readAnswers(const std::string& name, const Model& model)
{
    QFile file(sourcePath("tests/data/answers/" + name + ".csv"));
    std::vector<ExactAnswer> answers;
    const QByteArrayList header =
        file.open(QIODevice::ReadOnly) ? file.readLine().trimmed().split(',') : QByteArrayList();
    while (!file.atEnd()) {
        const QByteArrayList cells = file.readLine().trimmed().split(',');
        const auto cell = [&](const std::string& column) {
            return cells.value(header.indexOf(column.c_str()));
        };
        ExactAnswer answer{
            Values(model.size()),          must(parseMethod(cell("method").toStdString())),
            cell("q").toDouble(),          cell("target").toDouble(),
            cell("cost").toDouble(),       cell("confidence").toDouble(),
            cell("improvement").toDouble()};
        for (const NodeId node : model.features()) {
            answer.person[node] = cell(model.name(node)).toDouble();
            if (const QByteArray set = cell("set:" + model.name(node)); !set.isEmpty()) {
                answer.action.push_back({node, set.toDouble()});
            }
        }
        answers.push_back(std::move(answer));
    }
    return answers;
}

} // namespace

class ReferenceAnswersTest : public QObject {
    Q_OBJECT

    Audit m_total;

private slots:
    void agreesWithTheExactAnswers_data()
    {
        QTest::addColumn<QString>("name");
        for (const std::string& name : std::span(plainModelNames()).first(5)) {
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    void agreesWithTheExactAnswers()
    {
        QFETCH(QString, name);
        const PlainModel model = plainModel(name.toStdString());
        const Context context = must(prepare(model.project)).context;
        Oracle oracle(model, context);
        const std::vector<ExactAnswer> answers = readAnswers(name.toStdString(), context.model);
        QCOMPARE(answers.size(), 60U);
        for (const ExactAnswer& answer : answers) {
            const bool sampled = isForSubpopulation(answer.method);
            const double tolerance = sampled ? sampledTolerance : exactTolerance;
            Forecast forecast = must(Forecast::of(context, answer.person));
            const Plan given = must(forecast.assess(answer.action, answer.method));
            CHECK_NEAR(given.cost, answer.cost, 1e-9);
            double& error = sampled ? m_total.sampledError : m_total.exactError;
            error = std::max(error, std::abs(given.confidence.value - answer.confidence));

            // The answers vouch for the oracle, which vouches for actions that they do not list.
            oracle.setPerson(answer.person);
            CHECK_NEAR(oracle.confidence(answer.action, answer.method), answer.confidence,
                       sampled ? 0.001 : exactTolerance);

            const Recourse recourse =
                must(findRecourse(context, answer.person, {answer.method, {answer.target}}));
            m_total.exactError =
                std::max({m_total.exactError, std::abs(recourse.favourable - answer.q),
                          std::abs(given.improvement.value - answer.improvement)});
            const Plan& plan = recourse.recommendations.front().plan;
            const double truth = oracle.confidence(plan.action, answer.method);
            QVERIFY(truth >= answer.target - tolerance);
            CHECK_NEAR(plan.confidence.value, truth, tolerance);
            const bool cheapest = plan.cost <= answer.cost + 1e-9;
            const bool tied = plan.cost >= answer.cost - 1e-9;
            ++m_total.recommendations;
            m_total.cheapest += cheapest ? 1 : 0;
            m_total.mostConfident +=
                cheapest && (!tied || truth >= answer.confidence - tolerance) ? 1 : 0;
        }
    }

    void cleanupTestCase()
    {
        qInfo("%zu recommendations: %zu cheapest, %zu also win their ties; largest error %.1e "
              "exact, %.1e for a subpopulation",
              m_total.recommendations, m_total.cheapest, m_total.mostConfident, m_total.exactError,
              m_total.sampledError);
        QVERIFY(m_total.exactError <= exactTolerance);
        QVERIFY(m_total.sampledError <= sampledTolerance);
        QCOMPARE(m_total.cheapest, m_total.recommendations);
        QVERIFY(100 * m_total.mostConfident >= 99 * m_total.recommendations);
    }
};

ICR_TEST(ReferenceAnswersTest)
#include "ReferenceAnswersTest.moc"
