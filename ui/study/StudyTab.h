#pragma once

#include "ui/services/Services.h"
#include "ui/study/StudyView.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Pane.h"

class QComboBox;
class QLabel;

namespace icr::ui {

/// One tab of the Study workspace.
class StudyTab : public Pane {
    Q_OBJECT

public:
    /// The view has a report.
    void setView(StudyView view);

protected:
    const StudyView& view() const { return m_view; }

    /// Lays the tab out from top to bottom.
    void setParts(BoxItems parts);

private:
    StudyView m_view;
};

/// A card with a heading, buttons beside it, and content below.
QWidget* titledCard(QLabel* heading, const std::vector<QWidget*>& buttons, QWidget* content);

/// A list whose width does not follow its entries.
QComboBox* comboBox(const char* name, int characters = 14);

/// Keeps the current entry if its text is still there. Nothing happens if the entries are the same,
/// so that an open list stays open.
void setItems(QComboBox& box, const QStringList& entries);

} // namespace icr::ui
