#include "core/io/classifiers/ModelFiles.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/classifiers/ModelFormats.h"
#include "core/io/files/Encoding.h"
#include "core/io/files/Files.h"

namespace icr {
namespace {

bool isPickle(const std::string& name, std::string_view bytes)
{
    const std::string ending = foldName(textOfPath(pathOfText(name).extension()));
    return ending == ".pkl" || ending == ".pickle" || ending == ".joblib" ||
           bytes.starts_with('\x80');
}

Result<ScoreGraph> parseAnyFormat(const std::string& name, std::string_view bytes)
{
    if (isPickle(name, bytes)) {
        return fail("this is a Python pickle, which can run any code and so is never opened. "
                    "Export the model: "
                    "open(\"model.onnx\", \"wb\").write(skl2onnx.to_onnx(model, "
                    "X[:1]).SerializeToString()), "
                    "or for XGBoost and LightGBM use save_model");
    }
    if (bytes.starts_with('\x08')) {
        return readOnnx(bytes);
    }
    if (bytes.size() > 1 && bytes[0] == '{' &&
        std::string_view("iUIlL").find(bytes[1]) != std::string_view::npos) {
        return readXgboost(bytes, XgboostSpelling::Ubjson);
    }
    if (bytes.starts_with("binf")) {
        return fail("this is XGBoost's old binary format; load it there and call "
                    "save_model(\"model.json\")");
    }
    const auto decoded = decodeText(bytes);
    const std::string_view text = decoded ? trim(decoded->text) : std::string_view();
    if (text.starts_with('{')) {
        return readXgboost(text, XgboostSpelling::Json);
    }
    if (text.starts_with("tree\n") || text.starts_with("tree ")) {
        return readLightGbm(text);
    }
    return fail(
        "this is not a model that XGBoost or LightGBM wrote with save_model, nor an ONNX file");
}

} // namespace

Result<void> numberInputs(ModelFacts& facts, double count)
{
    if (!(count >= 1 && count <= ScoreGraph::mostInputs)) {
        return fail("a model must have from 1 to {} inputs, not {}", ScoreGraph::mostInputs, count);
    }
    facts.namesInputs = false;
    for (std::size_t left = static_cast<std::size_t>(count); left > 0; --left) {
        facts.inputs.push_back({fmt::format("input {}", facts.inputs.size() + 1)});
    }
    return {};
}

Result<std::shared_ptr<const ModelFile>> parseModelFile(std::string name, std::string bytes)
{
    if (bytes.empty() || bytes.size() > largestModelFile) {
        return bytes.empty() ? fail("the file is empty")
                             : fail("a model file may have at most {} MB", largestModelFile >> 20U);
    }
    auto graph = parseAnyFormat(name, bytes);
    ICR_TRY(graph);
    ICR_TRY(graph->checkSize());
    return std::make_shared<const ModelFile>(ModelFile{
        std::move(name), std::move(bytes), std::make_shared<const ScoreGraph>(*std::move(graph))});
}

Result<std::shared_ptr<const ModelFile>> readModelFile(const std::filesystem::path& path)
{
    auto bytes = readFile(path, largestModelFile);
    ICR_TRY(bytes);
    auto file = parseModelFile(textOfPath(path.filename()), *std::move(bytes));
    return file ? file : failAt(textOfPath(path), file.error());
}

} // namespace icr
