#include "ui/model/suggest/KnowledgeDialog.h"

#include "core/discover/ProjectSuggestion.h"
#include "core/project/document/Variables.h"
#include "ui/model/suggest/TierBoard.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>

namespace icr::ui {

KnowledgeDialog::KnowledgeDialog(Project project, QWidget& parent)
    : QDialog(&parent), m_project(withFirstTier(std::move(project))),
      m_board(new TierBoard(m_project)), m_rules(new QListWidget), m_status(new Banner),
      m_forward(new QPushButton), m_suggest(primaryButton(tr("Suggest from the table")))
{
    setWindowTitle(tr("Suggest a graph"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_rules->setObjectName("arrowRules");
    m_rules->setAccessibleName(tr("Required and forbidden arrows"));
    m_rules->setMaximumHeight(96);
    m_forward->setObjectName("drawForward");
    m_forward->setToolTip(
        tip(tr("No search: an arrow from each variable to all of the later tiers.")));
    m_suggest->setObjectName("suggest");
    auto* close = new QPushButton(tr("Close"));
    QBoxLayout* buttons = hbox({m_forward, Stretch{}, close, m_suggest});
    vbox(this,
         {label(tr("What comes first?"), TextStyle::Title),
          paragraph(tr("A table rarely tells which way an arrow points, but time does. Drag the "
                       "variables into the order in which they arise, or select some and press a "
                       "tier's number."),
                    TextStyle::Muted),
          {m_board, 1},
          makeRuleRow(),
          m_rules,
          m_status,
          buttons},
         {.margins = {16, 14, 16, 12}});
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    resize(QSize(1000, 640).boundedTo(parent.window()->size() - QSize(70, 60)));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_suggest, &QPushButton::clicked, this, [this] { done(Suggestion); });
    connect(m_forward, &QPushButton::clicked, this, [this] { done(ForwardArrows); });
    connect(m_board, &TierBoard::changed, this, [this] {
        const std::map<VariableId, std::size_t> tiers = m_board->tiers();
        for (ProjectVariable& variable : m_project.variables) {
            variable.tier =
                tiers.contains(variable.id) ? std::optional(tiers.at(variable.id)) : std::nullopt;
        }
        refresh();
    });
    refresh();
}

QLayout* KnowledgeDialog::makeRuleRow()
{
    std::vector<VariableId> ids;
    QStringList names;
    for (const ProjectVariable& variable : m_project.variables) {
        if (!variable.latent) {
            ids.push_back(variable.id);
            names << Vocabulary(m_project).heading(Vocabulary(m_project).nodeOf(variable.id));
        }
    }
    auto* row = new QHBoxLayout;
    const auto addEnd = [&](const QString& caption, const char* id, const QString& purpose,
                            int first) {
        auto* box = new QComboBox;
        box->setObjectName(id);
        box->setAccessibleName(purpose);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->addItems(names);
        box->setCurrentIndex(first);
        row->addWidget(label(caption));
        row->addWidget(box, 1);
        return box;
    };
    const QComboBox* cause = addEnd(tr("The arrow from"), "ruleCause", tr("Cause"), 0);
    const QComboBox* effect = addEnd(tr("to"), "ruleEffect", tr("Effect"), 1);
    for (const ArrowRule rule : {ArrowRule::Required, ArrowRule::Forbidden}) {
        auto* button = new QPushButton(rule == ArrowRule::Required ? tr("Require") : tr("Forbid"));
        button->setObjectName(rule == ArrowRule::Required ? "require" : "forbid");
        connect(button, &QPushButton::clicked, this, [=, this] {
            setRule(ids[static_cast<std::size_t>(cause->currentIndex())],
                    ids[static_cast<std::size_t>(effect->currentIndex())], rule);
        });
        row->addWidget(button);
    }
    return row;
}

void KnowledgeDialog::setRule(VariableId cause, VariableId effect, std::optional<ArrowRule> rule)
{
    std::map<VariableId, ArrowRule>& rules = findVariable(m_project, effect)->arrowRules;
    rules.erase(cause);
    if (rule) {
        rules[cause] = *rule;
    }
    refresh();
}

void KnowledgeDialog::refresh()
{
    const Vocabulary words(m_project);
    m_rules->clear();
    for (const ProjectVariable& effect : m_project.variables) {
        for (const auto& [cause, rule] : effect.arrowRules) {
            QToolButton* drop = iconButton("close", tr("Take this rule back"));
            connect(
                drop, &QToolButton::clicked, this,
                [this, from = cause, to = effect.id] { setRule(from, to, std::nullopt); },
                Qt::QueuedConnection);
            QWidget* line =
                hboxWidget({drop,
                            {label((rule == ArrowRule::Required ? tr("Required: %1 → %2")
                                                                : tr("Forbidden: %1 → %2"))
                                       .arg(words.name(words.nodeOf(cause)),
                                            words.name(words.nodeOf(effect.id)))),
                             1}},
                           {.margins = {4, 0, 4, 0}});
            auto* item = new QListWidgetItem(m_rules);
            item->setSizeHint(line->sizeHint());
            m_rules->setItemWidget(item, line);
        }
    }
    m_rules->setVisible(m_rules->count() > 0);
    const Result<void> sound = checkKnowledge(m_project);
    const std::size_t forward = forwardArrows(m_project).size();
    m_forward->setText(forward == 0 ? tr("Draw every forward arrow")
                                    : tr("Draw every forward arrow (%1)").arg(forward));
    m_forward->setEnabled(sound && forward > 0);
    m_suggest->setEnabled(sound && m_project.table);
    m_status->say(sound ? Tone::Info : Tone::Danger,
                  !sound
                      ? words.say(sound.error()) + tr(" An arrow that is drawn counts as required.")
                  : m_project.table ? qt(suggestionCaveat)
                                    : tr("A suggestion needs a table, and this project has none."));
}

ProjectEdit KnowledgeDialog::knowledge() const
{
    return [said = m_project.variables](Project project) {
        for (const ProjectVariable& own : said) {
            if (ProjectVariable* variable = findVariable(project, own.id)) {
                variable->tier = own.tier;
                variable->arrowRules = own.arrowRules;
            }
        }
        return project;
    };
}

} // namespace icr::ui
