#include "tests/support/Checks.h"
#include "ui/charts/FigureChart.h"
#include "ui/charts/Marks.h"
#include "ui/widgets/Words.h"

#include <QGraphicsScene>
#include <QGraphicsTextItem>
#include <QPainter>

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

    void markupInNamesStaysText()
    {
        QGraphicsScene scene;
        auto* chart = new FigureChart;
        scene.addItem(chart);
        chart->present({.x = {.title = "<b>x</b>", .categories = {"a<i>", "a<i>"}}}, Look(),
                       {600, 400});
        QStringList texts;
        for (const QGraphicsItem* item : scene.items()) {
            if (const auto* text = qgraphicsitem_cast<const QGraphicsTextItem*>(item)) {
                texts << text->toPlainText();
            }
        }
        QCOMPARE(texts.count("<b>x</b>"), 1);
        QCOMPARE(texts.count("a<i>"), 2);
    }

    void laysOutAfterPlaceholderAsIfItWereNew()
    {
        icr::test::TestWindow app;
        const auto plotAfter = [&](const Figure& earlier) {
            FigureView view(app.services);
            view.show();
            view.setFigure(earlier);
            view.setPlaceholder({});
            view.setFigure({.title = "Title", .y = {"Long numbers", 0, 1e6}});
            return view.plot().area;
        };
        QCOMPARE(plotAfter({}), plotAfter({.title = "Title", .y = {"Long numbers", 0, 1e6}}));
    }

    void onlyCertaintyReadsAsCertain()
    {
        QCOMPARE(percent(1), "100%");
        QCOMPARE(percent(0.99996), ">99.9%");
        QCOMPARE(percent(0.00001), "<0.1%");
        QCOMPARE(percent(0.9005, 0), "90%");
    }
};

ICR_TEST(FigureTest)
#include "FigureTest.moc"
#include "tests/ui/support/TestWindow.h"
#include "ui/charts/FigureView.h"
