#include "ui/model/GraphMenu.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Inquiry.h"
#include "core/io/graphs/GraphReader.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/project/fitting/Rewiring.h"
#include "ui/model/HiddenCauseDialog.h"
#include "ui/model/suggest/SuggestionBar.h"
#include "ui/services/FileChoice.h"
#include "ui/widgets/Questions.h"
#include "ui/widgets/Words.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QPushButton>

namespace icr::ui {

GraphMenu::GraphMenu(const Services& services, ModelEditor& editor, ModelCanvas& canvas,
                     SuggestionBar& suggestions)
    : QMenu(tr("Graph"), &canvas), m_services(services), m_editor(editor), m_canvas(canvas),
      m_suggestions(suggestions), m_reading(services.jobs)
{
    setObjectName("graphMenu");
    connect(this, &QMenu::aboutToShow, this, &GraphMenu::fill);
    connect(&services.document, &Document::replaced, this, [this] { m_reading.abandon(); });
}

void GraphMenu::fill()
{
    clear();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    const Project& project = m_editor.project();
    const auto add = [&](const char* id, const QString& name, const std::function<void()>& run) {
        QAction* action = addAction(name, this, run);
        action->setObjectName(id);
        action->setEnabled(project.variables.size() > 1);
    };
    add("suggestGraph", project.table ? tr("Suggest a graph…") : tr("Draw arrows from time tiers…"),
        [this] { m_suggestions.ask(); });
    add("hiddenCause", tr("Suppose a hidden cause…"),
        [this] { (new HiddenCauseDialog(m_editor, m_canvas, m_canvas.selection()))->open(); });
    addSeparator();
    add("keepGraph", tr("Keep a copy as a rival graph…"), [this] {
        askForName(
            tr("Keep a rival graph"),
            tr("The copy stays as it is now, while you go on editing. Its name:"), {},
            [](const Project& own, const std::string& name) { return keepRival(own, name, own); });
    });
    add("readRival", tr("Add a rival graph from a file…"), [this] {
        askToOpen(
            m_services, m_canvas, tr("Choose a rival graph"),
            tr("Graphs (*.txt *.dag *.dagitty *.dot *.gv *.gml *.csv *.tsv *.bif *.net *.xdsl)"),
            [this](const QString& path) { readRival(path); });
    });
    if (const std::vector<std::string> rivals = rivalNames(project); !rivals.empty()) {
        addSeparator();
        addRival(nameOfOwnGraph(project));
        std::ranges::for_each(rivals, [this](const std::string& name) { addRival(name); });
    }
}

void GraphMenu::addRival(const std::string& name)
{
    const bool inUse = name == nameOfOwnGraph(m_editor.project());
    QMenu* menu = addMenu(withoutMnemonic(inUse ? tr("%1 (in use)").arg(qt(name)) : qt(name)));
    if (!inUse) {
        menu->addAction(tr("Advise under this graph"), this, [this, name] {
            m_canvas.attempt(tr("Switch graph"), [name](Project project) {
                return switchToRival(std::move(project), name);
            });
        });
        menu->addAction(tr("Remove"), this, [this, name] {
            m_canvas.attempt(tr("Remove graph"), [name](Project project) {
                return removeRival(std::move(project), name);
            });
        });
    }
    menu->addAction(tr("Rename…"), this, [this, name] {
        askForName(tr("Rename graph"), tr("Its name:"), name,
                   [name](Project project, const std::string& to) {
                       return renameGraph(std::move(project), name, to);
                   });
    });
}

void GraphMenu::askForName(const QString& title, const QString& prompt, const std::string& start,
                           const std::function<Result<Project>(Project, const std::string&)>& edit)
{
    auto* dialog = new QInputDialog(&m_canvas);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(prompt);
    dialog->setTextValue(qt(start));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, title, edit](const QString& text) {
                if (m_canvas.attempt(title, [edit, name = text.toStdString()](Project project) {
                        return edit(std::move(project), name);
                    })) {
                    m_canvas.say(tr("The graph is listed under Graph. Plans are scored under each "
                                    "rival in “What if we are wrong?”."),
                                 Ink::Accent);
                }
            });
    dialog->open();
}

void GraphMenu::askAboutRival(const QString& path, const Diagnostic& question)
{
    QMessageBox* box = questionBox(m_canvas, tr("Add a rival graph"), qt(describe(question)));
    for (const Answer& answer : question.answers) {
        QPushButton* button =
            addAnswer(*box, withoutMnemonic(qt(describe(answer, question))),
                      QMessageBox::AcceptRole, [this, path, answer] { readRival(path, {answer}); });
        if (answer == question.answers.front()) {
            box->setDefaultButton(button);
        }
    }
    box->open();
}

void GraphMenu::readRival(const QString& path, const std::vector<Answer>& answers)
{
    struct Read {
        Project project;
        std::vector<std::string> warnings;
        /// Nothing is fitted while this is open.
        std::optional<Diagnostic> question;
    };
    m_reading.start(
        tr("Fitting the rival graph"),
        [project = m_editor.snapshot(), path, answers](JobControl& control) -> Result<Read> {
            Inquiry inquiry(answers);
            const auto graph = readGraph(pathOf(path), {.outcome = project->outcome}, inquiry);
            ICR_TRY(graph);
            if (const auto open = std::ranges::find_if(inquiry.diagnostics(), &Diagnostic::isOpen);
                open != inquiry.diagnostics().end()) {
                return Read{.question = *open};
            }
            return rewireTo(*project, graph->diagram, control.stop()).map([&](Project other) {
                return Read{std::move(other), graph->warnings};
            });
        },
        [this, path, name = QFileInfo(path).baseName()](const Result<Read>& read) {
            if (!read) {
                return m_canvas.say(sentence(read.error()));
            }
            if (read->question) {
                return askAboutRival(path, *read->question);
            }
            if (m_canvas.attempt(
                    tr("Add a rival graph"), [other = read->project, name](Project project) {
                        return keepRival(std::move(project), name.toStdString(), other);
                    })) {
                m_canvas.say(tr("“%1” is kept as a rival graph.").arg(name) +
                                 (read->warnings.empty()
                                      ? QString()
                                      : ' ' + sentence({read->warnings.front()})),
                             Ink::Accent);
            }
        });
}

} // namespace icr::ui
