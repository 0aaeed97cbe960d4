#include "ui/theme/Icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include <QPixmapCache>
#include <functional>

namespace icr::ui {
namespace {

class TintedIcon : public QIconEngine {
public:
    using Tint = std::function<QColor(QIcon::State)>;

    TintedIcon(const QString& name, Tint tint) : m_name(name), m_tint(std::move(tint))
    {
        QFile file(":/icons/" + name + ".svg");
        if (!file.open(QFile::ReadOnly)) {
            qWarning("There is no icon called %s", qPrintable(name));
        }
        m_svg = file.readAll();
    }

    QIconEngine* clone() const override { return new TintedIcon(*this); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        QSvgRenderer(
            QByteArray(m_svg).replace("currentColor", colorOf(mode, state).name().toLatin1()))
            .render(painter, area);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        if (size.isEmpty()) {
            return {};
        }
        const QString key = QString("icon %1 %2 %3x%4")
                                .arg(m_name, colorOf(mode, state).name())
                                .arg(size.width())
                                .arg(size.height());
        QPixmap result;
        if (!QPixmapCache::find(key, &result)) {
            result = QPixmap(size);
            result.fill(Qt::transparent);
            QPainter painter(&result);
            paint(&painter, result.rect(), mode, state);
            painter.end();
            QPixmapCache::insert(key, result);
        }
        return result;
    }

private:
    QColor colorOf(QIcon::Mode mode, QIcon::State state) const
    {
        return mode == QIcon::Disabled
                   ? QGuiApplication::palette().color(QPalette::Disabled, QPalette::Text)
                   : m_tint(state);
    }

    QString m_name;
    QByteArray m_svg;
    Tint m_tint;
};

} // namespace

QIcon icon(const QString& name)
{
    return QIcon(new TintedIcon(name, [](QIcon::State state) {
        return QGuiApplication::palette().color(state == QIcon::On ? QPalette::Link
                                                                   : QPalette::Text);
    }));
}

QIcon iconOnAccent(const QString& name)
{
    return QIcon(new TintedIcon(name, [](QIcon::State) {
        return QGuiApplication::palette().color(QPalette::HighlightedText);
    }));
}

QIcon icon(const QString& name, const QColor& color)
{
    return QIcon(new TintedIcon(name, [color](QIcon::State) { return color; }));
}

} // namespace icr::ui
