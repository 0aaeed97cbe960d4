#include "ui/data/StepDialog.h"

#include "core/base/Numbers.h"
#include "core/data/RowDesign.h"
#include "core/project/fitting/Restepping.h"
#include "ui/jobs/Counting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace icr::ui {

namespace {

bool holdsLevels(const Column& column)
{
    return hasLevels(column.kind);
}

} // namespace

StepDialog::StepDialog(const Services& services, const TableStep& step,
                       std::optional<std::size_t> place, QWidget* parent)
    : QDialog(parent), m_services(services), m_place(place),
      m_table(services.document.project().table), m_form(new Form),
      m_error(paragraph({}, TextStyle::Error)), m_fitting(services.jobs)
{
    setWindowTitle(titleOf(step));
    setAttribute(Qt::WA_DeleteOnClose);
    m_error->setObjectName("stepError");
    std::visit([this](const auto& own) { ask(own); }, step);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Apply and fit again"));
    connect(buttons, &QDialogButtonBox::accepted, this, &StepDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &StepDialog::reject);
    connect(this, &QDialog::rejected, this, [this] { m_fitting.abandon(); });
    connect(&services.document, &Document::changed, this,
            [this] { m_fitting.isRunning() ? reject() : void(); });
    QBoxLayout* column = vbox(this, {{m_form, 1}, m_error, buttons});
    column->setSizeConstraint(QLayout::SetMinimumSize);
    m_form->setMinimumWidth(480);
}

QString StepDialog::titleOf(const TableStep& step)
{
    const std::array titles{
        tr("Treat codes as missing"),      tr("Merge or rename levels"), tr("Keep only some rows"),
        tr("Add a column by a formula"),   tr("Weigh the rows"),         tr("Cluster the rows"),
        tr("Count events up to a horizon")};
    return titles[step.index()];
}

QComboBox* StepDialog::addColumnChoice(const std::string& chosen,
                                       const std::function<bool(const Column&)>& suits)
{
    QStringList names;
    for (const Column& column : m_table->columns) {
        if (column.name == chosen || suits(column)) {
            names << qt(column.name);
        }
    }
    QComboBox* box = m_form->addChoice({"stepColumn", tr("Column"), {}}, names, [](int) {});
    box->setCurrentText(qt(chosen));
    return box;
}

QLineEdit* StepDialog::addLine(const Form::Row& row, const QString& text)
{
    auto* line = new QLineEdit(text);
    line->setPlaceholderText(row.purpose);
    m_form->add(row, line);
    return line;
}

void StepDialog::ask(const MarkMissing& step)
{
    m_form->addWide(paragraph(tr("Cells with these values become gaps."), TextStyle::Muted));
    QComboBox* column = addColumnChoice(step.column, [](const Column&) { return true; });
    QLineEdit* codes =
        addLine({"stepCodes", tr("Codes"), tr("such as -9; 999")}, qtList(step.codes).join("; "));
    m_read = [column, codes] {
        return MarkMissing{column->currentText().toStdString(), splitAtSemicolons(codes->text())};
    };
}

void StepDialog::ask(const MergeLevels& step)
{
    m_form->addWide(paragraph(tr("The ticked levels become one. Tick just one to rename it."),
                              TextStyle::Muted));
    QComboBox* column = addColumnChoice(step.column, holdsLevels);
    auto* list = new QListWidget;
    m_form->add({"stepLevels", tr("Levels"), {}}, list);
    QLineEdit* into = addLine({"stepName", tr("New name"), {}}, qt(step.into));
    const auto listLevels = [this, column, list, step] {
        const Column* own = m_table->find(column->currentText().toStdString());
        std::vector<std::string> levels = own != nullptr ? own->levels : std::vector<std::string>();
        const bool edited = own != nullptr && own->name == step.column;
        if (edited) {
            std::erase(levels, step.into);
            levels.insert(levels.begin(), step.levels.begin(), step.levels.end());
        }
        list->clear();
        for (const std::string& level : levels) {
            (new QListWidgetItem(qt(level), list))
                ->setCheckState(edited && std::ranges::count(step.levels, level) > 0
                                    ? Qt::Checked
                                    : Qt::Unchecked);
        }
    };
    connect(column, &QComboBox::currentIndexChanged, this, listLevels);
    listLevels();
    m_read = [column, list, into] {
        MergeLevels read{
            column->currentText().toStdString(), {}, into->text().trimmed().toStdString()};
        for (int at = 0; at < list->count(); ++at) {
            if (list->item(at)->checkState() == Qt::Checked) {
                read.levels.push_back(list->item(at)->text().toStdString());
            }
        }
        return read;
    };
}

