#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/project/document/Scenario.h"
#include "tests/support/Checks.h"

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace icr;
using namespace icr::test;

namespace {

const std::string exam = R"json({
  "format": "icr-project",
  "version": 1,
  "name": "Exam",
  "outcome": "passes",
  "variables": [
    {"name": "age", "equation": "normal(22, 3)", "change": "locked"},
    {"name": "study hours", "equation": "0.2*age + gamma(4, 1)",
     "cost": 2, "step": 0.5, "min": 0, "max": 40, "change": "up"},
    {"name": "passes", "equation": "bernoulli(sigmoid(0.6*`study hours` - 5))"},
    {"name": "confident", "equation": "bernoulli(sigmoid(3*passes - 1.5))", "cost": 0.1}
  ]
})json";

Project parsed(std::string_view text)
{
    return must(parseProject(text)).project;
}

/// Nothing in it is at its default.
Project unusualProject()
{
    Project project = parsed(exam);
    project.description = "Quotes \", a backslash \\ and\nlines";
    project.credit = "Größe 数";
    project.notice = "<b>plain</b>";
    project.variables[0] = {.id = VariableId{41},
                            .definition = {"age", "not even an equation", true, {}, {true, 0, 120}},
                            .rule = {0.1 + 0.2, 2, -1e-300, 1e300, Permission::Down},
                            .label = "Years",
                            .position = Point{-0.125, 33},
                            .fitted = true,
                            .mechanism = MechanismChoice::Smooth,
                            .latent = true};
    project.variables[3].definition.ordered = false;
    project.variables[3].definition.levels = {"1", "no, \"never\""};
    project.unresolvedEdges = {{VariableId{41}, project.variables[2].id, EdgeType::PartlyDirected}};
    project.rows = 77;
    project.seed = Seed{~std::uint64_t{0}};
    project.classifier.kind = ClassifierKind::Forest;
    project.classifier.threshold.reset();
    project.classifier.logistic.inversePenalty.reset();
    project.classifier.forest.trees = 9;
    project.maxChanges = 2;
    project.method = Method::CrSubpopulation;
    project.target = 0.85;
    project.cautious = true;
    project.search.mutationProbability = 0.05;
    project.search.localSearch = false;
    project.robust = true;
    project.presets = {{"slow", project.search}};
    return project;
}

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

