#include "core/io/project/BuiltInProjects.h"
#include "core/project/document/Variables.h"
#include "tests/support/Studies.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/charts/FigureView.h"
#include "ui/person/features/FeatureCard.h"
#include "ui/person/features/ValueTrack.h"
#include "ui/person/plan/Crowds.h"
#include "ui/person/plan/DiagramLayout.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Words.h"

#include <QAccessible>
#include <QAction>
#include <QPushButton>
#include <QTabWidget>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

namespace {

QRect placeIn(const QWidget& window, const QWidget& widget)
{
    return {widget.mapTo(&window, QPoint()), widget.size()};
}

QString said(PersonWindow& app, const QString& name)
{
    return app.part<QLabel>(name).text();
}

} // namespace

class PersonViewTest : public QObject {
    Q_OBJECT

private slots:
    void speaksInTheProjectsWordsOrInColumnNames()
    {
        PersonWindow app("wcgs");
        app.session.chooseRow(65);
        app.settle();
        app.session.tryAction({{app.node("chol0"), 211}});
        app.settle();
        QCOMPARE(said(app, "decisionInWords"),
                 "A life insurer refuses Person 66 its standard rate");
        CHECK_CONTAINS(said(app, "personInWords"), "Age: 53 years");
        QCOMPARE(app.stepOn("chol0"), "Lower cholesterol from 274 to 211 mg/dL");
        CHECK_CONTAINS(said(app, "improvement0"), "staying free of heart disease");

        app.find<QAction>("showColumnNames").trigger();
        app.settle();
        QCOMPARE(app.stepOn("chol0"), "Lower chol0 from 274 to 211");
        CHECK_CONTAINS(said(app, "improvement0"), "chd69 = 0");
        QVERIFY(!app.document.isModified());
    }

    void outcomeThatShouldBeZeroReadsAsItsAbsence()
    {
        Project project = must(openProject("wcgs")).project;
        findVariable(project, findVariable(project, "chd69")->id)->wording = {.name =
                                                                                  "heart disease"};
        QCOMPARE(Vocabulary(project).goal(), "no heart disease");
    }

    void namesThatCollideStayApart()
    {
        Project project = badgeProject();
        project.variables[0].wording.name = project.variables[2].wording.name = "score";
        QCOMPARE(Vocabulary(project).say(warning(DiagnosticCode::RuleLocked, {"skill"})),
                 sentence({R"~("score (skill)" is locked)~"}));
    }

    void showsTheUsualAdviceBesideIcr()
    {
        PersonWindow app("7var-covid");
        const std::vector<Crowd> crowds = app.part<CrowdsView>("crowds").crowds();
        QCOMPARE(crowds.size(), 3U);
        QVERIFY(crowds[1].chance >= 0.9);
        CHECK_NEAR(crowds[2].chance.value(), crowds[0].chance.value(), 1e-9);
        CHECK_CONTAINS(said(app, "usualAdvice"), "fools the classifier");
        QCOMPARE(said(app, "acceptance3"), "100 in 100");
    }

    void nothingMovesAsNoticesComeAndGo()
    {
        PersonWindow app("3var-noncausal");
        const auto places = [&] {
            return std::array{placeIn(app.window, app.part<QWidget>("personTabs")),
                              placeIn(app.window, app.part<QWidget>("gauges")),
                              placeIn(app.window, app.part<QWidget>("feature x3"))};
        };
        app.click("showUntouched");
        const auto before = places();
        QWidget& cards = *app.part<QWidget>("feature x3").parentWidget();
        cards.setAttribute(Qt::WA_UnderMouse);
        app.session.tryAction({{app.node("x3"), 9}});
        app.settle();
        CHECK_CONTAINS(said(app, "noticesInBrief"), "games the classifier");
        QCOMPARE(places(), before);

        cards.setAttribute(Qt::WA_UnderMouse, false);
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(&cards, &leave);
        app.settle();
        QCOMPARE(places()[2].top(), placeIn(app.window, cards).top());
        QVERIFY(places()[2] != before[2]);
    }

    void planSaysWhetherItIsProven()
    {
        PersonWindow app("3var-causal");
        CHECK_CONTAINS(said(app, "planSource"), "Proven cheapest");
        app.showTab("Search");
        CHECK_NEAR(app.part<FigureView>("replayChart").figure().guides.at(1).value,
                   app.shown().plan().cost, 1e-9);
        app.showTab("What it brings");
        QVERIFY(!app.part<QWidget>("keepProving").isVisible());
        app.edit([](Project& project) { project.search.localSearch = false; });
        CHECK_CONTAINS(said(app, "planSource").toLower(), "not proven");

        std::string variables =
            R"~({"name": "y", "equation": "bernoulli(sigmoid(v0 + v1 + v2 + v3 + v4 + v5 + v6 + v7))"})~";
        for (int at = 0; at < 8; ++at) {
            variables += fmt::format(R"~(, {{"name": "v{}", "equation": "normal(0, 1)"}})~", at);
        }
        app.document.replace(studyProject(variables));
        app.settle();
        const double bound = app.shown().proof.lowerBound;
        QVERIFY(bound < app.shown().plan().cost);
        app.click("keepProving");
        QVERIFY(app.shown().proof.lowerBound > bound);
    }

