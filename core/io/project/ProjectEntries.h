#pragma once

#include "core/io/json/JsonFields.h"
#include "core/io/json/JsonObject.h"
#include "core/project/document/Project.h"

// The parts of a project file that its notebook repeats. For this folder only.
namespace icr {

/// Passes over the notebook.
Project readProjectEntries(json::Fields fields);
json::Object projectEntries(const Project& project);

/// Finishes the fields.
std::optional<Aim> readAim(json::Fields& fields);
void addAim(json::Object& object, const std::optional<Aim>& aim);
void readSearch(json::Fields fields, SearchOptions& options);
json::Object withSearch(json::Object object, const SearchOptions& options);

void readMethod(json::Fields& fields, Method& method);

} // namespace icr
