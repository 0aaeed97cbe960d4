#pragma once

#include "app/flags/Flags.h"
#include "core/base/Inquiry.h"
#include "core/data/TextTable.h"
#include "core/project/document/Project.h"

namespace icr::cli {

/// Each overrides the project's own setting.
struct ClassifierArguments {
    std::optional<ClassifierKind> kind;
    std::optional<std::size_t> trees;
    std::optional<std::size_t> depth;
    std::optional<double> threshold;
    bool causesOnly = false;
    std::vector<std::string> ignored;
    std::string file;
    std::string inputs;
    std::string favourable;
    bool orderedCodes = false;
    std::optional<LevelNumbering> numbering;
    std::optional<Rounds> rounds;
    std::optional<PercentScale> percents;
    std::optional<GapFeeding> gaps;
    /// The column of the model's own scores.
    std::string scores;
    std::vector<std::string> versions;
    std::string formula;
    std::string scorecard;
    std::optional<double> cutOff;
    bool acceptsFewer = false;

    bool operator==(const ClassifierArguments&) const = default;
};

void addClassifier(const Flags& flags, ClassifierArguments& arguments);

/// Where the model file takes a column of numbers for a category, nobody need ask whether it is
/// one.
void answerFromModelFile(const ClassifierArguments& arguments, const TextTable& table,
                         Inquiry& inquiry);

/// Columns of the table that a given classifier reads become variables. It prints how that
/// classifier is fed. What a model file leaves in doubt goes to the inquiry, and the column of its
/// own scores is dropped once they are compared.
[[nodiscard]] Result<void> applyClassifier(const ClassifierArguments& arguments, Project& project,
                                           Inquiry& inquiry);

} // namespace icr::cli
