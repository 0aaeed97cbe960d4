#include "core/project/editing/ModelControls.h"
#include "core/model/Sampling.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/ArrowCurves.h"
#include "tests/support/Checks.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

Project dosedLevel()
{
    return typedProject({{"dose", "normal(50, 10)"},
                         {"level", "0.1*(dose - 50) + normal(20, 2)"},
                         {"y", "bernoulli(sigmoid(0.5*(level - 20)))"}});
}

SketchEdge doseArrow(const Project& project)
{
    return {project.variables[0].id, project.variables[1].id};
}

/// Of the level, over sampled people whose dose lies in a range.
double meanLevel(const Project& project, double from, double to)
{
    double sum = 0;
    double count = 0;
    for (const Values& person : must(sample(must(buildModel(project)), 40'000, Seed{3}))) {
        const bool within = person[nodeAt(0)] >= from && person[nodeAt(0)] < to;
        sum += within ? person[nodeAt(1)] : 0;
        count += within ? 1 : 0;
    }
    return sum / count;
}

} // namespace

class ModelControlsTest : public QObject {
    Q_OBJECT

private slots:
    void readsBackWhatItWrote()
    {
        Project project = dosedLevel();
        for (const ArrowShape shape : {ArrowShape::U, ArrowShape::Threshold,
                                       ArrowShape::LevellingOff, ArrowShape::Straight}) {
            for (const double strength : {-2.5, 0.3}) {
                project = must(setArrow(project, doseArrow(project), {shape, strength}));
                const ArrowReading reading = must(readArrow(project, doseArrow(project)));
                QVERIFY(reading.exact);
                QCOMPARE(reading.setting.shape, shape);
                CHECK_NEAR(reading.setting.strength, strength, 0.02);
            }
        }
        CHECK_NEAR(must(readBaseline(project, project.variables[1].id)).typical, 20, 1e-6);
    }

    void shapesAreWhatTheirNamesSay()
    {
        const auto risesOf = [](ArrowShape shape) {
            const Project project =
                must(setArrow(dosedLevel(), doseArrow(dosedLevel()), {shape, 3}));
            const std::array means{meanLevel(project, 30, 35), meanLevel(project, 45, 50),
                                   meanLevel(project, 50.01, 55), meanLevel(project, 65, 70)};
            return std::array{means[1] - means[0], means[2] - means[1], means[3] - means[2]};
        };
        const auto straight = risesOf(ArrowShape::Straight);
        CHECK_NEAR(straight[2] / straight[1], 3, 0.3);
        const auto levelling = risesOf(ArrowShape::LevellingOff);
        QVERIFY(levelling[2] > 0 && levelling[2] < 1.8 * levelling[1]);
        const auto threshold = risesOf(ArrowShape::Threshold);
        QVERIFY(threshold[1] > 1 && std::abs(threshold[0]) < 0.2 && std::abs(threshold[2]) < 0.2);
        const auto u = risesOf(ArrowShape::U);
        QVERIFY(u[0] < -1 && u[2] > 1);
    }

    void newScaleKeepsTheArrows()
    {
        const Project before = dosedLevel();
        const Project after = must(setBaseline(before, before.variables[0].id, {500, 100}));
        CHECK_NEAR(meanLevel(after, 600, 700), meanLevel(before, 60, 70), 0.1);
        CHECK_CONTAINS(errorOf(setBaseline(before, before.variables[0].id, {1, 0})),
                       "a spread above 0");
    }

    void sharesAreThoseOfSampledPeople()
    {
        Project project =
            typedProject({{"grade", "categorical(0.5, 0.5)"}, {"y", "bernoulli(0.5)"}});
        project = must(setBaseline(project, project.variables[0].id,
                                   {.shares = withShare({0.4, 0.4, 0.2}, 2, 0.6)}));
        std::array<double, 3> counts{};
        for (const Values& person : must(sample(must(buildModel(project)), 20'000, Seed{3}))) {
            ++counts.at(static_cast<std::size_t>(person[nodeAt(0)]));
        }
        CHECK_NEAR(counts[0] / 20'000, 0.2, 0.01);
        CHECK_NEAR(counts[2] / 20'000, 0.6, 0.01);
    }

    void refusesAnArrowWithoutATermOfItsOwn()
    {
        const Project project = typedProject(
            {{"a", "normal(0, 1)"}, {"b", "normal(0, 1)"}, {"y", "bernoulli(sigmoid(a*b))"}});
        CHECK_CONTAINS(
            errorOf(readArrow(project, {project.variables[0].id, project.variables[2].id})),
            "no term of its own");
    }

    void curvesFollowTheEquations()
    {
        const Project project = typedProject({{"a", "normal(0, 1)"},
                                              {"down", "-2*a + normal(0, 0.1)"},
                                              {"bowl", "a^2 + normal(0, 1)"},
                                              {"y", "bernoulli(sigmoid(0.1*a))"}});
        const ArrowCurves curves = must(traceArrows(project));
        const auto into = [&](std::size_t effect) {
            return curves.at({project.variables[0].id, project.variables[effect].id});
        };
        for (const auto& [x, y] : into(1).points) {
            CHECK_NEAR(y, -2 * x, 1e-6);
        }
        for (const auto& [x, y] : into(3).points) {
            CHECK_NEAR(y, 1 / (1 + std::exp(-0.1 * x)), 1e-6);
        }
        QCOMPARE(into(1).direction, Trend::Falls);
        QCOMPARE(into(2).direction, Trend::Free);
        QCOMPARE(into(3).direction, Trend::Rises);
        QVERIFY(into(1).strength > 0.9 && into(3).strength < 0.15);
    }
};

ICR_TEST(ModelControlsTest)
#include "ModelControlsTest.moc"
