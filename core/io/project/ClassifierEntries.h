#pragma once

#include "core/classifier/ClassifierSettings.h"
#include "core/io/json/JsonFields.h"
#include "core/io/json/JsonObject.h"

namespace icr {

void readClassifier(json::Fields fields, ClassifierSettings& settings);
json::Object describeClassifier(const ClassifierSettings& settings);

} // namespace icr
