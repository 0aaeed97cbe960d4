#pragma once

#include "core/io/project/JsonFields.h"
#include "core/io/project/JsonObject.h"
#include "core/project/document/Project.h"

// The parts of a project file that its notebook repeats. For this folder only.
namespace icr {

/// Passes over the notebook.
Project readProjectEntries(json::Fields fields);
json::Object projectEntries(const Project& project);

/// Finishes the fields.
void readSearch(json::Fields& fields, SearchOptions& options);
json::Object withSearch(json::Object object, const SearchOptions& options);

void readMethod(json::Fields& fields, Method& method);

} // namespace icr
