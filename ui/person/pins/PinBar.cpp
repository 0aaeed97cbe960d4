#include "ui/person/pins/PinBar.h"

#include "core/base/DiagnosticWords.h"
#include "core/io/reports/PinsCsv.h"
#include "core/project/document/Variables.h"
#include "ui/export/ExportButton.h"
#include "ui/person/pins/PinDialog.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace icr::ui {
namespace {

Cell reviewCell(const PinReview& review)
{
    if (!review.modelChanged) {
        return {.text = QObject::tr("Unchanged"), .dot = Ink::Good};
    }
    if (!review.now) {
        return {.text = QObject::tr("Changed, and the plan cannot be worked out again. %1")
                            .arg(sentence(review.now.error())),
                .dot = Ink::Danger};
    }
    if (review.figuresHold && review.brokenRules.empty()) {
        return {.text = QObject::tr("Changed, but this plan's cost and chances are the same"),
                .dot = Ink::Accent};
    }
    QString text = QObject::tr("Changed.");
    if (!review.figuresHold) {
        text += QObject::tr(" Now: cost %1, improvement %2, acceptance %3.")
                    .arg(number(review.now->cost, 3), percent(review.now->improvement.value),
                         percent(review.now->acceptance.value));
    }
    if (!review.brokenRules.empty()) {
        text += QObject::tr(" The plan breaks a rule: %1.")
                    .arg(qt(describe(review.brokenRules.front())));
    }
    return {.text = text, .dot = Ink::Warning};
}

QString methodOf(const PinnedPlan& pin)
{
    const QString aim =
        pin.method == Method::Ce
            ? shortName(pin.method)
            : QObject::tr("%1, target %2").arg(shortName(pin.method), percent(pin.target));
    return pin.origin.empty() ? aim : aim + ", " + qt(pin.origin);
}

QString stepsOfPin(const PinnedPlan& pin, const Project& project)
{
    const Vocabulary words(project);
    QStringList steps;
    for (const PinnedStep& step : pin.steps) {
        const bool exists = findVariable(project, step.change.id) != nullptr;
        steps << QString("%1 %2 → %3")
                     .arg(exists ? words.name(words.nodeOf(step.change.id)) : qt(step.change.name),
                          qt(step.from), qt(step.to));
    }
    return steps.isEmpty() ? QObject::tr("no change") : steps.join(", ");
}

QString pinInWords(const PinnedPlan& pin, const PinReview* review)
{
    QString basis = QObject::tr("%1. Without it the chance was %2.")
                        .arg(methodOf(pin), percent(pin.favourable));
    if (pin.interval) {
        basis += QObject::tr(" Its interval was %1 to %2.")
                     .arg(percent(pin.interval->low), percent(pin.interval->high));
    }
    QStringList lines{
        qt(pin.note), basis, qt(pin.warning),
        QObject::tr("The model since then: %1")
            .arg(review != nullptr ? reviewCell(*review).text : QObject::tr("Checking…"))};
    lines.removeAll(QString());
    return lines.join('\n');
}

} // namespace

PinBar::PinBar(PersonSession& session)
    : m_session(session), m_document(session.services().document),
      m_words(paragraph({}, TextStyle::Muted)), m_removed(new Banner),
      m_open(new QPushButton(tr("Show"))), m_details(makeDetails()),
      m_reviewing(session.services().jobs)
{
    m_removed->setObjectName("pinRemoved");
    vbox(this, {m_details, m_removed}, {.margins = noMargins});
    m_details->hide();
    connect(&m_document, &Document::notebookChanged, this, &PinBar::outdate);
    connect(&m_document, &Document::scenarioChanged, this, &PinBar::outdate);
    connect(&m_document, &Document::replaced, this, [this] {
        m_removedPins.clear();
        m_count = pins().size();
        select({});
        offerLastRemoved();
    });
}

QWidget* PinBar::makeDetails()
{
    auto* edit = new QPushButton(tr("Name and note…"));
    auto* remove = new QPushButton(tr("Remove"));
    m_words->setObjectName("pinInWords");
    m_open->setObjectName("openPin");
    m_open->setToolTip(
        tip(tr("Go to this plan's person, and work the plan out under the model as it is now")));
    edit->setObjectName("editPin");
    remove->setObjectName("removePin");
    m_export = tableExportButton(m_session.services(), tr("Pinned plans"),
                                 [this] { return pinsCsv(pins(), m_reviews); });
    m_export->setToolTip(tip(tr("Save all pinned plans as CSV")));
    connect(m_open, &QPushButton::clicked, this,
            [this] { m_session.open(PinnedPlan(pins()[*m_selected])); });
    connect(edit, &QPushButton::clicked, this, [this] { editPin(m_document, *m_selected, *this); });
    connect(remove, &QPushButton::clicked, this, &PinBar::remove);
    return hboxWidget({{m_words, 1}, m_open, edit, remove, m_export}, {.margins = {6, 0, 0, 0}});
}

