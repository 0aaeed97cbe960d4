#pragma once

#include "ui/graph/GraphMarks.h"
#include "ui/theme/Colors.h"

#include <QCoreApplication>
#include <QRectF>

class QPainter;

namespace icr::ui {

/// The key to a drawing of a graph, in rows that wrap.
class GraphLegend {
    Q_DECLARE_TR_FUNCTIONS(GraphLegend)

public:
    enum class Symbol {
        Outcome,
        Cause,
        Effect,
        Other,
        Locked,
        Latent,
        Unresolved,
        Cycle,
        FailedTest,
        Set,
        Cut,
        Rises,
        Falls,
        Turns,
    };

    /// Those that a drawing of the sketch shows.
    static std::set<Symbol> symbolsOf(const Sketch& sketch, const GraphMarks& marks);
    /// In plain words.
    static QString explanation(Symbol symbol);

    /// The rows are centred in `space`, and end at its bottom.
    GraphLegend(const std::set<Symbol>& symbols, const QRectF& space, const Look& look);

    double height() const { return m_height; }
    void paint(QPainter& painter) const;
    /// Empty where there is no entry.
    QString explanationAt(QPointF point) const;

private:
    struct Entry {
        Symbol symbol;
        QRectF rect;
    };

    static QString caption(Symbol symbol);
    void paintSymbol(QPainter& painter, Symbol symbol) const;

    std::vector<Entry> m_entries;
    double m_height = 0;
    Look m_look;
};

} // namespace icr::ui
