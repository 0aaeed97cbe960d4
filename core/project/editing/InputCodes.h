#pragma once

#include "core/classifier/external/ScoreGraph.h"
#include "core/project/document/Project.h"

namespace icr {

/// An input of a model file that is fed a whole variable, and whose categories have no names.
struct FedInput {
    std::size_t input = 0;
    std::string variable;
    /// The levels in their order, or the different whole numbers of the column, from the lowest.
    /// Empty for other numbers.
    std::vector<std::string> values;
    /// Whether the values are all numbers.
    bool numeric = false;
    /// Those of the table's file, if it has one for every level.
    LevelCodes fileCodes;
};

std::vector<FedInput> fedInputs(const ImportedModel& imported, const Project& project,
                                const Model& model);

/// Whether each value is a number, and is its own code.
bool changesNothing(const LevelCodes& codes);

/// What the inputs are fed if the model was trained with this numbering. An input that takes a
/// number as it is has no entry.
InputCodes codesBy(LevelNumbering numbering, const ModelFacts& facts,
                   std::span<const FedInput> fed);

/// Whether the codes reach as far as the values that the file shows of its training.
bool coversTraining(const InputCodes& codes, const ModelFacts& facts);

} // namespace icr
