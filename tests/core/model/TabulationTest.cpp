#include "core/model/Tabulation.h"

#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

class TabulationTest : public QObject {
    Q_OBJECT

    static Model modelWith(const std::string& score)
    {
        const Domain whole{.whole = true};
        return must(Model::build({{.name = "a", .equation = "normal(0, 2)", .domain = whole},
                                  {.name = "b", .equation = "normal(0, 2)", .domain = whole},
                                  {.name = "x", .equation = "normal(0, 1)"},
                                  {.name = "y", .equation = "bernoulli(sigmoid(" + score + "))"}},
                                 "y"));
    }

private slots:
    void givesWhatTheEquationGivesInEveryLane()
    {
        const Model model = modelWith("spline(a, -3, 0, -1, 1, 0, 0.2, 2, 1, 4, -1)*x + "
                                      "spline(b, -3, 1, 0, 0, 1, 0.5, 3, 2) + 0.1*a*b");
        Tabulation tabulation(model);
        ModelState state(model);
        ModelState plain(model);
        Random random(Seed{1});
        std::array<std::vector<double>, 2> columns;
        for (int turn = 0; turn < 300; ++turn) {
            // The same ranges come again, and some are too wide for a table.
            const std::size_t count = random.chance(0.8) ? batchSize : 64;
            for (std::size_t at = 0; at < columns.size(); ++at) {
                const std::size_t span =
                    std::array<std::size_t, 5>{1, 2, 2, 7, 200}[random.below(5)];
                const auto least = static_cast<double>(random.below(2)) - 3;
                columns[at].resize(count);
                std::ranges::generate(
                    columns[at], [&] { return least + static_cast<double>(random.below(span)); });
                tabulation.forget(nodeAt(at));
            }
            const auto x = static_cast<double>(random.below(2));
            for (ModelState* own : {&state, &plain}) {
                own->set(nodeAt(0), {columns[0].data()});
                own->set(nodeAt(1), {columns[1].data()});
                own->set(nodeAt(2), Lanes::of(x));
            }
            const Lanes found = must(tabulation.parameters(nodeAt(3), state, count))[0];
            const Lanes expected = must(plain.parameters(nodeAt(3), count))[0];
            for (std::size_t lane = 0; lane < count; ++lane) {
                CHECK_NEAR(found[lane], expected[lane], 1e-12);
            }
        }
    }

    void aCellThatNoLaneIsInMayBeUndefined()
    {
        const Model model =
            modelWith("sqrt(a - b) + spline(a, -3, 0, -1, 1, 0, 0.2, 2, 1, 4, -1) + x");
        std::vector<double> column(batchSize, 0);
        column[3] = 1;
        ModelState state(model);
        state.set(nodeAt(0), {column.data()});
        state.set(nodeAt(1), {column.data()});
        const Lanes found = must(Tabulation(model).parameters(nodeAt(3), state, batchSize))[0];
        CHECK_NEAR(found[0], 1 / (1 + std::exp(-0.2)), 1e-12);
    }
};

ICR_TEST(TabulationTest)
#include "TabulationTest.moc"
