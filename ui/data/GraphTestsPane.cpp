#include "ui/data/GraphTestsPane.h"

#include "core/recourse/actions/Assumptions.h"
#include "ui/export/ExportButton.h"
#include "ui/jobs/Counting.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScrollArea>
#include <QTableView>

namespace icr::ui {
namespace {

constexpr std::size_t mostListed = 2000;

QString pText(double p)
{
    return p < 0.001 ? "< 0.001" : QString::number(p, 'f', 3);
}

Grid gridOf(const IndependenceReport& report, const Model& model, const Vocabulary& words)
{
    const auto tr = [](const char* text) { return GraphTestsPane::tr(text); };
    Grid grid{
        {{tr("Verdict")},
         {tr("Pair"), tr("Two variables that no arrow joins.")},
         {tr("Independent given"), tr("The causes of the second.")},
         {tr("Effect size"), tr("The partial correlation: 0 is none, and 1 is complete."), true},
         {tr("Adjusted p"),
          tr("The p-value, corrected for the number of tests by Holm's "
             "method. Below 0.05 rejects."),
          true},
         {tr("Or reverse"), tr("An arrow between the two would mend a rejected test. So would "
                               "reversing this one.")}}};
    for (const IndependenceTest& test :
         std::span(report.tests).first(std::min(report.tests.size(), mostListed))) {
        const QString claim = qt(claimOf(test, model, words.names()));
        const auto cellOf = [&](const std::vector<NodeId>& nodes, const QString& between) {
            QStringList shown;
            QStringList columns;
            for (const NodeId node : nodes) {
                shown << words.name(node);
                columns << qt(model.name(node));
            }
            return Cell{.text = shown.join(between), .tip = claim, .key = columns.join(between)};
        };
        grid.rows.push_back({{.text = test.rejected() ? tr("Rejected") : tr("Not rejected"),
                              .dot = test.rejected() ? Ink::Danger : Ink::Muted},
                             cellOf({test.first, test.second}, "  ·  "),
                             test.given.empty() ? Cell{.text = tr("nothing"), .tip = claim}
                                                : cellOf(test.given, ", "),
                             {fixed(test.correlation, 2), test.correlation},
                             {pText(test.adjustedP), test.adjustedP},
                             test.reversal
                                 ? cellOf({test.reversal->cause, test.reversal->effect}, " → ")
                                 : Cell()});
    }
    return grid;
}

QWidget* assumptionsCard()
{
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(3);
    layout->addWidget(paragraph(GraphTestsPane::tr("What the results rest on"), TextStyle::Lead));
    const auto add = [&](const QString& heading, const QString& text) {
        layout->addSpacing(8);
        layout->addWidget(paragraph(heading, TextStyle::Heading));
        layout->addWidget(paragraph(text));
    };
    add(GraphTestsPane::tr("A subpopulation method"), qt(assumptionsOf(Method::IcrSubpopulation)));
    add(GraphTestsPane::tr("An individualized method"), qt(assumptionsOf(Method::IcrIndividual)));
    add(GraphTestsPane::tr("What these tests miss"),
        GraphTestsPane::tr("They can find a missing edge. They cannot find a hidden cause of two "
                           "variables that an arrow joins, and often not an arrow that points the "
                           "wrong way."));
    add(GraphTestsPane::tr("Intervals"),
        GraphTestsPane::tr("They show how far another sample of this size, or another form of "
                           "equation, could move a result. They do not allow for a wrong graph."));
    layout->addStretch();
    QFrame* frame = card(scrolling(content));
    frame->setMaximumWidth(330);
    return frame;
}

} // namespace

GraphTestsPane::GraphTestsPane(const Services& services)
    : m_services(services), m_verdict(new Banner), m_model(new GridModel(services.theme, this)),
      m_view(rowView(m_model, "independences", tr("Independence tests"))), m_testing(services.jobs)
{
    m_verdict->setObjectName("graphVerdict");
    m_view->verticalHeader()->setDefaultSectionSize(38);
    m_view->setWordWrap(true);
    QWidget* content =
        vboxWidget({{m_view, 1},
                    {tableExportButton(services, tr("Independence tests"),
                                       [this] { return gridAsCsv(m_model->grid()); }),
                     0, Qt::AlignRight}});
    QBoxLayout* column = vbox({m_verdict, {card(content), 1}});
    hbox(this, {{column, 7}, {assumptionsCard(), 2}}, {.margins = noMargins, .spacing = 8});
    connect(&services.document, &Document::replaced, this, [this] { m_tested.reset(); });
    connect(&services.document, &Document::scenarioChanged, this, &GraphTestsPane::follow);
    connect(&services.document, &Document::changed, this, [this](Invalidation invalid) {
        if (invalid.words && !invalid.scenario()) {
            follow();
        }
    });
}

void GraphTestsPane::follow()
{
    Document& document = m_services.document;
    const Invalidation invalid =
        m_tested ? invalidatedBy(*m_tested, document.project()) : Invalidation::everything();
    if (!invalid.model && !invalid.words) {
        return;
    }
    m_tested.reset();
    m_testing.abandon();
    m_model->setGrid({});
    if (!document.failedIndependences().empty()) {
        document.setFailedIndependences({});
    }
    emit rejectedCountChanged(0);
    if (!document.project().table) {
        m_verdict->say(Tone::Info, tr("There is nothing to test: these people are sampled from the "
                                      "graph itself."));
    } else if (const auto scenario = document.scenario()) {
        start(scenario);
    } else {
        m_verdict->say(Tone::Info, tr("The graph is tested once the model runs."));
    }
}

void GraphTestsPane::start(const std::shared_ptr<const Scenario>& scenario)
{
    m_tested = m_services.document.snapshot();
    m_verdict->say(Tone::Info, tr("Testing the graph…"));
    m_testing.start(
        tr("Testing the graph"),
        [project = m_tested, scenario](JobControl& control) {
            return testIndependences(*project, scenario->context.model, countingInto(control));
        },
        [this, scenario](const Result<IndependenceReport>& report) {
            if (report) {
                return showReport(*report, scenario->context.model);
            }
            m_tested.reset();
            m_verdict->say(Tone::Warning,
                           tr("The graph was not tested. ") + sentence(report.error()));
            m_verdict->offer(tr("Test it"), [this] { follow(); });
        });
}

void GraphTestsPane::showReport(const IndependenceReport& report, const Model& model)
{
    const Vocabulary words(*m_tested);
    m_model->setGrid(gridOf(report, model, words));
    QHeaderView* header = m_view->horizontalHeader();
    header->setResizeContentsPrecision(50);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const int names : {1, 2}) {
        header->setSectionResizeMode(names, QHeaderView::Interactive);
        header->resizeSection(names, 12 * m_view->fontMetrics().height());
    }
    header->setSectionResizeMode(0, QHeaderView::Fixed);
    m_view->setColumnWidth(0, m_view->fontMetrics().horizontalAdvance(tr("Not rejected")) + 50);
    std::vector<FailedIndependence> failures;
    for (const IndependenceTest& test : std::span(report.tests).first(report.rejectedCount())) {
        failures.push_back(
            {m_tested->variables[indexOf(test.first)].id,
             m_tested->variables[indexOf(test.second)].id,
             tr("The graph implies that %1. The table rejects that: the partial "
                "correlation is %2, and the adjusted p-value %3. To mend it, %4.")
                 .arg(qt(claimOf(test, model, words.names())), fixed(test.correlation, 2),
                      pText(test.adjustedP), qt(remedyFor(test, model, words.names())))});
    }
    m_verdict->say(failures.empty() ? Tone::Info : Tone::Warning,
                   qt(verdictOf(report)) + ' ' +
                       tr("Tested on %1 complete rows.").arg(DataWords::count(report.rows)));
    if (!failures.empty()) {
        m_verdict->offer(tr("Show on the canvas"),
                         [this] { emit m_services.navigator.pageRequested(Page::Model); });
    }
    emit rejectedCountChanged(failures.size());
    m_services.document.setFailedIndependences(std::move(failures));
}

} // namespace icr::ui
