#include "core/project/editing/TableSteps.h"

#include "core/base/Inquiry.h"
#include "core/data/TableText.h"
#include "core/data/Weighting.h"
#include "core/import/ImportOrder.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/People.h"
#include "core/io/tables/TableReader.h"
#include "core/project/document/Variables.h"
#include "core/project/fitting/Restepping.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class TableStepsTest : public QObject {
    Q_OBJECT

    using Steps = std::vector<TableStep>;
    using Numbers = std::vector<double>;

    static Result<Table> stepped(const Steps& steps)
    {
        return applySteps({{{"age", ValueKind::Whole, {}, {17, 30, -9, 50, 70}},
                            {"job", ValueKind::Unordered, {"a", "b", "c"}, {0, 1, 2, 2, 1}},
                            {"n", ValueKind::Whole, {}, {2, 0, 1, 3, 1}}}},
                          steps);
    }

    static Project smokers()
    {
        return must(fitProject(
                        must(readTable(sourcePath("tests/data/tables/refused.csv"))),
                        must(readGraph(sourcePath("tests/data/tables/refused.edges.csv"))).diagram,
                        {"ok", "1"}))
            .project;
    }

    const Steps m_steps{MergeLevels{"smokes", {"yes", "Refused"}, "maybe"}, KeepRows{"age >= 40"},
                        AddColumn{"decades", "age / 10"}};

