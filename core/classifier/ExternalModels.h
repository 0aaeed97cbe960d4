#pragma once

#include "core/data/Table.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace icr {

class ScoreGraph;

/// A classifier that another program has trained. Immutable.
struct ModelFile {
    /// Without its folder.
    std::string name;
    /// Empty for a called model, which cannot be stored.
    std::string bytes;
    std::shared_ptr<const ScoreGraph> graph;
};

/// What one input of a model file is fed.
struct InputMatch {
    /// Empty if there is none.
    std::string variable;
    /// For a dummy column: the input is 1 where the variable has this level or number.
    std::optional<std::string> level;
    /// Whether it is fed 100 times the variable, which holds percentages as fractions.
    bool inPercent = false;
    /// What it is fed for a gap, if not the gap itself.
    std::optional<double> gapCode;

    bool operator==(const InputMatch&) const = default;
};

/// How levels were numbered when a model was trained.
enum class LevelNumbering {
    /// From 0, as pandas and scikit-learn do. Numbers go from the lowest.
    Alphabet,
    /// From 0, in the order of the project's levels.
    Project,
    /// As the table's file has them.
    File,
    /// In the order in which the model predicts the table best.
    Fitted,
};

/// Which rounds count of a boosted model that stopped early.
enum class Rounds { Best, All };

/// Whether a model was trained on 52.3 or on 0.523 for 52.3%.
enum class PercentScale { Percent, Fraction };

/// What a model was given for a missing value when it was trained.
enum class GapFeeding {
    Gap,
    /// The number that stands for one in the table's file.
    Code,
    /// It took every 0 for a gap, as with XGBoost's `missing=0` or a sparse matrix.
    Zero,
};

/// By the place of an input: the number that it is fed for each level or value of its variable.
using InputCodes = std::map<std::size_t, LevelCodes>;

struct ImportedModel {
    /// Never null.
    std::shared_ptr<const ModelFile> file;
    /// One for each of the file's.
    std::vector<InputMatch> inputs;
    /// One of the file's two classes.
    std::string favourable;
    /// What the user has answered. Without an answer, levels that have no codes go by the
    /// alphabet, and the model is cut at its best round.
    std::optional<LevelNumbering> numbering;
    std::optional<Rounds> rounds;
    std::optional<PercentScale> percents;
    InputCodes codes;
    /// Whether the score is the sigmoid of what the file gives.
    bool givesLogOdds = false;
    std::optional<GapFeeding> gaps;

    /// Files are compared by identity.
    bool operator==(const ImportedModel&) const = default;
};

struct Scorecard {
    struct Row {
        /// A formula. A number earns the points for each unit.
        std::string condition;
        double points = 0;

        bool operator==(const Row&) const = default;
    };

    std::vector<Row> rows;
    /// A total of exactly this is accepted.
    double cutOff = 0;
    /// Whether the totals above the cut-off are accepted, or those below.
    bool acceptsMore = true;

    bool operator==(const Scorecard&) const = default;
};

} // namespace icr