void PinBar::outdate()
{
    m_reviewing.abandon();
    m_reviews.clear();
    const bool grown = pins().size() > std::exchange(m_count, pins().size());
    select(grown ? pins().size() - 1 : m_selected);
}

void PinBar::select(std::optional<std::size_t> pin)
{
    m_selected =
        pin && !pins().empty() ? std::optional(std::min(*pin, pins().size() - 1)) : std::nullopt;
    m_details->setVisible(m_selected.has_value());
    if (m_selected) {
        const PinReview* review = m_reviews.empty() ? nullptr : &m_reviews[*m_selected];
        m_words->setText(pinInWords(pins()[*m_selected], review));
        m_open->setEnabled(review != nullptr && review->now);
        m_export->setEnabled(review != nullptr);
    }
    emit changed();
}

std::vector<std::vector<Cell>> PinBar::rows() const
{
    constexpr qsizetype longestName = 24;
    std::vector<std::vector<Cell>> rows;
    rows.reserve(pins().size());
    for (const PinnedPlan& pin : pins()) {
        const PinReview* review = m_reviews.empty() ? nullptr : &m_reviews[rows.size()];
        const QString name = qt(pin.name);
        const bool isOutdated =
            review != nullptr && review->modelChanged &&
            !(review->now && review->figuresHold && review->brokenRules.empty());
        rows.push_back(
            {{.text = name.size() > longestName ? name.left(longestName - 1) + u'…' : name,
              .tip = name + '\n' + pinInWords(pin, review),
              .dot = isOutdated ? Ink::Warning : Ink::Text,
              .key = name},
             {(isOutdated ? tr("Pinned for %1, and out of date: %2") : tr("Pinned for %1: %2"))
                  .arg(qt(pin.person.name), stepsOfPin(pin, m_document.project()))},
             {number(pin.cost, 3), pin.cost},
             {percent(pin.improvement.value), pin.improvement.value},
             {percent(pin.acceptance.value), pin.acceptance.value}});
    }
    return rows;
}

void PinBar::review()
{
    if (!m_reviews.empty() || pins().empty() || m_reviewing.isRunning() ||
        !(m_document.scenario() || m_document.problem())) {
        return;
    }
    m_reviewing.start(
        tr("Checking the pinned plans"),
        [pins = pins(), project = m_document.snapshot(), scenario = m_document.scenario(),
         problem = m_document.problem()](JobControl&) -> Result<std::vector<PinReview>> {
            const auto context =
                scenario ? Result<const Context*>(&scenario->context) : fail(*problem);
            std::vector<PinReview> reviews(pins.size());
            std::ranges::transform(pins, reviews.begin(), [&](const PinnedPlan& pin) {
                return reviewPin(pin, *project, context);
            });
            return reviews;
        },
        [this](const Result<std::vector<PinReview>>& reviews) {
            m_reviews = reviews
                            ? *reviews
                            : std::vector(pins().size(), PinReview{true, fail(reviews.error())});
            select(m_selected);
        });
}

void PinBar::remove()
{
    const auto place = static_cast<std::ptrdiff_t>(*m_selected);
    m_removedPins.push_back({pins()[*m_selected], place});
    m_document.note(Worth::Notes, [place](Notebook& notebook) {
        notebook.pins.erase(notebook.pins.begin() + place);
    });
    offerLastRemoved();
}

void PinBar::offerLastRemoved()
{
    if (m_removedPins.empty()) {
        return m_removed->clear();
    }
    m_removed->say(Tone::Info, tr("“%1” was removed.").arg(qt(m_removedPins.back().pin.name)));
    m_removed
        ->offer(tr("Put it back"),
                [this] {
                    m_document.note(
                        Worth::Notes, [&last = m_removedPins.back()](Notebook& notebook) {
                            notebook.pins.insert(notebook.pins.begin() + last.place, last.pin);
                        });
                    m_removedPins.pop_back();
                    offerLastRemoved();
                })
        ->setObjectName("restorePin");
}

} // namespace icr::ui
