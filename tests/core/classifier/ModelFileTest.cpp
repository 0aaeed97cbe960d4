#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/classifier/external/Binding.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/TableReader.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/ModelMatching.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

/// A model file on its project, and people with the scores that its library gives them.
struct ScoredFile {
    Project project;
    std::vector<Values> people;
    std::vector<double> scores;

    Model model() const { return must(buildModel(project)); }
    std::shared_ptr<const GraphClassifier> classifier() const
    {
        return must(bindFile(*project.classifier.imported, model()));
    }
};

ScoredFile scoredFile(const std::filesystem::path& file, const std::string& project,
                      const TextTable& table, std::string_view scoreColumn,
                      const std::vector<std::string>& names)
{
    ScoredFile scored{must(openProject(project)).project};
    scored.project.classifier.kind = ClassifierKind::Imported;
    const auto read = must(readModelFile(file));
    scored.project.classifier.imported = must(matchModel(
        read, scored.project, read->graph->facts.namesInputs ? std::vector<std::string>() : names));
    const Model model = scored.model();
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        Values& person = scored.people.emplace_back(model.size());
        for (const NodeId node : model.features()) {
            if (const auto column = table.findColumn(model.name(node))) {
                const std::string_view cell = table.cell(row, *column);
                person[node] =
                    model.levels(node).empty()
                        ? parseNumber(cell).value()
                        : static_cast<double>(findLevel(model.levels(node), cell).value());
            }
        }
        scored.scores.push_back(
            parseNumber(table.cell(row, table.findColumn(scoreColumn).value())).value());
    }
    return scored;
}

ScoredFile exportedFile(const std::string& name)
{
    const std::filesystem::path file = sourcePath("tests/data/classifiers") / name;
    const TextTable table = must(readTable(file.string() + ".csv"));
    ScoredFile scored =
        scoredFile(file, name.starts_with("heart") ? "wcgs" : "german-credit", table, "score",
                   {table.names().begin(), table.names().end() - 1});
    scored.project.classifier.imported->favourable = "1";
    return scored;
}

PerNode<std::vector<double>> columnsOfPeople(std::span<const Values> people)
{
    PerNode<std::vector<double>> columns(people.front().size());
    for (std::size_t lane = 0; lane < batchSize; ++lane) {
        for (std::size_t at = 0; at < columns.size(); ++at) {
            columns[nodeAt(at)].push_back(people[lane % people.size()][nodeAt(at)]);
        }
    }
    return columns;
}

/// Both one at a time and as a batch.
double largestError(const ScoredFile& scored)
{
    const auto classifier = scored.classifier();
    const PerNode<std::vector<double>> columns = columnsOfPeople(scored.people);
    PerNode<Lanes> features;
    std::ranges::for_each(
        columns, [&](const std::vector<double>& column) { features.append({column.data()}); });
    Scratch room;
    const Lanes batch = classifier->score(features, room.first(batchSize));
    double error = 0;
    for (std::size_t at = 0; at < scored.people.size(); ++at) {
        error =
            std::max({error, std::abs(classifier->scoreOf(scored.people[at]) - scored.scores[at]),
                      at < batchSize ? std::abs(batch[at] - scored.scores[at]) : 0});
    }
    return error;
}

std::string exportedBytes(const char* name)
{
    return must(readFile(sourcePath("tests/data/classifiers") / name));
}

} // namespace

class ModelFileTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheScoresOfItsLibrary_data()
    {
        QTest::addColumn<QString>("name");
        for (const auto& file :
             std::filesystem::directory_iterator(sourcePath("tests/data/classifiers"))) {
            if (file.path().extension() == ".csv") {
                const std::string name = file.path().stem().string();
                QTest::newRow(name.c_str()) << name.c_str();
            }
        }
    }

    void givesTheScoresOfItsLibrary()
    {
        QFETCH(QString, name);
        CHECK_NEAR(largestError(exportedFile(name.toStdString())), 0, 1e-5);
    }

    void boundsHoldEveryoneBetweenTwoPeople_data() { givesTheScoresOfItsLibrary_data(); }

    void boundsHoldEveryoneBetweenTwoPeople()
    {
        QFETCH(QString, name);
        ScoredFile scored = exportedFile(name.toStdString());
        Random random(Seed{3});
        for (const char* favourable : {"0", "1"}) {
            scored.project.classifier.imported->favourable = favourable;
            const auto classifier = scored.classifier();
            std::vector<Values> inside;
            std::array<std::vector<Values>, 2> ends;
            std::vector<double> bounds;
            while (inside.size() < batchSize) {
                Values own = scored.people[random.below(scored.people.size())];
                const Values& other = scored.people[random.below(scored.people.size())];
                PerNode<ValueRange> box;
                std::ranges::for_each(ends, [](std::vector<Values>& end) { end.emplace_back(); });
                for (std::size_t at = 0; at < own.size(); ++at) {
                    const NodeId node = nodeAt(at);
                    box.append(ValueRange::of(own[node]).joined(
                        ValueRange::of(random.uniform() < 0.3 ? other[node] : own[node])));
                    ends[0].back().append(box[node].low);
                    ends[1].back().append(box[node].high);
                }
                bounds.push_back(classifier->highestScore(box).score);
                inside.push_back(std::move(own));
            }
            const auto lows = columnsOfPeople(ends[0]);
            const auto highs = columnsOfPeople(ends[1]);
            PerNode<LaneRange> boxes;
            while (boxes.size() < lows.size()) {
                boxes.append(
                    {{lows[nodeAt(boxes.size())].data()}, {highs[nodeAt(boxes.size())].data()}});
            }
            Scratch room;
            const Lanes batch = classifier->highestScores(boxes, room.first(batchSize)).scores;
            double tightest = 1;
            for (std::size_t at = 0; at < batchSize; ++at) {
                const double score = classifier->scoreOf(inside[at]);
                QVERIFY(bounds[at] >= score && batch[at] >= score - 1e-12);
                tightest = std::min(tightest, std::max(bounds[at], batch[at]) - score);
            }
            QVERIFY(tightest < 1e-9);
        }
    }

    void sharedFilesGiveTheScoresOfTheirLibraries()
    {
        const auto index = readTable(sharedPath("classifiers/index.csv"));
        if (!index) {
            QSKIP("the shared classifiers are absent");
        }
        for (std::size_t row = 0; row < index->rowCount(); ++row) {
            const std::string project(index->cell(row, 1));
            const std::vector<std::string_view> names = split(index->cell(row, 3), ',');
            ScoredFile scored =
                scoredFile(sharedPath("classifiers") / index->cell(row, 0), project,
                           must(readTable(sharedPath("classifiers/" + project + ".people.csv"))),
                           index->cell(row, 0), {names.begin(), names.end()});
            scored.project.classifier.imported->favourable = index->cell(row, 2);
            CHECK_NEAR(largestError(scored), 0, 1e-5);
        }
    }

    void readsFilesAsEditorsSaveThem()
    {
        for (const char* name : {"credit-entropy.txt", "heart-weighted.json"}) {
            ScoredFile scored = exportedFile(name);
            scored.project.classifier.imported->file = must(parseModelFile(
                name, "\xEF\xBB\xBF" + replaceAll(exportedBytes(name), "\n", "\r\n") + "\r\n"));
            CHECK_NEAR(largestError(scored), 0, 1e-5);
        }
    }

    void staysWholeInTheProjectFileAndThroughRenaming()
    {
        ScoredFile scored = exportedFile("credit-dummies.json");
        scored.project.classifier.versions = {
            *exportedFile("credit-ordinal.onnx").project.classifier.imported};
        scored.project =
            must(renameVariable(scored.project, scored.project.variables[0].id, "account"));
        const std::string saved = serializeProject(scored.project);
        const LoadedProject loaded = must(parseProject(saved));
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(serializeProject(loaded.project), saved);
        scored.project = loaded.project;
        CHECK_NEAR(largestError(scored), 0, 1e-5);
        const Scenario scenario = must(prepare(scored.project));
        const auto versions = refit(scenario, scored.project.classifier, 5);
        QCOMPARE(versions.size(), 1U);
        const ScoredFile other = exportedFile("credit-ordinal.onnx");
        CHECK_NEAR(versions[0]->scoreOf(other.people[0]), other.scores[0], 1e-5);
    }

    void refusesByName()
    {
        const auto refusal = [](const char* name, std::string_view from, std::string_view to) {
            return errorOf(parseModelFile(name, replaceAll(exportedBytes(name), from, to)));
        };
        CHECK_CONTAINS(refusal("heart-weighted.json", "binary:logistic", "rank:pairwise"),
                       "objective \"rank:pairwise\" is not supported");
        CHECK_CONTAINS(refusal("heart-weighted.json", "\"version\":[3", "\"version\":[9"),
                       "XGBoost 9 wrote this");
        CHECK_CONTAINS(
            refusal("heart-weighted.json", "\"left_children\":[1", "\"left_children\":[0"),
            "tree 1: its nodes do not form a tree");
        CHECK_CONTAINS(refusal("heart-softmax.json", "\"num_class\":\"2\"", "\"num_class\":\"3\""),
                       "3 classes");
        CHECK_CONTAINS(refusal("heart-sigmoid.txt", "objective=binary", "objective=poisson"),
                       "objective \"poisson\"");
        CHECK_CONTAINS(refusal("heart-sigmoid.txt", "version=v4", "version=v9"), "format \"v9\"");
        CHECK_CONTAINS(refusal("heart-sigmoid.txt", "is_linear=0", "is_linear=1"), "linear_tree");
        CHECK_CONTAINS(refusal("heart-tanh.onnx", "Tanh", "Cosh"),
                       "operator \"Cosh\": it is not supported");
        CHECK_CONTAINS(errorOf(parseModelFile("model.bin", "\x80\x04\x95")), "skl2onnx.to_onnx");
        CHECK_CONTAINS(errorOf(parseModelFile("model.JOBLIB", "x\x9c")), "pickle");
        CHECK_CONTAINS(errorOf(parseModelFile("deep.ubj", "{i\x01k" + std::string(1'000'000, '['))),
                       "damaged");
    }

    void refusesAFileThatIsCutShort()
    {
        for (const char* name :
             {"heart-weighted.json", "heart-dart.ubj", "heart-forest.txt", "credit-imputed.onnx"}) {
            const std::string bytes = exportedBytes(name);
            for (std::size_t length = 0; length < bytes.size() / 3; length += 37) {
                QVERIFY2(!parseModelFile(name, bytes.substr(0, length)), name);
            }
        }
    }
};

ICR_TEST(ModelFileTest)
#include "ModelFileTest.moc"
