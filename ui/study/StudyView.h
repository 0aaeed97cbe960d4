#pragma once

#include "core/io/reports/StudyReport.h"
#include "core/study/Audit.h"
#include "ui/widgets/Words.h"
#include <map>

namespace icr::ui {

/// The name of the variable to group by, under the name of its project.
using Groupings = std::map<std::string, std::string>;

/// A study, and the part of it that is looked at. Any thread may hold a copy.
struct StudyView {
    std::shared_ptr<const StudyReport> report;
    /// None for the overview across projects.
    std::optional<std::size_t> project;
    /// One of the study's. It counts where targets are not along an axis.
    double target = claimTarget;
    std::optional<Publication> published;
    /// Whom the rates are over.
    Base base = Base::Acted;
    Groupings groupings;
    /// The most groups that a number is cut into.
    std::size_t bins = defaultAuditBins;
    /// The run before, if there was one.
    std::shared_ptr<const StudyReport> earlier;

    const StudyResults& results() const { return report->results; }

    std::vector<std::size_t> projects() const
    {
        std::vector<std::size_t> shown;
        for (std::size_t at = 0; at < results().projects.size(); ++at) {
            if (!project || project == at) {
                shown.push_back(at);
            }
        }
        return shown;
    }

    StudyView only(std::size_t one) const
    {
        return {report, one, target, published, base, groupings, bins, earlier};
    }
    StudyView over(Base other) const
    {
        return {report, project, target, published, other, groupings, bins, earlier};
    }

    /// Publications have figures only over those who acted.
    std::optional<Publication> overlay() const
    {
        return base == Base::Acted ? published : std::nullopt;
    }

    /// The method's place among the arms, at this view's target.
    std::size_t armOf(Method method) const
    {
        return *results().find(results().settings.armOf(method, target));
    }

    QString nameOf(Method method) const
    {
        return method == Method::Given ? qt(results().settings.givenName) : shortName(method);
    }
    /// Such as "at the target 90%".
    QString goal() const { return goalInWords(target, results().settings.aim); }
};

} // namespace icr::ui
