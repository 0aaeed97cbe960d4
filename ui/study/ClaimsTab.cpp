#include "ui/study/ClaimsTab.h"

#include "core/io/reports/StudyCsv.h"
#include "core/study/Claims.h"
#include "ui/export/ExportButton.h"
#include "ui/study/ColumnFit.h"
#include "ui/study/FigureParts.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace icr::ui {
namespace {

QString claimTitle(Claim claim)
{
    return qt(numberOf(claim)) + ". " + qt(statementOf(claim));
}

/// With the methods named as they are in the window.
QString inWindowWords(std::string_view text)
{
    QStringList words = qt(text).split(' ');
    for (QString& word : words) {
        if (const auto method = parseMethod(word.toStdString())) {
            word = shortName(*method);
        }
    }
    return words.join(' ');
}

bool isAboutCost(Claim claim)
{
    return claim == Claim::IcrCostsMoreThanCr || claim == Claim::IcrCostsMoreThanCe;
}

QString figureOf(std::optional<double> value, Claim claim)
{
    if (!value) {
        return "–";
    }
    return !isAboutCost(claim)       ? percent(*value)
           : std::abs(*value) < 1000 ? fixed(*value, 3)
                                     : number(*value);
}

Judgement judgementOf(Claim claim, const StudyView& view, std::size_t project)
{
    return judge(claim, view.results().projects[project], view.report->summaries[project]);
}

QString demandOf(const Condition& condition, Claim claim)
{
    const QString relation = qt(nameOf(condition.relation));
    return condition.limitName.empty() ? relation + ' ' +
                                             (isAboutCost(claim) ? number(*condition.limit)
                                                                 : roundPercent(*condition.limit))
                                       : QString("%1 %2, the %3")
                                             .arg(relation, figureOf(condition.limit, claim),
                                                  inWindowWords(condition.limitName));
}

Cell verdictCell(Verdict verdict, const std::string& reason = {})
{
    return {.text = capitalized(qt(nameOf(verdict))),
            .tip = verdict == Verdict::NotJudged
                       ? ClaimsTab::tr("This takes all the methods that it names, the target 90%, "
                                       "people who acted and, for claim 3, refits.")
                       : inWindowWords(reason),
            .dot = verdict == Verdict::Holds         ? Ink::Good
                   : verdict == Verdict::DoesNotHold ? Ink::Danger
                                                     : Ink::Locked};
}

} // namespace

ClaimsTab::ClaimsTab(const Services& services)
    : m_verdicts(new GridModel(services.theme, this)),
      m_verdictsView(rowView(m_verdicts, "verdicts", tr("Verdicts"))),
      m_remark(paragraph({}, TextStyle::Muted)), m_conditions(new GridModel(services.theme, this)),
      m_conditionsView(rowView(m_conditions, "conditions", tr("The figures behind the claim"))),
      m_rule(label({}, TextStyle::Heading)), m_reasons(new Banner)
{
    m_conditionsView->setSelectionMode(QAbstractItemView::NoSelection);
    keepColumnsFitted(*m_verdictsView);
    keepColumnsFitted(*m_conditionsView);
    QToolButton* save = tableExportButton(services, [this] {
        return TableExport{tr("claims"), [report = view().report] { return claimsCsv(*report); }};
    });
    m_rule->setMinimumHeight(26);
    m_reasons->setObjectName("claimReasons");
    setParts({{titledCard(m_remark, {save}, m_verdictsView), 1},
              {titledCard(m_rule, {}, m_conditionsView), 1},
              m_reasons});
    connect(m_verdictsView->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ClaimsTab::showConditions);
}

void ClaimsTab::refresh()
{
    Grid grid{{{tr("Claim")}}};
    for (const std::size_t project : view().projects()) {
        grid.headings.push_back(
            {onTwoLines(projectName(view(), project), 16), projectName(view(), project)});
    }
    for (const Claim claim : allClaims) {
        std::vector<Cell>& row = grid.rows.emplace_back(1, Cell{claimTitle(claim)});
        for (const std::size_t project : view().projects()) {
            const Judgement judgement = judgementOf(claim, view(), project);
            row.push_back(verdictCell(judgement.verdict(), judgement.reason));
        }
    }
    const int chosen = std::max(0, m_verdictsView->currentIndex().row());
    m_verdicts->setGrid(std::move(grid));
    if (!m_verdictsView->currentIndex().isValid()) {
        m_verdictsView->selectRow(chosen);
    }
    m_verdictsView->setMaximumHeight(m_verdictsView->horizontalHeader()->sizeHint().height() +
                                     m_verdictsView->verticalHeader()->length() +
                                     m_verdictsView->horizontalScrollBar()->sizeHint().height());
    const StudyResults& results = view().results();
    m_remark->setText(studyNote(
        view(),
        {std::ranges::count(results.settings.targets, claimTarget) == 0 || results.settings.aim
             ? tr("The claims are judged at the target 90%, which this study lacks.")
         : results.settings.runs * results.settings.individuals < 1000
             ? tr("Judged on this study's means at the target 90%. With so few people, "
                  "chance can turn a close verdict.")
             : tr("Judged on this study's means at the target 90%.")}));
    m_remark->setToolTip(tip(m_remark->text()));
    showConditions();
}

void ClaimsTab::showConditions()
{
    const Claim claim =
        allClaims[static_cast<std::size_t>(std::max(0, m_verdictsView->currentIndex().row()))];
    Grid grid{{{tr("Model")}, {tr("Figure")}, {tr("Value")}, {tr("Must be")}, {tr("Verdict")}}};
    QStringList reasons;
    for (const std::size_t project : view().projects()) {
        QString name = projectName(view(), project);
        const Judgement judgement = judgementOf(claim, view(), project);
        if (!judgement.reason.empty()) {
            reasons << name + ": " + inWindowWords(judgement.reason);
        }
        for (const Condition& condition : judgement.conditions) {
            grid.rows.push_back({{std::exchange(name, {})},
                                 {capitalized(inWindowWords(condition.subject))},
                                 {figureOf(condition.value, claim)},
                                 {demandOf(condition, claim)},
                                 verdictCell(condition.verdict())});
        }
    }
    m_conditions->setGrid(std::move(grid));
    m_conditionsView->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    m_rule->setText(claimTitle(claim));
    m_reasons->say(Tone::Info, reasons.join('\n'));
}

} // namespace icr::ui
