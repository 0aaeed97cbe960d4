#pragma once

#include "core/io/project/ProjectEntries.h"
#include "core/notebook/Notebook.h"

// A study within a project file. docs/project-file.md gives the format. For this folder only.
namespace icr {

StudyChoice readStudyChoice(json::Fields fields);
json::Object studyChoiceEntries(const StudyChoice& choice);

/// The owner is the file's project, whose table a studied project may share. After a refusal the
/// result is not to be used.
KeptStudy readKeptStudy(json::Fields fields, const Project& owner);
json::Object keptStudyEntries(const KeptStudy& study, const Project& owner);

} // namespace icr
