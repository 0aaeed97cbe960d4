#pragma once

#include "ui/theme/Theme.h"
#include "ui/widgets/Banner.h"

class QToolButton;

namespace icr::ui {

class FittedLabel;

struct Notice {
    Tone tone = Tone::Info;
    /// A sentence or two. Empty if there is nothing to say.
    QString brief;
    /// What opens on request.
    QString detail;

    struct Offer {
        const char* id;
        QString name;
        std::function<void()> act;
    };
    std::optional<Offer> offer;
};

/// What must be known about a plan, in the order of its weight.
struct Notices {
    Notice verdict;
    Notice doubts;
    Notice caveat;
};

/// A strip whose height does not depend on its text, so that nothing moves as notices come and go.
/// Their details open over whatever lies below it.
class NoticeStrip : public QFrame {
    Q_OBJECT

public:
    /// The details are drawn within `page`.
    NoticeStrip(const Theme& theme, QWidget& page);

    /// `otherwise` is said if there is no notice.
    void present(Notices notices, const QString& otherwise);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void placeDetails();

    Notices m_notices;
    std::optional<Tone> m_tone;
    FittedLabel* m_text;
    QPushButton* m_offer;
    QToolButton* m_more;
    QFrame* m_details;
    std::array<Banner*, 4> m_banners;
};

} // namespace icr::ui
