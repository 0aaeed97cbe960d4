#include "tests/ui/support/PersonWindow.h"
#include "ui/charts/FigureView.h"
#include "ui/person/compare/MapPane.h"
#include "ui/person/compare/PlanGrid.h"
#include "ui/person/people/PeopleModel.h"
#include "ui/person/people/PersonDialog.h"
#include "ui/widgets/Grid.h"

#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

void clickRow(PersonWindow& app, QTableView& table, int row)
{
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualRect(table.model()->index(row, 0)).center());
    app.settle();
}

} // namespace

class PersonPanesTest : public QObject {
    Q_OBJECT

private slots:
    void comparesFiveMethods()
    {
        PersonWindow app("7var-covid");
        auto& table = app.part<QTableView>("methods");
        const QAbstractItemModelTester tester(table.model());
        app.showTab("Compare");
        const Grid& grid = static_cast<GridModel*>(table.model())->grid();
        const auto figure = [&](Method method, const QString& heading) {
            const auto column =
                std::ranges::find(grid.headings, heading, &Heading::text) - grid.headings.begin();
            return grid.rows.at(static_cast<std::size_t>(method))
                .at(static_cast<std::size_t>(column))
                .number;
        };
        QVERIFY(figure(Method::Ce, "Acceptance") == 1.0);
        QVERIFY(figure(Method::Ce, "Improvement").value() < 0.1);
        QVERIFY(figure(Method::IcrIndividual, "Improvement") >= 0.9);
        QVERIFY(figure(Method::IcrIndividual, "After refits") >= 0.8);
        QVERIFY(figure(Method::IcrSubpopulation, "Subgroup") >= 0.9);
        QVERIFY(!figure(Method::IcrIndividual, "Subgroup"));
        QCOMPARE(grid.headings.at(samplingErrorColumn).text, "Error");
        QVERIFY(table.isColumnHidden(samplingErrorColumn));
        clickRow(app, table, 0);
        QCOMPARE(app.shown().method, Method::Ce);
    }

    void showsSamplingErrorWhereThereIsOne()
    {
        PersonWindow app("3var-causal");
        app.showTab("Compare");
        QVERIFY(!app.session.recommendation(Method::IcrSubpopulation)->plan.confidence.exact);
        QVERIFY(!app.part<QTableView>("methods").isColumnHidden(samplingErrorColumn));
    }

    void opensAlternative()
    {
        PersonWindow app("3var-causal");
        app.showTab("Compare");
        auto& table = app.part<QTableView>("methods");
        QCOMPARE(table.model()->rowCount(), 7);
        const Plan cheapest = app.shown().plan();
        clickRow(app, table, 6);
        QCOMPARE(app.shown().plan().action.at(0).node, app.node("x3"));
        QVERIFY(app.shown().plan().cost > cheapest.cost);
        QVERIFY(app.shown().plan().improvement.value >= 0.9);
    }

    void mapsChosenFeaturesWithArrowForEachMethod()
    {
        PersonWindow app("3var-noncausal");
        app.showTab("Why it works");
        const Figure& map = app.part<FigureView>("map").figure();
        QCOMPARE(std::ranges::count(map.series, Stroke::Arrow, &Series::stroke), 5);
        QCOMPARE(map.fields.back().level, 0.5);
        QTest::keyClick(app.part<MapPane>({}).findChild<QWidget*>("across"), Qt::Key_End);
        app.settle();
        QCOMPARE(map.x.title, "Symptom");
        QVERIFY(map.y.title != "Symptom");
    }

    void headingsOfPeopleFitInPresentationMode()
    {
        PersonWindow app("wcgs");
        app.showTab("People");
        const QHeaderView& header = *app.part<QTableView>("people").horizontalHeader();
        const int before = header.sectionSizeHint(3);
        app.services.theme.setPresenting(true);
        QTRY_VERIFY(header.sectionSizeHint(3) > before);
        QTRY_VERIFY(header.sectionSize(3) >= header.sectionSizeHint(3));
        app.services.theme.setPresenting(false);
    }

    void picksFromSortedFilteredTableAndFromScatter()
    {
        PersonWindow app("3var-causal");
        auto& table = app.part<QTableView>("people");
        const QAbstractItemModelTester tester(table.model());
        app.showTab("People");
        app.type("filter", "x1 > 0");
        QHeaderView& header = *table.horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                          {header.sectionPosition(1) + 12, 8});
        app.settle();
        clickRow(app, table, 0);

        std::vector<Person> expected = app.document.scenario()->rejected();
        std::erase_if(expected,
                      [&](const Person& person) { return person.values[app.node("x1")] <= 0; });
        QCOMPARE(table.model()->rowCount(), std::ssize(expected));
        QCOMPARE(app.session.person()->row, std::ranges::min(expected, {}, &Person::score).row);

        const Person rightmost = std::ranges::max(
            expected, {}, [&](const Person& person) { return person.values[app.node("x1")]; });
        auto& scatter = app.part<FigureView>("scatter");
        QTest::mouseClick(
            scatter.viewport(), Qt::LeftButton, {},
            scatter.plot()
                .place(rightmost.values[app.node("x1")], rightmost.values[app.node("x2")])
                .toPoint());
        app.settle();
        QCOMPARE(app.session.person()->row, rightmost.row);

        app.type("filter", "x9 > 0");
        CHECK_CONTAINS(app.part<QLabel>("peopleCount").text(), "no variable \"x9\"");
    }

    void typedPersonIsCheckedAndOutlastsEdits()
    {
        PersonWindow app("3var-causal");
        app.showTab("People");
        app.click("typePerson");
        const auto& dialog = app.part<PersonDialog>({});
        app.type("x1", "many");
        QVERIFY(dialog.isVisible());
        CHECK_CONTAINS(dialog.findChild<QLabel*>("error")->text(), "\"many\"");
        app.type("x1", "-2");
        app.edit([](Project& project) { project.variables[0].rule.cost = 3; });
        QCOMPARE(app.shown().person->values[app.node("x1")], -2.0);
        QVERIFY(!app.shown().person->row);
    }

    void personFarOutsideTheTableIsToldSo()
    {
        PersonWindow app("cleveland");
        Values person = app.session.person()->values;
        person[app.node("cholesterol")] *= 10;
        app.session.choose(person, "Far");
        app.settle();
        QVERIFY(!app.session.shown());
        CHECK_CONTAINS(app.banner("verdict"), "far outside the table");
    }
};

ICR_TEST(PersonPanesTest)
#include "PersonPanesTest.moc"
