#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

class QScrollArea;

namespace icr::ui {

/// From the largest to the smallest. Section is a small heading over a group.
enum class TextStyle { Display, Title, Lead, Heading, Body, Section, Muted, Error };

/// For a label that is not yet shown. It also makes its text plain.
void setTextStyle(QLabel& label, TextStyle style);

/// Shows its text as it is, never as markup.
QLabel* label(const QString& text = {}, TextStyle style = TextStyle::Body);
/// A label that wraps.
QLabel* paragraph(const QString& text = {}, TextStyle style = TextStyle::Body);

/// A rounded panel, with `content` filling it if there is any.
QFrame* card(QWidget* content = nullptr, int margin = 6);
/// A strip along the top of a workspace.
QFrame* topBar();

/// Scrolls up and down only, over whatever lies behind it.
QScrollArea* scrolling(QWidget* content);

/// The one main action of a view.
QPushButton* primaryButton(const QString& text, const QString& iconName = {});
/// A small, quiet button that looks like a link.
QPushButton* linkButton(const char* id, const QString& text);

/// An icon alone. `purpose` is its tooltip and its accessible name.
QToolButton* iconButton(const QString& iconName, const QString& purpose);

/// Sets a property that the style sheet selects by.
void restyle(QWidget& widget, const char* property, const QString& value);

/// A message box that does not block the caller.
void showError(QWidget* parent, const QString& headline, const QString& details);

} // namespace icr::ui
