#include "ui/audit/AuditWorkspace.h"
#include "core/project/editing/ModelMatching.h"
#include "ui/audit/AuditPainting.h"
#include "ui/classifier/ModelFileDialog.h"
#include "ui/export/ExportButton.h"
#include "ui/export/Rendering.h"
#include "ui/export/Saving.h"
#include "ui/person/plan/PlanExport.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Spoken.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"
#include <QComboBox>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>

namespace icr::ui {

class AuditWorkspace::PageView : public QWidget, public Spoken {
public:
    explicit PageView(const Theme& theme) : Spoken(*this, QAccessible::StaticText), m_theme(theme)
    {
        setObjectName("auditPage");
        setAccessibleName(AuditWorkspace::tr("The audit"));
        connect(&theme, &Theme::changed, this, [this] { fit(); });
    }

    void setPage(std::optional<AuditPage> page)
    {
        m_page = std::move(page);
        setSpokenValue(m_page ? auditInWords(*m_page) : QString());
        fit();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { fit(); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (m_page) {
            QPainter painter(this);
            paintAudit(painter, rect().marginsRemoved(margins), *m_page, m_theme.look());
        }
    }

private:
    static constexpr QMargins margins{14, 10, 14, 8};

    void fit()
    {
        const double inner = rect().marginsRemoved(margins).width();
        setMinimumHeight(m_page ? qCeil(auditHeight(*m_page, inner, m_theme.look())) +
                                      margins.top() + margins.bottom()
                                : 0);
        update();
    }

    const Theme& m_theme;
    std::optional<AuditPage> m_page;
};

AuditWorkspace::AuditWorkspace(const Services& services)
    : Workspace(Page::Audit), m_services(services), m_loader(new ModelLoader(services, *this)),
      m_job(services.jobs), m_load(new QAction(tr("Load a classifier…"), this)),
      m_savePdf(new QAction(tr("Audit as PDF…"), this)), m_group(new QComboBox),
      m_tools(new QWidget), m_banner(new Banner), m_page(new PageView(services.theme))
{
    setObjectName("auditWorkspace");
    m_banner->setObjectName("auditState");
    QBoxLayout* notice = hbox({m_banner});
    notice->setContentsMargins(14, 4, 14, 0);
    vbox(this, {makeBar(), notice, {scrolling(m_page), 1}}, {.margins = noMargins, .spacing = 0});

    connect(m_load, &QAction::triggered, this,
            [this] { m_loader->load({}, ModelRole::Classifier); });
    connect(m_savePdf, &QAction::triggered, this,
            [this] { exportPlan(m_services, this, artwork()); });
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
    auto* saveCsv = new QPushButton(tr("Save as CSV…"));
    saveCsv->setToolTip(tip(tr("The figures behind this page")));
    connect(saveCsv, &QPushButton::clicked, this, [this] {
        const Artwork page = artwork();
        saveAs(m_services, *this, page.title, "csv", renderFile(page, FileFormat::Csv));
    });
    hbox(m_tools,
         {label(m_group->accessibleName(), TextStyle::Muted), m_group,
          buttonFor(m_savePdf, tr("Save as PDF…"), tr("This page, for a report")), saveCsv,
          exportButton(m_services, [this] { return artwork(); })},
         {.margins = noMargins});
    QFrame* bar = topBar();
    hbox(bar,
         {label(tr("Can it be gamed?"), TextStyle::Heading), Spacing{8},
          buttonFor(m_load, m_load->text(),
                    tr("Audit the model that really decides: a file of XGBoost, LightGBM or ONNX")),
          Stretch{}, m_tools},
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
    m_banner->say(
        Tone::Info,
        tr("Seeking the cheapest way to acceptance, and honest advice, for each rejected person…"));
    m_banner->offer(tr("Cancel"), [this] { m_job.cancel(); });
    m_job.start(
        tr("Auditing the classifier"),
        [project = document.snapshot(), scenario = m_scenario](JobControl& control) {
            return auditGaming(
                *project, *scenario, defaultAuditedPeople,
                {Threads::All, control.stop(),
                 [&](std::size_t done, std::size_t all) { control.setProgress(done, all); }});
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
    m_page->setPage(m_audit ? std::optional(auditPageOf(*m_audit, m_services.document.project(),
                                                        m_scenario->context, group()))
                            : std::nullopt);
}

Artwork AuditWorkspace::artwork() const
{
    return m_audit
               ? auditArtwork(*m_audit, m_services.document.project(), m_scenario->context, group())
               : Artwork();
}

} // namespace icr::ui
