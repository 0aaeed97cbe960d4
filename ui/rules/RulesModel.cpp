#include "ui/rules/RulesModel.h"

#include "core/project/document/Variables.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/rules/RuleEdits.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

namespace {

/// Null for a section that holds no number which may be left out.
std::optional<double> ActionRule::*limitIn(int section)
{
    switch (section) {
    case RulesModel::Lowest:
        return &ActionRule::min;
    case RulesModel::Highest:
        return &ActionRule::max;
    case RulesModel::Smallest:
        return &ActionRule::smallestMove;
    case RulesModel::Largest:
        return &ActionRule::largestMove;
    case RulesModel::Step:
        return &ActionRule::step;
    default:
        return nullptr;
    }
}

QString bansInWords(const ProjectVariable& variable, const Vocabulary& words)
{
    const QStringList levels = words.levels(words.nodeOf(variable.id));
    const auto nameOf = [&](double value) {
        return value >= 0 && value < static_cast<double>(levels.size())
                   ? levels[static_cast<qsizetype>(value)]
                   : number(value, 12);
    };
    QStringList bans;
    for (const auto& [from, to] : variable.rule.never) {
        bans << (from && to ? nameOf(*from) + " → " + nameOf(*to)
                 : from     ? RulesModel::tr("from %1").arg(nameOf(*from))
                            : RulesModel::tr("to %1").arg(nameOf(to.value_or(0))));
    }
    if (!variable.rule.only.empty()) {
        bans << RulesModel::tr("values that do not occur");
    }
    return bans.isEmpty() ? RulesModel::tr("Nothing") : bans.join(", ");
}

} // namespace

RulesModel::RulesModel(const Services& services, QObject* parent)
    : QAbstractTableModel(parent), m_services(services)
{
    connect(&services.document, &Document::changed, this, &RulesModel::follow);
    follow();
}

void RulesModel::follow()
{
    const std::shared_ptr<const Project> project = m_services.document.snapshot();
    std::vector<VariableId> ids;
    for (const ProjectVariable& variable : project->variables) {
        if (variable.definition.name != project->outcome) {
            ids.push_back(variable.id);
        }
    }
    if (ids == m_ids && !ids.empty()) {
        m_project = project;
        emit dataChanged(index(0, 0), index(rowCount() - 1, SectionCount - 1));
        return;
    }
    beginResetModel();
    m_project = project;
    m_ids = std::move(ids);
    endResetModel();
}

const ProjectVariable& RulesModel::variableAt(const QModelIndex& index) const
{
    return *findVariable(*m_project, variableIn(index.row()));
}

int RulesModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_ids.size());
}

int RulesModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : SectionCount;
}

bool RulesModel::applies(const QModelIndex& index) const
{
    const ProjectVariable& variable = variableAt(index);
    if (index.column() <= MayChange || variable.rule.change == Permission::Locked ||
        variable.definition.computed) {
        return index.column() <= MayChange;
    }
    const ValueKind kind = shapeOf(variable.definition).kind;
    if (const auto limit = limitIn(index.column())) {
        const bool isMove = index.column() == Smallest || index.column() == Largest;
        return variable.rule.*limit || !hasLevels(kind) || (isMove && kind == ValueKind::Ordered);
    }
    return index.column() == RuledOut
               ? hasLevels(kind) || !variable.rule.never.empty() || !variable.rule.only.empty()
               : index.column() == Cost || kind != ValueKind::Unordered;
}

QStringList RulesModel::choicesAt(const QModelIndex& index) const
{
    const ProjectVariable& variable = variableAt(index);
    if (index.column() != MayChange) {
        return index.column() == PricedBy && applies(index) ? QStringList{tr("Unit"), tr("Effort")}
                                                            : QStringList();
    }
    if (variable.definition.computed) {
        return {tr("Computed"), tr("Yes, by itself")};
    }

    QStringList choices;
    for (const Permission permission :
         DataWords::permissionsFor(shapeOf(variable.definition).kind)) {
        choices << DataWords::permission(permission);
    }
    if (!variable.definition.category.empty()) {
        choices << tr("Yes, unlinked");
    }
    return choices;
}

int RulesModel::choiceAt(const QModelIndex& index) const
{
    const ProjectVariable& variable = variableAt(index);
    const std::vector<Permission> offered =
        DataWords::permissionsFor(shapeOf(variable.definition).kind);
    return index.column() == PricedBy ? static_cast<int>(variable.rule.pricing)
           : variable.definition.computed
               ? 0
               : static_cast<int>(std::ranges::find(offered, variable.rule.change) -
                                  offered.begin());
}

QString RulesModel::textAt(const QModelIndex& index) const
{
    const ProjectVariable& variable = variableAt(index);
    if (const auto limit = limitIn(index.column())) {
        return variable.rule.*limit ? number(*(variable.rule.*limit), 9) : QString();
    }
    const Vocabulary words(*m_project);
    switch (index.column()) {
    case Name:
        return words.headingWithUnit(words.nodeOf(variable.id));
    case RuledOut:
        return bansInWords(variable, words);
    case Cost:
        return number(variable.rule.cost, 6);
    default:
        return choicesAt(index).value(choiceAt(index));
    }
}

