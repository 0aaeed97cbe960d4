#include "ui/person/applicants/Applicants.h"

#include "core/io/reports/PlanCsv.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "ui/person/session/PlanWork.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

QString referenceOf(const PeopleFile& file, std::size_t row)
{
    return file.ids.empty() || file.ids[row].empty() ? QObject::tr("Row %1").arg(row + 1)
                                                     : qt(file.ids[row]).simplified();
}

Applicants::Applicants(std::shared_ptr<const Project> project,
                       std::shared_ptr<const Scenario> scenario,
                       std::shared_ptr<const PeopleFile> file, const FitControl& control,
                       std::optional<std::size_t> draws)
    : m_project(std::move(project)), m_scenario(std::move(scenario)), m_file(std::move(file)),
      m_safeguards(std::make_shared<const Safeguards>(
          makeSafeguards(*m_project, *m_scenario, draws, {control.threads, control.stop}))),
      m_reasons(*m_scenario)
{
}

const Person* Applicants::personIn(std::size_t row) const
{
    const auto found = std::ranges::lower_bound(m_file->people, row, {}, &Person::row);
    return found != m_file->people.end() && found->row == row ? &*found : nullptr;
}

Applicant Applicants::advise(std::size_t row, const std::stop_token& stop) const
{
    Applicant applicant{row, referenceOf(*m_file, row)};
    const Person* person = personIn(row);
    if (person == nullptr) {
        applicant.plan = fail("{}", m_file->skipped.at(row));
        return applicant;
    }
    PlanRequest request{
        .question = questionOf(std::make_shared<const PersonCase>(PersonCase{
                                   m_project, m_scenario, person->values, applicant.reference}),
                               *m_project, m_safeguards,
                               m_file->methods.empty() ? std::nullopt : m_file->methods[row]),
        .safeguards = m_safeguards,
        .needsNoRun = true};
    if (!m_file->actions.empty()) {
        request.chosen = {m_file->actions[row]};
        applicant.brokenRules =
            brokenRules(m_scenario->context, person->values, m_file->actions[row]);
    }
    applicant.plan = workOutPlan(request, stop);
    applicant.reasons = m_reasons.of(person->values);
    return applicant;
}

std::string Applicants::csvOf(std::span<const std::shared_ptr<const Applicant>> results) const
{
    PlanCsv csv(m_scenario->context, {.trust = m_safeguards->support != nullptr,
                                      .brokenRules = !m_file->actions.empty(),
                                      .skips = true,
                                      .ids = m_file->ids});
    for (const auto& applicant : results) {
        if (!applicant->plan) {
            csv.addSkipped(applicant->row, m_project->method, applicant->plan.error().message);
            continue;
        }
        const ShownPlan& shown = *applicant->plan;
        const PlanOwner owner{*personIn(applicant->row), shown.method, shown.appraisal.favourable};
        const double target = aimOf(shown.method, shown.target, m_scenario->context);
        shown.isRecommended() ? csv.add(owner,
                                        {.target = target,
                                         .status = shown.status,
                                         .plan = shown.plan(),
                                         .proof = shown.proof},
                                        shown.trust)
                              : csv.add(owner, target, shown.plan(), shown.trust);
    }
    return csv.str();
}

} // namespace icr::ui
