#include "ui/import/GraphPage.h"

#include "ui/graph/GraphView.h"
#include "ui/import/MatchPanel.h"
#include "ui/services/FileChoice.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QStackedWidget>

namespace icr::ui {

GraphPage::GraphPage(const Services& services, ImportSession& session)
    : m_session(session), m_text(new QPlainTextEdit), m_format(new QComboBox),
      m_counts(label({}, TextStyle::Heading)), m_drawing(new QStackedWidget),
      m_view(new GraphView(services.theme, services.jobs)), m_remarks(new Banner),
      m_matches(card(new MatchPanel(session)))
{
    m_text->setObjectName("graphText");
    m_text->setAccessibleName(tr("The graph as text"));
    m_text->setFont(fixedTypeface(12));
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setTabChangesFocus(true);
    m_text->setAcceptDrops(false);
    m_text->setPlaceholderText(tr(
        "Paste DAGitty code here, such as\n\ndag {\n  age -> smoking\n"
        "  smoking -> disease\n}\n\nDOT, GML, Tetrad text, an edge list, an adjacency matrix, a "
        "bnlearn model string, formulas such as y ~ a + b or a Bayesian network will do as well."));
    setFocusProxy(m_text);
    QLabel* empty = paragraph(tr("The graph appears here. Without one, the columns are put on the "
                                 "canvas for you to connect."),
                              TextStyle::Muted);
    empty->setAlignment(Qt::AlignCenter);
    m_drawing->addWidget(empty);
    m_drawing->addWidget(m_view);

    QWidget* left = vboxWidget({{m_text, 1}, m_matches});
    QWidget* right = vboxWidget({{card(m_drawing), 1}, m_remarks});
    QSplitter* split = splitter("", Qt::Horizontal, left, right, {500, 660});
    split->setChildrenCollapsible(false);
    vbox(this, {makeFileRow(services), {split, 1}}, {.margins = {0, 8, 0, 0}});

    connect(m_text, &QPlainTextEdit::textChanged, this,
            [this] { m_session.setGraphText(m_text->toPlainText()); });
    connect(&session, &ImportSession::graphTextLoaded, this, [this](const QString& text) {
        const QSignalBlocker quiet(m_text);
        m_text->setPlainText(text);
    });
    connect(&session, &ImportSession::graphReplaced, this, &GraphPage::showGraph);
    connect(&session, &ImportSession::changed, this, [this] {
        m_matches->setVisible(m_session.draft().table() != nullptr &&
                              m_session.draft().graph() != nullptr);
    });
    m_matches->hide();
    showGraph();
}

QLayout* GraphPage::makeFileRow(const Services& services)
{
    auto* choose = new QPushButton(tr("Choose a graph file…"));
    connect(choose, &QPushButton::clicked, this, [this, services] {
        askToOpen(
            services, *this, tr("Choose a graph"),
            tr("Graphs (*.txt *.dag *.dagitty *.dot *.gv *.gml *.csv *.tsv *.bif *.net *.xdsl)"),
            [this](const QString& path) { m_session.openGraph(path); });
    });
    m_format->setAccessibleName(tr("Format"));
    m_format->setMinimumWidth(210);
    m_format->addItem(tr("Detect"));
    for (int format = 0; format < static_cast<int>(graphFormatNames.size()); ++format) {
        m_format->addItem(DataWords::format(static_cast<GraphFormat>(format)));
    }
    connect(m_format, &QComboBox::activated, this, [this](int index) {
        m_session.setGraphOptions(
            {index < 1 ? std::nullopt : std::optional(static_cast<GraphFormat>(index - 1))});
    });
    return hbox(
        {choose, Spacing{6}, label(tr("Format"), TextStyle::Muted), m_format, Stretch{}, m_counts});
}

void GraphPage::showGraph()
{
    const ImportedGraph* graph = m_session.draft().graph();
    const GraphOptions& options = m_session.graphOptions();
    m_format->setItemText(0, graph != nullptr && !options.format
                                 ? tr("%1 (detected)").arg(DataWords::format(graph->format))
                                 : tr("Detect"));
    m_format->setCurrentIndex(options.format ? static_cast<int>(*options.format) + 1 : 0);
    m_drawing->setCurrentIndex(graph != nullptr ? 1 : 0);
    if (graph == nullptr) {
        m_counts->clear();
        return m_remarks->clear();
    }
    m_view->setProject(m_session.graphPreview());
    m_counts->setText(tr("Nodes: %1 · Edges: %2")
                          .arg(graph->diagram.nodes().size())
                          .arg(graph->diagram.edges().size()));
    const QStringList remarks = sentences(graph->warnings) + sentences(obstacles(graph->diagram));
    constexpr int mostRemarks = 4;
    m_remarks->say(Tone::Warning, remarks.mid(0, mostRemarks).join('\n') +
                                      (remarks.size() > mostRemarks
                                           ? tr("\nAnd %1 more.").arg(remarks.size() - mostRemarks)
                                           : QString()));
    m_remarks->setToolTip(tip(remarks.join('\n')));
}

} // namespace icr::ui
