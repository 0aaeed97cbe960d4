#include "core/project/editing/ModelReview.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/json/JsonFields.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/document/Scenario.h"
#include "tests/support/Checks.h"
#include "tests/support/IcrRunner.h"

#include <nlohmann/json.hpp>

using namespace icr;
using namespace icr::test;

namespace {

QString flagsFor(const QString& model, const QString& graph, const QString& table = "people.csv")
{
    return QString("--classifier-file %1 --graph %2.edges.csv --data %3 --outcome %4 "
                   "--favourable 1 --threshold 0.5 ")
        .arg(model, graph, table, graph.startsWith("abc") ? "y" : "ok");
}

std::string caseFile(const char* name)
{
    return must(readFile(sourcePath("tests/data/models") / name));
}

/// Of every row.
std::vector<double> scoresOfRows(Project project)
{
    project.provenSteps = false;
    const Scenario scenario = must(prepare(project));
    std::vector<double> scores;
    for (const Person* person : scenario.everyone()) {
        scores.push_back(person->score);
    }
    return scores;
}

/// The scores of edu.json for edu.csv, by walking its trees with these codes.
std::vector<double> walkedScores(const std::map<std::string_view, float>& codes)
{
    const auto learner = must(json::parse(caseFile("edu.json")))["learner"];
    const double base =
        std::stod(learner["learner_model_param"]["base_score"].get<std::string>().substr(1));
    const std::string table = caseFile("edu.csv");
    const std::vector<std::string_view> lines = splitWords(table);
    std::vector<double> scores;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::vector<std::string_view> cells = split(line, ',');
        const std::array inputs{codes.at(cells[0]), std::stof(std::string(cells[1])),
                                std::stof(std::string(cells[2]))};
        double odds = base / (1 - base);
        for (const auto& tree : learner["gradient_booster"]["model"]["trees"]) {
            std::size_t at = 0;
            while (tree["left_children"][at] != -1) {
                const bool left = inputs.at(tree["split_indices"][at]) <
                                  tree["split_conditions"][at].get<float>();
                at = tree[left ? "left_children" : "right_children"][at];
            }
            odds *= std::exp(tree["split_conditions"][at].get<double>());
        }
        scores.push_back(odds / (1 + odds));
    }
    return scores;
}

/// edu.csv with the column `p`.
std::string withScores(const std::vector<double>& scores)
{
    const std::string table = caseFile("edu.csv");
    const std::vector<std::string_view> lines = splitWords(table);
    std::string text = fmt::format("{},p\n", lines[0]);
    for (std::size_t row = 0; row < scores.size(); ++row) {
        text += fmt::format("{},{:.3f}\n", lines[row + 1], scores[row]);
    }
    return text;
}

double largestDifference(const std::vector<double>& a, const std::vector<double>& b)
{
    double largest = a.size() == b.size() ? 0 : 1;
    for (std::size_t at = 0; at < std::min(a.size(), b.size()); ++at) {
        largest = std::max(largest, std::abs(a[at] - b[at]));
    }
    return largest;
}

} // namespace

class ModelReviewTest : public QObject {
    Q_OBJECT

