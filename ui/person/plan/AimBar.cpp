#include "ui/person/plan/AimBar.h"

#include "core/base/Numbers.h"
#include "core/project/document/OtherModels.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QScreen>
#include <QShortcut>
#include <QSlider>

namespace icr::ui {
namespace {

enum AimChoice { TargetChoice, AcceptanceChoice, RiskCutChoice, BudgetChoice };

void setTarget(Document& document, double target)
{
    document.edit(
        AimBar::tr("change the target"),
        [target](Project& project) {
            project.target = target;
            project.aim.reset();
        },
        Merge::WithinGesture);
}

} // namespace

void aimAt(Document& document, double target)
{
    setTarget(document, std::clamp(std::round(target * 1000) / 1000, 0.01, allButSure));
}

AimBar::AimBar(PersonSession& session, const QList<QAction*>& actions)
    : m_session(session), m_goals(new QButtonGroup(this)), m_more(new QToolButton),
      m_cautious(new QCheckBox(tr("Cautious"))), m_accepted(new QCheckBox(tr("Accepted too"))),
      m_methods(new QButtonGroup(this)), m_kind(new QComboBox),
      m_slider(new QSlider(Qt::Horizontal)), m_target(new NumberBox),
      m_run(primaryButton(tr("Run"), "play")), m_cancel(new QPushButton(icon("stop"), tr("Cancel")))
{
    setProperty("style", "bar");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_run->setObjectName("run");

    m_run->setToolTip(
        tip(tr("Search with all five methods, and refine each at this target (Ctrl+R)")));
    m_cancel->setObjectName("cancel");
    m_cancel->setAccessibleName(tr("Cancel"));
    connect(new QShortcut(Qt::Key_Escape, m_cancel), &QShortcut::activated, m_cancel,
            &QPushButton::click);
    m_cancel->setToolTip(tip(tr("Stop the search, and keep the best plan so far (Esc)")));
    QLayout* person = makePersonPart();
    auto* methods = new QWidget;
    methods->setObjectName("method");
    methods->setLayout(makeMethodPart());
    QBoxLayout* first = hbox({person, Stretch{1}, makeGoalPart(), Stretch{1}});
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        first->addWidget(button);
    }
    first->addWidget(m_run);
    first->addWidget(m_cancel);
    QWidget* second = hboxWidget({methods, {makeTargetPart(), 1}, makeCriteria()});
    second->hide();
    vbox(this, {first, second}, {.margins = {10, 6, 10, 7}, .spacing = 5});

    connect(m_more, &QToolButton::toggled, second, &QWidget::setVisible);
    connect(m_run, &QPushButton::clicked, this, &AimBar::runRequested);
    connect(m_cancel, &QPushButton::clicked, &session, &PersonSession::cancel);
    connect(&session, &PersonSession::stateChanged, this, &AimBar::refresh);
    connect(&session, &PersonSession::planChanged, this, &AimBar::refresh);
    connect(&session.services().document, &Document::changed, this, &AimBar::refresh);
    connect(&session.services().document, &Document::replaced, this, [this] {
        m_kind->setCurrentIndex(TargetChoice);
        refresh();
    });
    connect(&session.services().theme, &Theme::changed, this, &AimBar::fitToWidth);
    fitToWidth();
    refresh();
}

QLayout* AimBar::makePersonPart()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    const auto addStep = [&](const char* iconName, const QString& purpose, Qt::Key key,
                             int direction) {
        QToolButton* button = iconButton(iconName, purpose);
        button->setObjectName(iconName);
        // The shortcut of a button drops presses while it shows the last one.
        connect(new QShortcut(Qt::ALT | key, button), &QShortcut::activated, button,
                &QToolButton::click);
        connect(button, &QToolButton::clicked, this,
                [this, direction] { m_session.stepThroughRejected(direction); });
        row->addWidget(button);
    };
    addStep("previous", tr("The previous rejected person (Alt+Left)"), Qt::Key_Left, -1);
    addStep("next", tr("The next rejected person (Alt+Right)"), Qt::Key_Right, 1);
    row->addWidget(label(tr("Someone else"), TextStyle::Muted));
    return row;
}

QLayout* AimBar::makeGoalPart()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (const Method method : {Method::IcrIndividual, Method::Ce}) {
        const bool improves = aimsAtImprovement(method);
        auto* button = new QToolButton;
        button->setObjectName(improves ? "reallyImprove" : "justGetAccepted");
        button->setText(improves ? tr("Really improve") : tr("Just get accepted"));
        button->setToolTip(tip(longName(method) + '\n' + explanation(method)));
        button->setProperty("style", "goal");
        button->setCheckable(true);
        m_goals->addButton(button, static_cast<int>(method));
        row->addWidget(button);
    }
    connect(m_goals, &QButtonGroup::idClicked, m_methods, &QButtonGroup::idClicked);
    m_more->setObjectName("moreAims");
    m_more->setText(tr("More"));
    m_more->setToolTip(tip(tr("The five published methods, the target γ̅, and other aims")));
    m_more->setCheckable(true);
    row->addWidget(m_more);
    return row;
}

