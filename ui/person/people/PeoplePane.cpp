#include "ui/person/people/PeoplePane.h"

#include "ui/charts/FigureView.h"
#include "ui/export/ExportButton.h"
#include "ui/person/features/FeaturePair.h"
#include "ui/person/people/PersonDialog.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTableView>

namespace icr::ui {
namespace {

constexpr std::size_t mostPlotted = 3000;

/// People with the same level are spread a little, so that they do not hide one another.
Datum scatterPoint(const Model& model, const Values& values, std::size_t row, NodeId across,
                   NodeId up)
{
    Random random(Seed{row});
    const auto place = [&](NodeId node) {
        return values[node] +
               (model.kind(node) == ValueKind::Continuous ? 0 : 0.6 * (random.uniform() - 0.5));
    };
    return {place(across), place(up)};
}

/// Numbers before levels, free features before locked ones, and causes before the rest.
std::vector<NodeId> worthPlotting(const Context& context)
{
    const Model& model = context.model;
    std::vector<NodeId> features = model.features();
    std::ranges::stable_sort(features, {}, [&](NodeId node) {
        return std::tuple(!model.levels(node).empty(),
                          context.rules[node].change == Permission::Locked, model.role(node));
    });
    return features;
}

} // namespace

PeoplePane::PeoplePane(PersonSession& session)
    : m_session(session), m_decision(new QComboBox),
      m_wholeTable(new QCheckBox(tr("Training half too"))), m_filter(new QLineEdit),
      m_count(paragraph({}, TextStyle::Muted)), m_model(new PeopleModel(this)),
      m_table(rowView(m_model, "people")), m_features(new FeaturePair),
      m_scatter(new FigureView(session.services())), m_job(session.services().jobs)
{
    m_scatter->setObjectName("scatter");
    m_count->setObjectName("peopleCount");
    QHeaderView* header = m_table->horizontalHeader();
    header->setSortIndicator(0, Qt::AscendingOrder);
    header->setSortIndicatorShown(true);
    header->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    header->setResizeContentsPrecision(30);
    header->setMaximumSectionSize(280);
    header->setTextElideMode(Qt::ElideRight);
    m_table->verticalHeader()->setDefaultSectionSize(24);
    connect(&session.services().theme, &Theme::changed, m_table,
            &QTableView::resizeColumnsToContents, Qt::QueuedConnection);

    QSplitter* split = splitter("peopleSplit", Qt::Horizontal, vboxWidget({m_table, m_count}),
                                vboxWidget({m_scatter, m_features}), {5500, 4500});
    vbox(this, {makeControls(), {split, 1}}, {.margins = {10, 8, 6, 6}});

    connect(header, &QHeaderView::sortIndicatorChanged, this, &PeoplePane::askAgain);
    connect(
        m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
        [this](const QItemSelection& chosen) {
            if (!m_following && !chosen.isEmpty()) {
                m_session.chooseRow(
                    m_model->list().people[static_cast<std::size_t>(chosen.first().top())]->row);
            }
        });
    connect(m_scatter, &FigureView::pointClicked, this, [this](PointIndex index) {
        m_session.chooseRow(m_plotted[index.series][index.point]);
    });
    connect(m_features, &FeaturePair::changed, this, &Pane::invalidate);
    connect(&session, &PersonSession::personChanged, this, &Pane::invalidate);
    connect(&session.services().document, &Document::replaced, m_filter, &QLineEdit::clear);
}

QLayout* PeoplePane::makeControls()
{
    m_decision->setObjectName("decision");
    m_decision->addItems({tr("Rejected"), tr("Accepted"), tr("Everyone")});
    m_decision->setToolTip(tip(tr("Whom to list")));
    m_wholeTable->setObjectName("wholeTable");
    m_wholeTable->setToolTip(
        tip(tr("List every row, not only the half that the classifier was not trained on")));
    connect(m_wholeTable, &QCheckBox::toggled, this, &PeoplePane::askAgain);
    m_filter->setObjectName("filter");
    m_filter->setClearButtonEnabled(true);
    m_filter->setAccessibleName(tr("Filter"));
    m_filter->setPlaceholderText(tr("Filter, such as: score < 0.3, row > 100"));
    m_filter->setToolTip(
        tip(tr("Conditions on column names, score or row, with commas between them. A "
               "number alone finds that row.")));
    auto* type = new QPushButton(icon("edit"), tr("Type a person in…"));
    type->setObjectName("typePerson");
    connect(m_decision, &QComboBox::currentIndexChanged, this, &PeoplePane::askAgain);
    connect(m_filter, &QLineEdit::textChanged, this, &PeoplePane::askAgain);
    connect(type, &QPushButton::clicked, this, &PeoplePane::typePerson);
    connect(&m_session, &PersonSession::stateChanged, type,
            [this, type] { type->setEnabled(!m_session.isStale()); });
    type->setEnabled(false);
    auto* back = new QPushButton(tr("Back to the one you typed"));
    back->setObjectName("backToTyped");
    back->setProperty("style", "link");
    back->hide();
    connect(back, &QPushButton::clicked, &m_session, &PersonSession::goBack);
    connect(&m_session, &PersonSession::stateChanged, back,
            [this, back] { back->setVisible(m_session.canGoBack()); });
    QToolButton* save = tableExportButton(m_session.services(), [this] {
        return TableExport{tr("People"), [list = m_model->list()] { return listAsCsv(list); }};
    });
    save->setEnabled(false);
    connect(m_model, &PeopleModel::modelReset, save,
            [this, save] { save->setEnabled(m_model->list().scenario != nullptr); });
    auto* file = new QPushButton(icon("open"), tr("Open a file of people…"));
    file->setObjectName("openPeople");
    connect(file, &QPushButton::clicked, this, &PeoplePane::fileRequested);
    return hbox({m_decision, m_wholeTable, {m_filter, 1}, back, type, file, save});
}

void PeoplePane::askAgain()
{
    m_asked.reset();
    invalidate();
}

void PeoplePane::refresh()
{
    const auto& person = m_session.person();
    if (!person) {
        m_job.abandon();
        m_asked.reset();
        m_model->setList({}, {});
        m_count->clear();
        m_scatter->setPlaceholder({});
    } else if (person->scenario != m_asked) {
        select(person->scenario);
    } else if (person->scenario == m_model->list().scenario) {
        m_model->setWords(person);
        showSelection();
        showScatter();
    }
}

void PeoplePane::select(const std::shared_ptr<const Scenario>& scenario)
{
    m_asked = scenario;
    m_wholeTable->setVisible(!scenario->others.empty());
    const auto filter =
        PeopleFilter::parse(m_filter->text().toStdString(), scenario->context.model);
    restyle(*m_filter, "invalid", filter ? "false" : "true");
    const QHeaderView* header = m_table->horizontalHeader();
    const PeopleQuery query{static_cast<Decision>(m_decision->currentIndex()),
                            filter.value_or(PeopleFilter()), header->sortIndicatorSection(),
                            header->sortIndicatorOrder(),
                            m_wholeTable->isChecked() && !scenario->others.empty()};
    m_job.start(
        tr("Listing the people"),
        [scenario, query](JobControl&) -> Result<PeopleList> {
            return selectPeople(scenario, query);
        },
        [this, filter, whole = query.wholeTable,
         person = m_session.person()](const Result<PeopleList>& list) {
            m_model->setList(list.value_or(PeopleList()), person);
            m_table->resizeColumnsToContents();
            m_count->setText(
                !list     ? sentence(list.error())
                : !filter ? tr("The filter is not applied. %1").arg(sentence(filter.error()))
                          : (whole ? tr("%1 of the %2 people") : tr("%1 of the %2 held-out people"))
                                .arg(list->people.size())
                                .arg(list->total));
            invalidate();
        });
}

void PeoplePane::showSelection()
{
    const QScopedValueRollback following(m_following, true);
    const std::vector<const Person*>& people = m_model->list().people;
    const auto own = std::ranges::find(people, m_session.person()->row, &Person::row);
    if (own == people.end()) {
        m_table->clearSelection();
    } else if (const auto place = static_cast<int>(own - people.begin());
               !m_table->selectionModel()->isRowSelected(place)) {
        // The first people of a fresh list matter more than the chosen one's place in it.
        m_table->setAutoScroll(m_table->currentIndex().isValid());
        m_table->selectRow(place);
        m_table->setAutoScroll(true);
    }
}

void PeoplePane::showScatter()
{
    const PersonCase& chosen = *m_session.person();
    const Model& model = chosen.model();
    if (model.features().empty()) {
        return m_scatter->setPlaceholder({});
    }
    m_features->offer(chosen, worthPlotting(chosen.context()));
    const NodeId across = m_features->across();
    const NodeId up = m_features->up();
    Figure figure{
        .title = tr("Click a person"), .x = axisFor(chosen, across), .y = axisFor(chosen, up)};
    figure.series = {{.name = tr("Accepted"),
                      .ink = Ink::Muted,
                      .marker = Marker::Dot,
                      .opacity = 0.35,
                      .clickable = true},
                     {.name = tr("Rejected"),
                      .ink = Ink::Danger,
                      .marker = Marker::Dot,
                      .opacity = 0.6,
                      .clickable = true}};
    m_plotted = {};
    const auto isPlaced = [&](const Values& values) {
        return !isGap(values[across]) && !isGap(values[up]);
    };
    const std::vector<const Person*>& people = m_model->list().people;
    const std::size_t stride = people.size() / mostPlotted + 1;
    for (std::size_t at = 0; at < people.size(); at += stride) {
        if (!isPlaced(people[at]->values)) {
            continue;
        }
        const std::size_t series = chosen.scenario->rejects(*people[at]) ? 1 : 0;
        figure.series[series].points.push_back(
            scatterPoint(model, people[at]->values, people[at]->row, across, up));
        m_plotted[series].push_back(people[at]->row);
    }
    for (Series& series : figure.series) {
        series.inLegend = !series.points.empty();
    }
    if (isPlaced(chosen.values)) {
        figure.series.push_back(
            {chosen.name,
             Ink::Text,
             Stroke::None,
             Marker::Ring,
             {scatterPoint(model, chosen.values, chosen.row.value_or(0), across, up)}});
    }
    figure.note =
        stride > 1 ? tr("One in %1 of the listed people is shown.").arg(stride) : QString();
    m_scatter->setFigure(std::move(figure));
}

void PeoplePane::typePerson()
{
    auto* dialog = new PersonDialog(m_session.person(), this);
    connect(dialog, &PersonDialog::typed, this,
            [this](const Values& values) { m_session.choose(values, PersonSession::typedName()); });
    dialog->open();
}

} // namespace icr::ui