QVariant RulesModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || !applies(index)) {
        return {};
    }
    const ProjectVariable& variable = variableAt(index);
    const bool unset = limitIn(index.column()) != nullptr && textAt(index).isEmpty();
    switch (role) {
    case Qt::DisplayRole:
        return !unset ? textAt(index) : index.column() == Step ? tr("automatic") : tr("none");
    case Qt::EditRole:
        return choicesAt(index).isEmpty() ? QVariant(textAt(index)) : QVariant(choiceAt(index));
    case ChoicesRole:
        return choicesAt(index);
    case Qt::ToolTipRole:
        return index.column() == Name || index.column() == RuledOut ? tip(textAt(index))
                                                                    : QVariant();
    case Qt::ForegroundRole:
        return unset || variable.rule.change == Permission::Locked || variable.definition.computed
                   ? m_services.theme.colors().muted
                   : QVariant();
    default:
        return {};
    }
}

QVariant RulesModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const std::array<std::pair<QString, QString>, SectionCount> headings{
        {{tr("Variable"), tr("Every variable but the outcome")},
         {tr("Can change"),
          tr("A locked variable is never set by a plan, but still follows its own causes.")},
         {tr("At least"),
          tr("No plan sets it below this. Until you change it, someone who starts "
             "lower may stop on the way, and a locked cause such as age may raise it.")},
         {tr("At most"),
          tr("No plan sets it above this. Until you change it, someone who starts "
             "higher may stop on the way, and a locked cause such as age may lower it.")},
         {tr("Smallest move"), tr("A smaller change is not worth advising.")},
         {tr("Largest move"), tr("No plan asks for a larger change.")},
         {tr("Ruled out"), tr("Levels that no plan leads to, and single moves that none makes.")},
         {tr("Step"), tr("A plan moves it by a whole number of steps.")},
         {tr("Cost"),
          tr("How hard it is to change it by one unit, compared with the other variables.")},
         {tr("Priced by"), tr("Effort grows as a move leaves more people behind. Per unit, every "
                              "unit costs the same.")}}};
    if (orientation != Qt::Horizontal || section < 0 || section >= SectionCount) {
        return {};
    }
    const auto& [name, purpose] = headings[static_cast<std::size_t>(section)];
    return role == Qt::DisplayRole ? name : role == Qt::ToolTipRole ? tip(purpose) : QVariant();
}

Qt::ItemFlags RulesModel::flags(const QModelIndex& index) const
{
    const bool typed = index.isValid() && applies(index) &&
                       (limitIn(index.column()) != nullptr || index.column() == Cost);
    return QAbstractTableModel::flags(index) | (typed ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

Result<void> RulesModel::choose(const QModelIndex& index, int choice)
{
    const ProjectVariable& variable = variableAt(index);
    const VariableId id = variable.id;
    const std::vector<Permission> offered =
        DataWords::permissionsFor(shapeOf(variable.definition).kind);
    if (index.column() == PricedBy) {
        return editRule(m_services.document, id, tr("Change pricing"), [choice](ActionRule& rule) {
            rule.pricing = static_cast<Pricing>(choice);
        });
    }
    if (variable.definition.computed || choice == std::ssize(offered)) {
        m_services.document.edit(
            tr("Unlink %1").arg(qt(variable.definition.name)), [id, choice](Project& project) {
                VariableDefinition& definition = findVariable(project, id)->definition;
                definition.computed = choice == 0;
                definition.category.clear();
            });
        return {};
    }
    return editRule(m_services.document, id, tr("Change what may change"), [&](ActionRule& rule) {
        rule.change = offered.at(static_cast<std::size_t>(choice));
    });
}

Result<void> RulesModel::type(const QModelIndex& index, const QString& text)
{
    const auto limit = limitIn(index.column());
    const auto value = limit != nullptr
                           ? optionalNumberIn(text)
                           : numberIn(text).map([](double cost) { return std::optional(cost); });
    ICR_TRY(value);
    return editRule(m_services.document, variableIn(index.row()), tr("Change a rule"),
                    [&](ActionRule& rule) {
                        if (limit != nullptr) {
                            rule.*limit = *value;
                        } else {
                            rule.cost = **value;
                        }
                    });
}

bool RulesModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    const bool typed = flags(index).testFlag(Qt::ItemIsEditable);
    if (!index.isValid() || role != Qt::EditRole || (!typed && choicesAt(index).isEmpty())) {
        return false;
    }
    const Vocabulary words(*m_project);
    const QString name = words.heading(words.nodeOf(variableAt(index).id));
    const Result<void> done = !typed                   ? choose(index, value.toInt())
                              : value == textAt(index) ? Result<void>()
                                                       : type(index, value.toString());
    emit answered(done ? QString()
                       : tr("%1 stays as it was. %2").arg(name, sentence(done.error())));
    return done.has_value();
}

} // namespace icr::ui
