#include "core/graph/Layout.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/graphs/GraphWriter.h"
#include "core/io/json/JsonFields.h"
#include "core/io/reports/StudyCsv.h"
#include "core/io/reports/StudyTypeset.h"
#include "core/io/tables/People.h"
#include "core/project/editing/DiagramProject.h"
#include "tests/support/GermanLocale.h"
#include "tests/support/Studies.h"

#include "core/paper/Formats.h"
#include <clocale>
#include <thread>

using namespace icr;
using namespace icr::test;

class LocaleTest : public QObject {
    Q_OBJECT

    /// Numbers that went through each reader and each writer.
    static std::string everyFormat()
    {
        Project project = shippedProject("german-credit");
        for (ProjectVariable& variable : project.variables) {
            variable.position = Point{0.25 + static_cast<double>(variable.id), -1.5};
        }
        std::string text = serializeProject(must(parseProject(serializeProject(project))).project);
        for (const GraphFormat format : writableGraphFormats) {
            const std::string written = must(exportGraph(must(diagramOf(project)), format)).text;
            text += written + must(exportGraph(must(importGraph(written)).diagram, format)).text;
        }
        const Model model = must(buildModel(project));
        for (const Point& centre :
             must(layOut(model.graph(), PerNode<Size>(model.size(), {80.5, 30.25})))) {
            text += fmt::format("{} {}\n", centre.x, centre.y);
        }
        const Scenario scenario = must(prepare(badgeProject()));
        const TextTable table = must(parseTable("skill,badge\n0.633,-1.5e-3\n"));
        text += peopleAsCsv(scenario.context.model,
                            {must(readPeople(table, scenario.context)).people.at(0).values});
        const StudyReport report =
            studyOf({badgeProject()}, {.targets = {0.85}, .individuals = 2, .runs = 2});
        return text + resultsCsv(report) + paper::latexTablesOf(resultsDocument(report));
    }

private slots:
    void noFormatDependsOnIt()
    {
        const std::string plain = everyFormat();
        QVERIFY(plain.find("\n0.633,0,-0.0015\n") != std::string::npos);
        const GermanLocale german;
        QVERIFY(everyFormat() == plain);
    }

    /// As Graphviz does, on another thread, during each layout.
    void aSwitchInMidFileLosesNoDecimals()
    {
        Project project = badgeProject();
        project.table = std::make_shared<const Table>(
            Table{{{.name = "skill", .values = std::vector(60'000, 0.633)}}});
        const std::string saved = serializeProject(project);
        const GermanLocale german;
        const std::jthread switching([](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                for (const char* name : {"C", GermanLocale::name}) {
                    std::setlocale(LC_NUMERIC, name);
                    std::this_thread::sleep_for(std::chrono::microseconds(200));
                }
            }
        });
        for (int round = 0; round < 5; ++round) {
            QCOMPARE(std::ranges::count(must(parseProject(saved)).project.table->columns[0].values,
                                        0.633),
                     60'000);
        }
    }

    void extremeNumbersReadAsTheyDid()
    {
        const json::Json numbers =
            must(json::parse("[1e-999, 5e-324, -0.5E+1, 18446744073709551616]"));
        QVERIFY(numbers == (json::Json{0.0, 5e-324, -5.0, 0x1p64}));
        QVERIFY(!json::parse("[1.5e999]"));
    }
};

ICR_TEST(LocaleTest)
#include "LocaleTest.moc"
