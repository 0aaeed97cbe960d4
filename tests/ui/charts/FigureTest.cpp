#include "tests/ui/support/TestWindow.h"
#include "ui/charts/FigureChart.h"
#include "ui/charts/FigureView.h"
#include "ui/charts/Marks.h"
#include "ui/widgets/Words.h"

#include <QBuffer>

#include <QPainter>
#include <QSvgGenerator>

using namespace icr::ui;

class FigureTest : public QObject {
    Q_OBJECT

private slots:
    void scaleHoldsErrorBarsAndIgnoresNaN()
    {
        const Figure figure{.series = {{.points = {{0, 1, 0.5}, {10, 3}, {qQNaN(), qInf()}}}}};
        QCOMPARE(scaleOf(figure, Qt::Horizontal), (Scale{-0.5, 10.5}));
        QCOMPARE(scaleOf(figure, Qt::Vertical), (Scale{0.375, 3.125}));
    }

    void degenerateDataStillGetsTicks()
    {
        for (const double value : {0.0, 1e-300, -5.0, 1e300}) {
            const Figure figure{.series = {{.points = {{value, value}}}}};
            const Scale scale = scaleOf(figure, Qt::Horizontal);
            QVERIFY(scale.contains(value));
            QVERIFY(ticksOf({}, scale, 5).size() >= 2);
        }
    }

    void cutsStepsToTheAxes()
    {
        const Series steps{.stroke = Stroke::Steps, .points = {{-1, 0.25}, {0.5, 0.75}, {3, 2}}};
        QCOMPARE(lineOf(steps, {0, 1}, {0, 1}),
                 (QList<QPointF>{{0, 0.25}, {0.5, 0.25}, {0.5, 0.75}, {1, 0.75}}));
    }

    void shadesFieldByItsValue()
    {
        const Field ramp{.columns = 2, .values = {0, 1, 0, 1}};
        QImage image(200, 100, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        paintField(painter, ramp, image.rect(), Look());
        for (int band = 0; band < fieldBands; ++band) {
            QCOMPARE(image.pixel(20 * band + 10, 50), bandColor(ramp, band, lightColors()).rgb());
        }
    }

    void markupStaysTextAndEveryCategoryKeepsItsLabel()
    {
        Figure figure{.x = {.title = "<b>x</b>"}};
        for (int place = 0; place < 14; ++place) {
            figure.x.categories << "across<i>";
            figure.y.categories << "upward";
        }
        QBuffer svg;
        QSvgGenerator generator;
        generator.setOutputDevice(&svg);
        QPainter painter(&generator);
        paintFigure(painter, {0, 0, 400, 220}, figure, Look());
        painter.end();
        QCOMPARE(svg.data().count("&lt;b&gt;x&lt;/b&gt;"), 1);
        QCOMPARE(svg.data().count(">across&lt;i&gt;<"), 14);
        QCOMPARE(svg.data().count(">upward<"), 14);
    }

    void linesMeetTheAxesAfterHidingAndResizing()
    {
        icr::test::TestWindow app;
        FigureView view(app.services);
        const Figure figure{.series = {{.stroke = Stroke::Solid, .points = {{0, 0}, {1e6, 3}}}}};
        view.show();
        view.setFigure(figure);
        view.setPlaceholder({});
        view.resize(700, 500);
        QTRY_COMPARE(view.viewport()->height(), 500);
        view.setFigure(figure);
        QVERIFY(view.plot().area.height() > 400);
        auto* chart = dynamic_cast<QChart*>(view.scene()->items(Qt::AscendingOrder).first());
        CHECK_NEAR(QLineF(chart->mapToPosition({1e6, 3}), view.plot().place(1e6, 3)).length(), 0,
                   0.01);
    }

    void longNoteGivesWayToThePlot()
    {
        icr::test::TestWindow app;
        FigureView view(app.services);
        view.resize(400, 240);
        view.show();
        const auto heightWith = [&](const QString& note) {
            view.setFigure({.series = {{.points = {{0, 0}, {1, 3}}}}, .note = note});
            return view.plot().area.height();
        };
        const double bare = heightWith({});
        QVERIFY(heightWith("Mean of three runs.") < bare);
        QCOMPARE(heightWith(QString("Mean of three runs. ").repeated(20)), bare);
    }

    void onlyCertaintyReadsAsCertain()
    {
        QCOMPARE(percent(1), "100%");
        QCOMPARE(percent(0.99996), ">99.9%");
        QCOMPARE(percent(0.00001), "<0.1%");
        QCOMPARE(percent(0.9005, 0), "90%");
    }

    void errorBarsOfSharesEndAtZeroAndOne()
    {
        QImage image(100, 300, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        paintMarks(painter, {.points = {{0.5, 0.5, 0.9}}},
                   {{0, 0, 100, 300}, {0, 1}, {-1, 2}, true}, Look());
        for (const auto& [y, drawn] :
             {std::pair(90, false), {110, true}, {190, true}, {210, false}}) {
            QCOMPARE(image.pixelColor(50, y) != Qt::white, drawn);
        }
    }
};

ICR_TEST(FigureTest)
#include "FigureTest.moc"
