#pragma once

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
    std::string bytes;
    std::shared_ptr<const ScoreGraph> graph;
};

/// What one input of a model file is fed.
struct InputMatch {
    /// Empty if there is none.
    std::string variable;
    /// For a dummy column: the input is 1 where the variable has this level or number.
    std::optional<std::string> level;

    bool operator==(const InputMatch&) const = default;
};

struct ImportedModel {
    /// Never null.
    std::shared_ptr<const ModelFile> file;
    /// One for each of the file's.
    std::vector<InputMatch> inputs;
    /// One of the file's two classes.
    std::string favourable;
    /// Where the file does not say how levels were numbered: alphabetically, as pandas and
    /// scikit-learn do, or else in the project's order.
    bool alphabetical = true;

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
