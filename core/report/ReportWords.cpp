#include "core/base/Checksum.h"
#include "core/base/Numbers.h"
#include "core/report/ReportParts.h"

namespace icr {

std::string modelFileInWords(const ClassifierSettings& classifier)
{
    return classifier.kind == ClassifierKind::Imported && classifier.imported &&
                   !classifier.imported->file->bytes.empty()
               ? fmt::format("SHA-256 of {}:\n{}", classifier.imported->file->name,
                             sha256Of(classifier.imported->file->bytes))
               : "";
}

std::string valueInReport(const Project& project, const Model& model, NodeId node, double value)
{
    const std::string own = model.format(node, value, 6);
    const auto& labels = project.variables[indexOf(node)].wording.levels;
    return project.showsColumnNames || !labels.contains(own) || labels.at(own).empty()
               ? own
               : labels.at(own);
}

std::string briefNumber(double value)
{
    const double size = std::abs(value);
    return isGap(value)                  ? "–"
           : size >= 1000 && size < 1e12 ? fmt::format("{:.0f}", value)
                                         : formatNumber(value + 0.0, 3);
}

std::string rangeInWords(Interval interval, double factor)
{
    return briefNumber(factor * interval.low) + " to " + briefNumber(factor * interval.high);
}

} // namespace icr
