#pragma once

#include <QFrame>

#include <functional>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace icr::ui {

enum class Tone { Info, Good, Warning, Danger };

/// As the style sheet knows it.
const char* styleOf(Tone tone);
QIcon iconOf(Tone tone);

/// A message in its place, with buttons that act on it. Hidden while it has nothing to say.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    /// Plain text, or none to hide the banner. The last message's buttons go.
    void say(Tone tone, const QString& text);
    void clear() { say(Tone::Info, {}); }
    QPushButton* offer(const QString& name, std::function<void()> action);

    QString text() const;
    Tone tone() const { return m_tone; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Info;
    QLabel* m_text;
    QBoxLayout* m_row;
    std::vector<QPushButton*> m_buttons;
};

} // namespace icr::ui
