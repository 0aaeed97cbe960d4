#include "ui/person/plan/NoticeStrip.h"

#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

namespace icr::ui {

NoticeStrip::NoticeStrip(const Theme& theme, QWidget& page)
    : QFrame(&page), m_text(new FittedLabel(theme, {12, 3})), m_offer(new QPushButton),
      m_more(new QToolButton), m_details(card()),
      m_banners{new Banner, new Banner, new Banner, new Banner}
{
    setObjectName("notices");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setObjectName("noticesInBrief");
    m_text->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_offer->setProperty("style", "link");
    m_more->setObjectName("noticeDetails");
    m_more->setText(tr("Details"));
    m_more->setCheckable(true);
    hbox(this, {{m_text, 1}, m_offer, m_more}, {.margins = {34, 2, 6, 2}});

    constexpr std::array names{"verdict", "doubts", "caveat", "basis"};
    for (std::size_t at = 0; at < names.size(); ++at) {
        m_banners[at]->setObjectName(names[at]);
    }
    vbox(m_details,
         {scrolling(vboxWidget({m_banners[0], m_banners[1], m_banners[2], m_banners[3]}))});
    m_details->setParent(&page);
    m_details->hide();

    connect(m_more, &QToolButton::toggled, this, &NoticeStrip::placeDetails);
    connect(m_more, &QToolButton::clicked, m_more, qOverload<>(&QWidget::setFocus));
    connect(m_offer, &QPushButton::clicked, this, [this] {
        const std::function<void()> act = m_notices.verdict.offer.value().act;
        act();
    });
}

void NoticeStrip::present(Notices notices, const QString& otherwise)
{
    constexpr qsizetype mostLetters = 250;
    m_notices = std::move(notices);
    m_tone.reset();
    QString text;
    bool more = false;
    for (std::size_t at = 0;
         const Notice* notice : {&m_notices.verdict, &m_notices.doubts, &m_notices.caveat}) {
        Banner& banner = *m_banners[at++];
        if (const QString full = (notice->brief + ' ' + notice->detail).trimmed();
            full != banner.text() || banner.tone() != notice->tone) {
            banner.say(notice->tone, full);
            if (notice == &m_notices.doubts && notice->offer) {
                banner.offer(notice->offer->name, [this] {
                    const std::function<void()> act = m_notices.doubts.offer.value().act;
                    act();
                });
            }
        }
        if (notice->brief.isEmpty()) {
            continue;
        }
        const bool fits = text.isEmpty() || text.size() + notice->brief.size() <= mostLetters;
        text += fits ? notice->brief + ' ' : tr("More is under Details. ");
        more = more || !fits || !notice->detail.isEmpty() || text.size() > mostLetters;
        m_tone = std::max(m_tone.value_or(Tone::Info), notice->tone);
    }
    m_banners.back()->say(Tone::Info, otherwise);
    more = more || (!text.isEmpty() && !otherwise.isEmpty());
    m_text->say(text.isEmpty() ? otherwise : text.trimmed());
    restyle(*this, "tone", m_tone ? styleOf(*m_tone) : "none");
    if (const auto& offer = m_notices.verdict.offer) {
        m_offer->setObjectName(offer->id);
        m_offer->setText(offer->name);
    }
    m_offer->setVisible(m_notices.verdict.offer.has_value());
    m_more->setVisible(more);
    m_more->setChecked(more && m_more->isChecked());
    placeDetails();
    update();
}

void NoticeStrip::placeDetails()
{
    m_details->setVisible(m_more->isChecked());
    if (!m_more->isChecked()) {
        return;
    }
    constexpr int frame = 24;
    const int wanted = m_banners.front()->parentWidget()->heightForWidth(width() - frame) + frame;
    const int top = geometry().bottom() + 4;
    m_details->setGeometry(x(), top, width(), std::min(wanted, parentWidget()->height() - top));
    m_details->raise();
}

void NoticeStrip::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);
    QPainter painter(this);
    iconOf(m_tone.value_or(Tone::Info)).paint(&painter, {9, height() / 2 - 9, 18, 18});
}

void NoticeStrip::resizeEvent(QResizeEvent* /*event*/)
{

    placeDetails();
}

void NoticeStrip::keyPressEvent(QKeyEvent* event)
{
    event->setAccepted(event->key() == Qt::Key_Escape && m_more->isChecked());
    if (event->isAccepted()) {
        m_more->setChecked(false);
    }
}

void NoticeStrip::hideEvent(QHideEvent* /*event*/)
{
    m_more->setChecked(false);
}

} // namespace icr::ui
