#include "core/data/FileCodes.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

namespace icr {

void addFileCodes(Column& column, const ColumnDeclaration& declared)
{
    if (declared.valueLabels.empty()) {
        return;
    }
    for (const std::string& level : column.levels) {
        const auto labelled =
            std::ranges::find(declared.valueLabels, foldName(level),
                              [](const ValueLabel& own) { return foldName(own.label); });
        // A value without a label is its own level.
        if (const auto code =
                parseNumber(labelled != declared.valueLabels.end() ? labelled->code : level)) {
            column.fileCodes[level] = *code;
        }
    }
}

std::vector<ValueLabel> valueLabelsOf(const Column& column)
{
    std::vector<ValueLabel> labels;
    for (const auto& [level, code] : column.fileCodes) {
        labels.push_back({formatExact(code), level});
    }
    std::ranges::sort(labels, {}, [](const ValueLabel& own) { return parseNumber(own.code); });
    return labels;
}

} // namespace icr
