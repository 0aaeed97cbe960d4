#pragma once

#include "core/io/project/JsonFields.h"
#include "core/io/project/JsonObject.h"
#include "core/learn/ClassifierSettings.h"

namespace icr {

void readClassifier(json::Fields fields, ClassifierSettings& settings);
json::Object describeClassifier(const ClassifierSettings& settings);

} // namespace icr
