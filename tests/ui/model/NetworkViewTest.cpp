#include "ui/model/network/NetworkView.h"

#include "tests/support/PlainModels.h"
#include "tests/ui/model/Modeller.h"

#include <QAbstractButton>
#include <QLabel>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

class NetworkViewTest : public QObject {
    Q_OBJECT

private slots:
    void aSymptomThatIsObservedTellsAndOneThatIsSetDoesNot()
    {
        Modeller app("3var-causal");
        app.document.replace(typedProject({{"jab", "bernoulli(0.5)"},
                                           {"y", "bernoulli(0.4 + 0.4*jab)"},
                                           {"fever", "bernoulli(0.9 - 0.8*y)"}}));
        const auto click = [&](const char* name) {
            auto& button = app.find<QAbstractButton>(name);
            QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
            app.settle();
        };
        click("showDistributions");
        auto& view = app.find<NetworkView>();
        const auto healthy = [&] { return view.beliefs().chances[nodeAt(1)][1]; };
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.middleOf({nodeAt(2), 0}));
        app.settle();
        CHECK_NEAR(healthy(), 0.6 * 0.9 / (0.6 * 0.9 + 0.4 * 0.1), 1e-12);
        CHECK_CONTAINS(app.find<QLabel>("findingsInWords").text(),
                       "fever = no, the chance of y = yes is 93.1%. If it is set so for everyone, "
                       "that is 60.0%");
        click("setValues");
        CHECK_NEAR(healthy(), 0.6, 1e-12);
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.middleOf({nodeAt(0), 1}));
        app.settle();
        CHECK_NEAR(healthy(), 0.8, 1e-12);
        click("clearFindings");
        CHECK_NEAR(healthy(), 0.6, 1e-12);
        QCOMPARE(app.document.undoStack().count(), 0);
    }
};

ICR_TEST(NetworkViewTest)
#include "NetworkViewTest.moc"
