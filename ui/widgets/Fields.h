#pragma once

#include "core/base/Result.h"

#include <QComboBox>
#include <QLineEdit>

#include <functional>
#include <optional>

class QDoubleSpinBox;
class QGridLayout;
class QLabel;
class QSlider;

namespace icr::ui {

/// Whether the event offers the field an Undo or Redo that belongs to the project's one history.
bool offersHistoryKey(const QEvent& event);

/// A line of text that is handed over on Enter, on leaving it and on Save. Text that is refused
/// stays in the field, with the reason under it, until it is corrected or Escape is pressed.
class TextField : public QLineEdit {
    Q_OBJECT

public:
    using Commit = std::function<Result<void>(const QString&)>;

    TextField(Commit commit, QLabel* reason);

    /// Leaves alone what the user is still typing.
    void showValue(const QString& text);
    void showNumber(std::optional<double> value);
    /// Drops text that was not handed over.
    void revert();

protected:
    bool event(QEvent* event) override;

private:
    void commit();

    Commit m_commit;
    QLabel* m_reason;
    QString m_value;
};

/// None for empty text.
Result<std::optional<double>> optionalNumberIn(const QString& text);
Result<double> numberIn(const QString& text);
Result<std::uint64_t> countIn(const QString& text);

/// Rows of a caption and a control. `id` becomes the control's object name, and `purpose` the
/// tooltip of both.
class Form : public QWidget {
    Q_OBJECT

public:
    struct Row {
        const char* id;
        QString caption;
        QString purpose;
    };

    Form();

    void addHeading(const QString& text);
    /// Across both columns.
    void addWide(QWidget* widget);
    void add(const Row& row, QWidget* control);
    TextField* addText(const Row& row, TextField::Commit commit);
    /// `chosen` is called only for the user's own choice.
    QComboBox* addChoice(const Row& row, const QStringList& choices,
                         const std::function<void(int)>& chosen);

    /// Scrolling past it does not move it. Block its signals to show a value.
    QSlider* addSlider(const Row& row, const std::function<void(int)>& moved);
    /// Likewise.
    QDoubleSpinBox* addNumber(const Row& row, const std::function<void(double)>& changed);
    void setCaption(QWidget* control, const QString& text);
    void setShown(QWidget* control, bool shown);
    void revert();

    /// With its wrapped text in full, so that a low window scrolls and does not squeeze it.
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Not a QFormLayout, whose hidden rows corrupt the heap in Qt 6.4.
    QGridLayout* m_rows;
};

/// `reason` is its tooltip, and none enables the choice.
void setChoiceRefused(QComboBox& box, int index, const QString& reason);

QStringList itemsOf(const QComboBox& box);

} // namespace icr::ui
