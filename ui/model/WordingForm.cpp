#include "ui/model/WordingForm.h"

#include "core/base/Text.h"
#include "core/project/document/Variables.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

WordingForm::WordingForm(ModelEditor& editor)
    : m_editor(editor),
      m_name(addWords({"shownName", tr("Shown as"),
                       tr("Its name as it would stand in a sentence, such as “blood pressure”. "
                          "Equations and CSV files keep the column name.")},
                      &Wording::name)),
      m_unit(addWords({"unit", tr("Unit"), tr("Written after its values, such as “mm Hg”.")},
                      &Wording::unit)),
      m_labels(addText({"levelLabels", tr("Labels"),
                        tr("What its levels are called, with semicolons between them.")},
                       [this](const QString& text) { return labelLevels(text); })),
      m_phrase(addWords(
          {"phrase", tr("Goal"),
           tr("The favourable outcome, to follow “the chance of”, such as “repaying the loan”.")},
          &Wording::phrase))
{
    m_unit->setPlaceholderText(tr("none"));
    m_phrase->setPlaceholderText(tr("such as: repaying the loan"));
}

TextField* WordingForm::addWords(const Row& row, std::string Wording::*member)
{
    return addText(row, [this, member](const QString& text) {
        m_editor.change(tr("Change wording"), m_id,
                        [member, words = text.simplified().toStdString()](
                            ProjectVariable& variable) { variable.wording.*member = words; });
        return Result<void>();
    });
}

Result<void> WordingForm::labelLevels(const QString& text)
{
    const QStringList typed = text.trimmed().isEmpty() ? QStringList() : text.split(';');
    return m_editor.apply(
        tr("Label levels"), [id = m_id, typed](Project project) -> Result<Project> {
            ProjectVariable* variable = findVariable(project, id);
            if (variable == nullptr) {
                return project;
            }
            const std::size_t count = shapeOf(variable->definition).levelCount;
            if (!typed.isEmpty() && std::cmp_not_equal(typed.size(), count)) {
                return fail("there are {} levels, so it takes {} labels with semicolons between "
                            "them, not {}",
                            count, count, typed.size());
            }
            variable->wording.levels.clear();
            std::set<std::string> seen;
            for (std::size_t code = 0; const QString& own : typed) {
                const std::string level = levelName(variable->definition, code++);
                const std::string label =
                    own.trimmed().isEmpty() ? level : own.simplified().toStdString();
                if (!seen.insert(label).second) {
                    return fail("two levels would be called {}", quote(label));
                }
                if (label != level) {
                    variable->wording.levels[level] = label;
                }
            }
            return project;
        });
}

void WordingForm::showVariable(const ProjectVariable& variable)
{
    m_id = variable.id;
    QStringList levels;
    QStringList labels;
    for (std::size_t code = 0; code < shapeOf(variable.definition).levelCount; ++code) {
        const std::string level = levelName(variable.definition, code);
        const auto label = variable.wording.levels.find(level);
        levels << qt(level);
        labels << qt(label == variable.wording.levels.end() ? level : label->second);
    }
    m_name->showValue(qt(variable.wording.name));
    m_name->setPlaceholderText(qt(readableName(variable)));
    m_unit->showValue(qt(variable.wording.unit));
    m_labels->showValue(labels == levels ? QString() : labels.join("; "));
    m_labels->setPlaceholderText(levels.join("; "));
    m_phrase->showValue(qt(variable.wording.phrase));
    setShown(m_unit, levels.isEmpty());
    setShown(m_labels, !levels.isEmpty());
    setShown(m_phrase, variable.definition.name == m_editor.project().outcome);
}

} // namespace icr::ui
