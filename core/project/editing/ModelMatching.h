#pragma once
#include "core/base/Diagnostic.h"
#include "core/project/document/Scenario.h"

namespace icr {

/// Matches the inputs with the variables, and then with the other columns of the table, by name. A
/// dummy column has a variable's name and a level, as in "job_skilled". If there are names, there
/// is one for each input, in place of the file's. The favourable class stays empty unless the
/// outcome's favourable level is one of the classes.
[[nodiscard]] Result<ImportedModel> matchModel(std::shared_ptr<const ModelFile> file,
                                               const Project& project,
                                               std::span<const std::string> names = {});

/// Every feature and spare column, each followed by its dummies.
std::vector<InputMatch> possibleMatches(const Project& project);

/// A new version keeps the favourable class, the answers, and the matches of the inputs that have
/// the same name.
void takeOverMatches(const ImportedModel& earlier, ImportedModel& version);

/// The place of the first input that the model needs and that has no variable.
std::optional<std::size_t> firstUnmatched(const ImportedModel& imported);

/// Those that a given classifier reads among these columns, and that are no variables.
std::vector<std::string> columnsToHold(const Project& project,
                                       std::span<const std::string> columns);

/// A sentence if a given classifier ranks the people so badly that it is probably matched wrongly,
/// or if the threshold rejects nobody.
std::optional<std::string> doubtOfMatch(const Project& project, const Scenario& scenario);

/// What the user should know of how a given classifier is fed, a sentence each.
std::vector<Diagnostic> notesOnInputs(const Project& project, const Model& model);

} // namespace icr
