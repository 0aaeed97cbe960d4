#pragma once

#include "ui/model/ModelEditor.h"
#include "ui/widgets/Fields.h"

namespace icr::ui {

/// What people read in place of a variable's name and levels.
class WordingForm : public Form {
    Q_OBJECT

public:
    explicit WordingForm(ModelEditor& editor);

    void showVariable(const ProjectVariable& variable);

private:
    TextField* addWords(const Row& row, std::string Wording::*member);
    Result<void> labelLevels(const QString& text);

    ModelEditor& m_editor;
    VariableId m_id{};
    TextField* m_name;
    TextField* m_unit;
    TextField* m_labels;
    TextField* m_phrase;
};

} // namespace icr::ui
