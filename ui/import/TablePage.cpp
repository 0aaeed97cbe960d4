#include "ui/import/TablePage.h"

#include "core/base/DiagnosticWords.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/import/ColumnsModel.h"
#include "ui/import/DesignRow.h"
#include "ui/import/LevelOrder.h"
#include "ui/import/MissingCodesField.h"
#include "ui/services/FileChoice.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QStackedWidget>
#include <QTableView>

namespace icr::ui {
namespace {

QStringList ofEachFileType(std::string_view TableFileType::*member)
{
    QStringList words;
    for (const TableFileType& type : tableFileTypes()) {
        words << qt(type.*member);
    }
    return words;
}

constexpr std::size_t previewRows = 30;
constexpr std::size_t previewColumns = 100;

/// The first entry stands for detection, and the others are in the order of the values.
template <class Value>
std::optional<Value> chosenIn(const QComboBox& box)
{
    return box.currentIndex() > 0 ? std::optional(static_cast<Value>(box.currentIndex() - 1))
                                  : std::nullopt;
}

template <class Value>
void showIn(QComboBox& box, const std::optional<Value>& chosen, Value found, bool detected)
{
    box.setItemText(
        0, detected && !chosen
               ? TablePage::tr("%1 (detected)").arg(box.itemText(static_cast<int>(found) + 1))
               : TablePage::tr("Detect"));
    box.setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
}

Grid previewOf(const TextTable& table)
{
    Grid grid;
    grid.rows.resize(std::min(table.rowCount(), previewRows));
    for (std::size_t column = 0; column < std::min(table.columnCount(), previewColumns); ++column) {
        grid.headings.push_back({qt(table.names()[column])});
        for (std::size_t row = 0; row < grid.rows.size(); ++row) {
            grid.rows[row].push_back({qt(table.cell(row, column)).left(40)});
        }
    }
    return grid;
}

} // namespace

TablePage::TablePage(const Services& services, ImportSession& session)
    : m_services(services), m_session(session), m_stack(new QStackedWidget),
      m_title(new ElidedLabel(TextStyle::Heading)), m_notes(paragraph({}, TextStyle::Muted)),
      m_preview(new GridModel(services.theme, this)),
      m_previewView(rowView(m_preview, "preview", tr("The first rows")))
{
    auto* another = new QPushButton(tr("Choose another…"));
    auto* remove = new QPushButton(tr("Remove"));
    connect(another, &QPushButton::clicked, this, &TablePage::chooseFile);
    connect(remove, &QPushButton::clicked, &session, &ImportSession::removeTable);
    QBoxLayout* fileRow = hbox({{m_title, 1}, another, remove});

    m_previewView->horizontalHeader()->setMinimumSectionSize(64);
    m_previewView->setSelectionMode(QAbstractItemView::NoSelection);
    m_previewView->verticalHeader()->setDefaultSectionSize(22);
    QSplitter* split = splitter("", Qt::Vertical, card(m_previewView), makeColumns(), {260, 640});
    split->setChildrenCollapsible(false);

    m_notes->setObjectName("tableNotes");
    QWidget* details = vboxWidget({fileRow, makeFormatRow(), m_notes, {split, 1}});
    m_stack->addWidget(makeInvitation());
    m_stack->addWidget(details);
    vbox(this, {m_stack}, {.margins = {0, 8, 0, 0}});

    connect(&session, &ImportSession::tableReplaced, this, &TablePage::showTable);
    connect(&session, &ImportSession::changed, this, &TablePage::refresh);
}

QWidget* TablePage::makeInvitation()
{
    QPushButton* choose = primaryButton(tr("Choose a table…"), "open");
    connect(choose, &QPushButton::clicked, this, &TablePage::chooseFile);
    auto* content = new QWidget;
    QBoxLayout* layout = vbox(
        content,
        {Stretch{},
         {label(tr("A table with one person to a row"), TextStyle::Title), 0, Qt::AlignHCenter},
         {label(tr("%1. You can also drop the "
                   "table and the graph here together.")
                    .arg(ofEachFileType(&TableFileType::name).join(", ")),
                TextStyle::Muted),
          0, Qt::AlignHCenter},
         {choose, 0, Qt::AlignHCenter}},
        {.spacing = 10});
    if (const auto project = m_services.document.snapshot(); project->table) {
        auto* reuse = new QPushButton(tr("Use the open project's table"));
        reuse->setObjectName("reuseTable");
        connect(reuse, &QPushButton::clicked, this,
                [this, project] { m_session.takeTableOf(project); });
        layout->addWidget(reuse, 0, Qt::AlignHCenter);
    }
    layout->addStretch();
    return card(content);
}

QWidget* TablePage::makeFormatRow()
{
    m_formatRow = new QWidget;
    auto* row = new QHBoxLayout(m_formatRow);
    row->setContentsMargins(0, 0, 0, 0);
    const auto add = [&](const QString& name, QWidget* field) {
        field->setAccessibleName(name);
        QWidget* both =
            hboxWidget({label(name, TextStyle::Muted), {field, 1}}, {.margins = {0, 0, 6, 0}});
        row->addWidget(both, 1);
    };
    const auto addBox = [&](const char* id, const QString& name, const QStringList& choices) {
        auto* box = new QComboBox;
        box->setObjectName(id);
        box->addItems(QStringList{tr("Detect")} + choices);
        connect(box, &QComboBox::activated, this, &TablePage::applyFormat);
        add(name, box);
        return box;
    };
    m_sheet = addBox("sheet", tr("Sheet"), {});
    m_separator = addBox("separator", tr("Separator"),
                         {tr("Comma"), tr("Semicolon"), tr("Tab"), tr("Bar"), tr("Colon"),
                          tr("Spaces"), tr("Wide spaces"), tr("None")});
    m_encoding = addBox("encoding", tr("Encoding"),
                        {"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252", "Windows-1250",
                         "Windows-1251", "GBK", "Shift_JIS"});
    m_encoding->setEditable(true);
    m_encoding->setInsertPolicy(QComboBox::InsertAtBottom);
    m_encoding->setCompleter(nullptr);
    m_encoding->setToolTip(tip(tr("Choose one, or type the name of any other and press Enter.")));
    m_decimal = addBox("decimal", tr("Decimals"), {tr("Point"), tr("Comma")});
    m_header = addBox("header", tr("Header"), {tr("No"), tr("Yes")});
    m_titleRows = new CountBox;
    m_titleRows->setRange(-1, 1000);
    m_titleRows->setValue(-1);
    m_titleRows->setKeyboardTracking(false);
    m_titleRows->setToolTip(tip(tr("Rows above the table to leave out, not counting empty ones.")));
    connect(m_titleRows, &QSpinBox::valueChanged, this, &TablePage::applyFormat);
    add(tr("Title rows"), m_titleRows);
    return m_formatRow;
}

QWidget* TablePage::makeColumns()
{
    QTableView* view =
        rowView(new ColumnsModel(m_session, m_services.theme, this), "columns", tr("Columns"));
    new ChoiceDelegate(*view);
    view->verticalHeader()->setDefaultSectionSize(26);
    view->horizontalHeader()->setStretchLastSection(true);
    for (int section = 0; const int width : {190, 130, 115, 220, 50}) {
        view->setColumnWidth(section++, width);
    }
    auto* levels = new LevelOrder(m_session);
    auto* missing = new MissingCodesField(m_session);
    connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, levels,
            [levels, missing](const QModelIndex& current) {
                const auto column = current.isValid()
                                        ? std::optional(static_cast<std::size_t>(current.row()))
                                        : std::nullopt;
                levels->setColumn(column);
                missing->setColumn(column);
            });
    QBoxLayout* list = vbox({{card(view), 1}, makeTickRow(*view), new DesignRow(m_session)});
    QFrame* side = card(levels);
    side->layout()->addWidget(missing);
    side->setFixedWidth(220);
    return hboxWidget({{list, 1}, side});
}

