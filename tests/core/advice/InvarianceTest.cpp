#include "core/advice/Advise.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/project/document/Variables.h"
#include "core/study/GamingAudit.h"
#include "tests/support/Checks.h"
#include "tests/support/IcrRunner.h"

#include <fmt/ranges.h>
#include <numeric>

using namespace icr;
using namespace icr::test;

namespace {

constexpr int tableCount = 6;

QString accidentFlags(const QString& table, const QString& graph)
{
    return QString("--data %1.csv --graph %2.csv --outcome ok --favourable 1 ").arg(table, graph);
}

/// A made-up table, and the accidents of how it is written.
struct Spelling {
    static constexpr std::array names{"age",  "job",   "dose", "sleep", "rent",
                                      "fees", "total", "mood", "ok"};
    static constexpr std::size_t rowCount = 400;

    /// For each line of the file, its person.
    std::vector<std::size_t> people = std::vector<std::size_t>(rowCount);
    std::vector<std::size_t> columns = std::vector<std::size_t>(names.size());
    std::string rescaled;
    double factor = 1;
    std::vector<std::string> gaps{""};

    Spelling()
    {
        std::iota(people.begin(), people.end(), 0);
        std::iota(columns.begin(), columns.end(), 0);
    }

    double factorOf(std::string_view name) const { return name == rescaled ? factor : 1; }

    /// The dose's effect bends slightly, so that the choice of its form is a close one.
    std::vector<std::string> cellsOf(std::size_t person, Seed seed) const
    {
        Random random(derive(seed, person));
        const auto bell = [&] {
            return 2 * (random.uniform() + random.uniform() + random.uniform()) - 3;
        };
        const auto rounded = [](double value) { return std::round(100 * value) / 100; };
        const double age = 20 + static_cast<double>(random.below(50));
        const std::size_t job = random.below(3);
        const double dose = rounded(10 + 2 * bell() + age / 20);
        const double sleep = rounded(7 + bell() - 0.3 * static_cast<double>(job));
        const double rent = rounded(60 + 10 * bell());
        const double fees = rounded(20 + 4 * bell());
        const double logOdds = 1.3 + 0.7 * (dose - 12) - 0.06 * std::pow(dose - 12, 2) +
                               0.9 * (sleep - 6.7) - 0.02 * (age - 45);
        const double ok = random.uniform() < 1 / (1 + std::exp(-logOdds)) ? 1 : 0;
        const std::array values{
            age, 0.0, dose, sleep, rent, fees, rent + fees, rounded(5 + ok + bell()), ok};
        std::vector<std::string> cells;
        for (const std::size_t column : columns) {
            const bool lacking = (column == 1 || column == 3) && (person + column) % 23 == 0;
            cells.push_back(lacking       ? gaps[person % gaps.size()]
                            : column == 1 ? std::array{"clerk", "nurse", "smith"}[job]
                                          : formatNumber(values[column] * factorOf(names[column])));
        }
        return cells;
    }

    std::string text(Seed seed) const
    {
        std::vector<std::string> header(columns.size());
        std::ranges::transform(columns, header.begin(), [](std::size_t at) { return names[at]; });
        std::string all = fmt::format("{}\n", fmt::join(header, ","));
        for (const std::size_t person : people) {
            all += fmt::format("{}\n", fmt::join(cellsOf(person, seed), ","));
        }
        return all;
    }
};

/// Every row stays in its half, or among those with a gap.
Spelling respelt(const Scenario& original, std::size_t number)
{
    Random random(Seed{number});
    Spelling spelling;
    std::array<std::vector<std::size_t>, 3> groups;
    for (std::size_t row = 0; row < Spelling::rowCount; ++row) {
        const Person* person = original.inRow(row);
        groups[person == nullptr ? 0 : original.holdsOut(*person) ? 1 : 2].push_back(row);
    }
    for (const std::vector<std::size_t>& places : groups) {
        std::vector<std::size_t> people = places;
        random.shuffle(people);
        for (std::size_t at = 0; at < places.size(); ++at) {
            spelling.people[places[at]] = people[at];
        }
    }
    random.shuffle(spelling.columns);
    spelling.rescaled = std::array{"dose", "sleep", "mood"}[number % 3];
    spelling.factor = number % 2 == 0 ? 0.01 : std::array{0.37, 60.0}[random.below(2)];
    spelling.gaps = {"", "NA", "N/A"};
    return spelling;
}

/// What is set, by name and in the original units.
QString settingsOf(const Plan& plan, const Model& model, const Spelling& spelling)
{
    std::map<std::string, std::string> settings;
    for (const auto& [node, value] : plan.action) {
        settings[model.name(node)] = formatNumber(value / spelling.factorOf(model.name(node)), 6);
    }
    return QString::fromStdString(fmt::format("{}", settings));
}

} // namespace