private slots:
    void carriesStepsOutInOrder()
    {
        const Table table =
            must(stepped({MarkMissing{"age", {"-9"}}, MergeLevels{"job", {"a", "c"}, "other"},
                          KeepRows{"age >= 18"}, AddColumn{"twice", "2*age + (job = other)"}}));
        QCOMPARE(table.fileRows, (std::vector<std::size_t>{1, 3, 4}));
        QCOMPARE(table.find("job")->levels, (std::vector<std::string>{"other", "b"}));
        QCOMPARE(table.find("twice")->values, (Numbers{60, 101, 140}));
        const Table counted =
            must(stepped({WeighRows{"n", WeighRows::Kind::Counts}, KeepRows{"age < 60"}}));
        QCOMPARE(counted.find("age")->values, (Numbers{17, -9, 50}));
        QCOMPARE(counted.weighting.counts, (Numbers{2, 1, 3}));
    }

    void samplingWeightsGiveTheWeightedMeanAndAddUpToWhatTheyAreWorth()
    {
        Table table{{{"x"}, {"w"}}};
        for (int row = 0; row < 4000; ++row) {
            table.columns[0].values.push_back(row % 2);
            table.columns[1].values.push_back(row % 2 == 0 ? 100.5 : 301.5);
        }
        const Table weighed = must(applySteps(table, Steps{WeighRows{"w"}}));
        QCOMPARE(weighed.rowCount(), 4000U);
        CHECK_NEAR(summarize(weighed.columns[0].values, weighed.weighting.weights).mean, 0.75,
                   1e-9);
        // Kish: 4000 * 2^2 / 5.
        CHECK_NEAR(totalWeight(weighed.weighting.weights, 0), 3200, 1e-6);
    }

    void namesTheStepThatFails()
    {
        CHECK_CONTAINS(errorOf(stepped({KeepRows{"age > 99"}})),
                       "keep the rows where age > 99: no row meets it");
        CHECK_CONTAINS(errorOf(stepped({MarkMissing{"agee", {"1"}}})), R"(did you mean "age"?)");
        CHECK_CONTAINS(errorOf(stepped({WeighRows{"age"}})), "row 3 has the weight -9");
        CHECK_CONTAINS(errorOf(stepped({MergeLevels{"job", {"a", "b", "c"}, "all"}})),
                       "fewer than two");
        CHECK_CONTAINS(errorOf(stepped({AddColumn{"Age", "n"}})), "a name that no other has");
    }

    void stepsSurviveTheFileAndCanBeTakenBack()
    {
        const Project before = smokers();
        const Project after = must(withSteps(before, m_steps));
        QVERIFY(findVariable(after, "decades")->definition.computed);
        QCOMPARE(findVariable(after, "smokes")->definition.levels.size(), 2U);

        const LoadedProject read = must(parseProject(serializeProject(after)));
        QVERIFY(read.warnings.empty() && read.project.steps == m_steps);
        QCOMPARE(read.project.table->fileRows, after.table->fileRows);
        QCOMPARE(serializeProject(must(withSteps(read.project, {}))), serializeProject(before));
    }

    void aStepReadsTheOutcomeAsTheFileHasIt()
    {
        std::string csv = "first,last\n";
        for (int row = 0; row < 200; ++row) {
            csv += fmt::format("{},{}\n", row % 7, row % 20);
        }
        const Project project = must(fitProject(must(parseTable(csv)), Diagram(),
                                                {.outcome = "last",
                                                 .favourable = ">=10",
                                                 .unconnected = {"first", "last"},
                                                 .steps = {KeepRows{"last > 0"}}}))
                                    .project;
        QCOMPARE(project.table->rowCount(), 190U);
        QCOMPARE(must(withSteps(project, {KeepRows{"last - 5 > 0"}})).table->rowCount(), 140U);
        CHECK_CONTAINS(errorOf(stepped({AddColumn{"x", "job + 1"}})),
                       R"(= job + 1: "job" is no number)");
    }

    void aRenamedNonAnswerStaysRuledOut()
    {
        const Project before = smokers();
        const Project after = must(withSteps(before, {MergeLevels{"smokes", {"Refused"}, "R"}}));
        QCOMPARE(findVariable(after, "smokes")->rule.never.size(), 2U);
    }

    void anotherGraphKeepsTheStepsAndTheRowNumbers()
    {
        const auto base = std::make_shared<const Project>(must(withSteps(smokers(), m_steps)));
        FitOptions options{.outcome = "ok", .favourable = "1", .columns = choicesOf(*base)};
        std::ranges::transform(options.columns, std::back_inserter(options.unconnected),
                               &ColumnChoice::column);
        Inquiry inquiry;
        const Project project = must(makeProject({.name = "again",
                                                  .table = std::make_shared<const ImportedTable>(
                                                      ImportedTable{textOf(*base->table)}),
                                                  .options = options,
                                                  .base = base},
                                                 inquiry, {}))
                                    .project;
        QVERIFY(project.steps == m_steps && project.table->fileRows == base->table->fileRows);
        QCOMPARE(must(withSteps(project, {})).table->rowCount(), base->source->rowCount());
    }

    void aCopyOfATrainingRowCountsAsTrainedOn()
    {
        const Project counted =
            must(withSteps(smokers(), {AddColumn{"n", "0*age + 30"}, WeighRows{"n"}}));
        QVERIFY(std::ranges::all_of(must(prepare(counted)).heldOut, &Person::trainedOn));
    }

    void otherPeopleGoThroughTheStepsAndBadRowsAreLeftOut()
    {
        const Project project = must(withSteps(smokers(), m_steps));
        const Context context = must(prepare(project)).context;
        const PeopleFromTable read = must(
            readPeople(must(parseTable("age,smokes,decades\n50,Refused,\n55,pipe,1\n40\n60,no,99\n",
                                       {.padsShortRows = true})),
                       project, context));
        QCOMPARE(read.people.size(), 3U);
        QVERIFY(isGap(read.people[1].values[*context.model.graph().find("smokes")]));
        QCOMPARE(read.people[2].row, 3U);
        QCOMPARE(read.people[2].values[*context.model.graph().find("decades")], 6.0);
        QCOMPARE(read.faults.size(), 1U);
        CHECK_CONTAINS(QString::fromStdString(read.faults[0].error.message), "pipe");
    }
};

ICR_TEST(TableStepsTest)
#include "TableStepsTest.moc"
