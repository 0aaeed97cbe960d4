#include "ui/person/applicants/ApplicantGrid.h"

#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

constexpr std::size_t applicantColumns = 9;

Cell noteOnApplicant(const Applicant& applicant)
{
    const ShownPlan& shown = *applicant.plan;
    const Vocabulary words = shown.person->words();
    QStringList notes;
    for (const Diagnostic& rule : applicant.brokenRules) {
        notes << QObject::tr("Breaks a rule: %1").arg(words.say(rule));
    }
    if (shown.isRecommended() && shown.status == Status::Unreachable) {
        notes << (shown.missesOnlyAcceptance() ? QObject::tr("May not be accepted.")
                                               : QObject::tr("Short of the aim."));
    }
    if (shown.gamesClassifier()) {
        notes << QObject::tr("Games the classifier.");
    }
    if (!shown.doubts().empty()) {
        notes << doubtsInBrief(shown.doubts());
    }
    return {.text = notes.join(' '), .tip = (notes + shown.caveats()).join('\n')};
}

} // namespace

Grid emptyApplicantGrid(const PeopleFile& file)
{
    Grid grid{{{QObject::tr("Person")},
               {QObject::tr("Decision")},
               {QObject::tr("Score"), {}, true},
               {file.actions.empty() ? QObject::tr("Plan") : QObject::tr("The file's plan")},
               {QObject::tr("Cost"), {}, true},
               {QObject::tr("Before"),
                QObject::tr("The chance of the favourable outcome as things are"), true},
               {QObject::tr("Improvement"), QObject::tr("The same with the plan"), true},
               {QObject::tr("Acceptance"),
                QObject::tr("The chance that the classifier then accepts"), true},
               {QObject::tr("Note")}},
              std::vector(file.rowCount, std::vector<Cell>(applicantColumns))};
    for (std::size_t row = 0; row < file.rowCount; ++row) {
        grid.rows[row].front().text = referenceOf(file, row);
    }
    return grid;
}

std::vector<Cell> applicantRow(const Applicant& applicant)
{
    if (!applicant.plan) {
        const QString why = sentence(applicant.plan.error());
        std::vector<Cell> row{{applicant.reference},
                              {.text = QObject::tr("skipped"), .dot = Ink::Muted},
                              {},
                              {.text = why, .tip = why}};
        row.resize(applicantColumns);
        return row;
    }
    const ShownPlan& shown = *applicant.plan;
    const Plan& plan = shown.plan();
    const auto [score, needed, rejected] = scoreInWords(shown);
    const auto chance = [](double value) { return Cell{percent(value, 0), value}; };
    return {{applicant.reference},
            {.text = rejected ? QObject::tr("rejected") : QObject::tr("accepted"),
             .dot = rejected ? Ink::Danger : Ink::Good},
            {score, shown.appraisal.score},
            {.text = actionInBrief(*shown.person, plan.action),
             .tip = actionInWords(*shown.person, plan.action)},
            {number(plan.cost, 3), plan.cost},
            chance(shown.appraisal.favourable),
            chance(plan.improvement.value),
            chance(plan.acceptance.value),
            noteOnApplicant(applicant)};
}

} // namespace icr::ui
