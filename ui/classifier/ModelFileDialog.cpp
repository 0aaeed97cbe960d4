#include "ui/classifier/ModelFileDialog.h"
#include "core/classifier/external/Binding.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/tables/TableReader.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/ModelMatching.h"
#include "core/project/fitting/ScoreColumns.h"
#include "ui/classifier/InputsModel.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/services/FileChoice.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"
#include <QHeaderView>
#include <QTableView>

namespace icr::ui {

ModelFileDialog::ModelFileDialog(const Services& services, QWidget& parent,
                                 const ImportedModel& imported, ModelRole role)
    : GivenDialog(
          services, parent,
          {qt(imported.file->name),
           tr("%1. Check that each input is fed the right variable, in the units that the model "
              "was trained on. A copy is kept in the project.")
               .arg(qt(imported.file->graph->description())),
           role == ModelRole::Version ? tr("Add this version") : tr("Use this classifier")}),
      m_role(role), m_inputs(new InputsModel(project(), imported, this)), m_reading(services.jobs)
{
    QTableView* view = rowView(m_inputs, "modelInputs", tr("The model's inputs"));
    view->verticalHeader()->setDefaultSectionSize(26);
    view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    new ChoiceDelegate(*view);
    addBody(card(view));

    const ModelFacts& facts = imported.file->graph->facts;
    if (!facts.namesInputs) {
        addNames();
    }
    m_favourable =
        form().addChoice({"favourableClass", tr("Favourable class"),
                          tr("The model's name for %1.").arg(Vocabulary(project()).goal())},
                         {qt(facts.classes[0]), qt(facts.classes[1])}, [this](int) {
                             presumeClass();
                             follow();
                         });
    m_favourable->setPlaceholderText(
        tr("choose the class for %1…").arg(Vocabulary(project()).goal()));
    const std::optional<std::size_t> favourable = findLevel(facts.classes, imported.favourable);
    m_favourable->setCurrentIndex(favourable ? static_cast<int>(*favourable) : -1);
    if (favourable && project().classifier.imported == imported) {
        presumeClass();
    }
    addScores();
    if (role == ModelRole::Classifier) {
        addThreshold();
    }
    connect(m_inputs, &InputsModel::dataChanged, this, &ModelFileDialog::follow);
    follow();
}

void ModelFileDialog::addNames()
{
    TextField* field = form().addText(
        {"inputNames", tr("Names in order"),
         tr("The file does not name its inputs. Paste the columns that it was trained on, with "
            "commas between them.")},
        [this](const QString& text) -> Result<void> {
            // Python prints a list in brackets and quotes.
            std::vector<std::string> names;
            for (const QString& name :
                 QString(text).remove(QRegularExpression(R"(^\s*\[|\]\s*$|['"])")).split(',')) {
                names.push_back(name.toStdString());
            }
            return matchModel(m_inputs->imported().file, project(), names)
                .map([&](ImportedModel matched) {
                    m_inputs->setMatches(std::move(matched.inputs));
                });
        });
    field->setPlaceholderText(tr("such as: age, income, job=skilled"));
}

void ModelFileDialog::presumeClass()
{
    presume({Choice::FavourableClass, {}, {m_favourable->currentText().toStdString()}});
}

void ModelFileDialog::addScores()
{
    m_scores = form().addChoice(
        {"ownScores", tr("Its own scores"),
         tr("A column with the probabilities that the model's own library gives. The model is used "
            "only if the same come out here. The column is not kept in the project.")},
        {}, [this](int index) {
            if (index == m_scores->count() - 1) {
                m_scores->setCurrentIndex(0);
                askToOpen(services(), *this, tr("Open a table of people with the model's scores"),
                          tr("All files (*)"), [this](const QString& path) { readScores(path); });
            }
            follow();
        });
    m_reading.start(
        tr("Looking for scores"),
        [project = services().document.snapshot()](JobControl&) -> Result<std::vector<OwnScores>> {
            return scoreColumnsOf(project->table, *project);
        },
        [this](const Result<std::vector<OwnScores>>& columns) {
            listScores(columns.value_or(std::vector<OwnScores>()));
        });
    listScores({});
}

void ModelFileDialog::listScores(std::vector<OwnScores> columns)
{
    m_scoreColumns = std::move(columns);
    m_scores->clear();
    m_scores->addItem(tr("Not compared"));
    for (const OwnScores& own : m_scoreColumns) {
        m_scores->addItem(qt(own.column));
    }
    m_scores->addItem(tr("From a table…"));
}

void ModelFileDialog::readScores(const QString& path)
{
    m_reading.start(
        tr("Reading the scores"),
        [path, project = services().document.snapshot()](JobControl&) {
            return readTable(pathOf(path)).and_then([&](const TextTable& file) {
                return scoreColumnsOf(file, *project);
            });
        },
        [this](const Result<std::vector<OwnScores>>& columns) {
            if (!columns) {
                return showError(this, tr("The scores could not be read."),
                                 sentence(columns.error()));
            }
            listScores(*columns);
            if (columns->size() == 1) {
                m_scores->setCurrentIndex(1);
            } else {
                m_scores->showPopup();
            }
            follow();
        });
}

GivenDialog::Review ModelFileDialog::review() const
{
    const auto chosen = static_cast<std::size_t>(m_scores->currentIndex() - 1);
    const std::optional<OwnScores> scores =
        chosen < m_scoreColumns.size() ? std::optional(m_scoreColumns[chosen]) : std::nullopt;
    return [scores](Project project, Inquiry& inquiry, const std::stop_token& stop) {
        return reviewModel(*project.classifier.imported, project, inquiry, scores, stop)
            .map([&](ImportedModel reviewed) {
                project.classifier.imported = std::move(reviewed);
                return scores ? withoutScores(std::move(project), scores->column) : project;
            });
    };
}

void ModelFileDialog::answer(const std::vector<Answer>& answers)
{
    for (const Answer& own : answers) {
        presume(own);
        if (own.choice == Choice::FavourableClass) {
            m_favourable->setCurrentText(qt(own.values.front()));
        }
    }
    follow();
}

void ModelFileDialog::follow()
{
    ImportedModel imported = m_inputs->imported();
    if (const auto lacking = firstUnmatched(imported)) {
        return refuse(tr("Choose a variable for “%1”.")
                          .arg(qt(imported.file->graph->facts.inputs[*lacking].name)));
    }
    if (m_favourable->currentIndex() < 0) {
        return refuse(tr("Choose the favourable class."));
    }
    imported.favourable =
        imported.file->graph->facts.classes[static_cast<std::size_t>(m_favourable->currentIndex())];
    if (!project().classifier.imported || project().classifier.imported->file != imported.file) {
        settings().versions.clear();
    }
    settings().kind = ClassifierKind::Imported;
    settings().imported = std::move(imported);
    tryOut();
}

ClassifierSettings ModelFileDialog::kept(const ClassifierSettings& tried) const
{
    if (m_role == ModelRole::Classifier) {
        return tried;
    }
    ClassifierSettings settings = project().classifier;
    settings.versions.push_back(*tried.imported);
    return settings;
}

ModelLoader::ModelLoader(const Services& services, QWidget& parent)
    : QObject(&parent), m_services(services), m_parent(parent), m_job(services.jobs)
{
    connect(&services.document, &Document::replaced, this, [this] { m_job.abandon(); });
}

void ModelLoader::load(const QString& path, ModelRole role)
{
    if (findVariable(m_services.document.project(), m_services.document.project().outcome) ==
        nullptr) {
        return showError(&m_parent, tr("A classifier needs a project."),
                         tr("First open or import the table and causal graph that it decides on, "
                            "with an outcome."));
    }
    if (path.isEmpty()) {
        return askToOpen(m_services, m_parent, tr("Load a classifier"),
                         tr("XGBoost, LightGBM and ONNX models (*.json *.ubj *.txt *.onnx "
                            "*.model);;All files (*)"),
                         [this, role](const QString& chosen) { load(chosen, role); });
    }
    m_job.start(
        tr("Reading the classifier"),
        [path, role, project = m_services.document.snapshot()](JobControl&) {
            auto imported = readModelFile(pathOf(path)).and_then([&](const auto& file) {
                return matchModel(file, *project);
            });
            if (imported && role == ModelRole::Version && project->classifier.imported) {
                takeOverMatches(*project->classifier.imported, *imported);
            }
            return imported;
        },
        [this, role](const Result<ImportedModel>& imported) {
            imported ? (new ModelFileDialog(m_services, m_parent, *imported, role))->open()
                     : showError(&m_parent, tr("The classifier could not be loaded."),
                                 sentence(imported.error()));
        });
}

} // namespace icr::ui