class InvarianceTest : public QObject {
    Q_OBJECT

    IcrRunner m_icr{"accidents"};

    Project fitSpelling(const Spelling& spelling, Seed seed)
    {
        m_icr.put("spelt.csv", spelling.text(seed));
        m_icr.put("spelt.edges.csv", "from,to\nage,dose\njob,sleep\nage,ok\ndose,ok\nsleep,ok\n"
                                     "rent,ok\nfees,ok\ntotal,ok\nok,mood\n");
        return m_icr.fit(accidentFlags("spelt", "spelt.edges") + "--lock age");
    }

    QStringList column(std::string_view name) const
    {
        const TextTable table = m_icr.table();
        QStringList cells;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            cells << QString::fromStdString(
                std::string(table.cell(row, table.findColumn(name).value())));
        }
        return cells;
    }

private slots:
    void percentSignChangesNoScore()
    {
        m_icr.put(
            "bare.csv",
            replaceAll(must(readFile(sourcePath("tests/data/accidents/mood-pct.csv"))), "%", ""));
        const Scenario plain = must(prepare(m_icr.fit(accidentFlags("bare", "edges"))));
        const Scenario percent = must(prepare(m_icr.fit(accidentFlags("mood-pct", "edges"))));
        QCOMPARE(plain.heldOut.size(), percent.heldOut.size());
        for (std::size_t at = 0; at < plain.heldOut.size(); ++at) {
            CHECK_NEAR(percent.heldOut[at].score, plain.heldOut[at].score, 1e-8);
        }
        QCOMPARE(percent.rejected().size(), plain.rejected().size());

        // The two tables round a few values differently.
        for (const char* table : {"mood-plain", "mood-pct"}) {
            const Project project = m_icr.fit(accidentFlags(table, "edges"));
            const GamingAudit audit = must(auditGaming(project, must(prepare(project)), 20));
            QVERIFY(audit.gaming >= 17);
        }
    }

    void orderOfColumnsDoesNotDecideWhichIsComputed()
    {
        for (const QString lock : {"", "income", "left", "rent"}) {
            std::array<std::string, 2> computed;
            for (std::size_t at = 0; const char* table : {"linked-a", "linked-b"}) {
                const Project project = m_icr.fit(accidentFlags(table, "linked.edges") +
                                                  (lock.isEmpty() ? lock : "--lock " + lock));
                for (const ProjectVariable& variable : project.variables) {
                    computed[at] += variable.definition.computed ? variable.definition.name : "";
                }
                ++at;
            }
            QCOMPARE(computed[0], computed[1]);
            QVERIFY(!computed[0].empty() && computed[0] != lock.toStdString());
            QCOMPARE(m_icr.run("recourse fitted.icr --limit 1 --lock " +
                               QString::fromStdString(computed[0])),
                     2);
            CHECK_CONTAINS(m_icr.messages(), "plans would still move it");
        }
    }

    void lockedIncomeGetsTheSamePlansInBothOrders()
    {
        std::vector<QStringList> plans;
        for (const char* table : {"linked-a", "linked-b"}) {
            m_icr.fit(accidentFlags(table, "linked.edges") + "--lock income");
            QCOMPARE(m_icr.run("recourse fitted.icr --limit 8 --method ce --method icr-ind"), 0);
            plans.push_back(column("set:rent") + column("set:left") + column("status"));
            QVERIFY(column("set:income").join("").isEmpty() && column("status").contains("found"));
        }
        QCOMPARE(plans[0], plans[1]);
    }

    void columnOrderDoesNotChangeTheGraphTest()
    {
        QList<QStringList> tests;
        for (const char* table : {"linked-a", "linked-b"}) {
            m_icr.fit(accidentFlags(table, "linked.edges"));
            m_icr.run("check fitted.icr --independences");
            tests.push_back(column("first") + column("p"));
        }
        QCOMPARE(tests[0], tests[1]);
    }

    /// 458 of 600 share the lowest score, and 153 have the unfavourable outcome.
    void thresholdTakesTheNearerSideOfATie()
    {
        QVERIFY(must(prepare(m_icr.fit(accidentFlags("tie", "tie.edges")))).rejected().empty());
        CHECK_CONTAINS(m_icr.messages(), "share the lowest score");
    }

    void personFarOutsideTheTableGetsNoChances()
    {
        const Project project = m_icr.fit(accidentFlags("mood-plain", "edges"));
        m_icr.put("people.csv", "age,job,income,hours,smokes,mood\n53,worker,2859,99,yes,45\n"
                                "53,worker,28590,5,yes,45\n53,worker,2859,15,yes,45\n");
        for (const QString command : {"recourse", "whatif --set smokes=no"}) {
            QCOMPARE(m_icr.run(command + " --people people.csv --refits 0 fitted.icr"), 0);
            QCOMPARE(column("status").first(2), QStringList(2, "outside"));
            QCOMPARE(column("confidence").first(2) + column("q").first(2), QStringList(4, ""));
            CHECK_CONTAINS(column("reason")[0], "\"hours\" is 99");
            CHECK_CONTAINS(m_icr.messages(), "row 2: this person lies far outside the table");
            QVERIFY(!column("confidence")[2].isEmpty() && column("reason")[2].isEmpty());
        }
        const Scenario scenario = must(prepare(project));
        Values person = scenario.heldOut.front().values;
        person[scenario.context.model.graph().find("hours").value()] = 99;
        CHECK_CONTAINS(errorOf(advise(person, project)), "far outside");
    }

    void spellingOfATableChangesNoScoreOrPlan_data()
    {
        QTest::addColumn<int>("number");
        for (int number = 1; number <= tableCount; ++number) {
            QTest::addRow("table %d", number) << number;
        }
    }

    void spellingOfATableChangesNoScoreOrPlan()
    {
        QFETCH(int, number);
        const auto seed = static_cast<Seed>(number);
        Project first = fitSpelling({}, seed);
        const Scenario before = must(prepare(first));
        const Spelling spelling = respelt(before, static_cast<std::size_t>(number));
        Project second = fitSpelling(spelling, seed);
        const Scenario after = must(prepare(second));
        // Age is never rescaled, so its fit agrees to the last digit.
        QCOMPARE(findVariable(second, "age")->definition, findVariable(first, "age")->definition);
        QVERIFY(findVariable(second, "total")->definition.computed);

        for (std::size_t compared = 0; const Person& moved : after.rejected()) {
            if (++compared > 8) {
                break;
            }
            const Person& person = *before.inRow(spelling.people[moved.row]);
            for (const Method method : {Method::Ce, Method::IcrIndividual}) {
                const Recourse a = must(findRecourse(before.context, person.values, {method}));
                const Recourse b = must(findRecourse(after.context, moved.values, {method}));
                const Recommendation& one = a.recommendations.front();
                const Recommendation& other = b.recommendations.front();
                // Equations are written with a few digits.
                CHECK_NEAR(b.favourable, a.favourable, 2e-3);
                QCOMPARE(other.status, one.status);
                // Only a power of ten leaves the steps as they are, and one costs up to a quarter.
                CHECK_NEAR(other.plan.cost, one.plan.cost, 0.25);
                if (spelling.factor == 0.01) {
                    QCOMPARE(settingsOf(other.plan, after.context.model, spelling),
                             settingsOf(one.plan, before.context.model, {}));
                }
            }
        }

        first.provenSteps = second.provenSteps = false;
        for (const ClassifierKind kind :
             {ClassifierKind::Logistic, ClassifierKind::Forest, ClassifierKind::Boosted}) {
            first.classifier.kind = second.classifier.kind = kind;
            const Scenario a = must(prepare(first));
            const Scenario b = must(prepare(second));
            for (const Person& moved : b.heldOut) {
                const Person& person = *a.inRow(spelling.people[moved.row]);
                CHECK_NEAR(moved.score, person.score, 1e-8);
                QCOMPARE(b.rejects(moved), a.rejects(person));
            }
        }
    }
};

ICR_TEST(InvarianceTest)
#include "InvarianceTest.moc"
