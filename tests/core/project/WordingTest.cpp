#include "core/io/reports/StudyCsv.h"
#include "core/project/document/Invalidation.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

class WordingTest : public QObject {
    Q_OBJECT

private slots:
    void survivesSavingAndChangesNoResult()
    {
        const Project plain = awkwardProject();
        Project worded = plain;
        worded.title = "A \"title\"";
        worded.variables[0].wording = {"größe", "cm"};
        worded.variables[1].wording.levels = {{"+yes", "indeed"}};
        worded.variables[2].wording.phrase = "passing";
        QVERIFY(must(parseProject(serializeProject(worded))).project == worded);
        QVERIFY(invalidatedBy(plain, worded).words && !invalidatedBy(plain, worded).scenario());
        const StudySettings settings{.methods = {Method::Ce}, .individuals = 3, .runs = 1};
        QCOMPARE(peopleCsv(studyOf({worded}, settings)), peopleCsv(studyOf({plain}, settings)));
    }

    void labelsFollowTheirLevels()
    {
        Project project = awkwardProject();
        project.variables[1].wording.levels = {{"+yes", "indeed"}};
        project.variables[2].wording.phrase = "passing";
        project = must(nameLevels(project, project.variables[1].id, {"n", "y"}));
        QCOMPARE(project.variables[1].wording.levels,
                 (std::map<std::string, std::string>{{"y", "indeed"}}));
        QVERIFY(must(swapFavourableLevel(project)).variables[2].wording.phrase.empty());
    }

    void everyBuiltInProjectIsWorded()
    {
        for (const BuiltInProject& builtIn : builtInProjects()) {
            const Project project = must(parseProject(builtIn.bytes)).project;
            QVERIFY(!project.title.empty() &&
                    !findVariable(project, project.outcome)->wording.phrase.empty());
            for (const ProjectVariable& variable : project.variables) {
                QVERIFY2(!variable.wording.name.empty(), variable.definition.name.c_str());
            }
        }
    }
};

ICR_TEST(WordingTest)
#include "WordingTest.moc"
