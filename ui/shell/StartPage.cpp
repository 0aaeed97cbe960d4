#include "ui/shell/StartPage.h"

#include "core/io/project/BuiltInProjects.h"
#include "core/io/reports/StudyPublished.h"
#include "ui/shell/ProjectCard.h"
#include "ui/shell/ProjectFiles.h"
#include "ui/shell/Recovery.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QScrollArea>

namespace icr::ui {
namespace {

constexpr int sideWidth = 230;

/// Its first person shows gaming at once.
constexpr std::string_view suggestedProject = "7var-covid";

} // namespace

StartPage::StartPage(const Services& services, ProjectFiles& files, Recovery& recovery)
    : Workspace(Page::Start), m_services(services), m_files(files), m_recent(new QVBoxLayout),
      m_loading(services.jobs)
{
    auto* gallery = new QWidget;
    auto* column = new QVBoxLayout(gallery);
    column->setContentsMargins(0, 22, 20, 20);
    column->addWidget(makeRecoveryOffer(recovery));
    const std::array headings{tr("Start here"), tr("Real data"),
                              tr("The models of the published study")};
    for (std::size_t at = 0; at < m_shelves.size(); ++at) {
        m_shelves[at].grid = new QGridLayout;
        m_shelves[at].grid->setSpacing(12);
        column->addWidget(label(headings[at], TextStyle::Lead));
        column->addLayout(m_shelves[at].grid);
        column->addSpacing(10);
    }
    m_variants = linkButton(
        "showVariants",
        tr("Two of them were described otherwise than they were run. Show those variants"));
    m_variants->hide();
    column->addWidget(m_variants, 0, Qt::AlignLeft);
    column->addStretch();
    for (const BuiltInProject& builtIn : builtInProjects()) {
        ProjectCard* card =
            m_cards.emplace_back(new ProjectCard(services.theme, services.jobs, qt(builtIn.name)));
        card->setParent(gallery);
        card->hide();
        if (builtIn.name == suggestedProject) {
            card->suggest(
                tr("See how the usual advice fools the classifier, and what really helps."));
        }
        connect(card, &ProjectCard::clicked, this,
                [this, name = qt(builtIn.name)] { m_files.open(name); });
    }

    hbox(this, {makeSide(), {scrolling(gallery), 1}}, {.margins = {28, 0, 0, 0}, .spacing = 28});
    connect(&files, &ProjectFiles::recentChanged, this, &StartPage::listRecent);
    listRecent();
    loadCards();
}

QWidget* StartPage::makeSide()
{
    auto* side = new QWidget;
    side->setFixedWidth(sideWidth);
    QBoxLayout* column =
        vbox(side,
             {label(tr("ICR Studio"), TextStyle::Display),
              paragraph(tr("Being accepted is not the same as getting better. Find the cheapest "
                           "action that changes the real outcome.")),
              Spacing{12}},
             {.margins = {0, 18, 0, 20}});
    const auto add = [&](const char* iconName, const QString& text, const QString& purpose,
                         auto action) {
        auto* button = new QPushButton(icon(iconName), ' ' + text);
        button->setObjectName(iconName);
        button->setToolTip(tip(purpose));
        connect(button, &QPushButton::clicked, this, action);
        column->addWidget(button);
    };
    add("new", tr("New model"), tr("Draw a causal graph from nothing"),
        [this] { m_files.createNew(); });
    add("open", tr("Open a project…"),
        tr("Open an .icr file. You can also drop one on the window."),
        [this] { m_files.chooseAndOpen(); });
    add("import", tr("Import your data…"), tr("Fit a model from a table and a causal graph"),
        [this] { emit m_services.navigator.importRequested({}); });
    add("learn", tr("Take a lesson"),
        tr("Ten minutes on why being accepted is not the same as getting better"),
        [this] { emit m_services.navigator.pageRequested(Page::Learn); });
    add("study", tr("Run a study"),
        tr("Compare the methods over many people, or rerun the published study"),
        [this] { emit m_services.navigator.pageRequested(Page::Study); });
    column->addSpacing(16);
    column->addWidget(label(tr("Recent files"), TextStyle::Section));
    m_recent->setSpacing(0);
    column->addLayout(m_recent);
    column->addStretch();
    return side;
}

QWidget* StartPage::makeRecoveryOffer(Recovery& recovery)
{
    auto* banner = new Banner;
    banner->setObjectName("recovery");
    connect(&recovery, &Recovery::orphanChanged, banner, [this, banner, &recovery] {
        const std::optional<QString> orphan = recovery.orphan();
        if (!orphan) {
            return banner->clear();
        }
        banner->say(Tone::Warning, tr("ICR Studio ended before “%1” was saved.").arg(*orphan));
        banner
            ->offer(
                tr("Recover"),
                [this, &recovery] { m_files.confirmLeaving([&recovery] { recovery.restore(); }); })
            ->setObjectName("recover");
        banner->offer(tr("Discard"), [&recovery] { recovery.discard(); })->setObjectName("discard");
        emit m_services.navigator.statusMessage(
            tr("Unsaved work can be recovered on the start page."));
    });
    return banner;
}

void StartPage::listRecent()
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)}) {
        item->widget()->deleteLater();
    }
    for (const QString& path : m_files.recent()) {
        auto* button = new QToolButton;
        button->setText(withoutMnemonic(
            fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, sideWidth - 30)));
        button->setToolTip(tip(path));
        connect(button, &QToolButton::clicked, this, [this, path] { m_files.open(path); });
        m_recent->addWidget(button);
    }
    if (m_recent->isEmpty() && m_files.recent().isEmpty()) {
        m_recent->addWidget(label(tr("None yet"), TextStyle::Muted));
    }
}

