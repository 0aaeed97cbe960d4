#include "core/project/editing/Trends.h"
#include "core/base/Text.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/document/Invalidation.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/OutdatedFits.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

constexpr VariableId dose{1};
constexpr VariableId ward{2};
constexpr VariableId cure{3};

Project doseProject()
{
    Project truth = typedProject({{"dose", "normal(0, 1)"},
                                  {"ward", "categorical(0.3, 0.3, 0.4)", {}, false},
                                  {"y", "bernoulli(sigmoid(0*ward - dose))"}});
    truth.variables[1].definition.levels = {"east", "north", "west"};
    return fitSample(truth, 300, Seed{1});
}

} // namespace

class TrendsTest : public QObject {
    Q_OBJECT

private slots:
    void requirementOutdatesTheFit()
    {
        const Project free = doseProject();
        const Project held = must(requireTrend(free, dose, cure, Trend::Rises));
        QVERIFY(invalidatedBy(free, held).model);
        QVERIFY(outdatedFits(free, held) == std::vector{cure});
        CHECK_CONTAINS(
            QString::fromStdString(
                must(refitVariables(held, std::array{cure})).variables[2].definition.equation),
            "0*dose");
        QVERIFY(must(requireTrend(held, dose, cure, Trend::Free)) == free);
        CHECK_CONTAINS(errorOf(requireTrend(free, ward, cure, Trend::Rises)), "no order");
        CHECK_CONTAINS(errorOf(requireTrend(free, cure, dose, Trend::Rises)), "no arrow");
    }

    void requirementFollowsEdits()
    {
        const Project held = must(requireTrend(doseProject(), dose, cure, Trend::Falls));
        QCOMPARE(must(swapFavourableLevel(held)).variables[2].trends.at(dose), Trend::Rises);
        QVERIFY(removeEdge(held, {dose, cure}).variables[2].trends.empty());
        QVERIFY(removeVariables(held, {dose}).variables[1].trends.empty());
    }

    void fileIsVersionTwoOnlyIfOneWouldMisreadIt()
    {
        const Project free = doseProject();
        const std::string held =
            serializeProject(must(requireTrend(free, dose, cure, Trend::Falls)));
        const LoadedProject read = must(parseProject(held));
        QVERIFY(read.warnings.empty());
        QCOMPARE(read.project.variables[2].trends.at(dose), Trend::Falls);
        CHECK_CONTAINS(errorOf(parseProject(replaceAll(held, R"(["dose"])", R"(["does"])"))),
                       R"(variable "y": "fallsWith")");
    }
};

ICR_TEST(TrendsTest)
#include "TrendsTest.moc"
