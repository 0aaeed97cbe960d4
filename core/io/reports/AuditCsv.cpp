#include "core/io/reports/AuditCsv.h"
#include "core/io/tables/CsvWriter.h"

namespace icr {

std::string auditAsCsv(const GamingAudit& audit, const Model& model, NodeId group)
{
    CsvWriter csv;
    csv.text("measure").text("of").text("value").text("people").text("low").text("high").endRow();
    const auto add = [&](std::string_view measure, std::string_view of, std::optional<double> value,
                         std::size_t people, Interval interval = {gap, gap}) {
        csv.text(measure)
            .text(of)
            .number(people > 0 ? value.value_or(gap) : gap)
            .number(static_cast<double>(people))
            .number(people > 0 ? interval.low : gap)
            .number(people > 0 ? interval.high : gap)
            .endRow();
    };
    const auto addShare = [&](std::string_view measure, std::string_view of,
                              std::integral auto count, std::size_t people) {
        const double share =
            static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(people, 1));
        add(measure, of, share, people, intervalOfShare(share, people));
    };
    const std::size_t audited = audit.cases.size();
    addShare("rejected", "", audit.rejected, audit.people);
    addShare("gaming", "", audit.gaming, audited);
    for (const GamingAudit::Route& route : audit.routes) {
        addShare("cheapest_through", model.name(route.feature), route.plans, audited);
        addShare("gaming_through", model.name(route.feature), route.gaming, audited);
    }
    addShare("honest_found", "", audit.advised, audited);
    addShare("honest_not_needed", "", audit.already, audited);
    add("improvement", "nothing", audit.favourableBefore, audit.compared, audit.beforeInterval);
    for (const auto& [name, advice] :
         {std::pair("cheapest", audit.cheapest), {"honest", audit.honest}}) {
        add("median_cost", name, advice.medianCost, audit.compared, advice.costInterval);
        add("improvement", name, advice.improvement, audit.compared, advice.improvementInterval);
        add("acceptance", name, advice.acceptance, audit.compared, advice.acceptanceInterval);
        if (advice.acceptanceByVersions) {
            add("acceptance_by_versions", name, advice.acceptanceByVersions, audit.compared);
        }
    }
    addShare("no_way", "", audited - audit.withWay, audited);
    addShare("no_way_proven", "",
             std::ranges::count(audit.cases, true, &GamingAudit::Case::provenStuck), audited);
    for (const StuckGroup& own : stuckByGroup(audit, model, group)) {
        addShare("no_way", fmt::format("{}: {}", model.name(group), own.name), own.stuck,
                 own.people);
    }
    const auto addQuality = [&](std::string_view of, const ClassifierQuality& quality) {
        add("accuracy", of, quality.accuracy, audit.heldOut,
            intervalOfShare(quality.accuracy, audit.heldOut));
        add("auc", of, quality.auc, audit.heldOut);
    };
    addQuality("audited", audit.quality);
    if (audit.standIns) {
        addQuality("all_variables", audit.standIns->onAll);
        addQuality("causes_only", audit.standIns->onCauses);
    }
    return csv.str();
}

} // namespace icr