private slots:
    void shortFileGetsTheDefaults()
    {
        const Project project = parsed(exam);
        QVERIFY(project.variables[1].rule == (ActionRule{2, 0.5, 0, 40, Permission::Up}));
        QVERIFY(project.variables[0].rule == ActionRule{.change = Permission::Locked});
        const Scenario scenario = must(prepare(project));
        QCOMPARE(scenario.training.size() + scenario.heldOut.size(), 4000U);
        QCOMPARE(project.classifier.kind, ClassifierKind::Logistic);
        QCOMPARE(scenario.context.threshold, 0.5);
        QCOMPARE(scenario.context.step(nodeAt(0)), 0.2);
        QCOMPARE(scenario.context.step(nodeAt(3)), 1.0);
    }

    void variablesMayComeInAnyOrder()
    {
        Project project = parsed(exam);
        std::ranges::reverse(project.variables);
        const Model model = must(buildModel(parsed(serializeProject(project))));
        QCOMPARE(model.name(model.order().front()), "age");
    }

    void readsBackEveryField()
    {
        const Project project = unusualProject();
        const LoadedProject loaded = must(parseProject(serializeProject(project)));
        QVERIFY(loaded.project == project);
        QVERIFY(loaded.warnings.empty());
    }

    void readsBackTheTableExactly()
    {
        Project project = parsed(exam);
        project.table = std::make_shared<const Table>(
            Table{{{"age", ValueKind::Continuous, {}, {0.1 + 0.2, gap, -1e-7}},
                   {"kind", ValueKind::Unordered, {"a", "b", "c"}, {2, 0, gap}}}});
        const Table table = *parsed(serializeProject(project)).table;
        QVERIFY(table.columns[0].values[0] == 0.1 + 0.2 && isGap(table.columns[0].values[1]));
        QVERIFY(table.columns[1].levels == project.table->columns[1].levels);
        QCOMPARE(table.columns[1].kind, ValueKind::Unordered);
        QCOMPARE(table.columns[1].values[0], 2.0);
    }

    void builtInProjectsRunAndSurviveSaving()
    {
        for (const BuiltInProject& builtIn : builtInProjects()) {
            const LoadedProject loaded = must(parseProject(builtIn.bytes));
            QVERIFY(loaded.warnings.empty());
            QVERIFY(!must(prepare(loaded.project)).rejected().empty());
            const std::string saved = serializeProject(loaded.project);
            QVERIFY(serializeProject(parsed(saved)) == saved);
        }
    }

    void readsTheFileAsEditorsSaveIt()
    {
        const Project clean = parsed(exam);
        QVERIFY(parsed("\xef\xbb\xbf" + replaceAll(exam, "\n", "\r\n")) == clean);
        QVERIFY(parsed("// A note\n" + exam) == clean);
        QVERIFY(parsed(replaceAll(exam, "\"locked\"", "\"Locked\"")) == clean);
        const QByteArray wide = QStringEncoder(
            QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromStdString(exam));
        QVERIFY(parsed(wide.toStdString()) == clean);
    }

    void namesThePlaceAndCause_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        const auto add = [](const char* from, const char* to, const char* message) {
            QTest::newRow(message) << from << to;
        };
        const char* name = R"("name": "Exam")";
        add(name, R"("name" "Exam")", "not valid JSON: parse error at line 4");
        add("icr-project", "other", "not an ICR project");
        add(R"("version": 1)", R"("version": 5, "variables2": 1)", "a later release opens it");
        add(R"("version": 1,)", "", R"("version" is missing)");
        add(R"("cost": 2)", R"("cost": "2")", R"(variable "study hours": "cost" must be a number)");
        add(R"("cost": 2)", R"("cots": 2)", R"(did you mean "cost"?)");
        add(R"("cost": 2)", R"("cost": 2, "cost": 3)", R"("cost" is given twice)");
        add(R"("up")", R"("upward")", R"("change" must be one of "any", "up")");
        add(R"x("equation": "normal(22, 3)",)x", "", R"(variable "age": "equation" is missing)");
        add(R"({"name": "age", )", "{", R"(variable 1: "name" is missing)");
        add(name, R"("rows": -1)", R"("rows" must be a whole number from 0)");
        add(name, R"("classifier": [])", "classifier: this must be an object");
        add(name, R"("unresolvedEdges": [{"from": "age", "to": "sex"}])",
            R"(unresolved edge 1: there is no variable "sex")");
        add(name, R"("table": {"columns": [{"name": "a", "kind": "binary", "levels": [0, 1],
                      "values": [0, 2]}]})",
            R"(column "a": row 2 must be the code of a level)");
        add(name, R"("table": {"columns": [{"name": "a", "values": [0]}, {"name": "b"}]})",
            R"(column "b" has 0 rows, but the first has 1)");
    }

    void namesThePlaceAndCause()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        CHECK_CONTAINS(
            errorOf(parseProject(replaceAll(exam, from.toStdString(), to.toStdString()))),
            QTest::currentDataTag());
    }

    void refusesEveryTruncationAndDeepNesting()
    {
        for (std::size_t size = 0; size < exam.size(); ++size) {
            QVERIFY(!parseProject(exam.substr(0, size)));
        }
        QVERIFY(!parseProject(std::string(200'000, '[') + std::string(200'000, ']')));
    }

    void refusesWhatIsPastTheLimits()
    {
        const auto withVariables = [](std::size_t count) {
            return replaceAll(exam, R"("variables": [)",
                              R"("variables": [)" +
                                  replaceAll(std::string(count, 'x'), "x", "{},"));
        };
        CHECK_CONTAINS(errorOf(parseProject(withVariables(1000))), "at most 1000 variables");
        CHECK_CONTAINS(errorOf(parseProject(withVariables(200'000))), "too large for a project");
        QCOMPARE(parsed(replaceAll(exam, "Exam", std::string(300'000, '['))).name.size(), 300'000U);
        CHECK_CONTAINS(errorOf(parseProject(" \n")), "the file is empty");
    }

    void warnsOfAnUnknownEntry()
    {
        const LoadedProject loaded =
            must(parseProject(replaceAll(exam, R"("cost": 2)", R"("colour": "red")")));
        QCOMPARE(loaded.warnings.size(), 1U);
        CHECK_CONTAINS(QString::fromStdString(loaded.warnings[0]), "\"colour\"");
    }

    void opensButDoesNotRunWhatIsUnresolved()
    {
        Project project = parsed(exam);
        project.unresolvedEdges = {
            {project.variables[0].id, project.variables[2].id, EdgeType::Bidirected}};
        CHECK_CONTAINS(errorOf(prepare(parsed(serializeProject(project)))),
                       "no hidden common causes");
        project.unresolvedEdges.clear();
        project.variables[1].latent = true;
        CHECK_CONTAINS(errorOf(prepare(project)),
                       "latent node (\"" +
                           QString::fromStdString(project.variables[1].definition.name));
    }

    void errorsStartWithThePath()
    {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("exam.icr").toStdString();
        must(writeProject(path, unusualProject()));
        QVERIFY(must(readProject(path)).project == unusualProject());
        must(writeFile(path, "{}"));
        QVERIFY(errorOf(readProject(path)).startsWith(QString::fromStdString(path)));
    }
};

ICR_TEST(ProjectFileTest)
#include "ProjectFileTest.moc"