QLayout* TablePage::makeTickRow(QTableView& columns)
{
    auto* search = new QLineEdit;
    search->setObjectName("findColumn");
    search->setPlaceholderText(tr("Find a column"));
    search->setAccessibleName(search->placeholderText());
    search->setClearButtonEnabled(true);
    search->setMaximumWidth(180);
    const auto narrow = [search, &columns] {
        const QAbstractItemModel& model = *columns.model();
        for (int at = 0; at < model.rowCount(); ++at) {
            columns.setRowHidden(at, !model.index(at, 0).data().toString().contains(
                                         search->text().trimmed(), Qt::CaseInsensitive));
        }
    };
    connect(search, &QLineEdit::textChanged, this, narrow);
    connect(columns.model(), &QAbstractItemModel::modelReset, this, narrow, Qt::QueuedConnection);
    QBoxLayout* row = hbox({search});
    for (const bool use : {true, false}) {
        auto* button = new QPushButton(use ? tr("Tick all") : tr("Tick none"));
        button->setObjectName(use ? "tickAll" : "tickNone");
        connect(button, &QPushButton::clicked, this, [this, use] { m_session.useAll(use); });
        row->addWidget(button);
    }
    QLabel* count = label({}, TextStyle::Muted);
    connect(&m_session, &ImportSession::changed, this, [this, count] {
        const std::size_t all = m_session.draft().table() != nullptr
                                    ? m_session.draft().table()->table.columnCount()
                                    : 0;
        std::size_t ticked = 0;
        for (std::size_t column = 0; column < all; ++column) {
            ticked += m_session.draft().isUsed(column) ? 1 : 0;
        }
        count->setText(
            ticked == all
                ? tr("All %1 become variables").arg(all)
                : tr("%1 of %2 become variables; unused ones are not saved").arg(ticked).arg(all));
    });
    row->addWidget(count, 1);

    return row;
}

