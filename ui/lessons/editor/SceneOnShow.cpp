#include "ui/lessons/editor/SceneOnShow.h"

#include "core/io/project/ProjectFile.h"
#include "core/lesson/Staging.h"
#include "core/notebook/SharedCopy.h"
#include "ui/person/PersonWorkspace.h"
#include "ui/study/StudyWorkspace.h"
#include "ui/widgets/Views.h"

#include <QAbstractButton>
#include <QTabBar>

namespace icr::ui {

Scene SceneOnShow::withProject(bool withTable) const
{
    Scene whole = scene;
    const bool losesRows = project->table && !withTable;
    Project copy =
        losesRows ? copyModelToShare(*project).project : copyToShare(*project, {}).project;
    if (losesRows && whole.row) {
        whole.row.reset();
        whole.person = person;
    }
    // Steps that differ only in these then share one project.
    const Project usual;
    whole.method = std::exchange(copy.method, usual.method);
    whole.search = std::exchange(copy.search, usual.search);
    whole.cautious = std::exchange(copy.cautious, usual.cautious);
    if (!copy.aim) {
        whole.target = std::exchange(copy.target, usual.target);
    }
    whole.project = serializeProject(copy);
    return whole;
}

SceneOnShow sceneOnShow(const Services& services, PersonWorkspace& person,
                        const StudyWorkspace& study)
{
    SceneOnShow shown{services.document.snapshot()};
    Scene& scene = shown.scene;
    constexpr std::array pages{Page::Model, Page::Data, Page::Person, Page::Study, Page::Audit};
    for (const Workspace* workspace : person.window()->findChildren<Workspace*>()) {
        const auto* page = std::ranges::find(pages, workspace->page());
        if (workspace->isVisible() && page != pages.end()) {
            const auto* tabs = workspace->findChild<QTabBar*>();
            scene.page = static_cast<LessonPage>(page - pages.begin());
            scene.view = tabs != nullptr && tabs->isVisible()
                             ? viewAt(*tabs, tabs->currentIndex()).toStdString()
                             : "";
        }
    }
    if (scene.page == LessonPage::Model &&
        person.window()->findChild<QAbstractButton*>("showDistributions")->isChecked()) {
        scene.view = distributionsView;
    }
    if (const std::optional<ShownPlan>& plan = person.session().shown();
        plan && !person.session().isStale()) {
        const PersonCase& who = *plan->person;
        scene.row = who.row;
        (who.row ? shown.person : scene.person) = namedValuesOf(who.model(), who.values);
        if (plan->source == PlanSource::WhatIf || plan->source == PlanSource::Opened) {
            scene.whatIf = namedValuesOf(who.model(), plan->plan().action);
        }
    }
    if (scene.page == LessonPage::Study && study.view().report) {
        const StudySettings& ran = study.view().results().settings;
        scene.study = {ran.individuals, ran.runs, ran.rounds, ran.methods};
    }
    return shown;
}

} // namespace icr::ui
