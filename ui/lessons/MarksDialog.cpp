#include "ui/lessons/MarksDialog.h"

#include "ui/export/Saving.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QDialog>
#include <QHeaderView>
#include <QTableView>

namespace icr::ui {

namespace {

Grid gridOfMarks(const std::vector<StudentMark>& marks)
{
    constexpr std::array inks{Ink::Good, Ink::Warning, Ink::Danger, Ink::Muted};
    Grid grid{.headings = {{QObject::tr("Student")},
                           {QObject::tr("Lesson")},
                           {QObject::tr("Mark")},
                           {QObject::tr("Attempts"), {}, true},
                           {QObject::tr("Answer")},
                           {QObject::tr("Predictions")},
                           {QObject::tr("Note")}}};
    const auto whole = [](const std::string& text) {
        return Cell{.text = qt(text), .tip = qt(text)};
    };
    for (const StudentMark& mark : marks) {
        grid.rows.push_back(
            {{.text = qt(mark.student.empty() ? mark.file : mark.student), .tip = qt(mark.file)},
             whole(mark.lesson),
             {.text = qt(nameOf(mark.grade)), .dot = inks[static_cast<std::size_t>(mark.grade)]},
             {QString::number(mark.attempts)},
             whole(mark.answer),
             whole(mark.predictions),
             whole(mark.note)});
    }
    return grid;
}

} // namespace

void showMarks(const Services& services, QWidget& window, const std::vector<StudentMark>& marks)
{
    auto* dialog = new QDialog(&window);
    auto* model = new GridModel(services.theme, dialog);
    model->setGrid(gridOfMarks(marks));
    QTableView* table = rowView(model, "marks", QObject::tr("Marks"));
    table->horizontalHeader()->setStretchLastSection(true);
    table->setWordWrap(false);
    QPushButton* save = primaryButton(QObject::tr("Save as CSV…"));
    auto* close = new QPushButton(QObject::tr("Close"));
    save->setObjectName("saveMarks");
    const auto solved = std::ranges::count(marks, StudentMark::Grade::Solved, &StudentMark::grade);
    vbox(dialog,
         {label(QObject::tr("%1 of %2 solved without help").arg(solved).arg(marks.size()),
                TextStyle::Title),
          paragraph(
              QObject::tr("Every attempt was marked again here, under your copy of the lesson."),
              TextStyle::Muted),
          {card(table), 1},
          hbox({Stretch{}, close, save})});
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(save, &QPushButton::clicked, dialog, [services, dialog, marks] {
        saveAs(services, *dialog, QObject::tr("marks"), "csv", [marks] { return marksCsv(marks); });
    });
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("The class's marks"));
    dialog->resize(QSize(1080, 520).boundedTo(window.size()));
    dialog->open();
    table->resizeColumnsToContents();
}

} // namespace icr::ui
