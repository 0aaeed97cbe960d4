#include "ui/lessons/Director.h"

#include "core/base/Text.h"
#include "core/lesson/Staging.h"
#include "ui/person/PersonWorkspace.h"
#include "ui/study/StudyWorkspace.h"
#include "ui/widgets/Views.h"
#include "ui/widgets/Words.h"

#include <QAbstractButton>
#include <QStackedWidget>
#include <QTabBar>

namespace icr::ui {

namespace {

Guidance guidanceFor(const Scene& scene, const Lesson* exercise)
{
    Guidance guidance{.holdsRules = !scene.locked.empty(),
                      .showsOtherAdvice = !scene.whatIf,
                      .needsAims = scene.highlight == "target" || scene.highlight == "method" ||
                                   parseMethod(scene.highlight),
                      .showsFront = scene.front,
                      .abduction = scene.abduction,
                      .highlight = qt(scene.highlight)};
    guidance.isExercise = exercise != nullptr && exercise->asksForPlan();
    if (exercise != nullptr && exercise->exercise.changes) {
        const std::set<Aspect>& changes = *exercise->exercise.changes;
        guidance.holdsRules = !changes.contains(Aspect::Rules);
        guidance.needsAims = changes.contains(Aspect::Target) || changes.contains(Aspect::Method) ||
                             changes.contains(Aspect::Caution);
    }
    return guidance;
}

/// The person keeps an earlier state of the project through edits of the aim.
PlanOnShow onShow(const ShownPlan& shown, std::shared_ptr<const Project> project)
{
    const PersonCase& person = *shown.person;
    return {std::move(project), person.scenario, person.values,  shown.method,
            shown.target,       shown.appraisal, shown.intervals};
}

} // namespace

Director::Director(const Services& services, PersonWorkspace& person, StudyWorkspace& study)
    : m_services(services), m_person(person), m_study(study), m_staging(services.jobs)
{
    connect(&person.session(), &PersonSession::planChanged, this, &Director::followPlan);
    connect(&services.jobs, &JobRunner::changed, this, &Director::proceed);
    connect(&services.document, &Document::changed, this, &Director::outdate);
    // After the pages have put their side panels away.
    connect(&services.theme, &Theme::changed, this, &Director::revealView, Qt::QueuedConnection);
    connect(&services.document, &Document::fileStateChanged, this, &Director::keepClean,
            Qt::QueuedConnection);
    connect(&services.document, &Document::replaced, this, [this] {
        if (m_staged) {
            emit projectLost();
        }
    });
}

void Director::show(const Scene& scene, const Lesson* exercise, Ready ready)
{
    m_next = {};
    m_read.reset();
    m_staging.start(
        tr("Setting the lesson's step up"),
        [scene, original = scene.project == m_projectName ? m_original : nullptr](
            JobControl& control) { return stageScene(scene, original, control.stop()); },
        [this, scene, wanted = guidanceFor(scene, exercise),
         ready = std::move(ready)](const Result<StagedScene>& staged) {
            const auto opened = staged.and_then([&](const StagedScene& own) {
                open(scene, own);
                Guidance guidance = wanted;
                guidance.truth = scene.truth ? own.original : nullptr;
                return showPage(scene).map([&] { m_person.guide(guidance); });
            });
            if (!opened) {
                return ready(fail(opened.error()));
            }
            whenSettled([this, scene, staged = *staged, ready] {
                perform(scene, staged);
                read(ready);
            });
        });
}

void Director::open(const Scene& scene, const StagedScene& staged)
{
    Document& document = m_services.document;
    PersonSession& session = m_person.session();
    if (!m_staged) {
        document.replace(staged.project);
        session.watch();
    } else {
        const bool clean = !document.isModifiedBesideStudy() && document.path().isEmpty();
        if (invalidatedBy(*m_staged, staged.project).scenario()) {
            m_studied.reset();
        }
        document.apply(tr("lesson step"), staged.project);
        if (clean) {
            document.undoStack().setClean();
        }
    }
    m_original = staged.original;
    m_staged = document.snapshot();
    m_projectName = scene.project;
    if (scene.row) {
        session.chooseRow(*scene.row);
    } else if (staged.person) {
        session.choose(*staged.person, tr("Person A"), Worth::Nothing);
    } else {
        session.chooseAnyone();
    }
}

void Director::perform(const Scene& scene, const StagedScene& staged)
{
    PersonSession& session = m_person.session();
    if (staged.whatIf && !session.isStale()) {
        Action action;
        for (const Change& change : *staged.whatIf) {
            action = withChange(std::move(action), change, session.person()->values);
        }
        session.tryAction(action);
    }
    Playback& playback = m_person.playback();
    playback.seek(scene.generation ? std::min(*scene.generation, playback.frameCount() - 1)
                                   : playback.frameCount());
    playback.showPhase(scene.phase);
    if (scene.study && (scene.study != m_studied || !ownStudy())) {
        m_studied = scene.study;
        m_study.run({.openProject = true,
                     .settings = {.methods = scene.study->methods,
                                  .individuals = scene.study->individuals,
                                  .runs = scene.study->runs,
                                  .rounds = scene.study->rounds}},
                    Worth::Nothing);
    }
}

Result<void> Director::showPage(const Scene& scene)
{
    constexpr std::array pages{Page::Model, Page::Data, Page::Person, Page::Study, Page::Audit};
    const Page page = pages[static_cast<std::size_t>(scene.page)];
    emit m_services.navigator.pageRequested(page);

    auto* distributions = m_person.window()->findChild<QAbstractButton*>("showDistributions");
    distributions->setChecked(page == Page::Model && scene.view == distributionsView);
    m_tabs = nullptr;
    if (distributions->isChecked()) {
        return {};
    }
    std::vector<std::string> views;
    for (const Workspace* workspace : m_person.window()->findChildren<Workspace*>()) {
        for (QTabBar* tabs :
             workspace->page() == page ? workspace->findChildren<QTabBar*>() : QList<QTabBar*>()) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                views.push_back(viewAt(*tabs, tab).toStdString());
                if (scene.view.empty() || views.back() == scene.view) {
                    tabs->setCurrentIndex(tab);
                    m_tabs = scene.view.empty() ? nullptr : tabs;
                    revealView();
                    return {};
                }
            }
        }
    }
    return scene.view.empty()
               ? Result<void>()
               : fail("the page has no view {}; it has {}", quote(scene.view), quoteList(views));
}

