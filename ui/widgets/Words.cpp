#include "ui/widgets/Words.h"

#include "core/base/Numbers.h"
#include "core/recourse/actions/Assumptions.h"

#include <QObject>
#include <QRegularExpression>

#include <cmath>

namespace icr::ui {

QString sentence(const Error& error)
{
    static const QRegularExpression plainWord("^[a-z]+[ ,]");
    QString text = qt(error.message);
    if (plainWord.match(text).hasMatch()) {
        text[0] = text[0].toUpper();
    }
    return text.endsWith('.') || text.endsWith('?') || text.endsWith(u'…') ? text : text + '.';
}

QStringList sentences(const std::vector<std::string>& messages)
{
    QStringList list;
    for (const std::string& message : messages) {
        list << sentence({message});
    }
    return list;
}

QStringList qtList(std::span<const std::string> utf8)
{
    QStringList list;
    std::ranges::transform(utf8, std::back_inserter(list), qt);
    return list;
}

std::vector<std::string> splitAtSemicolons(const QString& text)
{
    std::vector<std::string> parts;
    for (const QString& part : text.split(';')) {
        if (!part.trimmed().isEmpty()) {
            parts.push_back(part.trimmed().toStdString());
        }
    }
    return parts;
}

QString capitalized(QString text)
{
    if (!text.isEmpty() && (text.size() == 1 || !text[1].isUpper())) {
        text[0] = text[0].toUpper();
    }
    return text;
}

QString onTwoLines(QString text, qsizetype longest)
{
    for (qsizetype away = 0; text.size() > longest && away < text.size() / 2; ++away) {
        for (const qsizetype at : {text.size() / 2 - away, text.size() / 2 + away}) {
            if (text[at] == ' ') {
                return text.replace(at, 1, '\n');
            }
        }
    }
    return text;
}

QString tip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

QString percent(double probability, int decimals)
{
    constexpr double rounding = 1e-9;
    const double finest = std::pow(10.0, -decimals);
    const double value = 100 * probability;
    const auto write = [decimals](double shown) {
        return QString::number(shown, 'f', decimals) + '%';
    };
    if (std::abs(value) < rounding || std::abs(value - 100) < rounding) {
        return QString::number(qRound(value)) + '%';
    }
    if (value > 0 && value < finest / 2) {
        return '<' + write(finest);
    }
    return value < 100 && value >= 100 - finest / 2 ? '>' + write(100 - finest) : write(value);
}

QString roundPercent(double share)
{
    return number(100 * share, 10) + '%';
}

QString number(double value, int digits)
{
    const double size = std::abs(value);
    const bool whole = size >= std::pow(10.0, digits - 1) && size < 1e12;
    return whole ? QString::number(value, 'f', 0) : qt(formatNumber(value, digits));
}

QString fixed(double value, int decimals)
{
    const bool vanishes = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    return QString::number(vanishes ? 0 : value, 'f', decimals);
}

QString statement(const QString& name, const QString& level)
{
    static const QRegularExpression comparison(R"(^([<>!]?=|[<>])\s*(.+)$)");
    const QRegularExpressionMatch match = comparison.match(level);
    QString sign = match.hasMatch() ? match.captured(1) : "=";
    sign.replace(">=", "≥").replace("<=", "≤").replace("!=", "≠");
    return name + ' ' + sign + ' ' + (match.hasMatch() ? match.captured(2) : level);
}

QString duration(double seconds)
{
    const auto whole = static_cast<qint64>(std::ceil(seconds));
    if (whole < 60) {
        return QObject::tr("%1 s").arg(whole);
    }
    return whole < 3600 ? QObject::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60)
                        : QObject::tr("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60);
}

QString shortName(Method method)
{
    constexpr std::array names{"CE", "CR-ind", "CR-sub", "ICR-ind", "ICR-sub", "Given"};
    return names[static_cast<std::size_t>(method)];
}

QString longName(Method method)
{
    const std::array names{QObject::tr("Counterfactual explanation"),
                           QObject::tr("Individualized causal recourse"),
                           QObject::tr("Subpopulation causal recourse"),
                           QObject::tr("Individualized ICR"),
                           QObject::tr("Subpopulation ICR"),
                           QObject::tr("Actions from a file")};
    return names[static_cast<std::size_t>(method)];
}

QString explanation(Method method)
{
    const QString aim =
        method == Method::Ce ? QObject::tr("The cheapest change that the classifier would accept.")
        : aimsAtImprovement(method)
            ? QObject::tr("The cheapest action on causes that makes the real outcome favourable")
            : QObject::tr("The cheapest action that gets accepted, whatever the real outcome");
    const QString whom =
        method == Method::Ce ? QString()
        : isForSubpopulation(method)
            ? QObject::tr(", for everyone who shares the features that it leaves alone.")
            : QObject::tr(", for this very person.");
    return aim + whom + ' ' + qt(assumptionsOf(method));
}

QString goalInWords(double target, const std::optional<Aim>& aim)
{
    return aim ? qt(describe(*aim)) : QObject::tr("at the target %1").arg(roundPercent(target));
}

} // namespace icr::ui