void StartPage::loadCards()
{
    m_loading.start(
        tr("Reading the built-in projects"),
        [](JobControl&) -> Result<std::vector<Project>> {
            std::vector<Project> projects;
            for (const BuiltInProject& builtIn : builtInProjects()) {
                auto loaded = parseProject(builtIn.bytes);
                ICR_TRY(loaded);
                projects.push_back(std::move(loaded->project));
            }
            return projects;
        },
        [this](const Result<std::vector<Project>>& projects) {
            for (std::size_t at = 0; projects && at < projects->size(); ++at) {
                const Project& project = (*projects)[at];
                m_cards[at]->describe(project);
                m_shelves[project.name == suggestedProject ? 0
                          : project.table                  ? 1
                                                           : 2]
                    .cards.push_back(m_cards[at]);
            }
            // Advice is surest on the largest table.
            std::ranges::stable_sort(m_shelves[1].cards, std::greater(), [&](ProjectCard* card) {
                return (*projects)[static_cast<std::size_t>(std::ranges::find(m_cards, card) -
                                                            m_cards.begin())]
                    .table->rowCount();
            });
            // The variants that were described but never run come on request.
            std::vector<ProjectCard*>& models = m_shelves.back().cards;
            const auto variants =
                std::ranges::stable_partition(models, [](const ProjectCard* card) {
                    return std::ranges::count(studyModelNames(), card->objectName().toStdString()) >
                           0;
                });
            connect(m_variants, &QPushButton::clicked, this, [this, all = models] {
                m_shelves.back().cards = all;
                m_variants->hide();
                arrangeCards();
            });
            models.erase(variants.begin(), variants.end());
            m_variants->show();
            arrangeCards();
        });
}

void StartPage::arrangeCards()
{
    const double narrowest = 250 * m_services.theme.look().scale;
    const int columns = std::clamp(static_cast<int>((width() - sideWidth - 80) / narrowest), 1, 5);
    ProjectCard* last = nullptr;
    for (const auto& [grid, cards] : m_shelves) {
        const int wide = grid == m_shelves.front().grid ? 1 : columns;
        for (int column = 0; column < std::max(wide, grid->columnCount()); ++column) {
            grid->setColumnStretch(column, column < wide ? 1 : 0);
        }
        for (int place = 0; ProjectCard * card : cards) {
            grid->removeWidget(card);
            grid->addWidget(card, place / wide, place % wide);
            card->show();
            if (last != nullptr) {
                setTabOrder(last, card);
            }
            last = card;
            ++place;
        }
    }
}

void StartPage::resizeEvent(QResizeEvent* /*event*/)
{
    arrangeCards();
}

} // namespace icr::ui