void AimBar::showMore(bool shown)
{
    m_more->setChecked(shown);
}

QLayout* AimBar::makeCriteria()
{
    Document* document = &m_session.services().document;
    m_cautious->setObjectName("cautious");
    m_cautious->setToolTip(tip(tr("For ICR: ask that the interval's lower end reach the target")));
    m_accepted->setObjectName("acceptedToo");
    connect(m_cautious, &QCheckBox::clicked, this,
            [document](bool on) { document->set(tr("switch caution"), &Project::cautious, on); });
    connect(m_accepted, &QCheckBox::clicked, this, [document](bool on) {
        document->set(tr("switch acceptance"), &Project::accepted, on ? usualAcceptance : 0);
    });
    return hbox({m_cautious, m_accepted});
}

void AimBar::showCriteria()
{
    const Project& project = m_session.services().document.project();
    const auto& person = m_session.person();
    const bool improves = aimsAtImprovement(m_session.method());
    m_cautious->setVisible(person && hasPosterior(*person->project, person->model()));
    m_cautious->setChecked(project.cautious);
    m_cautious->setEnabled(improves);
    const std::optional<double> wanted = acceptanceWanted(project);
    m_accepted->setChecked(wanted.has_value());
    m_accepted->setEnabled(improves);
    m_accepted->setToolTip(
        tip(tr("For ICR: ask that the classifier also accept this person, with a chance of %1")
                .arg(percent(wanted.value_or(usualAcceptance), 0))));
}

QLayout* AimBar::makeMethodPart()
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(2);
    for (const Method method : allMethods) {
        auto* button = new QToolButton;
        button->setObjectName(qt(nameOf(method)));
        button->setText(shortName(method));
        button->setToolTip(tip(longName(method) + '\n' + explanation(method)));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setCheckable(true);
        const auto paintDot = [button, method, &theme = m_session.services().theme] {
            button->setIcon(icon("dot", theme.colors().of(inkOf(method))));
        };
        connect(&m_session.services().theme, &Theme::changed, button, paintDot);
        paintDot();
        m_methods->addButton(button, static_cast<int>(method));
        row->addWidget(button);
    }
    connect(m_methods, &QButtonGroup::idClicked, this, [this](int id) {
        m_session.services().document.set(tr("change the method"), &Project::method,
                                          static_cast<Method>(id));
    });
    return row;
}

QLayout* AimBar::makeTargetPart()
{
    m_kind->setObjectName("targetKind");
    m_kind->addItems(
        {tr("How sure? (γ̅)"), tr("Theory's bound"), tr("Cut the risk by"), tr("Budget")});
    const std::array purposes{
        tr("The cheapest plan whose confidence reaches this."),
        tr("For ICR: the rate η̅ at which an ideal predictor is bound to accept, not the project's "
           "classifier. It aims at γ̅ = t + η̅ (1 − t), where t is the threshold."),
        tr("The cheapest plan that takes this share off the person's own risk."),
        tr("The most confident plan that costs no more than this.")};
    for (int choice = 0; const QString& purpose : purposes) {
        m_kind->setItemData(choice++, tip(purpose), Qt::ToolTipRole);
    }
    m_kind->setAccessibleName(tr("Aim"));
    m_kind->setToolTip(
        tip(tr("What to aim at: a confidence, a cut of the risk, or the most for a budget")));
    m_target->setObjectName("target");
    m_target->setAccessibleName(tr("Target"));

    m_target->setKeyboardTracking(false);
    m_slider->setAccessibleName(tr("Target"));
    m_slider->setRange(1, 99);
    m_slider->setMinimumWidth(60);
    m_slider->setMaximumWidth(260);
    m_kind->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_target->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    Document* document = &m_session.services().document;
    connect(m_kind, &QComboBox::activated, this, &AimBar::takeKind);
    connect(m_target, &QDoubleSpinBox::valueChanged, this,
            [this](double shown) { takeValue(hasBudget() ? shown : shown / 100); });
    connect(m_slider, &QSlider::valueChanged, this, [this](int shown) {
        takeValue(hasBudget() ? roundToDigits(m_highestBudget * shown / 99, 2) : shown / 100.0);
    });
    connect(m_target, &QDoubleSpinBox::editingFinished, document, &Document::endGesture);
    connect(m_slider, &QSlider::sliderReleased, document, &Document::endGesture);
    return hbox({Stretch{}, m_kind, {m_slider, 1}, m_target});
}

