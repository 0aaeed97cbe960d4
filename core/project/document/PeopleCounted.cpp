#include "core/project/document/PeopleCounted.h"

#include "core/data/Extremes.h"
#include "core/project/document/Variables.h"

#include <fmt/ranges.h>

namespace icr {

std::string describeBasis(const Project& project)
{
    const Table& table = *project.table;
    const Column* outcome = table.find(project.outcome);
    struct Cause {
        const Column* column;
        UsualRange usual;
        bool emptyIsGap;
    };
    std::vector<Cause> causes;
    if (const ProjectVariable* variable = findVariable(project, project.outcome)) {
        for (const VariableId parent : parentsOf(project, *variable)) {
            const ProjectVariable& cause = *findVariable(project, parent);
            if (const Column* column = columnOf(project, cause)) {
                causes.push_back({column, usualRangeOf(*column), !cause.definition.notApplicable});
            }
        }
    }
    double used = 0;
    double lacking = 0;
    double unknown = 0;
    double extreme = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const auto isExtreme = [row](const auto& own) {
            return own.usual.excludes(own.column->values[row]);
        };
        const auto lacks = [row](const auto& own) {
            return own.emptyIsGap && isGap(own.column->values[row]);
        };
        double& count = outcome != nullptr && isGap(outcome->values[row]) ? unknown
                        : std::ranges::any_of(causes, isExtreme)          ? extreme
                                                                          : used;
        count += table.weighting.count(row);
        lacking +=
            &count == &used && std::ranges::any_of(causes, lacks) ? table.weighting.count(row) : 0;
    }
    const bool isCensored = outcome != nullptr && !outcome->censoringWeights.empty();
    std::vector<std::string> leftOut;
    for (const auto& [count, why] :
         {std::pair{unknown,
                    isCensored ? "who were lost before the horizon" : "whose outcome is not known"},
          {extreme, "with an extreme value"},
          {project.source ? std::max(0.0, static_cast<double>(project.source->rowCount()) -
                                              static_cast<double>(table.rowCount()))
                          : 0,
           "whom a filter or a weight of 0 excludes"}}) {
        if (count > 0) {
            leftOut.push_back(fmt::format("{:.0f} {}", count, why));
        }
    }
    return fmt::format("The chances rest on {:.0f} people{}. {}", used,
                       lacking > 0 ? fmt::format(", {:.0f} of them with a gap in a cause", lacking)
                                   : "",
                       leftOut.empty() ? "Nobody is left out."
                                       : fmt::format("Left out: {}.", fmt::join(leftOut, " and ")));
}

} // namespace icr
