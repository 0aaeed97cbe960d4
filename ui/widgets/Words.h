#pragma once

#include "core/base/Result.h"
#include "core/recourse/actions/Method.h"

#include <QStringList>

#include <filesystem>
#include <span>

namespace icr::ui {

inline QString qt(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

QStringList qtList(std::span<const std::string> utf8);

/// The trimmed parts between semicolons, without the empty ones.
std::vector<std::string> splitAtSemicolons(const QString& text);

inline std::filesystem::path pathOf(const QString& path)
{
    return path.toStdU16String();
}

/// Starts with a capital letter, unless it starts with a file name, and ends with a full stop.
QString sentence(const Error& error);
QStringList sentences(const std::vector<std::string>& messages);

/// With a capital first letter, unless the second is one, as in "pH".
QString capitalized(QString text);

/// Broken at the space nearest its middle, if it has more letters than `longest`.
QString onTwoLines(QString text, qsizetype longest);

/// Plain text as a tooltip that wraps. Markup in it stays text.
QString tip(const QString& text);

/// For a menu, a button or a tab, where an ampersand would mark a shortcut.
QString withoutMnemonic(QString text);

/// A probability, such as "90.1%". Only 0 and 1 themselves read as 0% and 100%.
QString percent(double probability, int decimals = 1);

/// A share that someone has set, with no more digits than it has, such as "90%" or "99.5%".
QString roundPercent(double share);

/// At most this many significant digits, but every digit before the point.
QString number(double value, int digits = 4);

/// With this many decimals, and no sign on a zero.
QString fixed(double value, int decimals);

/// A variable at one of its levels, such as "smoker = yes" or "G3 ≥ 10".
QString statement(const QString& name, const QString& level);

/// Such as "2 min 5 s".
QString duration(double seconds);

/// Such as "ICR-ind".
QString shortName(Method method);
/// Such as "Individualized ICR".
QString longName(Method method);
/// What the method does and what it assumes, in plain words.
QString explanation(Method method);

/// Such as "at the target 90%" or "within a budget of 2".
QString goalInWords(double target, const std::optional<Aim>& aim);

} // namespace icr::ui