    IcrRunner m_icr{"models"};
    const std::vector<double> m_inOrder = walkedScores({{"low", 0}, {"medium", 1}, {"high", 2}});
    const std::vector<double> m_byAlphabet = walkedScores({{"high", 0}, {"low", 1}, {"medium", 2}});

private slots:
    void savedProjectGivesTheLibrarysScores_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QList<double>>("expected");
        const auto add = [](const char* name, const QString& flags, const QList<double>& scores) {
            QTest::newRow(name) << flags << scores;
        };
        const QString inputs = "--classifier-inputs a,b,c";
        add("whole categories", flagsFor("xgb2-int-category.json", "abcg"), {.7503, .7503, .6234});
        add("all rounds", flagsFor("xgb-native-early.json", "abc") + "--classifier-rounds all",
            {.8843, .3566, .8843});
        add("best round", flagsFor("xgb-native-early.json", "abc") + "--classifier-rounds best",
            {.6619, .7710, .6619});
        add("labels last", flagsFor("class-labels.onnx", "abc") + inputs, {.8058, .6184, .8158});
        add("file's codes", flagsFor("lgb-sav-codes.txt", "abcg", "labelled.sav"),
            {.6627, .7122, .6516});
        add("ordered category", flagsFor("lgb-ordered.txt", "abcj"), {.7237, .6857, .5813});
        add("square root", flagsFor("pca-whiten.onnx", "abc") + inputs, {.7181, .4594, .7323});
        const auto loan = [](double income, double debt) {
            return 1 / (1 + std::exp(1.5 + 0.3 * debt - 0.15 * income));
        };
        for (const char* network : {"net-logit.onnx", "net-batchnorm.onnx"}) {
            add(network, flagsFor(network, "loan", "loan.csv") + "--classifier-inputs income,debt",
                {loan(60.4, 15.3), loan(14.4, 21.5), loan(44.2, 15.4)});
        }
    }

    void savedProjectGivesTheLibrarysScores()
    {
        QFETCH(QString, flags);
        QFETCH(QList<double>, expected);
        const std::vector<double> scores = scoresOfRows(m_icr.fit(flags));
        for (std::size_t row = 0; const double score : expected) {
            CHECK_NEAR(scores.at(row++), score, 6e-5);
        }
    }

    void peopleWithGapsGetTheModelsOwnScores()
    {
        const Scenario scenario =
            must(prepare(m_icr.fit(flagsFor("gaps.json", "gaps", "gaps.csv"))));
        std::array<int, 2> withGap{};
        for (const Person* person : scenario.everyone()) {
            withGap.at(scenario.rejects(*person) ? 1 : 0) +=
                isGap(person->values[nodeAt(1)]) ? 1 : 0;
        }
        // XGBoost's own counts.
        QCOMPARE(withGap[0], 68);
        QCOMPARE(withGap[1], 98);
        QCOMPARE(m_icr.run("audit fitted.icr --limit 20"), 0);
        CHECK_CONTAINS(m_icr.messages(), "500 people, 166 of them with a gap in a cause. Nobody");
    }

    void asksWhichRoundsCountUnlessTheFileTells()
    {
        QCOMPARE(m_icr.run("fit " + flagsFor("xgb-native-early.json", "abc")), 2);
        CHECK_CONTAINS(m_icr.messages(), "--classifier-rounds best");
        CHECK_NEAR(
            scoresOfRows(m_icr.fit(flagsFor("xgb-native-early.json", "abc") + "--assume"))[0],
            .8843, 6e-5);
        m_icr.put("wrapped.json", replaceAll(caseFile("xgb-native-early.json"), "\"best_score\"",
                                             "\"scikit_learn\""));
        CHECK_NEAR(scoresOfRows(m_icr.fit(flagsFor("wrapped.json", "abc")))[0], .6619, 6e-5);
    }

    /// The model was trained on 44.1 where the table has 44.1%.
    void asksOnWhichScaleAModelTakesPercentages()
    {
        const QString flags = "--classifier-file lgb-percent.txt --graph percent.edges.csv "
                              "--outcome y --favourable 1 ";
        m_icr.put("plain.csv", replaceAll(caseFile("percent.csv"), "%", ""));
        const std::vector<double> right = scoresOfRows(m_icr.fit(flags + "--data plain.csv"));
        QCOMPARE(m_icr.run("fit --data percent.csv " + flags), 2);
        for (const char* answer : {"--assume", "--classifier-percents percent"}) {
            CHECK_NEAR(largestDifference(
                           scoresOfRows(m_icr.fit(flags + "--data percent.csv " + answer)), right),
                       0, 1e-9);
        }
    }

    void asksHowLevelsWereNumbered()
    {
        const QString flags =
            flagsFor("edu.json", "edu", "edu.csv") + "--levels edu=low,medium,high ";
        QCOMPARE(m_icr.run("fit " + flags), 2);
        QCOMPARE(m_icr.messages().count("(AUC 0."), 2);
        for (const char* answer : {"--assume", "--ordered-codes", "--level-codes project"}) {
            CHECK_NEAR(largestDifference(scoresOfRows(m_icr.fit(flags + answer)), m_inOrder), 0,
                       1e-5);
        }
        CHECK_NEAR(largestDifference(scoresOfRows(m_icr.fit(flags + "--level-codes alphabet")),
                                     m_byAlphabet),
                   0, 1e-5);
        QCOMPARE(m_icr.run("fit " + flags + "--level-codes file"), 2);
        CHECK_CONTAINS(m_icr.messages(), "declares no codes");
    }

    void offersAnOrderThatNobodyHasNamed()
    {
        const QString flags = flagsFor("edu.json", "edu", "edu.csv") + "--kind edu=unordered ";
        QCOMPARE(m_icr.run("fit " + flags), 2);
        CHECK_CONTAINS(m_icr.messages(), "In the order low, medium, high");
        CHECK_NEAR(
            largestDifference(scoresOfRows(m_icr.fit(flags + "--level-codes fitted")), m_inOrder),
            0, 1e-5);
    }

    void asksForTheClassOfAModelThatRanksBackwards()
    {
        m_icr.put("backwards.csv",
                  replaceAll(replaceAll(replaceAll(caseFile("people.csv"), ",1\n", ",x\n"), ",0\n",
                                        ",1\n"),
                             ",x\n", ",0\n"));
        const QString flags =
            flagsFor("class-labels.onnx", "abc", "backwards.csv") + "--classifier-inputs a,b,c ";
        QCOMPARE(m_icr.run("fit " + flags), 2);
        CHECK_CONTAINS(m_icr.messages(), "--classifier-favourable 0");
        CHECK_NEAR(scoresOfRows(m_icr.fit(flags + "--assume"))[0], 1 - .8058, 6e-5);
        CHECK_NEAR(scoresOfRows(m_icr.fit(flags + "--classifier-favourable 1"))[0], .8058, 6e-5);
    }

    void ownScoresAnswerQuestionsAndAreNotKept()
    {
        const QString flags = flagsFor("edu.json", "edu", "scored.csv") +
                              "--levels edu=low,medium,high --classifier-scores p";
        std::vector<double> ofOtherClass = m_byAlphabet;
        std::ranges::for_each(ofOtherClass, [](double& score) { score = 1 - score; });
        for (const bool inOrder : {true, false}) {
            m_icr.put("scored.csv", withScores(inOrder ? m_inOrder : ofOtherClass));
            const Project project = m_icr.fit(flags);
            QVERIFY(project.table->find("p") == nullptr);
            CHECK_NEAR(largestDifference(scoresOfRows(project), inOrder ? m_inOrder : m_byAlphabet),
                       0, 1e-5);
        }
        std::vector<double> off = m_inOrder;
        off[16] -= 0.01;
        m_icr.put("scored.csv", withScores(off));
        QCOMPARE(m_icr.run("fit --assume " + flags), 2);
        CHECK_CONTAINS(m_icr.messages(), "for 1 of 600 people; row 17");
    }

    void projectOfFormatTwoKeepsItsScores()
    {
        const Project project = m_icr.fit(flagsFor("edu.json", "edu", "edu.csv") +
                                          "--levels edu=low,medium,high --ordered-codes");
        auto file = nlohmann::ordered_json::parse(serializeProject(project));
        auto& model = file["classifier"]["file"];
        model.erase("levelCodes");
        model["inputs"][0].erase("codes");
        for (const bool alphabetical : {true, false}) {
            model["alphabetical"] = alphabetical;
            CHECK_NEAR(largestDifference(scoresOfRows(must(parseProject(file.dump())).project),
                                         alphabetical ? m_byAlphabet : m_inOrder),
                       0, 1e-5);
        }
    }
};

ICR_TEST(ModelReviewTest)
#include "ModelReviewTest.moc"
