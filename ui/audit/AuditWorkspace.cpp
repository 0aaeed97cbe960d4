#include "ui/audit/AuditWorkspace.h"
#include "core/project/editing/ModelMatching.h"
#include "ui/audit/AuditDocument.h"
#include "ui/classifier/ModelFileDialog.h"
#include "ui/export/DocumentView.h"
#include "ui/export/ExportButton.h"
#include "ui/export/Rendering.h"
#include "ui/export/Saving.h"
#include "ui/import/PeopleSource.h"
#include "ui/jobs/Counting.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"
#include <QComboBox>
#include <QToolButton>

namespace icr::ui {

AuditWorkspace::AuditWorkspace(const Services& services)
    : Workspace(Page::Audit), m_services(services), m_loader(new ModelLoader(services, *this)),
      m_job(services.jobs), m_load(new QAction(tr("Load a classifier…"), this)),
      m_savePdf(new QAction(tr("Audit as PDF…"), this)), m_group(new QComboBox),
      m_tools(new QWidget), m_banner(new Banner), m_page(new DocumentView(services.theme)),
      m_people(new PeopleSource(services))
{
    setObjectName("auditWorkspace");
    m_banner->setObjectName("auditState");
    m_page->setObjectName("auditPage");
    m_page->setAccessibleName(tr("The audit"));
    m_people->setObjectName("auditedPeople");
    QBoxLayout* notice = vbox({m_people, m_banner});
    notice->setContentsMargins(14, 4, 14, 0);
    vbox(this, {makeBar(), notice, {m_page, 1}}, {.margins = noMargins, .spacing = 0});

    connect(m_load, &QAction::triggered, this,
            [this] { m_loader->load({}, ModelRole::Classifier); });
    connect(m_savePdf, &QAction::triggered, this, [this] {
        const Artwork page = artwork();
        saveAs(m_services, *this, page.title, "pdf", renderFile(page, FileFormat::Pdf));
    });
    connect(m_people, &PeopleSource::changed, this, &AuditWorkspace::drop);
    connect(&services.navigator, &Navigator::classifierRequested, this,
            [this](const QString& path) { m_loader->load(path, ModelRole::Classifier); });
    connect(m_group, &QComboBox::activated, this, [this] {
        m_chosenGroup = m_services.document.project().variables[indexOf(group())].id;
        showAudit();
    });
    connect(&services.document, &Document::replaced, this, [this] { m_chosenGroup.reset(); });
    connect(&services.document, &Document::changed, this, [this](Invalidation invalid) {
        if (invalid.scenario() || invalid.search || invalid.aim) {
            drop();
        } else if (m_audit) {
            listGroups();
            showAudit();
        }
    });
    connect(&services.document, &Document::scenarioChanged, this, &AuditWorkspace::drop);
    drop();
}

QWidget* AuditWorkspace::makeBar()
{
    const auto buttonFor = [](QAction* action, const QString& text, const QString& purpose) {
        auto* button = new QPushButton(text);
        button->setToolTip(tip(purpose));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        return button;
    };
    m_group->setObjectName("auditGroup");
    m_group->setAccessibleName(tr("Groups by"));
    m_group->setToolTip(
        tip(tr("Those who have no way to acceptance are counted by this variable.")));
    m_group->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_group->setMinimumContentsLength(16);
    auto* people = new QPushButton(tr("Other people…"));
    people->setObjectName("otherPeople");
    people->setToolTip(
        tip(tr("Audit on a separate table of people, or again on the held-out half")));
    connect(people, &QPushButton::clicked, this,
            [this] { m_people->isOpen() ? m_people->setPath({}) : m_people->choose(); });
    connect(m_people, &PeopleSource::changed, people, [this, people] {
        people->setText(m_people->isOpen() ? tr("The held-out half") : tr("Other people…"));
    });
    hbox(m_tools,
         {label(m_group->accessibleName(), TextStyle::Muted), m_group,
          saveDocumentButton(
              m_services, [this] { return artwork(); }, true),
          exportButton(m_services, [this] { return artwork(); })},
         {.margins = noMargins});
    QFrame* bar = topBar();
    hbox(bar,
         {label(tr("Can it be gamed?"), TextStyle::Heading), Spacing{8},
          buttonFor(m_load, m_load->text(),
                    tr("Audit the model that really decides: a file of XGBoost, LightGBM or ONNX")),
          people, Stretch{}, m_tools},
         {.margins = {14, 6, 10, 6}});
    return bar;
}

void AuditWorkspace::showEvent(QShowEvent* /*event*/)
{
    startIfDue();
}

bool AuditWorkspace::run()
{
    m_services.document.scenario() ? drop() : m_services.document.prepareScenario();
    return true;
}

void AuditWorkspace::drop()
{
    m_job.abandon();
    m_people->abandon();
    m_scenario.reset();
    m_audit.reset();
    showAudit();
    startIfDue();
}

void AuditWorkspace::startIfDue()
{
    Document& document = m_services.document;
    if (!isVisible() || m_scenario) {
        return;
    }
    m_scenario = document.scenario();
    if (document.project().variables.empty()) {
        m_banner->say(Tone::Info,
                      tr("An audit needs the table that the classifier decides on, and a causal "
                         "graph. Import those, and then load the classifier here."));
        m_banner
            ->offer(tr("Import your data…"),
                    [this] { emit m_services.navigator.importRequested({}); })
            ->setObjectName("importForAudit");
        return;
    }
    if (!m_scenario) {
        return document.problem()
                   ? showRefusal(*document.problem())
                   : m_banner->say(Tone::Info, tr("Preparing the people and the classifier…"));
    }
    if (!m_people->isOpen()) {
        return start(nullptr);
    }
    m_people->read([this](const Result<PeopleSource::Reading>& reading) {
        m_banner->say(Tone::Danger, reading ? QString() : sentence(reading.error()));
        if (reading && reading->file) {
            start(reading->file);
        }
    });
}

void AuditWorkspace::start(std::shared_ptr<const PeopleFile> others)
{
    m_banner->say(
        Tone::Info,
        tr("Seeking the cheapest way to acceptance, and honest advice, for each rejected person…"));
    m_banner->offer(tr("Cancel"), [this] { m_job.cancel(); });
    m_job.start(
        tr("Auditing the classifier"),
        [project = m_services.document.snapshot(), scenario = m_scenario,
         others](JobControl& control) {
            auto audit =
                auditGaming(*project, *scenario, defaultAuditedPeople, countingInto(control),
                            others ? std::span(others->people) : std::span<const Person>());
            if (audit && others && !others->skipped.empty()) {
                audit->caveats.push_back(
                    {.code = DiagnosticCode::Remark,
                     .texts = {fmt::format("{} of the file's rows cannot be used, such as {}.",
                                           others->skipped.size(),
                                           others->skipped.begin()->second)}});
            }
            return audit;
        },
        [this](Result<GamingAudit> audit) {
            if (!audit && audit.error().kind == ErrorKind::Cancelled) {
                m_banner->say(Tone::Info, tr("The audit was cancelled."));
                m_banner->offer(tr("Start again"), [this] { drop(); });
                return;
            }
            if (!audit) {
                return showRefusal(audit.error());
            }
            m_banner->say(
                Tone::Warning,
                qt(doubtOfMatch(m_services.document.project(), *m_scenario).value_or("")));
            m_audit = *std::move(audit);
            listGroups();
            showAudit();
        });
}

void AuditWorkspace::showRefusal(const Error& error)
{
    m_banner->say(Tone::Warning, tr("There is no audit yet. %1").arg(sentence(error)));
    m_banner->offer(tr("Go to the model"),
                    [this] { emit m_services.navigator.pageRequested(Page::Model); });
}

void AuditWorkspace::listGroups()
{
    const Project& project = m_services.document.project();
    const Model& model = m_scenario->context.model;
    const NodeId usual = usualGroup(project, model);
    int chosen = -1;
    m_group->clear();
    for (const NodeId feature : model.features()) {
        chosen = project.variables[indexOf(feature)].id == m_chosenGroup ||
                         (feature == usual && chosen < 0)
                     ? m_group->count()
                     : chosen;
        m_group->addItem(Vocabulary(project).heading(feature));
    }
    m_group->setCurrentIndex(chosen);
}

NodeId AuditWorkspace::group() const
{
    return m_scenario->context.model.features()[static_cast<std::size_t>(m_group->currentIndex())];
}

void AuditWorkspace::showAudit()
{
    m_tools->setEnabled(m_audit.has_value());
    m_savePdf->setEnabled(m_audit.has_value());
    m_page->setContent(
        m_audit ? std::optional(auditDocument(*m_audit, m_services.document.project(),
                                              m_scenario->context, group(), m_people->fileName()))
                : std::nullopt);
}

Artwork AuditWorkspace::artwork() const
{
    return m_audit ? auditArtwork(*m_audit, m_services.document.project(), m_scenario->context,
                                  group(), m_people->fileName())
                   : Artwork();
}

} // namespace icr::ui