void Director::revealView()
{
    for (QWidget* outer = m_tabs ? m_tabs->parentWidget() : nullptr;
         outer != nullptr && qobject_cast<Workspace*>(outer) == nullptr;
         outer = outer->parentWidget()) {
        // A stack chooses for itself which page it shows.
        if (qobject_cast<QStackedWidget*>(outer->parentWidget()) == nullptr) {
            outer->show();
        }
    }
}

std::shared_ptr<const StudyReport> Director::ownStudy() const
{
    const std::shared_ptr<const StudyReport>& report = m_study.view().report;
    if (!report || report->results.partial) {
        return nullptr;
    }
    const StudySettings& ran = report->results.settings;
    return m_studied == LessonStudy{ran.individuals, ran.runs, ran.rounds, ran.methods} ? report
                                                                                        : nullptr;
}

Attempt Director::attempt(bool planned) const
{
    Attempt attempt;
    if (m_read) {
        const PersonCase& person = *m_read->person;
        attempt.row = person.row;
        if (!person.row) {
            attempt.person = namedValuesOf(person.model(), person.values);
        }
        if (planned || !m_read->isRecommended()) {
            attempt.plan = namedValuesOf(person.model(), m_read->plan().action);
        }
    }
    return attempt;
}

void Director::read(Ready ready)
{
    whenSettled([this, ready = std::move(ready)] {
        if (const auto& problem = m_services.document.problem()) {
            return ready(fail(*problem));
        }
        const PersonSession& session = m_person.session();
        m_read = session.shown();
        const SearchProgress* generation = m_person.playback().generation();
        ready(Readings{
            m_read ? std::optional(onShow(*m_read, m_services.document.snapshot())) : std::nullopt,
            session.runs(), generation != nullptr ? std::optional(*generation) : std::nullopt,
            m_study.view().report, m_original});
    });
}

void Director::followPlan()
{
    const std::optional<ShownPlan>& shown = m_person.session().shown();
    if (m_read && shown &&
        (shown->plan().action != m_read->plan().action || shown->target != m_read->target ||
         shown->person->name != m_read->person->name)) {
        outdate();
    }
}

void Director::outdate()
{
    if (std::exchange(m_read, std::nullopt)) {
        emit readingOutdated();
    }
}

void Director::whenSettled(std::function<void()> next)
{
    m_next = std::move(next);
    proceed();
}

void Director::proceed()
{
    if (m_next && m_person.session().isSettled() && !(m_studied && m_study.isRunning())) {
        std::exchange(m_next, {})();
    }
}

// Trying other search settings in a lesson is not work that anyone wants to be asked about.
void Director::keepClean()
{
    Document& document = m_services.document;
    if (!m_staged || !document.isModified() || !document.path().isEmpty()) {
        return;
    }
    if (!invalidatedBy(*m_staged, document.project()).content()) {
        document.undoStack().setClean();
    }
}

void Director::release()
{
    m_staging.abandon();
    m_next = {};
    m_read.reset();
    m_tabs = nullptr;
    m_person.guide({});
    m_original.reset();
    m_projectName.clear();
    if (std::exchange(m_studied, std::nullopt)) {
        m_study.cancel();
    }
    if (std::exchange(m_staged, nullptr)) {
        m_person.session().unwatch();
    }
}

} // namespace icr::ui
