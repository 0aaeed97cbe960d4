#pragma once

#include "core/io/json/JsonFields.h"
#include "core/io/json/JsonObject.h"
#include "core/project/document/Project.h"

namespace icr {

// A project's table, the one that it was made from, and the steps between. For this folder only.

void readTables(json::Fields& fields, Project& project);
void addTables(json::Object& file, const Project& project);

/// Of a variable.
std::vector<Answer> readAnswers(json::Fields& fields);
void addAnswers(json::Object& variable, std::span<const Answer> answers);

std::vector<std::string> readNames(json::Fields& fields, const char* key);

/// An object with a number for each level's name. Empty if it is absent.
LevelCodes readCodes(json::Fields& fields, const char* key);

} // namespace icr