void TablePage::chooseFile()
{
    askToOpen(m_services, *this, tr("Choose a table"),
              tr("Tables (*.%1 *.gz *.bz2 *.xz *.zip)")
                  .arg(ofEachFileType(&TableFileType::suffixes).join(' ').replace(' ', " *.")),
              [this](const QString& path) { m_session.openTable(path); });
}

void TablePage::applyFormat()
{
    const int titleRows = m_titleRows->value();
    m_session.setTableOptions(
        {.encoding = m_encoding->currentIndex() > 0
                         ? m_encoding->itemText(m_encoding->currentIndex()).trimmed().toStdString()
                         : std::string(),
         .separator = chosenIn<Separator>(*m_separator),
         .titleRows =
             titleRows < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(titleRows)),
         .hasHeader = chosenIn<bool>(*m_header),
         .decimalMark = chosenIn<DecimalMark>(*m_decimal),
         .sheet = m_sheet->count() > 1 ? std::optional(m_sheet->currentText().toStdString())
                                       : std::nullopt});
}

void TablePage::showTable()
{
    const ImportedTable* table = m_session.draft().table();
    m_preview->setGrid(table != nullptr ? previewOf(table->table) : Grid());
    m_previewView->resizeColumnsToContents();

    const TableOptions& chosen = m_session.tableOptions();
    const bool read = table != nullptr;
    static const TableFormat unknown;
    const TableFormat& found = read ? table->format : unknown;
    showIn(*m_separator, chosen.separator, found.separator, read);
    m_encoding->setItemText(0, read && chosen.encoding.empty()
                                   ? tr("%1 (detected)").arg(qt(found.encoding))
                                   : tr("Detect"));
    m_encoding->setCurrentIndex(std::max(0, m_encoding->findText(qt(chosen.encoding))));
    showIn(*m_decimal, chosen.decimalMark, found.decimalMark.value_or(DecimalMark::Point),
           found.decimalMark.has_value());
    showIn(*m_header, chosen.hasHeader, found.hasHeader, read);
    // After a refusal, the choices stay as they were, so that another sheet can be tried.
    if (read || !chosen.sheet) {
        m_sheet->clear();
        m_sheet->addItems(qtList(found.sheets));
        m_sheet->setCurrentText(qt(found.sheet));
        m_sheet->parentWidget()->setVisible(found.container == TableContainer::Workbook);
        for (QComboBox* box : {m_separator, m_encoding, m_decimal}) {
            box->parentWidget()->setVisible(found.container == TableContainer::Text);
        }
    }
    const QSignalBlocker quiet(m_titleRows);
    m_titleRows->setSpecialValueText(
        read && !chosen.titleRows ? tr("%1 (detected)").arg(found.titleRows) : tr("Detect"));
    m_titleRows->setValue(chosen.titleRows ? static_cast<int>(*chosen.titleRows) : -1);
}

void TablePage::refresh()
{
    const ImportedTable* table = m_session.draft().table();
    m_stack->setCurrentIndex(table != nullptr || m_session.tableIsFile() ? 1 : 0);
    m_formatRow->setVisible(
        m_session.tableIsFile() &&
        (table == nullptr || table->format.container != TableContainer::SelfDescribing));
    const std::vector<std::string> notes =
        table != nullptr ? describeNotes(table->notes) : std::vector<std::string>();
    m_notes->setText(qtList(notes).join(' '));
    m_notes->setVisible(!notes.empty());
    m_title->setFullText(
        table == nullptr
            ? m_session.tableName()
            : tr("%1: %2 rows, %3 columns%4")
                  .arg(m_session.tableName(), DataWords::count(table->table.rowCount()),
                       DataWords::count(table->table.columnCount()),
                       table->format.hadIndexColumn ? tr(", after a column of row labels") : ""));
}

} // namespace icr::ui
