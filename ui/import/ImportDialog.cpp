#include "ui/import/ImportDialog.h"

#include "core/project/document/Variables.h"
#include "ui/import/GraphPage.h"
#include "ui/import/TablePage.h"
#include "ui/services/FileChoice.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/QuestionList.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QDragEnterEvent>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QProgressBar>
#include <QTabWidget>

namespace icr::ui {

ImportDialog::ImportDialog(const Services& services, QWidget* parent)
    : QDialog(parent), m_services(services), m_session(services), m_parts(new QTabWidget),
      m_questions(new QuestionList), m_status(new Banner), m_outcome(new QComboBox),
      m_favourableLabel(label(tr("is favourable when it is"))), m_favourable(new QComboBox),
      m_share(label({}, TextStyle::Muted)), m_progress(new QProgressBar),
      m_fit(primaryButton(tr("Fit the model"))), m_fitting(services.jobs)
{
    setWindowTitle(tr("Import your data"));
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptDrops(true);
    m_parts->addTab(new TablePage(services, m_session), tr("1  Table"));
    m_parts->addTab(new GraphPage(services, m_session), tr("2  Causal graph"));
    m_status->setObjectName("importStatus");
    vbox(this, {{m_parts, 1}, m_questions, m_status, makeFooter()}, {.margins = {14, 6, 14, 12}});
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    resize(QSize(1400, 860).boundedTo(parent->window()->size() - QSize(70, 60)));

    connect(&m_session, &ImportSession::tableReplaced, this, &ImportDialog::listOutcomes);
    connect(&m_session, &ImportSession::graphReplaced, this, &ImportDialog::listOutcomes);
    connect(&m_session, &ImportSession::graphTextLoaded, this, [this] {
        if (m_session.tableName().isEmpty()) {
            showPart(Part::Graph);
        }
    });
    connect(&m_session, &ImportSession::changed, this, [this] {
        m_failure.reset();
        refresh();
    });
    connect(m_questions, &QuestionList::answered, &m_session, &ImportSession::answer);
    connect(m_parts, &QTabWidget::currentChanged, this, &ImportDialog::showStatus);
    listOutcomes();
    refresh();
}

QLayout* ImportDialog::makeFooter()
{
    m_outcome->setObjectName("outcome");
    m_outcome->setAccessibleName(tr("Outcome"));
    m_outcome->setPlaceholderText(tr("Choose…"));
    m_outcome->setFixedWidth(220);
    m_outcome->setMaxVisibleItems(20);
    m_favourable->setObjectName("favourable");
    m_favourable->setAccessibleName(tr("Favourable value"));
    m_favourable->setEditable(true);
    m_favourable->setInsertPolicy(QComboBox::NoInsert);
    m_favourable->setCompleter(nullptr);
    m_favourable->setFixedWidth(170);

    connect(m_outcome, &QComboBox::textActivated, this,
            [this](const QString& name) { m_session.setOutcome(name.toStdString()); });
    connect(m_favourable, &QComboBox::editTextChanged, this,
            [this](const QString& text) { m_session.setFavourable(text.trimmed().toStdString()); });

    m_phrase = new QLineEdit;
    m_phrase->setObjectName("outcomePhrase");
    m_phrase->setAccessibleName(tr("The goal in words"));
    m_phrase->setPlaceholderText(tr("In words: the chance of…"));
    m_phrase->setMinimumWidth(fontMetrics().horizontalAdvance(m_phrase->placeholderText()) + 30);
    m_phrase->setToolTip(
        tip(tr("The favourable outcome, to follow “the chance of”, such as “repaying the loan”.")));
    m_outcomeRow = new QWidget;
    hbox(m_outcomeRow,
         {label(tr("The outcome"), TextStyle::Heading), m_outcome, m_favourableLabel, m_favourable,
          m_share, m_phrase},
         {.margins = noMargins});

    auto* cancel = new QPushButton(tr("Cancel"));
    m_fit->setObjectName("fit");
    m_progress->setFixedWidth(150);
    connect(cancel, &QPushButton::clicked, this, &ImportDialog::reject);
    connect(m_fit, &QPushButton::clicked, this, &ImportDialog::fit);
    connect(&m_services.jobs, &JobRunner::changed, this, [this] {
        for (const JobStatus& job : m_services.jobs.jobs()) {
            if (job.title == tr("Fitting the model") && job.progress) {
                m_progress->setRange(0, 100);
                m_progress->setValue(static_cast<int>(*job.progress * 100));
            }
        }
    });
    return hbox({m_outcomeRow, Stretch{}, m_progress, cancel, m_fit});
}

void ImportDialog::showPart(Part part)
{
    m_parts->setCurrentIndex(static_cast<int>(part));
    m_parts->currentWidget()->setFocus();
}

void ImportDialog::listOutcomes()
{
    m_outcome->clear();
    if (const ImportedTable* table = m_session.draft().table()) {
        m_outcome->addItems(qtList(table->table.names()));
    } else if (const ImportedGraph* graph = m_session.draft().graph()) {
        for (const DiagramNode& node : graph->diagram.nodes()) {
            m_outcome->addItem(qt(node.name));
        }
    }
}

void ImportDialog::refresh()
{
    const bool hasTable = m_session.draft().table() != nullptr;
    const TableReview* review = m_session.draft().review();
    const QSignalBlocker quiet(m_favourable);
    m_outcome->setCurrentIndex(m_outcome->findText(qt(m_session.draft().outcome())));
    m_outcome->setEnabled(m_outcome->count() > 0);
    const QStringList states = qtList(m_session.draft().networkStates());
    const QStringList offers =
        review != nullptr ? qtList(review->favourableOffers) + states : states;
    if (offers != itemsOf(*m_favourable)) {
        m_favourable->clear();
        m_favourable->addItems(offers);
        m_favourable->setCurrentIndex(-1);
    }
    if (const QString value = qt(m_session.draft().favourable());
        m_favourable->currentText().trimmed() != value) {
        m_favourable->setEditText(value);
    }
    const bool graphAlone = !hasTable && m_session.draft().graph() != nullptr;
    m_favourableLabel->setVisible(!graphAlone || !states.empty());
    m_favourable->setVisible(!graphAlone || !states.empty());
    m_favourable->setEnabled(m_session.draft().outcomeColumn() || !states.empty());
    m_favourable->lineEdit()->setPlaceholderText(states.empty() ? tr("a value, or >=10")
                                                                : tr("a state"));
    const auto followUp = m_session.draft().designAnswer(Choice::Censored);
    m_share->setText(review != nullptr && review->favourableShare
                         ? (followUp && !followUp->values.empty()
                                ? tr("%1 of the rows, at any time")
                                : tr("%1 of the rows"))
                               .arg(percent(*review->favourableShare))
                         : QString());
    m_fit->setText(graphAlone                                         ? tr("Open the graph")
                   : hasTable && m_session.draft().graph() == nullptr ? tr("Go on without a graph")
                                                                      : tr("Fit the model"));
    m_questions->setQuestions(m_session.draft().questions());
    m_questions->setEnabled(!m_fitting.isRunning());
    m_parts->setEnabled(!m_fitting.isRunning());
    m_outcomeRow->setEnabled(!m_fitting.isRunning());
    m_progress->setVisible(m_fitting.isRunning());
    showStatus();
}

QString ImportDialog::readyText() const
{
    const ImportedGraph* graph = m_session.draft().graph();
    QStringList parts;
    if (graph == nullptr) {
        parts << tr("There is no graph yet. Add one, or go on and have one suggested for the "
                    "ticked columns.");
    } else if (!obstacles(graph->diagram).empty() ||
               std::ranges::any_of(m_session.draft().unmatchedNodes(), [this](const auto& node) {
                   return m_session.draft().matchOf(node.name) == "";
               })) {
        parts << tr(
            "The graph is kept as it is. It cannot be run until you resolve it on the canvas.");
    } else if (m_session.draft().table() != nullptr) {
        parts << tr("Ready. After the fit you say what people can change.");
    }
    if (!m_session.draft().networkStates().empty()) {
        return tr("The network runs on its own probability tables. Its individualized results also "
                  "rest on an assumed noise.");
    }
    if (m_session.draft().table() == nullptr) {
        return (parts << tr("Without a table, the graph gets default equations.")).join(' ');
    }
    bool gaps = false;
    QStringList doubtful;
    for (std::size_t at = 0; at < m_session.draft().review()->columns.size(); ++at) {
        const ColumnReview& column = m_session.draft().review()->columns[at];
        gaps = gaps || (m_session.draft().isUsed(at) && column.gaps > 0);
        if (m_session.draft().isUsed(at) && column.warning) {
            doubtful << sentence({column.warning->message});
        }
    }
    if (gaps) {
        parts << tr("Rows with gaps count too, with what their other values make likely.");
    }
    return (parts + doubtful.mid(0, 2)).join(' ');
}

void ImportDialog::showStatus()
{
    using Step = ImportObstacle::Step;
    const std::optional<ImportObstacle> obstacle = m_session.obstacle();
    m_fit->setEnabled(!obstacle && !m_fitting.isRunning());
    const auto offerPart = [this](Part part, const QString& name) {
        if (m_parts->currentIndex() != static_cast<int>(part)) {
            m_status->offer(name, [this, part] { showPart(part); })->setAutoDefault(false);
        }
    };
    if (m_fitting.isRunning()) {
        m_status->say(Tone::Info, tr("Fitting an equation for each variable…"));
    } else if (m_failure) {
        m_status->say(Tone::Danger, tr("The model could not be fitted. ") + sentence(*m_failure));
    } else if (obstacle && obstacle->step == Step::Questions) {
        m_status->say(Tone::Info, tr("The model is fitted once each question has its answer."));
    } else if (obstacle) {
        m_status->say(obstacle->isError ? Tone::Danger : Tone::Info, sentence({obstacle->text}));
        if (obstacle->step == Step::Graph) {
            offerPart(Part::Graph, tr("Show the graph"));
        } else if (obstacle->step == Step::Table && obstacle->isError) {
            offerPart(Part::Table, tr("Show the table"));
        }
    } else {
        const bool both =
            m_session.draft().table() != nullptr && m_session.draft().graph() != nullptr;
        m_status->say(both && obstacles(m_session.draft().graph()->diagram).empty() ? Tone::Good
                                                                                    : Tone::Info,
                      readyText());
        m_session.draft().graph() == nullptr   ? offerPart(Part::Graph, tr("Add a graph"))
        : m_session.draft().table() == nullptr ? offerPart(Part::Table, tr("Add a table"))
                                               : offerPart(Part::Table, tr("Show the columns"));
    }
}

void ImportDialog::fit()
{
    m_failure.reset();
    m_progress->setRange(0, 0);
    m_fitting.start(tr("Fitting the model"), m_session.work(),
                    [this](const Result<Project>& project) {
                        m_failure = project ? std::nullopt : std::optional(project.error());
                        refresh();
                        if (project) {
                            offer(*project);
                        }
                    });
    refresh();
}

void ImportDialog::offer(Project project)
{
    if (const ProjectVariable* outcome = findVariable(project, project.outcome);
        outcome != nullptr && !m_phrase->text().trimmed().isEmpty()) {
        findVariable(project, outcome->id)->wording.phrase =
            m_phrase->text().simplified().toStdString();
    }
    const ImportedGraph* graph = m_session.draft().graph();
    const bool runs = project.table && graph != nullptr && obstacles(graph->diagram).empty() &&
                      checkResolved(project).has_value();
    emit m_services.navigator.projectOffered(
        project, [dialog = QPointer(this), &navigator = m_services.navigator, runs,
                  advises = project.table && outcomeHasCauses(project)] {
            emit navigator.pageRequested(runs ? Page::Person : Page::Model);
            if (dialog) {
                dialog->accept();
            }
            if (advises) {
                emit navigator.rulesRequested();
            }
        });
}

void ImportDialog::reject()
{
    if (!m_fitting.isRunning()) {
        return QDialog::reject();
    }
    m_fitting.abandon();
    refresh();
}

void ImportDialog::keyPressEvent(QKeyEvent* event)
{
    // One Escape too many, after closing a list, must not throw all the choices away.
    const bool holdsWork =
        m_session.draft().table() != nullptr || m_session.draft().graph() != nullptr;
    if (event->key() != Qt::Key_Escape || !holdsWork || m_fitting.isRunning()) {
        return QDialog::keyPressEvent(event);
    }
    auto* box =
        new QMessageBox(QMessageBox::Question, windowTitle(), tr("Leave without importing?"),
                        QMessageBox::Yes | QMessageBox::No, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box, &QMessageBox::finished, this, [this](int answer) {
        if (answer == QMessageBox::Yes) {
            reject();
        }
    });
    box->open();
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!m_fitting.isRunning() && !localFiles(*event->mimeData()).isEmpty());
}

void ImportDialog::dropEvent(QDropEvent* event)
{
    m_session.openFiles(localFiles(*event->mimeData()));
}

} // namespace icr::ui