void StepDialog::ask(const KeepRows& step)
{
    m_form->addWide(paragraph(
        tr("Join comparisons with and, or and not. Put a name or level with spaces in quotes."),
        TextStyle::Muted));
    QLineEdit* condition =
        addLine({"stepFormula", tr("Keep the rows where"), tr("age >= 18 and smoker = yes")},
                qt(step.condition));
    m_read = [condition] { return KeepRows{condition->text().trimmed().toStdString()}; };
}

void StepDialog::ask(const AddColumn& step)
{
    m_form->addWide(paragraph(tr("A formula of variables becomes a variable that is only ever "
                                 "computed. Draw its arrow to the outcome in the Model workspace."),
                              TextStyle::Muted));
    QLineEdit* name = addLine({"stepName", tr("Name"), tr("bmi")}, qt(step.column));
    QLineEdit* formula =
        addLine({"stepFormula", tr("Formula"), tr("weight / height^2")}, qt(step.formula));
    m_read = [name, formula] {
        return AddColumn{name->text().trimmed().toStdString(),
                         formula->text().trimmed().toStdString()};
    };
}

void StepDialog::ask(const WeighRows& step)
{
    m_form->addWide(paragraph(tr("A count says how many people were observed. Of sampling weights, "
                                 "only the ratios matter."),
                              TextStyle::Muted));
    QComboBox* column = addColumnChoice(step.column, std::not_fn(holdsLevels));
    QComboBox* kind =
        m_form->addChoice({"stepKind", tr("It holds"), {}},
                          {tr("Sampling weights"), tr("Counts of people")}, [](int) {});
    kind->setCurrentIndex(step.kind == WeighRows::Kind::Counts ? 1 : 0);
    m_read = [column, kind] {
        return WeighRows{column->currentText().toStdString(), kind->currentIndex() == 1
                                                                  ? WeighRows::Kind::Counts
                                                                  : WeighRows::Kind::Sampling};
    };
}

void StepDialog::ask(const ClusterRows& step)
{
    m_form->addWide(paragraph(tr("Rows that share a value, such as one person's visits or one "
                                 "school's pupils, are not taken as independent."),
                              TextStyle::Muted));
    QComboBox* column = addColumnChoice(step.column, [](const Column&) { return true; });
    m_read = [column] { return ClusterRows{column->currentText().toStdString()}; };
}

void StepDialog::ask(const SetHorizon& step)
{
    m_form->addWide(
        paragraph(tr("The column says how long each person was followed, and the favourable "
                     "outcome is that no event was seen. It becomes no event by the horizon."),
                  TextStyle::Muted));
    const auto likely = std::ranges::find_if(m_table->columns, isNamedLikeFollowUp, &Column::name);
    QComboBox* column = addColumnChoice(
        step.column.empty() && likely != m_table->columns.end() ? likely->name : step.column,
        std::not_fn(holdsLevels));
    QLineEdit* horizon = addLine({"stepHorizon", tr("Horizon"), tr("in the column's unit")},
                                 step.horizon > 0 ? qt(formatExact(step.horizon)) : QString());
    m_read = [column, horizon, outcome = m_services.document.project().outcome] {
        return SetHorizon{column->currentText().toStdString(),
                          withDecimalPoint(horizon->text()).toDouble(), outcome};
    };
}

void StepDialog::accept()
{
    const auto base = m_services.document.snapshot();
    std::vector<TableStep> steps = base->steps;
    (m_place && *m_place < steps.size() ? steps[*m_place] : steps.emplace_back()) = m_read();
    m_error->clear();
    m_form->setEnabled(false);
    m_fitting.start(
        tr("Fitting the model again"),
        [base, steps](JobControl& control) {
            return withSteps(*base, steps, countingInto(control));
        },
        [this](Result<Project> project) {
            m_form->setEnabled(true);
            if (!project) {
                m_error->setText(sentence(project.error()));
                resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
                if (const auto lines = findChildren<QLineEdit*>(); !lines.isEmpty()) {
                    lines.last()->setFocus();
                }
                return;
            }
            m_services.document.apply(windowTitle(), *std::move(project));
            QDialog::accept();
        });
}

} // namespace icr::ui