bool AimBar::usesBound() const
{
    return m_kind->currentIndex() == AcceptanceChoice && !m_session.aim() &&
           aimsAtImprovement(m_session.method()) && threshold() < 1;
}

double AimBar::threshold() const
{
    return m_session.person() ? m_session.person()->context().threshold : 0.5;
}

bool AimBar::hasBudget() const
{
    return isBudget(m_session.aim());
}

void AimBar::takeKind()
{
    std::optional<Aim> aim;
    if (m_kind->currentIndex() == RiskCutChoice) {
        aim = {Aim::Kind::RiskCut, 0.5};
    } else if (m_kind->currentIndex() == BudgetChoice) {
        // It starts from the plan on show.
        const double cost = m_session.shown() ? m_session.shown()->plan().cost : 0;
        aim = {Aim::Kind::Budget, cost > 0 ? std::ceil(10 * cost) / 10 : 1};
    }
    if (!aim || !m_session.aim() || aim->kind != m_session.aim()->kind) {
        m_session.services().document.set(tr("change the aim"), &Project::aim, aim);
    }
    refresh();
}

void AimBar::takeValue(double shown)
{
    if (const std::optional<Aim> aim = m_session.aim()) {
        return m_session.services().document.set(
            tr("change the aim"), &Project::aim,
            Aim{aim->kind, hasBudget() ? shown : std::max(roundToDigits(shown, 3), 0.001)},
            Merge::WithinGesture);
    }
    const double target =
        usesBound() ? targetForAcceptance(shown, threshold()) : roundToDigits(shown, 3);
    setTarget(m_session.services().document, std::max(target, 0.001));
}

/// What is least needed goes first.
void AimBar::fitToWidth()
{
    const double scale = m_session.services().theme.look().scale;
    const double room = width() / scale;

    m_slider->setHidden(room < 1000);
    m_cancel->setText(room < 900 ? QString() : tr("Cancel"));
    for (QAbstractButton* button : m_methods->buttons()) {
        static_cast<QToolButton*>(button)->setToolButtonStyle(
            room < 980 ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    }
}

void AimBar::resizeEvent(QResizeEvent* /*event*/)
{
    fitToWidth();
}

void AimBar::showAim()
{
    const std::optional<Aim>& aim = m_session.aim();
    const QSignalBlocker quietBox(m_target);
    const QSignalBlocker quietSlider(m_slider);
    m_kind->setCurrentIndex(hasBudget()   ? BudgetChoice
                            : aim         ? RiskCutChoice
                            : usesBound() ? AcceptanceChoice
                                          : TargetChoice);

    const bool improving = aimsAtImprovement(m_session.method());
    m_kind->setItemText(TargetChoice, improving                          ? tr("How sure? (γ̅)")
                                      : m_session.method() == Method::Ce ? tr("Others' target")
                                                                         : tr("How sure? (η̅)"));
    setChoiceRefused(*m_kind, AcceptanceChoice,
                     improving ? QString() : tr("The bound is for ICR."));

    m_target->setSuffix(hasBudget() ? "" : "%");
    m_target->setDecimals(hasBudget() ? 2 : 1);
    m_target->setRange(0, hasBudget() ? std::max(9999.0, aim->value) : 99.9);
    m_target->setSingleStep(hasBudget() ? 0.1 : 1);

    if (const Recourse* found = m_session.run().recourse();
        found != nullptr && !found->front.empty() && found->front.back().cost > 0) {
        m_highestBudget = found->front.back().cost;
    }
    const double shown = hasBudget() ? aim->value
                         : aim
                             ? 100 * aim->value
                             : 100 * (usesBound() ? acceptanceBound(m_session.target(), threshold())
                                                  : m_session.target());
    if (std::abs(m_target->value() - shown) > (hasBudget() ? 0.005 : 0.05)) {
        m_target->setValue(shown);
    }
    if (!m_slider->isSliderDown()) {
        m_slider->setValue(
            qRound(hasBudget() ? 99 * std::min(shown / m_highestBudget, 1.0) : shown));
    }
    m_target->setToolTip(
        tip(hasBudget() ? tr("The most that a plan may cost.")
            : m_session.method() == Method::Ce
                ? tr("CE aims at the classifier's threshold. The target applies "
                     "to the other four methods.")
                : tr("A plan's confidence must reach %1.").arg(percent(m_session.target()))));
}

void AimBar::refresh()
{
    const Services& services = m_session.services();
    m_goals
        ->button(static_cast<int>(aimsAtImprovement(m_session.method()) ? Method::IcrIndividual
                                                                        : Method::Ce))
        ->setChecked(true);
    showCriteria();
    m_methods->button(static_cast<int>(m_session.method()))->setChecked(true);

    showAim();
    m_run->setEnabled(!services.document.project().variables.empty());
    m_cancel->setEnabled(m_session.isSearching());

    emit boundUsed(usesBound());
}

} // namespace icr::ui
