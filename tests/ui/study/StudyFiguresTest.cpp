#include "core/base/Numbers.h"
#include "core/io/reports/StudyCsv.h"
#include "tests/support/Studies.h"
#include "ui/export/Rendering.h"
#include "ui/study/ActionFigures.h"
#include "ui/study/AuditFigures.h"
#include "ui/study/FigureParts.h"
#include "ui/study/MeasureFigures.h"

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

constexpr std::array chartedMeasures{Measure::Improved, Measure::Accepted, Measure::AcceptedRefit,
                                     Measure::Cost};

const Series& seriesCalled(const Figure& figure, const QString& name)
{
    return figure.series.at(static_cast<std::size_t>(
        std::ranges::find(figure.series, name, &Series::name) - figure.series.begin()));
}

StudyView viewOf(StudyResults results)
{
    return {std::make_shared<const StudyReport>(std::move(results))};
}

std::vector<Figure> figuresOf(const StudyView& view)
{
    std::vector<Figure> figures{variablesFigure(view), retrainingFigure(view)};
    for (const Measure measure : chartedMeasures) {
        figures.push_back(measureFigure(view, measure));
    }
    if (view.project) {
        const AuditFigures audit = auditFigures(view);
        figures.insert(figures.end(), {rolesFigure(view), audit.reach, audit.cost});
    }
    return figures;
}

} // namespace

class StudyFiguresTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_view = viewOf(must(runStudy({shippedProject("3var-causal"), badgeProject()},
                                      {.methods = {Method::Ce, Method::IcrIndividual},
                                       .targets = {0.75, 0.9},
                                       .individuals = 10,
                                       .runs = 2,
                                       .rounds = 2})));
    }

    void coveredMethodStillShows()
    {
        // With a cheap badge, neither improves anyone who would not have improved anyway.
        const StudyView view = viewOf(must(runStudy(
            {badgeProject()}, {.methods = {Method::Ce, Method::CrIndividual, Method::IcrIndividual},
                               .targets = {0.75, 0.9},
                               .individuals = 10,
                               .runs = 1})));
        const Figure figure = measureFigure(view.only(0), Measure::Improved);
        QCOMPARE(seriesCalled(figure, "CE").points[0].y,
                 seriesCalled(figure, "CR-ind").points[0].y);
        QCOMPARE(seriesCalled(figure, "CE").weight, 1.0);
        QVERIFY(seriesCalled(figure, "CR-ind").coverage < seriesCalled(figure, "CE").coverage);
    }

    void saysWhenFewActed()
    {
        Project project = badgeProject();
        project.variables[0].rule.max = 1.3;
        project.variables[0].rule.step = 1;
        const StudyView view = viewOf(must(runStudy(
            {project},
            {.methods = {Method::IcrIndividual}, .targets = {0.9}, .individuals = 30, .runs = 1})));
        const double acted = (*view.report->summaries[0].arms[0][Measure::Recommended]).mean;
        QVERIFY(acted > 0 && acted < 0.7);
        CHECK_CONTAINS(measureFigure(view, Measure::Improved).note,
                       QString("as few as: ICR-ind %1%").arg(qRound(100 * acted)));

        const Figure overAll = measureFigure(view.over(Base::Rejected), Measure::Accepted);
        CHECK_NEAR(seriesCalled(overAll, "ICR-ind").points.at(0).y,
                   acted * view.report->summaries[0].arms[0][Measure::Accepted]->mean, 1e-9);
        QCOMPARE(seriesCalled(overAll, "Doing nothing").points.at(0).y, 0.0);
        QCOMPARE(csvRows(overAll.csv).at(0)["over"], "rejected");
    }

    void rateOfTheFewIsFaint()
    {
        const StudyView view =
            viewOf(must(runStudy({shippedProject("cleveland")}, {.methods = {Method::IcrIndividual},
                                                                 .targets = {0.75},
                                                                 .individuals = 60,
                                                                 .runs = 1})))
                .only(0);
        QCOMPARE(fairBase(view), Base::Rejected);
        const Figure figure = measureFigure(view, Measure::Improved);
        QVERIFY(figure.series.at(0).points.empty());
        QVERIFY(figure.series.at(1).points.size() == 1 && figure.series[1].opacity < 0.5);
    }

    void overviewHasFourPanelsAndOneLegend()
    {
        const Artwork overview = overviewArtwork(m_view);
        const QByteArray svg =
            QByteArray::fromStdString(must(renderFile(overview, FileFormat::Svg)()));
        // The longest title takes two lines in some fonts.
        for (const char* text : {">(a) Improvement<", ">(b) Acceptance<", ">(c) Acceptance after",
                                 ">(d) Cost<", ">CE<"}) {
            QVERIFY2(svg.count(text) == 1, text);
        }
        std::set<std::string> measures;
        for (auto row : csvRows(must(overview.csv()))) {
            measures.insert(row["measure"]);
        }
        QCOMPARE(measures.size(), 4U);
    }

    void drawsTheNumbersOfTheResultsTable()
    {
        auto row = csvRows(resultsCsv(*m_view.report))[5];
        QCOMPARE(row["model"] + row["method"] + row["target"], "Testicr-ind0.9");
        for (const Measure measure : chartedMeasures) {
            const std::string column(nameOf(measure));
            for (const StudyView& view : {m_view, m_view.only(1)}) {
                const Figure figure = measureFigure(view, measure);
                const Datum& point = seriesCalled(figure, "ICR-ind").points.at(1);
                CHECK_NEAR(point.x, view.project ? 0.9 : 1, view.project ? 0.01 : 0.2);
                CHECK_NEAR(point.y, parseNumber(row[column]).value(), 1e-5);
                CHECK_NEAR(point.error, parseNumber(row[column + "_sd"]).value(), 1e-5);
            }
            auto data = csvRows(measureFigure(m_view.only(1), measure).csv)[2];
            QCOMPARE(data["series"] + data["target"], "ICR-ind0.9");
            CHECK_NEAR(parseNumber(data[column]).value(), parseNumber(row[column]).value(), 1e-5);
        }
    }

    void drawsTheDiagonalAndTheBoundWithItsCaveat()
    {
        const Figure improvement = measureFigure(m_view.only(0), Measure::Improved);
        QCOMPARE(seriesCalled(improvement, "Target").points.back().y, *improvement.x.max);
        const Figure acceptance = measureFigure(m_view.only(0), Measure::Accepted);
        QCOMPARE(seriesCalled(acceptance, "The predictor's bound").points.back().y,
                 2 * *acceptance.x.max - 1);
        QCOMPARE(seriesCalled(acceptance, "ICR-ind by the individualized predictor").points.size(),
                 2U);
        CHECK_CONTAINS(acceptance.note, "promises nothing about the classifier");
    }

    void keepsPointsAtTheirTargetsBesideASlopingLine()
    {
        const Figure improvement = measureFigure(m_view.only(0), Measure::Improved);
        QCOMPARE(seriesCalled(improvement, "ICR-ind").points.at(1).x, 0.9);
        const Figure acceptance = measureFigure(m_view.only(0), Measure::Accepted);
        QCOMPARE(seriesCalled(acceptance, "ICR-ind by the individualized predictor").points.at(1).x,
                 0.9);
    }

    void keepsCloseTargetsApart()
    {
        const StudyView view = viewOf(must(runStudy(
            {badgeProject()}, {.targets = {0.5, 0.9, 0.91}, .individuals = 1, .runs = 1})));
        const Figure figure = measureFigure(view.only(0), Measure::Cost);
        QVERIFY(seriesCalled(figure, "ICR-sub").points.at(1).x <
                seriesCalled(figure, "CE").points.at(2).x);
    }

    void keepsOneScaleForShares()
    {
        StudyResults results = m_view.results();
        results.projects[0].runs[0].retraining[0][1] = {.acted = 4, .accepted = 4};
        results.projects[0].runs[1].retraining[0][1] = {.acted = 4, .accepted = 0};
        const Figure figure = retrainingFigure(viewOf(results).only(0));
        const Datum& point = seriesCalled(figure, "CE").points.at(1);
        QVERIFY(point.error > 0.7);
        for (const Figure& other : {figure, measureFigure(m_view.only(0), Measure::Accepted),
                                    measureFigure(m_view, Measure::Improved)}) {
            QVERIFY(other.y.percent && other.y.min == shareAxis({}).min &&
                    other.y.max == shareAxis({}).max);
        }
    }

    void explainsWhatIsMissing()
    {
        StudyResults results = m_view.results();
        results.partial = true;
        results.projects[0].runs.assign(2, {});
        results.projects[1].runs[1].participants.resize(3);
        const StudyView view = viewOf(results);
        CHECK_CONTAINS(retrainingFigure(view.only(0)).note, "has not reached the retraining");
        CHECK_CONTAINS(variablesFigure(view.only(0)).note, "No bars for CE, ICR-ind");
        CHECK_CONTAINS(measureFigure(view.only(1), Measure::Cost).note, "13 people in all");
    }

    void laysPublishedValuesOverTheirOwnModelOnly()
    {
        StudyView view = m_view;
        QVERIFY(std::ranges::none_of(measureFigure(view, Measure::Cost).series, &Series::hollow));
        view.published = Publication::Reproduction;
        const Figure figure = measureFigure(view, Measure::Cost);
        const Series published = seriesCalled(figure, "ICR-ind, published (reproduction)");
        QVERIFY(published.hollow);
        QVERIFY(seriesCalled(figure, "Reproduction").inLegend);
        QCOMPARE(published.points.size(), 1U);
        QCOMPARE(published.points[0].y, 3.783);
    }

    void splitsVariablesIntoCausesAndNonCauses()
    {
        const Figure figure = variablesFigure(m_view.only(1));
        QCOMPARE(figure.y.categories, (QStringList{"badge", "NON-CAUSES", "skill", "CAUSES"}));
        for (const auto& [method, used] : {std::pair("CE", 0), std::pair("ICR-ind", 2)}) {
            QCOMPARE(seriesCalled(figure, method).points.size(), 2U);
            for (const Datum& bar : seriesCalled(figure, method).points) {
                QCOMPARE(bar.x, qRound(bar.y) == used ? 1.0 : 0.0);
            }
        }
        QCOMPARE(seriesCalled(rolesFigure(m_view.only(1)), "Causes only").points[1].y, 1.0);
    }

    void saysInEveryFigureAndItsDataWhatIsSimulatedOrPartial()
    {
        StudyResults results = m_view.results();
        results.projects[1].simulated = true;
        results.partial = true;
        const StudyView view = viewOf(results);
        for (const StudyView& shown : {view, view.only(1)}) {
            for (const Figure& figure : figuresOf(shown)) {
                CHECK_CONTAINS(figure.note, "Partial results.");
                CHECK_CONTAINS(figure.note, "simulated under the fitted model");
                QCOMPARE(csvRows(figure.csv).back()["note"], view.report->caveat(1));
                QVERIFY(!figure.x.title.isEmpty() && !figure.y.title.isEmpty());
            }
        }
        QVERIFY(!measureFigure(view.only(0), Measure::Cost).note.contains("simulated"));
    }

    void staysFiniteWithoutAnyPeople()
    {
        StudyResults results = m_view.results();
        results.projects[0].runs.assign(2, {});
        for (const Figure& figure : figuresOf(viewOf(results).only(0))) {
            for (const Series& series : figure.series) {
                QVERIFY(series.points.empty() || series.marker == Marker::None);
                for (const Datum& point : series.points) {
                    QVERIFY(std::isfinite(point.x + point.y));
                }
            }
        }
    }

private:
    StudyView m_view;
};

ICR_TEST(StudyFiguresTest)
#include "StudyFiguresTest.moc"
