#include "ui/person/session/PersonCase.h"

namespace icr::ui {

AdviceRequest Question::request() const
{
    AdviceRequest own{requestOf(*person->project, person->model(), method).search, cautious,
                      robust};
    own.search.targets = {target};
    own.search.aim = aim;
    own.search.accepted = acceptanceWanted(*person->project);
    return own;
}

Result<Criterion> Question::criterion() const
{
    return isExpected() ? Criterion() : criterionOf(request(), *safeguards);
}

Question questionOf(std::shared_ptr<const PersonCase> person, const Project& project,
                    std::shared_ptr<const Safeguards> safeguards, std::optional<Method> method)
{
    Question question{std::move(person), method.value_or(project.method), project.target,
                      project.aim};
    if (question.person && project.variables.size() == question.person->model().size()) {
        const AdviceRequest request = requestOf(project, question.person->model(), method);
        question.cautious = request.cautious;
        question.robust = request.robust;
    }
    question.safeguards = question.isExpected() ? nullptr : std::move(safeguards);
    return question;
}

std::vector<Diagnostic> ShownPlan::doubts() const
{
    return {diagnostics.begin(), std::ranges::find_if_not(diagnostics, isDoubt, &Diagnostic::code)};
}

QStringList ShownPlan::caveats() const
{
    QStringList sentences;
    for (const Diagnostic& own : std::span(diagnostics).subspan(doubts().size())) {
        sentences << person->words().say(own);
    }
    return sentences;
}

} // namespace icr::ui