    void noTabMovesTheTabBar()
    {
        PersonWindow app("wcgs");
        auto& tabs = app.part<QTabWidget>("personTabs");
        const int before = placeIn(app.window, tabs).top();
        for (int tab = 0; tab < tabs.count(); ++tab) {
            tabs.setCurrentIndex(tab);
            app.settle();
            QCOMPARE(placeIn(app.window, tabs).top(), before);
        }
    }

    void fitsAScreenAtTwiceTheScale()
    {
        PersonWindow app("cleveland");
        for (const QSize size : {QSize(1280, 720), QSize(960, 500)}) {
            app.window.resize(size);
            app.settle();
            QCOMPARE(app.window.size(), size);
            for (const char* name :
                 {"run", "reallyImprove", "gauges", "crowds", "front", "notices"}) {
                const QWidget& part = app.part<QWidget>(name);
                QVERIFY2(part.isVisible() && app.window.rect().contains(placeIn(app.window, part)),
                         name);
            }
            for (const FittedLabel* text : app.workspace.findChildren<FittedLabel*>()) {
                const QRect needed =
                    text->fontMetrics().boundingRect(text->rect(), Qt::TextWordWrap, text->text());
                QVERIFY2(!text->isVisible() || needed.height() <= text->height(),
                         qPrintable(text->text()));
            }
        }
    }

    void diagramFoldsUntilItIsLegible()
    {
        const PersonWindow app("cleveland");
        const ActionDiagram diagram = actionDiagramOf(app.shown());
        const DiagramLayout layout = layOutDiagram(diagram, {460, 180}, 1);
        QVERIFY(layout.zoom > 0.8);
        QVERIFY(layout.boxes.size() > app.shown().plan().action.size() &&
                layout.boxes.size() < diagram.nodes.size());
        for (const NodeBox& first : layout.boxes) {
            QCOMPARE(std::ranges::count_if(
                         layout.boxes,
                         [&](const NodeBox& other) { return other.rect.intersects(first.rect); }),
                     1);
        }
    }

    void noArrowOfAPlanPassesUnderABox()
    {
        PersonWindow app("wcgs");
        app.session.chooseRow(65);
        app.settle();
        for (const QSizeF room : {QSizeF(460, 180), QSizeF(420, 380), QSizeF(900, 200)}) {
            const DiagramLayout layout = layOutDiagram(actionDiagramOf(app.shown()), room, 1);
            for (const auto& [from, to] : layout.arrows) {
                const Curve curve = routeBetween(layout.boxes, nodeAt(from), nodeAt(to), 0);
                for (int step = 0; step <= 100; ++step) {
                    QVERIFY(std::ranges::all_of(layout.boxes, [&](const NodeBox& box) {
                        return box.distanceTo(curve.at(step / 100.0)) > 0;
                    }));
                }
            }
        }
    }

    void fastStepsAllCount()
    {
        PersonWindow app("wcgs");
        const std::vector<Person> rejected = app.session.person()->scenario->rejected();
        const auto first = std::ranges::find(rejected, app.session.person()->row, &Person::row);
        for (int press = 0; press < 7; ++press) {
            QTest::keyClick(app.window.windowHandle(), Qt::Key_Right, Qt::AltModifier);
        }
        app.settle();
        QCOMPARE(app.shown().person->row, first[7].row);
    }

    void manyFeaturesComeAFewAtATime()
    {
        std::string variables = R"~({"name": "y", "equation": "bernoulli(sigmoid(3*v39))"})~";
        for (int at = 0; at < 40; ++at) {
            variables += fmt::format(R"~(, {{"name": "v{}", "equation": "normal(0, 1)"}})~", at);
        }
        PersonWindow app("3var-causal");
        app.document.replace(studyProject(variables));
        app.settle();
        QCOMPARE(app.workspace.findChildren<FeatureCard*>().size(), 1 + 16);
        QVERIFY(app.part<FeatureCard>("feature v39").isVisible());
        app.click("showUntouched");
        app.click("moreCards");
        QCOMPARE(app.workspace.findChildren<FeatureCard*>().size(), 1 + 32);
    }

    void paintedWidgetsHaveNamesAndValues()
    {
        PersonWindow app("7var-covid");
        const auto spoken = [](QWidget* widget) {
            const QAccessibleInterface* reader = QAccessible::queryAccessibleInterface(widget);
            return reader->text(QAccessible::Name) + ": " + reader->text(QAccessible::Value);
        };
        app.showTab("Why it works");
        QCOMPARE(spoken(app.part<FeatureCard>("feature flu_shot").findChild<ValueTrack*>()),
                 "Flu shot: yes");
        CHECK_CONTAINS(spoken(&app.part<QWidget>("crowds")), "With this plan");
        CHECK_CONTAINS(spoken(app.part<QTabWidget>("personTabs")
                                  .currentWidget()
                                  ->findChild<QWidget*>("actionDiagram")),
                       "Covid shots: 0 → 1");
        CHECK_CONTAINS(spoken(&app.part<FigureView>("front")), "Front: ");
    }
};

ICR_TEST(PersonViewTest)
#include "PersonViewTest.moc"
