#include "core/io/project/ClassifierEntries.h"
#include "core/classifier/external/ScoreGraph.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/project/TableEntries.h"
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace icr {
namespace {

namespace coding = boost::archive::iterators;

std::string toBase64(std::string_view bytes)
{
    using Digits = coding::base64_from_binary<coding::transform_width<const char*, 6, 8>>;
    return std::string(Digits(bytes.data()), Digits(bytes.data() + bytes.size()))
        .append((3 - bytes.size() % 3) % 3, '=');
}

/// Up to the first character that is no digit.
std::string fromBase64(std::string_view text)
{
    using Bytes = coding::transform_width<coding::binary_from_base64<const char*>, 8, 6>;
    const std::size_t digits = std::min(
        text.size(),
        text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"));
    std::string bytes;
    std::copy_n(Bytes(text.data()), digits * 6 / 8, std::back_inserter(bytes));
    return bytes;
}

std::optional<ImportedModel> readImported(json::Fields fields)
{
    ImportedModel imported;
    std::string name;
    std::string encoded;
    fields.read("name", name);
    fields.read("favourable", imported.favourable);
    // Format 2 knew two numberings.
    bool alphabetical = true;
    fields.read("alphabetical", alphabetical);
    if (!alphabetical) {
        imported.numbering = LevelNumbering::Project;
    }
    fields.choose("levelCodes", words::numberings, imported.numbering);
    fields.choose("rounds", words::rounds, imported.rounds);
    fields.choose("percents", words::percentScales, imported.percents);
    fields.choose("gaps", words::gapFeedings, imported.gaps);
    fields.read("logOdds", imported.givesLogOdds);
    for (const json::Json& object : fields.list("inputs")) {
        json::Fields entries =
            fields.within(object, fmt::format("input {}", imported.inputs.size() + 1));
        InputMatch& match = imported.inputs.emplace_back();
        entries.read("variable", match.variable);
        entries.read("level", match.level);
        entries.read("inPercent", match.inPercent);
        entries.read("gapCode", match.gapCode);
        if (LevelCodes codes = readCodes(entries, "codes"); !codes.empty()) {
            imported.codes[imported.inputs.size() - 1] = std::move(codes);
        }
        entries.finish();
    }
    fields.require("base64", encoded);
    fields.finish();
    const auto file = parseModelFile(name, fromBase64(encoded));
    if (!file || (*file)->graph->facts.inputs.size() != imported.inputs.size()) {
        fields.refuse(file ? "\"inputs\" must have one entry for each input of the model"
                           : file.error().message);
        return std::nullopt;
    }
    imported.file = *file;
    return imported;
}

json::Object describeImported(const ImportedModel& imported)
{
    json::Object object;
    object.add("name", imported.file->name).add("favourable", imported.favourable);
    if (imported.numbering) {
        object.add("levelCodes", words::numberings[static_cast<std::size_t>(*imported.numbering)]);
    }
    if (imported.rounds) {
        object.add("rounds", words::rounds[static_cast<std::size_t>(*imported.rounds)]);
    }
    if (imported.percents) {
        object.add("percents", words::percentScales[static_cast<std::size_t>(*imported.percents)]);
    }
    if (imported.gaps) {
        object.add("gaps", words::gapFeedings[static_cast<std::size_t>(*imported.gaps)]);
    }
    const auto describeInput = [&](const InputMatch& match) {
        json::Object entries;
        entries.addUnless("variable", match.variable)
            .add("level", match.level)
            .addUnless("inPercent", match.inPercent)
            .add("gapCode", match.gapCode);
        const auto codes =
            imported.codes.find(static_cast<std::size_t>(&match - imported.inputs.data()));
        return codes != imported.codes.end() ? entries.addUnless("codes", codes->second) : entries;
    };
    return object.addUnless("logOdds", imported.givesLogOdds)
        .raw("inputs", json::listOf(imported.inputs, describeInput))
        .add("base64", toBase64(imported.file->bytes));
}

void readScorecard(json::Fields fields, Scorecard& card)
{
    fields.read("cutOff", card.cutOff);
    fields.read("acceptsMore", card.acceptsMore);
    for (const json::Json& object : fields.list("rows")) {
        json::Fields entries = fields.within(object, fmt::format("row {}", card.rows.size() + 1));
        Scorecard::Row& row = card.rows.emplace_back();
        entries.read("points", row.points);
        entries.require("when", row.condition);
        entries.finish();
    }
    fields.finish();
}

} // namespace

void readClassifier(json::Fields fields, ClassifierSettings& settings)
{
    fields.choose("kind", words::classifiers, settings.kind);
    fields.readOr("threshold", "auto", settings.threshold);
    fields.readOr("C", "none", settings.logistic.inversePenalty);
    fields.read("trees", settings.forest.trees);
    fields.read("depth", settings.forest.depth);
    fields.read("smallestLeaf", settings.forest.smallestLeaf);
    fields.read("balanced", settings.forest.balanced);
    fields.read("invariant", settings.invariant);
    fields.read("causesOnly", settings.causesOnly);
    settings.ignored = readNames(fields, "ignores");
    fields.read("formula", settings.formula);
    if (const json::Json* object = fields.find("boosting")) {
        json::Fields boosting = fields.within(*object, "boosting");
        boosting.read("trees", settings.boosting.trees);
        boosting.read("depth", settings.boosting.depth);
        boosting.read("rate", settings.boosting.rate);
        boosting.finish();
    }
    if (const json::Json* object = fields.find("scorecard")) {
        readScorecard(fields.within(*object, "scorecard"), settings.scorecard);
    }
    if (const json::Json* object = fields.find("file")) {
        settings.imported = readImported(fields.within(*object, "file"));
    }
    for (const json::Json& object : fields.list("versions")) {
        if (auto version = readImported(
                fields.within(object, fmt::format("version {}", settings.versions.size() + 1)))) {
            settings.versions.push_back(*std::move(version));
        }
    }
    fields.finish();
}

json::Object describeClassifier(const ClassifierSettings& settings)
{
    using json::Object;
    Object object;
    object.add("kind", words::classifiers[static_cast<std::size_t>(settings.kind)])
        .addOr("threshold", settings.threshold, "auto")
        .addOr("C", settings.logistic.inversePenalty, "none")
        .add("trees", settings.forest.trees)
        .add("depth", settings.forest.depth)
        .add("smallestLeaf", settings.forest.smallestLeaf)
        .add("balanced", settings.forest.balanced)
        .addUnless("invariant", settings.invariant)
        .addUnless("causesOnly", settings.causesOnly)
        .addUnless("ignores", settings.ignored)
        .addUnless("formula", settings.formula);
    if (const BoostingSettings& boosting = settings.boosting; boosting != BoostingSettings()) {
        object.add("boosting", Object()
                                   .add("trees", boosting.trees)
                                   .add("depth", boosting.depth)
                                   .add("rate", boosting.rate));
    }
    if (const Scorecard& card = settings.scorecard; card != Scorecard()) {
        object.add(
            "scorecard",
            Object()
                .add("cutOff", card.cutOff)
                .add("acceptsMore", card.acceptsMore)
                .raw("rows", json::listOf(card.rows, [](const Scorecard::Row& row) {
                         return Object().add("when", row.condition).add("points", row.points);
                     })));
    }
    if (settings.imported) {
        object.add("file", describeImported(*settings.imported));
    }
    return settings.versions.empty()
               ? object
               : object.raw("versions", json::listOf(settings.versions, describeImported));
}

} // namespace icr
